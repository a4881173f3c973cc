package borrowing

import (
	"slices"

	"github.com/etymon-nlp/etymon/plugins/lib/boost"
	"github.com/etymon-nlp/etymon/plugins/lib/loglinear"
)

// judge answers for the words of one fold. One log-linear model weighs the
// evidence of all languages, and boosted trees correct it.
func (d *detector) judge(trial, fold int) error {
	rows, features := d.inputs(d.Trials[trial], fold)
	var examples []loglinear.Example
	var train []int
	var labels []bool
	for i, label := range d.Labels {
		if label != Unlabelled && d.foldOf[i] != fold {
			examples = append(examples, loglinear.Example{Features: features[i], Class: int(indicator(label == Loan))})
			train, labels = append(train, i), append(labels, label == Loan)
		}
	}
	linear, err := loglinear.Train(examples, 2, loglinear.Options{L2: 10, Iterations: 30})
	if err != nil {
		return err
	}
	scores := make([]float64, len(rows))
	for i := range rows {
		scores[i] = logOdds(linear, features[i])
		rows[i] = append(rows[i], float32(scores[i]))
		scores[i] /= 2 // The trees start halfway, which leaves them room to disagree.
	}
	trees := boost.Train(pick(rows, train), labels, boost.Options{Offsets: pick(scores, train), Trees: 150, Rate: 0.06, L2: 10}, d.Rand(uint64(fold)))
	for language, words := range d.byLanguage {
		if d.lends[language] {
			continue
		}
		// Unlabelled words have rows only in their own table.
		words = slices.DeleteFunc(slices.Clone(words), func(i int) bool { return d.foldOf[i] == d.folds && fold != d.folds })
		for _, i := range words {
			scores[i] = boost.Sigmoid(scores[i] + trees.Score(rows[i]))
		}
		threshold := BestThreshold(pick(scores, words))
		for _, i := range words {
			if d.foldOf[i] == fold {
				answer := &d.answers[trial][i]
				answer.Probability, answer.Borrowed = scores[i], scores[i] >= threshold
			}
		}
	}
	return nil
}

// inputs gives each word's evidence in the forms that the two learners take.
func (d *detector) inputs(evidence []Evidence, fold int) ([][]float32, []loglinear.Features) {
	rows, features := make([][]float32, len(d.Words)), make([]loglinear.Features, len(d.Words))
	for i := range rows {
		rows[i] = make([]float32, 0, d.width+1)
		for _, s := range d.sources {
			if slices.Contains(evidence, s.evidence) {
				rows[i] = append(rows[i], d.row(fold, i)[s.start:][:s.width()]...)
			}
		}
		dense := make([]float64, len(rows[i]))
		for k, x := range rows[i] {
			dense[k] = float64(x)
		}
		features[i] = loglinear.Features{Dense: dense, Sparse: d.language[i : i+1]}
	}
	return rows, features
}

// BestThreshold returns the probability from which to answer yes for the
// highest expected F1 (Lipton, Elkan and Naryanaswamy 2014).
func BestThreshold(probabilities []float64) float64 {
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
