package classify

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"

	"github.com/etymon-nlp/etymon/plugins/lib/loglinear"
)

// A Case is what a correction knows of a list.
type Case struct {
	// Prior holds each word's probability of each origin, before any label.
	Prior [][]float64
	// Evidence is what the prior has seen, and more of its kind. Given is the user's own.
	Evidence, Given Evidence
	// Typical lists words that stand for the whole list.
	Typical []int
}

// A Label gives the origin of a word.
type Label struct {
	Word, Origin int
	// Batch is shared by words that may have been labelled as a group, with a bias of
	// its own: an unfinished dictionary has the loans of some letters and no others.
	Batch int
}

// A Correction moves the log-odds of each origin against native away from the prior's:
//
//	score(origin) = ln prior + (shared + own[origin]) · columns
//
// The weights have Gaussian priors around 0, so labels count in proportion to their
// number. The shared ones let an origin with few labels learn from the rest (Daumé 2007).
// The zero value changes nothing.
type Correction struct {
	Columns []Scale `json:"columns"`
	Given   []Scale `json:"given"`
	// Weights has a row for each origin but native, with the shared weights added. A row
	// has a bias, the weight of the prior's log-odds, and those of the columns.
	Weights [][]float64 `json:"weights"`
}

// A Scale standardises a column, so that its unit does not matter.
type Scale struct {
	Name   string  `json:"name"`
	Mean   float64 `json:"mean"`
	Spread float64 `json:"spread"`
}

// of compresses the tails, in which more says little more. What is not known counts as the mean.
func (s Scale) of(x float32) float64 {
	const knee = 2 // standard deviations
	if math.IsNaN(float64(x)) {
		return 0
	}
	z := (float64(x) - s.Mean) / s.Spread
	return z / math.Sqrt(1+math.Abs(z)/knee)
}

// scales returns those of the columns that vary.
func scales(e Evidence, words []int) (all []Scale) {
	for _, name := range e.Names() {
		var n, mean, squares float64
		for _, table := range e {
			values := table.Find(name)
			for i := 0; values != nil && i < len(words); i++ {
				if x := float64(values[words[i]]); !math.IsNaN(x) {
					n++
					step := x - mean
					mean += step / n
					squares += step * (x - mean)
				}
			}
		}
		if squares > 0 {
			all = append(all, Scale{name, mean, math.Sqrt(squares / n)})
		}
	}
	return all
}

// An item is a word as the correction sees it.
type item struct {
	offsets []float64
	dense   [][]float64 // for each origin but native
}

func (c *Correction) width() int { return 2 + len(c.Columns) + len(c.Given) }

// items returns a function that makes the item of a word. It reuses the memory of the one that it is given.
func (c *Correction) items(in Case) func(it *item, word int) {
	names := func(scales []Scale) (names []string) {
		for _, s := range scales {
			names = append(names, s.Name)
		}
		return names
	}
	columns, given, all := in.Evidence.rows(names(c.Columns)), in.Given.rows(names(c.Given)), slices.Concat(c.Columns, c.Given)
	var row []float32
	return func(it *item, word int) {
		// The prior is never surer than this, so that a label can always prevail.
		const least, usualOdds, oddsSpread = 1e-5, -3, 3
		prior := in.Prior[word]
		it.offsets = it.offsets[:0]
		for _, p := range prior {
			it.offsets = append(it.offsets, math.Log(p+least))
		}
		it.dense = slices.Grow(it.dense[:0], len(prior)-1)[:len(prior)-1]
		for origin := 1; origin < len(prior); origin++ {
			row = given(columns(row[:0], word, origin), word, origin)
			x := append(it.dense[origin-1][:0], 1, (it.offsets[origin]-it.offsets[0]-usualOdds)/oddsSpread)
			for i, value := range row {
				x = append(x, all[i].of(value))
			}
			it.dense[origin-1] = x
		}
	}
}

// scores overwrites p. It takes each origin's weights with the shared ones added.
func (it *item) scores(p []float64, weights [][]float64) {
	copy(p, it.offsets)
	for i, x := range it.dense {
		p[1+i] += floats.Dot(x, weights[i][:len(x)])
	}
}

// Apply returns the corrected probabilities of some words.
func (c *Correction) Apply(in Case, words []int) [][]float64 {
	all := make([][]float64, len(words))
	if c.Weights == nil {
		for at, word := range words {
			all[at] = slices.Clone(in.Prior[word])
		}
		return all
	}
	itemOf, it := c.items(in), new(item)
	for at, word := range words {
		itemOf(it, word)
		all[at] = make([]float64, len(it.offsets))
		it.scores(all[at], c.Weights)
		loglinear.Softmax(all[at])
	}
	return all
}

// Fits reports whether a correction that was read from a file is whole.
func (c *Correction) Fits(origins int) bool {
	return c.Weights == nil || len(c.Weights) == origins-1 &&
		!slices.ContainsFunc(c.Weights, func(row []float64) bool { return len(row) != c.width() })
}
