package classify

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"

	"github.com/etymon-nlp/etymon/plugins/lib/loglinear"
)

// Votes returns, for each word with kin, the log of how much likelier each origin is
// among its kin than among all words. A group lists words that share a stem.
func Votes(probabilities [][]float64, groups [][]int) [][]float64 {
	shares := slices.Repeat([]float64{1e-9}, len(probabilities[0]))
	for _, p := range probabilities {
		floats.AddScaled(shares, 1/float64(len(probabilities)), p)
	}
	votes := make([][]float64, len(probabilities))
	for _, group := range groups {
		sum := slices.Clone(shares) // as one more word, so that a single relative is not believed outright
		for _, word := range group {
			floats.Add(sum, probabilities[word])
		}
		for _, word := range group {
			for origin, p := range probabilities[word] {
				votes[word] = append(votes[word], math.Log(max(sum[origin]-p, shares[origin])/float64(len(group))/shares[origin]))
			}
		}
	}
	return votes
}

// Heed multiplies each word's probabilities, in place, by its votes to the power of weight.
func Heed(probabilities, votes [][]float64, weight float64) {
	for word, vote := range votes {
		if vote != nil {
			heed(probabilities[word], probabilities[word], vote, weight)
		}
	}
}

func heed(to, p, vote []float64, weight float64) {
	for origin := range to {
		to[origin] = math.Log(p[origin]) + weight*vote[origin]
	}
	loglinear.Softmax(to)
}

// VoteWeight returns the weight of greatest posterior probability, given the labels. It is 0 without any.
func VoteWeight(probabilities, votes [][]float64, labels []Label) (best float64) {
	const spread, steps = 0.3, 20
	least, p := math.Inf(1), make([]float64, len(probabilities[0]))
	for step := range steps + 1 {
		weight := float64(step) / steps
		loss := weight * weight / (2 * spread * spread)
		for _, l := range labels {
			if votes[l.Word] != nil {
				heed(p, probabilities[l.Word], votes[l.Word], weight)
				loss -= math.Log(p[l.Origin] + 1e-9)
			}
		}
		if loss < least {
			best, least = weight, loss
		}
	}
	return best
}
