package data

import (
	"regexp"
	"strings"
	"sync"
	"unicode"
)

// The brackets around a remark.
const opening, closing = "([（【", ")]）】"

// partsSenses reports whether a character stands between the senses of a translation.
func partsSenses(r rune) bool { return strings.ContainsRune(",;/،؛，；、", r) }

var senseNumbers = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`(^|[\s;])\d\d?[.)]\s|[①-⑳]`) })

// Senses returns the senses of a translation, in order, without their numbers and
// their remarks in brackets: "1. (rail.) train; 2. suite" has train and suite.
// A translation that has nothing else is its own only sense.
func Senses(translation string) (senses []string) {
	for sense := range strings.FieldsFuncSeq(withoutNumbers(withoutRemarks(translation)), partsSenses) {
		sense = oneSpace(sense)
		if sense != "" {
			senses = append(senses, sense)
		}
	}
	if whole := oneSpace(translation); senses == nil && whole != "" {
		return []string{whole}
	}
	return senses
}

// withoutNumbers puts a semicolon for each number of a list such as "1. train 2. suite".
func withoutNumbers(text string) string {
	if start := strings.TrimLeft(text, "; "); strings.HasPrefix(start, "1") || strings.HasPrefix(start, "①") {
		return senseNumbers().ReplaceAllString(text, ";")
	}
	return text
}

// withoutRemarks puts a semicolon for what is in brackets, unless that is part of a word.
func withoutRemarks(text string) string {
	depth, last := 0, ' '
	return strings.Map(func(r rune) rune {
		switch {
		case strings.ContainsRune(opening, r):
			depth++
			if depth == 1 && (!unicode.IsLetter(last) || r > unicode.MaxASCII) {
				return ';'
			}
		case depth == 0:
			last = r
			return r
		case strings.ContainsRune(closing, r):
			depth--
		}
		return -1
	}, text)
}

func oneSpace(text string) string { return strings.Join(strings.Fields(text), " ") }
