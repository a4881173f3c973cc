// Package adapt models how one language takes words from another. A loan is a
// word drawn from the donor's lexicon and passed through a noisy channel, a
// learned edit model; or, if the lexicon lacks it, a word that merely looks as
// such words do.
package adapt

import (
	"hash/fnv"
	"maps"
	"math"
	"slices"

	"github.com/etymon-nlp/etymon/plugins/lib/editdist"
)

// Folds is the number of parts into which words are split, so that a word is
// never judged by a model that has learned from it.
const Folds = 5

// All stands for no fold: the model that has learned from every word.
const All = Folds

// Fold returns the part that a word belongs to. Words that begin alike share
// one, so that a derivative does not give its base away.
func Fold(word string) int {
	letters := []rune(word)
	h := fnv.New32a()
	h.Write([]byte(string(letters[:min(len(letters), 4)])))
	return int(h.Sum32() >> 8 % Folds)
}

// An Alphabet is the sorted segments of a language.
type Alphabet []string

// NewAlphabet returns the segments of words.
func NewAlphabet(words [][]string) Alphabet {
	seen := map[string]bool{}
	for _, word := range words {
		for _, segment := range word {
			seen[segment] = true
		}
	}
	return slices.Sorted(maps.Keys(seen))
}

// Encode gives each segment its place. Those not listed share the next number.
func (a Alphabet) Encode(word []string) []int32 {
	codes := make([]int32, len(word))
	for j, segment := range word {
		i, ok := slices.BinarySearch(a, segment)
		if !ok {
			i = len(a)
		}
		codes[j] = int32(i)
	}
	return codes
}

// A Word is a word of the borrowing language.
type Word struct {
	Sounds []string
	Fold   int
	// Chance is the log-probability of its sounds in the language at large.
	Chance float64
	// Etymon is its source, if that is known, and Source its pronunciations.
	Etymon string
	Source [][]string
}

// An Example is a source word and the loan that it probably became.
type Example struct {
	editdist.Pair
	Fold int
	// Etymon is how the source is spelt.
	Etymon string
}

// A Donor is what has been learned about the loans from one language.
type Donor struct {
	Alphabet Alphabet
	Lending  Lending
	// Stated holds the changes of single sounds that are known to be usual.
	Stated []editdist.Edit
	// Rarity is a further cost of each sound that the recipient seldom has.
	Rarity   map[string]float64
	Examples []Example
	// Repairs are made-up examples of what the recipient must do to any foreign word.
	Repairs []editdist.Pair
	// Loans are words known to come from the donor, with or without an example.
	Loans []Word
	// Mined is set when the examples include unlabelled words. Every word is then
	// judged without its fold, since it may be among them.
	Mined bool
}

// Prior returns a general prior with the stated changes made free, and rare sounds dearer.
func (d Donor) Prior(general editdist.Prior) editdist.Prior {
	return func(from, to string) float64 {
		if slices.Contains(d.Stated, editdist.Edit{From: from, To: to}) {
			return d.Rarity[to]
		}
		return general(from, to) + d.Rarity[to]
	}
}

// Channels returns a function that gives the edit model without one fold, or
// with [All].
func (d Donor) Channels(prior editdist.Prior) func(fold int) *editdist.Model {
	pairs := func(without int) []editdist.Pair {
		pairs := slices.Clone(d.Repairs)
		for _, e := range d.Examples {
			if e.Fold != without {
				pairs = append(pairs, e.Pair)
			}
		}
		return pairs
	}
	// Only the first alignments are shared between the folds.
	start := editdist.New(d.Alphabet, d.Prior(prior), editdist.Options{ContextWeight: 8, PriorWeight: 8}).Learn(pairs(All), 2)
	return func(fold int) *editdist.Model { return start.Learn(pairs(fold), 1) }
}

// LogAdd returns ln(e^a + e^b).
func LogAdd(a, b float64) float64 {
	if a < b {
		a, b = b, a
	}
	if math.IsInf(b, -1) {
		return a
	}
	return a + math.Log1p(math.Exp(b-a))
}
