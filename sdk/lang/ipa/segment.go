// Package ipa splits transcriptions in the International Phonetic Alphabet
// into segments, describes each by its features, and measures how far apart
// two segments are.
//
// A segment is a string in one canonical spelling: NFC, no tie bar, "ɡ" for
// "g". [Segment] and [Normalise] give that spelling; [Describe] and [Distance]
// take any.
package ipa

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"
)

// OpenVowel stands for a short vowel that the spelling does not show.
const OpenVowel = "V"

const (
	tieAbove = '\u0361'
	tieBelow = '\u035C'
	cedilla  = '\u0327'
)

// Normalise returns the canonical spelling of a segment or a transcription.
func Normalise(s string) string {
	return norm.NFC.String(strings.Map(func(r rune) rune {
		if r == tieAbove || r == tieBelow {
			return -1
		}
		return r
	}, decompose(s)))
}

// decompose separates letters from their marks, and replaces the characters
// that people type for those of the IPA.
func decompose(s string) string {
	var b strings.Builder
	b.Grow(len(s))
	for _, r := range norm.NFD.String(s) {
		if proper := properSpelling(r); proper != "" {
			b.WriteString(proper)
		} else if !unicode.Is(unicode.Cf, r) {
			b.WriteRune(r)
		}
	}
	return b.String()
}

func properSpelling(r rune) string {
	switch r {
	case 'g':
		return "ɡ"
	case '’', '\'':
		return "ʼ"
	case ':':
		return "ː"
	case 'ǝ', 'ә': // turned e, Cyrillic schwa
		return "ə"
	case 'ε': // Greek
		return "ɛ"
	case 'γ': // Greek
		return "ɣ"
	case 'ˁ':
		return "ˤ"
	case 'ʧ':
		return "t\u0361ʃ"
	case 'ʤ':
		return "d\u0361ʒ"
	case 'ʦ':
		return "t\u0361s"
	case 'ʣ':
		return "d\u0361z"
	case 'ʨ':
		return "t\u0361ɕ"
	case 'ʥ':
		return "d\u0361ʑ"
	}
	return ""
}

// Segment splits a transcription into segments, and returns apart the
// characters that are not IPA. Stress marks, brackets, spaces and the
// boundaries of syllables and morphemes are not sounds, and only end a segment.
//
// Diacritics join the letter before them, but a raised nasal joins the
// consonant after it (ᵐb). A stop and a sibilant of one place are an affricate
// even without a tie bar, so a cluster is written "t s". A run of tone letters
// or raised digits is one segment.
func Segment(transcription string) (segments []string, unknown []rune) {
	var (
		current = make([]byte, 0, 16)
		base    rune // the last letter of current; 0 while it has none
		tied    bool
	)
	flush := func() {
		if base != 0 {
			segments = append(segments, norm.NFC.String(string(current)))
		} else if len(current) > 0 {
			unknown = append(unknown, []rune(string(current))...)
		}
		current, base, tied = current[:0], 0, false
	}
	text := decompose(transcription)
	for i, r := range text {
		letter, isLetter := letterFeatures(r)
		switch {
		case isLetter:
			joins := base == 0 || tied || isAffricate(base, r) || (letter.Type == Tone && isTone(base))
			if !joins {
				flush()
			}
			base, tied = r, false
		case r == tieAbove || r == tieBelow:
			tied = true
			continue
		case IsBoundary(r):
			flush()
			continue
		case leads(r, base == 0, text[i+utf8.RuneLen(r):]):
			if base != 0 {
				flush()
			}
		case base == 0 || !isDiacritic(r):
			flush()
			unknown = append(unknown, r)
			continue
		}
		current = utf8.AppendRune(current, r)
	}
	flush()
	return segments, unknown
}

// IsBoundary reports whether r separates or frames segments without being a sound.
func IsBoundary(r rune) bool {
	return unicode.IsSpace(r) || strings.ContainsRune("ˈˌ.+-_#=‿|‖/[]()↗↘ꜛꜜ", r)
}

func isDiacritic(r rune) bool {
	return ('\u0300' <= r && r <= '\u036F') || ('\u1DC0' <= r && r <= '\u1DFF') ||
		strings.ContainsRune("ːˑʰʱʲʷˠˤˀʼ˞ⁿᵐᵑᶮᶯᶬˡʳʴʵʶˢᶻᶿˣᵊᶣᵝᶹ˭", r)
}

// leads reports whether a raised letter belongs to the consonant that starts rest.
func leads(r rune, first bool, rest string) bool {
	next, _ := utf8.DecodeRuneInString(rest)
	if letter, ok := letterFeatures(next); !ok || (letter.Type != Consonant && !first) {
		return false
	}
	return isRaisedNasal(r) || (first && strings.ContainsRune("ˀʰʱ", r))
}

func isRaisedNasal(r rune) bool { return strings.ContainsRune("ⁿᵐᵑᶮᶯᶬ", r) }

func isAffricate(stop, release rune) bool {
	switch stop {
	case 't':
		return strings.ContainsRune("sʃɕʂɬ", release)
	case 'd':
		return strings.ContainsRune("zʒʑʐɮ", release)
	case 'ʈ':
		return release == 'ʂ'
	case 'ɖ':
		return release == 'ʐ'
	}
	return false
}
