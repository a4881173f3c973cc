package evidence

import (
	"math"
	"slices"
)

// A Kinship tells a relative's loans from the words that both languages have inherited.
// Loans are the closer matches, and are seldom basic words.
type Kinship struct {
	// Cost is the median of the matches' bare cost, in nats for each sound.
	Cost float64 `json:"cost,omitempty"`
	// Excess is how many close matches the other meanings have beyond each that the basic
	// ones have. It is about 0 where all are inherited, and 1 for French in Romanian.
	Excess float64 `json:"excess,omitempty"`
	// Borrowed is the share of the matches that labels show to be loans.
	Borrowed float64 `json:"borrowed,omitempty"`
}

// newKinship leaves out the words that the relative has from its own lenders.
func newKinship(donors []Comparison, relative int, lenders []int) (k Kinship) {
	costs := donors[relative].Columns.Find(plainCost)
	var matched []float32
	for i, p := range donors[relative].Posteriors {
		if p > matching {
			matched = append(matched, costs[i])
		}
	}
	if matched == nil {
		return k
	}
	slices.Sort(matched)
	k.Cost = float64(matched[len(matched)/2])
	near := make([]float64, len(costs))
	for i, p := range donors[relative].Posteriors {
		odds := k.Closeness(donors[relative], i)
		near[i] = Sure(p*Unlent(donors, lenders, i)) * odds * odds / (1 + odds*odds)
	}
	matches, words := byBorrowability(near, donors[relative].Borrowability())
	const weight = 5 // matches' worth of the belief that there is no excess
	expected := words[1] * (matches[0] + 1) / (words[0] + 1)
	k.Excess = max(0, (matches[1]+weight)/(expected+weight)-1)
	return k
}

// Closeness returns the odds that a word is a loan and not inherited, by its likeness to the relative's word alone.
func (k Kinship) Closeness(relative Comparison, word int) float64 {
	const slope = 2 // in log-odds for a nat
	cost := float64(relative.Columns.Find(plainCost)[word])
	if math.IsNaN(cost) {
		return 0
	}
	return math.Exp(slope * (k.Cost - cost))
}

// Unlent returns the probability that a word matches none of some donors.
func Unlent(donors []Comparison, lenders []int, word int) float64 {
	none := 1.0
	for _, lender := range lenders {
		none *= 1 - donors[lender].Posteriors[word]
	}
	return none
}

// Borrowed estimates [Kinship.Borrowed] of a donor from the origins of the labelled words. Those
// may be mostly loans, so their count is only an upper bound. The list's rate of matches lies between
// those of the labelled loans and the labelled native words, at its true share of loans (Forman 2005).
func Borrowed(donors []Comparison, contacts []Contact, donor int, origins map[int]int) float64 {
	const weight = 3 // the words, and the matches, that stand for the belief that all are inherited
	var rate float64
	var words, matches [2]float64 // native, and borrowed
	for word, p := range donors[donor].Posteriors {
		p = Sure(p) * Unmatched(donors, contacts, word, donor)
		rate += p / float64(len(donors[donor].Posteriors))
		if origin, known := origins[word]; known && (origin == 0 || origin == 1+donor) {
			words[min(origin, 1)]++
			matches[min(origin, 1)] += p
		}
	}
	native, loan := (matches[0]+weight*rate)/(words[0]+weight), (matches[1]+weight*rate)/(words[1]+weight)
	if words[0] == 0 || native >= min(rate, loan) {
		return 0
	}
	return min(matches[1]/(matches[0]+matches[1]+weight), (rate-native)/(loan-native)*loan/rate)
}

// matchRates returns the share of the words with a basic meaning that match, and that of the other glossed words.
func matchRates(posteriors []float64, borrowability []float32) (basic, others float64) {
	const weight = 30 // words' worth of the belief that few basic words match
	matches, words := byBorrowability(posteriors, borrowability)
	return matches[0] / (words[0] + weight), (matches[1] + 1) / (words[1] + 2)
}

// byBorrowability sums a value over the words with a basic meaning and over the other glossed words, and counts both.
func byBorrowability(values []float64, borrowability []float32) (sums, words [2]float64) {
	for i, b := range borrowability {
		if !math.IsNaN(float64(b)) {
			half := int(indicator(b > 0))
			sums[half] += values[i]
			words[half]++
		}
	}
	return sums, words
}

// looksInherited reports whether basic meanings match far more often than borrowing
// would explain. Even a language that has borrowed half its words has fewer loans
// among those (Tadmor 2009), whereas inherited words are commonest there.
func looksInherited(basic, others float64) bool {
	const (
		leastGap  = 0.6  // in log-odds of being a loan, between basic and other meanings
		inherited = 0.15 // the share of the remaining basic words that must match too
	)
	borrowed := 1 / (1 + math.Exp(leastGap-logit(others)))
	return (basic-borrowed)/(1-borrowed) > inherited
}
