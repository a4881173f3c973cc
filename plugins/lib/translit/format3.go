package translit

import (
	"encoding/json"
	"math"
	"slices"
	"sync"

	"github.com/etymon-nlp/etymon/plugins/lib/chunkrule"
	"github.com/etymon-nlp/etymon/plugins/lib/graphone"
	"github.com/etymon-nlp/etymon/plugins/lib/nn"
	"github.com/etymon-nlp/etymon/plugins/lib/phrase"
	"github.com/etymon-nlp/etymon/plugins/lib/seq2seq"
)

// format3 holds the members that only an ensemble of format 3 has: recurrent networks
// for each fold, and the phrase and rules methods. One ranker weighs them with the
// first pass's features, so such a model gives its answers only if all are applied.
type format3 struct {
	Transducers []*seq2seq.Transducer `json:"transducers"`
	Spellers    []*seq2seq.Speller    `json:"spellers"`
	Rerankers   []*graphone.Reranker  `json:"critics"`
	Baselines   *baselines            `json:"panel"`
}

// baselines were stored together with the coarse models.
type baselines struct {
	coarseModels
	Phrase *phrase.Model    `json:"phrase"`
	Rules  []chunkrule.Rule `json:"rules"`
}

// upgrade completes an ensemble that was read from content, which is of format 3.
func (e *ensemble) upgrade(content []byte) error {
	var old struct {
		Ensemble format3 `json:"ensemble"`
	}
	if err := json.Unmarshal(content, &old); err != nil {
		return err
	}
	e.Format3 = &old.Ensemble
	if b := e.Format3.Baselines; b != nil {
		e.Coarse = &b.coarseModels
	}
	return nil
}

// format3Converter applies an ensemble of format 3. It serves one goroutine.
type format3Converter struct {
	*ensemble
	*format3
	decoder *graphone.Decoder
	// searchers are the transducers that propose and score paths in the search itself.
	searchers, transducers *seq2seq.Ensemble
	spellers               *seq2seq.Spellers
	tape                   *nn.Tape // for the rerankers
}

func (e *ensemble) format3Converters() func() converter {
	old := e.Format3
	compare, searchers := sync.OnceValue(old.Baselines.comparer), old.Transducers
	if len(old.Spellers) > 0 {
		searchers = searchers[:1]
	}
	return func() converter {
		c := format3Converter{
			e, old, e.Joint.Decoder(), seq2seq.NewEnsemble(searchers), seq2seq.NewEnsemble(old.Transducers),
			seq2seq.NewSpellers(old.Spellers, e.Lexicon.language()), nn.NewTape(1),
		}
		return func(word []int32, n int) []scored {
			proposals := e.pool(word, c.search(word, n))
			compare()(word, proposals)
			c.race(word, proposals)
			e.rank(proposals)
			return scoredOf(proposals)
		}
	}
}

// search adds the searchers' paths and scores to those of the joint models.
func (c format3Converter) search(word []int32, n int) []hypothesis {
	const transducerBeam = 4
	found := search(c.decoder, word, n)
	if len(found) == 0 {
		return nil
	}
	paths := make([][]int32, len(found))
	for i, h := range found {
		paths[i] = h.Path
	}
	for i, path := range c.searchers.Search(word, paths, transducerBeam) {
		if i < len(paths) {
			found[i].transducer = path.LogProb
		} else if h, ok := c.decoder.Score(path.Edits); ok {
			found = append(found, hypothesis{h, path.LogProb})
		}
	}
	return found
}

// race averages the scores of the folds' networks. Each fold scores only the proposals
// that are still close (Maron and Moore 1994), by a margin that shrinks as the error
// of the mean does.
func (c format3Converter) race(word []int32, contenders []proposal) {
	const margin = 2
	for fold := 0; fold < len(c.Spellers) && len(contenders) > 0; fold++ {
		c.rescore(fold, word, contenders)
		best := math.Inf(-1)
		for _, p := range contenders {
			best = max(best, c.Ranker.Score(p.Candidate))
		}
		least := best - margin/math.Sqrt(float64(fold+1))
		contenders = slices.DeleteFunc(slices.Clone(contenders), func(p proposal) bool { return c.Ranker.Score(p.Candidate) < least })
		if len(contenders) == 1 {
			return
		}
	}
}

// rescore adds the scores of one fold's networks to the means.
func (c format3Converter) rescore(fold int, word []int32, contenders []proposal) {
	paths := pathsIn(contenders)
	average := func(contender, feature int, scores ...float64) {
		means := contenders[contender].Dense[feature:]
		for i, score := range scores {
			means[i] += (score - means[i]) / float64(fold+1)
		}
	}
	for i, logProbs := range c.spellers.Score(fold, c.Lexicon.spellings(c.Joint.Inventory, paths)) {
		average(i, forwardSpeller, logProbs[:]...)
	}
	if fold > 0 { // the first has scored them in the search
		for i, logProbs := range c.transducers.Score(fold, word, paths) {
			average(i, forwardTransducer, logProbs[:]...)
		}
	}
	if fold < len(c.Rerankers) {
		scores := c.Rerankers[fold].Score(c.tape, c.Lexicon.unitFeatures(c.Joint.Inventory, paths))
		// Each reranker has its own constant, so keep the first contender's mean as it is.
		offset := 0.0
		if fold > 0 {
			offset = contenders[0].Dense[rerankerScore] - scores[0]
		}
		for i, score := range scores {
			average(i, rerankerScore, score+offset)
		}
	}
}

// comparer returns a function that sets how far each proposal is behind the best of
// the phrase and rules methods. Nil baselines set nothing.
func (b *baselines) comparer() func(word []int32, proposals []proposal) {
	if b == nil {
		return func([]int32, []proposal) {}
	}
	const phraseFloor, rulesFloor = -8, -4 // for a target that the method does not propose
	byPhrases, byRules := phraseConverter(b.Phrase.Decoder()), rulesConverter(chunkrule.Matcher(b.Rules))
	return func(word []int32, proposals []proposal) {
		phrases, rules := byPhrases(word, searchBeam), byRules(word, searchBeam)
		for _, proposal := range proposals {
			d, same := proposal.Dense, func(s scored) bool { return slices.Equal(s.target, proposal.target) }
			d[phraseScore], d[rulesScore] = phraseFloor, rulesFloor
			if i := slices.IndexFunc(phrases, same); i >= 0 {
				d[phraseScore], d[phraseProposed] = max(phraseFloor, phrases[i].score-phrases[0].score), 1
			}
			if i := slices.IndexFunc(rules, same); i >= 0 {
				d[rulesScore], d[rulesBest] = max(rulesFloor, rules[i].score-rules[0].score), float64(1-min(i, 1))
			}
		}
	}
}

// fits is [stored.fits] for these members of e.
func (f *format3) fits(e *ensemble, symbols int) bool {
	return transducersFit(f.Transducers, e.Joint.Inventory) && len(f.Spellers) <= len(f.Transducers) &&
		!slices.ContainsFunc(f.Spellers, func(m *seq2seq.Speller) bool { return !m.Fits(symbols) }) &&
		(len(f.Rerankers) == 0 || !slices.Contains(f.Rerankers, nil) && e.Lexicon.servesReranker()) &&
		(f.Baselines == nil || phrasesFit(f.Baselines.Phrase, symbols) && rulesFit(f.Baselines.Rules, symbols))
}
