package wordlist

import (
	"fmt"
	"maps"
	"slices"
	"strings"
	"unicode"

	"github.com/etymon-nlp/etymon/plugins/lib/cognate"
	"github.com/etymon-nlp/etymon/plugins/lib/translit"
	"github.com/etymon-nlp/etymon/sdk"
	"github.com/etymon-nlp/etymon/sdk/lang"
)

// leastRead is the share of a language's words in Latin letters that its pack must be
// able to read. If it reads fewer, they are in a transcription, and not in its spelling.
const leastRead = 0.9

// transcribe gives sounds to the words that the list only spells.
func transcribe(ctx *sdk.Context, forms []form, languages map[string]lang.Language) error {
	words, transcribed := map[string][]int{}, map[string]bool{}
	for i, f := range forms {
		if f.spelt {
			words[f.Language] = append(words[f.Language], i)
		} else {
			transcribed[f.Language] = true
		}
	}
	var read, unread, dropped []string
	for _, name := range slices.Sorted(maps.Keys(words)) {
		if readSpaced(forms, words[name]) {
			continue
		}
		spellings, particles := withoutParticles(forms, words[name])
		if particles != nil {
			dropped = append(dropped, fmt.Sprintf("%s in %s", strings.Join(particles, ", "), name))
		}
		sounds, err := readByPack(languages[name], spellings, transcribed[name])
		if err != nil {
			return err
		}
		latin, letters := isLatin(spellings), readByLetters(spellings)
		for k, i := range words[name] {
			switch {
			case sounds[k] != nil:
				forms[i].Segments = sounds[k]
			case !latin:
				unread = append(unread, forms[i].Spelling)
			case letters[k] != nil:
				forms[i].Segments = letters[k]
			}
		}
		if len(sounds) > 0 {
			read = append(read, name)
		}
	}
	if unread != nil {
		ctx.Warnf("%d words cannot be read, and are compared by their letters: %s. Give their segments.", len(unread), some(unread, 5, ", "))
	}
	if dropped != nil {
		ctx.Notef("These stand beside so many words that they are taken for particles, and are not compared: %s.", some(dropped, 8, "; "))
	}
	if read != nil {
		ctx.Notef("The sounds of %s were read from their spelling. A column segments overrides this.", some(read, 5, ", "))
	}
	return nil
}

// readSpaced reports whether spaces part the sounds of a language's forms, and not their words.
// If so, it takes those for the segments.
func readSpaced(forms []form, words []int) bool {
	spellings := make([]string, len(words))
	for k, i := range words {
		spellings[k] = forms[i].Spelling
	}
	if !isLatin(spellings) || !translit.DetectScript(spellings).Spaced {
		return false
	}
	for k, i := range words {
		if segments := cognate.SplitSegments(spellings[k]); len(segments) > 1 {
			forms[i].Segments = segments
		}
	}
	return true
}

// A particle begins or ends the words for this share of a language's concepts, and for at least this many.
const particleShare, leastParticles = 0.05, 3

// withoutParticles returns the spellings of some of a language's forms, less the articles and
// the like with which it cites them. A word that is often a whole form is part of compounds instead.
func withoutParticles(forms []form, words []int) (spellings, particles []string) {
	beside, alone, concepts := map[string]map[string]bool{}, map[string]int{}, map[string]bool{}
	for _, i := range words {
		parts := strings.Fields(strings.ToLower(forms[i].Spelling))
		concepts[forms[i].Concept] = true
		if len(parts) == 1 {
			alone[parts[0]]++
		}
		for k, part := range parts {
			if beside[part] == nil {
				beside[part] = map[string]bool{}
			}
			if len(parts) > 1 && (k == 0 || k == len(parts)-1) {
				beside[part][forms[i].Concept] = true
			}
		}
	}
	for part, with := range beside {
		if len(with) >= leastParticles && float64(len(with)) >= particleShare*float64(len(concepts)) && len(with) > 5*alone[part] {
			particles = append(particles, part)
		}
	}
	slices.Sort(particles)
	for _, i := range words {
		spelling := strings.ToLower(forms[i].Spelling)
		parts := strings.Fields(spelling)
		for len(parts) > 0 && slices.Contains(particles, parts[0]) {
			parts = parts[1:]
		}
		for len(parts) > 0 && slices.Contains(particles, parts[len(parts)-1]) {
			parts = parts[:len(parts)-1]
		}
		if len(parts) > 0 && forms[i].cogids == "" { // Those judge each morpheme.
			spelling = strings.Join(parts, " ")
		}
		spellings = append(spellings, spelling)
	}
	return spellings, particles
}

// isLatin reports whether most of some spellings have a Latin letter, as those in IPA do.
func isLatin(spellings []string) bool {
	latin := 0
	for _, spelling := range spellings {
		if strings.ContainsFunc(spelling, func(r rune) bool { return unicode.Is(unicode.Latin, r) }) {
			latin++
		}
	}
	return 2*latin > len(spellings)
}

// pieces returns the morphemes of a spelling, without the marks that are no sounds.
func pieces(spelling string) []string {
	spoken := strings.Map(func(r rune) rune {
		if strings.ContainsRune("*.()[]/ˈˌ", r) {
			return -1
		}
		return r
	}, strings.Trim(spelling, "?! ")) // Within a word, those are a glottal stop and a click.
	return strings.FieldsFunc(spoken, cognate.PartsMorphemes)
}

func readByLetters(spellings []string) [][]string {
	letters := make([][]string, len(spellings))
	for k, spelling := range spellings {
		letters[k] = cognate.SplitLetters(strings.Join(pieces(spelling), " "))
	}
	return cognate.JoinLetters(letters)
}

// readByPack returns the sounds of those spellings whose every letter the language knows. It
// leaves Latin letters to stand for themselves without a pack, and beside words that are transcribed.
func readByPack(language lang.Language, spellings []string, transcribed bool) (map[int][]string, error) {
	if language == nil {
		language = lang.Generic("und")
	}
	latin := isLatin(spellings)
	if latin && (transcribed || language.Info().Generic) {
		return nil, nil
	}
	var all []string
	counts := make([]int, len(spellings))
	for k, spelling := range spellings {
		parts := pieces(spelling)
		all, counts[k] = append(all, parts...), len(parts)
	}
	readings, err := language.Read(all)
	if err != nil {
		return nil, err
	}
	sounds := map[int][]string{}
	for k, count := range counts {
		parts := readings[:count]
		readings = readings[count:]
		if slices.ContainsFunc(parts, func(r lang.Reading) bool { return len(r.Sounds) == 0 || len(r.Unknown) > 0 }) {
			continue
		}
		for n, part := range parts {
			if n > 0 {
				sounds[k] = append(sounds[k], cognate.Boundary)
			}
			sounds[k] = append(sounds[k], part.Sounds[0]...)
		}
	}
	if latin && float64(len(sounds)) < leastRead*float64(len(spellings)) {
		return nil, nil
	}
	return sounds, nil
}
