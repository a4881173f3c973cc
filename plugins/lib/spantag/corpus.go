// Package spantag finds the borrowed spans of tokenised sentences: by a stack
// of word and span classifiers, by a CRF, or by a rule on similarity of sound.
package spantag

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"
)

// Corpus is the sentences to learn from and those to tag, over one vocabulary.
type Corpus struct {
	Words []Word
	// Types names the kinds of span, such as the donors.
	Types            []string
	Train, Dev, Text []Sentence
}

// Word is a distinct token, as it is written.
type Word struct {
	Form   string `json:"form"`
	Normal string `json:"normal"`
	Stem   string `json:"stem"`
	// Lexical is false for a number or a punctuation mark.
	Lexical bool `json:"lexical"`
	// Matches has the nearest word in sound of each donor, in one order for all.
	Matches []Match `json:"matches,omitempty"`
	// Verdict is a word-level detector's answer, if there is one.
	Verdict Verdict `json:"-"`
	// Vector is its pretrained vector, if it has one. All have the same length.
	Vector []float32 `json:"-"`
}

// Match is a donor's word that may be the source of a word.
type Match struct {
	Similarity float64 `json:"similarity"` // from 0 to 1
	Noun       bool    `json:"noun,omitempty"`
}

// Verdict says that a word is of a class: 0 for no loan, or 1 plus its type.
// With a Probability of 0 it says nothing.
type Verdict struct {
	Class       int
	Probability float64
}

// Sentence has a value for each token in each of its slices.
type Sentence struct {
	Words     []int32
	Labels    []Label
	Nouns     []bool
	Generated bool
}

// Label is a BIO tag: [Outside], then [Begin] and [Inside] of each type in turn.
type Label int

// The labels that belong to no span.
const (
	Unlabelled Label = -1
	Outside    Label = 0
)

// Begin returns the label that starts a span of a type.
func Begin(kind int) Label { return Label(1 + 2*kind) }

// Inside returns the label that continues a span of a type.
func Inside(kind int) Label { return Label(2 + 2*kind) }

// Class is 0 outside spans, and else 1 plus the span's type.
func (l Label) Class() int { return int(l+1) / 2 }

// Labels returns how many labels there are.
func (c *Corpus) Labels() int { return 1 + 2*len(c.Types) }

// Span is the tokens from Start up to End.
type Span struct{ Start, End, Type int }

// Scored is a span with the probability that it is exactly a loan, or with 0
// from a method that gives none.
type Scored struct {
	Span
	Probability float64
}

// WithoutScores takes the spans of a method that gives no probabilities.
func WithoutScores(sentences [][]Span) [][]Scored {
	scored := make([][]Scored, len(sentences))
	for n, spans := range sentences {
		for _, span := range spans {
			scored[n] = append(scored[n], Scored{Span: span})
		}
	}
	return scored
}

// Spans reads labels. One that continues nothing starts a span.
func Spans(labels []Label) []Span {
	var spans []Span
	for i, label := range labels {
		kind := label.Class() - 1
		switch {
		case label <= Outside:
		case label == Inside(kind) && i > 0 && labels[i-1].Class() == label.Class():
			spans[len(spans)-1].End++
		default:
			spans = append(spans, Span{i, i + 1, kind})
		}
	}
	return spans
}

// Judged reports whether every token of a span has a label.
func (s Sentence) Judged(span Span) bool {
	return !slices.Contains(s.Labels[span.Start:span.End], Unlabelled)
}

// A shape is what a token looks like, whatever its language.
type shape uint8

const (
	edge shape = iota // of the sentence
	quote
	hyphen
	bracket
	stop // may be followed by a capital that marks no name
	comma
	symbol
	number
	lower // or of a script without case
	mixed // as in eSports
	title
	upper
)

func (c *Corpus) shapes() []shape {
	shapes := make([]shape, len(c.Words))
	for i, w := range c.Words {
		shapes[i] = shapeOf(w)
	}
	return shapes
}

func shapeOf(w Word) shape {
	first, size := utf8.DecodeRuneInString(w.Form)
	rest := w.Form[size:]
	switch {
	case w.Lexical && unicode.IsUpper(first) && rest != "" && !strings.ContainsFunc(rest, unicode.IsLower):
		return upper
	case w.Lexical && unicode.IsUpper(first):
		return title
	case w.Lexical && strings.ContainsFunc(rest, unicode.IsUpper):
		return mixed
	case w.Lexical:
		return lower
	case unicode.IsDigit(first):
		return number
	case unicode.Is(unicode.Quotation_Mark, first):
		return quote
	case unicode.Is(unicode.Dash, first):
		return hyphen
	case unicode.In(first, unicode.Ps, unicode.Pe):
		return bracket
	case unicode.Is(unicode.Sentence_Terminal, first) || strings.ContainsRune(":¿¡", first):
		return stop
	case unicode.Is(unicode.Terminal_Punctuation, first):
		return comma
	}
	return symbol
}

func indicator(b bool) float64 {
	if b {
		return 1
	}
	return 0
}
