package unknown

import (
	"maps"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"
)

// MainScript returns the script that most letters of some lines are in.
func MainScript(lines []string) *unicode.RangeTable {
	letters := map[rune]int{}
	for _, line := range lines {
		for _, r := range line {
			if unicode.IsLetter(r) {
				letters[r]++
			}
		}
	}
	best, most := unicode.Latin, 0
	for _, name := range slices.Sorted(maps.Keys(unicode.Scripts)) {
		count := 0
		for r, times := range letters {
			if unicode.Is(unicode.Scripts[name], r) {
				count += times
			}
		}
		if count > most {
			best, most = unicode.Scripts[name], count
		}
	}
	return best
}

// IsWordIn reports whether a token starts with a letter of a script.
func IsWordIn(script *unicode.RangeTable, token string) bool {
	first, _ := utf8.DecodeRuneInString(token)
	return unicode.IsLetter(first) && unicode.Is(script, first)
}

// EndOfCopy returns the last token of the run of numbers and foreign words that starts
// at first. Punctuation may join two of them, if it has no space on either side.
func EndOfCopy(script *unicode.RangeTable, line string, tokens []Span, first int) (last int) {
	last = first
	for i := first + 1; i < len(tokens); i++ {
		token := line[tokens[i].From:tokens[i].To]
		spaced := tokens[i].From > tokens[i-1].To
		if IsWordIn(script, token) || spaced && (last < i-1 || !IsContent(token)) {
			break
		}
		if IsContent(token) {
			last = i
		}
	}
	return last
}

// OnlyScript turns the letters of other scripts to spaces, byte for byte.
func OnlyScript(script *unicode.RangeTable, line string) string {
	var kept strings.Builder
	for _, r := range line {
		if unicode.IsLetter(r) && !unicode.In(r, script, unicode.Common) {
			kept.WriteString(strings.Repeat(" ", utf8.RuneLen(r)))
		} else {
			kept.WriteRune(r)
		}
	}
	return kept.String()
}

// IsAlphanumeric reports whether a character is a letter or a digit.
func IsAlphanumeric(r rune) bool { return unicode.IsLetter(r) || unicode.IsDigit(r) }

// IsContent reports whether a token is a word or a number.
func IsContent(token string) bool { return strings.ContainsFunc(token, IsAlphanumeric) }
