package evidence

import (
	"slices"

	"gonum.org/v1/gonum/floats"
)

// An Overlap is what an unrelated donor has in common with the recipient's relatives. English has
// much of French and Latin, and so seems to have lent half of its words to any Romance language.
type Overlap struct {
	// Relatives are those that the donor has borrowed from, and those that may have lent the
	// recipient the same words by another way. Only the latter are known beforehand.
	Relatives []Relative `json:"relatives,omitempty"`
	// Gaps is the probability, before its sounds are seen, that another of its matches is a relative's word which that lexicon lacks.
	Gaps float64 `json:"gaps,omitempty"`
}

// A Relative is the place of one, with the share of a donor's matches that it explains better.
type Relative struct {
	Place int     `json:"place"`
	Share float64 `json:"share"`
}

func newOverlap(donors []Comparison, contacts []Contact, donor int) Overlap {
	o := Overlap{Relatives: slices.Clone(contacts[donor].Relatives)}
	for i := range o.Relatives {
		o.Relatives[i].fit(donors, donor)
	}
	for _, lender := range contacts[donor].Lenders {
		if contacts[lender].Related {
			o.Relatives = append(o.Relatives, Relative{lender, 1})
		}
	}
	shared, rest := 0.0, make([]float64, len(donors[donor].Posteriors))
	for word, p := range donors[donor].Posteriors {
		own := 1.0
		for _, r := range o.Relatives {
			own *= 1 - r.Explains(donors, donor, word)
		}
		shared, rest[word] = shared+Sure(p)*(1-own), Sure(p)*own
	}
	const lacking = 0.2 // about the share of the shared words that a lexicon lacks
	o.fitGaps(donors, donor, rest, shared*lacking/(1-lacking))
	return o
}

// fitGaps finds the value under which so many of the donor's remaining matches are gaps. Their sounds only say which.
func (o *Overlap) fitGaps(donors []Comparison, donor int, matches []float64, gaps float64) {
	const steps, most = 10, 0.9
	o.Gaps = min(most, gaps/(1+floats.Sum(matches)))
	for step := 0; step < steps && o.Gaps > 0; step++ {
		found := o.Gaps // of one more match, which steadies a short list
		for word, weight := range matches {
			found += weight * o.Gap(donors, donor, word)
		}
		o.Gaps = min(most, o.Gaps*gaps/found)
	}
}

// fit estimates the share by EM, as that of a mixture of the two languages.
func (r *Relative) fit(donors []Comparison, donor int) {
	const steps = 20
	r.Share = 0.5
	for range steps {
		explained, matches := 0.5, 1.0
		for word, p := range donors[donor].Posteriors {
			explained += Sure(p) * r.part(donors, donor, word)
			matches += Sure(p)
		}
		r.Share = explained / matches
	}
}

func (r Relative) part(donors []Comparison, donor, word int) float64 {
	own := r.Share * donors[r.Place].likelihoods[word]
	return own / (own + (1-r.Share)*donors[donor].likelihoods[word])
}

// Explains returns the probability that the relative has a word, and explains it better than the donor does.
func (r Relative) Explains(donors []Comparison, donor, word int) float64 {
	return Sure(donors[r.Place].Posteriors[word]) * r.part(donors, donor, word)
}

// Gap returns the probability that a word is among the Gaps, by whose words it sounds like.
func (o Overlap) Gap(donors []Comparison, donor, word int) float64 {
	alike := 0.0
	for _, r := range o.Relatives {
		alike = max(alike, donors[r.Place].respelt[word])
	}
	return o.Gaps * alike / (o.Gaps*alike + (1-o.Gaps)*donors[donor].respelt[word])
}
