package borrowing

import (
	"math"
	"strings"
	"testing"
)

func near(got, want float64) bool { return math.Abs(got-want) < 1e-3 }

func TestLoansAboveExpectationRaiseTheOdds(t *testing.T) {
	var r residual
	for _, label := range []Label{Loan, Loan, Native, Unlabelled} {
		r.add(label, 0.5, 1)
	}
	// The residuals sum to 0.5, and the variances to 0.75.
	if got := r.shift(0.25); !near(got, 0.5) {
		t.Errorf("the shift is %v, want 0.5", got)
	}
}

func TestShortWordIsAPartOnlyBetweenBoundaries(t *testing.T) {
	var words []Word
	for _, form := range []string{"m a", "m a t i", "m a + t i"} {
		words = append(words, Word{Language: "A", Segments: strings.Fields(form)})
	}
	r := newRelatives(newList(words, nil)).(*relatives)
	if len(r.inner[1]) != 0 || len(r.inner[2]) != 1 {
		t.Errorf("mati has the parts %v, and ma+ti %v", r.inner[1], r.inner[2])
	}
}

func TestOnlyOtherRecipientsShowThatAConceptIsBorrowed(t *testing.T) {
	l := newList([]Word{{Language: "A", Concept: "x"}, {Language: "B", Concept: "x"}, {Language: "D", Concept: "x"}}, []string{"D"})
	columns := l.donorColumns([]prediction{{lent: 0.9}, {lent: 0.4}, {}})
	// B's 0.4 is smoothed by one word that is no loan.
	if got := float64(columns.Find("donor_lent_elsewhere")[0]); !near(got, logit(0.2)) {
		t.Errorf("got %v, want %v", got, logit(0.2))
	}
}

func TestScoresAreAveragedOverFoldsAndThenLanguages(t *testing.T) {
	var s Scorer
	for _, w := range []ScoredWord{
		{Language: "A", Fold: "1", Gold: true, Answer: true},
		{Language: "A", Fold: "2", Gold: true},
		{Language: "B", Fold: "1", Gold: true, Answer: true},
		{Language: "B", Fold: "1", Answer: true},
	} {
		s.Add(w)
	}
	// A's folds score 1 and 0. B's one fold has a precision of 1/2 and a recall of 1.
	if got := s.Mean(); !near(got.F1, (0.5+2.0/3)/2) || !near(got.Precision, 0.5) || !near(got.Recall, 0.75) {
		t.Errorf("got %+v", got)
	}
}
