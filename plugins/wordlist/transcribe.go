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

// leastRead is the share of a language's words in Latin letters that its pack must be
// able to read. If it reads fewer, they are in a transcription, and not in its spelling.
const leastRead = 0.9

// transcribe gives sounds to the words that the list only spells. Latin letters stand
// for themselves without a pack, and beside words that are transcribed.
func transcribe(ctx *sdk.Context, forms []form, languages map[string]lang.Language) error {
	words, transcribed := map[string][]int{}, map[string]bool{}
	for i, f := range forms {
		if f.isSpelt() {
			words[f.Language] = append(words[f.Language], i)
		} else {
			transcribed[f.Language] = true
		}
	}
	var read, unread []string
	for _, name := range slices.Sorted(maps.Keys(words)) {
		language, latin := languages[name], isLatin(forms, words[name])
		if language == nil {
			language = lang.Generic("und")
		}
		if latin && (transcribed[name] || language.Info().Generic) {
			continue
		}
		sounds, err := readSpellings(language, forms, words[name])
		if err != nil {
			return err
		}
		if latin && float64(len(sounds)) < leastRead*float64(len(words[name])) {
			continue
		}
		for _, i := range words[name] {
			if sounds[i] != nil {
				forms[i].Segments = sounds[i]
			} else if !latin {
				unread = append(unread, forms[i].Spelling)
			}
		}
		if len(sounds) > 0 {
			read = append(read, name)
		}
	}
	if unread != nil {
		ctx.Warnf("%d words cannot be read, and are compared by their letters: %s. Give their segments.", len(unread), some(unread, 5, ", "))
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
	unspoken := strings.NewReplacer("*", "", "?", "", "(", "", ")", "", "[", "", "]", "", "ˈ", "", "ˌ", "")
	counts := make([]int, len(words))
	for k, i := range words {
		parts := strings.FieldsFunc(unspoken.Replace(strings.ToLower(forms[i].Spelling)), cognate.PartsMorphemes)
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
