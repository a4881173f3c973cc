package data

import (
	"cmp"
	"errors"
	"io"
	"iter"
	"slices"
	"strings"
	"unicode"
)

// Table is any table. Every kind of table fits an input of this kind.
type Table struct{ File }

// Kind implements [Artefact].
func (Table) Kind() Kind { return Kind{Name: "table", Version: 1, Ext: ".tsv"} }

func tableKind(name string, also ...Kind) Kind {
	return Kind{Name: name, Version: 1, Ext: ".tsv", Also: append(also, Table{}.Kind())}
}

// TableReader streams the rows of a TSV, CSV or XLSX file, or the entries of
// a dictionary in LIFT or another known format as rows.
type TableReader struct {
	request
	layout
	ahead  []Row
	next   func() (Row, error)
	closer io.Closer
	// csv is set when a cell past the header betrays an unquoted delimiter.
	csv bool
	// decimalComma is set when 1,234 can only be a fraction.
	decimalComma bool
	// perBillion is set when the counts are relative frequencies.
	perBillion float64
	// unsaved is as in [sheetSurvey].
	unsaved map[int]int
	// numbers serves [Row.Headword].
	numbers homographNumbers
}

// OpenTable finds the format, the header and the columns of a table. If no
// column is asked for, the first row below any title is the header.
func (f File) OpenTable(columns ...Column) (*TableReader, error) {
	return f.openTable(f.open, columns)
}

func (f File) openTable(open func() (*stream, error), columns []Column) (*TableReader, error) {
	s, archive, err := f.openExport(open)
	if err != nil {
		return nil, err
	}
	t := f.newTableReader(s, columns)
	if archive != nil {
		return t.start(t.openWorkbook(s, archive))
	}
	return t.start(t.openLines(s))
}

func (f File) newTableReader(closer io.Closer, columns []Column) *TableReader {
	return &TableReader{request: request{file: f, columns: columns}, closer: closer, numbers: homographNumbers{file: f, columns: columns}}
}

// start finds the layout, unless opening the rows gave an error. After any error the reader is closed.
func (t *TableReader) start(err error) (*TableReader, error) {
	if err == nil {
		t.ahead, err = firstRows(t.next)
	}
	if err == nil {
		t.layout, err = t.arrange(t.ahead)
		err = cmp.Or(t.checkFormulas(), err)
	}
	if err != nil {
		_ = t.Close() // Nothing was written, and err says more.
		return nil, err
	}
	t.ahead = t.ahead[t.first:]
	for len(t.ahead) > 0 && t.continuesHeader(t.ahead[0]) {
		t.ahead = t.ahead[1:]
	}
	t.perBillion = perBillion(t.ahead, t.Index("count"))
	// With no column to go by, the only row may have been taken for a header.
	if len(t.ahead) == 0 && len(t.columns) > 0 {
		t.file.warn(emptyFault)
	}
	return t, nil
}

// continuesHeader reports whether a row is the lower part of headings that are merged downwards.
func (t *TableReader) continuesHeader(row Row) bool {
	return row.merged && t.header != nil && len(t.index) > 0 && row.Cell(t.index[0]) == Row{Cells: t.header}.Cell(t.index[0])
}

func (t *TableReader) openLines(s *stream) error {
	lines, err := t.file.scanLines(s)
	if err != nil {
		return err
	}
	d := &delimited{file: t.file, rest: lines.next}
	err = d.readAhead()
	if err == nil && t.file.described == nil && isLingPy(d.ahead) {
		d = &delimited{file: t.file, rest: t.file.lingPyTable(d.nextLine)}
		err = d.readAhead()
	}
	switch {
	case err != nil:
	case t.file.described != nil:
		t.format = "described by metadata"
		t.next, err = t.file.described.rows(d)
	case isMarkup(d.ahead):
		t.format = liftFormat
		t.next, err = t.file.liftRows(&lineReader{next: d.nextLine})
	case isCEDICT(d.ahead):
		t.format, t.next = "CC-CEDICT", t.file.cedictRows(d.nextLine)
	case len(t.columns) > 0 && len(t.file.Options.Columns) == 0 && isTreebank(d.ahead):
		err = t.file.Errorf(0, "is a treebank in CoNLL-U, where a table is needed")
	case t.required() == 1 && len(t.file.Options.Columns) == 0 && isHunspell(d.ahead):
		t.format, t.next = "a hunspell dictionary", hunspellRows(d.nextLine)
	case len(t.columns) > 0 && isPronouncing(d.ahead):
		t.format, t.next = "a pronouncing dictionary", t.file.pronouncingRows(d.nextLine)
	default:
		err = d.chooseDelimiter(t.request)
		t.next, t.csv, t.decimalComma = d.next, d.delimiter == ',' || d.delimiter == ';', d.delimiter == ';'
	}
	return err
}

// headed puts a header before the rows of a format that has none of its own.
func headed(header []string, next func() (Row, error)) func() (Row, error) {
	return func() (Row, error) {
		if cells := header; cells != nil {
			header = nil
			return Row{Cells: cells}, nil
		}
		return next()
	}
}

