package phrase

import (
	"context"
	"math"
	"slices"

	"github.com/etymon-nlp/etymon/plugins/lib/align"
	"github.com/etymon-nlp/etymon/plugins/lib/loglinear"
	"github.com/etymon-nlp/etymon/plugins/lib/ngram"
)

// MaxFactors is the most factors that a model may have.
const MaxFactors = 3

// Factor is a class of each symbol, such as its manner of articulation (Koehn and
// Hoang 2007). It adds two features: the probability of a phrase's target classes
// given its source classes, and a language model over the target classes.
type Factor struct {
	// Source and Target give the class of each symbol on that side.
	Source []int32      `json:"source"`
	Target []int32      `json:"target"`
	Model  *ngram.Model `json:"model"`
	// Probs holds the first feature for each entry of the table.
	Probs []float32 `json:"probs"`
}

func classes(of, symbols []int32) []int32 {
	mapped := make([]int32, len(symbols))
	for i, symbol := range symbols {
		mapped[i] = of[symbol]
	}
	return mapped
}

// The features after the four of [Entry.Probs]. Each factor's two follow them.
const (
	phrasePenalty = 4 + iota
	wordPenalty
	languageModel
	// Features is how many weights a model without factors has.
	Features
)

// DefaultWeights returns the weights with which Moses starts, in the order of
// the four scores, phrase penalty, word penalty and language model.
func DefaultWeights() []float64 { return []float64{0.2, 0.2, 0.2, 0.2, 0.2, -1, 0.5} }

// Model is a phrase table with its language models and weights. It can be stored
// as JSON.
type Model struct {
	Entries []Entry      `json:"entries"`
	Target  *ngram.Model `json:"target"`
	Factors []Factor     `json:"factors,omitempty"`
	Weights []float64    `json:"weights"`
}

// Options control [Train].
type Options struct {
	// Words holds more text for the language models.
	Words [][]int32
	// Factors need only their Source and Target.
	Factors []Factor
}

const (
	maxPhrase = 4
	order     = 5
)

// Train builds a model with the default weights from aligned pairs.
func Train(pairs []align.Pair, links [][]align.Link, options Options) *Model {
	text := slices.Clone(options.Words)
	for _, pair := range pairs {
		text = append(text, pair.Target)
	}
	m := &Model{
		Entries: Extract(pairs, links, maxPhrase),
		Target:  ngram.Train(text, ngram.Options{Order: order}),
		Weights: DefaultWeights(),
	}
	for _, f := range options.Factors {
		mapped, mappedPairs := make([][]int32, len(text)), make([]align.Pair, len(pairs))
		for i, word := range text {
			mapped[i] = classes(f.Target, word)
		}
		for i, pair := range pairs {
			mappedPairs[i] = align.Pair{Source: classes(f.Source, pair.Source), Target: classes(f.Target, pair.Target)}
		}
		probs := map[[2]string]float32{}
		for _, e := range Extract(mappedPairs, links, maxPhrase) {
			probs[[2]string{key(e.Source), key(e.Target)}] = e.Probs[2]
		}
		f.Model, f.Probs = ngram.Train(mapped, ngram.Options{Order: order + 1}), nil
		for _, e := range m.Entries {
			f.Probs = append(f.Probs, max(1e-4, probs[[2]string{key(classes(f.Source, e.Source)), key(classes(f.Target, e.Target))}]))
		}
		m.Factors, m.Weights = append(m.Factors, f), append(m.Weights, 0, 0)
	}
	return m
}

// Tune sets the weights to those that make the right targets of dev likeliest
// among the decoder's n-best lists, pooled over a few rounds. Unlike minimum
// error rate training this is smooth, so it is safe on few pairs.
func (m *Model) Tune(ctx context.Context, dev []align.Pair) error {
	prior, lists := m.Weights, make([][]loglinear.Candidate, len(dev))
	for range 3 {
		decoder := m.Decoder()
		for n, pair := range dev {
			if err := ctx.Err(); err != nil {
				return err
			}
			for _, h := range decoder.Decode(pair.Source, 0) {
				if !slices.ContainsFunc(lists[n], func(c loglinear.Candidate) bool { return slices.Equal(c.Dense, h.Features) }) {
					lists[n] = append(lists[n], loglinear.Candidate{Dense: h.Features, Right: slices.Equal(h.Target, pair.Target)})
				}
			}
		}
		ranker, err := loglinear.TrainRanker(lists, prior, loglinear.Options{L2: 10})
		if err != nil {
			return err
		}
		m.Weights = ranker.Dense
	}
	return nil
}

// logOf floors a log probability at -100, as Moses does.
func logOf(p float32) float64 { return max(math.Log(float64(p)), -100) }
