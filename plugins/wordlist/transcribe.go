package wordlist

import (
	"maps"
	"slices"
	"strings"
	"unicode"

	"github.com/etymon-nlp/etymon/plugins/lib/cognate"
	"github.com/etymon-nlp/etymon/sdk"
	"github.com/etymon-nlp/etymon/sdk/lang"
)

// leastRead is the share of a language's words that its pack must be able to read.
// If it reads fewer, the words are in a transcription, and not in its spelling.
const leastRead = 0.9

// transcribe gives sounds to the languages that the list only spells. Without a
// pack, Latin letters stand for themselves.
func transcribe(ctx *sdk.Context, forms []form, languages map[string]lang.Language) error {
	words, transcribed := map[string][]int{}, map[string]bool{}
	for i, f := range forms {
		words[f.Language] = append(words[f.Language], i)
		transcribed[f.Language] = transcribed[f.Language] || !f.isSpelt()
	}
	var read []string
	for _, name := range slices.Sorted(maps.Keys(words)) {
		language := languages[name]
		if transcribed[name] || (language == nil || language.Info().Generic) && isLatin(forms, words[name]) {
			continue
		}
		if language == nil {
			language = lang.Generic("und")
		}
		sounds, err := readSpellings(language, forms, words[name])
		if err != nil {
			return err
		}
		if float64(len(sounds)) < leastRead*float64(len(words[name])) {
			continue
		}
		for i, segments := range sounds {
			forms[i].Segments = segments
		}
		read = append(read, name)
	}
	if read != nil {
		ctx.Notef("The sounds of %s were read from their spelling. A column segments overrides this.", some(read, 5, ", "))
	}
	return nil
}

// isSpelt reports whether a form's segments are only its letters, as [Forms] gives those back.
func (f form) isSpelt() bool {
	letters := cognate.SplitLetters(f.Spelling)
	return slices.Equal(f.Segments, letters) || slices.Equal(f.Segments, cognate.SplitSegments(strings.Join(letters, " ")))
}

// isLatin reports whether most of some forms have a Latin letter, as those in IPA do.
func isLatin(forms []form, words []int) bool {
	latin := 0
	for _, i := range words {
		if strings.ContainsFunc(forms[i].Spelling, func(r rune) bool { return unicode.Is(unicode.Latin, r) }) {
			latin++
		}
	}
	return 2*latin > len(words)
}

// readSpellings returns the sounds of those forms whose every letter the language knows.
func readSpellings(language lang.Language, forms []form, words []int) (map[int][]string, error) {
	var pieces []string
	counts := make([]int, len(words))
	for k, i := range words {
		parts := strings.FieldsFunc(strings.Join(cognate.SplitLetters(forms[i].Spelling), ""), func(r rune) bool { return string(r) == cognate.Boundary })
		pieces, counts[k] = append(pieces, parts...), len(parts)
	}
	readings, err := language.Read(pieces)
	if err != nil {
		return nil, err
	}
	sounds := map[int][]string{}
	for k, i := range words {
		parts := readings[:counts[k]]
		readings = readings[counts[k]:]
		if slices.ContainsFunc(parts, func(r lang.Reading) bool { return len(r.Sounds) == 0 || len(r.Unknown) > 0 }) {
			continue
		}
		for n, part := range parts {
			if n > 0 {
				sounds[i] = append(sounds[i], cognate.Boundary)
			}
			sounds[i] = append(sounds[i], part.Sounds[0]...)
		}
	}
	return sounds, nil
}
