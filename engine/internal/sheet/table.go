// Package sheet holds a table of an experiment's results, and writes it for
// scripts and for papers.
package sheet

import (
	"bytes"
	"encoding/csv"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"
)

// Table has a row for each point of a sweep.
type Table struct {
	Axes []string `json:"axes"`
	// Over is the axis that each cell is a mean over, if any.
	Over    string   `json:"over,omitempty"`
	Columns []string `json:"columns"`
	Rows    []Row    `json:"rows"`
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
	Text   string   `json:"text,omitempty"`
}

func exact(f *float64) string {
	if f == nil {
		return ""
	}
	return strconv.FormatFloat(*f, 'f', -1, 64)
}

// TSV writes every digit, with spreads and counts in columns of their own.
func (t *Table) TSV() []byte {
	header := slices.Clone(t.Axes)
	for _, column := range t.Columns {
		if header = append(header, column); t.Over != "" {
			header = append(header, column+"_sd")
		}
	}
	if t.Over != "" {
		header = append(header, "n")
	}
	records := [][]string{header}
	for _, row := range t.Rows {
		record := slices.Clone(row.Axes)
		for _, cell := range row.Cells {
			if record = append(record, cell.Text+exact(cell.Number)); t.Over != "" {
				record = append(record, exact(cell.Spread))
			}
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

// Printed returns the header and rows as a paper shows them: each column
// rounded alike, and a mean with its spread.
func (t *Table) Printed() [][]string {
	lines := [][]string{slices.Concat(t.Axes, t.Columns)}
	digits := make([]int, len(t.Columns))
	for i := range digits {
		digits[i] = t.decimals(i)
	}
	for _, row := range t.Rows {
		line := slices.Clone(row.Axes)
		for i, cell := range row.Cells {
			text := cell.Text
			if cell.Number != nil {
				text = strconv.FormatFloat(*cell.Number, 'f', digits[i], 64)
			}
			if cell.Spread != nil {
				text += " ± " + strconv.FormatFloat(*cell.Spread, 'f', digits[i], 64)
			}
			line = append(line, text)
		}
		lines = append(lines, line)
	}
	return lines
}

// decimals gives a column of counts none, and others three figures or more.
func (t *Table) decimals(column int) int {
	whole, largest := true, 0.0
	for _, row := range t.Rows {
		if cell := row.Cells[column]; cell.Number != nil {
			whole = whole && cell.Spread == nil && *cell.Number == math.Round(*cell.Number)
			largest = max(largest, math.Abs(*cell.Number))
		}
	}
	switch {
	case whole:
		return 0
	case largest >= 10:
		return 2
	case largest == 0 || largest >= 0.1:
		return 3
	}
	return 2 - int(math.Floor(math.Log10(largest)))
}

func (t *Table) alignment(left, right string) []string {
	return slices.Concat(slices.Repeat([]string{left}, len(t.Axes)), slices.Repeat([]string{right}, len(t.Columns)))
}

// Markdown writes a pipe table.
func (t *Table) Markdown() []byte {
	escape := strings.NewReplacer("|", `\|`, `\`, `\\`, "*", `\*`, "`", "\\`", "[", `\[`, "<", "&lt;", "&", "&amp;", "\n", " ")
	var b bytes.Buffer
	for i, line := range t.Printed() {
		fmt.Fprintf(&b, "| %s |\n", join(line, escape, " | "))
		if i == 0 {
			fmt.Fprintf(&b, "|%s|\n", strings.Join(t.alignment("---", "--:"), "|"))
		}
	}
	return b.Bytes()
}

// LaTeX writes a tabular for the booktabs package.
func (t *Table) LaTeX() []byte {
	escape := strings.NewReplacer(`\`, `\textbackslash{}`, "&", `\&`, "%", `\%`, "$", `\$`, "#", `\#`, "_", `\_`, "{", `\{`, "}", `\}`,
		"~", `\textasciitilde{}`, "^", `\textasciicircum{}`, "<", `\textless{}`, ">", `\textgreater{}`, "|", `\textbar{}`,
		"[", "{[}", "*", "{*}", "±", `$\pm$`, "\n", " ")
	var b bytes.Buffer
	fmt.Fprintf(&b, "\\begin{tabular}{%s}\n\\toprule\n", strings.Join(t.alignment("l", "r"), ""))
	for i, line := range t.Printed() {
		fmt.Fprintf(&b, "%s \\\\\n", join(line, escape, " & "))
		if i == 0 {
			b.WriteString("\\midrule\n")
		}
	}
	b.WriteString("\\bottomrule\n\\end{tabular}\n")
	return b.Bytes()
}

func join(cells []string, escape *strings.Replacer, separator string) string {
	for i, cell := range cells {
		cells[i] = escape.Replace(cell)
	}
	return strings.Join(cells, separator)
}
