package data

import (
	"errors"
	"io"
	"slices"
	"strings"
)

// The delimiters of frequency lists, whose words may hold spaces.
const (
	lastSpace  = ' ' // "word count"
	firstSpace = 0   // "count word", as from uniq -c
)

// delimited cuts lines into rows. It stands in for encoding/csv because most
// TSV files in the field use no quoting, and there a cell that opens with a
// quotation mark must not swallow the rows below it.
type delimited struct {
	file      File
	delimiter byte
	ahead     []Line               // read, but not yet part of a row
	rest      func() (Line, error) // nil when ahead is all there is
	spare     []string             // cells are carved from this, to save an allocation a row
}

// peek returns the i-th line that is not yet part of a row.
func (d *delimited) peek(i int) (Line, error) {
	for len(d.ahead) <= i {
		if d.rest == nil {
			return Line{}, io.EOF
		}
		line, err := d.rest()
		if err != nil {
			return Line{}, err
		}
		d.ahead = append(d.ahead, line)
	}
	return d.ahead[i], nil
}

func (d *delimited) drop(lines int) {
	if lines == len(d.ahead) && lines == 1 {
		d.ahead = d.ahead[:0]
		return
	}
	d.ahead = d.ahead[lines:]
}

// nextLine is for formats that are not cut into cells.
func (d *delimited) nextLine() (Line, error) {
	line, err := d.peek(0)
	if err == nil {
		d.drop(1)
	}
	return line, err
}

// next returns io.EOF after the last row.
func (d *delimited) next() (Row, error) {
	line, err := d.peek(0)
	if err != nil {
		return Row{}, err
	}
	row, lines := Row{Line: line.Number}, 1
	switch {
	case strings.HasPrefix(line.Text, "```") && !strings.ContainsAny(line.Text, "\t,; "): // It fences a table that was copied from a page.
	case d.delimiter == lastSpace:
		row.Cells = cutAtLastSpace(line.Text)
	case d.delimiter == firstSpace:
		row.Cells = countLast(line.Text)
	case strings.IndexByte(line.Text, '"') < 0:
		row.Cells = d.split(line.Text)
	default:
		row.Cells, lines, err = d.unquote(line)
	}
	d.drop(lines)
	if len(row.Cells) > maxColumns {
		return Row{}, d.file.Errorf(row.Line, "the row has more than the limit of %d cells", maxColumns)
	}
	return row, err
}

func cutAtLastSpace(text string) []string {
	text = trim(text)
	if i := strings.LastIndexByte(text, ' '); i >= 0 {
		return []string{text[:i], text[i+1:]}
	}
	return []string{text}
}

// countLast puts the cells of a "count word" line in the usual order.
func countLast(text string) []string {
	if count, word, ok := strings.Cut(trim(text), " "); ok && isFrequency(count) {
		return []string{word, count}
	}
	return []string{text}
}

func (d *delimited) width(text string) int { return strings.Count(text, string(d.delimiter)) + 1 }

func (d *delimited) split(text string) []string {
	n := min(d.width(text), maxColumns+1)
	if len(d.spare) < n {
		d.spare = make([]string, max(n, 512))
	}
	cells := d.spare[:n:n]
	d.spare = d.spare[n:]
	for i := range n - 1 {
		end := strings.IndexByte(text, d.delimiter)
		cells[i], text = text[:end], text[end+1:]
	}
	cells[n-1] = text
	return cells
}

var errNotQuoted = errors.New("not a quoted cell")

// unquote reads a row that holds a quotation mark, and counts its lines.
func (d *delimited) unquote(first Line) (cells []string, lines int, err error) {
	at := position{text: first.Text}
	allQuoted := true
	for {
		cell, end, err := d.quotedCell(at)
		switch {
		case err == nil:
			at = end
		case !errors.Is(err, errNotQuoted):
			return nil, 1, err
		case d.delimiter != '\t' && end.line > at.line:
			return nil, 1, d.file.Errorf(first.Number+at.line, "a cell opens with a quotation mark that is never closed")
		default:
			allQuoted = false
			cell, _, _ = strings.Cut(at.text, string(d.delimiter))
			at.text = at.text[len(cell):]
		}
		cells = append(cells, cell)
		if at.text == "" || len(cells) > maxColumns {
			break
		}
		at.text = at.text[1:]
	}
	if d.delimiter == '\t' && at.line > 0 && !allQuoted && d.standAlone(d.ahead[:at.line+1]) {
		return d.split(first.Text), 1, nil
	}
	return cells, at.line + 1, nil
}

// standAlone reports whether each line looks like a whole row, so that the
// quotation marks that seem to join them are plain text.
func (d *delimited) standAlone(lines []Line) bool {
	width := d.width(lines[0].Text)
	return width > 1 && !slices.ContainsFunc(lines, func(l Line) bool {
		return l.Text != "" && d.width(l.Text) != width
	})
}

// position is the unread part of one of the lines ahead.
type position struct {
	line int
	text string
}

// quotedCell reads a cell quoted as in RFC 4180, with spaces allowed around it.
func (d *delimited) quotedCell(at position) (string, position, error) {
	var quoted bool
	at.text, quoted = strings.CutPrefix(strings.TrimLeft(at.text, " "), `"`)
	if !quoted {
		return "", at, errNotQuoted
	}
	var cell strings.Builder
	for cell.Len() <= MaxLineBytes {
		before, after, found := strings.Cut(at.text, `"`)
		cell.WriteString(before)
		switch {
		case !found:
			at.line++
			line, err := d.peek(at.line)
			if errors.Is(err, io.EOF) {
				err = errNotQuoted
			}
			if err != nil {
				return "", at, err
			}
			cell.WriteByte('\n')
			at.text = line.Text
		case strings.HasPrefix(after, `"`):
			cell.WriteByte('"')
			at.text = after[1:]
		default:
			at.text = strings.TrimLeft(after, " ")
			if at.text != "" && at.text[0] != d.delimiter {
				return "", at, errNotQuoted
			}
			return cell.String(), at, nil
		}
	}
	return "", at, errNotQuoted
}
