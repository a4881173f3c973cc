package grow

import (
	"math/rand/v2"
	"slices"
)

// Substitute puts each anchor in the place of another word in one of the
// sentences: if it can, a word with the same label and ending, or the same
// label, and otherwise any loanword. It returns nil if they have no loanword.
func Substitute(sentences []Sentence, anchors []Word, random *rand.Rand) []Sentence {
	type place struct{ sentence, word int }
	var loans []place
	places := map[class][]place{}
	for i, s := range sentences {
		for j, word := range s {
			if word.Loan {
				loans = append(loans, place{i, j})
			}
			for _, c := range word.classes() {
				places[c] = append(places[c], place{i, j})
			}
		}
	}
	if len(loans) == 0 {
		return nil
	}
	choose := func(anchor Word) place {
		const tries = 8 // to find a place that the anchor does not hold already
		for _, c := range anchor.classes() {
			for range min(tries, len(places[c])) {
				if p := pick(random, places[c]); sentences[p.sentence][p.word].Text != anchor.Text {
					return p
				}
			}
		}
		return pick(random, loans)
	}
	made := make([]Sentence, len(anchors))
	for i, anchor := range anchors {
		p := choose(anchor)
		made[i] = slices.Clone(sentences[p.sentence])
		made[i][p.word] = anchor
	}
	return made
}
