package lang

import (
	"runtime"
	"strings"
	"sync"
	"unicode"
	"unicode/utf8"
	"weak"
)

// Tokenise implements [Language]. A hyphen, an apostrophe or one of [innerMarks]
// between letters stays in the word, and a point, comma or colon between digits in
// the number. Where the apostrophe or a digit is a letter, it may also start a word.
// An address is one token; see [IsAddress].
func (p *Pack) Tokenise(lines []string, known *Vocabulary) ([][]string, error) {
	tokenised := make([][]string, len(lines))
	var tokens []string
	apostropheIsLetter := p.sounded('\'')
	for i, line := range lines {
		tokens = tokens[:0]
		glottal := apostropheIsLetter && !hasSingleQuotes(line)
		parted := p.Unspaced() && isParted(line)
		for {
			line = strings.TrimLeftFunc(line, isBlank)
			if line == "" {
				break
			}
			token := line[:p.tokenLength(line, glottal)]
			line = line[len(token):]
			if first, _ := utf8.DecodeRuneInString(token); parted || !p.isUnspaced(first) {
				tokens = append(tokens, token)
				continue
			}
			words, err := p.segment(token, known)
			if err != nil {
				return nil, err
			}
			tokens = append(tokens, words...)
		}
		tokenised[i] = append([]string(nil), tokens...)
	}
	return tokenised, nil
}

func isBlank(r rune) bool {
	return unicode.IsSpace(r) || unicode.IsControl(r) || (r >= 0x200B && unicode.Is(unicode.Cf, r))
}

// isCommonLetter spares a search for the letters of English, Russian, and
// Uyghur, Persian and Arabic.
func isCommonLetter(r rune) bool {
	return ('a' <= r && r <= 'z') || (0x400 <= r && r <= 0x481) || (0x620 <= r && r <= 0x65F) || (0x66E <= r && r <= 0x6D3) || r == 0x6D5
}

func isWordPart(r rune) bool {
	return isCommonLetter(r) || unicode.IsLetter(r) || unicode.IsMark(r) || isRadical(r) || (r != '\u200B' && r > unicode.MaxASCII && unicode.Is(unicode.Cf, r))
}

// innerMarks stand inside words: the Catalan and Americanist raised dot, the Hebrew
// geresh and gershayim, and the Armenian marks of intonation.
const innerMarks = "·‧׳״՚՛՜՞"

// hasSingleQuotes reports whether an apostrophe starts a word of the line and a
// later one ends a word, so that they may be quotation marks.
func hasSingleQuotes(line string) bool {
	opened, before := false, ' '
	for at, r := range line {
		if isQuote(r) {
			after, _ := utf8.DecodeRuneInString(line[at+utf8.RuneLen(r):])
			if opened && !isWordPart(after) {
				return true
			}
			opened = opened || !isWordPart(before)
		}
		before = r
	}
	return false
}

func isQuote(r rune) bool { return plainPunctuation(r) == '\'' && !unicode.IsLetter(r) }

// tokenLength measures the token that starts text. With glottal, an apostrophe at
// the edge of a word is part of it.
func (p *Pack) tokenLength(text string, glottal bool) int {
	for at, r := range text { // most tokens are common letters up to a space
		if r == ' ' && at > 0 {
			return at
		}
		if p.unspaced || !isCommonLetter(r) {
			break
		}
	}
	if length := AddressLength(text); length > 0 {
		return length
	}
	first, end := utf8.DecodeRuneInString(text)
	second, _ := utf8.DecodeRuneInString(text[end:])
	unspaced := p.isUnspaced(first)
	leads := (glottal && isQuote(first)) || (unicode.IsDigit(first) && p.sounded(first))
	var continues func(r, previous rune) bool
	var joiners string
	switch {
	case unspaced:
		continues = func(r, _ rune) bool { return unicode.IsMark(r) || p.isUnspaced(r) }
	case isWordPart(first), leads && unicode.IsLetter(second):
		continues = func(r, previous rune) bool {
			if unicode.IsDigit(r) {
				palochka := p.info.Generic && r == '1' && strings.ContainsRune(beforePalochka, previous)
				return palochka || isAlphanumeric(previous) && (previous < utf8.RuneSelf || p.sounded(r))
			}
			closes := r == '׳' || (glottal && isQuote(r))
			return (isWordPart(r) && !p.isUnspaced(r)) || (closes && isWordPart(previous))
		}
		joiners = "'-" + innerMarks
	case unicode.IsDigit(first):
		continues, joiners = func(r, _ rune) bool { return unicode.IsDigit(r) }, ".,:٫٬"
	default:
		continues = func(r, _ rune) bool { return (r == first && (r == '.' || r == '-')) || unicode.IsMark(r) }
	}
	for previous := first; end < len(text); {
		r, size := utf8.DecodeRuneInString(text[end:])
		if !continues(r, previous) {
			after, _ := utf8.DecodeRuneInString(text[end+size:])
			if !strings.ContainsRune(joiners, plainPunctuation(r)) || !continues(after, r) {
				break
			}
		}
		previous, end = r, end+size
	}
	return end
}

func isAlphanumeric(r rune) bool { return unicode.IsLetter(r) || unicode.IsDigit(r) }

// derived remembers what was last computed from a vocabulary, for as long as
// the vocabulary lives.
type derived[T any] struct {
	mu    sync.Mutex
	known weak.Pointer[Vocabulary]
	value T
}

func (d *derived[T]) of(known *Vocabulary, compute func(*Vocabulary) T) T {
	d.mu.Lock()
	defer d.mu.Unlock()
	if d.known.Value() != known {
		d.known, d.value = weak.Make(known), compute(known)
		runtime.AddCleanup(known, d.forget, d.known)
	}
	return d.value
}

func (d *derived[T]) forget(known weak.Pointer[Vocabulary]) {
	d.mu.Lock()
	defer d.mu.Unlock()
	if d.known == known {
		d.value = *new(T)
	}
}
