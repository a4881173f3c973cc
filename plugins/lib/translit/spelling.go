package translit

import (
	"slices"
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"
)

// Clean returns the form in which words are learned and compared: NFC, with
// single spaces, and without invisible characters such as the zero-width space.
// The non-joiner stays in Arabic script, where it is part of the spelling.
func Clean(word string) string {
	if strings.ContainsFunc(word, isInvisible) {
		var previous rune
		word = strings.Map(func(r rune) rune {
			if isInvisible(r) && (r != '\u200C' || !unicode.Is(unicode.Arabic, previous)) {
				return -1
			}
			previous = r
			return r
		}, word)
	}
	return norm.NFC.String(strings.Join(strings.Fields(word), " "))
}

func isInvisible(r rune) bool { return r >= '\u00AD' && unicode.Is(unicode.Cf, r) }

// Script says how the words of one side are cut into symbols.
type Script struct {
	// Spaced is set when spaces separate the symbols, as in "t͡ʃ a j". Otherwise
	// each character is one.
	Spaced bool `json:"spaced"`
}

// DetectScript finds whether clean words are spaced: most have spaces, and the
// pieces are too short to be words.
func DetectScript(words []string) Script {
	spaced, pieces, letters := 0, 0, 0
	for _, word := range words {
		spaces := strings.Count(word, " ")
		spaced, pieces = spaced+min(spaces, 1), pieces+spaces+1
		for _, r := range word {
			if unicode.IsLetter(r) && !unicode.Is(unicode.Lm, r) {
				letters++
			}
		}
	}
	return Script{Spaced: 2*spaced > len(words) && 4*letters < 7*pieces}
}

// Split cuts a clean word into symbols.
func (s Script) Split(word string) []string {
	if s.Spaced {
		return strings.Fields(word)
	}
	return strings.Split(word, "")
}

// Join is the inverse of Split.
func (s Script) Join(symbols []string) string {
	if s.Spaced {
		return norm.NFC.String(strings.Join(symbols, " "))
	}
	return norm.NFC.String(strings.Join(symbols, ""))
}

// Case is the pattern of capitals in a word.
type Case uint8

// The patterns. Their numbers are part of the stored form.
const (
	// AsWritten is lower case, or a script without case.
	AsWritten Case = iota
	Title
	Upper
	// Titles has a capital for each part, as "Jean-Paul" has.
	Titles
	cases
)

// Fold returns a word in lower case, and the pattern that is nearest to its own.
func Fold(word string) (string, Case) {
	lower := strings.ToLower(word)
	switch {
	case lower == word || Title.Apply(word) != word:
		return lower, AsWritten
	case Title.Apply(lower) == word:
		return lower, Title
	case strings.ToUpper(word) == word:
		return lower, Upper
	case Titles.Apply(lower) == word:
		return lower, Titles
	}
	return lower, Title
}

// Apply gives a folded word the pattern c.
func (c Case) Apply(word string) string {
	switch c {
	case AsWritten:
		return word
	case Upper:
		return strings.ToUpper(word)
	}
	starts := true
	return strings.Map(func(r rune) rune {
		if starts && unicode.IsLetter(r) {
			starts = false
			return unicode.ToTitle(r)
		}
		starts = starts || c == Titles && (r == ' ' || r == '-')
		return r
	}, word)
}

// Spelling is how the two sides write their words.
type Spelling struct {
	Source Script `json:"source"`
	Target Script `json:"target"`
	// Folds is unset when capitals are letters of their own, as in X-SAMPA.
	Folds bool `json:"folds"`
	// Cases gives the target's pattern for each pattern of the source.
	Cases [cases]Case `json:"cases"`
}

// Fold is the function [Fold], unless capitals are letters of their own.
func (s Spelling) Fold(word string) (string, Case) {
	if !s.Folds {
		return word, AsWritten
	}
	return Fold(word)
}

// detectSpelling looks at clean pairs.
func detectSpelling(pairs []Pair) Spelling {
	sources, targets := make([]string, len(pairs)), make([]string, len(pairs))
	var votes [cases][cases]int
	mixed := 0
	for i, pair := range pairs {
		sources[i], targets[i] = pair.Source, pair.Target
		_, from := Fold(pair.Source)
		_, to := Fold(pair.Target)
		votes[from][to]++
		if hasInnerCapital(pair.Source) || hasInnerCapital(pair.Target) {
			mixed++
		}
	}
	s := Spelling{Source: DetectScript(sources), Target: DetectScript(targets), Folds: 10*mixed <= len(pairs)}
	for from, counts := range votes {
		// Without evidence capitals carry over, except into transcriptions.
		if Case(from) == Titles && s.Cases[Title] != Title {
			s.Cases[from] = s.Cases[Title]
		} else if !s.Target.Spaced {
			s.Cases[from] = Case(from)
		}
		for to, count := range counts {
			if s.Folds && count > counts[s.Cases[from]] {
				s.Cases[from] = Case(to)
			}
		}
	}
	return s
}

func hasInnerCapital(word string) bool {
	afterLower := false
	for _, r := range word {
		if afterLower && unicode.IsUpper(r) {
			return true
		}
		afterLower = unicode.IsLower(r)
	}
	return false
}

// plain returns a symbol in lower case, and without its marks if it has a letter
// under them.
func plain(symbol string) string {
	// Unicode does not decompose these.
	if i := slices.Index([]string{"æ", "œ", "ø", "ł", "đ", "ð", "þ", "ß", "ı", "ħ"}, symbol); i >= 0 {
		return []string{"ae", "oe", "o", "l", "d", "d", "th", "ss", "i", "h"}[i]
	}
	return strings.Map(func(r rune) rune {
		if unicode.In(r, unicode.Mn, unicode.Lm) {
			return -1
		}
		return unicode.ToLower(r)
	}, norm.NFKD.String(symbol))
}
