// Package fusion holds the neural loanword taggers: the log-linear RNN over
// fused features of Mi et al. (2021), and the BiLSTM-CNN that it is compared with.
package fusion

import (
	"math"

	"github.com/etymon-nlp/etymon/plugins/lib/nn"
	"github.com/etymon-nlp/etymon/plugins/lib/spantag"
)

// Features says what a network sees of each token.
type Features struct{ Words, Characters, Pronunciation, POS bool }

// A network gives each token a score for each label.
type network struct {
	Options
	*input
	params *nn.Params

	words, letters nn.Embedding
	projection     nn.Linear // from a pretrained vector to an embedding
	filters        nn.Conv
	// The fusion weights: how much each value of the two views counts.
	wordWeight, letterWeight *nn.Param
	recurrent                nn.BiLSTM
	output                   nn.Linear
	// adaptor gives the weight of each pair of a label and a given feature.
	adaptor    nn.Linear
	background []float32 // the log of each label's share in training
}

func newNetwork(in *input, o Options) *network {
	const filterWidth = 3
	p := nn.NewParams(o.Seed)
	n := &network{Options: o, input: in, params: p}
	width, labels := in.given(o.Features), in.Labels()
	if o.Words {
		n.words = p.Embedding("words", in.wordCount, o.WordDimensions)
		if in.pretrained > 0 {
			n.projection = p.Linear("projection", in.pretrained, o.WordDimensions)
		}
		n.wordWeight = p.New("word_weight", 1, o.WordDimensions, 0).Fill(1)
		width += o.WordDimensions
	}
	if o.Characters {
		n.letters = p.Embedding("letters", in.letterCount, o.LetterDimensions)
		n.filters = p.Conv("filters", o.LetterDimensions, o.Filters, filterWidth)
		n.letterWeight = p.New("letter_weight", 1, o.Filters, 0).Fill(1)
		width += o.Filters
	}
	n.recurrent = p.BiLSTM("recurrent", width, o.Hidden)
	n.output = p.Linear("output", 2*o.Hidden, labels)
	if given := in.given(o.Features); given > 0 {
		n.adaptor = p.Linear("adaptor", 2*o.Hidden, labels*given)
	}
	counts, total := make([]float64, labels), float64(labels)
	for _, s := range in.Train {
		for _, label := range s.Labels {
			if label != spantag.Unlabelled {
				counts[label]++
				total++
			}
		}
	}
	for _, count := range counts {
		n.background = append(n.background, float32(math.Log((count+1)/total)))
	}
	return n
}

// scores returns a row for each token of the sentences.
func (n *network) scores(t *nn.Tape, sentences []spantag.Sentence) *nn.Tensor {
	b := n.batch(t, sentences, n.Features, n.WordDropout)
	var parts []*nn.Tensor
	if n.Options.Words {
		x := n.words.Lookup(t, b.words)
		if n.pretrained > 0 {
			x = t.Add(x, n.projection.Apply(t, n.vectors(t, sentences, len(b.words))))
		}
		if n.Fused {
			x = t.Mul(t.Attend(x, x, x, nn.Across(b.lengths, b.lengths)), t.Use(n.wordWeight))
		}
		parts = append(parts, t.Dropout(x, n.Dropout))
	}
	if n.Characters {
		x := t.Gather(n.filters.Pool(t, n.letters.Lookup(t, b.letters), b.wordLengths), b.spellings)
		if n.Fused {
			x = t.Mul(x, t.Use(n.letterWeight))
		}
		parts = append(parts, t.Dropout(x, n.Dropout))
	}
	if b.given != nil {
		parts = append(parts, b.given)
	}
	hidden := t.Dropout(n.recurrent.Run(t, t.Concat(parts...), b.lengths), n.Dropout)
	scores := n.output.Apply(t, hidden)
	if !n.Fused {
		return scores
	}
	return n.logLinear(t, scores, hidden, b.given)
}

// logLinear is the output layer of Dymetman and Xiao (2016): the probability of
// a label is its background times exp(a·φ), where the recurrent state gives the
// weights a. Here φ is the label itself, and the label with each given feature.
func (n *network) logLinear(t *nn.Tape, scores, hidden, given *nn.Tensor) *nn.Tensor {
	labels := n.Labels()
	background := t.New(1, labels)
	copy(background.Values(0), n.background)
	scores = t.Add(scores, background)
	if given == nil {
		return scores
	}
	repeated, byLabel := make([]*nn.Tensor, labels), t.New(labels*given.Cols, labels)
	for label := range labels {
		repeated[label] = given
		for feature := range given.Cols {
			byLabel.Values(label*given.Cols + feature)[label] = 1
		}
	}
	return t.Add(scores, t.MatMul(t.Mul(n.adaptor.Apply(t, hidden), t.Concat(repeated...)), byLabel))
}
