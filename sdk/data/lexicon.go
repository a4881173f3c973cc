package data

import (
	"iter"
	"strconv"
	"strings"
)

// Lexicon is a donor's word list: a frequency list, a bare list, CC-CEDICT,
// LIFT, or a table with a word column and perhaps counts, pronunciations and glosses.
type Lexicon struct{ File }

// Kind implements [Artefact].
func (Lexicon) Kind() Kind { return Kind{Name: "lexicon", Version: 1, Ext: ".tsv"} }

// Entry is a row of a [Lexicon]. Only Word is always there, and it may come
// again in other entries.
type Entry struct {
	Word string // simplified, in CC-CEDICT
	// Variant is another spelling: traditional, in CC-CEDICT, where it differs.
	Variant string
	Count   int
	// Pronunciation is IPA without the brackets or slashes around it, and the
	// first if there are several. In CC-CEDICT it is numbered pinyin.
	Pronunciation string
	// OtherPronunciations are the rest of those that share its cell.
	OtherPronunciations []string
	// Pinyin is set when Pronunciation is pinyin, as in "Bei3 jing1".
	Pinyin bool
	Gloss  string // senses are parted by "; " in CC-CEDICT and LIFT
}

// All streams the entries in the file's order.
func (l Lexicon) All() iter.Seq2[Entry, error] {
	columns := []Column{
		wordColumn, frequencyColumn,
		{Name: "pronunciation", Aliases: []string{"ipa", "L2_ipa", "transcription", "segments", "phones"}, Optional: true, Looks: isTranscription},
		{Name: "gloss", Aliases: []string{"L2_gloss", "meaning", "definition", "translation", "english"}, Optional: true, Looks: isNotNumber},
		{Name: "variant", Aliases: []string{"traditional"}, Optional: true},
		{Name: "pinyin", Optional: true},
	}
	l.signs = true // as frequency lists and Wiktionary do
	return parseHeadwords(l.File, columns, func(row Row, word string, first bool) (Entry, error) {
		count, err := row.frequency()
		e := Entry{Word: word, Count: count, Gloss: unlessPlaceholder(row.Get("gloss"))}
		if !first { // The other cells spell the first form.
			return e, err
		}
		e.Variant = unlessPlaceholder(row.Get("variant"))
		var sounds string
		e.Word, sounds = fromARPAbet(word, unlessPlaceholder(row.Get("pronunciation")))
		if all := pronunciations(sounds, word); len(all) > 0 {
			e.Pronunciation = all[0]
			e.OtherPronunciations = append(e.OtherPronunciations, all[1:]...)
		}
		if pinyin := row.Get("pinyin"); e.Pronunciation == "" && pinyin != "" {
			e.Pronunciation, e.Pinyin = pinyin, true
		}
		return e, err
	})
}

// Read returns all the entries.
func (l Lexicon) Read() ([]Entry, error) { return Collect(l.All()) }

// Write writes the entries as a table, with only the columns that some fill.
func (l Lexicon) Write(entries []Entry) error {
	pronunciation := func(pinyin bool) func(Entry) string {
		return func(e Entry) string {
			if e.Pinyin != pinyin {
				return ""
			}
			return strings.Join(append([]string{e.Pronunciation}, e.OtherPronunciations...), " ~ ")
		}
	}
	return writeFields(l.File, entries, []field[Entry]{
		{"word", func(e Entry) string { return e.Word }, false},
		{"variant", func(e Entry) string { return e.Variant }, true},
		{"count", func(e Entry) string { return unlessZero(e.Count, strconv.Itoa) }, true},
		{"pronunciation", pronunciation(false), true},
		{"pinyin", pronunciation(true), true},
		{"gloss", func(e Entry) string { return e.Gloss }, true},
	}...)
}
