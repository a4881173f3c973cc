package data

import (
	"bufio"
	"cmp"
	"errors"
	"fmt"
	"io"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/xuri/excelize/v2"
)

const (
	zipMagic = "PK\x03\x04"
	oleMagic = "\xd0\xcf\x11\xe0"

	// MaxWorkbookBytes limits the size of an XLSX file, packed or unpacked.
	MaxWorkbookBytes = 1 << 30
)

// openWorkbook points the reader at the sheet that holds the table.
func (t *TableReader) openWorkbook(s *stream) error {
	book, err := excelize.OpenReader(io.LimitReader(s, MaxWorkbookBytes), excelize.Options{
		UnzipSizeLimit:    MaxWorkbookBytes,
		UnzipXMLSizeLimit: MaxWorkbookBytes, // so that nothing goes to temporary files
	})
	if err != nil {
		return t.file.Errorf(0, "cannot be read as an XLSX workbook: %v", err)
	}
	s.closers = append(s.closers, book)
	name, err := t.chooseSheet(book)
	if err == nil {
		t.next, err = t.file.sheetRows(book, name)
	}
	return err
}

// chooseSheet takes the sheet that the data block names, or the only visible
// one with content, or the only one with the headings asked for.
func (q request) chooseSheet(book *excelize.File) (string, error) {
	names := book.GetSheetList()
	if len(names) == 0 {
		return "", q.file.Errorf(0, "is a zip archive but not an XLSX workbook; save the table as .xlsx or CSV")
	}
	if want := q.file.Options.Sheet; want != "" {
		if i := slices.IndexFunc(names, func(name string) bool { return strings.EqualFold(trim(name), trim(want)) }); i >= 0 {
			return names[i], nil
		}
		return "", q.file.Errorf(0, "`sheet` is %q, but the sheets are %q", want, names)
	}
	if len(names) == 1 {
		return names[0], nil
	}
	var filled, headed []string
	for _, name := range names {
		if visible, err := book.GetSheetVisible(name); err != nil || !visible {
			continue
		}
		next, err := q.file.sheetRows(book, name)
		if err != nil {
			return "", err
		}
		rows, err := firstRows(next)
		if err != nil {
			return "", err
		}
		if len(rows) > 0 {
			filled = append(filled, name)
		}
		if q.findHeader(rows) >= 0 {
			headed = append(headed, name)
		}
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

func (f File) sheetRows(book *excelize.File, sheet string) (func() (Row, error), error) {
	rows, err := book.Rows(sheet)
	if err != nil {
		return nil, f.Errorf(0, "sheet %q cannot be read: %v", sheet, err)
	}
	line := 0
	return func() (Row, error) {
		var cells []string
		more := rows.Next()
		err := rows.Error()
		if line++; more && err == nil {
			// Raw values, since a cell's format may round its number.
			cells, err = rows.Columns(excelize.Options{RawCellValue: true})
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

// Workbook is a table for people to edit in a spreadsheet program.
type Workbook struct{ File }

// Kind implements [Artefact].
func (Workbook) Kind() Kind {
	return Kind{Name: "workbook", Version: 1, Ext: ".xlsx", Also: []Kind{Labels{}.Kind()}}
}

// Sheet is the content of a workbook.
type Sheet struct {
	Name   string
	Header []string
	Rows   [][]string
	// Numbers lists the headings of the columns that hold numbers. All other
	// cells are text, whatever they look like, and stay text when edited.
	Numbers []string
	// Choices offers a drop-down list in the column with that heading. Other
	// values may still be typed.
	Choices map[string][]string
}

// WriteXLSX writes a workbook of one sheet, with its header frozen.
func (f File) WriteXLSX(sheet Sheet) error {
	book := excelize.NewFile()
	defer book.Close()
	if err := sheet.fill(book); err != nil {
		return fmt.Errorf("writing a workbook: %w", err)
	}
	return f.create(func(w *bufio.Writer) error { return book.Write(w) })
}

func (s Sheet) fill(book *excelize.File) error {
	const textFormat = 49 // "@"
	name := cmp.Or(s.Name, "Sheet1")
	text, textErr := book.NewStyle(&excelize.Style{NumFmt: textFormat})
	bold, boldErr := book.NewStyle(&excelize.Style{NumFmt: textFormat, Font: &excelize.Font{Bold: true}})
	if err := errors.Join(textErr, boldErr, book.SetSheetName("Sheet1", name), s.offerChoices(book, name)); err != nil {
		return err
	}
	w, err := book.NewStreamWriter(name)
	if err != nil {
		return err
	}
	for i := range s.Header {
		err = errors.Join(err, w.SetColWidth(i+1, i+1, s.width(i)))
	}
	err = errors.Join(err, w.SetPanes(&excelize.Panes{Freeze: true, YSplit: 1, TopLeftCell: "A2", ActivePane: "bottomLeft"}))
	if err != nil {
		return err
	}
	for line, row := range slices.Concat([][]string{s.Header}, s.Rows) {
		cells := make([]any, len(row))
		for i, cell := range row {
			x, notNumber := strconv.ParseFloat(cell, 64)
			switch {
			case line == 0:
				cells[i] = excelize.Cell{StyleID: bold, Value: cell}
			case notNumber == nil && i < len(s.Header) && slices.Contains(s.Numbers, s.Header[i]):
				cells[i] = x
			default:
				cells[i] = excelize.Cell{StyleID: text, Value: cell}
			}
		}
		if err := w.SetRow("A"+strconv.Itoa(line+1), cells); err != nil {
			return err
		}
	}
	return w.Flush()
}

func (s Sheet) offerChoices(book *excelize.File, name string) error {
	for i, heading := range s.Header {
		if len(s.Choices[heading]) == 0 || len(s.Rows) == 0 {
			continue
		}
		column, err := excelize.ColumnNumberToName(i + 1)
		list := excelize.NewDataValidation(true)
		list.Sqref = fmt.Sprintf("%s2:%[1]s%d", column, len(s.Rows)+1)
		if err := errors.Join(err, list.SetDropList(s.Choices[heading]), book.AddDataValidation(name, list)); err != nil {
			return err
		}
	}
	return nil
}

// width fits a column to its longest cell, within reason.
func (s Sheet) width(column int) float64 {
	longest := utf8.RuneCountInString(s.Header[column])
	for _, row := range s.Rows {
		if column < len(row) {
			longest = max(longest, utf8.RuneCountInString(row[column]))
		}
	}
	return float64(min(max(longest+2, 10), 60))
}
