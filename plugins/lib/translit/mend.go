package translit

import (
	"strings"
	"sync"
	"unicode"

	"golang.org/x/text/unicode/norm"
	"golang.org/x/text/unicode/runenames"
)

// A model of few pairs has not learned where its script allows a sign. So it writes a vowel
// sign with no consonant to bear it, or a letter of Hangul outside a syllable.

// carriers are the silent letters on which some scripts write a vowel that has no consonant.
var carriers = map[string]rune{"Thai": 'อ', "Lao": 'ອ', "Khmer": 'អ', "Myanmar": 'အ', "Tibetan": 'ཨ', "Thaana": 'އ'}

// An indicTable describes the scripts from Devanagari to Sinhala, where a vowel has a sign
// for use on a consonant and a letter for use elsewhere.
type indicTable struct {
	letterOf map[rune]rune // by sign
	vowels   map[rune]bool // signs and letters
}

var indic = sync.OnceValue(func() indicTable {
	const first, last = '\u0900', '\u0DFF'
	byName := map[string]rune{}
	for r := first; r <= last; r++ {
		byName[runenames.Name(r)] = r
	}
	// Sinhala's signs and letters are not named alike.
	t := indicTable{map[rune]rune{'ා': 'ආ', 'ැ': 'ඇ', 'ෑ': 'ඈ', 'ි': 'ඉ', 'ී': 'ඊ', 'ු': 'උ', 'ූ': 'ඌ', 'ෙ': 'එ', 'ේ': 'ඒ', 'ෛ': 'ඓ', 'ො': 'ඔ', 'ෝ': 'ඕ', 'ෞ': 'ඖ'}, map[rune]bool{'අ': true}}
	for name, r := range byName {
		if letter, ok := byName[strings.Replace(name, "VOWEL SIGN", "LETTER", 1)]; ok && letter != r {
			t.letterOf[r] = letter
		}
		if strings.HasSuffix(name, "LETTER A") {
			t.vowels[r] = true
		}
	}
	for sign, letter := range t.letterOf {
		t.vowels[sign], t.vowels[letter] = true, true
	}
	return t
})

// mend writes each such sign of a word in NFC as its script would there.
func mend(word string) string {
	const (
		viramaClass        = 9                  // of Unicode's combining classes
		silentOnset, vowel = "\u110B", "\u1173" // with which Korean spells a lone vowel and a lone consonant
	)
	var mended []rune
	for _, r := range word {
		letter, isSign := indic().letterOf[r]
		if n := len(mended); isSign && n > 0 && norm.NFC.PropertiesString(string(mended[n-1])).CCC() == viramaClass {
			mended = mended[:n-1] // The consonant has a vowel after all.
		}
		previous := ' '
		if len(mended) > 0 {
			previous = mended[len(mended)-1]
		}
		unborne := unicode.IsMark(r) && !unicode.In(previous, unicode.L, unicode.M, unicode.Cf)
		switch script := runeScript(r); {
		case isSign && (unborne || indic().vowels[previous]):
			mended = append(mended, letter)
		case unborne && carriers[script] != 0:
			mended = append(mended, carriers[script], r)
		case unborne && script != "Inherited": // nothing could bear it
		case '\u1100' <= r && r <= '\u1112':
			mended = append(mended, []rune(string(r)+vowel)...)
		case '\u1161' <= r && r <= '\u1175':
			mended = append(mended, []rune(silentOnset+string(r))...)
		case '\u11A8' <= r && r <= '\u11C2':
			mended = append(mended, []rune(silentOnset+vowel+string(r))...)
		default:
			mended = append(mended, r)
		}
	}
	return norm.NFC.String(string(mended))
}
