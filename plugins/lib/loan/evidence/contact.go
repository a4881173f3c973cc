package evidence

import (
	"math"
	"slices"
	"sync"

	"gonum.org/v1/gonum/floats"

	"github.com/etymon-nlp/etymon/plugins/lib/loan/match"
	"github.com/etymon-nlp/etymon/plugins/lib/loan/meaning"
)

// A Contact describes a donor's matches in the whole list.
type Contact struct {
	// Related is set if the two languages share inherited words, or the donor is a Borrower
	// from the recipient, so that a match is seldom a loan. Only then is there a Kinship.
	Related  bool `json:"related"`
	Borrower bool `json:"borrower,omitempty"`
	Kinship
	// Cousin is set if they are of different branches of one stock, and so share a few.
	Cousin bool `json:"cousin,omitempty"`
	// Matches is the share of the words that match this donor. Share is its part of
	// those that match any unrelated one, and 0 for a relative.
	Matches float64 `json:"matches"`
	Share   float64 `json:"share"`
	// Lenders are the places of the other donors that this one has borrowed from.
	Lenders []int `json:"lenders"`
	// Common holds, for each other unrelated donor, the share of this one's matches that it has too.
	Common []float64 `json:"common"`
	Overlap
}

// Fits reports whether a contact that was read from a file is whole.
func (c Contact) Fits(donors int) bool {
	outside := func(place int) bool { return place < 0 || place >= donors }
	return (c.Related || c.Share > 0) && len(c.Common) == donors && !slices.ContainsFunc(c.Lenders, outside) &&
		!slices.ContainsFunc(c.Relatives, func(r Relative) bool { return outside(r.Place) })
}

// A Comparison is what sets one donor against the others, for each word.
type Comparison struct {
	// Columns are from [Match].
	Columns Table
	// Posteriors holds the probability of matching by more than chance, if this were the only donor.
	Posteriors []float64
	// Borrowability gives that of each word's meaning or, if a word without one surely matches, of
	// its match's. It may be NaN. Only a relative needs it, so it is worked out on demand.
	Borrowability func() []float32
	// These hold the word's likelihood over chance: as a loan, as a loan of some entry, as one that
	// needs no odd sound change, and by its sounds alone.
	likelihoods, listed, natural, respelt []float64
}

// matching is the posterior from which a match is taken as real.
const matching = 0.8

// Compare measures a donor's matches. Own holds the borrowability of each word's own meaning.
func Compare(l *match.List, d *match.Donor, b meaning.Borrowability, own []float32) Comparison {
	const least = 1e-9
	n := len(d.Words)
	c := Comparison{Columns: Match(l, d)}
	for _, values := range []*[]float64{&c.Posteriors, &c.likelihoods, &c.listed, &c.natural, &c.respelt} {
		*values = make([]float64, n)
	}
	for i := range d.Words {
		m := &d.Words[i]
		c.Posteriors[i] = d.Posterior(m)
		c.listed[i], c.natural[i], c.respelt[i] = d.Listed(m), d.Natural(m), max(least, float64(m.Respelt))
		// The model of the sounds is tempered, since a few lucky runs of them would otherwise rival a true etymon.
		c.likelihoods[i] = max(least, (1-match.Missing)*c.natural[i]+match.Missing*math.Sqrt(float64(m.Respelt)))
	}
	c.Borrowability = sync.OnceValue(func() []float32 {
		all := slices.Clone(own)
		for i, m := range l.Meanings {
			if len(m.Senses) == 0 && c.Posteriors[i] > matching {
				etymon := d.Entries[d.Likeliest(&d.Words[i]).Entry]
				all[i] = b.InDictionary(meaning.English().Meaning(etymon.Gloss))
			}
		}
		return all
	})
	return c
}

