package text

import (
	"cmp"
	"iter"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"
)

// Ranked returns the commonest form of each word, with the count of the whole
// word. Common words come first, and of equals the one that was met first.
func (t *Tokeniser) Ranked() []Form {
	ranked := make([]Form, len(t.Words))
	for _, form := range t.Forms {
		if form.Word != NoWord && form.Count > ranked[form.Word].Count {
			ranked[form.Word] = form
		}
	}
	for i, word := range t.Words {
		ranked[i].Count = word.Count
	}
	slices.SortFunc(ranked, func(a, b Form) int {
		return cmp.Or(cmp.Compare(b.Count, a.Count), cmp.Compare(a.Word, b.Word))
	})
	return ranked
}

// Sentences cuts the tokens of a line after full stops and their like, and
// yields where each piece starts with its tokens.
func (t *Tokeniser) Sentences(tokens []int32) iter.Seq2[int, []int32] {
	return func(yield func(int, []int32) bool) {
		start, ended := 0, false
		for i, number := range tokens {
			form := &t.Forms[number]
			if form.Word == NoWord {
				last, _ := utf8.DecodeLastRuneInString(form.Text)
				ended = ended || unicode.Is(unicode.Sentence_Terminal, last)
				if !opens(form.Text) {
					continue
				}
			}
			if ended {
				if !yield(start, tokens[start:i]) {
					return
				}
				start, ended = i, false
			}
		}
		if start < len(tokens) {
			yield(start, tokens[start:])
		}
	}
}

// opens reports whether a token that is no word may begin a sentence.
func opens(token string) bool {
	return strings.ContainsFunc(token, func(r rune) bool { return unicode.In(r, unicode.Digit, unicode.Ps, unicode.Pi) })
}
