package wordlist

import (
	"slices"
	"strings"
	"unicode"

	"github.com/etymon-nlp/etymon/sdk"
	"github.com/etymon-nlp/etymon/sdk/data"
	"github.com/etymon-nlp/etymon/sdk/lang/iso"
)

// A languageColumn is a column of words in a wide table.
type languageColumn struct {
	name  string
	place int
	ipa   int // the place of their transcriptions, or -1
}

// isLanguageName reports whether a language has that name. A code does not count, since lat and lon are some.
func isLanguageName(name string) bool {
	code, ok := iso.Code(name)
	return ok && len(name) > len(code)
}

// lengthen rewrites a table that has a row for each concept and a column for each language
// as one with a row for each cell. It reports whether the table is of that kind.
func (r *reader) lengthen(ctx *sdk.Context, wide, long data.File) (bool, error) {
	columns := slices.DeleteFunc(withoutAliases(r.columns(), append([]string{english}, varietyHeadings...)...), func(c data.Column) bool { return c.Name == "form" })
	table, err := wide.OpenTable(append(columns, optional("number", "no", "#"), optional("page"),
		optional(noteHeadings[0], noteHeadings[1:]...), optional("source", "sources"))...)
	if err == nil && table.Header() == nil { // Every heading is a language.
		defer table.Close()
		table, err = wide.OpenTable()
	}
	if err != nil {
		return false, nil //nolint:nilerr // The caller has the error that matters, from reading it as a long table.
	}
	defer table.Close()
	if table.Has("language") {
		return false, nil
	}
	rows, err := data.Collect(table.Rows())
	languages := languageColumns(table, rows)
	if err != nil || len(languages) < 2 {
		return false, err
	}
	var names []string
	known := 0
	for _, c := range languages {
		names = append(names, c.name)
		if isLanguageName(c.name) {
			known++
		}
	}
	// Dialects and proto-languages have no code, so two known names vouch for the rest.
	switch {
	case !table.Has("concept") && (!isLanguageName(languages[0].name) || known < 2 && len(languages) < 3):
		return false, nil
	case known < 2 && slices.ContainsFunc(aboutOneWord, table.Has):
		return false, nil
	case known < 2:
		ctx.Warnf("No column is headed form, so these are read as languages: %s. If they are not, head the words' column form.", strings.Join(names, ", "))
	default:
		ctx.Notef("These columns are read as languages: %s.", strings.Join(names, ", "))
	}
	concepts := table.Index("concept")
	if !table.Has("concept") {
		concepts = languages[0].place
		ctx.Notef("%s also names the concepts. Head it concept if it is not to be compared.", names[0])
	}
	return true, writeLong(long, rows, concepts, table.Has("concept"), languages)
}

var (
	transcriptionHeadings = []string{"ipa", "tokens", "segments"}
	noteHeadings          = []string{"note", "notes", "comment", "comments", "remarks"}
)

// companion tests whether a heading belongs to another's column, as "Tongan IPA" and "Tongan (notes)" do.
func companion(owner string, kinds ...string) func(heading string) bool {
	return func(heading string) bool {
		rest, ok := strings.CutPrefix(strings.ToLower(heading), strings.ToLower(owner))
		return ok && slices.Contains(kinds, strings.Trim(rest, " _-:()"))
	}
}

// languageColumns returns the columns of words that have no other use.
func languageColumns(table *data.TableReader, rows []data.Row) (columns []languageColumn) {
	places, names := table.Others()
	for k, place := range places {
		if slices.ContainsFunc(names, func(language string) bool {
			return companion(language, slices.Concat(transcriptionHeadings, noteHeadings, []string{"source", "gloss"})...)(names[k])
		}) {
			continue
		}
		c := languageColumn{names[k], place, -1}
		if at := slices.IndexFunc(names, companion(c.name, transcriptionHeadings...)); at >= 0 {
			c.ipa = places[at]
		}
		if isLanguageName(c.name) || holdsWords(rows, place) {
			columns = append(columns, c)
		}
	}
	return columns
}

// holdsWords reports whether a column's cells are mostly different words, unlike
// numbers, ticks and parts of speech.
func holdsWords(rows []data.Row, place int) bool {
	words, cells := map[string]bool{}, 0
	for _, row := range rows {
		cell := row.Cell(place)
		if isGap(cell) {
			continue
		}
		cells++
		if strings.ContainsFunc(cell, unicode.IsLetter) {
			words[cell] = true
		}
	}
	return 2*len(words) > cells
}

// oneLine keeps apart the words that a cell has on several lines, since a written table has no line breaks.
func oneLine(cell string) string { return strings.ReplaceAll(cell, "\n", "; ") }

// checkCell finds a cell's faults while its line and heading are known.
func checkCell(row data.Row, cell, heading string) error {
	words := synonyms(cell)
	if len(words) > maxSynonyms {
		return row.Errorf("the cell under %s has more than the limit of %d words", heading, maxSynonyms)
	}
	for _, word := range words {
		if err := data.CheckWord("form", word); err != nil {
			return row.Errorf("under %s, %w", heading, err)
		}
	}
	return nil
}

// writeLong takes a blank in a column headed concept for the one above, as under a merged cell.
// Any other row that lacks a concept is named after its first word.
func writeLong(long data.File, rows []data.Row, concepts int, headed bool, languages []languageColumn) error {
	var cells [][]string
	var concept string
	for _, row := range rows {
		if cell := row.Cell(concepts); cell != "" || !headed {
			concept = cell
		}
		for _, language := range languages {
			cell := row.Cell(language.place)
			if isGap(cell) {
				continue
			}
			if err := checkCell(row, cell, language.name); err != nil {
				return err
			}
			if isGap(concept) {
				concept = synonyms(cell)[0] + " (" + language.name + ")" // German Gift is not English gift
			}
			cells = append(cells, []string{language.name, concept, oneLine(cell), oneLine(row.Cell(language.ipa)), row.Get("gloss"), row.Get("field"), row.Get("category"), row.Get("note"), row.Get("source")})
		}
	}
	return writeFilled(long, cells, "ipa", "gloss", "field", "category", "note", "source")
}

// writeFilled writes rows of language, concept, form, and those of the other columns
// that hold anything. The list is given back with its columns, so it must gain no empty ones.
func writeFilled(long data.File, cells [][]string, others ...string) error {
	const required = 3
	header := append([]string{"language", "concept", "form"}, others...)
	for k := len(header) - 1; k >= required; k-- {
		if slices.ContainsFunc(cells, func(row []string) bool { return row[k] != "" }) {
			continue
		}
		header = slices.Delete(header, k, k+1)
		for i, row := range cells {
			cells[i] = slices.Delete(row, k, k+1)
		}
	}
	return long.WriteTable(header, cells)
}
