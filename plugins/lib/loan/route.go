package loan

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"

	"github.com/etymon-nlp/etymon/plugins/lib/loan/classify"
	"github.com/etymon-nlp/etymon/plugins/lib/loan/evidence"
	"github.com/etymon-nlp/etymon/plugins/lib/loan/meaning"
)

// A match shows that two languages share a word, but not how they came to. This file
// moves probability from the language that has the word to the way that it went.

// knownContacts returns what the packs say of each donor. Two languages with a lender in common,
// as Russian and English have Latin, mostly share that lender's words. Unless it is a donor too,
// and can take those, the one's borrowing from the other is passed over.
func knownContacts(donors []Donor) []evidence.Contact {
	named := func(code string) bool {
		return slices.ContainsFunc(donors, func(d Donor) bool { return d.Code == code })
	}
	contacts := make([]evidence.Contact, len(donors))
	for d, donor := range donors {
		contacts[d] = evidence.Contact{Related: donor.Related || donor.Borrower, Borrower: donor.Borrower, Cousin: donor.Cousin}
		if donor.Related && donor.Classical {
			const learned = 3 // the list cannot show it, since a basic meaning has a learned word beside the inherited one
			contacts[d].Excess = learned
		}
		for place, other := range donors {
			common := slices.DeleteFunc(slices.Clone(other.Lenders), func(code string) bool { return !slices.Contains(donor.Lenders, code) })
			if slices.Contains(donor.Lenders, other.Code) && (len(common) == 0 || slices.ContainsFunc(common, named)) {
				contacts[d].Lenders = append(contacts[d].Lenders, place)
			} else if other.Related && other.Lender && !donor.Related && !slices.Contains(other.Lenders, donor.Code) {
				contacts[d].Relatives = append(contacts[d].Relatives, evidence.Relative{Place: place})
			}
		}
	}
	return contacts
}

// weigh applies a forest, and finds each word's route.
func (j *Judgement) weigh(f classify.Forest) [][]float64 {
	probabilities := f.Probabilities(j.Contest, len(j.list.Words))
	for i, p := range probabilities {
		j.inherit(i, p)
		j.route(i, p)
		for d, c := range j.Contacts {
			if c.Excess > 0 {
				odds := c.Excess * j.loanOdds(i, d) * evidence.Unlent(j.compared, c.Lenders, i)
				move(p, 0, 1+d, evidence.Sure(j.compared[d].Posteriors[i])*odds/(1+odds))
			}
		}
	}
	return probabilities
}

// doubtRelatives gives other the loans that a relative has too, unless the pack or labels show it
// to be a lender. Sister languages mostly have such words from a third, as Uzbek and Kazakh have kino.
func (j *Judgement) doubtRelatives() {
	for d, c := range j.Contacts {
		if c.Excess > 0 && c.Borrowed == 0 && !j.donors[d].Lender {
			for _, p := range j.Probabilities {
				move(p, 1+d, len(p)-1, 1)
			}
		}
	}
}

// move gives a share of one origin's probability to another.
func move(p []float64, from, to int, share float64) {
	moved := share * p[from]
	p[from] -= moved
	p[to] += moved
}

// inherit takes a match with a relative as speaking for native, unless an unrelated donor has
// the word too, or labels have shown such matches to be loans.
func (j *Judgement) inherit(word int, p []float64) {
	const lent = 0.03 // about the share of those matches that are loans all the same
	for d, c := range j.Contacts {
		if c.Related {
			inherited := (1 - c.Borrowed) * p[1+d]
			p[0] += inherited * evidence.Unmatched(j.compared, j.Contacts, word, d)
			p[1+d] = c.Borrowed*p[1+d] + lent*min(inherited, p[0])
		}
	}
	floats.Scale(1/floats.Sum(p), p)
}

// loanOdds returns those of a loan against inheritance, for a word that a relative has, by its meaning and its likeness.
func (j *Judgement) loanOdds(word, relative int) float64 {
	return meaning.Odds(j.compared[relative].Borrowability()[word]) * j.Contacts[relative].Closeness(j.compared[relative], word)
}

// route shares out, in place, what each unrelated donor claims of a word that another language has too.
func (j *Judgement) route(word int, p []float64) {
	inherited := j.cognate(word)
	for d, c := range j.Contacts {
		if !c.Related {
			move(p, 1+d, 0, max(inherited, j.distantCognate(word, d)))
			j.creditRelative(word, d, p)
			move(p, 1+d, 0, c.Gap(j.compared, d, word))
			j.creditLenders(word, d, p)
		}
	}
}

// cognate returns the probability that a word is inherited though an unrelated donor has it: a relative has
// it too, and its meaning is basic. So Dutch ster is no loan of French star.
func (j *Judgement) cognate(word int) float64 {
	const alike = 0.1 // about the share of the inherited words that a distant language seems to have
	if math.IsNaN(float64(j.borrowability[word])) {
		return 0
	}
	none := 1.0
	for d, c := range j.Contacts {
		if c.Related {
			none *= 1 - evidence.Sure(j.compared[d].Posteriors[word])
		}
	}
	return (1 - none) * alike / (alike + meaning.Odds(j.borrowability[word]))
}

// distantCognate returns the probability that a word which a cousin has is inherited by both, as Old High
// German nuz and Latin nux are. Only basic meanings last so long, and the more the cousin has lent, the likelier a loan is.
func (j *Judgement) distantCognate(word, donor int) float64 {
	const alike = 0.04 // about the share of the most basic words that still match across branches
	b, c := j.borrowability[word], j.Contacts[donor]
	inherited := alike * (1 - meaning.Openness(b))
	if !c.Cousin || inherited == 0 {
		return 0
	}
	return inherited / (inherited + meaning.Odds(b)*c.Matches/meaning.UsualShare)
}

// creditRelative takes away a word that the donor has from one of the recipient's relatives, as German
// has from French, or that a relative explains better, as French does the learned words of Hungarian.
// Romanian has that word from French, or has inherited it.
func (j *Judgement) creditRelative(word, donor int, p []float64) {
	const travelled, leastExcess = 5, 0.05 // how much the odds of a loan grow for its having been lent once
	relative, most, moved, odds := -1, 0.0, 0.0, 0.0
	for _, r := range j.Contacts[donor].Relatives {
		explained := r.Explains(j.compared, donor, word)
		if claim := explained * (j.Contacts[r.Place].Excess + leastExcess); claim > most {
			relative, most, moved = r.Place, claim, explained*p[1+donor]
		}
	}
	if relative < 0 {
		return
	}
	if !j.Contacts[relative].Borrower {
		odds = travelled * j.loanOdds(word, relative)
	}
	p[1+donor] -= moved
	p[1+relative] += moved * odds / (1 + odds)
	p[0] += moved / (1 + odds)
}

// creditLenders gives an unrelated lender a word that the donor has borrowed from it, as Persian has
// from Arabic. But a lender that explains little else has not reached the recipient.
func (j *Judgement) creditLenders(word, donor int, p []float64) {
	const even = 0.2 // the lender's share over the donor's, at which each gets half
	for _, lender := range j.Contacts[donor].Lenders {
		ratio, share := j.Contacts[lender].Share/(even*j.Contacts[donor].Share), j.compared[lender].Posteriors[word]
		for _, third := range j.Contacts[lender].Lenders {
			if slices.Contains(j.Contacts[donor].Lenders, third) { // both may have the word from there
				share *= 1 - j.compared[third].Posteriors[word]
			}
		}
		odds := ratio * ratio
		move(p, 1+donor, 1+lender, share*odds/(1+odds))
	}
}
