package resample

import (
	"math"
	"math/rand/v2"
	"slices"

	"gonum.org/v1/gonum/floats"
)

// Pair holds two systems' tallies on the same units, in the same order.
type Pair struct {
	Baseline, System Tallies
	Measure          Measure
}

// Differences returns the system's scores less the baseline's.
func (p Pair) Differences() map[string]float64 { return p.gain(p.Baseline.Sum(), p.System.Sum()) }

func (p Pair) gain(baseline, system []float64) map[string]float64 {
	before, gains := p.Measure(baseline), map[string]float64{}
	for name, after := range p.Measure(system) {
		if score, ok := before[name]; ok {
			gains[name] = after - score
		}
	}
	return gains
}

// Intervals returns the 95% interval of each difference. Both systems are scored
// on the same samples (Koehn 2004).
func (p Pair) Intervals(samples int, random *rand.Rand) map[string][2]float64 {
	return intervals(len(p.System), samples, random, func(weights []float64) map[string]float64 {
		return p.gain(p.Baseline.weighted(weights), p.System.weighted(weights))
	})
}

// PValues returns the two-sided p-value of each difference by approximate
// randomisation: how often it is as large when the systems swap answers at
// random (Noreen 1989). The least that it can give is 1/(samples+1).
func (p Pair) PValues(samples int, random *rand.Rand) map[string]float64 {
	const rounding = 1e-9 // so that an equal difference counts, in whatever order it was summed
	var swaps Tallies
	for i, row := range p.System {
		if !slices.Equal(row, p.Baseline[i]) {
			swaps = append(swaps, floats.SubTo(make([]float64, len(row)), row, p.Baseline[i]))
		}
	}
	baseline, system := p.Baseline.Sum(), p.System.Sum()
	observed, asLarge := p.gain(baseline, system), map[string]int{}
	moved, a, b := slices.Clone(system), slices.Clone(system), slices.Clone(system)
	for range samples {
		clear(moved)
		for _, swap := range swaps {
			if random.Uint64()&1 == 1 {
				floats.Add(moved, swap)
			}
		}
		gains := p.gain(floats.AddTo(a, baseline, moved), floats.SubTo(b, system, moved))
		for name, gain := range observed {
			if math.Abs(gains[name]) >= math.Abs(gain)-rounding {
				asLarge[name]++
			}
		}
	}
	values := map[string]float64{}
	for name := range observed {
		values[name] = float64(asLarge[name]+1) / float64(samples+1)
	}
	return values
}
