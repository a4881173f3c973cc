package crf

import (
	"cmp"
	"context"
	"errors"
	"math"
	"math/rand/v2"
	"slices"

	"github.com/etymon-nlp/etymon/plugins/lib/vec"
)

// Example is a sequence with the right label for each position.
type Example struct {
	Sequence
	Labels []int
}

// Options control training. Zero gives the default in brackets.
type Options struct {
	Epochs int     // [10]
	Rate   float64 // of AdaGrad [0.1]
	// Dropout is the chance that a feature is hidden from a step. It
	// regularises, and makes general features learn what specific ones would
	// otherwise cover [none].
	Dropout  float64
	Progress func(done, total int)
}

// firstSquares damps AdaGrad's first steps, which would otherwise be as large
// for a negligible gradient as for a real one.
const firstSquares = 0.01

type trainer struct {
	*Tagger
	Options
	rng                        *rand.Rand
	squares, transitionSquares vec.Matrix
	transitionGradient         vec.Matrix
	thinned                    Sequence
	future                     []float32
}

// Train maximises the likelihood of the examples by AdaGrad, a sequence at a
// step, and returns the mean of the weights over the later half of the epochs.
func Train(ctx context.Context, labels []string, features *Features, examples []Example, o Options, rng *rand.Rand) (*Model, error) {
	if len(labels) == 0 || len(features.names) == 0 {
		return nil, errors.New("there is nothing to learn from")
	}
	o.Epochs, o.Rate = cmp.Or(o.Epochs, 10), cmp.Or(o.Rate, 0.1)
	model, mean := newModel(labels, features), newModel(labels, features)
	t := trainer{
		Tagger: model.Tagger(), Options: o, rng: rng,
		squares: squaresFor(model.weights), transitionSquares: squaresFor(model.transitions),
		transitionGradient: vec.NewMatrix(len(labels), len(labels)),
		future:             make([]float32, vec.Padded(len(labels))),
	}
	for epoch := range o.Epochs {
		for _, i := range rng.Perm(len(examples)) {
			if err := ctx.Err(); err != nil {
				return nil, err
			}
			t.step(&examples[i])
		}
		if first := o.Epochs / 2; epoch >= first {
			share := 1 / float32(o.Epochs-first)
			// Training saw only a part of each position's features.
			vec.AddScaled(mean.weights.Data, share*float32(1-o.Dropout), model.weights.Data)
			vec.AddScaled(mean.transitions.Data, share, model.transitions.Data)
		}
		if o.Progress != nil {
			o.Progress(epoch+1, o.Epochs)
		}
	}
	return mean, nil
}

func squaresFor(m vec.Matrix) vec.Matrix {
	m = vec.NewMatrix(m.Rows, m.Cols)
	for i := range m.Data {
		m.Data[i] = firstSquares
	}
	return m
}

func (t *trainer) step(e *Example) {
	t.thin(&e.Sequence)
	gradient := t.Marginals(&t.thinned)
	if e.Len() > 1 {
		t.stepTransitions(e.Labels)
	}
	for i, label := range e.Labels {
		gradient.Row(i)[label]--
		t.model.weights.AdaGrad(t.squares, t.thinned.at(i), gradient.Row(i), float32(t.Rate))
	}
}

func (t *trainer) thin(s *Sequence) {
	threshold := uint8(math.Round(min(t.Dropout*256, 255)))
	kept := slices.Grow(t.thinned.features[:0], len(s.features))[:len(s.features)]
	t.thinned.Reset()
	n := 0
	for i := range s.Len() {
		var random uint64
		for j, feature := range s.at(i) {
			if j%8 == 0 {
				random = t.rng.Uint64()
			}
			kept[n] = feature
			if uint8(random) >= threshold {
				n++
			}
			random >>= 8
		}
		t.thinned.ends = append(t.thinned.ends, n)
	}
	t.thinned.features = kept[:n]
}

// stepTransitions needs the lattice that Marginals left. The probability of
// labels a, b at i-1, i is proportional to alpha[i-1][a]·onward[a][b]·beta[i][b].
func (t *trainer) stepTransitions(labels []int) {
	gradient := t.transitionGradient
	clear(gradient.Data)
	for i := 1; i < len(labels); i++ {
		t.back.Mix(t.future, t.beta.Row(i))
		var total float32
		for from, p := range t.alpha.Values(i - 1) {
			total += p * t.future[from]
		}
		for from, p := range t.alpha.Values(i - 1) {
			if p*t.future[from] > 1e-5*total {
				vec.AddScaled(gradient.Row(from), p/total, t.beta.Row(i))
			}
		}
	}
	for i, v := range t.onward.Data {
		gradient.Data[i] *= v
	}
	for i := 1; i < len(labels); i++ {
		gradient.Row(labels[i-1])[labels[i]]--
	}
	for from := range gradient.Rows {
		t.model.transitions.AdaGrad(t.transitionSquares, []int32{int32(from)}, gradient.Row(from), float32(t.Rate))
	}
	t.loadTransitions()
}
