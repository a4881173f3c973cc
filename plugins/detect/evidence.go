package detect

import (
	"maps"
	"math"
	"slices"
	"strings"

	"gonum.org/v1/gonum/floats"

	"github.com/etymon-nlp/etymon/plugins/lib/loan"
	"github.com/etymon-nlp/etymon/plugins/lib/loan/evidence"
	"github.com/etymon-nlp/etymon/sdk"
	"github.com/etymon-nlp/etymon/sdk/data"
	"github.com/etymon-nlp/etymon/sdk/lang"
)

// wordColumns is tables of evidence, by column and then by word. A missing value is
// 0, so every column has 0 for "nothing found".
type wordColumns map[string]map[string]float64

// readEvidence joins tables. Their words are normalised, unless recipient is nil.
func readEvidence(recipient lang.Language, files []data.Evidence) (wordColumns, error) {
	joined := wordColumns{}
	for _, file := range files {
		table, err := readFeatures(recipient, file)
		if err != nil {
			return nil, err
		}
		joined.add(table)
	}
	return joined, nil
}

func readFeatures(recipient lang.Language, file data.Evidence) (data.Features, error) {
	table, err := file.Read()
	if err != nil || recipient == nil {
		return table, err
	}
	words, err := recipient.Normalise(each(table.Rows, func(row data.FeatureRow) string { return row.Word }))
	for i, word := range words {
		table.Rows[i].Word = word
	}
	return table, err
}

// readOwnEvidence reads the user's tables, and refuses one that could have no effect.
func readOwnEvidence(recipient lang.Language, files []data.Evidence, forms []form, readings []reading, learning bool) (evidence.Table, error) {
	joined, labelled := wordColumns{}, labelledOnly(forms)
	if learning && len(files) > 0 && len(labelled) == 0 {
		return nil, sdk.ArgErrorf("evidence", "only labels can show what your columns are worth; give some loans and some native words")
	}
	for _, file := range files {
		table, err := readFeatures(recipient, file)
		if err != nil {
			return nil, err
		}
		table.Rows = append(table.Rows, stemRows(table.Rows, readings)...)
		listed := make(map[string]bool, len(table.Rows))
		for _, row := range table.Rows {
			listed[row.Word] = true
		}
		isListed := func(f form) bool { return listed[f.word] }
		switch {
		case len(table.Names) == 0:
			return nil, file.Errorf(0, "has no column of numbers beside its words")
		case !slices.ContainsFunc(forms, isListed):
			return nil, file.Errorf(0, "has none of the words to judge; its column word must spell them as the word list does")
		case learning && !slices.ContainsFunc(labelled, isListed):
			return nil, file.Errorf(0, "has none of the labelled words, so nothing can show what its columns are worth; add rows for them")
		}
		joined.add(table)
	}
	return joined.columnsFor(forms), nil
}

// stemRows returns a row for each stem that has none, with the mean of its inflections'.
// A user's table lists the words as they were given, but it is their stems that are judged.
func stemRows(rows []data.FeatureRow, readings []reading) (stems []data.FeatureRow) {
	values := make(map[string][]float64, len(rows))
	for _, row := range rows {
		values[row.Word] = row.Values
	}
	inflections := map[string][][]float64{}
	for _, r := range readings {
		if values[r.stem] == nil && values[r.normal] != nil {
			inflections[r.stem] = append(inflections[r.stem], values[r.normal])
		}
	}
	for stem, own := range inflections {
		mean := make([]float64, len(own[0]))
		for column := range mean {
			known := slices.DeleteFunc(each(own, func(row []float64) float64 { return row[column] }), math.IsNaN)
			mean[column] = floats.Sum(known) / float64(len(known)) // NaN if every cell is blank
		}
		stems = append(stems, data.FeatureRow{Word: stem, Values: mean})
	}
	return stems
}

// warnOfAbsentFamilies names those to ignore whose loss could change nothing.
func warnOfAbsentFamilies(ctx *sdk.Context, ignored []string, given loan.Given) {
	present := append(each(slices.Concat(given.Own, given.Hints), evidence.Column.Family), "lexicon", "characters", "shape", "meaning", "corpus", "contact")
	for _, family := range ignored {
		if !slices.Contains(present, family) {
			ctx.Warnf("there is no evidence of the family %q to ignore", family)
		}
	}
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
