package loglinear

import (
	"cmp"
	"slices"
)

// A Candidate is one of several answers to the same question.
type Candidate struct {
	// Dense holds measurements, as many for every candidate, on a scale near 1.
	Dense []float64
	// Sparse holds the numbers, from 0, of the indicators that are on.
	Sparse []int32
	// Right marks the answers that training should prefer.
	Right bool
}

// A Ranker scores candidates. It can be stored as JSON.
type Ranker struct {
	Dense  []float64 `json:"dense"`
	Sparse []float64 `json:"sparse,omitempty"`
}

// Score returns a candidate's log-probability within its list, plus a constant.
func (r Ranker) Score(c Candidate) float64 {
	score := 0.0
	for i, x := range c.Dense {
		score += r.Dense[i] * x
	}
	for _, feature := range c.Sparse {
		if int(feature) < len(r.Sparse) {
			score += r.Sparse[feature]
		}
	}
	return score
}

// TrainRanker maximises the probability of the right candidates within each list
// (Och and Ney 2002). The dense weights are drawn towards prior, which is the
// result when no list has a right candidate.
func TrainRanker(lists [][]Candidate, prior []float64, options Options) (Ranker, error) {
	lists = slices.DeleteFunc(slices.Clone(lists), func(list []Candidate) bool {
		return !slices.ContainsFunc(list, func(c Candidate) bool { return c.Right })
	})
	width, sparse := len(prior), 0
	for _, list := range lists {
		for _, c := range list {
			for _, feature := range c.Sparse {
				sparse = max(sparse, int(feature)+1)
			}
		}
	}
	// The optimiser moves the dense weights in smaller units: every list pulls on
	// them, so they would otherwise be far stiffer than the sparse ones.
	const unit = 0.1
	ranker := func(x []float64) Ranker {
		r := Ranker{Dense: slices.Clone(prior), Sparse: x[width:]}
		addScaled(r.Dense, unit, x)
		return r
	}
	var all, right []float64
	loss := func(x, gradient []float64) float64 {
		r, total := ranker(x), 0.0
		for _, list := range lists {
			all, right = all[:0], right[:0]
			for _, c := range list {
				all = append(all, r.Score(c))
				if c.Right {
					right = append(right, all[len(all)-1])
				}
			}
			total += Softmax(all) - Softmax(right)
			wanted := right
			for i, c := range list {
				if c.Right {
					all[i], wanted = all[i]-wanted[0], wanted[1:]
				}
				addScaled(gradient[:width], unit*all[i], c.Dense)
				for _, feature := range c.Sparse {
					gradient[width+int(feature)] += all[i]
				}
			}
		}
		return total
	}
	l2 := cmp.Or(options.L2, 1)
	precision := slices.Concat(
		slices.Repeat([]float64{l2 * unit * unit}, width),
		slices.Repeat([]float64{cmp.Or(options.SparseL2, l2)}, sparse))
	x, err := Minimise(loss, precision, cmp.Or(options.Iterations, 100))
	if err != nil {
		return Ranker{}, err
	}
	return ranker(x), nil
}
