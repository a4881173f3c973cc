package history

import (
	"cmp"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/etymon-nlp/etymon/sdk/data"
)

// TableDiff is how the rows of a table differ, whatever their order.
type TableDiff struct {
	// Key has the headings of the columns by which rows were matched.
	Key            []string `json:"key"`
	Matched        int      `json:"matched"`
	AddedColumns   []string `json:"added_columns,omitempty"`
	RemovedColumns []string `json:"removed_columns,omitempty"`
	// Changed has the rows whose text changed, those that changed furthest left first.
	Changed []RowChange `json:"changed,omitempty"`
	// Added and Removed have whole rows.
	Added   [][]string `json:"added,omitempty"`
	Removed [][]string `json:"removed,omitempty"`
	Drift   []Drift    `json:"drift,omitempty"`
}

// RowChange is a row's changed text, with its first number in second place if that moved too.
type RowChange struct {
	Key   []string     `json:"key"`
	Cells []CellChange `json:"cells"`
	// leftmost is the place of Cells[0] among the columns.
	leftmost int
}

// CellChange is a cell that differs.
type CellChange struct {
	Column string `json:"column"`
	Old    string `json:"old"`
	New    string `json:"new"`
}

// Drift sums up the changes in a column of numbers.
type Drift struct {
	Column string `json:"column"`
	// Rows counts the numbers that moved, and Blanks the cells that are empty in one run only.
	Rows   int `json:"rows"`
	Blanks int `json:"blanks,omitempty"`
	// Mean and Largest are sizes of those moves. At is the key of the largest.
	Mean    float64  `json:"mean"`
	Largest float64  `json:"largest"`
	At      []string `json:"at,omitempty"`
}

type loadedTable struct {
	header []string
	rows   []data.Row
}

func loadTable(file data.File) (loadedTable, error) {
	reader, err := file.OpenTable()
	if err != nil {
		return loadedTable{}, err
	}
	defer reader.Close()
	t := loadedTable{header: reader.Header()}
	t.rows, err = data.Collect(reader.Rows())
	return t, err
}

// column is one that both tables have.
type column struct {
	name string
	// at is its place in the old table and in the new.
	at [2]int
	// numeric is not set for a column of only 0 and 1, which holds labels.
	numeric, fractional bool
}

type tablePair [2]loadedTable

func (p tablePair) sharedColumns() (columns []column, added, removed []string) {
	unmatched := slices.Clone(p[0].header)
	const taken = "\x00"
	for i, name := range p[1].header {
		if was := slices.Index(unmatched, name); was >= 0 {
			unmatched[was], columns = taken, append(columns, p.describe(column{name: name, at: [2]int{was, i}}))
		} else {
			added = append(added, name)
		}
	}
	return columns, added, slices.DeleteFunc(unmatched, func(name string) bool { return name == taken })
}

func (p tablePair) describe(c column) column {
	described := c
	for side, t := range p {
		for _, row := range t.rows {
			if cell := row.Cell(c.at[side]); cell != "" && cell != "0" && cell != "1" {
				x, err := strconv.ParseFloat(cell, 64)
				if err != nil || math.IsNaN(x) || math.IsInf(x, 0) {
					return c
				}
				described.numeric, described.fractional = true, described.fractional || x != math.Trunc(x)
			}
		}
	}
	return described
}

func keyCells(row data.Row, key []column, side int) []string {
	cells := make([]string, len(key))
	for i, c := range key {
		cells[i] = row.Cell(c.at[side])
	}
	return cells
}

func keyOf(row data.Row, key []column, side int) string {
	return strings.Join(keyCells(row, key, side), "\x00")
}

func (p tablePair) distinguishes(key []column) bool {
	for side, t := range p {
		seen := make(map[string]bool, len(t.rows))
		for i, row := range t.rows {
			seen[keyOf(row, key, side)] = true
			if len(seen) <= i {
				return false
			}
		}
	}
	return true
}

// renumbered reports whether the first column only counts the rows, so that a
// row that comes or goes shifts it, while the second tells them apart.
func (p tablePair) renumbered(columns []column) bool {
	for side, t := range p {
		for i, row := range t.rows {
			if row.Cell(columns[0].at[side]) != strconv.Itoa(i+1) {
				return false
			}
		}
	}
	return len(p[0].rows) != len(p[1].rows) && len(columns) > 1 && !columns[1].numeric && p.distinguishes(columns[1:2])
}

