package borrowing

import (
	"context"
	"fmt"
	"slices"

	"golang.org/x/sync/errgroup"

	"github.com/etymon-nlp/etymon/plugins/lib/cognate"
	"github.com/etymon-nlp/etymon/plugins/lib/loan"
	"github.com/etymon-nlp/etymon/plugins/lib/loan/match"
)

// Evidence names a family of evidence.
type Evidence string

// The families of evidence. The first two need only the forms.
const (
	Sounds     Evidence = "sounds"     // how the language's loans and native words sound
	Relatives  Evidence = "relatives"  // related forms in the language
	Meaning    Evidence = "meaning"    // how readily the concept is borrowed
	Neighbours Evidence = "neighbours" // other languages' words for the concept
	Donor      Evidence = "donor"      // the donors' words
	Prior      Evidence = "prior"      // the answer without labels
)

// AllEvidence lists the families.
func AllEvidence() []Evidence {
	return []Evidence{Sounds, Relatives, Meaning, Neighbours, Donor, Prior}
}

// Task is a word list with what is known of it.
type Task struct {
	Words  []Word
	Labels []Label // of each word
	// Folds gives each labelled word a fold, from 0. The work grows with the
	// square of their number.
	Folds []int
	// Donors are the languages of Words whose loans are sought. Their own words
	// are not judged. Lexicons has the words of other donors, by code.
	Donors   []string
	Lexicons map[string][]match.Entry
	// Descent holds the same words, with what is known of their families.
	Descent cognate.Task
	// Related tells whether a language and a donor are related, if that is known
	// from outside the list.
	Related func(language, donor string) (related, known bool)
	// Borrower tells whether a donor is known to have taken many words from a language.
	Borrower func(language, donor string) bool
	Prior    *loan.Prior
	// Trials lists the sets of evidence with which to learn from the labels.
	Trials [][]Evidence

	Threads  int
	Progress func(done, total int)
}

func (t Task) wants(e Evidence) bool { return slices.Contains(slices.Concat(t.Trials...), e) }

// Answer is the judgement of a word.
type Answer struct {
	Probability float64
	// Borrowed is set above the probability that gives the word's language the
	// best expected F1.
	Borrowed bool
	// Source is its likeliest source, if it is a loan.
	Source
}

// A Source is a donor's word, or the donor alone, or nothing.
type Source struct {
	Donor, Etymon string
	// Listed is set if the etymon is in the list, at Word.
	Listed bool
	Word   int
}

// Result is what was found in a list.
type Result struct {
	// Trials has, for each trial, an answer for each word.
	Trials [][]Answer
	// Cognates is nil if the languages were not compared, as when the list fails [cognate.CheckSize].
	Cognates *cognate.Analysis
	// Related lists for each donor of the list the languages that share inherited
	// words with it, and Doubtful those that may.
	Related, Doubtful map[string][]string
}

type detector struct {
	Task
	*list
	result Result
}

// Detect judges every word. The answer for a labelled word owes nothing to any label
// of its fold, and that for another word draws on all labels. There need be none.
func Detect(ctx context.Context, t Task) (*Result, error) {
	d := &detector{Task: t, list: newList(t.Words, t.Donors)}
	if err := d.checkSize(); err != nil {
		return nil, err
	}
	d.Labels = slices.Clone(t.Labels)
	for i := range d.Labels {
		if d.lends[d.language[i]] {
			d.Labels[i] = Unlabelled
		}
	}
	if err := d.compareLanguages(ctx); err != nil {
		return nil, err
	}
	predictions, err := d.predictAll(ctx)
	if err != nil {
		return nil, err
	}
	unsupervised := d.answerUnsupervised(predictions)
	if !d.labelled() {
		d.result.Trials = slices.Repeat([][]Answer{unsupervised}, len(t.Trials))
		return &d.result, nil
	}
	d.result.Trials, err = newStack(d, unsupervised, predictions).answer(ctx)
	return &d.result, err
}

func (d *detector) labelled() bool {
	return slices.ContainsFunc(d.Labels, func(l Label) bool { return l != Unlabelled })
}

// checkSize refuses a list for which the work, which grows with the squares, would be too long.
func (l *list) checkSize() error {
	if n := len(l.byLanguage); n > cognate.MaxLanguages {
		return fmt.Errorf("the list has %d languages; the limit is %d", n, cognate.MaxLanguages)
	}
	for _, words := range l.byConcept {
		if len(words) > cognate.MaxWordsForConcept {
			return fmt.Errorf("the concept %q has %d words; the limit is %d", l.words[words[0]].Concept, len(words), cognate.MaxWordsForConcept)
		}
	}
	return nil
}

// each does jobs 0 to n-1 side by side.
func (d *detector) each(ctx context.Context, n int, do func(job int) error) error {
	group, ctx := errgroup.WithContext(ctx)
	group.SetLimit(max(d.Threads, 1))
	for job := range n {
		group.Go(func() error {
			if err := ctx.Err(); err != nil {
				return err
			}
			return do(job)
		})
	}
	return group.Wait()
}

// bestThreshold returns the probability from which to answer yes for the
// highest expected F1 (Lipton, Elkan and Naryanaswamy 2014).
func bestThreshold(probabilities []float64) float64 {
	// Below this, a language without loans would be given some.
	const floor = 0.15
	slices.Sort(probabilities)
	var loans, hits, best float64
	for _, p := range probabilities {
		loans += p
	}
	for k, p := range slices.Backward(probabilities) {
		hits += p
		best = max(best, 2*hits/(loans+float64(len(probabilities)-k)))
	}
	return max(best/2, floor)
}
