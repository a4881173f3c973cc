package data

import "slices"

// Dictionary is a bilingual dictionary: a table of headwords and translations,
// with whatever other columns its maker keeps.
type Dictionary struct{ File }

// Kind implements [Artefact].
func (Dictionary) Kind() Kind { return tableKind("dictionary", Words{}.Kind()) }

// Glossary is the content of a [Dictionary].
type Glossary struct {
	Header []string // as written; nil if the file has none
	// WordColumn and TranslationColumn are places in Header and in the cells.
	WordColumn, TranslationColumn int
	Entries                       []GlossaryEntry
	// LIFT is set for such a dictionary, whose translations are glosses and never etymons.
	LIFT bool
}

// GlossaryEntry is a row of a [Dictionary].
type GlossaryEntry struct {
	Word, Translation string   // the headword's first form; either is empty for a placeholder
	Cells             []string // the whole row as written
}

// Read returns every row, so that the dictionary can be written back whole.
func (d Dictionary) Read() (Glossary, error) {
	word := wordColumn
	word.Aliases = slices.Concat(word.Aliases, []string{"source", "src"})
	t, err := d.OpenTable(word, Column{
		Name:    "translation",
		Aliases: []string{"target", "tgt", "gloss", "meaning", "definition", "equivalent", "L2_gloss", "candidate"},
	})
	if err != nil {
		return Glossary{}, err
	}
	defer t.Close()
	g := Glossary{Header: t.Header(), WordColumn: t.Index("word"), TranslationColumn: t.Index("translation"), LIFT: t.format == liftFormat}
	for row, err := range t.Rows() {
		if err != nil {
			return Glossary{}, err
		}
		if _, err := row.optionalWord("word"); err != nil {
			return Glossary{}, err
		}
		g.Entries = append(g.Entries, GlossaryEntry{Word: row.Headword("word"), Translation: unlessPlaceholder(row.Get("translation")), Cells: row.Cells})
	}
	return g, nil
}

// Write writes each entry's Cells as they are. An entry without Cells gets its
// Word and Translation in their columns, and the zero Glossary has just those.
func (d Dictionary) Write(g Glossary) error {
	if g.WordColumn == g.TranslationColumn {
		g.Header, g.WordColumn, g.TranslationColumn = []string{"word", "translation"}, 0, 1
	}
	width := max(len(g.Header), g.WordColumn+1, g.TranslationColumn+1)
	return writeRows(d.File, g.Header, g.Entries, func(e GlossaryEntry) []string {
		cells := make([]string, max(width, len(e.Cells)))
		if copy(cells, e.Cells) == 0 {
			cells[g.WordColumn], cells[g.TranslationColumn] = e.Word, e.Translation
		}
		return cells
	})
}
