package borrowing

import (
	"math"
	"slices"

	"github.com/etymon-nlp/etymon/plugins/lib/loan/evidence"
)

// A view is all that an extractor may know of the labels while it measures words.
type view struct {
	labels []Label
	// known and asked hold each language's words with a label here, and those
	// to be measured.
	known, asked [][]int
	// rate is each language's share of loans.
	rate []float64
}

func (l *list) newView(labels []Label, asked func(word int) bool) *view {
	n := len(l.byLanguage)
	v := &view{labels: labels, known: make([][]int, n), asked: make([][]int, n), rate: make([]float64, n)}
	for language, words := range l.byLanguage {
		var t tally
		for _, i := range words {
			t.add(labels[i], 1)
			if labels[i] != Unlabelled {
				v.known[language] = append(v.known[language], i)
			}
			if asked(i) && !l.lends[language] {
				v.asked[language] = append(v.asked[language], i)
			}
		}
		v.rate[language] = t.share(0.2, 2)
	}
	return v
}

// An extractor turns a view of the labels into evidence. Its constructor sees no labels.
type extractor interface {
	// columns returns an empty table for the list.
	columns() evidence.Table
	// measure fills in, for each word asked, the row that out returns.
	measure(v *view, out func(word int) row)
}

// newTable returns columns in which every value is missing.
func newTable(words int, family Evidence, names ...string) (t evidence.Table) {
	for _, name := range names {
		t = append(t, evidence.Column{Name: string(family) + "_" + name, Values: slices.Repeat([]float32{float32(math.NaN())}, words)})
	}
	return t
}

// A row is a word's place in a table.
type row struct {
	table evidence.Table
	word  int
}

func (r row) set(from int, values ...float64) {
	for k, x := range values {
		r.table[from+k].Values[r.word] = float32(x)
	}
}

// tally counts labels.
type tally struct{ loans, all float64 }

func (t *tally) add(label Label, weight float64) {
	if label == Loan {
		t.loans += weight
	}
	if label != Unlabelled {
		t.all += weight
	}
}

// share is the share of loans, drawn towards a prior worth weight labels.
func (t tally) share(prior, weight float64) float64 {
	return (t.loans + prior*weight) / (t.all + weight)
}

// lift is how far the counts move the log-odds of a loan from the prior.
func (t tally) lift(prior, weight float64) float64 {
	return logit(t.share(prior, weight)) - logit(prior)
}

func logit(p float64) float64 { return evidence.LogRatio(p) - evidence.LogRatio(max(1-p, 0)) }

func indicator(b bool) float64 {
	if b {
		return 1
	}
	return 0
}
