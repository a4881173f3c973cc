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
}

func (p *Prior) candidate(l *match.List, donor Donor, names []int) *candidate {
	c := &candidate{Donor: donor}
	if donor.Borrower {
		return c // with no fits, it gains nothing
	}
	j := &Judgement{prior: p, list: l, donors: []Donor{donor}}
	j.gather(p.Borrowability)
	c.Related = j.Contacts[0].Related
	for i, q := range p.First.Probabilities(j.Contest, len(l.Words)) {
		c.loans, c.fits = append(c.loans, q[1]), append(c.fits, evidence.LogRatio(donor.Listed(&donor.Words[i])))
	}
	for _, name := range names {
		c.loans[name] = 0
	}
	return c
}

// gain returns how much likelier the candidate makes the list than the chosen languages do, in nats. A donor's
// neighbour gains up to a third of what the two share, by words that happen to fit it better, so that is taken off.
func (c *candidate) gain(chosen []*candidate) (sum float64) {
	const byNeighbour = 0.3
	// A relative has often borrowed the same words, and is no reason to doubt their source.
	rivals := slices.DeleteFunc(slices.Clone(chosen), func(other *candidate) bool {
		return other.Related && slices.Contains(other.Lenders, c.Code)
	})
	for i, fit := range c.fits {
		explained := 0.0
		for _, rival := range rivals {
			explained = max(explained, rival.fits[i])
		}
		sum += c.loans[i] * (max(0, fit-explained) - byNeighbour*max(0, min(fit, explained)))
	}
	return sum
}

// Choose returns the places of the languages, among many, that a list has borrowed from or
// is related to. It takes the one that gains most, until the rest would add too little. Those that
// have borrowed from the recipient are passed over. So are the words that are names, which every lexicon has.
func (p *Prior) Choose(l *match.List, languages []Donor, names ...int) (places []int) {
	const byChance, fewest = 0.1, 300 // The best of fifty languages gains about a tenth of a nat a word by chance.
	candidates := make([]*candidate, len(languages))
	crossfit.Each(len(languages), func(d int) { candidates[d] = p.candidate(l, languages[d], names) })
	var chosen []*candidate
	for {
		best, most := -1, byChance*float64(max(len(l.Words)-len(names), fewest))
		for d, c := range candidates {
			gain := c.gain(chosen)
			if gain > most && !slices.Contains(places, d) {
				best, most = d, gain
			}
		}
		if best < 0 {
			return places
		}
		places, chosen = append(places, best), append(chosen, candidates[best])
	}
}
