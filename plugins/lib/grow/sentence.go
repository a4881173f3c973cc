// Package grow makes new sentences around given loanwords: with the adversarial
// generators of Mi et al. (2021), or by substitution.
package grow

import (
	"math/rand/v2"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"
)

// Word is a token, or all the tokens of one borrowing parted by tabs.
type Word struct {
	Text  string
	Label string // the caller's; empty if the word has none
	Loan  bool
}

// Sentence is words in order.
type Sentence []Word

// key is equal for sentences that read alike, whatever their labels.
func (s Sentence) key() string {
	var b strings.Builder
	for _, word := range s {
		b.WriteString(word.Text + "\t")
	}
	return b.String()
}

// Distinct drops the sentences that read like an earlier one.
func Distinct(sentences []Sentence) []Sentence {
	seen := map[string]bool{}
	return slices.DeleteFunc(slices.Clone(sentences), func(s Sentence) bool {
		key := s.key()
		repeated := seen[key]
		seen[key] = true
		return repeated
	})
}

// Loans returns each loanword of the sentences once.
func Loans(sentences []Sentence) []Word {
	var loans []Word
	seen := map[Word]bool{}
	for _, s := range sentences {
		for _, word := range s {
			if word.Loan && !seen[word] {
				loans, seen[word] = append(loans, word), true
			}
		}
	}
	return loans
}

// Labeller returns a function that gives a text the label that it has wherever
// the sentences label it, or none.
func Labeller(sentences []Sentence) func(text string) Word {
	known := map[string]Word{}
	for _, s := range sentences {
		for _, word := range s {
			if earlier, ok := known[word.Text]; word.Label != "" && !ok {
				known[word.Text] = word
			} else if word.Label != "" && earlier != word {
				known[word.Text] = Word{Text: word.Text}
			}
		}
	}
	return func(text string) Word {
		word := known[text]
		word.Text = text
		return word
	}
}

// A class is words that can stand in for one another. The ending is a guess at
// the inflection that needs no grammar.
type class struct {
	label   string
	capital bool
	ending  string
}

// classes returns the classes of a word, from the narrowest to the widest.
func (w Word) classes() [3]class {
	first, _ := utf8.DecodeRuneInString(w.Text)
	capital := unicode.IsUpper(first)
	return [...]class{{w.Label, capital, "-" + w.ending(2)}, {w.Label, capital, "-"}, {label: w.Label}}
}

// ending returns the last n letters, with 0 for any digit.
func (w Word) ending(n int) string {
	letters := []rune(w.Text)
	letters = letters[max(len(letters)-n, 0):]
	for i, r := range letters {
		if unicode.IsDigit(r) {
			letters[i] = '0'
		}
	}
	return string(letters)
}

func pick[T any](random *rand.Rand, items []T) T { return items[random.IntN(len(items))] }
