package borrowing

import (
	"math"
	"slices"
)

// A view is all that a source may know of the labels while it measures words.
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
			if t.add(labels[i], 1); labels[i] != Unlabelled {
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

// A source measures words. Its constructor sees no labels.
type source interface {
	width() int
	// measure sets, for each word asked, width values in the row that out
	// returns. Those that it leaves are missing.
	measure(v *view, out func(word int) []float32) error
}

func set(row []float32, values ...float64) {
	for i, x := range values {
		row[i] = float32(x)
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

func logit(p float64) float64 { return math.Log(p / (1 - p)) }

func indicator(b bool) float64 {
	if b {
		return 1
	}
	return 0
}

// given is a source that was measured beforehand, with a row for each word.
type given [][]float32

func (g given) width() int { return len(g[0]) }

func (g given) measure(v *view, out func(int) []float32) error {
	for _, i := range slices.Concat(v.asked...) {
		copy(out(i), g[i])
	}
	return nil
}
