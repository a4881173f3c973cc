package evidence

import (
	"math"
	"slices"

	"github.com/etymon-nlp/etymon/plugins/lib/loan/match"
)

// A Contact describes a donor's matches in the whole list.
type Contact struct {
	// Related is set if the two languages share inherited words, or the donor has borrowed
	// from the recipient, so that a match is seldom a loan.
	Related bool `json:"related"`
	// Borrowed is the share of a relative's matches that labels show to be loans after all.
	Borrowed float64 `json:"borrowed,omitempty"`
	// Matches is the share of the words that match this donor, and Exclusive the
	// share that match no other. A donor whose matches are mostly another's too has
	// probably borrowed them as well.
	Matches   float64 `json:"matches"`
	Exclusive float64 `json:"exclusive"`
	// Lenders are the places of the other donors that this one has borrowed from.
	Lenders []int `json:"lenders"`
}

// Posteriors returns each word's probability of matching a donor by more than chance.
func Posteriors(d *match.Donor) []float64 {
	posteriors := make([]float64, len(d.Words))
	for i := range posteriors {
		posteriors[i] = d.Posterior(&d.Words[i])
	}
	return posteriors
}

// Contacts completes what is known of each donor beforehand, from its posteriors and
// each word's borrowability, which may be NaN.
func Contacts(known []Contact, posteriors [][]float64, borrowability []float32) []Contact {
	contacts := slices.Clone(known)
	for d := range contacts {
		contacts[d].Related = contacts[d].Related || looksInherited(matchRates(posteriors[d], borrowability))
	}
	for d, own := range posteriors {
		for i, p := range own {
			p = sure(p) / float64(len(own))
			contacts[d].Matches += p
			for other, c := range contacts {
				if other != d && !c.Related && !slices.Contains(c.Lenders, d) {
					p *= 1 - posteriors[other][i]
				}
			}
			contacts[d].Exclusive += p
		}
	}
	return contacts
}

// sure discounts a doubtful match, of which a list has many for any donor.
func sure(p float64) float64 { return p * p * p }

// Unmatched returns the probability that a word matches no unrelated donor, but for one.
func Unmatched(posteriors [][]float64, contacts []Contact, word, but int) float64 {
	none := 1.0
	for d, c := range contacts {
		if d != but && !c.Related {
			none *= 1 - posteriors[d][word]
		}
	}
	return none
}

// Borrowed estimates [Contact.Borrowed] of a donor from the origins of the labelled words. Those
// may be mostly loans, so their count is only an upper bound. The list's rate of matches lies between
// those of the labelled loans and the labelled native words, at its true share of loans (Forman 2005).
func Borrowed(posteriors [][]float64, contacts []Contact, donor int, origins map[int]int) float64 {
	const weight = 3 // the words, and the matches, that stand for the belief that all are inherited
	var rate float64
	var words, matches [2]float64 // native, and borrowed
	for word, p := range posteriors[donor] {
		p = sure(p) * Unmatched(posteriors, contacts, word, donor)
		rate += p / float64(len(posteriors[donor]))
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
	var matches, words [2]float64
	for i, b := range borrowability {
		if !math.IsNaN(float64(b)) {
			half := int(indicator(b > 0))
			matches[half] += posteriors[i]
			words[half]++
		}
	}
	return matches[0] / (words[0] + weight), (matches[1] + 1) / (words[1] + 2)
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

// Rivals sets each donor against the other unrelated ones, in the whole list and
// for each word. Matches holds each donor's columns from [Match].
func Rivals(matches []Table, posteriors [][]float64, contacts []Contact) []Table {
	const least = 0.002 // a share that chance alone gives
	most := least
	for _, c := range contacts {
		most = max(most, c.Exclusive*indicator(!c.Related))
	}
	tables := make([]Table, len(contacts))
	for d, c := range contacts {
		t, n := &tables[d], len(posteriors[d])
		t.constant("contact_exclusive", n, math.Log((c.Exclusive+least)/(most+least)))
		t.constant("contact_matches", n, math.Log(c.Matches+least))
		t.add("contact_lender", n, func(i int) float64 {
			lead := 0.0
			for other, o := range contacts {
				lead += posteriors[other][i] * (indicator(slices.Contains(c.Lenders, other)) - indicator(slices.Contains(o.Lenders, d))) * indicator(!o.Related)
			}
			return lead
		})
		claim := func(d, word int) float64 { return (contacts[d].Exclusive + least) * posteriors[d][word] }
		rivals := make([]int, n)
		for i := range rivals {
			rivals[i] = -1
			for other, c := range contacts {
				if other != d && !c.Related && (rivals[i] < 0 || claim(other, i) > claim(rivals[i], i)) {
					rivals[i] = other
				}
			}
		}
		t.add("contact_claim", n, func(i int) float64 {
			rival := 0.0
			if rivals[i] >= 0 {
				rival = claim(rivals[i], i)
			}
			return LogRatio(claim(d, i) / (claim(d, i) + rival + 1e-9))
		})
		t.add("contact_alone", n, func(i int) float64 { return LogRatio(Unmatched(posteriors, contacts, i, d)) })
		for _, name := range []string{"lexicon", "lexicon_plain_cost", "lexicon_foreign"} {
			columns := make([][]float32, len(matches))
			for other, table := range matches {
				columns[other] = table.Find(name)
			}
			t.add(name+"_lead", n, func(i int) float64 {
				if rivals[i] < 0 || posteriors[rivals[i]][i] < 0.5 {
					return 0
				}
				return float64(columns[d][i] - columns[rivals[i]][i])
			})
		}
	}
	return tables
}

// Earlier returns, for each origin, what an earlier judgement said of it. The first
// table, in the place of native, is of all loans.
func Earlier(probabilities [][]float64) []Table {
	n := len(probabilities)
	tables := make([]Table, len(probabilities[0]))
	tables[0].add("first_loans", n, func(i int) float64 { return -logit(probabilities[i][0]) })
	for origin := 1; origin < len(tables); origin++ {
		tables[origin].add("first_origin", n, func(i int) float64 { return LogRatio(probabilities[i][origin] / probabilities[i][0]) })
	}
	return tables
}
