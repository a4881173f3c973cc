package data

import (
	"regexp"
	"strings"
	"sync"
)

// PartsSenses reports whether a character stands between the senses of a translation.
func PartsSenses(r rune) bool { return strings.ContainsRune(",;/،؛，；、", r) }

var (
	remarks      = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`[(\[（【][^)\]）】]*([)\]）】]|$)`) })
	senseNumbers = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`(^|\s)\d\d?[.)]\s|[①-⑳]`) })
)

// Senses returns the senses of a translation, in order, without their numbers and
// their remarks in brackets: "1. (rail.) train; 2. suite" has train and suite.
// A translation that has nothing else is its own only sense.
func Senses(translation string) (senses []string) {
	plain := translation
	if strings.ContainsAny(plain, "([（【") {
		plain = remarks().ReplaceAllString(plain, "")
	}
	if plain = strings.TrimSpace(plain); strings.HasPrefix(plain, "1") || strings.HasPrefix(plain, "①") {
		plain = senseNumbers().ReplaceAllString(plain, ";")
	}
	for sense := range strings.FieldsFuncSeq(plain, PartsSenses) {
		if sense = oneSpace(sense); sense != "" {
			senses = append(senses, sense)
		}
	}
	if whole := oneSpace(translation); senses == nil && whole != "" {
		return []string{whole}
	}
	return senses
}

func oneSpace(text string) string { return strings.Join(strings.Fields(text), " ") }
