package main

import (
	"bytes"
	"cmp"
	"crypto/sha256"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"strings"

	"gonum.org/v1/gonum/floats"

	"github.com/etymon-nlp/etymon/plugins/lib/loan"
)

// A trial is a list as a prior of other families judges it.
type trial struct {
	*list
	prior *loan.Prior
	*loan.Judgement
}

func (b *benchmark) judge(l *list) (*trial, error) {
	prior, err := b.priorFor(l.family)
	if err != nil {
		return nil, err
	}
	donors, err := b.match(l, l.donors, prior.Substitutions)
	if err != nil {
		return nil, err
	}
	return &trial{l, prior, prior.Judge(l.List, donors)}, nil
}

// table prints a row of figures for each list, and their means.
func (b *benchmark) table(title string, row func(*trial) ([]float64, error)) error {
	for _, l := range b.lists[len(b.judged):] {
		t, err := b.judge(l)
		if err != nil {
			return err
		}
		b.judged = append(b.judged, t)
	}
	rows := make([][]float64, len(b.judged))
	if err := each(len(rows), func(i int) (err error) {
		rows[i], err = row(b.judged[i])
		return err
	}); err != nil {
		return err
	}
	show := func(name string, figures []float64) {
		fmt.Printf("%-18s %s\n", name, strings.Trim(fmt.Sprintf("%.3f", figures), "[]"))
	}
	fmt.Printf("\n%s\n", title)
	means := make([]float64, len(rows[0]))
	for i, figures := range rows {
		show(b.lists[i].name, figures)
		floats.AddScaled(means, 1/float64(len(rows)), figures)
	}
	show("Mean", means)
	return nil
}

// scored reports whether a word is native or from one of the list's donors.
func (l *list) scored(word int) bool {
	return l.gold[word].Origin == loan.Native || slices.Contains(l.donors, l.gold[word].Origin)
}

// f1 returns loan F1 and donor F1, over the scored words that pass a test.
func (l *list) f1(d *loan.Decision, counts func(word int) bool) []float64 {
	var loans, found, right float64 // the true and the claimed together; those that are both; and with the right donor
	for i, label := range l.gold {
		if !l.scored(i) || !counts(i) {
			continue
		}
		answer := d.Origins[d.Origin(i, loan.DefaultRecall)]
		loans += indicator(label.Origin != loan.Native) + indicator(answer != loan.Native)
		found += indicator(label.Origin != loan.Native && answer != loan.Native)
		right += indicator(label.Origin != loan.Native && answer == label.Origin)
	}
	return []float64{2 * found / loans, 2 * right / loans}
}

func indicator(on bool) float64 {
	if on {
		return 1
	}
	return 0
}

func everyWord(int) bool { return true }

func (b *benchmark) unlabelled() error {
	decisions := make([]*loan.Decision, len(b.lists))
	err := b.table("No labels: loan F1, donor F1", func(t *trial) ([]float64, error) {
		d, err := t.Decide(nil, loan.Given{})
		if err != nil {
			return nil, err
		}
		decisions[slices.Index(b.lists, t.list)] = d
		return t.f1(d, everyWord), nil
	})
	if err != nil {
		return err
	}
	var all, loans calibration
	for i, d := range decisions {
		for word, label := range b.lists[i].gold {
			origin := d.Origin(word, loan.DefaultRecall)
			if b.lists[i].scored(word) {
				all.add(d.Probabilities[word][origin], d.Origins[origin] == label.Origin)
			}
			if b.lists[i].scored(word) && origin != 0 {
				loans.add(d.Probabilities[word][origin], d.Origins[origin] == label.Origin)
			}
		}
	}
	surest := loans[len(loans)-1]
	fmt.Printf("Right donor among the %.0f loans claimed at 0.9 or more: %.1f%%\n", surest.answers, 100*surest.right/surest.answers)
	fmt.Printf("Calibration error: %.3f over all answers, %.3f over the claimed loans\n", all.expectedError(), loans.expectedError())
	return nil
}

// A calibration sorts answers into ten bins by their probability.
type calibration [10]struct{ answers, expected, right float64 }

func (c *calibration) add(p float64, right bool) {
	bin := &c[min(len(c)-1, int(p*float64(len(c))))]
	bin.answers++
	bin.expected += p
	bin.right += indicator(right)
}

func (c *calibration) expectedError() float64 {
	var gaps, answers float64
	for _, bin := range c {
		gaps += math.Abs(bin.expected - bin.right)
		answers += bin.answers
	}
	return gaps / answers
}

func (l *list) digest(word int) []byte {
	sum := sha256.Sum256([]byte(l.gold[word].Word))
	return sum[:]
}

