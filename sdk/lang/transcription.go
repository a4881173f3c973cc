package lang

import (
	"maps"
	"slices"
	"strings"
	"sync"
	"unicode"

	"golang.org/x/text/unicode/norm"
)

// loadTranscription prepares the generic reader, with the letters that the
// language's usual romanisation reads otherwise.
func (l *loader) loadTranscription() error {
	own := loader{Pack: &Pack{alphabet: alphabet{byFirst: map[rune][]letter{}}}}
	_, err := l.table("transcription", []string{"letter", "sound"}, own.addLetter)
	l.transcriber = sync.OnceValue(func() *Pack {
		p := generic()
		p.alphabet.file = "as a transcription"
		p.adopt(own.Pack)
		return p
	})
	return err
}

// adopt takes over the letters of other, in place of its own of the same spelling.
func (p *Pack) adopt(other *Pack) {
	for _, letters := range other.alphabet.byFirst {
		for _, l := range letters {
			p.alphabet.replace(l)
		}
	}
	maps.Copy(p.notation.choices, other.notation.choices)
}

// transcribe reads a word with unknown characters as a linguist's transcription, if it may be one.
func (p *Pack) transcribe(r *Reading, t *trail) error {
	if r.Unknown == nil || r.Script != "" || p.info.Generic || p.exceptions[r.Normal].sounds != nil || p.learned.listed[r.Normal] != nil {
		return nil
	}
	word := p.lower(r.Standard)
	latin, inLatin := p.scripts[0].name == "Latin", isLatinWord(word)
	if plain := p.withoutProsody(word, r.Unknown); latin || !inLatin {
		unmarked := []Reading{p.read(plain, nil, nil)}
		if unmarked[0].Unknown == nil && unmarked[0].Sounds != nil {
			t.add(stageSpelling, "without marks of tone, stress and length", plain)
			err := p.applyData(unmarked, p.learned.listed, t)
			r.Sounds, r.Transcribed = unmarked[0].Sounds, true
			t.add(stageSounds, "as the plain word", formatSounds(r.Sounds))
			return err
		}
		// A plain letter that the alphabet lacks shows a foreign word, and not a transcription.
		inLatin = inLatin && slices.ContainsFunc(unmarked[0].Unknown, func(c rune) bool { return c > unicode.MaxASCII })
	}
	if !inLatin {
		return nil
	}
	if read := p.transcriber().read(word, nil, t); read.Unknown == nil && read.Sounds != nil {
		r.Sounds, r.Roman, r.Transcribed = read.Sounds, word, true
		if !latin {
			r.Script = "Latin"
		}
	}
	return nil
}

// isLatinWord allows for the few Greek letters that transcriptions use.
func isLatinWord(word string) bool {
	isLatin := func(r rune) bool { return unicode.Is(unicode.Latin, r) }
	isOther := func(r rune) bool {
		return unicode.IsLetter(r) && !unicode.In(r, unicode.Latin, unicode.Common) && !strings.ContainsRune("βγδθχ", r)
	}
	return strings.ContainsFunc(word, isLatin) && !strings.ContainsFunc(word, isOther)
}

const (
	// prosodicAccents are the grave, acute, circumflex, macron, breve, caron and their like.
	prosodicAccents = "\u0300\u0301\u0302\u0304\u0306\u030B\u030C\u030D\u030F\u0311"
	// On hookedLetters an accent makes another sound, as in č and ś.
	hookedLetters = "cdghjklrstxz"
	prosodicSigns = "ˈˌːˑ:꞉·.*⁰¹²³⁴⁵⁶⁷⁸⁹˥˦˧˨˩"
	boundarySigns = "=+_‿"
)

// withoutProsody removes those marks of tone, stress and length that make a character unknown.
func (p *Pack) withoutProsody(word string, unknown []rune) string {
	isUnknown := func(r rune) bool { return slices.Contains(unknown, r) }
	var plain strings.Builder
	cuts := characterCuts(word)
	for i, end := range cuts[1:] {
		switch character := word[cuts[i]:end]; {
		case !strings.ContainsFunc(character, isUnknown):
			plain.WriteString(character)
		case strings.Contains(boundarySigns, character):
			plain.WriteByte('-')
		case !strings.Contains(prosodicSigns, character):
			plain.WriteString(p.withoutAccents(character))
		}
	}
	return plain.String()
}

// withoutAccents removes accents from the last on, until the language knows the
// character. So the Romanian ắ loses its stress and keeps its breve.
func (p *Pack) withoutAccents(character string) string {
	parts := []rune(norm.NFD.String(character))
	for i := len(parts) - 1; i > 0 && !strings.ContainsRune(hookedLetters, parts[0]); i-- {
		if !strings.ContainsRune(prosodicAccents, parts[i]) {
			continue
		}
		parts = slices.Delete(parts, i, i+1)
		if p.read(string(parts), nil, nil).Unknown == nil {
			break
		}
	}
	return string(parts)
}
