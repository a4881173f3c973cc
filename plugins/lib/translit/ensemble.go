package translit

import (
	"math"
	"slices"
	"sync"

	"github.com/etymon-nlp/etymon/plugins/lib/editdist"
	"github.com/etymon-nlp/etymon/plugins/lib/graphone"
	"github.com/etymon-nlp/etymon/plugins/lib/loglinear"
	"github.com/etymon-nlp/etymon/plugins/lib/ngram"
	"github.com/etymon-nlp/etymon/plugins/lib/seq2seq"
)

// ensemble pools what the joint models propose in both directions, and reranks it.
type ensemble struct {
	Joint *graphone.Model `json:"joint"`
	// Transducers, which [Quick] lacks, propose and judge too.
	Transducers []*seq2seq.Transducer `json:"transducers,omitempty"`
	// Spellers, if any, judge beside the transducers of the same folds.
	Spellers []*seq2seq.Speller `json:"spellers,omitempty"`
	// Critics, if any, judge beside the spellers, one for each until either run out.
	Critics []*graphone.Critic `json:"critics,omitempty"`
	// Targets is a character model of the training targets. TargetCounts counts
	// those, and PairCounts the pairs.
	Targets      *ngram.Model `json:"targets"`
	TargetCounts tally        `json:"target_counts"`
	PairCounts   tally        `json:"pair_counts"`
	// Roman spells each symbol in Latin letters, as a source and as a target.
	Roman   [2][]string      `json:"roman"`
	Lexicon *lexicon         `json:"lexicon,omitempty"`
	Panel   *panel           `json:"panel,omitempty"`
	Ranker  loglinear.Ranker `json:"ranker"`
}

// lexicon is the target word list.
type lexicon struct {
	Counts tally        `json:"counts"`
	Model  *ngram.Model `json:"model"`
	// Reversed models the words from their ends, for spellers and critics.
	Reversed *ngram.Model `json:"reversed,omitempty"`
	// Extensions counts, for each word, the others that start with it.
	Extensions tally `json:"extensions,omitempty"`
}

// The dense features of a candidate, in their stored order. Its sparse features
// are its units, if it is in the lexicon.
const (
	forwardGrams = iota
	backwardGrams
	forwardNetwork
	backwardNetwork
	otherAlignments
	targetModel
	targetLength
	knownTarget
	knownPair
	pairCount
	romanDistance
	changes
	changed
	changedTwice
	lexiconModel
	listed
	listedCount
	// A word list often holds the source words too, so these count apart.
	listedChanged
	listedChangedCount
	// These are the panel's.
	phraseScore
	phraseProposed
	rulesScore
	rulesBest
	actionModel
	editModel
	unitBigrams
	targetBigrams
	// Only a model with transducers has these.
	forwardTransducer
	backwardTransducer
	knownPairChanged
	listedExtensions
	// Only a model with spellers has these.
	forwardSpeller
	backwardSpeller
	// And only one with critics has this.
	criticScore
	denseFeatures
)

// features returns how many dense features a candidate has.
func (e *ensemble) features() int {
	switch {
	case len(e.Transducers) == 0:
		return forwardTransducer
	case len(e.Spellers) == 0:
		return forwardSpeller
	case len(e.Critics) == 0:
		return criticScore
	}
	return denseFeatures
}

// priorWeights rank candidates when there are too few pairs to learn better.
func (e *ensemble) priorWeights() []float64 {
	weights := [denseFeatures]float64{
		forwardGrams: 0.15, backwardGrams: 0.15, forwardNetwork: 0.25, backwardNetwork: 0.25, otherAlignments: 0.5,
		targetModel: 0.05, targetLength: 0.2, knownPair: 1, pairCount: 1, romanDistance: -0.4,
		lexiconModel: 0.1, listed: 0.7, listedChanged: 0.5, listedChangedCount: 0.2, phraseScore: 0.05,
	}
	if len(e.Transducers) > 0 {
		weights[forwardGrams], weights[forwardNetwork], weights[forwardTransducer] = 0.1, 0.08, 0.22
		weights[backwardGrams], weights[backwardNetwork], weights[backwardTransducer] = 0.1, 0.08, 0.22
	}
	if len(e.Spellers) > 0 { // they take half of the transducers' say
		weights[forwardTransducer], weights[forwardSpeller] = 0.1, 0.12
		weights[backwardTransducer], weights[backwardSpeller] = 0.1, 0.12
	}
	return weights[:e.features()]
}

// proposal is a target with its features.
type proposal struct {
	target []int32
	path   []int32 // its best alignment
	total  float64 // of that path
	loglinear.Candidate
}

func pathsIn(proposals []proposal) [][]int32 {
	paths := make([][]int32, len(proposals))
	for i, p := range proposals {
		paths[i] = p.path
	}
	return paths
}

const (
	// searchBeam is the least number of paths that each direction proposes.
	searchBeam = 8
	// transducerBeam is how many each direction of a transducer may add to them.
	transducerBeam = 4
)

// hypothesis is a path with the scores of all that read it.
type hypothesis struct {
	graphone.Hypothesis
	transducer [2]float64
}

func (h hypothesis) total() float64 { return total(h.Hypothesis) + h.transducer[0] + h.transducer[1] }

