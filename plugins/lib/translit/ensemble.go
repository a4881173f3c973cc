package translit

import (
	"math"
	"slices"

	"github.com/etymon-nlp/etymon/plugins/lib/graphone"
	"github.com/etymon-nlp/etymon/plugins/lib/loglinear"
	"github.com/etymon-nlp/etymon/plugins/lib/ngram"
)

// ensemble pools what the joint models propose in both directions, and reranks it.
type ensemble struct {
	Joint *graphone.Model `json:"joint"`
	// Targets is a character model of the training targets. TargetCounts counts
	// those, and PairCounts the pairs.
	Targets      *ngram.Model `json:"targets"`
	TargetCounts tally        `json:"target_counts"`
	PairCounts   tally        `json:"pair_counts"`
	Lexicon      *lexicon     `json:"lexicon,omitempty"`
	// Features numbers the ranker's sparse features.
	Features tally            `json:"features"`
	Ranker   loglinear.Ranker `json:"ranker"`
}

// lexicon is the target word list.
type lexicon struct {
	Counts tally        `json:"counts"`
	Model  *ngram.Model `json:"model"`
}

// The dense features of a candidate, in their stored order.
const (
	forwardGrams = iota
	backwardGrams
	forwardNetwork
	backwardNetwork
	targetModel
	targetLength
	knownTarget
	knownPair
	pairCount
	unchanged
	otherAlignments
	lexiconModel
	inLexicon
	lexiconCount
	denseFeatures
)

// priorWeights rank candidates when there are too few pairs to learn better.
func priorWeights() []float64 {
	return []float64{
		forwardGrams: 0.15, backwardGrams: 0.15, forwardNetwork: 0.25, backwardNetwork: 0.25,
		targetModel: 0.05, targetLength: 0.2, knownPair: 1, pairCount: 1, otherAlignments: 0.5,
		lexiconModel: 0.1, inLexicon: 1, lexiconCount: 0.1,
	}
}

// proposal is a candidate before ranking.
type proposal struct {
	target []int32
	dense  []float64
	sparse []uint64
}

var searchBeam = 8

// propose returns distinct targets for a word, each by its best alignment.
func (e *ensemble) propose(decoder *graphone.Decoder, word []int32, n int) []proposal {
	hypotheses := bestFirst(decoder.Decode(word, max(n, searchBeam)))
	proposals := make([]proposal, 0, len(hypotheses))
	for _, h := range hypotheses {
		target := e.Joint.Target(h.Path)
		if i := slices.IndexFunc(proposals, func(p proposal) bool { return slices.Equal(p.target, target) }); i >= 0 {
			d := proposals[i].dense
			lag := (total(h) - d[forwardGrams] - d[backwardGrams] - d[forwardNetwork] - d[backwardNetwork]) / 4
			d[otherAlignments] = math.Log(math.Exp(d[otherAlignments]) + math.Exp(lag))
			continue
		}
		dense := e.measure(word, target, h)
		proposals = append(proposals, proposal{target, dense, e.indicators(h.Path, target, dense[inLexicon] > 0)})
	}
	return proposals
}

func total(h graphone.Hypothesis) float64 {
	return h.Grams[graphone.Forward] + h.Grams[graphone.Backward] + h.Network[graphone.Forward] + h.Network[graphone.Backward]
}

func bestFirst(hypotheses []graphone.Hypothesis) []graphone.Hypothesis {
	sortByScore(hypotheses, total)
	return hypotheses
}

func (e *ensemble) measure(word, target []int32, h graphone.Hypothesis) []float64 {
	pairs := float64(e.PairCounts[hashOf(word, target)])
	d := make([]float64, denseFeatures)
	d[forwardGrams], d[backwardGrams] = h.Grams[graphone.Forward], h.Grams[graphone.Backward]
	d[forwardNetwork], d[backwardNetwork] = h.Network[graphone.Forward], h.Network[graphone.Backward]
	d[targetModel], d[targetLength] = e.Targets.LogProb(target), float64(len(target))
	d[knownTarget] = min(1, float64(e.TargetCounts[hashOf(target)]))
	d[knownPair], d[pairCount] = min(1, pairs), math.Log(max(1, pairs))
	if slices.Equal(word, target) {
		d[unchanged] = 1
	}
	if e.Lexicon != nil {
		count := float64(e.Lexicon.Counts[hashOf(target)])
		d[lexiconModel], d[inLexicon], d[lexiconCount] = e.Lexicon.Model.LogProb(target), min(1, count), math.Log(max(1, count))
	}
	return d
}

// Kinds of sparse feature. Their numbers are part of the stored form.
const (
	unitIndicator = iota + 1
	listedUnitIndicator
	actionsIndicator
	targetIndicator
	endingIndicator
	togetherIndicator
)

var kSparse = 31

func (e *ensemble) indicators(path, target []int32, listed bool) []uint64 {
	keys := make([]uint64, 0, 6*len(path)+4)
	previous := int32(-1)
	for _, unit := range path {
		if kSparse&1 != 0 {
			keys = append(keys, graphone.Mix(unitIndicator, unit))
		}
		if listed && kSparse&2 != 0 {
			keys = append(keys, graphone.Mix(listedUnitIndicator, unit))
		}
		if kSparse&4 != 0 {
			keys = append(keys, graphone.Mix(actionsIndicator, previous, unit))
		}
		previous = unit
	}
	previous = -1
	ending := uint64(endingIndicator)
	for i, symbol := range target {
		if kSparse&8 != 0 {
			keys = append(keys, graphone.Mix(targetIndicator, previous, symbol))
		}
		if previous = symbol; i < 4 && kSparse&16 != 0 {
			ending = graphone.Mix(ending, target[len(target)-1-i])
			keys = append(keys, ending)
		}
	}
	if kSparse&32 != 0 {
		for i, a := range path {
			for _, b := range path[:i] {
				keys = append(keys, graphone.Mix(togetherIndicator, min(a, b), max(a, b)))
			}
		}
	}
	return keys
}

func (e *ensemble) candidate(p proposal) loglinear.Candidate {
	c := loglinear.Candidate{Dense: p.dense, Sparse: make([]int32, 0, len(p.sparse))}
	for _, key := range p.sparse {
		if feature, ok := e.Features[key]; ok {
			c.Sparse = append(c.Sparse, feature)
		}
	}
	return c
}

func (e *ensemble) converter() converter {
	decoder := e.Joint.Decoder()
	return func(word []int32, n int) []scored {
		var results []scored
		for _, p := range e.propose(decoder, word, n) {
			results = append(results, scored{p.target, e.Ranker.Score(e.candidate(p))})
		}
		return results
	}
}

// jointConverter ranks by the mean of the two directions' n-grams.
func jointConverter(m *graphone.Model) converter {
	decoder := m.Decoder()
	return func(word []int32, n int) []scored {
		var results []scored
		for _, h := range decoder.Decode(word, max(n, searchBeam)) {
			results = append(results, scored{m.Target(h.Path), total(h) / 2})
		}
		return results
	}
}
