// Package borrowing finds the loanwords in a multilingual word list.
//
// Several sources of evidence are stacked (Wolpert 1992) under nested
// cross-validation. A source learns only from a [view] of the labels, in which
// the folds of the words that it measures are hidden in every language.
package borrowing

import (
	"slices"

	"github.com/etymon-nlp/etymon/plugins/lib/intern"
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
	lends                              []bool  // of each language
	skeletons                          [][]rune
}

func newList(words []Word, donors []string) *list {
	l := &list{words: words}
	l.language, l.byLanguage = group(words, func(w Word) string { return "." + w.Language })
	l.concept, l.byConcept = group(words, func(w Word) string { return w.Concept })
	l.field, _ = group(words, func(w Word) string { return w.Field })
	l.category, _ = group(words, func(w Word) string { return w.Category })
	l.lends = make([]bool, len(l.byLanguage))
	for i, w := range words {
		l.lends[l.language[i]] = slices.Contains(donors, w.Language)
		l.skeletons = append(l.skeletons, slices.DeleteFunc(slices.Clone(w.Classes), func(c rune) bool { return isVowel(c) || c == Boundary }))
	}
	return l
}

func isVowel(class rune) bool { return 'a' <= class && class <= 'z' }

// group numbers the words' keys in order of appearance.
func group(words []Word, key func(Word) string) (numbers []int32, members [][]int) {
	var known intern.Table
	for i, w := range words {
		n := int32(-1)
		if k := key(w); k != "" {
			if n = known.Add(k); int(n) == len(members) {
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
