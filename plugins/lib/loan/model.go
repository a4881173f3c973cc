package loan

import (
	"slices"

	"github.com/etymon-nlp/etymon/plugins/lib/loan/classify"
	"github.com/etymon-nlp/etymon/plugins/lib/loan/evidence"
	"github.com/etymon-nlp/etymon/plugins/lib/loan/match"
)

// A Model is what was learned of one language. With the donors' lexicons it judges a
// word by that word alone. It holds weights, counts of runs of a few sounds, and the
// frequencies of a corpus's commonest short words, but no other word of the recipient. Its fields are all that need be stored.
type Model struct {
	Recipient match.Recipient `json:"recipient"`
	// Prior is kept, since the correction is of this prior and no later one.
	Prior *Prior `json:"prior"`
	Habits
	Donors     []SavedDonor         `json:"donors"`
	Origins    []string             `json:"origins"`
	Shares     []float64            `json:"shares"`
	Mixture    *evidence.Mixture    `json:"mixture"`
	Retention  evidence.Retention   `json:"retention"`
	Labelled   evidence.Labelled    `json:"labelled"`
	Correction *classify.Correction `json:"correction"`
	// Needs lists the user's own columns that it was trained with.
	Needs []string `json:"needs"`
}

// A SavedDonor holds the sound changes that the search goes by, and those that were learned last.
type SavedDonor struct {
	Code    string           `json:"code"`
	Found   match.Adaptation `json:"found"`
	Adapted match.Adaptation `json:"adapted"`
}

// Model returns what the decision has learned.
func (d *Decision) Model() *Model {
	j := d.judgement
	m := &Model{Recipient: j.list.Recipient, Prior: j.prior, Habits: j.Habits, Origins: d.Origins, Shares: d.shares, Mixture: d.mixture, Retention: d.keptRetention, Labelled: d.labelled, Correction: d.correction, Needs: d.needs}
	for i, donor := range d.Donors {
		m.Donors = append(m.Donors, SavedDonor{donor.Code, j.donors[i].Pruned(), donor.Pruned()})
	}
	return m
}

// Evidence returns the columns that the prior weighed, for the first of the origins.
func (d *Decision) Evidence() classify.Evidence { return d.judgement.Evidence }

// Apply judges a list from [match.Recipient.List]. The donors are in the model's
// order, and were matched under its Found adaptations. Given must have what it needs.
func (m *Model) Apply(l *match.List, donors []Donor, given Given) *Decision {
	d := &Decision{Origins: m.Origins, judgement: m.Prior.judge(l, donors, m.Habits, nil), shares: m.Shares, mixture: m.Mixture, retention: m.Retention, labelled: m.Labelled, correction: m.Correction}
	for i, donor := range donors {
		donor.Donor = donor.Under(l, m.Prior.Substitutions, m.Donors[i].Adapted)
		d.Donors = append(d.Donors, donor)
	}
	d.aspects = d.listAspects()
	d.Probabilities = m.Correction.Apply(d.evidence(given), l.All())
	return d
}

// Fits reports whether a model that was read from a file is whole, as using it takes on trust.
func (m *Model) Fits() bool {
	donors := len(m.Donors)
	return m.Recipient[match.Speech].Fits() && m.Recipient[match.Print].Fits() &&
		m.Prior != nil && m.Prior.Substitutions.Fits() && m.Prior.First.Fits() && m.Prior.Second.Fits() &&
		len(m.Contacts) == donors && !slices.ContainsFunc(m.Contacts, func(c evidence.Contact) bool { return !c.Fits(donors) }) &&
		m.Population.Fits(donors+2) && m.Mixture.Fits(donors+2) &&
		!slices.ContainsFunc(m.Donors, func(d SavedDonor) bool {
			return !d.Found.Fits() || !d.Adapted.Fits() || !d.Found.Uses(d.Adapted.Alphabets)
		}) &&
		len(m.Shares) > 0 && len(m.Origins) == 1+donors+len(m.Shares) && m.Labelled.Fits(len(m.Origins)) && m.Correction != nil && m.Correction.Fits(len(m.Origins))
}
