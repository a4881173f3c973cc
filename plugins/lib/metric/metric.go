// Package metric scores answers against gold ones. Each answer gives a tally of
// counts, and the scores come from the tallies' sum, as package resample needs.
package metric

import "slices"

// Detection returns precision, recall and F1 from how many answers were right,
// how many were given and how many were wanted. With none right, all are 0.
func Detection(right, given, wanted float64) (precision, recall, f1 float64) {
	if right == 0 {
		return 0, 0, 0
	}
	return right / given, right / wanted, 2 * right / (given + wanted)
}

// Origins scores the origins given to words.
type Origins struct {
	// Donors are the origins that are scored one by one.
	Donors []string
	// NotLoans are the origins that do not say that a word is borrowed.
	NotLoans []string
}

// Tally counts one word: right, given and wanted for each donor, for loans and
// for all words.
func (o Origins) Tally(gold, answer string) []float64 {
	tally := make([]float64, 0, 3*len(o.Donors)+6)
	add := func(given, wanted bool) { tally = append(tally, count(given && wanted), count(given), count(wanted)) }
	for _, donor := range o.Donors {
		add(answer == donor, gold == donor)
	}
	add(!slices.Contains(o.NotLoans, answer), !slices.Contains(o.NotLoans, gold))
	add(answer == gold, true)
	return tally
}

// Measure returns X_precision, X_recall and X_f1 for each donor X that has gold
// words, and their mean macro_f1; loan_precision, loan_recall and loan_f1 for
// loans against the rest; and accuracy.
func (o Origins) Measure(sum []float64) map[string]float64 {
	scores := map[string]float64{}
	var total, donors float64
	for _, donor := range o.Donors {
		if sum[2] > 0 {
			precision, recall, f1 := Detection(sum[0], sum[1], sum[2])
			scores[donor+"_precision"], scores[donor+"_recall"], scores[donor+"_f1"] = precision, recall, f1
			total, donors = total+f1, donors+1
		}
		sum = sum[3:]
	}
	scores["macro_f1"] = total / max(donors, 1)
	scores["loan_precision"], scores["loan_recall"], scores["loan_f1"] = Detection(sum[0], sum[1], sum[2])
	scores["accuracy"] = sum[3] / sum[5]
	return scores
}

func count(b bool) float64 {
	if b {
		return 1
	}
	return 0
}
