package borrowing

import (
	"slices"

	"github.com/etymon-nlp/etymon/plugins/lib/loan/classify"
	"github.com/etymon-nlp/etymon/plugins/lib/loan/evidence"
)

// origins is the number of classes: native and borrowed.
const origins = 2

// judgeFold fills in each trial's answers for the words of one fold.
func (s *stack) judgeFold(fold int, trials [][]Answer) error {
	all := s.evidence(fold)
	for trial, families := range s.Trials {
		columns := slices.DeleteFunc(slices.Clone(all), func(c evidence.Column) bool { return !slices.Contains(families, Evidence(c.Family())) })
		probabilities, err := s.weigh(fold, columns, slices.Contains(families, Prior))
		if err != nil {
			return err
		}
		for language, words := range s.byLanguage {
			if s.lends[language] {
				continue
			}
			threshold := bestThreshold(pick(probabilities, s.measured(fold, words)))
			for _, i := range words {
				if s.foldOf[i] == fold {
					trials[trial][i] = Answer{probabilities[i], probabilities[i] >= threshold, s.likeliestSource(i)}
				}
			}
		}
	}
	return nil
}

// measured returns those of some words that have a row in a fold's tables.
func (s *stack) measured(fold int, words []int) []int {
	return slices.DeleteFunc(slices.Clone(words), func(i int) bool {
		return s.lends[s.language[i]] || s.foldOf[i] == s.unlabelled && fold != s.unlabelled
	})
}

func (s *stack) likeliestSource(word int) Source {
	if s.hasDonors() {
		return s.predictions[word].Source
	}
	return s.unsupervised[word].Source
}

// weigh returns each word's probability, as the labels outside a fold correct the
// unsupervised answer or else the share of loans in its language.
func (s *stack) weigh(fold int, columns evidence.Table, unsupervised bool) ([]float64, error) {
	v := s.newView(s.hide(fold), func(int) bool { return false })
	in := classify.Case{Evidence: classify.Evidence{columns, nil}, Given: make(classify.Evidence, origins)}
	var labels []classify.Label
	for i, label := range v.labels {
		p := v.rate[s.language[i]]
		if unsupervised {
			p = s.unsupervised[i].Probability
		}
		in.Prior = append(in.Prior, []float64{1 - p, p})
		if label != Unlabelled {
			labels = append(labels, classify.Label{Word: i, Origin: label.origin()})
		}
	}
	in.Typical = s.measured(fold, slices.Concat(s.byLanguage...))
	correction, err := classify.Correct(in, labels, 1)
	if err != nil {
		return nil, err
	}
	probabilities := make([]float64, len(s.words))
	for k, p := range correction.Apply(in, in.Typical) {
		probabilities[in.Typical[k]] = p[Loan.origin()]
	}
	return probabilities, nil
}
