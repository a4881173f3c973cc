package transliterate

import (
	"regexp"
	"strings"
	"sync"

	"github.com/etymon-nlp/etymon/sdk/lang"
)

// wordPattern matches letters with their marks, across apostrophes and invisible joiners.
var wordPattern = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`\pL[\pL\pM]*(?:(?:['’]|\p{Cf}+)[\pL\pM]+)*`)
})

// A wordFinder finds the words of running text, and its addresses, which are to be kept.
type wordFinder struct {
	// apostrophe is set if that is a letter, as in scholarly Russian mat'.
	apostrophe bool
}

// find returns the bounds of each, in bytes.
func (f wordFinder) find(line string) (bounds [][2]int) {
	quoted := false // a single quote has opened
	for done := 0; ; {
		match := wordPattern().FindStringIndex(line[done:])
		if match == nil {
			return bounds
		}
		from, to := done+match[0], done+match[1]
		between := line[done:from]
		quoted = quoted && !strings.ContainsAny(between, "'’") || strings.HasSuffix(between, "'") || strings.HasSuffix(between, "‘")
		start := done + len(strings.TrimSuffix(between, "@"))
		if length := lang.AddressLength(line[start:]); length > 0 {
			from, to = start, start+length
		} else if f.apostrophe && !quoted {
			to = len(line) - len(strings.TrimPrefix(strings.TrimPrefix(line[to:], "'"), "’"))
		}
		bounds, done = append(bounds, [2]int{from, to}), to
	}
}

func (f wordFinder) words(line string) (words []string) {
	for _, at := range f.find(line) {
		words = append(words, line[at[0]:at[1]])
	}
	return words
}
