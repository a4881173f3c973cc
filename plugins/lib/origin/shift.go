// Package origin infers from unlabelled words what labels cannot tell: how
// common each origin is among them, which come from an origin that has no
// labels, and, with no labels at all, what each origin looks like.
package origin

import "gonum.org/v1/gonum/floats"

// Shift adjusts, in place, class probabilities that were learned where the
// classes had the shares trained, to the shares that they have among these
// items, and returns those (Saerens, Latinne and Decaestecker 2002). The trained
// shares count as weight further items, which keeps a short list from extremes.
// Unless ceiling is −1, no class gains on that one.
func Shift(probabilities [][]float64, trained []float64, weight float64, ceiling int) []float64 {
	shares, ratio := estimateShares(probabilities, trained, trained, weight, ceiling)
	for _, p := range probabilities {
		total := floats.Dot(p, ratio)
		floats.Mul(p, ratio)
		floats.Scale(1/total, p)
	}
	return shares
}

// estimateShares returns the shares of [Shift], and the factors that adjust
// probabilities to them. The further items have the shares expected.
func estimateShares(probabilities [][]float64, trained, expected []float64, weight float64, ceiling int) (shares, ratio []float64) {
	ratio, shares = make([]float64, len(trained)), append([]float64(nil), expected...)
	const rounds = 40
	for range rounds {
		for c := range shares {
			ratio[c], shares[c] = shares[c]/trained[c], weight*expected[c]
		}
		for c := range ratio {
			if ceiling >= 0 {
				ratio[c] = min(ratio[c], ratio[ceiling])
			}
		}
		for _, p := range probabilities {
			total := floats.Dot(p, ratio)
			for c := range shares {
				shares[c] += p[c] * ratio[c] / total
			}
		}
		floats.Scale(1/(weight+float64(len(probabilities))), shares)
	}
	return shares, ratio
}
