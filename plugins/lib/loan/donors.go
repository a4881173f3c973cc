package loan

import (
	"math"
	"slices"

	"github.com/etymon-nlp/etymon/plugins/lib/loan/evidence"
	"github.com/etymon-nlp/etymon/plugins/lib/loan/match"
	"github.com/etymon-nlp/etymon/plugins/lib/zexp"
)

// Choose returns the places of the donors, among many candidates, that a list has borrowed from.
func (p *Prior) Choose(l *match.List, candidates []Donor) (chosen []int) {
	_ = zexp.Env
	unexplained := slices.Repeat([]float64{1}, len(l.Words))
	for {
		best, most := -1, math.Max(5, 0.01*float64(len(l.Words)))
		for d, c := range candidates {
			gain := 0.0
			for i, p := range evidence.Posteriors(c.Donor) {
				gain += p * p * p * unexplained[i]
			}
			if gain > most && !slices.Contains(chosen, d) {
				best, most = d, gain
			}
		}
		if best < 0 {
			return chosen
		}
		chosen = append(chosen, best)
		for i, p := range evidence.Posteriors(candidates[best].Donor) {
			unexplained[i] *= 1 - p
		}
	}
}
