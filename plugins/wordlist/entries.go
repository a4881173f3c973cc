package wordlist

import (
	"cmp"
	"strconv"
	"strings"

	"github.com/etymon-nlp/etymon/plugins/lib/cognate"
	"github.com/etymon-nlp/etymon/sdk/data"
)

// Cognates is a word list with the sets that cognate_find gave it.
type Cognates struct{ data.File }

// Kind implements [data.Artefact].
func (Cognates) Kind() data.Kind {
	return data.Kind{Name: "cognates", Version: 1, Ext: ".tsv", Also: []data.Kind{data.Table{}.Kind()}}
}

// entry is a row of [Cognates].
type entry struct {
	id, language, family, concept, gloss, form string

	set       int
	alignment []string
	parts     []int // the set of each morpheme, if any word has two
	xenolog   int   // 0 for none
	loan      float64
	// A likely loan has the id of the word that it is most like, and the grounds.
	source, reason string
}

var entryHeader = []string{"id", "cogid", "alignment", "language", "concept", "form", "cogids", "borid", "loan", "source", "reason", "family", "gloss"}

func (c Cognates) write(entries []entry) error {
	table, err := c.CreateTable(entryHeader...)
	if err != nil {
		return err
	}
	for _, e := range entries {
		table.Write(e.id, strconv.Itoa(e.set), strings.Join(e.alignment, " "), e.language, e.concept, e.form,
			joinNumbers(e.parts), strconv.Itoa(e.xenolog), strconv.FormatFloat(e.loan, 'f', 3, 64), e.source, e.reason, e.family, e.gloss)
	}
	return table.Close()
}

func joinNumbers(numbers []int) string {
	var cells []string
	for _, n := range numbers {
		cells = append(cells, strconv.Itoa(n))
	}
	return strings.Join(cells, " ")
}

// read takes a table that a person may have corrected, so it checks that the sets are still aligned.
func (c Cognates) read() ([]entry, error) {
	const required = 5
	var columns []data.Column
	for k, name := range entryHeader {
		columns = append(columns, data.Column{Name: name, Optional: k >= required})
	}
	var entries []entry
	first := map[int]entry{}
	for row, err := range c.Rows(columns...) {
		if err != nil {
			return nil, err
		}
		e, err := parseEntry(row)
		if err != nil {
			return nil, err
		}
		other, seen := first[e.set]
		switch {
		case e.set == 0 || len(e.alignment) == 0:
			return nil, row.Errorf("the word needs a cogid from 1, and an alignment")
		case !seen:
			first[e.set] = e
		case len(other.alignment) != len(e.alignment):
			return nil, row.Errorf("the alignment has %d columns, but that of %q in the same set has %d", len(e.alignment), other.id, len(other.alignment))
		case other.concept != e.concept:
			return nil, row.Errorf("the set %d is also that of the concept %q; a set has one concept", e.set, other.concept)
		}
		entries = append(entries, e)
	}
	return entries, nil
}

func parseEntry(row data.Row) (entry, error) {
	e := entry{
		id: row.Get("id"), language: row.Get("language"), family: row.Get("family"), concept: row.Get("concept"), form: row.Get("form"),
		gloss: cmp.Or(row.Get("gloss"), row.Get("concept")), alignment: strings.Fields(row.Get("alignment")), source: row.Get("source"), reason: row.Get("reason"),
	}
	for part := range strings.FieldsSeq(row.Get("cogids")) {
		n, err := strconv.Atoi(part)
		if err != nil {
			return e, row.Errorf("the cogids must be numbers, but one is %q", part)
		}
		e.parts = append(e.parts, n)
	}
	var errs [3]error
	e.set, errs[0] = row.Int("cogid")
	e.xenolog, errs[1] = row.Int("borid")
	e.loan, errs[2] = row.Float("loan")
	return e, cmp.Or(errs[:]...)
}

// setsOf lists the entries of each set, in order of appearance.
func setsOf(entries []entry) [][]int {
	return groupBy(len(entries), func(i int) int { return entries[i].set })
}

// groupBy lists the numbers below n that share a key, in order of appearance.
func groupBy[K comparable](n int, key func(i int) K) [][]int {
	numbers, groups := map[K]int{}, make([]int, n)
	for i := range groups {
		k := key(i)
		groups[i] = cmp.Or(numbers[k], len(numbers)+1)
		numbers[k] = groups[i]
	}
	return cognate.Members(groups)
}
