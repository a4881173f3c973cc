package translit

import (
	"math"
	"slices"

	"github.com/etymon-nlp/etymon/plugins/lib/editdist"
	"github.com/etymon-nlp/etymon/plugins/lib/graphone"
	"github.com/etymon-nlp/etymon/plugins/lib/loglinear"
	"github.com/etymon-nlp/etymon/plugins/lib/ngram"
)

// ensemble is the model of [Ensemble] and [Quick]. Its first pass pools what the joint
// models propose in both directions, and ranks it by features that are cheap.
type ensemble struct {
	Joint *graphone.Model `json:"joint"`
	// Targets is a character model of the training targets. TargetCounts counts
	// those, and PairCounts the pairs.
	Targets      *ngram.Model `json:"targets"`
	TargetCounts tally        `json:"target_counts"`
	PairCounts   tally        `json:"pair_counts"`
	// Roman spells each symbol in Latin letters, as a source and as a target.
	Roman   [2][]string      `json:"roman"`
	Coarse  *coarseModels    `json:"coarse,omitempty"`
	Lexicon *lexicon         `json:"lexicon,omitempty"`
	Ranker  loglinear.Ranker `json:"ranker"`
	// SecondPass is nil for [Quick].
	SecondPass *secondPass `json:"second_pass,omitempty"`
	// Format3 is set only in a model that was read from that format.
	Format3 *format3 `json:"format_3,omitempty"`
}

// lexicon is the target word list.
type lexicon struct {
	Counts tally        `json:"counts"`
	Model  *ngram.Model `json:"model"`
	// Reversed models the words from their ends, for spellers and rerankers.
	Reversed *ngram.Model `json:"reversed,omitempty"`
	// Extensions counts, for each word, the others that start with it.
	Extensions tally `json:"extensions,omitempty"`
}

// The dense features of a candidate, in their stored order. Its sparse features
// are its units, if it is in the lexicon. Only [format3] sets those of phrases, rules
// and recurrent networks.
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
	phraseScore
	phraseProposed
	rulesScore
	rulesBest
	actionModel
	editModel
	unitBigrams
	targetBigrams
	forwardTransducer
	backwardTransducer
	knownPairChanged
	listedExtensions
	forwardSpeller
	backwardSpeller
	rerankerScore
	// If the source is a word of the target language, another such word is more likely
	// to be a chance neighbour than its conversion.
	displaces
	displacesCount
	displacedCount
	missedQuotas
	denseFeatures
)

// priorWeights rank candidates when there are too few pairs to learn better.
var priorWeights = [denseFeatures]float64{
	forwardGrams: 0.15, backwardGrams: 0.15, forwardNetwork: 0.25, backwardNetwork: 0.25, otherAlignments: 1,
	unitBigrams: 0.12, targetLength: 0.5, knownPair: 1, pairCount: 1, romanDistance: -0.8, missedQuotas: -2,
	lexiconModel: 0.1, listed: 0.7, listedChanged: 0.5, listedChangedCount: 0.2,
}

// proposal is a target with its features.
type proposal struct {
	target []int32
	path   []int32 // its best alignment
	total  float64 // of that path
	// firstPass is its score by the first pass, and score the latest.
	firstPass, score float64
	loglinear.Candidate
}

func isRight(p proposal) bool { return p.Right }

func pathsIn(proposals []proposal) [][]int32 {
	paths := make([][]int32, len(proposals))
	for i, p := range proposals {
		paths[i] = p.path
	}
	return paths
}

// searchBeam is the least number of paths that each direction proposes.
const searchBeam = 8

// hypothesis is a path with the scores of all that read it.
type hypothesis struct {
	graphone.Hypothesis
	transducer [2]float64 // only in [format3]
}

func (h hypothesis) total() float64 { return total(h.Hypothesis) + h.transducer[0] + h.transducer[1] }