// Contacts completes what is known of each donor beforehand, from the comparisons and
// each word's borrowability, which may be NaN.
func Contacts(known []Contact, donors []Comparison, borrowability []float32) []Contact {
	contacts := slices.Clone(known)
	for d, donor := range donors {
		c := &contacts[d]
		c.Related = c.Related || looksInherited(matchRates(donor.Posteriors, borrowability))
		if c.Related && !c.Borrower { // what that took is as close and as little basic as any loan
			c.Kinship = newKinship(donors, d, c.Lenders)
		}
		for _, p := range donor.Posteriors {
			c.Matches += Sure(p) / float64(len(donor.Posteriors))
		}
	}
	for d := range contacts {
		contacts[d].Common = common(donors, contacts, d)
	}
	// One relative's loans resemble the other relatives' words too, and give those a lesser excess.
	most := 0.0
	for _, c := range contacts {
		most = max(most, c.Excess)
	}
	for d, share := range apportion(donors, contacts) {
		c := &contacts[d]
		c.Share, c.Excess = share, max(known[d].Excess, c.Excess*indicator(c.Excess == most))
		if !c.Related {
			c.Overlap = newOverlap(donors, contacts, d)
		}
	}
	return contacts
}

// common returns [Contact.Common] for one donor.
func common(donors []Comparison, contacts []Contact, donor int) []float64 {
	const weight = 5 // matches that are taken as its own, so that a few decide nothing
	shares, posteriors := make([]float64, len(donors)), donors[donor].Posteriors
	matches := weight + contacts[donor].Matches*float64(len(posteriors))
	for other, c := range contacts {
		if other != donor && !c.Related && !contacts[donor].Related {
			for i, p := range posteriors {
				shares[other] += Sure(p) * Sure(donors[other].Posteriors[i]) / matches
			}
		}
	}
	return shares
}

// likelihoods returns, for each word, that of a loan from each donor. Where two donors have most words in common, the one
// probably has a word that only the other's lexicon lists. Otherwise the larger lexicon would win.
func likelihoods(donors []Comparison, contacts []Contact) [][]float64 {
	if len(donors) == 0 {
		return nil
	}
	all := slices.Collect(slices.Chunk(make([]float64, len(donors[0].Posteriors)*len(donors)), len(donors)))
	for word, row := range all {
		for d, c := range contacts {
			row[d] = donors[d].likelihoods[word]
			for other, common := range c.Common {
				row[d] += match.Missing * common * common * donors[other].natural[word]
			}
		}
	}
	return all
}

// apportion fits the unrelated donors as a mixture, by EM. A language that has the same words as
// the true donor gets little, since it explains few of them better and the rest not at all.
func apportion(donors []Comparison, contacts []Contact) []float64 {
	const steps, weight = 30, 0.5 // words that each donor is given beforehand
	start := make([]float64, len(contacts))
	for d, c := range contacts {
		start[d] = weight * indicator(!c.Related)
	}
	if floats.Sum(start) == 0 {
		return start
	}
	matched := make([]float64, len(donors[0].Posteriors))
	for i := range matched {
		matched[i] = Sure(1 - Unmatched(donors, contacts, i, -1))
	}
	shares, parts, asLoan := slices.Clone(start), make([]float64, len(start)), likelihoods(donors, contacts)
	for range steps {
		counts := slices.Clone(start)
		for i, weight := range matched {
			floats.MulTo(parts, shares, asLoan[i])
			floats.AddScaled(counts, weight/floats.Sum(parts), parts)
		}
		floats.ScaleTo(shares, 1/floats.Sum(counts), counts)
	}
	return shares
}

// Sure discounts a doubtful match, of which a list has many for any donor.
func Sure(p float64) float64 { return p * p * p }

// Unmatched returns the probability that a word matches no unrelated donor, but for one.
func Unmatched(donors []Comparison, contacts []Contact, word, but int) float64 {
	none := 1.0
	for d, c := range contacts {
		if d != but && !c.Related {
			none *= 1 - donors[d].Posteriors[word]
		}
	}
	return none
}
