package data

import (
	"bytes"
	"cmp"
	"errors"
	"io"
	"maps"
	"slices"
	"strings"

	"github.com/xuri/excelize/v2"
	"golang.org/x/text/unicode/norm"
)

const zipMagic = "PK\x03\x04"

func (f File) unpackWorkbook(packed []byte) (*excelize.File, error) {
	limit := min(MaxUnpacked(int64(len(packed))), maxWorkbookBytes)
	book, err := excelize.OpenReader(bytes.NewReader(packed), excelize.Options{
		UnzipSizeLimit:    limit,
		UnzipXMLSizeLimit: limit, // so that nothing goes to temporary files
	})
	switch {
	case errors.Is(err, io.EOF) || err == nil && len(book.GetSheetList()) == 0:
		return nil, f.Errorf(0, "is a zip archive but not an XLSX workbook; unpack it, or save the table as .xlsx or CSV")
	case err != nil:
		return nil, f.Errorf(0, "cannot be read as an XLSX workbook: %v", err)
	}
	return book, nil
}

// openWorkbook points the reader at the sheet that holds the table.
func (t *TableReader) openWorkbook(s *stream, packed []byte) error {
	book, err := t.file.unpackWorkbook(packed)
	if err != nil {
		return err
	}
	s.closers = append(s.closers, book)
	name, err := t.chooseSheet(book)
	if err != nil {
		return err
	}
	return t.openSheet(book, name)
}

func (t *TableReader) openSheet(book *excelize.File, name string) error {
	survey, err := t.file.surveySheet(book, name)
	if err != nil {
		return err
	}
	// Raw values, since a cell's format may round its number.
	raw, rawErr := t.file.sheetRows(book, name, true)
	shown, shownErr := t.file.sheetRows(book, name, false)
	t.next, t.unsaved = survey.complete(raw, shown), survey.unsaved
	return cmp.Or(rawErr, shownErr)
}

// checkFormulas refuses a formula without a saved value, as programs that do not
// calculate write them, if its column is one that was asked for.
func (t *TableReader) checkFormulas() error {
	for _, column := range slices.Sorted(maps.Keys(t.unsaved)) {
		cell, _ := excelize.CoordinatesToCellName(column+1, t.unsaved[column])
		fault := "has a formula without a saved value in " + cell + "; open the workbook in a spreadsheet program and save it again"
		if len(t.index) == 0 || slices.Contains(t.index, column) {
			return t.file.Errorf(t.unsaved[column], "%s", fault)
		}
		t.file.warn(fault)
	}
	return nil
}

// chooseSheet takes the sheet that the data block names, or the only visible
// one with content, or the only one with the headings asked for.
func (q request) chooseSheet(book *excelize.File) (string, error) {
	names := book.GetSheetList()
	if want := q.file.Options.Sheet; want != "" {
		if i := slices.IndexFunc(names, func(name string) bool { return strings.EqualFold(norm.NFC.String(trim(name)), trim(want)) }); i >= 0 {
			return names[i], nil
		}
		return "", q.file.Errorf(0, "`sheet` is %q, but the sheets are %q", want, names)
	}
	if len(names) == 1 {
		return names[0], nil
	}
	filled, headed, err := q.file.sortSheets(book, func(string) []Column { return q.columns })
	if err != nil {
		return "", err
	}
	switch {
	case len(headed) == 1:
		return headed[0], nil
	case len(filled) == 1:
		return filled[0], nil
	case len(filled) == 0:
		return "", q.file.Errorf(0, "is empty")
	}
	return "", q.file.Errorf(0, "has the sheets %q; choose one with the `sheet` argument of a data block", filled)
}

// sortSheets returns the visible sheets that have content, and those of them that have their headings.
func (f File) sortSheets(book *excelize.File, columns func(sheet string) []Column) (filled, headed []string, err error) {
	for _, name := range book.GetSheetList() {
		if visible, err := book.GetSheetVisible(name); err != nil || !visible {
			continue
		}
		next, err := f.sheetRows(book, name, true)
		if err != nil {
			return nil, nil, err
		}
		rows, err := firstRows(next)
		if err != nil {
			return nil, nil, err
		}
		if len(rows) > 0 {
			filled = append(filled, name)
		}
		if (request{file: f, columns: columns(name)}).findHeader(rows) >= 0 {
			headed = append(headed, name)
		}
	}
	return filled, headed, nil
}

// Sheets parts the visible sheets of a workbook into those that have the headings asked of
// them, and the names of the others with content. It returns none if the file is no workbook,
// or if [Options] has already chosen a sheet.
func (f File) Sheets(columns func(sheet string) []Column) (headed []Worksheet, others []string, err error) {
	s, packed, err := f.openExport(f.open)
	if err != nil {
		return nil, nil, err
	}
	defer s.Close()
	if packed == nil || f.Options.Sheet != "" {
		return nil, nil, nil
	}
	book, err := f.unpackWorkbook(packed) // It is all in memory, and needs no closing.
	if err != nil {
		return nil, nil, err
	}
	filled, names, err := f.sortSheets(book, columns)
	for _, name := range names {
		headed = append(headed, Worksheet{name, f, book})
	}
	return headed, slices.DeleteFunc(filled, func(name string) bool { return slices.Contains(names, name) }), err
}

// Worksheet is a sheet of a workbook that is open already.
type Worksheet struct {
	Name string
	file File
	book *excelize.File
}

// OpenTable is as [File.OpenTable]. Its errors name the sheet.
func (w Worksheet) OpenTable(columns ...Column) (*TableReader, error) {
	f := w.file
	f.Options.Sheet, f.Name = w.Name, cmp.Or(f.Name, f.Path)+"["+w.Name+"]"
	t := f.newTableReader(io.NopCloser(nil), columns)
	return t.start(t.openSheet(w.book, w.Name))
}

func (f File) sheetRows(book *excelize.File, sheet string, raw bool) (func() (Row, error), error) {
	rows, err := book.Rows(sheet)
	if err != nil {
		return nil, f.Errorf(0, "sheet %q cannot be read: %v", sheet, err)
	}
	line := 0
	return func() (Row, error) {
		var cells []string
		more := rows.Next()
		err := rows.Error()
		line++
		if more && err == nil {
			cells, err = rows.Columns(excelize.Options{RawCellValue: raw})
		}
		if err != nil {
			return Row{}, f.Errorf(line, "sheet %q cannot be read: %v", sheet, err)
		}
		if !more {
			return Row{}, io.EOF
		}
		return Row{Line: line, Cells: cells}, nil
	}, nil
}
