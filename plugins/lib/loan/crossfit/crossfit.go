// Package crossfit splits words into folds, so that no word is judged by a model
// that has learned from it (Chernozhukov et al. 2018).
package crossfit

import (
	"hash/fnv"
	"sync"
)

// Folds is the number of parts into which words are split.
const Folds = 4

// All is the fold of a word that no model has seen, which the model of all words judges.
const All = Folds

// Fold returns the part that a word belongs to. Words that share their first four
// letters share one, so that a derivative does not give its base away.
func Fold(word string) int {
	letters := []rune(word)
	h := fnv.New32a()
	h.Write([]byte(string(letters[:min(len(letters), 4)])))
	return int(h.Sum32() >> 8 % Folds)
}

// Models holds a model without each fold, and the model of all words. Only the last is stored.
type Models[T any] struct {
	Whole T `json:"whole"`
	held  [Folds]T
}

// Fit calls fit with each fold, which it must leave out, and with [All], side by side.
func Fit[T any](fit func(without int) T) (m Models[T]) {
	Each(Folds+1, func(without int) {
		if without == All {
			m.Whole = fit(All)
		} else {
			m.held[without] = fit(without)
		}
	})
	return m
}

// Each calls do for 0 to n−1, side by side. A panic reaches the caller.
func Each(n int, do func(i int)) {
	var group sync.WaitGroup
	results := make([]func(), n)
	for i := range results {
		results[i] = sync.OnceFunc(func() { do(i) })
		group.Go(func() {
			defer func() { _ = recover() }() // the second call panics again
			results[i]()
		})
	}
	group.Wait()
	for _, result := range results {
		result()
	}
}

// For returns the model that may judge the words of a fold.
func (m *Models[T]) For(fold int) T {
	if fold == All {
		return m.Whole
	}
	return m.held[fold]
}
