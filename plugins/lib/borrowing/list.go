// Package borrowing finds the loanwords in a multilingual word list.
//
// Without labels, package loan judges each language against the donors, and package
// cognate says which likenesses are inherited. Labels then correct that answer, by
// evidence that is stacked (Wolpert 1992) under nested cross-validation.
package borrowing

import (
	"slices"

	"github.com/etymon-nlp/etymon/plugins/lib/cognate"
	"github.com/etymon-nlp/etymon/plugins/lib/intern"
	"github.com/etymon-nlp/etymon/plugins/lib/loan/match"
	"github.com/etymon-nlp/etymon/sdk/lang/ipa"
)

// Word is a row of a word list. It holds no answer.
type Word struct {
	Language string
	Concept  string // may be empty, like the next three
	Gloss    string // the concept in words
	Field    string // semantic field
	Category string // part of speech, or ontological category
	Spelling string
	Segments []string // of which there must be some, with [cognate.Boundary] between morphemes
}

// sounds leaves out the boundaries and the tones, which lexicons seldom mark, unless nothing else is there.
func (w Word) sounds() []string {
	sounds := slices.DeleteFunc(slices.Clone(w.Segments), func(segment string) bool {
		f, _ := ipa.Describe(segment)
		return segment == cognate.Boundary || f.Type == ipa.Tone
	})
	if len(sounds) == 0 {
		return w.Segments
	}
	return sounds
}

// morphemes counts the parts that the list marks.
func (w Word) morphemes() (n int) {
	for k, segment := range w.Segments {
		if segment != cognate.Boundary && (k == 0 || w.Segments[k-1] == cognate.Boundary) {
			n++
		}
	}
	return n
}

// Label is what is known of a word.
type Label int8

// The labels.
const (
	Unlabelled Label = iota
	Native
	Loan
)

// origin is the label's place among the origins of package loan.
func (l Label) origin() int { return int(l - Native) }

// list is a word list with its names turned into numbers.
type list struct {
	words                              []Word
	language, concept, field, category []int32 // of each word; -1 for none
	byLanguage, byConcept              [][]int // words
	lends                              []bool  // of each language
	// recipients holds each language that is no donor, as package loan takes it.
	recipients []*match.List
	// cognates is nil if the languages cannot be compared.
	cognates *cognate.Analysis
}

func newList(words []Word, donors []string) *list {
	l := &list{words: words}
	l.language, l.byLanguage = group(words, func(w Word) string { return "." + w.Language })
	l.concept, l.byConcept = group(words, func(w Word) string { return w.Concept })
	l.field, _ = group(words, func(w Word) string { return w.Field })
	l.category, _ = group(words, func(w Word) string { return w.Category })
	for language := range l.byLanguage {
		l.lends = append(l.lends, slices.Contains(donors, l.name(language)))
	}
	l.recipients = make([]*match.List, len(l.byLanguage))
	return l
}

func (l *list) name(language int) string { return l.words[l.byLanguage[language][0]].Language }

// group numbers the words' keys in order of appearance.
func group(words []Word, key func(Word) string) (numbers []int32, members [][]int) {
	var known intern.Table
	for i, w := range words {
		n := int32(-1)
		if k := key(w); k != "" {
			n = known.Add(k)
			if int(n) == len(members) {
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

func pick[T any](all []T, which []int) []T {
	picked := make([]T, len(which))
	for k, i := range which {
		picked[k] = all[i]
	}
	return picked
}
