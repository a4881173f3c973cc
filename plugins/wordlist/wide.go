package wordlist

import (
	"slices"

	"github.com/etymon-nlp/etymon/sdk/data"
	"github.com/etymon-nlp/etymon/sdk/lang/iso"
)

// lengthen rewrites a table that has a row for each concept and a column for each language
// as one with a row for each form. It returns the languages, and none for any other table.
func (r *reader) lengthen(wide, long data.File) (languages []string, err error) {
	columns := slices.DeleteFunc(r.columns(), func(c data.Column) bool { return c.Name == "form" })
	table, err := wide.OpenTable(append(columns, optional("number", "no", "#"), optional("page"),
		optional("note", "notes", "comment", "comments", "remarks"), optional("source", "sources"))...)
	if err != nil {
		return nil, nil //nolint:nilerr // The caller has the error that matters, from reading it as a long table.
	}
	defer table.Close()
	places, languages := table.Others()
	// Dialects and proto-languages have no code, so two known names vouch for the rest.
	// Codes do not, since lat and lon are some.
	named := slices.DeleteFunc(slices.Clone(languages), func(name string) bool {
		code, ok := iso.Code(name)
		return !ok || len(name) <= len(code)
	})
	if len(named) < 2 || table.Has("language") || !table.Has("concept") {
		return nil, nil
	}
	var rows [][]string
	for row, err := range table.Rows() {
		if err != nil {
			return languages, err
		}
		for k, place := range places {
			cell := row.Cell(place)
			if isGap(cell) {
				continue
			}
			if err := data.CheckWord("form", cell); err != nil {
				return languages, row.Errorf("under %s, %w", languages[k], err)
			}
			rows = append(rows, []string{languages[k], row.Get("concept"), cell, row.Get("gloss"), row.Get("field"), row.Get("category"), row.Get("note"), row.Get("source")})
		}
	}
	return languages, long.WriteTable([]string{"language", "concept", "form", "gloss", "field", "category", "note", "source"}, rows)
}
