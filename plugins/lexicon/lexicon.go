// Package lexicon holds the stage that reads a donor's word lists.
package lexicon

import (
	"cmp"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"

	"github.com/etymon-nlp/etymon/sdk"
	"github.com/etymon-nlp/etymon/sdk/data"
	"github.com/etymon-nlp/etymon/sdk/lang"
	"github.com/etymon-nlp/etymon/sdk/lang/ipa"
)

// Stages returns the stages of this package.
func Stages() []sdk.Part { return []sdk.Part{Read} }

type settings struct {
	MaxSounds int `min:"1" max:"100" doc:"Entries with more sounds than this are phrases, and are skipped."`
}

type inputs struct {
	Language lang.Language  `doc:"The language of the lists."`
	Files    []data.Lexicon `doc:"Frequency lists, bare lists, CC-CEDICT, or tables with a word column and perhaps counts, IPA and glosses."`
}

type outputs struct {
	Lexicon data.SoundedLexicon `doc:"Each word once, in its standard spelling, with its sounds, count and gloss."`
	Words   int                 `doc:"How many words it holds."`
	Skipped int                 `doc:"How many entries were skipped."`
}

// Read is the stage "lexicon".
var Read = sdk.Define("lexicon", `Merge a language's word lists, and work out how each word sounds.

Spellings that the language treats as one word become one entry, with their
counts added. Entries in a foreign script are skipped and counted. A list's own
IPA is used where the spelling leaves sounds open; otherwise the spelling is
read, as it is by those who borrow from print.`,
	settings{MaxSounds: 32}, read)

func read(ctx *sdk.Context, s settings, in inputs, out *outputs) error {
	m := merger{settings: s, language: in.Language, places: map[string]int{}, broad: map[string]string{}}
	for i, file := range in.Files {
		entries, err := file.Read()
		if err != nil {
			return err
		}
		kept, err := m.add(entries)
		if err != nil {
			return err
		}
		if name := in.Language.Info().Name; kept == 0 {
			return file.Errorf(0, "has no words in the script of %s", name)
		} else if 2*kept < len(entries) {
			ctx.Warnf("only %d of the %d entries of list %d are words of %s; is it the right list?", kept, len(entries), i+1, name)
		}
		ctx.Progress(i+1, len(in.Files))
	}
	entries := make([]data.SoundedEntry, len(m.words))
	for i, w := range m.words {
		entries[i] = w.entry()
	}
	out.Words, out.Skipped = len(entries), m.foreign+m.long
	ctx.Notef("%d words; skipped %d entries in a foreign script and %d too long", out.Words, m.foreign, m.long)
	return out.Lexicon.Write(entries)
}

type merger struct {
	settings
	language      lang.Language
	places        map[string]int    // by normal form
	broad         map[string]string // the segment that stands for each that was met
	words         []word
	foreign, long int
}

type word struct {
	data.SoundedEntry
	listed        [][]string // pronunciations that the lists give
	proper, plain bool
}

// add merges one list in, and returns how many of its entries were words.
func (m *merger) add(entries []data.Entry) (kept int, err error) {
	spellings := make([]string, len(entries))
	for i, e := range entries {
		spellings[i] = e.Word
	}
	readings, err := m.language.Read(spellings)
	if err != nil {
		return 0, err
	}
	generic := m.language.Info().Generic
	for _, r := range readings {
		for _, sounds := range r.Sounds {
			for _, segment := range sounds {
				m.broad[segment] = segment
			}
		}
	}
	// Capitals mark names only in a list that has small letters too.
	cased := slices.ContainsFunc(spellings, func(s string) bool { return unicode.IsLower(first(s)) })
	for i, e := range entries {
		r := readings[i]
		var listed []string
		if !e.Pinyin && e.Pronunciation != "" && (generic || slices.ContainsFunc(r.Sounds, isOpen)) {
			if segments, unknown := ipa.Segment(e.Pronunciation); len(unknown) == 0 && len(segments) <= m.MaxSounds {
				listed = m.broaden(segments)
			}
		}
		switch unread := len(r.Sounds) == 0 || len(r.Unknown) > 0; {
		case unread && (!generic || listed == nil):
			m.foreign++
			continue
		case unread:
			r.Sounds = nil
		case len(r.Sounds[0]) > m.MaxSounds:
			m.long++
			continue
		}
		kept++
		m.word(r).merge(e, listed, cased && unicode.IsUpper(first(e.Word)))
	}
	return kept, nil
}

// broaden drops the diacritics of a narrow transcription where the language's own
// readings do without them, so that one sound is not learned as several.
func (m *merger) broaden(segments []string) []string {
	if m.language.Info().Generic {
		return segments
	}
	for i, segment := range segments {
		if _, ok := m.broad[segment]; !ok {
			m.broad[segment] = strings.Map(func(r rune) rune {
				if r != 'ː' && unicode.In(r, unicode.Mn, unicode.Lm) {
					return -1
				}
				return r
			}, norm.NFD.String(segment))
		}
		segments[i] = cmp.Or(m.broad[segment], segment)
	}
	return segments
}

func (m *merger) word(r lang.Reading) *word {
	place, ok := m.places[r.Normal]
	if !ok {
		place = len(m.words)
		m.places[r.Normal] = place
		m.words = append(m.words, word{})
	}
	w := &m.words[place]
	// Lists put the commonest spelling first, but a dictionary's is the standard.
	if !w.Headword {
		w.Word, w.Sounds = r.Standard, r.Sounds
	}
	return w
}

func (w *word) merge(e data.Entry, listed []string, capital bool) {
	w.Count += e.Count
	w.Headword = w.Headword || e.Count == 0
	if listed != nil && !slices.ContainsFunc(w.listed, func(s []string) bool { return slices.Equal(s, listed) }) {
		w.listed = append(w.listed, listed)
	}
	if e.Pinyin {
		capital = unicode.IsUpper(first(e.Pronunciation))
	}
	if capital {
		w.proper = true
	} else if e.Count == 0 && (e.Pinyin || unicode.IsLower(first(e.Word))) {
		w.plain = true
	}
	const glossLength = 100 // enough for the main senses
	if gloss, _, _ := strings.Cut(e.Gloss, "\n"); gloss != "" && len(w.Gloss) < glossLength {
		letters := []rune(strings.TrimPrefix(w.Gloss+"; "+gloss, "; "))
		w.Gloss = string(letters[:min(len(letters), glossLength)])
	}
}

func (w *word) entry() data.SoundedEntry {
	const most = 4
	e := w.SoundedEntry
	e.Name = w.proper && !w.plain
	e.Sounds = slices.Concat(w.listed[:min(len(w.listed), most-1)], e.Sounds)
	e.Sounds = e.Sounds[:min(len(e.Sounds), most)]
	return e
}

func isOpen(sounds []string) bool { return slices.Contains(sounds, lang.OpenVowel) }

func first(s string) rune {
	r, _ := utf8.DecodeRuneInString(s)
	return r
}
