package detect

import (
	"maps"
	"math"
	"slices"
	"strings"

	"github.com/etymon-nlp/etymon/plugins/lib/loan/evidence"
	"github.com/etymon-nlp/etymon/sdk/data"
)

// wordColumns is tables of evidence, by column and then by word. A missing value is
// 0, so every column has 0 for "nothing found".
type wordColumns map[string]map[string]float64

// readEvidence joins tables.
func readEvidence(files []data.Evidence) (wordColumns, error) {
	joined := wordColumns{}
	for _, file := range files {
		table, err := file.Read()
		if err != nil {
			return nil, err
		}
		joined.add(table)
	}
	return joined, nil
}

// add joins one more table. Where two have a value, the later stands.
func (w wordColumns) add(table data.Features) {
	for i, name := range table.Names {
		if w[name] == nil {
			w[name] = make(map[string]float64, len(table.Rows))
		}
		for _, row := range table.Rows {
			if x := row.Values[i]; !math.IsNaN(x) {
				w[name][row.Word] = x
			}
		}
	}
}

func (w wordColumns) names() []string { return slices.Sorted(maps.Keys(w)) }

func (w wordColumns) columnsFor(forms []form) evidence.Table {
	return each(w.names(), func(name string) evidence.Column {
		return evidence.Column{Name: name, Values: each(forms, func(f form) float32 { return float32(min(1e30, max(-1e30, w[name][f.word]))) })}
	})
}

func columnsOf(donor string, names []string) []string {
	return each(names, func(name string) string { return donor + "." + name })
}

// familyOf returns the kind of evidence that a column holds.
func familyOf(column string) string { return evidence.Column{Name: column}.Family() }

// nameOf returns a column's name without its subject.
func nameOf(column string) string { return column[strings.Index(column, ".")+1:] }
