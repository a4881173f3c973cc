// Package resample says how far a score can be trusted: by bootstrap intervals,
// paired tests and folds.
package resample

import (
	"iter"
	"math/rand/v2"
	"slices"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/stat"
)

// Tallies has a row of counts for each independent unit, such as a word. It has
// at least one row, and all rows have one length.
type Tallies [][]float64

// A Measure turns the sum of some tallies into named scores. It leaves out a
// score that is undefined for that sum.
type Measure func(sum []float64) map[string]float64

// Sum adds the rows.
func (t Tallies) Sum() []float64 {
	sum := make([]float64, len(t[0]))
	for _, row := range t {
		floats.Add(sum, row)
	}
	return sum
}

func (t Tallies) weighted(weights []float64) []float64 {
	sum := make([]float64, len(t[0]))
	for i, weight := range weights {
		if weight != 0 {
			floats.AddScaled(sum, weight, t[i])
		}
	}
	return sum
}

// Bootstrap yields samples drawn with replacement, each as the number of times
// that every unit was drawn (Efron and Tibshirani 1993). It reuses the slice.
func Bootstrap(units, samples int, random *rand.Rand) iter.Seq[[]float64] {
	return func(yield func([]float64) bool) {
		weights := make([]float64, units)
		for range samples {
			clear(weights)
			for range units {
				weights[random.IntN(units)]++
			}
			if !yield(weights) {
				return
			}
		}
	}
}

// Intervals returns the 95% percentile bootstrap interval of each score.
func Intervals(t Tallies, measure Measure, samples int, random *rand.Rand) map[string][2]float64 {
	return intervals(len(t), samples, random, func(weights []float64) map[string]float64 {
		return measure(t.weighted(weights))
	})
}

func intervals(units, samples int, random *rand.Rand, score func(weights []float64) map[string]float64) map[string][2]float64 {
	drawn := map[string][]float64{}
	for weights := range Bootstrap(units, samples, random) {
		for name, value := range score(weights) {
			drawn[name] = append(drawn[name], value)
		}
	}
	all := map[string][2]float64{}
	for name, values := range drawn {
		slices.Sort(values)
		all[name] = [2]float64{stat.Quantile(0.025, stat.Empirical, values, nil), stat.Quantile(0.975, stat.Empirical, values, nil)}
	}
	return all
}
