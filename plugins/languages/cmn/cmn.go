// Package cmn reads Mandarin. Its pack turns syllables of pinyin into sounds;
// the code here turns characters into those syllables.
package cmn

import (
	"slices"
	"strings"
	"sync"
	"unicode"

	"github.com/etymon-nlp/etymon/sdk/lang"
)

// Language is Mandarin.
type Language struct {
	*lang.Pack
	simplifier func() *simplifier
	readings   func() map[rune][]string
	generic    func() lang.Language

	mu         sync.Mutex
	syllables  map[string][][]string
	characters map[rune]*character
}

// character holds the readings of a character without tones, the commonest first.
type character struct {
	syllables []string
	sounds    [][]string
}

// New builds Mandarin on its pack.
func New(pack *lang.Pack) *Language {
	return &Language{
		Pack: pack, simplifier: sync.OnceValue(newSimplifier), readings: sync.OnceValue(readReadings),
		generic:   sync.OnceValue(func() lang.Language { return lang.Generic("cmn") }),
		syllables: map[string][][]string{}, characters: map[rune]*character{},
	}
}

// Normalise gives simplified characters, or pinyin with tone marks and no spaces.
func (l *Language) Normalise(words []string) ([]string, error) {
	normal, err := l.Pack.Normalise(words)
	for i, word := range normal {
		normal[i], _ = l.standard(word)
	}
	return normal, err
}

// standard respells a cleaned word, and gives its syllables if it is pinyin.
func (l *Language) standard(word string) (string, []syllable) {
	if syllables := parsePinyin(word); syllables != nil {
		return formatPinyin(syllables), syllables
	}
	return l.simplifier().simplify(word), nil
}

// Read implements [lang.Language].
func (l *Language) Read(words []string) ([]lang.Reading, error) {
	cleaned, err := l.Pack.Normalise(words)
	if err != nil {
		return nil, err
	}
	l.mu.Lock()
	defer l.mu.Unlock()
	readings := make([]lang.Reading, len(words))
	var parts [][][]string
	for i, word := range cleaned {
		standard, syllables := l.standard(word)
		r := lang.Reading{Normal: standard, Standard: standard}
		var roman strings.Builder
		parts = parts[:0]
		for _, s := range syllables {
			r.Script, parts = "Latin", append(parts, l.pronounce(s.letters))
			roman.WriteString(s.letters)
		}
		if syllables != nil {
			standard = ""
		}
		for _, c := range standard {
			if known := l.character(c); known != nil {
				parts = append(parts, known.sounds)
				roman.WriteString(known.syllables[0])
				continue
			}
			roman.WriteRune(c)
			if !strings.ContainsRune(" -·・", c) {
				r.Unknown = append(r.Unknown, c)
			}
		}
		r.Roman, r.Sounds = roman.String(), lang.Combine(parts)
		if r.Sounds == nil {
			l.transcribe(&r)
		}
		readings[i] = r
	}
	return readings, nil
}

// transcribe reads a Latin word as pinyin that lacks tones or has further marks,
// or else as any other transcription.
func (l *Language) transcribe(r *lang.Reading) {
	if !strings.ContainsFunc(r.Standard, func(c rune) bool { return unicode.Is(unicode.Latin, c) }) {
		return
	}
	var parts [][][]string
	for _, s := range splitPinyin(withoutTone(strings.Map(plainPinyin, r.Standard))) {
		parts = append(parts, l.pronounce(s.letters))
	}
	sounds := lang.Combine(parts)
	if sounds == nil {
		if read, err := l.generic().Read([]string{r.Standard}); err == nil && read[0].Unknown == nil {
			sounds = read[0].Sounds
		}
	}
	if sounds != nil {
		r.Sounds, r.Script, r.Transcribed = sounds, "Latin", true
	}
}

// character returns nil for one that has no reading.
func (l *Language) character(c rune) *character {
	known, ok := l.characters[c]
	if ok || c < unicode.MaxLatin1 {
		return known
	}
	if syllables := l.readings()[c]; syllables != nil {
		known = &character{syllables: syllables}
		for _, syllable := range syllables {
			known.sounds = append(known.sounds, l.pronounce(syllable)...)
		}
	}
	l.characters[c] = known
	return known
}

func (l *Language) pronounce(syllable string) [][]string {
	sounds, ok := l.syllables[syllable]
	if !ok {
		readings, _ := l.Pack.Read([]string{syllable}) // A pack's Read cannot fail.
		sounds = readings[0].Sounds
		l.syllables[syllable] = sounds
	}
	return sounds
}

// Trace shows the readings of each character, and how the first becomes sounds.
func (l *Language) Trace(word string) ([]lang.Step, error) {
	readings, err := l.Read([]string{word})
	if err != nil {
		return nil, err
	}
	standard, syllables := l.standard(readings[0].Standard)
	steps := []lang.Step{{Stage: "spelling", Rule: "simplified characters, or pinyin", Result: standard}}
	l.mu.Lock()
	defer l.mu.Unlock()
	for _, c := range standard {
		if known := l.character(c); known != nil {
			steps = append(steps, lang.Step{Stage: "roman", Rule: "readings of " + string(c), Result: strings.Join(known.syllables, " or ")})
			syllables = append(syllables, syllable{letters: known.syllables[0]})
		}
	}
	var spaced []string
	for _, s := range syllables {
		spaced = append(spaced, s.letters)
	}
	more, err := l.Pack.Trace(strings.Join(spaced, " "))
	return append(steps, slices.DeleteFunc(more, func(s lang.Step) bool { return s.Stage != "sounds" })...), err
}
