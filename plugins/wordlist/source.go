package wordlist

import (
	"slices"
	"strconv"
	"strings"

	"github.com/etymon-nlp/etymon/sdk/data"
)

// A sourceTable keeps the rows of several files as they were written, under all
// their headings, so that a list can be given back whole.
type sourceTable struct {
	header []string
	rows   [][]string
}

// place returns the column for each heading of a file.
func (t *sourceTable) place(header []string) (places []int) {
	for _, heading := range header {
		heading = strings.TrimSpace(heading)
		place := len(t.header)
		for k, known := range t.header {
			if strings.EqualFold(known, heading) && !slices.Contains(places, k) {
				place = min(place, k)
			}
		}
		if place == len(t.header) {
			t.header = append(t.header, heading)
		}
		places = append(places, place)
	}
	return places
}

func (t *sourceTable) add(places []int, cells []string) {
	row := make([]string, len(t.header))
	for k, cell := range cells[:min(len(cells), len(places))] {
		row[places[k]] = cell
	}
	t.rows = append(t.rows, row)
}

// write numbers the rows in a first column, since a reader skips those that are empty.
func (t *sourceTable) write(to data.Table) error {
	table, err := to.CreateTable(slices.Concat([]string{"row"}, t.header)...)
	if err != nil {
		return err
	}
	for i, row := range t.rows {
		table.Write(slices.Concat([]string{strconv.Itoa(i + 1)}, row, make([]string, len(t.header)-len(row)))...)
	}
	return table.Close()
}

func readSource(from data.Table) (t sourceTable, err error) {
	table, err := from.OpenTable(data.Column{Name: "row"})
	if err != nil {
		return t, err
	}
	defer table.Close()
	t.header = table.Header()[1:]
	for row, err := range table.Rows() {
		if err != nil {
			return t, err
		}
		t.rows = append(t.rows, slices.Concat(row.Cells[1:], make([]string, max(len(t.header)+1-len(row.Cells), 0))))
	}
	return t, nil
}
