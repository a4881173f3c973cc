package crf

import (
	"math"
	"slices"

	"github.com/etymon-nlp/etymon/plugins/lib/vec"
)

// maxGap bounds how far a label's score may lie below the best. It keeps
// products of probabilities out of the subnormal range, where they are slow.
const maxGap = 25

// Tagger applies a model. It keeps buffers, so each result is valid until the
// next call, and it is not safe for concurrent use.
type Tagger struct {
	model          *Model
	onward, back   vec.Matrix // exp(transitions) and its transpose
	scores         vec.Matrix // by position and label, as are the rest
	alpha, beta    vec.Matrix
	probabilities  vec.Matrix
	blank, ones    []float32 // rows of 0 and 1, whose padding never counts
	path, previous []int
}

// Tagger returns a new tagger for m.
func (m *Model) Tagger() *Tagger {
	n := len(m.Labels)
	t := &Tagger{model: m, onward: vec.NewMatrix(n, n), back: vec.NewMatrix(n, n)}
	t.blank, t.ones = slices.Repeat([]float32{-math.MaxFloat32}, vec.Padded(n)), make([]float32, vec.Padded(n))
	for label := range n {
		t.blank[label], t.ones[label] = 0, 1
	}
	t.loadTransitions()
	return t
}

func (t *Tagger) loadTransitions() {
	copy(t.onward.Data, t.model.transitions.Data)
	vec.Exp(t.onward.Data)
	for from := range t.onward.Rows {
		clear(t.onward.Row(from)[t.onward.Cols:])
		for to, v := range t.onward.Values(from) {
			t.back.Row(to)[from] = v
		}
	}
}

func (t *Tagger) resize(m *vec.Matrix, rows int) {
	size := rows * vec.Padded(len(t.model.Labels))
	*m = vec.Matrix{Rows: rows, Cols: len(t.model.Labels), Data: slices.Grow(m.Data[:0], size)[:size]}
}

func (t *Tagger) score(s *Sequence) {
	t.resize(&t.scores, s.Len())
	for i := range s.Len() {
		copy(t.scores.Row(i), t.blank)
		t.model.weights.AddRows(t.scores.Row(i), s.at(i))
	}
}

// Best returns the likeliest sequence of labels, by Viterbi's algorithm.
func (t *Tagger) Best(s *Sequence) []int {
	n, labels := s.Len(), len(t.model.Labels)
	if n == 0 {
		return nil
	}
	t.score(s)
	t.previous = slices.Grow(t.previous[:0], n*labels)[:n*labels]
	for i := 1; i < n; i++ {
		before, here := t.scores.Values(i-1), t.scores.Values(i)
		for to := range here {
			best, bestFrom := before[0]+t.model.transitions.Data[to], 0
			for from, score := range before {
				score += t.model.transitions.Row(from)[to]
				if score > best {
					best, bestFrom = score, from
				}
			}
			here[to] += best
			t.previous[i*labels+to] = bestFrom
		}
	}
	t.path = slices.Grow(t.path[:0], n)[:n]
	t.path[n-1] = Likeliest(t.scores.Values(n - 1))
	for i := n - 1; i > 0; i-- {
		t.path[i-1] = t.previous[i*labels+t.path[i]]
	}
	return t.path
}

// Likeliest returns the label with the highest value, and of equals the first.
func Likeliest[T int | float32 | float64](values []T) int {
	best := 0
	for label, v := range values {
		if v > values[best] {
			best = label
		}
	}
	return best
}

// Marginals returns a row for each position, with the probability of each
// label there. Taking the likeliest of each row gets the most labels right,
// but unlike [Tagger.Best] may join labels that do not fit together.
func (t *Tagger) Marginals(s *Sequence) vec.Matrix {
	n := s.Len()
	t.resize(&t.probabilities, n)
	if n == 0 {
		return t.probabilities
	}
	t.score(s)
	for i := range n {
		vec.BelowGreatest(t.scores.Row(i), -maxGap)
	}
	vec.Exp(t.scores.Data)

	// Both alpha and beta include their own position's score, and sum to 1.
	t.resize(&t.alpha, n)
	t.resize(&t.beta, n)
	copy(t.alpha.Row(0), t.scores.Row(0))
	for i := 1; i < n; i++ {
		t.onward.Mix(t.alpha.Row(i), t.alpha.Row(i-1))
		vec.MultiplyToOne(t.alpha.Row(i), t.alpha.Row(i), t.scores.Row(i))
	}
	for i := n - 1; i >= 0; i-- {
		future := t.probabilities.Row(i)
		if i == n-1 {
			copy(future, t.ones)
		} else {
			t.back.Mix(future, t.beta.Row(i+1))
		}
		vec.MultiplyToOne(t.beta.Row(i), future, t.scores.Row(i))
		vec.MultiplyToOne(t.probabilities.Row(i), future, t.alpha.Row(i))
	}
	return t.probabilities
}
