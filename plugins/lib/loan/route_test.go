package loan_test

import (
	"math"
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

// A lexicon lacks one word in five, and the donor that has all of them must not get that fifth.
func TestTheGapsInARelativesLexiconAreNotADonorsLoans(t *testing.T) {
	w, gapped := invented(), []match.Entry(nil)
	for chunk := range slices.Chunk(w.lexicons["qab"], 5) {
		gapped = append(gapped, chunk[1:]...)
	}
	d := w.among(
		w.with(t, loan.Donor{Code: "qab", Related: true}, gapped),
		w.with(t, loan.Donor{Code: "qac", Lenders: []string{"qab"}}, slices.Concat(w.lexicons["qab"], w.lexicons["qac"][:loansEach/10])),
	)
	if taken := w.share(d, "qab", "qac"); taken > 0.05 {
		t.Errorf("the donor gets %.2f of the relative's words", taken)
	}
}

func TestARelativeThatLendsCompetesForTheWordsThatItExplainsBetter(t *testing.T) {
	w := invented()
	random := rand.New(rand.NewPCG(1, 2))
	var changed []match.Entry
	for _, e := range w.lexicons["qab"] {
		at := 1 + random.IntN(len(e.Word)-2)
		changed = append(changed, entry(e.Word[:at]+invent(random, "a e o b d r l n t")+e.Word[at:]))
	}
	donor := w.with(t, loan.Donor{Code: "qac"}, slices.Concat(changed, w.lexicons["qac"]))
	d := w.among(w.with(t, loan.Donor{Code: "qab", Related: true, Lender: true}, w.lexicons["qab"]), donor)
	if taken, own := w.share(d, "qab", "qac"), w.share(d, "qac", "qac"); taken > 0.25 || own < 0.9 {
		t.Errorf("the donor gets %.2f of the relative's words, and %.2f of its own loans", taken, own)
	}
	// The relative has them from the donor, and so is no rival.
	d = w.among(w.with(t, loan.Donor{Code: "qab", Related: true, Lender: true, Lenders: []string{"qac"}}, w.lexicons["qab"]), donor)
	if taken := w.share(d, "qab", "qac"); taken < 0.8 {
		t.Errorf("the donor gets %.2f of the words that it has lent the relative", taken)
	}
}

func TestCloseMatchesWithAClassicalRelativeAreLoans(t *testing.T) {
	w := invented()
	found := func(classical bool) float64 {
		return w.share(w.among(w.with(t, loan.Donor{Code: "qab", Related: true, Lender: true, Classical: classical}, w.lexicons["qab"])), "qab", "qab")
	}
	if classical, modern := found(true), found(false); classical < 0.5 || modern > 0 {
		t.Errorf("%.2f of the matches are loans from a classical relative, and %.2f from a modern one", classical, modern)
	}
}

// The inherited words have changed, and the loans have not.
func TestARelativesCloseMatchesAreLoansIfBasicWordsHaveNone(t *testing.T) {
	basic := strings.Fields(`water eye nose ear tooth tongue blood bone hand foot fire stone rain night louse egg ant root leaf ashes smoke wind
		sand star tail liver navel knee hair mouth neck skin name fish bird dog`)
	cultural := strings.Fields(`radio bus coffee tea bank hospital school church bicycle motor telephone sugar soap bottle clock police
		tax pen book newspaper train machine bomb battery plastic cigarette beer wine cheese kangaroo camel minister president petroleum`)
	// The core vocabulary has no such meanings, and those like them are seldom borrowed.
	learned := strings.Fields(`accelerate bilingual compatible confirm constrict degrade devoted dilate eliminate emit evident expand
		extend facilitate fragile hesitate identical illuminate inflate invert minimal modify neutral oscillate penetrate prolong
		rigid rotate stable transparent vertical vibrate`)
	random, shift := rand.New(rand.NewPCG(1, 2)), strings.NewReplacer("p", "f", "t", "s", "k", "h", "b", "v", "a", "e", "o", "u")
	for _, c := range []struct {
		others           []string
		borrows, glossed bool
	}{{cultural, true, true}, {cultural, false, true}, {learned, true, true}, {cultural, true, false}, {cultural, false, false}} {
		w, borrows := &world{}, c.borrows
		var words []match.Word
		var lexicon []match.Entry
		for _, gloss := range slices.Concat(basic, c.others) {
			const k, v = "p t k b m l", "a o i"
			source, origin := entry(invent(random, k, v, k, v, k, v, k)), loan.Native
			word := shift.Replace(source.Word)
			if borrows && slices.Contains(c.others, gloss) {
				word, origin = source.Word, "qab"
			}
			source.Gloss, w.origins = gloss, append(w.origins, origin)
			if !c.glossed {
				gloss = ""
			}
			words, lexicon = append(words, match.Word{Spelling: word, Sounds: strings.Split(word, ""), Gloss: gloss}), append(lexicon, source)
		}
		w.list = match.NewList(words, nil)
		d := w.among(w.with(t, loan.Donor{Code: "qab", Related: true, Lender: true}, lexicon))
		if kept, found := w.share(d, loan.Native, loan.Native), w.share(d, "qab", "qab"); kept < 0.9 || borrows && found < 0.8 {
			t.Errorf("%v: %.2f of the inherited words are native, and %.2f of the loans are found", c, kept, found)
		}
		if other := w.share(w.among(w.with(t, loan.Donor{Code: "qab", Related: true}, lexicon)), "qab", loan.Other); borrows && other < 0.8 {
			t.Errorf("%.2f of the loans shared with a relative that is no known lender are other", other)
		}
		if claimed := w.share(w.among(w.with(t, loan.Donor{Code: "qab", Borrower: true}, lexicon)), "qab", "qab"); claimed > 0 {
			t.Errorf("%.2f of the words that the recipient lent are called its loans", claimed)
		}
	}
}

func TestAWordThatTwoDonorsHaveIsAsSurelyALoan(t *testing.T) {
	w := invented()
	loans := func(d *loan.Decision) (mean float64) {
		for _, l := range w.labels("qab", loansEach) {
			mean += (1 - d.Probabilities[l.Word][0]) / loansEach
		}
		return mean
	}
	donor := w.with(t, loan.Donor{Code: "qab"}, w.lexicons["qab"])
	twin := donor
	twin.Code = "qad"
	if alone, shared := loans(w.among(donor)), loans(w.among(donor, twin)); math.Abs(alone-shared) > 0.03 {
		t.Errorf("the loans have a probability of %.2f with one donor, and %.2f with two that are alike", alone, shared)
	}
}

func TestACousinsMatchesAreInheritedOnlyForBasicMeanings(t *testing.T) {
	w, glosses := invented(), []string{"nose", "tooth", "blood", "radio", "telephone", "bilingual"}
	words, lexicon, loans := slices.Clone(w.list.Words), slices.Clone(w.lexicons["qab"][:len(glosses)]), w.labels("qab", len(glosses))
	for i, gloss := range glosses {
		words[loans[i].Word].Gloss, lexicon[i].Gloss = gloss, gloss
	}
	w = &world{list: match.NewList(words, nil)}
	stranger := w.with(t, loan.Donor{Code: "qab"}, slices.Concat(lexicon, invented().lexicons["qab"][loansEach:]))
	cousin := stranger
	cousin.Cousin = true
	fromStranger, fromCousin := w.among(stranger), w.among(cousin)
	for i, l := range loans {
		ofCousin, ofStranger := fromCousin.Probabilities[l.Word][1], fromStranger.Probabilities[l.Word][1]
		if isBasic := i < len(glosses)/2; isBasic != (ofCousin < 0.75*ofStranger) || ofStranger < 0.5 {
			t.Errorf("%q is a loan with a probability of %.2f from a cousin, and %.2f from a stranger", glosses[i], ofCousin, ofStranger)
		}
	}
}

// The neighbour has every loan, and a few more than the donor's lexicon, but only by way of a regular change.
func TestADonorThatNeedsNoSoundChangeKeepsTheWordsThatANeighbourHas(t *testing.T) {
	w, change := invented(), strings.NewReplacer("e", "i", "o", "u")
	var gapped, changed []match.Entry
	for chunk := range slices.Chunk(w.lexicons["qab"], 6) {
		gapped = append(gapped, chunk[1:]...)
	}
	for _, e := range w.lexicons["qab"] {
		changed = append(changed, entry(change.Replace(e.Word)+"n"))
	}
	d := w.among(w.with(t, loan.Donor{Code: "qab"}, gapped), w.with(t, loan.Donor{Code: "qad"}, changed))
	if kept := w.share(d, "qab", "qab"); kept < 0.9 {
		t.Errorf("the donor keeps %.2f of its loans", kept)
	}
}
