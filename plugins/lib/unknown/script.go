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
