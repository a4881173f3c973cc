package translit

import (
	"math"
	"slices"
)

// Word is an entry of a list of target words.
type Word struct {
	Word  string
	Count int
}

// LexiconReport tells how the lists of words bear on the pairs.
type LexiconReport struct {
	// ForeignWords counts the words that have a symbol which no training pair has.
	ForeignWords int
	// OnlyTargets holds the indexes of the lists that were left out, because they only
	// repeat the pairs' targets. Such a list has the answer to every held-out pair
	// and to no new word, so it would be trusted far too much.
	OnlyTargets []int
	// Complete is set if the other lists have nearly every target. Unless they have
	// new words' answers as surely, they too are trusted too much.
	Complete bool
}

// readLexicons fills in the words and their counts.
func (t *training) readLexicons() (report LexiconReport) {
	const nearlyAll, fewestTargets = 0.98, 50
	targets := tally{}
	for _, pair := range slices.Concat(t.pairs, t.dev) {
		targets[hashOf(pair.Target)] = 1
	}
	listed := 0
	for n, list := range t.Lexicons {
		words, repeated := make([][]int32, len(list)), 0
		for i, entry := range list {
			words[i] = t.targetSymbols(entry.Word)
			if len(words[i]) == 0 {
				report.ForeignWords++
			} else if targets[hashOf(words[i])] > 0 {
				repeated++
			}
		}
		if float64(repeated) > nearlyAll*float64(len(list)) {
			report.OnlyTargets = append(report.OnlyTargets, n)
			continue
		}
		for i, word := range words {
			if len(word) == 0 {
				continue
			}
			key := hashOf(word)
			if t.wordCounts[key] == 0 {
				t.words, listed = append(t.words, word), listed+int(targets[key])
			}
			t.wordCounts[key] = int32(min(int(t.wordCounts[key])+min(max(list[i].Count, 1), math.MaxInt32), math.MaxInt32))
		}
	}
	report.Complete = len(targets) >= fewestTargets && float64(listed) > nearlyAll*float64(len(targets))
	return report
}

// targetSymbols returns nil for a word with a symbol that no pair has.
func (t *training) targetSymbols(word string) []int32 {
	word = Clean(word)
	if symbols := t.FindAll(t.split(t.Target, word)); symbols != nil {
		return symbols
	}
	return t.FindAll(t.split(Script{}, word)) // an ordinary word list also serves spaced targets
}
