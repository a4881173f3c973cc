package data

import (
	"errors"
	"io"
	"slices"
	"strings"
)

// sample cuts the lines ahead at a delimiter, and returns the rows that are
// not empty. A row that fails here fails again when it is read in earnest.
func (d *delimited) sample(delimiter byte) []Row {
	trial := delimited{file: d.file, delimiter: delimiter, ahead: slices.Clone(d.ahead)}
	var rows []Row
	for len(trial.ahead) > 0 {
		if row, err := trial.next(); err == nil && row.filled() > 0 {
			rows = append(rows, row)
		}
	}
	return rows
}

// readAhead reads the lines that tell the format.
func (d *delimited) readAhead() error {
	for filled, size := 0, 0; filled < sampleRows && size < MaxLineBytes; {
		line, err := d.peek(len(d.ahead))
		if errors.Is(err, io.EOF) {
			break
		}
		if err != nil {
			return err
		}
		size += len(line.Text) + 64
		if line.Text != "" {
			filled++
		}
	}
	return nil
}

// chooseDelimiter decides by the header if there is one, and otherwise by
// which delimiter parts most rows.
func (d *delimited) chooseDelimiter(want request) error {
	tabs, semicolons, commas := d.sample('\t'), d.sample(';'), d.sample(',')
	for i, rows := range [][]Row{tabs, semicolons, commas} {
		if at := want.findHeader(rows); at >= 0 && len(rows[at].Cells) > 1 {
			d.delimiter = "\t;,"[i]
			return nil
		}
	}
	d.delimiter = '\t'
	byTab, bySemicolon, byComma := parted(tabs), parted(semicolons), parted(commas)
	switch {
	case byTab > 0.5 || want.findHeader(tabs) >= 0:
	case want.required() == 1 && want.areWholeLines(tabs):
	case want.required() == 1 && share(tabs, func(r Row) bool { return len(countLast(r.Cells[0])) > 1 }) > 0.9:
		d.delimiter = firstSpace
	case isSpaced(tabs, want.required() > 1 && max(bySemicolon, byComma) <= 0.5):
		d.delimiter = lastSpace
	case max(bySemicolon, byComma) <= 0.5:
	case byComma > bySemicolon:
		d.delimiter = ','
	case bySemicolon > byComma || commasAreDecimal(semicolons):
		d.delimiter = ';'
	default:
		return d.file.Errorf(commas[0].Line, "cannot tell whether commas or semicolons part the columns; add a header row, or save the table with tabs")
	}
	return nil
}

// areWholeLines reports whether lines that could be cut are a bare list: "Smith,
// John" and "doctor, physician", or names such as "Apollo 13". What tells counts
// from those is that they fall, or that a long list has them on every line.
func (q request) areWholeLines(lines []Row) bool {
	const (
		fewLines = 20
		byChance = 4 // so many numbers may fall in a list of names
	)
	if len(q.file.Options.Columns) > 0 {
		return false
	}
	listed := share(lines, func(r Row) bool {
		text := r.Cell(0)
		marks := strings.Count(text, ",") + strings.Count(text, ";")
		_, second, _ := strings.Cut(strings.ReplaceAll(text, ";", ","), ",")
		second, _, _ = strings.Cut(second, ",")
		return marks > 0 && marks == strings.Count(text, ", ")+strings.Count(text, "; ") && !isNumber(second)
	})
	var counts []int
	for _, r := range lines {
		cells := countLast(r.Cell(0))
		if len(cells) == 1 {
			cells = cutAtLastSpace(r.Cell(0))
		}
		if n, ok := parseCount(cells[len(cells)-1]); ok && len(cells) > 1 && isCapitalised(cells[0]) && !strings.ContainsAny(cells[0], ",;") {
			counts = append(counts, -n)
		}
	}
	falling := len(counts) > byChance && slices.IsSorted(counts)
	long := len(lines) > fewLines && 10*len(counts) > 9*len(lines) && !q.file.verbatim
	return listed > 0.5 || 2*len(counts) > len(lines) && !falling && !long && !slices.ContainsFunc(lines, isLowerCaseCount)
}

func isLowerCaseCount(r Row) bool {
	cells := cutAtLastSpace(r.Cell(0))
	return len(cells) > 1 && isCount(cells[1]) && cells[0] == strings.ToLower(cells[0])
}

func share(rows []Row, test func(Row) bool) float64 {
	n := 0
	for _, row := range rows {
		if test(row) {
			n++
		}
	}
	return float64(n) / float64(max(len(rows), 1))
}

func parted(rows []Row) float64 {
	return share(rows, func(r Row) bool { return len(r.Cells) > 1 })
}

// isSpaced reports whether most rows are "word count" lines or, if pairs will
// do, two words.
func isSpaced(rows []Row, pairs bool) bool {
	return share(rows, func(r Row) bool {
		cells := cutAtLastSpace(r.Cells[0])
		if len(cells) < 2 {
			return false
		}
		word := trim(cells[0])
		afterDelimiter := len(word) > 1 && strings.ContainsAny(word, ",;")
		return !afterDelimiter && (isFrequency(cells[1]) || pairs && !strings.Contains(word, " "))
	}) > 0.5
}

func commasAreDecimal(rows []Row) bool {
	return share(rows, func(r Row) bool {
		return !slices.ContainsFunc(r.Cells, func(cell string) bool {
			return strings.Contains(cell, ",") && !isNumber(trim(cell))
		})
	}) > 0.5
}
