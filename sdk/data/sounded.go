package data

import (
	"cmp"
	"strconv"
	"strings"
)

// SoundedLexicon is a lexicon that its language has read: each word once, in
// its standard spelling, with its sounds.
type SoundedLexicon struct{ File }

// Kind implements [Artefact].
func (SoundedLexicon) Kind() Kind {
	return tableKind("sounded_lexicon", Lexicon{}.Kind(), Words{}.Kind())
}

// SoundedEntry is a row of a [SoundedLexicon].
type SoundedEntry struct {
	Word string
	// Sounds holds the pronunciations as IPA segments, the likeliest first.
	Sounds [][]string
	Count  int
	// Headword is set when a list without counts has the word, as a dictionary
	// does. A frequency list holds inflected forms too.
	Headword bool
	Name     bool // every source that tells has it as a proper name
	Gloss    string
}

// Read returns all the entries.
func (l SoundedLexicon) Read() ([]SoundedEntry, error) {
	columns := []Column{{Name: "word"}, {Name: "sounds"}, {Name: "count"}, {Name: "headword"}, {Name: "name"}, {Name: "gloss"}}
	return Collect(parseRows(l.File, columns, func(row Row) (SoundedEntry, error) {
		count, countErr := row.Int("count")
		headword, headwordErr := row.Bool("headword")
		name, nameErr := row.Bool("name")
		e := SoundedEntry{Word: row.Get("word"), Count: count, Headword: headword, Name: name, Gloss: row.Get("gloss")}
		for sounds := range strings.SplitSeq(row.Get("sounds"), " | ") {
			e.Sounds = append(e.Sounds, strings.Fields(sounds))
		}
		return e, cmp.Or(countErr, headwordErr, nameErr)
	}))
}

// Write writes the entries, with spaces between segments and " | " between
// pronunciations.
func (l SoundedLexicon) Write(entries []SoundedEntry) error {
	flag := map[bool]string{true: "1"}
	header := []string{"word", "sounds", "count", "headword", "name", "gloss"}
	return writeRows(l.File, header, entries, func(e SoundedEntry) []string {
		sounds := make([]string, len(e.Sounds))
		for i, segments := range e.Sounds {
			sounds[i] = strings.Join(segments, " ")
		}
		return []string{e.Word, strings.Join(sounds, " | "), unlessZero(e.Count, strconv.Itoa), flag[e.Headword], flag[e.Name], e.Gloss}
	})
}
