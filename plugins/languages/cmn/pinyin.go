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
	letters := []rune(text)
	var syllables []syllable
	for at := 0; at < len(letters); {
		if strings.ContainsRune(" '-·,", letters[at]) {
			at++
			continue
		}
		end := syllableEnd(letters, at)
		if end == at {
			return nil
		}
		s := syllable{letters: string(letters[at:end])}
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

// syllableEnd finds the longest syllable at start that no vowel follows, since
// pinyin writes an apostrophe before a syllable that starts with one.
func syllableEnd(letters []rune, start int) int {
	for end := min(len(letters), start+longestSyllable); end > start; end-- {
		if (end == len(letters) || !isVowel(letters[end])) && isSyllable(string(letters[start:end])) {
			return end
		}
	}
	return start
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
