// Package postag gives words their parts of speech, in sentences or alone,
// with a CRF over their spelling and their neighbours'.
package postag

import (
	"context"
	"fmt"
	"io"
	"maps"
	"math"
	"math/rand/v2"
	"slices"

	"github.com/etymon-nlp/etymon/plugins/lib/crf"
	"github.com/etymon-nlp/etymon/plugins/lib/vec"
)

// Token is a word with its right tag.
type Token struct {
	Word
	Tag string
}

// Train learns from tagged sentences.
func Train(ctx context.Context, sentences [][]Token, o crf.Options, rng *rand.Rand) (*crf.Model, error) {
	labels, tokens := map[string]int{}, 0
	for _, sentence := range sentences {
		for _, token := range sentence {
			labels[token.Tag] = 0
		}
		tokens += len(sentence)
	}
	tags := slices.Sorted(maps.Keys(labels))
	for label, tag := range tags {
		labels[tag] = label
	}

	// Features grow as the vocabulary does (Heaps's law).
	features := crf.NewFeatures(int(100 * math.Pow(float64(tokens), 0.72)))
	d := describer{features: features, learns: true}
	edge := d.edge()
	var examples []crf.Example
	seen := map[Token]*Entry{}
	for _, sentence := range sentences {
		var example crf.Example
		entries := make([]*Entry, len(sentence))
		example.Labels = make([]int, 0, len(sentence))
		for i, token := range sentence {
			if seen[token] == nil {
				seen[token] = new(d.entry(token.Word))
				alone := crf.Example{Labels: []int{labels[token.Tag]}}
				alone.Add(d.alone(seen[token].own())...)
				alone.Next()
				examples = append(examples, alone)
			}
			entries[i] = seen[token]
			example.Labels = append(example.Labels, labels[token.Tag])
		}
		lay(&example.Sequence, entries, &edge)
		examples = append(examples, example)
	}
	model, err := crf.Train(ctx, tags, features, examples, o, rng)
	if err != nil {
		return nil, err
	}
	model.Scheme = scheme
	return model, nil
}

// Read loads a model that [Train] made.
func Read(r io.Reader) (*crf.Model, error) {
	model, err := crf.Read(r)
	if err == nil && model.Scheme != scheme {
		return nil, fmt.Errorf("the model has the features %q, and this tagger uses %q", model.Scheme, scheme)
	}
	return model, err
}

func lay(s *crf.Sequence, sentence []*Entry, edge *Entry) {
	size := 0
	for _, word := range sentence {
		size += len(word.features)
	}
	s.Grow(size+len(edge.features), len(sentence))
	last := edge
	for i, word := range sentence {
		next := edge
		if i+1 < len(sentence) {
			next = sentence[i+1]
		}
		s.Add(word.own()...)
		s.Add(last.features[last.asLast:last.asNext]...)
		s.Add(next.features[next.asNext:]...)
		s.Next()
		last = word
	}
}

// Tagger gives probabilities in the order of its model's labels. Each result is
// valid until the next call, and it is not safe for concurrent use.
type Tagger struct {
	crf       *crf.Tagger
	describer describer
	edge      Entry
	sequence  crf.Sequence
}

// NewTagger returns a tagger for a model that [Train] made.
func NewTagger(model *crf.Model) *Tagger {
	t := &Tagger{crf: model.Tagger(), describer: describer{features: model.Features}}
	t.edge = t.describer.edge()
	return t
}

// Entry prepares a word for any tagger of the same model.
func (t *Tagger) Entry(w Word) *Entry { return new(t.describer.entry(w)) }

// Sentence returns a row of probabilities for each word.
func (t *Tagger) Sentence(words []*Entry) vec.Matrix {
	t.sequence.Reset()
	lay(&t.sequence, words, &t.edge)
	return t.crf.Marginals(&t.sequence)
}

// Alone returns the probabilities for a word out of context.
func (t *Tagger) Alone(w Word) []float32 {
	t.sequence.Reset()
	t.describer.spelling(w)
	t.sequence.Add(t.describer.alone(t.describer.take())...)
	t.sequence.Next()
	return t.crf.Marginals(&t.sequence).Values(0)
}
