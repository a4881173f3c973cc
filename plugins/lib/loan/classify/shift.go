package classify

import (
	"slices"

	"gonum.org/v1/gonum/floats"
)

// Shift adjusts, in place, class probabilities that were learned where the classes
// had the shares trained, to the shares that they have among these items (Saerens,
// Latinne and Decaestecker 2002). Those have a Dirichlet prior around trained, which
// is worth weight items.
func Shift(probabilities [][]float64, trained []float64, weight float64) {
	const rounds = 40
	ratio, shares := make([]float64, len(trained)), slices.Clone(trained)
	for range rounds {
		floats.DivTo(ratio, shares, trained)
		floats.ScaleTo(shares, weight, trained)
		for _, p := range probabilities {
			total := floats.Dot(p, ratio)
			for c := range shares {
				shares[c] += p[c] * ratio[c] / total
			}
		}
		floats.Scale(1/(weight+float64(len(probabilities))), shares)
	}
	for _, p := range probabilities {
		total := floats.Dot(p, ratio)
		floats.Mul(p, ratio)
		floats.Scale(1/total, p)
	}
}