// searcher returns a function, for one goroutine, that gives the paths for a word.
func (e *ensemble) searcher() func(word []int32, n int) []hypothesis {
	members := e.Transducers
	if len(e.Spellers) > 0 {
		members = members[:1] // the jury hears the others
	}
	decoder, committee := e.Joint.Decoder(), seq2seq.NewCommittee(members)
	var found []hypothesis
	var paths [][]int32
	return func(word []int32, n int) []hypothesis {
		found, paths = found[:0], paths[:0]
		for _, h := range decoder.Decode(word, max(n, searchBeam)) {
			found, paths = append(found, hypothesis{Hypothesis: h}), append(paths, h.Path)
		}
		if len(found) == 0 {
			return nil
		}
		for i, path := range committee.Judge(word, paths, transducerBeam) {
			if i < len(paths) {
				found[i].transducer = path.LogProb
			} else if h, ok := decoder.Score(path.Edits); ok {
				found = append(found, hypothesis{h, path.LogProb})
			}
		}
		return found
	}
}

// proposers returns a maker of functions, one for each goroutine, that give the
// distinct targets for a word, each by its best alignment.
func (e *ensemble) proposers() func() func(word []int32, n int) []proposal {
	judge := sync.OnceValue(e.Panel.judge)
	return func() func([]int32, int) []proposal {
		search, jury := e.searcher(), e.jury()
		return func(word []int32, n int) []proposal {
			hypotheses := search(word, n)
			sortByScore(hypotheses, hypothesis.total)
			proposals := make([]proposal, 0, len(hypotheses))
			for _, h := range hypotheses {
				target := e.Joint.Target(h.Path)
				if i := slices.IndexFunc(proposals, func(p proposal) bool { return slices.Equal(p.target, target) }); i >= 0 {
					d := proposals[i].Dense
					lag := (h.total() - proposals[i].total) / 4
					d[otherAlignments] = math.Log(math.Exp(d[otherAlignments]) + math.Exp(lag))
				} else {
					proposals = append(proposals, proposal{target, h.Path, h.total(), e.measure(word, target, h)})
				}
			}
			judge()(word, proposals)
			jury.judge(word, proposals)
			return proposals
		}
	}
}

func total(h graphone.Hypothesis) float64 {
	return h.Grams[graphone.Forward] + h.Grams[graphone.Backward] + h.Network[graphone.Forward] + h.Network[graphone.Backward]
}

// seen returns whether a count is above 0, and its logarithm if so.
func seen(count int32) (present, logCount float64) {
	return float64(min(count, 1)), math.Log(float64(max(count, 1)))
}

func (e *ensemble) measure(word, target []int32, h hypothesis) loglinear.Candidate {
	d := make([]float64, e.features())
	d[forwardGrams], d[backwardGrams] = h.Grams[graphone.Forward], h.Grams[graphone.Backward]
	d[forwardNetwork], d[backwardNetwork] = h.Network[graphone.Forward], h.Network[graphone.Backward]
	d[targetModel], d[targetLength] = e.Targets.LogProb(target), float64(len(target))
	d[knownTarget], _ = seen(e.TargetCounts[hashOf(target)])
	d[knownPair], d[pairCount] = seen(e.PairCounts[hashOf(word, target)])
	var a, b [64]byte
	d[romanDistance] = float64(editdist.Levenshtein(appendRoman(a[:0], e.Roman[0], word), appendRoman(b[:0], e.Roman[1], target)))
	for _, unit := range h.Path {
		if !e.Joint.Units[unit].Copies() {
			d[changes]++
		}
	}
	d[changed], d[changedTwice] = min(d[changes], 1), min(d[changes], 2)-min(d[changes], 1)
	if e.Panel != nil {
		e.Panel.measure(d, e.Joint.Inventory, h.Path, target)
	}
	if e.Lexicon != nil {
		d[lexiconModel] = e.Lexicon.Model.LogProb(target)
		d[listed], d[listedCount] = seen(e.Lexicon.Counts[hashOf(target)])
		d[listedChanged], d[listedChangedCount] = d[listed]*d[changed], d[listedCount]*d[changed]
	}
	if len(e.Transducers) > 0 {
		d[forwardTransducer], d[backwardTransducer] = h.transducer[graphone.Forward], h.transducer[graphone.Backward]
		if d[knownPairChanged] = d[knownPair] * d[changed]; d[listed] > 0 {
			d[listedExtensions] = math.Log(1 + float64(e.Lexicon.Extensions[hashOf(target)]))
		}
	}
	if d[listed] > 0 {
		return loglinear.Candidate{Dense: d, Sparse: h.Path}
	}
	return loglinear.Candidate{Dense: d}
}

func appendRoman(text []byte, roman []string, word []int32) []byte {
	for _, symbol := range word {
		text = append(text, roman[symbol]...)
	}
	return text
}

func (e *ensemble) converters() func() converter {
	newProposer := e.proposers()
	return func() converter {
		propose := newProposer()
		return func(word []int32, n int) []scored {
			proposals := propose(word, n)
			results := make([]scored, len(proposals))
			for i, p := range proposals {
				results[i] = scored{p.target, e.Ranker.Score(p.Candidate)}
			}
			return results
		}
	}
}

// jointConverter ranks by the mean of the two directions' n-grams.
func jointConverter(m *graphone.Model) converter {
	decoder := m.Decoder()
	return func(word []int32, n int) (results []scored) {
		for _, h := range decoder.Decode(word, max(n, searchBeam)) {
			results = append(results, scored{m.Target(h.Path), total(h) / 2})
		}
		return results
	}
}
