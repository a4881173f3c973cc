// Package classify weighs evidence. A [Forest] has learned on many languages what
// the columns are worth, and a [Correction] learns from one language's labels
// where it is wrong.
package classify

import (
	"math"
	"math/rand/v2"
	"slices"

	"github.com/etymon-nlp/etymon/plugins/lib/boost"
	"github.com/etymon-nlp/etymon/plugins/lib/loan/evidence"
	"github.com/etymon-nlp/etymon/plugins/lib/loglinear"
)

// Evidence holds a table for each origin. Origin 0 is native, and its table is of
// the words themselves, which bears on every origin.
type Evidence []evidence.Table

// Join returns the columns of both, for the same origins.
func (e Evidence) Join(more Evidence) Evidence {
	joined := make(Evidence, len(e))
	for origin := range e {
		joined[origin] = slices.Concat(e[origin], more[origin])
	}
	return joined
}

// Without returns the evidence less some families.
func (e Evidence) Without(families []string) Evidence {
	rest := make(Evidence, len(e))
	for origin, table := range e {
		rest[origin] = table.Without(families)
	}
	return rest
}

// Names lists every column once, in order.
func (e Evidence) Names() (names []string) {
	for _, table := range e {
		for _, c := range table {
			names = append(names, c.Name)
		}
	}
	return slices.Compact(slices.Sorted(slices.Values(names)))
}

// rows returns a function that appends the row of a word and an origin.
func (e Evidence) rows(names []string) func(row []float32, word, origin int) []float32 {
	columns := make([][][]float32, len(e))
	for origin := range e {
		table := slices.Concat(e[origin], e[0])
		for _, name := range names {
			columns[origin] = append(columns[origin], table.Find(name))
		}
	}
	return func(row []float32, word, origin int) []float32 {
		for _, values := range columns[origin] {
			if values == nil {
				row = append(row, float32(math.NaN()))
			} else {
				row = append(row, values[word])
			}
		}
		return row
	}
}

// A Forest gives the log-odds of any origin against native, from that origin's
// columns and the word's. It knows no language.
type Forest struct {
	Columns []string     `json:"columns"`
	Trees   *boost.Model `json:"trees"`
}

// Probabilities returns those of the origins, for each of n words.
func (f Forest) Probabilities(e Evidence, n int) [][]float64 {
	all, rowOf := make([][]float64, n), e.rows(f.Columns)
	var row []float32
	for word := range all {
		all[word] = make([]float64, len(e))
		for origin := 1; origin < len(e); origin++ {
			row = rowOf(row[:0], word, origin)
			all[word][origin] = f.Trees.Score(row)
		}
		loglinear.Softmax(all[word])
	}
	return all
}

// Fits reports whether a forest that was read from a file is whole.
func (f Forest) Fits() bool { return f.Trees != nil && f.Trees.Columns() <= len(f.Columns) }

// A Sample is the evidence on a list, and the origin of each word.
type Sample struct {
	Evidence
	Origins []int
}

// TrainForest learns from the lists of many languages.
func TrainForest(samples []Sample) Forest {
	var f Forest
	for _, s := range samples {
		f.Columns = append(f.Columns, s.Names()...)
	}
	f.Columns = slices.Compact(slices.Sorted(slices.Values(f.Columns)))
	var rows [][]float32
	var labels []bool
	options, random := boost.Options{Trees: 200, Depth: 4, Rate: 0.1, Rows: 0.4, Columns: 0.3, L2: 20}, rand.New(rand.NewPCG(1, 1))
	for _, s := range samples {
		rowOf := s.blurred(random).rows(f.Columns)
		for word, right := range s.Origins {
			if right < 0 {
				continue
			}
			for origin := 1; origin < len(s.Evidence); origin++ {
				rows, labels = append(rows, rowOf(make([]float32, 0, len(f.Columns)), word, origin)), append(labels, origin == right)
			}
			options.Groups = append(options.Groups, len(s.Evidence)-1)
		}
	}
	f.Trees = boost.Train(rows, labels, options, random)
	return f
}

// blurred adds noise to the columns that describe a whole list. There are few lists, so
// the trees would otherwise know each by its exact figures, and learn its quirks.
func (e Evidence) blurred(random *rand.Rand) Evidence {
	const spread = 0.7 // those columns are logarithms
	blurred := make(Evidence, len(e))
	for origin, table := range e {
		for _, c := range table {
			if c.OfList {
				c.Values = slices.Clone(c.Values)
				for i := range c.Values {
					c.Values[i] += float32(spread * random.NormFloat64())
				}
			}
			blurred[origin] = append(blurred[origin], c)
		}
	}
	return blurred
}
