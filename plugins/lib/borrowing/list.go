// Package borrowing finds the loanwords in a multilingual word list.
//
// Several sources of evidence are stacked (Wolpert 1992) under nested
// cross-validation. A source learns only from a [view] of the labels, in which
// the folds of the words that it measures are hidden in every language.
package borrowing

import (
	"math"
	"slices"
)

// Boundary parts the morphemes or words of a form, in Segments and in Classes.
const Boundary = '+'

// Word is a row of a word list. It holds no answer.
type Word struct {
	Language string
	Concept  string // may be empty, like Field and Category
	Field    string // semantic field
	Category string // part of speech, or ontological category
	Spelling string
	Segments []string
	// Classes has a letter for each sound's class, which languages share.
	// Vowels are in lower case.
	Classes []rune
}

// Label is what is known of a word.
type Label int8

// The labels.
const (
	Unlabelled Label = iota
	Native
	Loan
)

// list is a word list with its names turned into numbers.
type list struct {
	words                              []Word
	language, concept, field, category []int32 // of each word; -1 for none
	byLanguage, byConcept              [][]int // words
	donor                              int32   // -1 for none
	skeletons                          [][]rune
}

func newList(words []Word, donor string) *list {
	l := &list{words: words, donor: -1}
	l.language, l.byLanguage = group(words, func(w Word) string { return "." + w.Language })
	l.concept, l.byConcept = group(words, func(w Word) string { return w.Concept })
	l.field, _ = group(words, func(w Word) string { return w.Field })
	l.category, _ = group(words, func(w Word) string { return w.Category })
	for i, w := range words {
		if donor != "" && w.Language == donor {
			l.donor = l.language[i]
		}
		l.skeletons = append(l.skeletons, slices.DeleteFunc(slices.Clone(w.Classes), func(c rune) bool { return isVowel(c) || c == Boundary }))
	}
	return l
}

func isVowel(class rune) bool { return 'a' <= class && class <= 'z' }

// group numbers the words' keys in order of appearance.
func group(words []Word, key func(Word) string) (numbers []int32, members [][]int) {
	known := symbols{}
	for i, w := range words {
		n := int32(-1)
		if k := key(w); k != "" {
			if n = known.number(k); int(n) == len(members) {
				members = append(members, nil)
			}
			members[n] = append(members[n], i)
		}
		numbers = append(numbers, n)
	}
	return numbers, members
}

// sameConcept returns the words of all languages for the concept of word i.
func (l *list) sameConcept(i int) []int {
	if l.concept[i] < 0 {
		return nil
	}
	return l.byConcept[l.concept[i]]
}

// symbols numbers strings from 0.
type symbols map[string]int32

func (s symbols) number(key string) int32 {
	n, ok := s[key]
	if !ok {
		n = int32(len(s))
		s[key] = n
	}
	return n
}

func (s symbols) numbers(keys []string) []int32 {
	numbers := make([]int32, len(keys))
	for i, key := range keys {
		numbers[i] = s.number(key)
	}
	return numbers
}

// parts cuts a form at its boundaries.
func parts[T comparable](form []T, boundary T) [][]T {
	var all [][]T
	for len(form) > 0 {
		end := slices.Index(form, boundary)
		if end < 0 {
			return append(all, form)
		}
		if end > 0 {
			all = append(all, form[:end])
		}
		form = form[end+1:]
	}
	return all
}

// A view is all that a source may know of the labels while it measures words.
type view struct {
	labels []Label
	// known and asked hold each language's words with a label here, and those
	// to be measured.
	known, asked [][]int
	// rate is each language's share of loans.
	rate []float64
}

func (l *list) newView(labels []Label, asked func(word int) bool) *view {
	n := len(l.byLanguage)
	v := &view{labels: labels, known: make([][]int, n), asked: make([][]int, n), rate: make([]float64, n)}
	for language, words := range l.byLanguage {
		var t tally
		for _, i := range words {
			if t.add(labels[i], 1); labels[i] != Unlabelled {
				v.known[language] = append(v.known[language], i)
			}
			if asked(i) && int32(language) != l.donor {
				v.asked[language] = append(v.asked[language], i)
			}
		}
		v.rate[language] = t.share(0.2, 2)
	}
	return v
}

// A source measures words. Its constructor sees no labels.
type source interface {
	width() int
	// measure sets, for each word asked, width values in the row that out
	// returns. Those that it leaves are missing.
	measure(v *view, out func(word int) []float32) error
}

func set(row []float32, values ...float64) {
	for i, x := range values {
		row[i] = float32(x)
	}
}

// tally counts labels.
type tally struct{ loans, all float64 }

func (t *tally) add(label Label, weight float64) {
	if label == Loan {
		t.loans += weight
	}
	if label != Unlabelled {
		t.all += weight
	}
}

// share is the share of loans, drawn towards a prior worth weight labels.
func (t tally) share(prior, weight float64) float64 {
	return (t.loans + prior*weight) / (t.all + weight)
}

// lift is how far the counts move the log-odds of a loan from the prior.
func (t tally) lift(prior, weight float64) float64 {
	return logit(t.share(prior, weight)) - logit(prior)
}

func logit(p float64) float64 { return math.Log(p / (1 - p)) }

func indicator(b bool) float64 {
	if b {
		return 1
	}
	return 0
}
