package evidence

import (
	"math"
	"slices"
)

// Rivals sets each donor against the other unrelated ones, in the whole list and for each word.
// A relative is judged as if it were the main donor, since its matches are parted later.
// Parts holds the log of each unrelated donor's share of each word among them, and nil for a relative.
func Rivals(donors []Comparison, contacts []Contact) (tables []Table, parts [][]float32) {
	const leastMatches, leastShare = 0.002, 0.005 // as chance alone gives
	most := 0.0
	for _, c := range contacts {
		most = max(most, c.Share)
	}
	shares := make([]float64, len(contacts))
	for d, c := range contacts {
		shares[d] = leastShare + max(c.Share, most*indicator(c.Related))
	}
	asLoan := likelihoods(donors, contacts)
	tables, parts = make([]Table, len(contacts)), make([][]float32, len(contacts))
	for d, c := range contacts {
		t, n := &tables[d], len(donors[d].Posteriors)
		t.constant("contact_share", n, math.Log(shares[d]/(most+leastShare)))
		t.constant("contact_matches", n, math.Log(c.Matches+leastMatches))
		// blend returns this donor's term in the mixture of some ratio, and the whole mixture.
		blend := func(ratio func(donor int) float64) (own, all float64) {
			for other, o := range contacts {
				all += o.Share * ratio(other) * indicator(other != d)
			}
			own = shares[d] * ratio(d)
			return own, own + all
		}
		listed := func(word int) (own, all float64) {
			return blend(func(donor int) float64 { return donors[donor].listed[word] })
		}
		t.add("lexicon_by_share", n, func(i int) float64 {
			own, _ := listed(i)
			return LogRatio(own)
		})
		t.add("lexicon_pooled", n, func(i int) float64 {
			_, all := listed(i)
			return LogRatio(all)
		})
		t.rival("contact_part", n, func(i int) float64 {
			own, all := blend(func(donor int) float64 { return asLoan[i][donor] })
			return LogRatio(own / all)
		})
		if !c.Related {
			parts[d] = t.Find("contact_part")
		}
		t.rival("contact_lender", n, func(i int) float64 {
			lead := 0.0
			for other, o := range contacts {
				lead += donors[other].Posteriors[i] * (indicator(slices.Contains(c.Lenders, other)) - indicator(slices.Contains(o.Lenders, d))) * indicator(!o.Related)
			}
			return lead * donors[d].Posteriors[i] // the direction matters only for a word that both have
		})
		claim := func(d, word int) float64 { return shares[d] * donors[d].Posteriors[word] }
		rivals := make([]int, n)
		for i := range rivals {
			rivals[i] = -1
			for other, c := range contacts {
				if other != d && !c.Related && (rivals[i] < 0 || claim(other, i) > claim(rivals[i], i)) {
					rivals[i] = other
				}
			}
		}
		t.rival("contact_claim", n, func(i int) float64 {
			rival := 0.0
			if rivals[i] >= 0 {
				rival = claim(rivals[i], i)
			}
			return LogRatio(claim(d, i) / (claim(d, i) + rival + 1e-9))
		})
		t.rival("contact_alone", n, func(i int) float64 { return LogRatio(Unmatched(donors, contacts, i, d)) })
		for _, name := range []string{"lexicon", plainCost, "lexicon_foreign"} {
			columns := make([][]float32, len(donors))
			for other, donor := range donors {
				columns[other] = donor.Columns.Find(name)
			}
			t.rival(name+"_lead", n, func(i int) float64 {
				if rivals[i] < 0 || donors[rivals[i]].Posteriors[i] < 0.5 {
					return 0
				}
				return float64(columns[d][i] - columns[rivals[i]][i])
			})
		}
	}
	return tables, parts
}

// Earlier returns, for each origin, what an earlier judgement said of it. The first
// table, in the place of native, is of all loans.
func Earlier(probabilities [][]float64) []Table {
	n := len(probabilities)
	tables := make([]Table, len(probabilities[0]))
	tables[0].add("first_loans", n, func(i int) float64 { return -logit(probabilities[i][0]) })
	for origin := 1; origin < len(tables); origin++ {
		tables[origin].rival("first_origin", n, func(i int) float64 { return LogRatio(probabilities[i][origin] / probabilities[i][0]) })
	}
	return tables
}
