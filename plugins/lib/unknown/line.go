// Package unknown translates the words that a translation system leaves out: it
// finds which word of the source stands behind a marker such as <unk> or a copy,
// and looks that word up (Luong et al. 2015).
package unknown

import (
	"regexp"
	"slices"
	"strings"
	"sync"
	"unicode"
	"unicode/utf8"

	"github.com/etymon-nlp/etymon/plugins/lib/translit"
)

// A Form is a distinct token.
type Form struct {
	Text string // as it is written
	// Key is a word's normal spelling. Of any other token, Key and Stem are the Text.
	Key, Stem string
	IsWord    bool
}

// Recase gives a translation of the form the form's own capitals.
func (f Form) Recase(translation string, target translit.Script) string {
	_, capitals := translit.Script{}.Fold(f.Text)
	if capitals != translit.AsWritten && strings.Contains(translation, " ") {
		capitals = translit.Title // an abbreviation may be spelt out
	}
	if strings.IndexFunc(translation, unicode.IsDigit) == 0 {
		capitals = translit.AsWritten // as 1st is
	}
	return target.Capitalise(translation, capitals)
}

// A Span is some bytes of a line.
type Span struct{ From, To int }

// Overlaps reports whether two spans share a byte.
func (s Span) Overlaps(other Span) bool { return s.From < other.To && other.From < s.To }

// A Line is a sentence with its tokens, which are places in a list of forms.
type Line struct {
	Text   string
	Tokens []int32
	Spans  []Span // by token
	// Addresses has the places of the tokens that are web or e-mail addresses.
	Addresses []int
}

// Token returns the token at i as it is written.
func (l Line) Token(i int) string { return l.Text[l.Spans[i].From:l.Spans[i].To] }

// SpaceBefore reports whether something parts the token at i from the one before.
func (l Line) SpaceBefore(i int) bool { return i > 0 && l.Spans[i].From > l.Spans[i-1].To }

// literals matches what is no word even in the line's own script, or belongs to a number.
var literals = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(strings.Join([]string{
		`(?:\p{Lu}\.){2,}`, // U.S.
		`(?:\B[-+−±])?\p{Sc}?[\p{Lu}\p{Ll}]*\d[\d°\p{Lu}\p{Ll}]*`, // -5°C, $350, 1990s, MP3
	}, "|"))
})

// A Role is how a token is translated.
type Role int

// The roles. Numbers, addresses and words in another script are literal, and so are copied.
const (
	Mark Role = iota
	Word
	Literal
)

// Roles returns that of each token, in a text of some script.
func (l Line) Roles(script *unicode.RangeTable) []Role {
	roles, matches := make([]Role, len(l.Tokens)), literals().FindAllStringIndex(l.Text, -1)
	for i, at := range l.Spans {
		for len(matches) > 0 && matches[0][1] < at.To {
			matches = matches[1:]
		}
		switch {
		case len(matches) > 0 && matches[0][0] <= at.From, slices.Contains(l.Addresses, i):
			roles[i] = Literal
		case IsWordIn(script, l.Token(i)):
			roles[i] = Word
		case IsContent(l.Token(i)):
			roles[i] = Literal
		}
	}
	return roles
}

// Starred returns the output of a system that knows no word: the line, with a
// star before each word and a space between it and the next.
func (l Line) Starred(script *unicode.RangeTable) string {
	var b strings.Builder
	roles := l.Roles(script)
	for i, role := range roles {
		if l.SpaceBefore(i) || i > 0 && (role == Word && roles[i-1] != Mark || role == Literal && roles[i-1] == Word) {
			b.WriteByte(' ')
		}
		if role == Word {
			b.WriteString(Star)
		}
		b.WriteString(l.Token(i))
	}
	return b.String()
}

// EndOfCopy returns the last token of the run of literals that starts at first.
// Marks may join two of them, if they have no space on either side.
func (l Line) EndOfCopy(roles []Role, first int) (last int) {
	last = first
	for i := first + 1; i < len(roles); i++ {
		if roles[i] == Word || l.SpaceBefore(i) && (last < i-1 || roles[i] == Mark) {
			break
		}
		if roles[i] == Literal {
			last = i
		}
	}
	return last
}

// SentenceCase starts a line with a capital, unless it starts with an address, or a word such as iPhone.
func SentenceCase(line string, script translit.Script) string {
	word, _, _ := strings.Cut(line, " ")
	if first, _ := utf8.DecodeRuneInString(word); !unicode.IsLetter(first) || strings.ContainsFunc(word, unicode.IsUpper) || strings.ContainsAny(strings.TrimRightFunc(word, unicode.IsPunct), "./@") {
		return line
	}
	return script.Capitalise(line, translit.Title)
}

// StartWithCapitals reports whether most of the lines that start with a letter start with a capital.
func StartWithCapitals(lines []string) bool {
	lead := 0
	for _, line := range lines {
		if first, _ := utf8.DecodeRuneInString(line); unicode.IsUpper(first) {
			lead++
		} else if unicode.IsLetter(first) {
			lead--
		}
	}
	return lead > 0
}
