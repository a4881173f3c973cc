package detect

import (
	"strings"
	"unicode"
	"unicode/utf8"
)

// capitalised returns the stems that capitals mark as names, and whether capitals say
// anything, which they do only if most words have none. Of a stem that also comes
// small, as in Police Department, it returns only the marked form.
func capitalised(readings []reading, examples map[string]string) (stems map[string]bool, telling bool) {
	stems, small, capitals := map[string]bool{}, map[string]bool{}, 0
	for _, r := range readings {
		if first, _ := utf8.DecodeRuneInString(r.word); unicode.IsLower(first) {
			small[r.stem] = true
		}
	}
	for _, r := range readings {
		if example := examples[r.normal]; isCapital(r.word) {
			capitals++
			// After a bare colon may come speech, or a list of names.
			listed := !small[r.stem] && strings.Contains(example, ": "+r.word)
			marked := r.stem
			if small[r.stem] {
				marked = r.normal
			}
			stems[marked] = stems[marked] || example == "" || listed || standsWithin(r.word, example)
		}
	}
	return stems, 2*capitals < len(readings)
}

func isCapital(word string) bool {
	first, _ := utf8.DecodeRuneInString(word)
	return unicode.IsUpper(first)
}

// standsWithin reports whether a word stands in a sentence where any other would
// have no capital: not at its start, nor at that of what is said after a colon.
func standsWithin(word, sentence string) bool {
	for at := range sentence {
		if !strings.HasPrefix(sentence[at:], word) {
			continue
		}
		head := sentence[:at]
		touching, _ := utf8.DecodeLastRuneInString(head)
		head = strings.TrimRightFunc(head, func(r rune) bool {
			return unicode.In(r, unicode.Space, unicode.Ps, unicode.Quotation_Mark, unicode.Dash)
		})
		if !unicode.IsLetter(touching) && head != "" && !strings.HasSuffix(head, ":") {
			return true
		}
	}
	return false
}
