package loan

import (
	"slices"

	"github.com/etymon-nlp/etymon/plugins/lib/loan/crossfit"
	"github.com/etymon-nlp/etymon/plugins/lib/loan/evidence"
	"github.com/etymon-nlp/etymon/plugins/lib/loan/match"
)

// A candidate is a language that may be a donor, judged as if it were the only one.
type candidate struct {
	Donor
	// loans holds each word's probability of being from it, and fits the log of how far its match beats chance.
	loans, fits []float64
	// explained holds each word's best fit among the languages that have been chosen.
	explained []float64
}

func (p *Prior) candidate(l *match.List, donor Donor) *candidate {
	c := &candidate{Donor: donor, explained: make([]float64, len(l.Words))}
	if donor.Borrower {
		return c // with no fits, it gains nothing
	}
	j := &Judgement{prior: p, list: l, donors: []Donor{donor}}
	j.gather(p.Borrowability)
	c.Related = j.Contacts[0].Related
	for i, q := range p.First.Probabilities(j.Evidence, len(l.Words)) {
		c.loans, c.fits = append(c.loans, q[1]), append(c.fits, evidence.LogRatio(donor.Listed(&donor.Words[i])))
	}
	return c
}

// gain returns how much likelier the list becomes with the candidate, in nats.
func (c *candidate) gain() (sum float64) {
	for i, fit := range c.fits {
		sum += c.loans[i] * max(0, fit-c.explained[i])
	}
	return sum
}

// Choose returns the places of the languages, among many, that a list has borrowed from or
// is related to. It takes the one that gains most, until the rest would add too little. Those that
// have borrowed from the recipient are passed over.
func (p *Prior) Choose(l *match.List, languages []Donor) (chosen []int) {
	// The best of fifty languages gains about a tenth of a nat a word by chance. A donor's
	// neighbour gains up to a fifth of what the donor did, by words that happen to fit it better.
	const byChance, fewest, byNeighbour = 0.1, 300, 0.2
	candidates := make([]*candidate, len(languages))
	crossfit.Each(len(languages), func(d int) { candidates[d] = p.candidate(l, languages[d]) })
	least, gains := byChance*float64(max(len(l.Words), fewest)), make([]float64, len(candidates))
	for len(chosen) < len(candidates) {
		for d, c := range candidates {
			gains[d] = c.gain()
		}
		best := slices.Index(gains, slices.Max(gains))
		if gains[best] < least {
			break
		}
		taken := candidates[best]
		chosen = append(chosen, best)
		if !taken.Related {
			least = max(least, byNeighbour*gains[best])
		}
		for _, c := range candidates {
			// A relative has often borrowed the same words, and is no reason to doubt their source.
			if !taken.Related || !slices.Contains(taken.Lenders, c.Code) {
				for i, fit := range taken.fits {
					c.explained[i] = max(c.explained[i], fit)
				}
			}
		}
	}
	return chosen
}
