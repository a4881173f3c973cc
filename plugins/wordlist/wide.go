package wordlist

import (
	"slices"

	"github.com/etymon-nlp/etymon/sdk/data"
	"github.com/etymon-nlp/etymon/sdk/lang/iso"
)

// lengthen rewrites a table that has a row for each concept and a column for each
// language as one with a row for each form. It reports false for any other table.
func lengthen(wide, long data.File) (isWide bool, err error) {
	concept := data.Column{Name: "concept", Aliases: conceptHeadings}
	table, err := wide.OpenTable(concept, optional("id", "no", "number", "#"), fieldColumn, categoryColumn,
		optional("note", "notes", "comment", "comments", "remarks"), optional("source", "sources"))
	if err != nil {
		return false, nil //nolint:nilerr // The caller has the error that matters, from reading it as a long table.
	}
	defer table.Close()
	places, languages := table.Others()
	// Dialects and proto-languages have no code, so two known names vouch for the rest.
	known := slices.DeleteFunc(slices.Clone(languages), func(name string) bool {
		_, ok := iso.Code(name)
		return !ok
	})
	if len(known) < 2 {
		return false, nil
	}
	var rows [][]string
	for row, err := range table.Rows() {
		if err != nil {
			return true, err
		}
		for k, place := range places {
			cell := row.Cell(place)
			if isGap(cell) {
				continue
			}
			if err := data.CheckWord("form", cell); err != nil {
				return true, row.Errorf("under %s, %w", languages[k], err)
			}
			rows = append(rows, []string{languages[k], row.Get("concept"), cell, row.Get("field"), row.Get("category"), row.Get("note"), row.Get("source")})
		}
	}
	return true, long.WriteTable([]string{"language", "concept", "form", "field", "category", "note", "source"}, rows)
}
