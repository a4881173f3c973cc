package lang

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"
)

const tatweel = '\u0640' // stretches Arabic writing

// clean removes the differences that no language cares about: Unicode's
// equivalent and presentation forms, invisible characters that are not letters
// of the language, and kinds of apostrophe, hyphen and space.
func (p *Pack) clean(word string) string {
	if !strings.ContainsFunc(word, mayNeedCleaning) {
		return word
	}
	word = strings.Map(func(r rune) rune {
		if (r == tatweel || unicode.In(r, unicode.Cf, unicode.Variation_Selector)) && p.alphabet.byFirst[r] == nil {
			return -1
		}
		return plainPunctuation(r)
	}, compose(word))
	return norm.NFC.String(strings.Join(strings.Fields(word), " "))
}

// mayNeedCleaning is false for the commonest letters, which are already in NFC
// whatever stands beside them.
func mayNeedCleaning(r rune) bool {
	switch {
	case r < 0x250:
		return r <= ' ' || r == '`' || (0x7F <= r && r < 0xC0)
	case r < 0x600:
		return r < 0x400 || r > 0x482
	case r < 0x700:
		return r < 0x621 || r == tatweel || (0x64A < r && r < 0x671) || r > 0x6D5
	}
	return r < 0x4E00 || r > 0x9FFF
}

// compose gives NFC, with ligatures, Arabic presentation forms, Han radicals and
// full-width forms turned to plain letters. NFKC would also destroy raised letters such as ʰ.
func compose(text string) string {
	isPresentation := func(r rune) bool { return (0xFB00 <= r && r <= 0xFFEF) || isRadical(r) }
	if strings.ContainsFunc(text, isPresentation) {
		var b strings.Builder
		for _, r := range text {
			if isPresentation(r) {
				b.WriteString(norm.NFKC.String(string(counterpartIn(r, radicals, radicalCharacters))))
			} else {
				b.WriteRune(r)
			}
		}
		text = b.String()
	}
	return norm.NFC.String(text)
}

func plainPunctuation(r rune) rune {
	switch r {
	case '’', '‘', 'ʼ', 'ʻ', 'ʹ', '`', '´', '′':
		return '\''
	case '\u2010', '\u2011':
		return '-'
	case '፡': // the Ethiopic wordspace
		return ' '
	}
	return r
}

func (p *Pack) casing() unicode.SpecialCase {
	if p.dotlessI {
		return unicode.TurkishCase
	}
	return nil
}

func (p *Pack) lower(text string) string {
	casing := p.casing()
	return strings.Map(func(r rune) rune {
		if 0x590 <= r && r < 0x10A0 { // scripts without case, from Hebrew to Myanmar
			return r
		}
		return casing.ToLower(r)
	}, text)
}

// spelt is a word on its way to being read.
type spelt struct {
	typed    string // cleaned
	lower    string // and in lower case
	standard string // in lower case
	script   string // if it was not typed in the first
}

func (p *Pack) respell(word string, t *trail) spelt {
	s := spelt{typed: p.unmixScripts(p.clean(word))}
	s.lower = p.lower(s.typed)
	if s.lower != word {
		t.add(stageSpelling, "Unicode forms and case", s.lower)
	}
	s.standard = s.lower
	if other := p.otherScript(s.lower); other != nil {
		s.script, s.standard = other.name, other.respell.onLetters(s.standard, stageSpelling, t)
	}
	s.standard = p.spelling.onLetters(s.standard, stageSpelling, t)
	return s
}

// otherScript returns the script after the first that holds all the letters of
// the word. A word that mixes scripts is left alone, so its strays are unknown.
func (p *Pack) otherScript(word string) *script {
	for i := 1; i < len(p.scripts); i++ {
		s := &p.scripts[i]
		outside := func(r rune) bool { return !unicode.Is(s.letters, r) && unicode.IsLetter(r) }
		if !strings.ContainsFunc(word, outside) && strings.ContainsFunc(word, unicode.IsLetter) {
			return s
		}
	}
	return nil
}

// printed gives the standard spelling the capitals that the word was typed with.
func (p *Pack) printed(s spelt) string {
	if s.standard == s.lower {
		return s.typed
	}
	typed, _ := utf8.DecodeRuneInString(s.typed)
	if first, size := utf8.DecodeRuneInString(s.standard); unicode.IsUpper(typed) && size > 0 {
		return string(p.casing().ToTitle(first)) + s.standard[size:]
	}
	return s.standard
}

func (p *Pack) normalise(word string) string {
	return p.normal.ApplyString(p.respell(word, nil).standard)
}

// normaliseInside normalises a piece from the inside of a word, to which rules
// about the edges of a word do not apply.
func (p *Pack) normaliseInside(piece string) string {
	const rest = "\uFFFC" // no letter, and no edge
	return strings.ReplaceAll(p.normalise(rest+piece+rest), rest, "")
}

// Normalise implements [Language].
func (p *Pack) Normalise(words []string) ([]string, error) {
	normal := make([]string, len(words))
	for i, word := range words {
		normal[i] = p.normalise(word)
		if err := p.checkGrowth(word, len(normal[i])); err != nil {
			return nil, err
		}
	}
	return normal, nil
}
