package fusion

import (
	"context"
	"errors"
	"slices"

	"github.com/etymon-nlp/etymon/plugins/lib/crf"
	"github.com/etymon-nlp/etymon/plugins/lib/nn"
	"github.com/etymon-nlp/etymon/plugins/lib/spantag"
)

// Options describe a network and its training. All sizes must be set.
type Options struct {
	Features
	// Fused adds self-attention, the fusion weights and the log-linear output.
	// Without it, and with words and characters alone, the network is the
	// BiLSTM-CNN of Chiu and Nichols (2016).
	Fused bool

	WordDimensions, LetterDimensions, Filters, Hidden int
	// WordDropout is the share of tokens that training takes for unknown words.
	Dropout, WordDropout float64
	// Training lacks the examples, the loss and Dev, which [Tag] sets.
	nn.Training
}

// ErrNoFeatures says that the chosen features give a network no input.
var ErrNoFeatures = errors.New("the network has no features")

// Tag trains a network, stopping early by the loss on c.Dev, and tags c.Text.
func Tag(ctx context.Context, c *spantag.Corpus, o Options) ([][]spantag.Span, nn.Result, error) {
	in := newInput(c)
	if !o.Words && !o.Characters && in.given(o.Features) == 0 {
		return nil, nn.Result{}, ErrNoFeatures
	}
	n := newNetwork(in, o)
	how := o.Training
	how.Examples = len(c.Train)
	how.Length = func(i int) int { return len(c.Train[i].Words) }
	how.Loss = func(t *nn.Tape, batch []int) {
		sentences := make([]spantag.Sentence, len(batch))
		for i, example := range batch {
			sentences[i] = c.Train[example]
		}
		t.CrossEntropy(n.scores(t, sentences), targets(sentences), nil)
	}
	if len(c.Dev) > 0 {
		how.Dev = func(t *nn.Tape) float64 { return n.loss(t, c.Dev) }
	}
	result, err := nn.Train(ctx, n.params, how)
	if err != nil {
		return nil, result, err
	}
	spans, err := n.tag(ctx, c.Text)
	return spans, result, err
}

// applied is how many sentences a trained network takes at a time.
const applied = 64

// targets relies on [spantag.Unlabelled] being negative, which the loss skips.
func targets(sentences []spantag.Sentence) []int32 {
	var all []int32
	for _, s := range sentences {
		for _, label := range s.Labels {
			all = append(all, int32(label))
		}
	}
	return all
}

// loss returns the mean cross-entropy of the labelled tokens.
func (n *network) loss(t *nn.Tape, sentences []spantag.Sentence) float64 {
	sum, tokens := 0.0, 0
	for batch := range slices.Chunk(sentences, applied) {
		t.Reset()
		wanted := targets(batch)
		for i, logProbability := range t.CrossEntropy(n.scores(t, batch), wanted, nil) {
			if wanted[i] >= 0 {
				sum, tokens = sum-float64(logProbability), tokens+1
			}
		}
	}
	return sum / float64(max(tokens, 1))
}

func (n *network) tag(ctx context.Context, sentences []spantag.Sentence) ([][]spantag.Span, error) {
	t := nn.NewTape(n.Threads)
	var spans [][]spantag.Span
	for batch := range slices.Chunk(sentences, applied) {
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		t.Reset()
		scores, row := n.scores(t, batch), 0
		for _, s := range batch {
			labels := make([]spantag.Label, len(s.Words))
			for i := range labels {
				labels[i] = spantag.Label(crf.Likeliest(scores.Values(row + i)))
			}
			spans, row = append(spans, spantag.Spans(labels)), row+len(labels)
		}
	}
	return spans, nil
}
