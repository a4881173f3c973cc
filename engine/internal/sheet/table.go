// Package sheet holds a table of an experiment's results, and writes it for
// scripts and for papers.
package sheet

import (
	"bytes"
	"encoding/csv"
	"slices"
	"strconv"
)

// Table has a row for each point of a sweep.
type Table struct {
	Axes []string `json:"axes"`
	// Over is the axis that each cell is a mean over, if any.
	Over    string   `json:"over,omitempty"`
	Columns []string `json:"columns"`
	Rows    []Row    `json:"rows"`
	// Styles has one for each column, or none.
	Styles []Style `json:"styles,omitempty"`
	// Headings renames axes and columns for a paper.
	Headings map[string]string `json:"headings,omitempty"`
	// By is the axis for each of whose values a column has a best number, if any.
	By string `json:"by,omitempty"`
}

// Style is how a paper shows a column.
type Style struct {
	Heading string    `json:"heading,omitempty"`
	Digits  *int      `json:"digits,omitempty"`
	Best    Direction `json:"best,omitempty"`
	// Bounded is set if its cells have intervals, and Tested if they have p-values.
	Bounded bool `json:"bounded,omitempty"`
	Tested  bool `json:"tested,omitempty"`
}

// Direction says which number of a column is the best.
type Direction string

// Without a direction, no number is the best.
const (
	Highest Direction = "highest"
	Lowest  Direction = "lowest"
)

func (t *Table) style(column int) Style {
	if column >= len(t.Styles) {
		return Style{}
	}
	return t.Styles[column]
}

// Row is one point: its place on each axis, and a cell for each column.
type Row struct {
	Axes  []string `json:"axes"`
	Cells []Cell   `json:"cells"`
	// Count is how many instances its means are over.
	Count int `json:"count,omitempty"`
}

// Cell is a number, a text or empty.
type Cell struct {
	Number *float64 `json:"number,omitempty"`
	// Spread is the sample standard deviation, where Number is a mean.
	Spread *float64 `json:"spread,omitempty"`
	// Low and High are the ends of the number's interval, and P its p-value.
	Low  *float64 `json:"low,omitempty"`
	High *float64 `json:"high,omitempty"`
	P    *float64 `json:"p,omitempty"`
	Text string   `json:"text,omitempty"`
}

func exact(f *float64) string {
	if f == nil {
		return ""
	}
	return strconv.FormatFloat(*f, 'f', -1, 64)
}

// parts picks the fields of the TSV file that a column has.
func (t *Table) parts(column int, value, spread, low, high, p string) []string {
	fields := []string{value}
	if t.Over != "" {
		fields = append(fields, spread)
	}
	if t.style(column).Bounded {
		fields = append(fields, low, high)
	}
	if t.style(column).Tested {
		fields = append(fields, p)
	}
	return fields
}

// TSV writes every digit, with spreads, intervals, p-values and counts in columns of their own.
func (t *Table) TSV() []byte {
	header := slices.Clone(t.Axes)
	for i, name := range t.Columns {
		header = append(header, t.parts(i, name, name+"_sd", name+"_low", name+"_high", name+"_p")...)
	}
	if t.Over != "" {
		header = append(header, "n")
	}
	records := [][]string{header}
	for _, row := range t.Rows {
		record := slices.Clone(row.Axes)
		for i, c := range row.Cells {
			record = append(record, t.parts(i, c.Text+exact(c.Number), exact(c.Spread), exact(c.Low), exact(c.High), exact(c.P))...)
		}
		if t.Over != "" {
			record = append(record, strconv.Itoa(row.Count))
		}
		records = append(records, record)
	}
	var b bytes.Buffer
	w := csv.NewWriter(&b)
	w.Comma = '\t'
	_ = w.WriteAll(records) // a buffer does not fail
	return b.Bytes()
}
