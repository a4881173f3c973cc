package borrowing

import (
	"context"
	"slices"
	"sync/atomic"

	"github.com/etymon-nlp/etymon/plugins/lib/loan/evidence"
)

// A stack learns from labels under nested cross-validation. What it learns for a
// fold, and all the evidence for that, owes nothing to the labels of that fold.
type stack struct {
	*detector
	unsupervised []Answer
	predictions  []prediction
	// foldOf has the fold of each word. The unlabelled words are one more, the last.
	foldOf     []int
	unlabelled int
	// fixed is the evidence that owes nothing to any label.
	fixed      evidence.Table
	morphology []*evidence.Morphology // of each recipient
	extractors []extractor
	// tables holds, for each fold and extractor, a row for every word, measured
	// without the labels of that fold and of the word's own.
	tables [][]evidence.Table
}

func newStack(d *detector, unsupervised []Answer, v predictions) *stack {
	s := &stack{detector: d, unsupervised: unsupervised, predictions: v.all, morphology: make([]*evidence.Morphology, len(d.recipients))}
	for i, label := range d.Labels {
		if label != Unlabelled {
			s.unlabelled = max(s.unlabelled, d.Folds[i]+1)
		}
	}
	s.foldOf = slices.Repeat([]int{s.unlabelled}, len(d.words))
	for i, label := range d.Labels {
		if label != Unlabelled {
			s.foldOf[i] = d.Folds[i]
		}
	}
	s.fixed = slices.Concat(
		s.joinLanguages(Sounds, func(language int) evidence.Table { return evidence.Form(d.recipients[language]) }),
		s.joinLanguages(Relatives, func(language int) evidence.Table {
			s.morphology[language] = evidence.NewMorphology(d.recipients[language])
			return s.morphology[language].Columns()
		}))
	if d.hasDonors() {
		s.fixed = append(s.fixed, d.donorColumns(v.all)...)
	}
	add := func(family Evidence, build func(*list) extractor) {
		if d.wants(family) {
			s.extractors = append(s.extractors, build(d.list))
		}
	}
	add(Sounds, newPhonotactics)
	add(Relatives, newRelatives)
	add(Meaning, newMeaning)
	if d.cognates != nil {
		add(Neighbours, newNeighbours)
	}
	return s
}

// joinLanguages makes one table for the list of one for each recipient.
func (l *list) joinLanguages(family Evidence, of func(language int) evidence.Table) (joined evidence.Table) {
	for language, words := range l.byLanguage {
		if l.lends[language] {
			continue
		}
		for _, c := range of(language) {
			name := string(family) + "_" + c.Name
			if joined.Find(name) == nil {
				joined = append(joined, newTable(len(l.words), family, c.Name)...)
			}
			values := joined.Find(name)
			for k, i := range words {
				values[i] = c.Values[k]
			}
		}
	}
	return joined
}

// answer returns the answers of each trial.
func (s *stack) answer(ctx context.Context) ([][]Answer, error) {
	folds := s.folds()
	s.tables = make([][]evidence.Table, s.unlabelled+1)
	var pairs [][2]int
	for k, a := range folds {
		for _, m := range s.extractors {
			s.tables[a] = append(s.tables[a], m.columns())
		}
		for _, b := range folds[k:] {
			pairs = append(pairs, [2]int{a, b})
		}
	}
	var done atomic.Int64
	finish := func() { s.Progress(int(done.Add(1)), len(pairs)+len(folds)) }
	err := s.each(ctx, len(pairs), func(k int) error {
		defer finish()
		s.measure(pairs[k][0], pairs[k][1])
		return nil
	})
	if err != nil {
		return nil, err
	}
	trials := make([][]Answer, len(s.Trials))
	for k := range trials {
		trials[k] = make([]Answer, len(s.words))
	}
	return trials, s.each(ctx, len(folds), func(k int) error {
		defer finish()
		return s.judgeFold(folds[k], trials)
	})
}

// folds lists those that have words to judge.
func (s *stack) folds() (folds []int) {
	for i, fold := range s.foldOf {
		if !s.lends[s.language[i]] && !slices.Contains(folds, fold) {
			folds = append(folds, fold)
		}
	}
	slices.Sort(folds)
	return folds
}

// hide returns the labels without those of some folds.
func (s *stack) hide(folds ...int) []Label {
	labels := slices.Clone(s.Labels)
	for i := range labels {
		if slices.Contains(folds, s.foldOf[i]) {
			labels[i] = Unlabelled
		}
	}
	return labels
}

// measure computes features with the labels of folds a and b hidden. One pass fills in both
// the rows of a in the table of b, and the rows of b in the table of a. Unlabelled words train
// nothing, so only their own table needs their rows.
func (s *stack) measure(a, b int) {
	v := s.newView(s.hide(a, b), func(i int) bool {
		fold := s.foldOf[i]
		return (fold == a || fold == b) && (fold != s.unlabelled || a == b)
	})
	for k, m := range s.extractors {
		m.measure(v, func(i int) row { return row{s.tables[a+b-s.foldOf[i]][k], i} })
	}
}

// evidence returns all that there is for judging a fold. Package loan learns from
// each language's labels what its loans are like, with folds of its own.
func (s *stack) evidence(fold int) evidence.Table {
	labels, all := s.hide(fold), slices.Concat(s.fixed, slices.Concat(s.tables[fold]...))
	add := func(family Evidence, traits func(language int) evidence.Traits) {
		if !s.wants(family) {
			return
		}
		all = append(all, s.joinLanguages(family, func(language int) evidence.Table {
			known := map[int]int{}
			for k, i := range s.byLanguage[language] {
				if labels[i] != Unlabelled {
					known[k] = labels[i].origin()
				}
			}
			recipient, aspects := s.recipients[language], []evidence.Aspect{{Name: "labels", Kinds: []evidence.Traits{traits(language)}}}
			return evidence.NewLabelled(recipient, known, origins, aspects).Columns(recipient, origins, aspects)[Loan.origin()]
		})...)
	}
	add(Sounds, func(int) evidence.Traits { return evidence.ShapeTraits })
	add(Relatives, func(language int) evidence.Traits { return s.morphology[language].Traits })
	add(Meaning, func(int) evidence.Traits { return evidence.MeaningTraits })
	return all
}
