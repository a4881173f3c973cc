package loglinear

import (
	"math/rand/v2"
	"slices"
)

// Perceptron fits the dense weights of a model by the averaged perceptron (Freund
// and Schapire 1999). Its scores rank the classes, but its probabilities are not
// calibrated. There must be some examples.
func Perceptron(examples []Example, classes, epochs int, random *rand.Rand) *Model {
	width := len(examples[0].Dense)
	m := &Model{Classes: classes, Weights: make([]float64, classes*(1+width))}
	m.Mean, m.Scale = moments(examples, width, 0)
	mean := make([]float64, len(m.Weights))
	for range epochs {
		for _, n := range random.Perm(len(examples)) {
			e := examples[n]
			scores := m.Scores(e.Features)
			if guess := slices.Index(scores, slices.Max(scores)); guess != e.Class {
				for i := range 1 + width {
					x := 1.0
					if i > 0 {
						x = m.standard(i-1, e.Dense[i-1])
					}
					m.row(i)[e.Class] += x
					m.row(i)[guess] -= x
				}
			}
			addScaled(mean, 1/float64(epochs*len(examples)), m.Weights)
		}
	}
	m.Weights = mean
	return m
}
