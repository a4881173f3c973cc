package translit

import (
	"slices"

	"gonum.org/v1/gonum/floats"

	"github.com/etymon-nlp/etymon/plugins/lib/graphone"
	"github.com/etymon-nlp/etymon/plugins/lib/loglinear"
	"github.com/etymon-nlp/etymon/plugins/lib/nn"
	"github.com/etymon-nlp/etymon/plugins/lib/seq2seq"
)

// secondPass holds the recurrent networks that [Ensemble] adds to [Quick]. With f the
// score of the first pass and gₖ that of network k, a proposal scores
//
//	Scale·f + Σ Weightsₖ·(gₖ − f)
//
// The networks are costly, so each scores only the proposals that can still win.
type secondPass struct {
	// Reranker weighs what the lexicon says of each edit, so it is nil without one.
	Reranker   *graphone.Reranker          `json:"reranker,omitempty"`
	Transducer *seq2seq.Transducer         `json:"transducer"`
	Speller    *seq2seq.Speller            `json:"speller"`
	Scale      float64                     `json:"scale"`
	Weights    [secondPassNetworks]float64 `json:"weights"`
}

// The networks of the second pass, the cheapest first.
const (
	byReranker = iota
	byTransducer
	bySpeller
	secondPassNetworks
)

// shortlist returns the start of some ranked proposals that networks of so much weight
// may put first, or none if the best has no such rival.
func shortlist(ranked []proposal, weight float64) []proposal {
	// A network seldom differs from the first pass by more than reach nats. On
	// development data, thrice the reach changes two answers in a thousand.
	const longest, reach = 5, 4
	n := min(len(ranked), longest)
	for n > 1 && ranked[n-1].score < ranked[0].score-reach*weight {
		n--
	}
	if n < 2 {
		return nil
	}
	return ranked[:n]
}

// A scorer gives the log probability of each of a word's paths, plus a constant.
type scorer func(word []int32, paths [][]int32) []float64

// scorers returns one for each network of the second pass. They serve one goroutine.
func (e *ensemble) scorers() [secondPassNetworks]scorer {
	s, inventory, tape := e.SecondPass, e.Joint.Inventory, nn.NewTape(1)
	transducer := seq2seq.NewEnsemble([]*seq2seq.Transducer{s.Transducer})
	speller := seq2seq.NewSpellers([]*seq2seq.Speller{s.Speller}, e.Lexicon.language())
	scorers := [secondPassNetworks]scorer{
		byTransducer: func(word []int32, paths [][]int32) []float64 { return bothWays(transducer.Score(0, word, paths)...) },
		bySpeller: func(_ []int32, paths [][]int32) []float64 {
			return bothWays(speller.Score(0, e.Lexicon.spellings(inventory, paths))...)
		},
	}
	if s.Reranker != nil {
		scorers[byReranker] = func(_ []int32, paths [][]int32) []float64 {
			return s.Reranker.Score(tape, e.Lexicon.unitFeatures(inventory, paths))
		}
	}
	return scorers
}

// bothWays averages the log probabilities from the two ends of a word.
func bothWays(logProbs ...[2]float64) []float64 {
	means := make([]float64, len(logProbs))
	for i, both := range logProbs {
		means[i] = (both[graphone.Forward] + both[graphone.Backward]) / 2
	}
	return means
}

// rescore applies the networks in turn to a word's ranked proposals. Those that a
// network does not score keep their distance from the best so far.
func (s *secondPass) rescore(scorers [secondPassNetworks]scorer, word []int32, ranked []proposal) {
	for i := range ranked {
		ranked[i].score = s.Scale * ranked[i].firstPass
	}
	for k, score := range scorers {
		short := shortlist(ranked, floats.Norm(s.Weights[k:], 1))
		if score == nil || short == nil {
			continue
		}
		scores := score(word, pathsIn(short))
		for i, p := range short {
			short[i].score += s.Weights[k] * ((scores[i] - p.firstPass) - (scores[0] - short[0].firstPass))
		}
		sortProposals(ranked)
	}
}

// priorWeights returns the scale and the weights that suit the development data of 13
// pairs of languages. The networks learn from every pair, so none is left to fit them to.
// The speller learns more than the transducer from few symbols, and less from many.
func (s *secondPass) priorWeights(symbols int) []float64 {
	const evenAt = 12_000 // source symbols, at which the two are equally good
	reranker, others := 0.0, 0.42
	if s.Reranker != nil {
		reranker, others = 0.19, 0.27
	}
	share := evenAt / float64(evenAt+symbols)
	return []float64{byReranker: reranker, byTransducer: others * (1 - share), bySpeller: others * share, secondPassNetworks: 0.92}
}

// tuneSecondPass sets its weights. The proposals for development pairs, if there are any,
// correct the prior ones.
func (e *ensemble) tuneSecondPass(dev [][]proposal, symbols int) error {
	scorers := e.scorers()
	var lists [][]loglinear.Candidate
	for _, ranked := range dev {
		e.rank(ranked)
		short := shortlist(ranked, 1)
		if !slices.ContainsFunc(short, isRight) {
			continue
		}
		list := make([]loglinear.Candidate, len(short))
		for i, p := range short {
			list[i] = loglinear.Candidate{Dense: []float64{secondPassNetworks: p.firstPass}, Right: p.Right}
		}
		for k, score := range scorers {
			if score == nil {
				continue
			}
			for i, logProb := range score(e.Joint.Source(short[0].path), pathsIn(short)) {
				list[i].Dense[k] = logProb - short[i].firstPass
			}
		}
		lists = append(lists, list)
	}
	s := e.SecondPass
	fitted, err := loglinear.TrainRanker(lists, s.priorWeights(symbols), loglinear.Options{L2: 200, Iterations: 30})
	if err == nil {
		s.Scale, s.Weights = fitted.Dense[secondPassNetworks], [secondPassNetworks]float64(fitted.Dense)
	}
	return err
}

func (s *secondPass) fits(e *ensemble, symbols int) bool {
	return s.Speller.Fits(symbols) && s.Transducer.Fits(len(e.Joint.Traits), len(e.Joint.Units)) &&
		(s.Reranker == nil || e.Lexicon.servesReranker())
}
