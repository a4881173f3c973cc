package data

import (
	"cmp"
	"errors"
	"io"
	"slices"
	"strings"
)

// csvwDialect says how a described table is cut into rows and cells.
type csvwDialect struct {
	Encoding       string           `json:"encoding"`
	Delimiter      string           `json:"delimiter"`
	QuoteChar      nullable[string] `json:"quoteChar"`
	DoubleQuote    nullable[bool]   `json:"doubleQuote"`
	CommentPrefix  nullable[string] `json:"commentPrefix"`
	Header         nullable[bool]   `json:"header"`
	HeaderRowCount nullable[uint]   `json:"headerRowCount"`
	SkipRows       uint             `json:"skipRows"`
	SkipColumns    uint             `json:"skipColumns"`
}

func (d csvwDialect) headerRows() uint {
	if d.Header.given && !d.Header.value {
		return d.HeaderRowCount.value
	}
	return d.HeaderRowCount.or(nullable[uint]{value: 1}).value
}

// standard returns a replacer that rewrites a line with the quotation marks of
// RFC 4180 and a delimiter of one byte, and another that restores a cell.
func (d csvwDialect) standard(delimiter string) (to, from *strings.Replacer, cut byte) {
	const unitSeparator = "\x1f"
	var pairs, back []string
	// No text holds a NUL, so it stands in for the mark of a dialect that has none.
	quote := cmp.Or(d.QuoteChar.or(nullable[string]{value: `"`}).value, "\x00")
	if d.DoubleQuote.given && !d.DoubleQuote.value {
		pairs = append(pairs, `\\`, `\`, `\`+quote, `""`)
	}
	if quote != `"` {
		pairs, back = append(pairs, quote, `"`, `"`, "\x00"), append(back, `"`, quote, "\x00", `"`)
	}
	if len(delimiter) > 1 || delimiter == " " || delimiter == "\x00" {
		pairs, back = append(pairs, delimiter, unitSeparator), append(back, unitSeparator, delimiter)
		delimiter = unitSeparator
	}
	return strings.NewReplacer(pairs...), strings.NewReplacer(back...), delimiter[0]
}

// records cuts lines into rows, without the comments and what the dialect skips.
func (d csvwDialect) records(lines *delimited) func() (Row, error) {
	for range d.SkipRows {
		if _, err := lines.nextLine(); err != nil {
			return func() (Row, error) { return Row{}, err }
		}
	}
	delimiter := d.Delimiter
	if delimiter == "" { // A comma, unless a spreadsheet has saved the file again.
		first := firstEntry(lines.ahead)
		delimiter = slices.MaxFunc([]string{",", "\t", ";"}, func(a, b string) int { return strings.Count(first, a) - strings.Count(first, b) })
	}
	to, from, cut := d.standard(delimiter)
	rows := &delimited{file: lines.file, delimiter: cut, rest: func() (Line, error) {
		line, err := lines.nextLine()
		return Line{Number: line.Number, Text: to.Replace(line.Text)}, err
	}}
	comment := d.CommentPrefix.or(nullable[string]{value: "#"}).value
	return func() (Row, error) {
		line, err := rows.peek(0)
		for err == nil && (!isFilled(line.Text) || comment != "" && strings.HasPrefix(line.Text, comment)) {
			rows.drop(1)
			line, err = rows.peek(0)
		}
		if err != nil {
			return Row{}, err
		}
		row, err := rows.next()
		row.Cells = row.Cells[min(d.SkipColumns, uint(len(row.Cells))):]
		for i, cell := range row.Cells {
			row.Cells[i] = from.Replace(cell)
		}
		return row, err
	}
}

// arrange returns the description of each column of the file. A heading finds
// its own by name or title, and otherwise by its place.
func (t DescribedTable) arrange(headings []string) (stored, virtual []csvwColumn) {
	var described []csvwColumn
	for _, c := range t.columns {
		if c.Virtual {
			virtual = append(virtual, c)
		} else {
			described = append(described, c)
		}
	}
	if headings == nil {
		return described, virtual
	}
	places := map[string]int{}
	for i, c := range described {
		for _, title := range c.Titles {
			places[fold(title)] = i
		}
	}
	for i, c := range described {
		places[fold(c.Name)] = i
	}
	taken := make([]bool, len(described))
	for _, heading := range headings {
		if at, named := places[fold(heading)]; named {
			taken[at] = true
		}
	}
	for i, heading := range headings {
		switch at, named := places[fold(heading)]; {
		case named:
			stored = append(stored, described[at])
		case len(headings) == len(described) && !taken[i]:
			stored = append(stored, described[i])
		default:
			stored = append(stored, csvwColumn{Name: heading})
		}
	}
	return stored, virtual
}

// rows shows the table under the names of its columns, with each cell's value.
func (t DescribedTable) rows(lines *delimited) (func() (Row, error), error) {
	next := t.dialect.records(lines)
	var headings []string
	for i := range t.dialect.headerRows() {
		row, err := next()
		if errors.Is(err, io.EOF) {
			break
		}
		if err != nil {
			return nil, err
		}
		if i == 0 {
			headings = row.Cells
		}
	}
	stored, virtual := t.arrange(headings)
	var header []string
	for _, c := range slices.Concat(stored, virtual) {
		header = append(header, c.Name)
	}
	return headed(header, func() (Row, error) {
		row, err := next()
		if err != nil || row.filled() == 0 {
			return Row{}, err
		}
		if slices.ContainsFunc(row.Cells[min(len(stored), len(row.Cells)):], isFilled) {
			return Row{}, lines.file.Errorf(row.Line, "the row has %d cells but the table has %d columns; put quotation marks around a cell that holds the delimiter",
				len(row.Cells), len(stored))
		}
		cells := make([]string, 0, len(header))
		for i, c := range stored {
			cells = append(cells, c.value(row.Cell(i)))
		}
		for _, c := range virtual {
			cells = append(cells, c.virtualValue(header, cells))
		}
		return Row{Line: row.Line, Cells: cells}, nil
	}), nil
}

// DescribedBy returns the document to be read as its metadata says. Its
// headings are then the names of the columns, virtual ones included.
func (d Document) DescribedBy(table DescribedTable) Document {
	if table.columns != nil || table.dialect != (csvwDialect{}) {
		d.file.described = &table
	}
	d.file.Options.Encoding = cmp.Or(strings.TrimSuffix(strings.ToLower(table.dialect.Encoding), "-sig"), d.file.Options.Encoding)
	return d
}