// decide gives the detector the origins of some words.
func (t *trial) decide(words []int) (*loan.Decision, error) {
	labels := make([]loan.Label, len(words))
	for i, word := range words {
		labels[i] = loan.Label{Word: word, Origin: t.gold[word].Origin}
	}
	return t.Decide(labels, loan.Given{})
}

func (b *benchmark) labelled() error {
	return b.table("100 labels: loan F1, donor F1", func(t *trial) ([]float64, error) {
		words := t.All()
		slices.SortStableFunc(words, func(a, b int) int { return bytes.Compare(t.digest(a), t.digest(b)) })
		words = words[:100]
		d, err := t.decide(words)
		if err != nil {
			return nil, err
		}
		return t.f1(d, func(word int) bool { return !slices.Contains(words, word) }), nil
	})
}

func (b *benchmark) reviewed() error {
	const rounds, rows = 3, 50
	return b.table("Review: donor F1 at first, and after each round", func(t *trial) (figures []float64, _ error) {
		held := func(word int) bool { return t.digest(word)[0]%2 == 1 }
		var known []int
		for range rounds + 1 {
			d, err := t.decide(known)
			if err != nil {
				return nil, err
			}
			figures = append(figures, t.f1(d, held)[1])
			queue := slices.DeleteFunc(t.All(), func(word int) bool { return held(word) || slices.Contains(known, word) })
			doubt := func(word int) float64 { return 1 - d.Probabilities[word][d.Origin(word, loan.DefaultRecall)] }
			slices.SortStableFunc(queue, func(a, b int) int { return cmp.Compare(doubt(b), doubt(a)) })
			known = append(known, queue[:rows]...)
		}
		return figures, nil
	})
}

// short judges a few words of each list by themselves. A few words have few loans, so it pools the lists.
func (b *benchmark) short() error {
	const words, entries = 60, 200
	fmt.Printf("\n%d words alone: loans found, native words called loans\n", words)
	for _, c := range []struct {
		name       string
		loanWeight float64
		glossed    bool
		entries    int
	}{{"With glosses", 1, true, 0}, {"Without", 1, false, 0}, {"Only native", 0, false, 0}, {"Short lexicons", 1, false, entries}} {
		var all, claimed [2]float64 // of loans, and of native words
		for _, l := range b.lists {
			part := l.part(c.name, l.draw(rand.New(rand.NewPCG(2, 2)), words, c.loanWeight), c.glossed)
			part.entries = c.entries
			t, err := b.judge(part)
			if err != nil {
				return err
			}
			d, err := t.decide(nil)
			if err != nil {
				return err
			}
			for word, label := range part.gold {
				if kind := int(indicator(label.Origin == loan.Native)); part.scored(word) {
					all[kind]++
					claimed[kind] += indicator(d.Origin(word, loan.DefaultRecall) != 0)
				}
			}
		}
		fmt.Printf("%-18s %.0f of %.0f, %.0f of %.0f\n", c.name, claimed[0], all[0], claimed[1], all[1])
	}
	return nil
}

// mistaken gives the lists as users do who lack glosses, or do not know the history and name a donor too many.
func (b *benchmark) mistaken() error {
	return b.table("Loan F1 and donor F1: without glosses; with a neighbour of a true donor too", func(t *trial) (figures []float64, _ error) {
		crowded := *t.list
		crowded.donors = slices.Concat(t.donors, t.neighbours(b.languages)[:1])
		for _, l := range []*list{t.part("unglossed", t.All(), false), &crowded} {
			view, err := b.judge(l)
			if err != nil {
				return nil, err
			}
			d, err := view.decide(nil)
			if err != nil {
				return nil, err
			}
			figures = append(figures, t.f1(d, everyWord)...)
		}
		return figures, nil
	})
}

func (b *benchmark) auto() error {
	return b.table("Donor F1: with named donors, with donors=auto", func(t *trial) ([]float64, error) {
		named, err := t.Decide(nil, loan.Given{})
		if err != nil {
			return nil, err
		}
		candidates, err := b.match(t.list, slices.DeleteFunc(b.codes(), func(code string) bool { return code == t.language.Info().Code }), t.prior.Substitutions)
		if err != nil {
			return nil, err
		}
		var donors []loan.Donor
		for _, place := range slices.Sorted(slices.Values(t.prior.Choose(t.List, candidates))) {
			donors = append(donors, candidates[place])
		}
		found, err := t.prior.Judge(t.List, donors).Decide(nil, loan.Given{})
		if err != nil {
			return nil, err
		}
		fmt.Printf("%s has %v; auto finds %v\n", t.name, t.donors, found.Origins[1:1+len(donors)])
		return []float64{t.f1(named, everyWord)[1], t.f1(found, everyWord)[1]}, nil
	})
}
