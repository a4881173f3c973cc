package lexicon

import (
	"cmp"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/sync/errgroup"

	"github.com/etymon-nlp/etymon/sdk/data"
	"github.com/etymon-nlp/etymon/sdk/lang"
)

// merger gathers the entries of a language's lists by their normal spelling.
type merger struct {
	settings
	language      lang.Language
	threads       int
	notation      *notation
	syllables     syllables
	byNormal      map[string]*word
	words         []*word
	foreign, long int // entries that were skipped
}

// word is what the lists have said of one word. Its Sounds are the spelling's.
type word struct {
	data.SoundedEntry
	listed        [][]string // pronunciations that the lists give
	senses        []sense
	pinyin        bool // listed was read from pinyin, and so is in the pack's notation
	asWritten     bool // Word and Sounds are the reading of the normal spelling
	proper, plain bool // some entry has it as a name; as a common word
}

// list is what is known of a word list so far.
type list struct {
	entries, kept int
	legible       int  // kept entries that the language can at least begin to read
	cased         bool // it has small letters
	// capitalised waits for the list's end, since capitals mark names only in a cased list.
	capitalised []*word
	// transcribed counts the entries that can be read only as transcriptions. Those without
	// a pronunciation wait too, since they are foreign unless most of the list is so.
	transcribed int
	waiting     []data.Entry
}

func (l list) isTranscription() bool { return 2*l.transcribed > l.entries }

func (m *merger) addList(file data.Lexicon) (l list, err error) {
	const batchEntries = 10_000
	var batch []data.Entry
	for entry, err := range file.All() {
		if err != nil {
			return l, err
		}
		batch = append(batch, entry)
		if len(batch) < batchEntries {
			continue
		}
		if err := m.add(&l, batch); err != nil {
			return l, err
		}
		batch = batch[:0]
	}
	err = cmp.Or(m.add(&l, batch), m.addWaiting(&l))
	for _, w := range l.capitalised {
		w.proper = w.proper || l.cased
	}
	return l, err
}

func (m *merger) add(l *list, entries []data.Entry) error {
	readings, err := m.read(entries)
	if err != nil {
		return err
	}
	if err := m.syllables.learn(m.language, entries); err != nil {
		return err
	}
	l.entries += len(entries)
	for i, e := range entries {
		l.cased = l.cased || unicode.IsLower(first(e.Word))
		var listed [][]string
		if e.Pinyin {
			listed = m.syllables.pronounce(e.Pronunciation)
		} else {
			listed = transcriptions(e)
		}
		if readings[i].Transcribed {
			l.transcribed++
		}
		if readings[i].Transcribed && len(listed) == 0 {
			l.waiting = append(l.waiting, e)
		} else {
			m.addEntry(l, e, readings[i], listed)
		}
	}
	return nil
}

// read returns the reading of each entry. A pack's model is slow, so the work is
// shared out, and a word that an earlier list had is not read again.
func (m *merger) read(entries []data.Entry) ([]lang.Reading, error) {
	readings := make([]lang.Reading, len(entries))
	var group errgroup.Group
	for thread := range m.threads {
		var places []int
		var spellings []string
		for i := thread; i < len(entries); i += m.threads {
			spelling := entries[i].Word
			if w := m.byNormal[spelling]; w != nil && w.asWritten {
				readings[i] = lang.Reading{Normal: spelling, Standard: w.Word, Sounds: w.Sounds}
			} else {
				places, spellings = append(places, i), append(spellings, spelling)
			}
		}
		group.Go(func() error {
			read, err := m.language.Read(spellings)
			for at, r := range read {
				readings[places[at]] = r
			}
			return err
		})
	}
	if err := group.Wait(); err != nil {
		return nil, err
	}
	return readings, nil
}

func (m *merger) addWaiting(l *list) error {
	if !l.isTranscription() {
		m.foreign += len(l.waiting)
		return nil
	}
	readings, err := m.read(l.waiting)
	for i, r := range readings {
		r.Unknown = nil
		m.addEntry(l, l.waiting[i], r, nil)
	}
	return err
}

