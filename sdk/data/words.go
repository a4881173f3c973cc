package data

import (
	"iter"
	"slices"
	"strconv"
	"strings"
)

var (
	wordColumn = Column{
		Name:    "word",
		Aliases: []string{"words", "headword", "form", "word form", "lemma", "lexeme", "stem", "term", "token", "L2_orth"},
		Looks:   isNotNumber,
	}
	countColumn     = Column{Name: "count", Aliases: []string{"counts", "frequency", "freq"}, Optional: true, Looks: isCount}
	frequencyColumn = Column{
		Name: "count", Aliases: []string{"counts", "frequency", "freq", "relative frequency", "rel freq", "per million", "frequency per million", "fpm"},
		Optional: true, Looks: isFrequency,
	}
	glossColumn = Column{
		Name:     "gloss",
		Aliases:  []string{"glosses", "L2_gloss", "meaning", "english gloss", "gloss en", "concept", "english", "definition", "translation"},
		Optional: true, incidental: true,
	}
	spokenColumn = Column{Name: "pronunciation", Aliases: []string{"ipa", "L2_ipa"}, Optional: true, incidental: true}
	idColumn     = Column{Name: "id", Aliases: []string{"entry id", "guid"}, Optional: true, incidental: true}
)

// KeyColumn is the column that says what a row is about, in a table of any
// kind: the word of a list, or the source of a pair.
func KeyColumn() Column {
	return Column{Name: wordColumn.Name, Aliases: slices.Concat([]string{sourceColumn.Name}, wordColumn.Aliases, sourceColumn.Aliases)}
}

// Words is a word list: a table with a word column, a bare list, or lines of
// "word count" or "count word".
type Words struct{ File }

// Kind implements [Artefact].
func (Words) Kind() Kind { return tableKind("words", Lexicon{}.Kind()) }

// Word is a row of [Words].
type Word struct {
	Word  string
	Count int // 0 when not given
	POS   string
	// Filtered is the reason why a filter removed the word, or "".
	Filtered string
	// Gloss is the meaning, with senses parted as [Senses] expects. ID is the
	// row's or the LIFT entry's own. Homographs are rows that differ in these.
	Gloss, ID string
	// Pronunciation is the first in the row, in IPA without brackets or slashes, or "".
	Pronunciation string
}

// All streams the words in the file's order, repeats included. A headword such
// as "bank1", "school (n.)" or "doctor, physician" gives its bare forms, unless
// the file is [File.Verbatim].
func (w Words) All() iter.Seq2[Word, error] {
	columns := []Column{
		wordColumn, frequencyColumn,
		{Name: "pos", Aliases: []string{"upos", "part of speech"}, Optional: true},
		{Name: "filtered", Optional: true},
		glossColumn, idColumn, spokenColumn,
	}
	return parseHeadwords(w.File, columns, func(row Row, word string, first bool) (Word, error) {
		count, err := row.frequency()
		pronunciation := ""
		if all := pronunciations(unlessPlaceholder(row.Get("pronunciation")), word); first && len(all) > 0 {
			pronunciation = all[0]
		}
		// Copies let go of the row, whose other cells may be far longer.
		return Word{
			Word: strings.Clone(word), Count: count, POS: strings.Clone(row.Get("pos")), Filtered: strings.Clone(row.Get("filtered")),
			Gloss: strings.Clone(unlessPlaceholder(row.Get("gloss"))), ID: strings.Clone(row.Get("id")), Pronunciation: strings.Clone(pronunciation),
		}, err
	})
}

// Read returns all the words.
func (w Words) Read() ([]Word, error) { return Collect(w.All()) }

// Write writes the words, with only the columns that some word fills.
func (w Words) Write(words []Word) error {
	return writeFields(w.File, words, []field[Word]{
		{"word", func(w Word) string { return w.Word }, false},
		{"count", func(w Word) string { return unlessZero(w.Count, strconv.Itoa) }, true},
		{"pos", func(w Word) string { return w.POS }, true},
		{"filtered", func(w Word) string { return w.Filtered }, true},
		{"gloss", func(w Word) string { return w.Gloss }, true},
		{"id", func(w Word) string { return w.ID }, true},
		{"pronunciation", func(w Word) string { return w.Pronunciation }, true},
	}...)
}
