package main

import (
	"fmt"
	"math/rand/v2"
	"slices"

	"github.com/etymon-nlp/etymon/plugins/lib/loan"
)

// likelyGuesses are the languages that people name as donors on the off chance.
var likelyGuesses = []string{"ara", "deu", "eng", "fas", "fra", "hin", "ita", "nld", "por", "rus", "spa", "tur"}

// views returns a list as it is, and as users bring one: without glosses, with a donor that
// lent nothing, without the main donor, short, or with short lexicons.
func (l *list) views() []*list {
	random := rand.New(rand.NewPCG(uint64(len(l.Words)), 1))
	guessing := func(view *list) *list {
		guesses := slices.DeleteFunc(slices.Clone(likelyGuesses), func(code string) bool {
			return slices.Contains(l.donors, code) || code == l.language.Info().Code
		})
		view.donors = append(slices.Clone(l.donors), guesses[random.IntN(len(guesses))])
		return view
	}
	unglossed := guessing(l.part("unglossed", l.All(), false))
	forgetful := *unglossed
	forgetful.donors = unglossed.donors[1:]
	views := []*list{l, unglossed, guessing(l.part("short", l.Shuffled()[:250], true)), &forgetful}
	// A short list is seldom a fair sample: it may be basic vocabulary, or suspected loans.
	for i, words := range []int{25, 35, 50, 70, 100, 140} {
		loanWeight := []float64{0, 0.3, 1, 1, 10}[random.IntN(5)]
		view := guessing(l.part(fmt.Sprint("of ", words), l.draw(random, words, loanWeight), random.IntN(2) == 0))
		view.donors = view.donors[:1+random.IntN(len(view.donors))]
		if i%2 == len(l.Words)%2 {
			view.entries = []int{100, 300, 1000}[random.IntN(3)]
		}
		views = append(views, view)
	}
	for i, entries := range []int{50, 100, 200, 400, 1500} {
		view := guessing(l.part(fmt.Sprint("against ", entries), l.draw(random, []int{50, 80, 130, 250}[random.IntN(4)], 1), i%3 == len(l.Words)%3))
		view.entries = entries
		views = append(views, view)
	}
	return views
}

// draw returns the places of n words. A loan is loanWeight times as likely to be taken as a native word.
func (l *list) draw(random *rand.Rand, n int, loanWeight float64) (places []int) {
	for _, word := range random.Perm(len(l.Words)) {
		weight := loanWeight
		if l.gold[word].Origin == loan.Native {
			weight = 1
		}
		if len(places) < n && random.Float64()*max(1, loanWeight) < weight {
			places = append(places, word)
		}
	}
	return places
}
