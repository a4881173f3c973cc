package data

import (
	"cmp"
	"iter"
	"slices"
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
	// Sounds holds the pronunciations as IPA segments: those that the lists give,
	// and then those of the spelling.
	Sounds [][]string
	Count  int
	// Headword is set when a list without counts has the word, as a dictionary
	// does. A frequency list holds inflected forms too.
	Headword bool
	Name     bool   // every source that tells has it as a proper name
	Gloss    string // senses are parted by "; "
}

// Read returns all the entries.
func (l SoundedLexicon) Read() (all []SoundedEntry, err error) {
	var readings slab[[]string]
	var segments slab[string]
	for e, err := range l.Entries() {
		if err != nil {
			return nil, err
		}
		e.Sounds = readings.clone(e.Sounds)
		for i, sounds := range e.Sounds {
			e.Sounds[i] = segments.clone(sounds)
		}
		all = append(all, e)
	}
	return all, nil
}

// slab makes many short slices out of few allocations.
type slab[T any] []T

func (s *slab[T]) clone(items []T) []T {
	const slabItems = 4096
	if cap(*s)-len(*s) < len(items) {
		*s = make([]T, 0, max(slabItems, len(items)))
	}
	*s = append(*s, items...)
	return slices.Clip((*s)[len(*s)-len(items):])
}

// Entries streams the entries. Each one's Sounds last only until the next.
func (l SoundedLexicon) Entries() iter.Seq2[SoundedEntry, error] {
	columns := []Column{{Name: "word"}, {Name: "sounds"}, {Name: "count"}, {Name: "headword"}, {Name: "name"}, {Name: "gloss"}}
	var readings [][]string
	var segments []string
	return parseRows(l.File, columns, func(row Row) (SoundedEntry, error) {
		count, countErr := row.Int("count")
		headword, headwordErr := row.Bool("headword")
		name, nameErr := row.Bool("name")
		readings, segments = readings[:0], segments[:0]
		for sounds := range strings.SplitSeq(row.Get("sounds"), " | ") {
			first := len(segments)
			segments = slices.AppendSeq(segments, strings.FieldsSeq(sounds))
			readings = append(readings, segments[first:])
		}
		e := SoundedEntry{Word: row.Get("word"), Sounds: readings, Count: count, Headword: headword, Name: name, Gloss: row.Get("gloss")}
		return e, cmp.Or(countErr, headwordErr, nameErr)
	})
}

// Write writes the entries, with spaces between segments and " | " between
// pronunciations.
func (l SoundedLexicon) Write(entries []SoundedEntry) error {
	flag := map[bool]string{true: "1"}
	header := []string{"word", "sounds", "count", "headword", "name", "gloss"}
	var sounds []byte
	return writeRows(l.File, header, entries, func(e SoundedEntry) []string {
		sounds = sounds[:0]
		for i, segments := range e.Sounds {
			if i > 0 {
				sounds = append(sounds, " | "...)
			}
			for j, segment := range segments {
				if j > 0 {
					sounds = append(sounds, ' ')
				}
				sounds = append(sounds, segment...)
			}
		}
		return []string{e.Word, string(sounds), unlessZero(e.Count, strconv.Itoa), flag[e.Headword], flag[e.Name], e.Gloss}
	})
}
