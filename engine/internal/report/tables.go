package report

import (
	"encoding/json"
	"html/template"
	"slices"
	"strings"

	"github.com/etymon-nlp/etymon/engine/internal/cache"
	"github.com/etymon-nlp/etymon/engine/internal/history"
	"github.com/etymon-nlp/etymon/engine/internal/redact"
	"github.com/etymon-nlp/etymon/sdk/data"
)

const (
	maxRows = 200_000 // of one table
	// maxTableBytes is shared by the tables of the output files.
	maxTableBytes = 64 << 20
)

// dataTable travels as JSON, of which the page's script shows a screenful.
type dataTable struct {
	Name, Description string
	// Source is the file that has all of the table.
	Source string
	// Fault says why the rest of the file could not be read.
	Fault string
	// Cut is set when there are more rows than the page holds.
	Cut     bool
	content tableContent
	size    int // of the rows, in bytes
	line    []byte
}

type tableContent struct {
	Header []string `json:"header"`
	// Rows has the cells of each row joined by tabs, which a browser searches
	// without splitting and holds in far less memory.
	Rows []string `json:"rows"`
	// Best has the row and column of each cell that wins.
	Best [][2]int `json:"best,omitempty"`
}

// add appends a row if there is room for it, and takes its size from room.
func (t *dataTable) add(room *int, cells []string) {
	t.line = t.line[:0]
	for i, cell := range cells {
		if i > 0 {
			t.line = append(t.line, '\t')
		}
		t.line = append(t.line, strings.ReplaceAll(shorten(cell), "\t", " ")...)
	}
	t.Cut = t.Cut || len(t.content.Rows) == maxRows || len(t.line) > *room
	if !t.Cut {
		t.content.Rows, *room = append(t.content.Rows, string(t.line)), *room-len(t.line)
		t.size += len(t.line)
	}
}

// shorten cuts a fraction that was written with all its digits to seven
// figures, which halves a table of evidence.
func shorten(cell string) string {
	const kept, written = 7, 14
	if len(cell) <= written {
		return cell
	}
	point, first := -1, -1
	for i := range len(cell) {
		switch c := cell[i]; {
		case c == '.' && point < 0:
			point = i
		case c >= '1' && c <= '9' && first < 0:
			first = i
		case (c < '0' || c > '9') && (c != '-' || i > 0):
			return cell
		}
	}
	if point < 0 || first < 0 || len(cell)-point <= kept {
		return cell
	}
	return cell[:min(len(cell), max(first+kept+1, point+5))]
}

// Len is how many rows the page holds.
func (t *dataTable) Len() int { return len(t.content.Rows) }

// JSON is safe in a script element, because Marshal escapes "<".
func (t *dataTable) JSON() (template.JS, error) {
	encoded, err := json.Marshal(t.content)
	return template.JS(encoded), err
}

func outputTables(c *cache.Cache, outputs []history.Output, secrets *redact.Set) (limited[*dataTable], error) {
	all := filesWhere(outputs, history.File.IsTable)
	slices.SortStableFunc(all, func(a, b outputFile) int { return history.AnswersFirst(a.File, b.File) })
	files, room := limit(all, maxPanels), maxTableBytes
	tables := limited[*dataTable]{More: files.More}
	for _, file := range files.Shown {
		content, err := file.In(c)
		if err != nil {
			return tables, err
		}
		t := &dataTable{Name: redact.FileName(file.Name), Description: file.description, Source: redact.FileName(file.Name)}
		if err := t.read(content, &room); err != nil {
			t.Fault = secrets.Text(err.Error())
		}
		for _, texts := range [][]string{t.content.Header, t.content.Rows} {
			for i, text := range texts {
				texts[i] = secrets.Text(text)
			}
		}
		tables.Shown = append(tables.Shown, t)
	}
	return tables, nil
}

func (t *dataTable) read(file data.File, room *int) error {
	table, err := file.OpenTable()
	if err != nil {
		return err
	}
	defer table.Close()
	t.content.Header = table.Header()
	for row, err := range table.Rows() {
		if err != nil {
			return err
		}
		t.add(room, row.Cells)
		if t.Cut {
			break
		}
	}
	return nil
}
