package data

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"
)

const (
	sampleRows   = 200 // that decide the delimiter and the layout
	maxTitleRows = 20  // above the header
)

// Column is a column that a caller asks of a table.
//
// A table without a header is read by position, in the order asked.
type Column struct {
	// Name and then Aliases, in order, are sought among the headings, ignoring
	// case, spaces and punctuation.
	Name    string
	Aliases []string
	// Optional lets the table lack the column.
	Optional bool
	// Looks, if set, tells whether a cell could belong to the column. In a
	// table without a header, an optional column is present only if it has
	// Looks and most cells at its position pass.
	Looks func(cell string) bool

	// incidental marks a column that is only carried along. Its heading does not
	// make a row the header, and of two such headings the first serves.
	incidental bool
}

// request is what a caller and a data block ask of a table.
type request struct {
	file    File
	columns []Column
	// format names a format whose columns are fixed, such as LIFT.
	format string
}

// layout says where a table's data starts, and which cell holds what.
type layout struct {
	header []string
	first  int   // index in the sample of the first row of data
	index  []int // of each column's cell, or -1
}

func (q request) required() int {
	n := 0
	for _, c := range q.columns {
		if !c.Optional {
			n++
		}
	}
	return n
}

// fold reduces a heading to its letters and digits, in lower case.
func fold(heading string) string {
	heading = norm.NFC.String(heading) // as every string of a workflow is
	if _, name, labelled := strings.Cut(heading, "::"); labelled {
		heading = name // Some tools write "Column Names::Word".
	}
	return cmp.Or(strings.Map(func(r rune) rune {
		if unicode.In(r, unicode.L, unicode.N, unicode.M) {
			return unicode.ToLower(r)
		}
		return -1
	}, heading), trim(heading))
}

func foldAll(cells []string) []string {
	folded := make([]string, len(cells))
	for i, cell := range cells {
		folded[i] = fold(cell)
	}
	return folded
}

// names lists the headings that a column may have.
func (q request) names(c Column) []string {
	if chosen, ok := q.file.Options.Columns[c.Name]; ok {
		if _, numbered := q.number(c); numbered || chosen == "" {
			return nil
		}
		return []string{chosen}
	}
	return append([]string{c.Name}, c.Aliases...)
}

// number returns the index of a column that the data block gives by number.
func (q request) number(c Column) (int, bool) {
	n, err := strconv.Atoi(q.file.Options.Columns[c.Name])
	return n - 1, err == nil
}

// match finds each column among the headings, and counts those found by name.
// A cell serves one column only, and the data block's choices come first.
func (q request) match(headings []string) (index []int, named int) {
	folded := foldAll(headings)
	index = slices.Repeat([]int{-1}, len(q.columns))
	for _, chosenOnly := range []bool{true, false} {
		for i, c := range q.columns {
			if _, chosen := q.file.Options.Columns[c.Name]; chosen != chosenOnly {
				continue
			}
			if at, ok := q.number(c); ok {
				index[i] = at
			}
			for _, name := range q.names(c) {
				if at := find(headings, folded, name); at >= 0 && (chosenOnly || !slices.Contains(index, at)) {
					index[i] = at
					if !c.incidental {
						named++
					}
					break
				}
			}
		}
	}
	return index, named
}

// find returns the place of a heading. Of cog_id and COGID, "cogid" finds the second.
func find(headings, folded []string, name string) int {
	if at := slices.IndexFunc(headings, spelt(name)); at >= 0 {
		return at
	}
	return slices.Index(folded, fold(name))
}

func spelt(name string) func(heading string) bool {
	return func(heading string) bool { return strings.EqualFold(trim(heading), name) }
}

// missing returns the first column that must be there and is not.
func (q request) missing(index []int) (Column, bool) {
	for i, c := range q.columns {
		if index[i] < 0 && (!c.Optional || q.file.Options.Columns[c.Name] != "") {
			return c, true
		}
	}
	return Column{}, false
}

// findHeader returns the index of the row that names every required column,
// or -1.
func (q request) findHeader(rows []Row) int {
	for at, row := range rows[:min(len(rows), maxTitleRows+1)] {
		index, named := q.match(row.Cells)
		if _, lacking := q.missing(index); lacking || named == 0 {
			continue
		}
		// One match may be chance: "word" is also a word.
		if named > 1 || !slices.ContainsFunc(row.Cells, isNumber) && onlyTitlesAbove(rows, at) {
			return at
		}
	}
	return -1
}

