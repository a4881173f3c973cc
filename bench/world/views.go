package main

import (
	"fmt"
	"math/rand/v2"
	"slices"

	"github.com/etymon-nlp/etymon/plugins/lib/loan"
	"github.com/etymon-nlp/etymon/sdk/lang"
)

// likelyGuesses are the languages that people name as donors on the off chance.
var likelyGuesses = []string{"ara", "deu", "eng", "fas", "fra", "hin", "ita", "nld", "por", "rus", "spa", "tur"}

// views returns a list as it is, and as users bring one: without glosses, with donors that
// lent nothing, with neighbours of the true donors, without the main donor, short, with short lexicons, or with old loans.
func (l *list) views(catalogue []lang.Info) []*list {
	random := rand.New(rand.NewPCG(uint64(len(l.Words)), 1))
	guessing := func(view *list) *list {
		view.donors = append(slices.Clone(l.donors), l.guesses(random)[0])
		return view
	}
	unglossed := guessing(l.part("unglossed", l.All(), false))
	// Users seldom forget the main donor. If that case counted in full, a sure match would be taken for another language's word.
	forgetful := *unglossed
	forgetful.donors, forgetful.stride = unglossed.donors[1:], 6
	views := []*list{l, unglossed, guessing(l.part("short", l.Shuffled()[:250], true)), &forgetful}
	const crowdedWords, neighbours = 600, 2
	crowded, near := l.part("crowded", l.Shuffled()[:crowdedWords], true), l.neighbours(catalogue)
	crowded.donors = slices.Concat(l.donors, near[:min(len(near), neighbours)])
	hopeful := *l
	hopeful.donors, hopeful.stride = slices.Concat(l.donors, l.guesses(random)[:4]), 3
	views = append(views, crowded, &hopeful)
	// A short list is seldom a fair sample: it may be basic vocabulary, or suspected loans. It takes many to learn which.
	for i, words := range slices.Repeat([]int{25, 35, 50, 70, 100, 140}, 3) {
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
	aged := *l
	aged.ageing, aged.stride = ageing{[]float64{0.15, 0.3}[len(l.Words)%2], []float64{0, 0.4}[len(l.Words)/2%2]}, 2
	return append(views, &aged)
}

// guesses returns, in a random order, the likely guesses that are wrong.
func (l *list) guesses(random *rand.Rand) []string {
	wrong := slices.DeleteFunc(slices.Clone(likelyGuesses), func(code string) bool {
		return slices.Contains(l.donors, code) || code == l.language.Info().Code
	})
	random.Shuffle(len(wrong), func(i, j int) { wrong[i], wrong[j] = wrong[j], wrong[i] })
	return wrong
}

// neighbours returns, in a random order, English and the languages that share many words with one of the list's donors.
func (l *list) neighbours(catalogue []lang.Info) (near []string) {
	for _, other := range catalogue {
		shares := func(donor lang.Info) bool {
			return slices.Contains(l.donors, donor.Code) && (donor.Related(other) || donor.BorrowsFrom(other) || other.BorrowsFrom(donor))
		}
		if (other.Code == "eng" || slices.ContainsFunc(catalogue, shares)) && !slices.Contains(l.donors, other.Code) && other.Code != l.language.Info().Code {
			near = append(near, other.Code)
		}
	}
	rand.New(rand.NewPCG(uint64(len(l.Words)), 2)).Shuffle(len(near), func(i, j int) { near[i], near[j] = near[j], near[i] })
	return near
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
