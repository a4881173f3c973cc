package loan_test

import (
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/etymon-nlp/etymon/plugins/lib/loan"
	"github.com/etymon-nlp/etymon/plugins/lib/loan/match"
)

// with gives a donor its matches in a lexicon.
func (w *world) with(t *testing.T, donor loan.Donor, lexicon []match.Entry) loan.Donor {
	donor.Donor = must(match.Find(t.Context(), w.list, match.Input{Lexicon: match.NewLexicon(w.list.Recipient, lexicon)}, loan.World().Substitutions, 1))
	return donor
}

func (w *world) among(donors ...loan.Donor) *loan.Decision {
	return must(loan.World().Judge(w.list, donors).Decide(nil, loan.Given{}))
}

// every returns one entry in n.
func every(n int, lexicon []match.Entry) (some []match.Entry) {
	for chunk := range slices.Chunk(lexicon, n) {
		some = append(some, chunk[0])
	}
	return some
}

func TestADonorsLenderGetsItsWordsOnlyIfItHasLentOthersToo(t *testing.T) {
	w := invented()
	donor, shared := w.with(t, loan.Donor{Code: "qab", Lenders: []string{"qac"}}, w.lexicons["qab"]), every(2, w.lexicons["qab"])
	if kept := w.share(w.among(donor, w.with(t, loan.Donor{Code: "qac"}, slices.Concat(shared, w.lexicons["qab"][loansEach:]))), "qab", "qab"); kept < 0.9 {
		t.Errorf("beside a lender that gave nothing else, the donor keeps %.2f of its loans", kept)
	}
	lender := w.with(t, loan.Donor{Code: "qac"}, slices.Concat(shared, w.lexicons["qac"]))
	if passed := w.share(w.among(donor, lender), "qab", "qac"); passed < 0.45 {
		t.Errorf("a lender that has half of the donor's loans gets %.2f of them", passed)
	}
	donor.Lenders, lender.Lenders = []string{"qac", "qad"}, []string{"qad"}
	if kept := w.share(w.among(donor, lender), "qab", "qab"); kept < 0.6 {
		t.Errorf("where both have the words from a third language, the donor keeps %.2f of its loans", kept)
	}
}

func TestWordsThatADonorHasFromARelativeAreNotItsLoans(t *testing.T) {
	w := invented()
	d := w.among(
		w.with(t, loan.Donor{Code: "qab", Related: true}, w.lexicons["qab"]),
		w.with(t, loan.Donor{Code: "qac", Lenders: []string{"qab"}}, slices.Concat(w.lexicons["qab"], w.lexicons["qac"])),
	)
	if taken, own := w.share(d, "qab", "qac"), w.share(d, "qac", "qac"); taken > 0.1 || own < 0.9 {
		t.Errorf("the donor gets %.2f of the relative's words, and %.2f of its own loans", taken, own)
	}
}

// The inherited words have changed, and the loans have not.
func TestARelativesCloseMatchesAreLoansIfBasicWordsHaveNone(t *testing.T) {
	basic := strings.Fields(`water eye nose ear tooth tongue blood bone hand foot fire stone rain night louse egg ant root leaf ashes smoke wind
		sand star tail liver navel knee hair mouth neck skin name fish bird dog`)
	cultural := strings.Fields(`radio bus coffee tea bank hospital school church bicycle motor telephone sugar soap bottle clock police
		tax pen book newspaper train machine bomb battery plastic cigarette beer wine cheese kangaroo camel minister president petroleum`)
	random, shift := rand.New(rand.NewPCG(1, 2)), strings.NewReplacer("p", "f", "t", "s", "k", "h", "b", "v", "a", "e", "o", "u")
	for _, borrows := range []bool{true, false} {
		w := &world{}
		var words []match.Word
		var lexicon []match.Entry
		for _, gloss := range slices.Concat(basic, cultural) {
			const c, v = "p t k b m l", "a o i"
			source, origin := entry(invent(random, c, v, c, v, c, v, c)), loan.Native
			word := shift.Replace(source.Word)
			if borrows && slices.Contains(cultural, gloss) {
				word, origin = source.Word, "qab"
			}
			source.Gloss, w.origins = gloss, append(w.origins, origin)
			words, lexicon = append(words, match.Word{Spelling: word, Sounds: strings.Split(word, ""), Gloss: gloss}), append(lexicon, source)
		}
		w.list = match.NewList(words, nil)
		d := w.among(w.with(t, loan.Donor{Code: "qab", Related: true, Lender: true}, lexicon))
		if kept, found := w.share(d, loan.Native, loan.Native), w.share(d, "qab", "qab"); kept < 0.9 || borrows && found < 0.8 {
			t.Errorf("with loans %v: %.2f of the inherited words are native, and %.2f of the loans are found", borrows, kept, found)
		}
		if other := w.share(w.among(w.with(t, loan.Donor{Code: "qab", Related: true}, lexicon)), "qab", loan.Other); borrows && other < 0.8 {
			t.Errorf("%.2f of the loans shared with a relative that is no known lender are other", other)
		}
		if claimed := w.share(w.among(w.with(t, loan.Donor{Code: "qab", Borrower: true}, lexicon)), "qab", "qab"); claimed > 0 {
			t.Errorf("%.2f of the words that the recipient lent are called its loans", claimed)
		}
	}
}
