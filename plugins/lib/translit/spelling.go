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

// Script says how the words of one side are cut into symbols, and capitalised.
type Script struct {
	// Spaced is set when spaces separate the symbols, as in "t͡ʃ a j". Otherwise
	// each character is one.
	Spaced bool `json:"spaced"`
	// Dotless is set when the capital of ı is I and that of i is İ, as in Turkish.
	Dotless bool `json:"dotless,omitempty"`
}

// DetectScript finds whether clean words are spaced: most have spaces, and the
// pieces are too short to be words. They are dotless if ı and İ are too common to
// come from a few foreign names.
func DetectScript(words []string) Script {
	spaced, pieces, letters, turkic, usual := 0, 0, 0, 0, 0
	for _, word := range words {
		spaces := strings.Count(word, " ")
		spaced, pieces = spaced+min(spaces, 1), pieces+spaces+1
		for _, r := range word {
			if unicode.IsLetter(r) && !unicode.Is(unicode.Lm, r) {
				letters++
			}
			switch r {
			case 'ı', 'İ':
				turkic++
			case 'i':
				usual++
			}
		}
	}
	return Script{Spaced: 2*spaced > len(words) && 4*letters < 7*pieces, Dotless: 10*turkic > usual}
}

// Transcribes reports whether words are in the IPA, which has no capitals. Spellings
// have taken up some of its letters, which therefore count only between spaces.
func (s Script) Transcribes(words []string) bool {
	const alsoInSpellings, oneIn = "əɛɔɓɗɖɣɲʋʒɨʉʔʻʼʹʺʾʿ", 10
	phonetic := func(r rune) bool {
		return r >= 'ɐ' && r <= '˿' && (s.Spaced || !strings.ContainsRune(alsoInSpellings, r))
	}
	n := 0
	for _, word := range words {
		if strings.ContainsFunc(word, phonetic) {
			n++
		}
	}
	return oneIn*n > len(words)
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
	return norm.NFC.String(JoinSyllables(strings.Join(symbols, "")))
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
func (s Script) Fold(word string) (string, Case) {
	lower := strings.ToLowerSpecial(s.casing(), word)
	switch {
	case lower == word || s.Capitalise(word, Title) != word:
		return lower, AsWritten
	case s.Capitalise(lower, Title) == word:
		return lower, Title
	case s.Capitalise(word, Upper) == word:
		return lower, Upper
	case s.Capitalise(lower, Titles) == word:
		return lower, Titles
	}
	return lower, Title
}

func (s Script) casing() unicode.SpecialCase {
	if s.Dotless {
		return unicode.TurkishCase
	}
	return nil
}

// Capitalise gives a folded word the pattern c.
func (s Script) Capitalise(word string, c Case) string {
	switch c {
	case AsWritten:
		return word
	case Upper:
		return strings.ToUpperSpecial(s.casing(), word)
	}
	starts, gap := true, ' '
	if s.Spaced {
		gap = '_' // as Moses writes a space
	}
	return strings.Map(func(r rune) rune {
		if starts && unicode.IsLetter(r) {
			starts = false
			return s.casing().ToTitle(r)
		}
		starts = starts || c == Titles && (r == '-' || r == gap)
		return r
	}, word)
}

// Spelling is how the two sides write their words.
type Spelling struct {
	Source Script `json:"source"`
	Target Script `json:"target"`
	// Folds is unset when capitals are letters of their own, as in X-SAMPA.
	Folds bool `json:"folds"`
	// Decomposed is set when the model reads and writes a letter and its marks apart (NFD).
	Decomposed bool `json:"decomposed,omitempty"`
	// Syllables is set when it reads and writes Ethiopic letters by their parts.
	Syllables bool `json:"syllables,omitempty"`
	// Cases gives the target's pattern for each pattern of the source.
	Cases [cases]Case `json:"cases"`
}

// Fold is [Script.Fold] on one side, unless capitals are letters of their own.
func (s Spelling) Fold(side Script, word string) (string, Case) {
	if !s.Folds {
		return word, AsWritten
	}
	return side.Fold(word)
}

// recase gives a target the capitals of its source, which has that pattern. Where no pattern
// fits, as in van der Berg or O'Neil, they go part by part, or letter by letter if the two are equally long.
func (s Spelling) recase(target, source string, pattern Case) string {
	folded, _ := s.Fold(s.Source, source)
	if s.Cases[Title] != Title || s.Source.Spaced != s.Target.Spaced || s.Source.Capitalise(folded, pattern) == source {
		return s.Target.Capitalise(target, s.Cases[pattern])
	}
	for _, gap := range []string{" ", "-", "'", "’"} {
		sources, targets := strings.Split(source, gap), strings.Split(target, gap)
		if !s.Source.Spaced && len(sources) > 1 && len(sources) == len(targets) {
			for i, part := range sources {
				_, own := s.Source.Fold(part)
				targets[i] = s.recase(targets[i], part, own)
			}
			return strings.Join(targets, gap)
		}
	}
	from, to := []rune(source), []rune(target)
	if len(from) != len(to) {
		return s.Target.Capitalise(target, s.Cases[pattern])
	}
	for i, r := range from {
		if unicode.IsUpper(r) {
			to[i] = s.Target.casing().ToUpper(to[i])
		}
	}
	return string(to)
}

// detectSpelling looks at clean pairs.
func detectSpelling(pairs []Pair) Spelling {
	sources, targets := make([]string, len(pairs)), make([]string, len(pairs))
	mixed, cased := 0, 0
	for i, pair := range pairs {
		sources[i], targets[i] = pair.Source, pair.Target
		if hasCase(pair.Source) {
			cased++
		}
		if hasInnerCapital(pair.Source) || hasInnerCapital(pair.Target) {
			mixed++
		}
	}
	s := Spelling{Source: DetectScript(sources), Target: DetectScript(targets), Folds: 10*mixed <= len(pairs)}
	if s.Source.Spaced && haveCapitalSymbols(sources) || s.Target.Spaced && haveCapitalSymbols(targets) {
		s.Folds = false
	}
	var votes [cases][cases]int
	var compounds [cases]int // the targets of several parts, whose sources have no capitals
	for _, pair := range pairs {
		// A stray source in a script without case says nothing of lower-case ones.
		if hasCase(pair.Source) || 2*cased <= len(pairs) {
			_, from := s.Source.Fold(pair.Source)
			_, to := s.Target.Fold(pair.Target)
			votes[from][to]++
			if strings.ContainsAny(pair.Target, " -") && from == AsWritten && !s.Target.Spaced {
				compounds[to]++
			}
		}
	}
	transcribed := s.Target.Transcribes(targets) || s.Target.Spaced && !s.Folds
	for from, counts := range votes {
		// Without evidence capitals carry over, except into transcriptions.
		switch {
		case Case(from) == Titles && s.Cases[Title] != Title:
			s.Cases[from] = s.Cases[Title]
		case transcribed || s.Cases[AsWritten] == Upper:
			s.Cases[from] = s.Cases[AsWritten]
		default:
			s.Cases[from] = Case(from)
		}
		for to, count := range counts {
			if s.Folds && count > counts[s.Cases[from]] {
				s.Cases[from] = Case(to)
			}
		}
	}
	// A name of one word cannot show whether each part takes a capital.
	if s.Cases[AsWritten] == Title && compounds[Titles] > compounds[Title] {
		s.Cases[AsWritten] = Titles
	}
	return s
}

func hasCase(word string) bool {
	return strings.ContainsFunc(word, func(r rune) bool { return unicode.IsLower(r) || unicode.IsUpper(r) })
}

// haveCapitalSymbols reports whether spaced words have capitals as symbols, as in
// "m a S a" or "m a_T5", more often than names such as McKay would explain.
func haveCapitalSymbols(words []string) bool {
	mixed, joiner := 0, strings.NewReplacer(" _ ", "-", " ", "", "_", "")
	for _, word := range words {
		if hasInnerCapital(joiner.Replace(word)) {
			mixed++
		}
	}
	return 50*mixed > len(words)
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
