// Package origin infers from unlabelled words what labels cannot tell: how
// common each origin is among them, which come from an origin that has no
// labels, and, with no labels at all, what each origin looks like.
package origin

import (
	"slices"

	"gonum.org/v1/gonum/floats"
)

// A Caution keeps the shares of a short list from extremes.
type Caution struct {
	// Weight is how many further items the expected shares count for.
	Weight float64
	// Native is the class from which the others, the loans, are told apart.
	Native int
	// Mix is how many more loans their expected mix counts for. Donors that are
	// easily confused would otherwise take each other's words.
	Mix float64
	// Capped lets no class gain on Native.
	Capped bool
}

// Shift adjusts, in place, class probabilities that were learned where the
// classes had the shares trained, to the shares that they have among these
// items, and returns those (Saerens, Latinne and Decaestecker 2002).
func Shift(probabilities [][]float64, trained []float64, caution Caution) []float64 {
	shares, ratio := caution.estimate(probabilities, trained, trained)
	for _, p := range probabilities {
		total := floats.Dot(p, ratio)
		floats.Mul(p, ratio)
		floats.Scale(1/total, p)
	}
	return shares
}

// estimate returns the shares of [Shift], and the factors that adjust probabilities to them.
func (caution Caution) estimate(probabilities [][]float64, trained, expected []float64) (shares, ratio []float64) {
	ratio, shares = make([]float64, len(trained)), slices.Clone(expected)
	const rounds = 40
	for range rounds {
		floats.DivTo(ratio, shares, trained)
		floats.ScaleTo(shares, caution.Weight, expected)
		for c := range ratio {
			if caution.Capped {
				ratio[c] = min(ratio[c], ratio[caution.Native])
			}
		}
		for _, p := range probabilities {
			total := floats.Dot(p, ratio)
			for c := range shares {
				shares[c] += p[c] * ratio[c] / total
			}
		}
		loans := floats.Sum(shares) - shares[caution.Native]
		for c := range shares {
			if c != caution.Native && caution.Mix > 0 {
				shares[c] = loans * (shares[c] + caution.Mix*expected[c]/(1-expected[caution.Native])) / (loans + caution.Mix)
			}
		}
		floats.Scale(1/(caution.Weight+float64(len(probabilities))), shares)
	}
	return shares, ratio
}
