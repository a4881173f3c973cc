package data

import (
	"bytes"
	"encoding/xml"
	"errors"
	"io"
	"path"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/xuri/excelize/v2"
)

// sheetSurvey is what excelize's stream of rows does not tell of a worksheet.
// Its other interface would hold every cell in memory.
type sheetSurvey struct {
	// shown lists, by row, the columns of dates and truth values, which are stored as numbers.
	shown map[int][]int
	// merged lists, by their top row, the ranges that cover several rows.
	merged map[int][]mergedRange
	// unsaved has, by column, the first row whose formula has no saved value.
	unsaved map[int]int
}

type mergedRange struct {
	column, bottom int // the column counts from 0
	value          string
}

// sheetPart returns the name of a worksheet's XML in the package.
func sheetPart(book *excelize.File, sheet string) (name string, content []byte) {
	var id string
	for _, s := range book.WorkBook.Sheets.Sheet {
		if s.Name == sheet {
			id = s.ID
		}
	}
	book.Pkg.Range(func(key, value any) bool {
		relations, _ := key.(string)
		text, _ := value.([]byte)
		var listed struct {
			Relationship []struct {
				ID     string `xml:"Id,attr"`
				Target string `xml:"Target,attr"`
			}
		}
		if !strings.HasSuffix(relations, "workbook.xml.rels") || xml.Unmarshal(text, &listed) != nil {
			return true
		}
		for _, r := range listed.Relationship {
			if target := strings.ReplaceAll(r.Target, `\`, "/"); r.ID == id && path.IsAbs(target) {
				name = target[1:]
			} else if r.ID == id {
				name = path.Join(path.Dir(relations), "..", target)
			}
		}
		return name == ""
	})
	value, _ := book.Pkg.Load(name)
	content, _ = value.([]byte)
	return name, content
}

// dateStyles returns a function that tells whether a cell's style shows its number as a date or a time.
func dateStyles(book *excelize.File) func(style string) bool {
	literals := regexp.MustCompile(`"[^"]*"|\\.|\[[^\]]*\]|[_*].`)
	known := map[string]bool{"": false}
	return func(style string) bool {
		if _, seen := known[style]; !seen {
			known[style] = false
			index, _ := strconv.Atoi(style)
			if s, err := book.GetStyle(index); err == nil && s.CustomNumFmt != nil {
				known[style] = strings.ContainsAny(strings.ToLower(literals.ReplaceAllString(*s.CustomNumFmt, "")), "ymdhs")
			} else if err == nil { // The built-in formats of ECMA-376, 18.8.30.
				n := s.NumFmt
				known[style] = 14 <= n && n <= 22 || 27 <= n && n <= 36 || 45 <= n && n <= 47 || 50 <= n && n <= 58
			}
		}
		return known[style]
	}
}

func attribute(element xml.StartElement, name string) string {
	if i := slices.IndexFunc(element.Attr, func(a xml.Attr) bool { return a.Name.Local == name }); i >= 0 {
		return element.Attr[i].Value
	}
	return ""
}

// surveySheet also finds a fault in the XML, at which excelize would end the sheet in silence.
func (f File) surveySheet(book *excelize.File, sheet string) (sheetSurvey, error) {
	name, content := sheetPart(book, sheet)
	// excelize would leave out a cell with this attribute, which some programs write.
	if blankStyle := []byte(` s=""`); bytes.Contains(content, blankStyle) {
		content = bytes.ReplaceAll(content, blankStyle, nil)
		book.Pkg.Store(name, content)
	}
	s := sheetSurvey{shown: map[int][]int{}, merged: map[int][]mergedRange{}, unsaved: map[int]int{}}
	decoder, isDate := NewXMLDecoder(bytes.NewReader(content)), dateStyles(book)
	var row, column int
	var cell struct {
		kind, open     string // open is the element that the decoder is in
		formula, saved bool
	}
	for {
		token, err := decoder.Token()
		if errors.Is(err, io.EOF) {
			return s, nil
		}
		if err != nil {
			return s, f.Errorf(row, "sheet %q is damaged here (%v); open it in a spreadsheet program and save it again", sheet, err)
		}
		switch element := token.(type) {
		case xml.StartElement:
			cell.open = element.Name.Local
			switch cell.open {
			case "row":
				row, column = row+1, -1
				if number, err := strconv.Atoi(attribute(element, "r")); err == nil {
					row = number
				}
			case "c":
				column++
				if number, _, err := excelize.CellNameToCoordinates(attribute(element, "r")); err == nil {
					column = number - 1
				}
				cell.kind, cell.formula, cell.saved = attribute(element, "t"), false, false
				if cell.kind == "b" || cell.kind == "d" || (cell.kind == "" || cell.kind == "n") && isDate(attribute(element, "s")) {
					s.shown[row] = append(s.shown[row], column)
				}
			case "f":
				cell.formula = true
			case "v", "is":
				cell.saved = cell.kind == "str" || cell.kind == "inlineStr" // Only text may be empty.
			case "mergeCell":
				s.addMerged(attribute(element, "ref"))
			}
		case xml.CharData:
			cell.saved = cell.saved || cell.open == "v"
		case xml.EndElement:
			cell.open = ""
			if element.Name.Local == "c" && cell.formula && !cell.saved && s.unsaved[column] == 0 {
				s.unsaved[column] = row
			}
		}
	}
}

// addMerged notes a range for its first column alone, since one that is merged
// across is a title or a heading.
func (s sheetSurvey) addMerged(ref string) {
	first, last, _ := strings.Cut(ref, ":")
	column, top, firstErr := excelize.CellNameToCoordinates(first)
	_, bottom, lastErr := excelize.CellNameToCoordinates(last)
	if firstErr == nil && lastErr == nil && bottom > top {
		s.merged[top] = append(s.merged[top], mergedRange{column: column - 1, bottom: bottom})
	}
}

// complete returns the rows of raw with their dates and truth values as in
// shown, and with the value of a merged cell in each of its rows.
func (s sheetSurvey) complete(raw, shown func() (Row, error)) func() (Row, error) {
	above := map[int]mergedRange{} // by column
	return func() (Row, error) {
		row, err := raw()
		if err == nil && len(s.shown) > 0 {
			var formatted Row
			formatted, err = shown()
			for _, column := range s.shown[row.Line] {
				if row.Cell(column) != "" {
					row.Cells[column] = formatted.Cell(column)
				}
			}
		}
		if err != nil || row.filled() == 0 {
			return row, err
		}
		for column, m := range above {
			if row.Line > m.bottom {
				delete(above, column)
				continue
			}
			row.Cells = append(row.Cells, make([]string, max(column+1-len(row.Cells), 0))...)
			row.Cells[column], row.merged = m.value, true
		}
		for _, m := range s.merged[row.Line] {
			m.value = row.Cell(m.column)
			if m.value != "" {
				above[m.column] = m
			}
		}
		return row, nil
	}
}
