package borrowing

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/etymon-nlp/etymon/plugins/lib/cognate"
	"github.com/etymon-nlp/etymon/plugins/lib/loan"
)

const folds = 4

// contact invents a donor and two recipients, which borrow every fourth
// concept and say p for its f. Their own words have no f, r or o.
func contact() Task {
	random := rand.New(rand.NewPCG(1, 2))
	coin := func(consonants, vowels string) string {
		var form []byte
		for range 3 {
			form = append(form, consonants[random.IntN(len(consonants))], vowels[random.IntN(len(vowels))])
		}
		return string(form)
	}
	task := Task{
		Donors: []string{"D"}, Trials: [][]Evidence{AllEvidence()}, Threads: 2, Progress: func(int, int) {},
		Prior: loan.World(), Related: func(string, string) (bool, bool) { return false, false },
		Borrower: func(string, string) bool { return false },
	}
	add := func(language string, concept int, form string, label Label) {
		w := Word{Language: language, Concept: fmt.Sprint(concept), Spelling: form, Segments: strings.Split(form, "")}
		task.Words = append(task.Words, w)
		task.Descent.Words = append(task.Descent.Words, cognate.Word{Language: language, Concept: w.Concept, Segments: w.Segments})
		task.Labels, task.Folds = append(task.Labels, label), append(task.Folds, random.IntN(folds))
	}
	for concept := range 160 {
		source := coin("frtsl", "aio")
		add("D", concept, source, Unlabelled)
		for _, language := range []string{"A", "B"} {
			if concept%4 == 0 {
				add(language, concept, strings.ReplaceAll(source, "f", "p"), Loan)
			} else {
				add(language, concept, coin("ptkmns", "aiu"), Native)
			}
		}
	}
	return task
}

func detect(t *testing.T, task Task) [][]Answer {
	t.Helper()
	answers, err := Detect(t.Context(), task)
	if err != nil {
		t.Fatal(err)
	}
	return answers.Trials
}

func f1(answers []Answer, labels []Label) float64 {
	var hits, total float64
	for i, a := range answers {
		hits += indicator(a.Borrowed && labels[i] == Loan)
		total += indicator(a.Borrowed) + indicator(labels[i] == Loan)
	}
	return 2 * hits / total
}

func TestEachEvidenceFindsTheLoans(t *testing.T) {
	task := contact()
	task.Trials = nil
	for _, evidence := range AllEvidence() {
		task.Trials = append(task.Trials, []Evidence{evidence})
	}
	for trial, answers := range detect(t, task) {
		// Calling every word a loan scores 0.4.
		if got := f1(answers, task.Labels); got < 0.7 {
			t.Errorf("F1 from %s is %.2f", task.Trials[trial], got)
		}
	}
}

func TestNoLabelReachesItsOwnFold(t *testing.T) {
	task := contact()
	before := detect(t, task)[0]
	for i, label := range task.Labels {
		if task.Folds[i] == 1 && label != Unlabelled {
			task.Labels[i] = Native + Loan - label
		}
	}
	changed := 0
	for i, after := range detect(t, task)[0] {
		switch {
		case after == before[i]:
		case task.Folds[i] == 1:
			t.Fatalf("word %d went from %v to %v when the labels of its fold changed", i, before[i], after)
		default:
			changed++
		}
	}
	if changed == 0 {
		t.Error("the other folds did not learn from these labels")
	}
}

func TestUnlabelledWordsAreJudged(t *testing.T) {
	task := contact()
	gold := slices.Clone(task.Labels)
	for i := range gold {
		if task.Folds[i] == 0 {
			task.Labels[i] = Unlabelled
		}
	}
	if got := f1(detect(t, task)[0], gold); got < 0.95 {
		t.Errorf("F1 is %.2f", got)
	}
}

func TestAFewLabelsMoveTheAnswersALittle(t *testing.T) {
	task := contact()
	gold := slices.Clone(task.Labels)
	clear(task.Labels)
	unsupervised := detect(t, task)[0]
	for _, count := range []int{2, 6, 18} {
		copy(task.Labels[:count], gold)
		answers := detect(t, task)[0]
		if slices.Equal(answers, unsupervised) {
			t.Errorf("the labels of the first %d rows changed nothing", count)
		}
		if got, want := f1(answers, gold), f1(unsupervised, gold); got < want-0.03 || want < 0.8 {
			t.Errorf("F1 is %.2f without labels, and %.2f with those of the first %d rows", want, got, count)
		}
	}
}

func TestAWordWithoutSoundsIsJudged(t *testing.T) {
	task := contact()
	for i, segments := range [][]string{{"+"}, {"⁵⁵"}, {"+"}, {"?"}, {"字"}} {
		task.Words[i].Segments, task.Descent.Words[i].Segments = segments, segments
	}
	for i, a := range detect(t, task)[0] {
		if !(0 <= a.Probability && a.Probability <= 1) {
			t.Fatalf("word %d has the probability %v", i, a.Probability)
		}
	}
}

func TestThreadsDoNotMatter(t *testing.T) {
	task := contact()
	want := detect(t, task)[0]
	task.Threads = 1
	if !slices.Equal(detect(t, task)[0], want) {
		t.Error("the answers differ")
	}
}

func TestBestThreshold(t *testing.T) {
	// 2 loans are expected. The top two give 2 × 1.5 / (2 + 2); three give 2 × 1.75 / 5.
	if got := bestThreshold([]float64{0.25, 1, 0.25, 0.5}); got != 0.375 {
		t.Errorf("threshold is %v, want 0.375", got)
	}
}

func TestAListWithoutLabelsOrDonorsIsJudged(t *testing.T) {
	task := contact()
	task.Donors, task.Labels = nil, make([]Label, len(task.Words))
	for i, a := range detect(t, task)[0] {
		if a.Probability <= 0 {
			t.Fatalf("%s has the probability %v", task.Words[i].Spelling, a.Probability)
		}
	}
}
