package borrowing

import (
	"context"
	"errors"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"sync/atomic"

	"golang.org/x/sync/errgroup"
)

// Evidence names a family of evidence.
type Evidence string

// The families of evidence. The first two need only the forms.
const (
	Sounds     Evidence = "sounds"     // how the language's loans and native words sound
	Relatives  Evidence = "relatives"  // related forms in the language
	Meaning    Evidence = "meaning"    // how readily the concept is borrowed
	Neighbours Evidence = "neighbours" // other languages' words for the concept
	Donor      Evidence = "donor"      // the donor's words
)

// AllEvidence lists the families.
func AllEvidence() []Evidence { return []Evidence{Sounds, Relatives, Meaning, Neighbours, Donor} }

// Task is a word list with what is known of it.
type Task struct {
	Words  []Word
	Labels []Label // of each word
	// Folds gives each labelled word a fold, from 0. The work grows with the
	// square of their number.
	Folds []int
	// Donors are the languages of Words whose loans are sought. Their own words
	// are not judged.
	Donors []string
	// Matches is the evidence [Donor]: for each word, a row of one
	// length that owes nothing to any label. It may be nil.
	Matches [][]float32
	// Trials lists the sets of evidence to answer with.
	Trials [][]Evidence

	Threads  int
	Rand     func(stream uint64) *rand.Rand
	Progress func(done, total int)
}

// Answer is the judgement of a word.
type Answer struct {
	Probability float64
	// Borrowed is set above the probability that gives the word's language the
	// best expected F1.
	Borrowed bool
}

// Detect returns, for each trial, an answer for each word. The answer for a
// labelled word owes nothing to any label of its fold, and that for another
// word draws on all labels. There must be some.
func Detect(ctx context.Context, t Task) ([][]Answer, error) {
	d := &detector{Task: t, list: newList(t.Words, t.Donors), foldOf: make([]int, len(t.Words))}
	if err := d.checkSize(); err != nil {
		return nil, err
	}
	d.Labels = slices.Clone(t.Labels)
	for i := range t.Words {
		if d.lends[d.language[i]] {
			d.Labels[i] = Unlabelled
		}
		if d.Labels[i] != Unlabelled {
			d.folds = max(d.folds, t.Folds[i]+1)
		}
	}
	if d.folds == 0 {
		return nil, errors.New("there are no labels to learn from")
	}
	for i := range t.Words {
		if d.foldOf[i] = d.folds; d.Labels[i] != Unlabelled {
			d.foldOf[i] = t.Folds[i]
		}
	}
	d.prepare()
	measuring, judging := d.measuring(), d.judging()
	var done atomic.Int64
	for _, jobs := range [][]func() error{measuring, judging} {
		group, ctx := errgroup.WithContext(ctx)
		group.SetLimit(max(t.Threads, 1))
		for _, job := range jobs {
			group.Go(func() error {
				if err := ctx.Err(); err != nil {
					return err
				}
				defer func() { t.Progress(int(done.Add(1)), len(measuring)+len(judging)) }()
				return job()
			})
		}
		if err := group.Wait(); err != nil {
			return nil, err
		}
	}
	return d.answers, nil
}

// The work grows with the square of these, so a list past them is refused.
const (
	MaxLanguages       = 1000
	MaxWordsForConcept = 3000
)

func (l *list) checkSize() error {
	if n := len(l.byLanguage); n > MaxLanguages {
		return fmt.Errorf("the list has %d languages; the limit is %d", n, MaxLanguages)
	}
	for _, words := range l.byConcept {
		if len(words) > MaxWordsForConcept {
			return fmt.Errorf("the concept %q has %d words; the limit is %d", l.words[words[0]].Concept, len(words), MaxWordsForConcept)
		}
	}
	return nil
}

type detector struct {
	Task
	*list
	// folds counts the folds. The unlabelled words are one more, the last.
	folds   int
	foldOf  []int
	sources []placed
	width   int
	// tables holds, for each fold, a row for every word, measured without the
	// labels of that fold and of the word's own.
	tables  [][]float32
	answers [][]Answer
}

// placed is a source with its place in a row.
type placed struct {
	source
	evidence Evidence
	start    int
}

func (d *detector) prepare() {
	wanted := slices.Concat(d.Trials...)
	add := func(evidence Evidence, builders ...func(*list) source) {
		for _, build := range builders {
			if slices.Contains(wanted, evidence) {
				s := build(d.list)
				d.sources = append(d.sources, placed{s, evidence, d.width})
				d.width += s.width()
			}
		}
	}
	add(Sounds, newPhonotactics, newGramClassifier)
	add(Relatives, newRelatives)
	add(Meaning, newMeaning)
	add(Neighbours, newNeighbours)
	if d.Matches != nil {
		add(Donor, func(*list) source { return given(d.Matches) })
	}
	for range d.Trials {
		d.answers = append(d.answers, make([]Answer, len(d.Words)))
	}
}

func (d *detector) row(fold, word int) []float32 {
	return d.tables[fold][word*d.width:][:d.width]
}

// judged lists the folds that have words to judge.
func (d *detector) judged() []int {
	var folds []int
	for i, fold := range d.foldOf {
		if !d.lends[d.language[i]] && !slices.Contains(folds, fold) {
			folds = append(folds, fold)
		}
	}
	slices.Sort(folds)
	return folds
}

// measuring returns the jobs that fill the tables. Hiding folds a and b serves
// twice: it measures a for the table of b, and b for that of a.
func (d *detector) measuring() (jobs []func() error) {
	d.tables = make([][]float32, d.folds+1)
	folds := d.judged()
	for k, a := range folds {
		d.tables[a] = slices.Repeat([]float32{float32(math.NaN())}, len(d.Words)*d.width)
		for _, b := range folds[k:] {
			jobs = append(jobs, func() error { return d.measure(a, b) })
		}
	}
	return jobs
}

func (d *detector) measure(a, b int) error {
	hidden := func(i int) bool { return d.foldOf[i] == a || d.foldOf[i] == b }
	labels := slices.Clone(d.Labels)
	for i := range labels {
		if hidden(i) {
			labels[i] = Unlabelled
		}
	}
	// Unlabelled words train nothing, so only their own table needs them.
	v := d.newView(labels, func(i int) bool { return hidden(i) && (d.foldOf[i] < d.folds || a == b) })
	for _, s := range d.sources {
		err := s.measure(v, func(i int) []float32 { return d.row(a+b-d.foldOf[i], i)[s.start:][:s.width()] })
		if err != nil {
			return err
		}
	}
	return nil
}

func (d *detector) judging() (jobs []func() error) {
	for trial := range d.Trials {
		for _, fold := range d.judged() {
			jobs = append(jobs, func() error { return d.judge(trial, fold) })
		}
	}
	return jobs
}