// maxKeyColumns is how many leading columns may make up a key.
const maxKeyColumns = 3

// chooseKey takes the first column; or, if that repeats, it and the rank, or it
// and the next few. Failing that, rows with one first cell are matched in order.
func (p tablePair) chooseKey(columns []column) []column {
	keys := [][]column{columns[:1]}
	if rank := slices.IndexFunc(columns, func(c column) bool { return c.name == "rank" }); rank > 0 {
		keys = append(keys, []column{columns[0], columns[rank]})
	}
	for n := 2; n <= min(maxKeyColumns, len(columns)) && !columns[n-1].fractional; n++ {
		keys = append(keys, columns[:n])
	}
	return keys[max(0, slices.IndexFunc(keys, p.distinguishes))]
}

func compareTables(old, now data.File) (_ *TableDiff, err error) {
	var p tablePair
	for side, file := range []data.File{old, now} {
		p[side], err = loadTable(file)
		if err != nil {
			return nil, err
		}
	}
	d := &TableDiff{}
	var columns []column
	columns, d.AddedColumns, d.RemovedColumns = p.sharedColumns()
	if columns == nil {
		return nil, now.Errorf(0, "has no column in common with the other run's")
	}
	if p.renumbered(columns) {
		columns = columns[1:]
	}
	key := p.chooseKey(columns)
	for _, c := range key {
		d.Key = append(d.Key, c.name)
	}
	others := slices.DeleteFunc(slices.Clone(columns), func(c column) bool { return slices.Contains(key, c) })

	waiting, matched := map[string][]int{}, make([]bool, len(p[0].rows))
	for i, row := range p[0].rows {
		k := keyOf(row, key, 0)
		waiting[k] = append(waiting[k], i)
	}
	d.Drift = make([]Drift, len(others))
	for _, row := range p[1].rows {
		k := keyOf(row, key, 1)
		if len(waiting[k]) == 0 {
			d.Added = append(d.Added, row.Cells)
			continue
		}
		i := waiting[k][0]
		waiting[k], matched[i] = waiting[k][1:], true
		d.compareRows(keyCells(row, key, 1), others, p[0].rows[i], row)
	}
	for i, row := range p[0].rows {
		if !matched[i] {
			d.Removed = append(d.Removed, row.Cells)
		}
	}
	slices.SortStableFunc(d.Changed, func(a, b RowChange) int { return cmp.Compare(a.leftmost, b.leftmost) })
	d.Drift = slices.DeleteFunc(d.Drift, func(drift Drift) bool { return drift.Rows+drift.Blanks == 0 })
	return d, nil
}

func (d *TableDiff) compareRows(key []string, columns []column, old, now data.Row) {
	d.Matched++
	row, firstNumber := RowChange{Key: key}, slices.IndexFunc(columns, func(c column) bool { return c.numeric })
	var number []CellChange
	for i, c := range columns {
		switch cell := (CellChange{c.name, old.Cell(c.at[0]), now.Cell(c.at[1])}); {
		case cell.Old == cell.New:
		case c.numeric:
			d.Drift[i].add(key, cell)
			if i == firstNumber {
				number = []CellChange{cell}
			}
		case row.Cells == nil:
			row.leftmost, row.Cells = i, []CellChange{cell}
		default:
			row.Cells = append(row.Cells, cell)
		}
	}
	if row.Cells != nil {
		row.Cells = slices.Insert(row.Cells, 1, number...)
		d.Changed = append(d.Changed, row)
	}
}

func (d *Drift) add(key []string, cell CellChange) {
	d.Column = cell.Column
	was, oldErr := strconv.ParseFloat(cell.Old, 64)
	is, newErr := strconv.ParseFloat(cell.New, 64)
	switch move := min(math.Abs(is-was), math.MaxFloat64); {
	case oldErr != nil || newErr != nil:
		d.Blanks++
	case move > 0:
		d.Rows++
		d.Mean += (move - d.Mean) / float64(d.Rows)
		if move > d.Largest {
			d.Largest, d.At = move, key
		}
	}
}