// search returns the paths that the joint models find for a word, for n answers.
func search(decoder *graphone.Decoder, word []int32, n int) []hypothesis {
	paths := decoder.Decode(word, max(n, searchBeam))
	found := make([]hypothesis, len(paths))
	for i, h := range paths {
		found[i].Hypothesis = h
	}
	return found
}

// pool returns the distinct targets of a word's paths, each by its best alignment and
// with its features.
func (e *ensemble) pool(word []int32, hypotheses []hypothesis) []proposal {
	sortByScore(hypotheses, hypothesis.total)
	proposals := make([]proposal, 0, len(hypotheses))
	for _, h := range hypotheses {
		target := e.Joint.Target(h.Path)
		if i := slices.IndexFunc(proposals, func(p proposal) bool { return slices.Equal(p.target, target) }); i >= 0 {
			d := proposals[i].Dense
			lag := (h.total() - proposals[i].total) / 4
			d[otherAlignments] = math.Log(math.Exp(d[otherAlignments]) + math.Exp(lag))
		} else {
			proposals = append(proposals, proposal{target: target, path: h.Path, total: h.total(), Candidate: e.measure(word, target, h)})
		}
	}
	return proposals
}

// rank scores proposals by the first pass, and puts the best first.
func (e *ensemble) rank(proposals []proposal) {
	for i, p := range proposals {
		score := e.Ranker.Score(p.Candidate)
		proposals[i].firstPass, proposals[i].score = score, score
	}
	sortProposals(proposals)
}

func sortProposals(proposals []proposal) {
	sortByScore(proposals, func(p proposal) float64 { return p.score })
}

func total(h graphone.Hypothesis) float64 {
	return h.Grams[graphone.Forward] + h.Grams[graphone.Backward] + h.Network[graphone.Forward] + h.Network[graphone.Backward]
}

// seen returns whether a count is above 0, and its logarithm if so.
func seen(count int32) (present, logCount float64) {
	return float64(min(count, 1)), math.Log(float64(max(count, 1)))
}

func (e *ensemble) measure(word, target []int32, h hypothesis) loglinear.Candidate {
	d := make([]float64, denseFeatures)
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
	if e.Coarse != nil {
		e.Coarse.measure(d, e.Joint.Inventory, h.Path, target)
	}
	if e.Lexicon != nil {
		d[lexiconModel] = e.Lexicon.Model.LogProb(target)
		d[listed], d[listedCount] = seen(e.Lexicon.Counts[hashOf(target)])
		d[listedChanged], d[listedChangedCount] = d[listed]*d[changed], d[listedCount]*d[changed]
		sourceListed, sourceCount := seen(e.Lexicon.Counts[hashOf(word)])
		d[displaces], d[displacesCount], d[displacedCount] = sourceListed*d[listedChanged], sourceListed*d[listedChangedCount], sourceCount*d[listedChanged]
	}
	d[forwardTransducer], d[backwardTransducer] = h.transducer[graphone.Forward], h.transducer[graphone.Backward]
	d[knownPairChanged] = d[knownPair] * d[changed]
	if d[listed] > 0 {
		d[listedExtensions] = math.Log(1 + float64(e.Lexicon.Extensions[hashOf(target)]))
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
	if e.Format3 != nil {
		return e.format3Converters()
	}
	return func() converter {
		decoder := e.Joint.Decoder()
		var scorers [secondPassNetworks]scorer
		if e.SecondPass != nil {
			scorers = e.scorers()
		}
		return func(word []int32, n int) []scored {
			proposals := e.pool(word, search(decoder, word, n))
			e.rank(proposals)
			if e.SecondPass != nil {
				e.SecondPass.rescore(scorers, word, proposals)
			}
			return scoredOf(proposals)
		}
	}
}

func scoredOf(proposals []proposal) []scored {
	results := make([]scored, len(proposals))
	for i, p := range proposals {
		results[i] = scored{p.target, p.score}
	}
	return results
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
