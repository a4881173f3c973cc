package transliterate

import (
	"maps"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"

	"github.com/etymon-nlp/etymon/plugins/lib/translit"
	"github.com/etymon-nlp/etymon/sdk/lang"
	"github.com/etymon-nlp/etymon/sdk/lang/ipa"
)

// letter is what a symbol is like by itself.
type letter struct {
	sound    ipa.Features // the first, or zero if it has none
	segments []ipa.Features
	roman    string
}

// sounds holds the letters of one side.
type sounds map[string]letter

// readSounds reads the symbols of clean words that are written in script, and their parts.
// What the language cannot read is read by its script.
func readSounds(l lang.Language, script translit.Script, words []string) (sounds, error) {
	// A mark, such as a vowel sign, can only be read on a letter.
	carriers := map[string]string{}
	for _, word := range words {
		word, previous := strings.ToLower(word), ""
		for _, symbol := range slices.Concat(script.Split(word), script.Split(translit.SplitSyllables(norm.NFD.String(word)))) {
			if !isMark(symbol) {
				carriers[symbol], previous = "", symbol
			} else if carriers[symbol] == "" {
				carriers[symbol] = previous
			}
		}
	}
	symbols, s := slices.Sorted(maps.Keys(carriers)), sounds{}
	var asked []string
	for _, symbol := range symbols {
		asked = append(asked, carriers[symbol], translit.JoinSyllables(carriers[symbol]+symbol))
	}
	for _, reader := range []lang.Language{lang.Generic("und"), l} {
		if reader == nil {
			continue
		}
		readings, err := reader.Read(asked)
		if err != nil {
			return nil, err
		}
		for i, symbol := range symbols {
			if read := added(readings[2*i], readings[2*i+1]); read.sound.Type != 0 {
				s[symbol] = read
			}
		}
	}
	for _, symbol := range symbols {
		// Spaced symbols are most often a transcription already.
		if sound, ok := ipa.Describe(symbol); ok && script.Spaced {
			s[symbol] = letter{sound: sound, roman: s[symbol].roman}
		}
	}
	return s, nil
}

func isMark(symbol string) bool {
	first, _ := utf8.DecodeRuneInString(symbol)
	return unicode.IsMark(first)
}

// added returns what a symbol adds to the reading of its carrier.
func added(before, after lang.Reading) (l letter) {
	if len(after.Sounds) == 0 || after.Transcribed {
		return l
	}
	segments := after.Sounds[0]
	if len(before.Sounds) > 0 {
		segments = segments[sharedStart(before.Sounds[0], segments):]
	}
	if roman := []rune(strings.ToLower(after.Roman)); len(segments) > 0 {
		for _, segment := range segments {
			sound, _ := ipa.Describe(segment)
			l.segments = append(l.segments, sound)
		}
		l.sound = l.segments[0]
		l.roman = string(roman[sharedStart([]rune(before.Roman), roman):])
	}
	return l
}

func sharedStart[T comparable](a, b []T) (n int) {
	for n < min(len(a), len(b)) && a[n] == b[n] {
		n++
	}
	return n
}

// distance is 1 if either sound is unknown.
func distance(a, b ipa.Features) float64 {
	if a.Type == 0 || b.Type == 0 {
		return 1
	}
	return a.Distance(b)
}

func traits(f ipa.Features) []string {
	switch f.Type {
	case ipa.Consonant:
		return []string{f.Type.String(), f.Manner.String(), f.Place.String(), (f.Flags & ipa.Voiced).String() + " consonant"}
	case ipa.Vowel:
		return []string{f.Type.String(), f.Height.String(), f.Backness.String()}
	}
	return nil
}

// phonetics reads the symbols of pairs. The factors are the type, the height and
// the last, which is "manner" or "place".
func phonetics(pairs []translit.Pair, from, to lang.Language, last string) (translit.Phonetics, error) {
	var sides [2]sounds
	for side, l := range []lang.Language{from, to} {
		words := make([]string, len(pairs))
		for i, pair := range pairs {
			words[i] = translit.Clean([]string{pair.Source, pair.Target}[side])
		}
		var err error
		sides[side], err = readSounds(l, translit.DetectScript(words), words)
		if err != nil {
			return translit.Phonetics{}, err
		}
	}
	sources, targets := sides[0], sides[1]
	side := func(target bool) sounds {
		if target {
			return targets
		}
		return sources
	}
	factor := func(class func(ipa.Features) string) func(string, bool) string {
		return func(symbol string, target bool) string { return class(side(target)[symbol].sound) }
	}
	return translit.Phonetics{
		Traits: func(symbol string, target bool) []string { return traits(side(target)[symbol].sound) },
		Similarity: func(source, target string) float64 {
			return 1 - distance(sources[source].sound, targets[target].sound)
		},
		Roman:    func(symbol string, target bool) string { return side(target)[symbol].roman },
		StandIns: func(scripts, known []string) (map[string]string, error) { return standIns(from, scripts, known) },
		Factors: []func(string, bool) string{
			factor(func(f ipa.Features) string { return f.Type.String() }),
			factor(func(f ipa.Features) string { return f.Height.String() }),
			factor(func(f ipa.Features) string {
				if last == "place" {
					return f.Place.String()
				}
				return f.Manner.String()
			}),
		},
	}, nil
}
