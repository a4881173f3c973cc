// Package classify weighs evidence. A [Forest] has learned on many languages what
// the columns are worth, and a [Correction] learns from one language's labels
// where it is wrong.
package classify

import (
	"math"
	"slices"

	"github.com/etymon-nlp/etymon/plugins/lib/loan/evidence"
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