func onlyTitlesAbove(rows []Row, at int) bool {
	if at == 0 {
		return true
	}
	header := rows[at]
	if header.filled() == 1 && parted(rows[at:]) > 0.5 && len(header.Cells) == 1 {
		return false
	}
	apart := header.Line > rows[at-1].Line+1
	return !slices.ContainsFunc(rows[:at], func(r Row) bool {
		return r.filled() >= header.filled() && !apart && (r.filled() > 1 || !r.isProse())
	})
}

func (r Row) isProse() bool { return strings.ContainsAny(trim(strings.Join(r.Cells, "")), " #=:") }

// countTitles counts the lone cells of prose above a table of several columns.
func countTitles(rows []Row) int {
	n := 0
	for n < min(len(rows)-1, maxTitleRows) && rows[n].filled() == 1 &&
		(rows[n].isProse() || rows[n+1].Line > rows[n].Line+1) {
		n++
	}
	if share(rows[n:], func(r Row) bool { return r.filled() > 1 }) <= 0.5 {
		return 0
	}
	return n
}

// arrange finds the layout from the first rows that are not empty.
func (q request) arrange(rows []Row) (layout, error) {
	if len(rows) == 0 {
		return layout{}, q.file.Errorf(0, "is empty")
	}
	for _, c := range q.columns {
		if at, ok := q.number(c); ok && (at < 0 || at >= widest(rows)) {
			return layout{}, q.file.Errorf(0, "`columns` gives %s the number %d, but the columns count from 1 to %d", c.Name, at+1, widest(rows))
		}
	}
	if at := q.findHeader(rows); at >= 0 {
		return q.byName(rows, at)
	}
	at := 0
	if q.format == "" {
		at = countTitles(rows)
	}
	index, named := q.match(rows[at].Cells)
	headed := q.format != "" || named > 0 && !slices.ContainsFunc(rows[at].Cells, isNumber)
	for _, c := range q.columns {
		if _, chosen := q.file.Options.Columns[c.Name]; chosen && q.names(c) != nil {
			headed = true
		}
	}
	if c, lacking := q.missing(index); headed && lacking {
		return layout{}, q.lacks(c, rows[at])
	}
	if len(q.columns) == 0 || q.format != "" {
		return q.byName(rows, at)
	}
	if q.headsGlosses(rows[at], index) {
		if spoken := slices.Index(index, 0); spoken >= 0 && q.columns[spoken].Name == spokenColumn.Name {
			index[spoken] = -1 // The words are in IPA.
		}
		if slices.Contains(index, 0) || mostCells(rows[at+1:], 0, isNumber) {
			return layout{}, q.lacks(q.columns[0], rows[at])
		}
		index[0] = 0
		return layout{header: rows[at].Cells, first: at + 1, index: index}, nil
	}
	return q.byPosition(rows, at)
}

// headsGlosses reports whether a row is the header of a word list that names its
// glosses but not its words, as "Swahili, English" does.
func (q request) headsGlosses(top Row, index []int) bool {
	gloss := slices.IndexFunc(q.columns, func(c Column) bool { return c.Name == glossColumn.Name && c.incidental })
	return gloss >= 0 && index[gloss] >= 0 && q.required() == 1 && len(q.file.Options.Columns) == 0 &&
		top.filled() > 1 && !slices.ContainsFunc(top.Cells, isNumber)
}

func (q request) byName(rows []Row, at int) (layout, error) {
	header := rows[at]
	index, _ := q.match(header.Cells)
	folded := foldAll(header.Cells)
	for i, c := range q.columns {
		if _, numbered := q.number(c); numbered || index[i] < 0 || c.incidental {
			continue
		}
		twice := slices.Contains(folded[index[i]+1:], folded[index[i]])
		if slices.ContainsFunc(q.names(c), func(name string) bool { return spelt(name)(header.Cells[index[i]]) }) {
			twice = slices.ContainsFunc(header.Cells[index[i]+1:], spelt(header.Cell(index[i])))
		}
		if twice {
			return layout{}, q.file.Errorf(header.Line, "two columns are headed %q; rename one, or choose by number in a data block, as in columns = { %s = %d }",
				header.Cell(index[i]), c.Name, index[i]+1)
		}
	}
	return layout{header: header.Cells, first: at + 1, index: index}, nil
}

