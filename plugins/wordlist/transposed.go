package wordlist

import (
	"slices"
	"strings"
	"unicode"

	"github.com/etymon-nlp/etymon/sdk"
	"github.com/etymon-nlp/etymon/sdk/data"
)

// aboutLanguage lists the headings that may stand before or after the concepts in the row of a
// language. Between concepts they are concepts too, as family and number are in many lists.
var aboutLanguage = slices.Concat(noteHeadings, []string{
	"id", "no", "#", "family", "language family", "branch", "group", "subgroup", "code", "iso", "iso code", "iso 639-3", "iso639p3code",
	"glottocode", "country", "region", "location", "speaker", "source", "sources", "reference",
	"area", "macroarea", "latitude", "longitude", "lat", "lon", "date",
})

// A transposedTable has a row for each language and a column for each concept.
type transposedTable struct {
	header   data.Row
	rows     []data.Row
	concepts []int
	// The places of what is said of a language. The last two may be -1.
	language, variety, family int
	ipa                       map[int]int // the place of a concept's transcriptions
}

// openTransposed returns nil if the table is not of that kind.
func openTransposed(file data.File) *transposedTable {
	table, err := file.OpenTable()
	if err != nil {
		return nil // Reading it as a long table reports the error.
	}
	defer table.Close()
	t := &transposedTable{header: data.Row{Cells: table.Header()}, variety: -1, family: -1, ipa: map[int]int{}}
	headed := func(names ...string) int {
		for _, name := range names {
			if at := slices.IndexFunc(t.header.Cells, func(h string) bool { return strings.EqualFold(strings.TrimSpace(h), name) }); at >= 0 {
				return at
			}
		}
		return -1
	}
	t.language = headed(append([]string{languageHeading.Name}, languageHeading.Aliases...)...)
	t.rows, err = data.Collect(table.Rows())
	if t.language < 0 && mostlyLanguages(t.column(0)) && !mostlyLanguages(t.header.Cells) {
		t.language = 0
	}
	names := slices.DeleteFunc(t.column(t.language), isGap)
	if len(slices.Compact(slices.Sorted(slices.Values(names)))) < len(names) { // Otherwise the bare name serves, and finds its pack.
		t.variety = headed(varietyHeadings...)
	}
	// A long table names each language again and again, or once above a run of blanks.
	distinct := map[string]bool{}
	for _, row := range t.rows {
		if !isGap(row.Cell(t.language)) {
			distinct[t.name(row.Cell(t.language), row)] = true
		}
	}
	if err != nil || len(distinct) < 2 || 2*len(distinct) <= len(t.rows) {
		return nil
	}
	t.findConcepts()
	t.trim()
	if at := headed("family", "language family"); !slices.Contains(t.concepts, at) {
		t.family = at
	}
	// In "English, German, Dialect", the last is one more language.
	if len(t.concepts) > 0 && t.concepts[0] < t.language && (isLanguageName(t.header.Cell(t.concepts[0])) || t.concepts[0] == headed("concept", "gloss", "meaning")) {
		return nil
	}
	// A long table of one concept has as many rows, but heads its words and few other columns.
	const mostOfLong = 20
	long := headed(slices.Concat([]string{formHeading.Name, "concept", "gloss", english}, formHeading.Aliases)...) >= 0
	if len(t.concepts) < 2 || long && t.language != headed("concept", "gloss", english) && len(t.concepts) <= mostOfLong {
		return nil
	}
	return t
}

// name keeps apart the varieties of one language.
func (t *transposedTable) name(language string, row data.Row) string {
	if t.variety == t.language || isGap(row.Cell(t.variety)) {
		return language
	}
	return language + " (" + row.Cell(t.variety) + ")"
}

// findConcepts takes the columns of words, but not those that go with the concept before them.
func (t *transposedTable) findConcepts() {
	last := -1
	for place := range t.header.Cells {
		heading, owner := t.header.Cell(place), t.header.Cell(last)
		is := func(kinds ...string) bool {
			return companion(owner, kinds...)(heading) || companion("", kinds...)(heading)
		}
		hasWord := slices.ContainsFunc(t.column(place), func(cell string) bool { return strings.ContainsFunc(cell, unicode.IsLetter) })
		switch {
		case place == t.language || place == t.variety || heading == "" || !hasWord:
		case is(transcriptionHeadings...):
			t.ipa[last] = place
		case !is("cogid", "cognate class") && !companion(owner, noteHeadings...)(heading):
			t.concepts, last = append(t.concepts, place), place
		}
	}
}

func (t *transposedTable) column(place int) (cells []string) {
	for _, row := range t.rows {
		cells = append(cells, row.Cell(place))
	}
	return cells
}

func mostlyLanguages(cells []string) bool {
	known := 0
	for _, cell := range cells {
		if isLanguageName(strings.TrimSpace(cell)) {
			known++
		}
	}
	return 2*known > len(cells)
}

// trim takes the columns about the language off both ends of the concepts.
func (t *transposedTable) trim() {
	about := func(place int) bool {
		heading := strings.ToLower(t.header.Cell(place))
		return slices.Contains(aboutLanguage, heading) || slices.Contains(languageHeading.Aliases, heading)
	}
	for len(t.concepts) > 0 && about(t.concepts[0]) {
		t.concepts = t.concepts[1:]
	}
	for len(t.concepts) > 0 && about(t.concepts[len(t.concepts)-1]) {
		t.concepts = t.concepts[:len(t.concepts)-1]
	}
}

// writeLong gives each cell a row. A row that names no language goes on with the one above.
func (t *transposedTable) writeLong(ctx *sdk.Context, long data.File) error {
	var names []string
	for _, place := range t.concepts {
		names = append(names, t.header.Cell(place))
	}
	ctx.Notef("Each row is read as a language, and these columns as concepts: %s.", some(names, 12, ", "))
	var cells [][]string
	var language, name, family string
	for _, row := range t.rows {
		if row.Cell(t.language) != "" {
			language, family = row.Cell(t.language), row.Cell(t.family)
		}
		if language == "" {
			return row.Errorf("the row names no language")
		}
		if row.Cell(t.language)+row.Cell(t.variety) != "" {
			name = t.name(language, row)
		}
		for k, place := range t.concepts {
			cell := row.Cell(place)
			if isGap(cell) {
				continue
			}
			if err := checkCell(row, cell, names[k]); err != nil {
				return err
			}
			transcription := ""
			if at, ok := t.ipa[place]; ok {
				transcription = row.Cell(at)
			}
			cells = append(cells, []string{name, names[k], oneLine(cell), oneLine(transcription), family})
		}
	}
	return writeFilled(long, cells, "ipa", "family")
}
