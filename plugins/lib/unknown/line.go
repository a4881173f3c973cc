// Package unknown translates the words that a translation system leaves out: it
// finds which word of the source stands behind a marker such as <unk> or a copy,
// and looks that word up (Luong et al. 2015).
package unknown

import (
	"strings"
	"unicode"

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
}

// Token returns the token at i as it is written.
func (l Line) Token(i int) string { return l.Text[l.Spans[i].From:l.Spans[i].To] }

// SpaceBefore reports whether something parts the token at i from the one before.
func (l Line) SpaceBefore(i int) bool { return i > 0 && l.Spans[i].From > l.Spans[i-1].To }

// Starred returns the output of a system that knows no word: the line, with a
// star before each word of its script and a space between words.
func (l Line) Starred(script *unicode.RangeTable) string {
	var b strings.Builder
	for i := range l.Tokens {
		if l.SpaceBefore(i) || i > 0 && IsContent(l.Token(i-1)) && IsContent(l.Token(i)) {
			b.WriteByte(' ')
		}
		if IsWordIn(script, l.Token(i)) {
			b.WriteString(Star)
		}
		b.WriteString(l.Token(i))
	}
	return b.String()
}

// EndOfCopy returns the last token of the run of numbers and foreign words that starts
// at first. Punctuation may join two of them, if it has no space on either side.
func (l Line) EndOfCopy(script *unicode.RangeTable, first int) (last int) {
	last = first
	for i := first + 1; i < len(l.Tokens); i++ {
		token := l.Token(i)
		if IsWordIn(script, token) || l.SpaceBefore(i) && (last < i-1 || !IsContent(token)) {
			break
		}
		if IsContent(token) {
			last = i
		}
	}
	return last
}