// byPosition reads a table that has no header, or one whose headings mean
// nothing to the caller.
func (q request) byPosition(rows []Row, at int) (layout, error) {
	l, top := layout{first: at}, rows[at]
	if q.standsOut(top, rows[at+1:]) {
		l.header, l.first = top.Cells, at+1
	}
	body := rows[l.first:]
	l.index, _ = q.match(nil)
	next := 0
	if q.columns[0].Looks != nil && !q.columns[0].Looks("1") && areNumbered(body) {
		next = 1
	}
	for i, c := range q.columns {
		if _, chosen := q.file.Options.Columns[c.Name]; chosen {
			continue
		}
		for slices.Contains(l.index, next) {
			next++
		}
		fits := c.Looks != nil && mostCells(body, next, c.Looks)
		switch {
		case c.Optional && (!fits || len(q.file.Options.Columns) > 0):
		case next >= widest(body) || c.Looks != nil && !fits && mostCells(body, next, anyCell):
			return layout{}, q.lacks(c, top)
		default:
			l.index[i] = next
		}
	}
	// Under unknown headings, position is a safe guide only if there is no choice.
	for i, c := range q.columns {
		_, chosen := q.file.Options.Columns[c.Name]
		if l.header != nil && !chosen && !c.Optional && top.filled() > slices.Max(l.index)+1 {
			return layout{}, q.lacks(q.columns[i], top)
		}
	}
	return l, nil
}

// areNumbered reports whether the first of three or more columns gives each row's
// rank, as in the word lists of the Leipzig Corpora Collection.
func areNumbered(rows []Row) bool {
	last := -1
	for _, row := range rows {
		n, err := strconv.Atoi(row.Cell(0))
		if err != nil || n <= last || row.filled() < 3 {
			return false
		}
		last = n
	}
	return len(rows) > 1 && mostCells(rows, 1, isNotNumber)
}

// standsOut reports whether a row is a header by its looks: words above
// numbers, Latin letters above another script, or the usual name of a column.
func (q request) standsOut(top Row, body []Row) bool {
	if top.filled() < 2 || slices.ContainsFunc(top.Cells, isNumber) || len(body) == 0 {
		return false
	}
	latin := !slices.ContainsFunc(top.Cells, isOtherScript)
	for i := range top.Cells {
		cell := top.Cell(i)
		all := func(test func(string) bool) bool {
			return share(body, func(r Row) bool { return test(r.Cell(i)) }) > 0.9
		}
		usual := slices.ContainsFunc(q.columns, func(c Column) bool { return fold(c.Name) == fold(cell) })
		if cell != "" && (usual || all(isNumber) || latin && len(body) > 1 && all(isOtherScript)) {
			return true
		}
	}
	return false
}

func isOtherScript(cell string) bool {
	return strings.ContainsFunc(cell, unicode.IsLetter) &&
		!strings.ContainsFunc(cell, func(r rune) bool { return unicode.Is(unicode.Latin, r) })
}

func anyCell(string) bool { return true }

// mostCells reports whether a column has cells, and at least half of them pass.
func mostCells(rows []Row, column int, test func(string) bool) bool {
	filled := share(rows, func(r Row) bool { return r.Cell(column) != "" })
	return filled > 0 && 2*share(rows, func(r Row) bool { return r.Cell(column) != "" && test(r.Cell(column)) }) >= filled
}

func widest(rows []Row) int {
	width := 0
	for _, row := range rows {
		width = max(width, len(row.Cells))
	}
	return width
}

func (q request) lacks(c Column, top Row) error {
	found := fmt.Sprintf("%.40q", top.Cells[:min(len(top.Cells), 30)])
	chosen := q.file.Options.Columns[c.Name]
	if q.format != "" {
		return q.file.Errorf(0, "is %s, and none of its entries gives the %s; its columns are %s", q.format, cmp.Or(chosen, c.Name), found)
	}
	if chosen != "" {
		return q.file.Errorf(top.Line, "`columns` asks for the heading %q, but the first row is %s", chosen, found)
	}
	return q.file.Errorf(top.Line, "found no %q column: the first row is %s; head a column %q, or name it in a data block, as in columns = { %s = \"its heading or number\" }",
		c.Name, found, c.Name, c.Name)
}