func firstRows(next func() (Row, error)) ([]Row, error) {
	var rows []Row
	for len(rows) < sampleRows {
		row, err := next()
		if errors.Is(err, io.EOF) {
			break
		}
		if err != nil {
			return nil, err
		}
		if row.filled() > 0 {
			rows = append(rows, row)
		}
	}
	return rows, nil
}

// Close releases the file.
func (t *TableReader) Close() error { return t.closer.Close() }

// Header returns the headings as they are written, or nil if there are none.
func (t *TableReader) Header() []string { return t.header }

// Index returns the place in [Row.Cells] of the column that was asked for by
// this name, or -1 if the table lacks it.
func (t *TableReader) Index(name string) int {
	for i := range t.columns {
		if t.columns[i].Name == name {
			return t.index[i]
		}
	}
	return -1
}

// Has reports whether the table has the column that was asked for by this name.
func (t *TableReader) Has(name string) bool { return t.Index(name) >= 0 }

// Others returns the places and trimmed headings of the headed columns that
// were not asked for.
func (t *TableReader) Others() (places []int, headings []string) {
	for i, heading := range t.header {
		heading = trim(heading)
		if heading != "" && !slices.Contains(t.index, i) {
			places, headings = append(places, i), append(headings, heading)
		}
	}
	return places, headings
}

// Rows streams the rows below the header, once. It skips empty rows.
func (t *TableReader) Rows() iter.Seq2[Row, error] {
	return sequence(func(yield func(Row) bool) error {
		for {
			row, err := t.read()
			if errors.Is(err, io.EOF) {
				return nil
			}
			if err != nil || !yield(row) {
				return err
			}
		}
	})
}

func (t *TableReader) read() (row Row, err error) {
	if len(t.ahead) > 0 {
		row, t.ahead = t.ahead[0], t.ahead[1:]
	}
	for !slices.ContainsFunc(row.Cells, isFilled) {
		row, err = t.next()
		if err != nil {
			return Row{}, err
		}
	}
	row.table = t
	if n := len(t.header); t.csv && n > 0 && len(row.Cells) > n && slices.ContainsFunc(row.Cells[n:], isFilled) {
		return Row{}, row.Errorf("the row has %d cells but the header has %d; put quotation marks around a cell that holds the delimiter", len(row.Cells), n)
	}
	return row, nil
}

// Rows opens the file as a table, streams its rows and closes it.
func (f File) Rows(columns ...Column) iter.Seq2[Row, error] {
	return parseRows(f, columns, func(row Row) (Row, error) { return row, nil })
}

func parseRows[T any](f File, columns []Column, parse func(Row) (T, error)) iter.Seq2[T, error] {
	return sequence(func(yield func(T) bool) error {
		t, err := f.OpenTable(columns...)
		if err != nil {
			return err
		}
		defer t.Close()
		for row, err := range t.Rows() {
			if err != nil {
				return err
			}
			if v, err := parse(row); err != nil || !yield(v) {
				return err
			}
		}
		return nil
	})
}

// Row is a row of a table. The caller may keep it.
type Row struct {
	// Line is the line on which the row starts, or its number in a worksheet.
	Line int
	// Cells are as they are written, untrimmed. There may be fewer than headings.
	Cells []string

	table  *TableReader
	merged bool // it has a cell that began in a row above
}

// Cell returns the i-th cell without the spaces around it, or "" if there is
// no such cell.
func (r Row) Cell(i int) string {
	if i < 0 || i >= len(r.Cells) {
		return ""
	}
	return trim(r.Cells[i])
}

// Get returns the trimmed cell of the column that was asked for by this name,
// or "" if the table lacks it.
func (r Row) Get(name string) string { return r.Cell(r.table.Index(name)) }

// Word is like [Row.Get], but refuses a cell that is empty or longer than
// [MaxWordRunes].
func (r Row) Word(name string) (string, error) {
	word, err := r.optionalWord(name)
	if err == nil && word == "" {
		err = r.Errorf("the %s is empty; fill it in or delete the row", name)
	}
	return word, err
}

func (r Row) optionalWord(name string) (string, error) {
	word := r.Get(name)
	if err := CheckWord(name, word); err != nil {
		return "", r.Errorf("%w", err)
	}
	return word, nil
}

// Errorf returns an [*Error] at the row's line.
func (r Row) Errorf(format string, args ...any) error {
	return r.table.file.Errorf(r.Line, format, args...)
}

func (r Row) filled() int {
	n := 0
	for _, cell := range r.Cells {
		if isFilled(cell) {
			n++
		}
	}
	return n
}

func isFilled(cell string) bool { return trim(cell) != "" }

func trim(cell string) string {
	if n := len(cell); n == 0 || cell[0]-'!' < '~'-' ' && cell[n-1]-'!' < '~'-' ' {
		return cell // It starts and ends in visible ASCII.
	}
	return strings.TrimFunc(cell, unicode.IsSpace)
}
