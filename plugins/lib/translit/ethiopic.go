package translit

import (
	"slices"
	"strings"
	"unicode"
)

// Ethiopic has a letter for each consonant with each vowel, some 300 in all, and a list
// of names shows few of them. Unicode does not decompose them, but sets them in rows of
// eight. A letter's parts are here the bare consonant of its row, and a raised Latin
// letter for its place in the row.
const (
	rowLength     = 8
	bareConsonant = 5
)

var vowelMarks = [rowLength]rune{'\u1DEA', '\u0367', '\u0365', '\u0363', '\u0364', 0, '\u0366', '\u1DF1'}

func isEthiopic(r rune) bool { return 'ሀ' <= r && r <= 'ፗ' }

func isVowelMark(r rune) bool { return r != 0 && slices.Contains(vowelMarks[:], r) }

// SplitSyllables takes each Ethiopic letter apart.
func SplitSyllables(word string) string {
	var parts strings.Builder
	for _, r := range word {
		if order := r % rowLength; isEthiopic(r) && order != bareConsonant {
			parts.WriteRune(r - order + bareConsonant)
			r = vowelMarks[order]
		}
		parts.WriteRune(r)
	}
	return parts.String()
}

// JoinSyllables is the inverse of [SplitSyllables]. A vowel that makes no letter stays.
func JoinSyllables(parts string) string {
	if !strings.ContainsFunc(parts, isEthiopic) {
		return parts
	}
	var word []rune
	bare := false // whether the last letter can take a vowel
	for _, r := range parts {
		if bare && isVowelMark(r) {
			letter := word[len(word)-1] - bareConsonant + rune(slices.Index(vowelMarks[:], r))
			if unicode.IsLetter(letter) { // some rows have gaps
				word[len(word)-1], bare = letter, false
				continue
			}
		}
		word, bare = append(word, r), isEthiopic(r) && r%rowLength == bareConsonant
	}
	return string(word)
}

// carryVowels writes each vowel that has no consonant on the glottal letter, as the script does.
func carryVowels(word string) string {
	var parts strings.Builder
	for _, r := range word {
		if isVowelMark(r) {
			parts.WriteRune('እ')
		}
		parts.WriteRune(r)
	}
	return JoinSyllables(parts.String())
}