// wholeSounds returns a reading's sounds, unless it had to pass over some letter.
func wholeSounds(r lang.Reading) [][]string {
	if len(r.Unknown) > 0 {
		return nil
	}
	return r.Sounds
}

func (m *merger) addEntry(l *list, e data.Entry, r lang.Reading, listed [][]string) {
	spelt := wholeSounds(r)
	if len(spelt)+len(listed) == 0 {
		m.foreign++
		return
	}
	tooLong := func(sounds []string) bool { return len(sounds) > m.MaxSounds }
	spelt, listed = slices.DeleteFunc(spelt, tooLong), slices.DeleteFunc(listed, tooLong)
	if len(spelt)+len(listed) == 0 {
		m.long++
		return
	}
	l.kept++
	if len(spelt) > 0 || m.notation.generic {
		l.legible++
	}

	w := m.byNormal[r.Normal]
	if w == nil {
		w = &word{}
		m.byNormal[r.Normal], m.words = w, append(m.words, w)
	}
	// Lists put the commonest spelling first, but a dictionary's is the standard.
	// There a common word comes before the name or acronym that sorts above it.
	if w.Word == "" || e.Count == 0 && (!w.Headword || unicode.IsLower(first(e.Word)) && unicode.IsUpper(first(w.Word))) {
		w.Word, w.Sounds, w.asWritten = r.Standard, spelt, e.Word == r.Normal && len(spelt) > 0 && !r.Transcribed
	}
	w.Count += e.Count
	w.Headword = w.Headword || e.Count == 0
	w.listed = append(w.listed, listed...)
	w.pinyin = w.pinyin || e.Pinyin && len(listed) > 0

	senses := parseGloss(e.Gloss, e.Word)
	initial := first(e.Word)
	if e.Pinyin {
		initial = first(e.Pronunciation)
	}
	switch {
	case unicode.IsUpper(initial) && e.Pinyin:
		w.proper = true
	case e.Count > 0 && w.Count > 2*e.Count: // A minor spelling tells nothing.
	case unicode.IsUpper(initial) && !isCommonNoun(senses):
		l.capitalised = append(l.capitalised, w)
	default:
		w.plain = w.plain || e.Count == 0 && unicode.In(initial, unicode.Upper, unicode.Lower)
		for i := range senses {
			senses[i].common = true
		}
	}
	w.senses = append(w.senses, senses...)
}

// isCommonNoun tells by its gloss that a capitalised word is no name, as German Haus, "house", is not.
// A name's gloss is a name too, or a description such as "a river in Spain".
func isCommonNoun(senses []sense) bool {
	if len(senses) == 0 {
		return false
	}
	text := withoutLabel(senses[0].text)
	article, _, _ := strings.Cut(text, " ")
	return unicode.IsLower(first(text)) && !isArticle(article)
}

// entries finishes the words, once every list has been added.
func (m *merger) entries() ([]data.SoundedEntry, error) {
	if err := m.followReferences(); err != nil {
		return nil, err
	}
	m.notation.learn(m.words)
	entries := make([]data.SoundedEntry, len(m.words))
	for i, w := range m.words {
		entries[i] = w.SoundedEntry
		entries[i].Name = w.proper && !w.plain
		entries[i].Sounds = m.sounds(w)
		entries[i].Gloss = w.gloss()
	}
	return entries, nil
}

// sounds returns all the pronunciations that the lists give, and then some of the
// spelling's. Characters that have their pinyin need no guess beside it.
func (m *merger) sounds(w *word) (all [][]string) {
	const enough = 4 // pronunciations, past which the spelling adds only its likeliest
	add := func(sounds []string) {
		if len(sounds) > 0 && !slices.ContainsFunc(all, func(seen []string) bool { return slices.Equal(seen, sounds) }) {
			all = append(all, sounds)
		}
	}
	for _, sounds := range w.listed {
		add(m.notation.broaden(sounds, w.Sounds))
	}
	for i, sounds := range w.Sounds {
		if !w.pinyin && (i == 0 || len(all) < enough) {
			add(sounds)
		}
	}
	return all
}

func first(s string) rune {
	r, _ := utf8.DecodeRuneInString(s)
	return r
}
