package cmn

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"
)

type syllable struct {
	letters string
	tone    int // 1 to 4, or 0 for the neutral tone or none
}

const (
	toneMarks = "\u0304\u0301\u030C\u0300" // two bytes each
	initials  = "zh ch sh b p m f d t n l g k h j q x r z c s y w"
	finals    = " a ai an ang ao e ê ei en eng er i ia ian iang iao ie in ing iong iu o ong ou u ua uai uan uang ue ui un uo ü üan üe ün "
	// longestSyllable is zhuang.
	longestSyllable = 6
)

// withoutTone takes the tone marks from pinyin, and returns each tone under the
// number of the letter that bore it.
func withoutTone(text string) (string, map[int]int) {
	var letters []rune
	var tones map[int]int
	for _, r := range norm.NFD.String(text) {
		switch r {
		case '\u0306': // a breve, typed for the caron
			r = '\u030C'
		case 'ɑ': // as schoolbooks print them
			r = 'a'
		case 'ɡ':
			r = 'g'
		}
		at := strings.IndexRune(toneMarks, r)
		switch last := len(letters) - 1; {
		case at >= 0:
			if tones == nil {
				tones = map[int]int{}
			}
			tones[last] = 1 + at/2
		case last >= 0 && letters[last] == 'u' && (r == '\u0308' || r == ':'):
			letters[last] = 'ü'
		case last >= 0 && letters[last] == 'e' && r == '\u0302':
			letters[last] = 'ê'
		case r == 'v':
			letters = append(letters, 'ü')
		default:
			letters = append(letters, r)
		}
	}
	return string(letters), tones
}

// parsePinyin splits a word in lower case into syllables. It returns nil unless
// the word is all pinyin and shows a tone, since many English words, which
// Chinese word lists are full of, would pass for pinyin without one.
func parsePinyin(word string) []syllable {
	if first, _ := utf8.DecodeRuneInString(word); first > unicode.MaxLatin1 && !unicode.Is(unicode.Latin, first) {
		return nil
	}
	text, tones := withoutTone(word)
	if tones == nil && !strings.ContainsAny(text, "12345") {
		return nil
	}
	return splitPinyin(text, tones)
}

// plainPinyin ends a syllable at any mark that is no letter, such as a raised tone number.
func plainPinyin(r rune) rune {
	if unicode.In(r, unicode.Ll, unicode.Mn) || r == ':' {
		return r
	}
	return ' '
}

// splitPinyin returns nil unless the text is all syllables.
func splitPinyin(text string, tones map[int]int) []syllable {
	letters := []rune(text)
	var syllables []syllable
	for at := 0; at < len(letters); {
		if strings.ContainsRune(" '-·,", letters[at]) {
			at++
			continue
		}
		end := syllableEnd(letters, tones, at)
		if end == at {
			return nil
		}
		s := syllable{letters: standardSyllable(string(letters[at:end]))}
		for ; at < end; at++ {
			s.tone = max(s.tone, tones[at])
		}
		if at < len(letters) && '1' <= letters[at] && letters[at] <= '5' {
			s.tone, at = int(letters[at]-'0')%5, at+1
		}
		syllables = append(syllables, s)
	}
	return syllables
}

// syllableEnd finds the longest syllable at start with at most one tone mark. It
// prefers one that no vowel follows, since pinyin writes an apostrophe before a
// syllable that starts with one, but allows for the apostrophe being left out.
func syllableEnd(letters []rune, tones map[int]int, start int) int {
	limit, toned := start, false
	for ; limit < min(len(letters), start+longestSyllable) && (!toned || tones[limit] == 0); limit++ {
		toned = toned || tones[limit] > 0
	}
	beforeVowel := start
	for end := limit; end > start; end-- {
		switch {
		case !isSyllable(string(letters[start:end])):
		case end == len(letters) || !isVowel(letters[end]):
			return end
		case toned && strings.ContainsRune("aeo", letters[end]):
			beforeVowel = max(beforeVowel, end)
		}
	}
	return beforeVowel
}

// standardSyllable restores the dots that lue and nue do not need to be understood,
// and drops those that a typed v adds after j, q, x and y.
func standardSyllable(letters string) string {
	switch {
	case letters == "lue" || letters == "nue":
		return letters[:1] + "üe"
	case strings.ContainsAny(letters[:1], "jqxy"):
		return strings.ReplaceAll(letters, "ü", "u")
	}
	return letters
}

func isVowel(r rune) bool { return strings.ContainsRune("aeêiouü", r) }

func isSyllable(letters string) bool {
	if letters == "r" { // the suffix 儿
		return true
	}
	for initial := range strings.SplitSeq(initials, " ") {
		if final, ok := strings.CutPrefix(letters, initial); ok {
			return final != "er" && isFinal(final)
		}
	}
	return strings.ContainsAny(letters[:1], "aeo") && isFinal(letters)
}

func isFinal(letters string) bool {
	return !strings.Contains(letters, " ") && strings.Contains(finals, " "+letters+" ")
}

// formatPinyin writes syllables as one word with tone marks.
func formatPinyin(syllables []syllable) string {
	var word []rune
	for i, s := range syllables {
		letters := []rune(s.letters)
		if i > 0 && isVowel(letters[0]) {
			word = append(word, '\'')
		}
		// The mark goes on a or e, on the o of ou, and otherwise on the last vowel.
		bearer := -1
		for at, r := range letters {
			if isVowel(r) && (bearer < 0 || !strings.ContainsRune("aeo", letters[bearer])) {
				bearer = at
			}
		}
		if s.tone > 0 {
			letters = slices.Insert(letters, max(bearer, 0)+1, []rune(toneMarks)[s.tone-1])
		}
		word = append(word, letters...)
	}
	return norm.NFC.String(string(word))
}
