package cmn

import (
	_ "embed" // for the tables
	"strings"
	"unicode/utf8"
)

// The common Go ports of OpenCC register a command-line flag and link a trie that is
// under the GPL, so its two small tables are read here directly. A line is a traditional
// spelling, a tab, and simplified ones, the usual first.
var (
	//go:embed opencc/TSCharacters.txt
	characterTable string
	//go:embed opencc/TSPhrases.txt
	phraseTable string
)

type simplifier struct {
	characters map[rune]rune
	// phrases keep a character that is simplified elsewhere, as 乾隆 does. They
	// are listed under their first character.
	phrases map[rune][]phrase
}

type phrase struct{ traditional, simplified string }

func newSimplifier() *simplifier {
	s := &simplifier{characters: make(map[rune]rune, len(characterTable)/8), phrases: map[rune][]phrase{}}
	for line := range strings.Lines(characterTable) {
		from, size := utf8.DecodeRuneInString(line)
		s.characters[from], _ = utf8.DecodeRuneInString(line[size+1:])
	}
	for line := range strings.Lines(phraseTable) {
		first, _ := utf8.DecodeRuneInString(line)
		fields := strings.Fields(line)
		s.phrases[first] = append(s.phrases[first], phrase{fields[0], fields[1]})
	}
	return s
}

func (s *simplifier) simplify(text string) string {
	simple := make([]byte, 0, 32)
	for rest := text; rest != ""; {
		c, size := utf8.DecodeRuneInString(rest)
		var longest phrase
		for _, p := range s.phrases[c] {
			if len(p.traditional) > len(longest.traditional) && strings.HasPrefix(rest, p.traditional) {
				longest = p
			}
		}
		if longest.traditional != "" {
			simple, size = append(simple, longest.simplified...), len(longest.traditional)
		} else if to, ok := s.characters[c]; ok {
			simple = utf8.AppendRune(simple, to)
		} else {
			simple = append(simple, rest[:size]...)
		}
		rest = rest[size:]
	}
	if string(simple) == text {
		return text
	}
	return string(simple)
}
