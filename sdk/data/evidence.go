package data

import (
	"fmt"
	"math"
)

// Evidence is a table of words with named numeric columns, for a classifier.
type Evidence struct{ File }

// Kind implements [Artefact].
func (Evidence) Kind() Kind { return tableKind("evidence", Words{}.Kind()) }

// Features is the content of [Evidence].
type Features struct {
	Names []string
	Rows  []FeatureRow
}

// FeatureRow holds the evidence on one word.
type FeatureRow struct {
	Word   string
	Etymon string // the donor word that the evidence points to, if any
	// Values has a number for each name. NaN, an empty cell in the file, means
	// that there is no evidence.
	Values []float64
}

func (e Evidence) openFeatures() (*TableReader, error) {
	return e.OpenTable(Column{Name: "word"}, Column{Name: "etymon", Optional: true})
}

// Names returns those of the features, without reading the rows.
func (e Evidence) Names() ([]string, error) {
	t, err := e.openFeatures()
	if err != nil {
		return nil, err
	}
	_, names := t.Others()
	return names, t.Close()
}

// Read takes every column but word and etymon as a feature.
func (e Evidence) Read() (Features, error) {
	t, err := e.openFeatures()
	if err != nil {
		return Features{}, err
	}
	defer t.Close()
	if t.Header() == nil {
		return Features{}, e.Errorf(0, "has no header row to name its features")
	}
	places, names := t.Others()
	features := Features{Names: names}
	for row, err := range t.Rows() {
		if err != nil {
			return Features{}, err
		}
		word, err := row.Word("word")
		values := make([]float64, len(places))
		for i := 0; i < len(places) && err == nil; i++ {
			values[i] = math.NaN()
			if !isMissing(row.Cell(places[i])) {
				values[i], err = row.float(places[i], names[i])
			}
		}
		if err != nil {
			return Features{}, err
		}
		features.Rows = append(features.Rows, FeatureRow{Word: word, Etymon: row.Get("etymon"), Values: values})
	}
	return features, nil
}

// Write writes the features so that they read back exactly.
func (e Evidence) Write(features Features) error {
	for _, row := range features.Rows {
		if len(row.Values) != len(features.Names) {
			return fmt.Errorf("the evidence on %q has %d values for %d names", row.Word, len(row.Values), len(features.Names))
		}
	}
	fields := []field[FeatureRow]{
		{"word", func(r FeatureRow) string { return r.Word }, false},
		{"etymon", func(r FeatureRow) string { return r.Etymon }, true},
	}
	for i, name := range features.Names {
		fields = append(fields, field[FeatureRow]{name: name, format: func(r FeatureRow) string {
			if math.IsNaN(r.Values[i]) {
				return ""
			}
			return FormatFloat(r.Values[i])
		}})
	}
	return writeFields(e.File, features.Rows, fields...)
}
