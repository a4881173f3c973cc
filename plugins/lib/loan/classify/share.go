package classify

import (
	"math"

	"gonum.org/v1/gonum/stat/distuv"
)

// keepShare takes back a change in the number of loans that is better explained by
// how the labelled words were chosen. Someone who labels mostly loans, or only the
// mistakes, shifts the bias and no other weight (Prentice and Pyke 1979). A language's
// true shift from the prior is small and that of such a choice is large, so the shift
// that is kept is about its posterior mean under a mixture of the two.
func (c *Correction) keepShare(in Case, labels []Label, information float64) {
	const trueSpread, chosenSpread, chosenOdds = 0.6, 4, 0.15 // in log-odds, and the odds of a biased choice
	share := 0.0
	for _, word := range in.Typical {
		share += (1 - in.Prior[word][0]) / float64(len(in.Typical))
	}
	in.Given = make(Evidence, len(in.Given)) // the loans that the user's own columns reveal are no bias
	shift, variance := shiftFrom(share, c.Apply(in, in.Typical)), 1/information
	fair := distuv.Normal{Sigma: math.Sqrt(trueSpread*trueSpread + variance)}.LogProb(shift)
	chosen := distuv.Normal{Sigma: math.Sqrt(chosenSpread*chosenSpread + variance)}.LogProb(shift)
	explained := min(max(selection(in, labels, share), min(0, shift)), max(0, shift))
	kept := (shift - explained/(1+math.Exp(fair-chosen)/chosenOdds)) * trueSpread * trueSpread / (trueSpread*trueSpread + variance)
	for _, row := range c.Weights {
		row[0] -= shift - kept
	}
}

// shiftFrom returns by how much the log-odds of a loan must fall for loans to have a share.
func shiftFrom(share float64, probabilities [][]float64) (shift float64) {
	for step := 16.0; step > 1e-3; step /= 2 {
		found := 0.0
		for _, p := range probabilities {
			found += (1 - p[0]) / (1 - p[0] + p[0]*math.Exp(shift))
		}
		shift += math.Copysign(step, found-share*float64(len(probabilities)))
	}
	return shift
}

// selection estimates the log of how much likelier a loan was to be labelled than a
// native word. The prior's mean over the list lies between its means over the labelled
// loans and the labelled native words, at the list's true share of loans (Forman 2005).
func selection(in Case, labels []Label, mean float64) float64 {
	const least, usualNative, usualLoan = 0.02, 0.1, 0.6 // each class starts with one usual word
	counts, sums := [2]float64{1, 1}, [2]float64{usualNative, usualLoan}
	for _, l := range labels {
		counts[min(l.Origin, 1)]++
		sums[min(l.Origin, 1)] += 1 - in.Prior[l.Word][0]
	}
	native, loan := sums[0]/counts[0], sums[1]/counts[1]
	share := min(1-least, max(least, (mean-native)/max(least, loan-native)))
	return math.Log(counts[1]/counts[0]) - math.Log(share/(1-share))
}
