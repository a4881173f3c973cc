package loan

import (
	"slices"

	"github.com/etymon-nlp/etymon/plugins/lib/loan/classify"
	"github.com/etymon-nlp/etymon/plugins/lib/loan/crossfit"
	"github.com/etymon-nlp/etymon/plugins/lib/loan/evidence"
	"github.com/etymon-nlp/etymon/plugins/lib/loan/match"
	"github.com/etymon-nlp/etymon/plugins/lib/loan/meaning"
)

// A Donor is a language with its matches.
type Donor struct {
	Code string
	// Related is set if it is known to share inherited words with the recipient.
	Related bool
	// Cousin is set if it is of another branch of the recipient's stock, as Latin is for German.
	Cousin bool
	// Borrower is set if it has taken many words from the recipient. A match cannot show
	// which way a word went, so it then says as little as one with a relative does.
	Borrower bool
	// Lender is set if the recipient is known to have taken many words from it.
	Lender bool
	// Classical is set if its relatives have changed so much that a close match is a learned borrowing.
	Classical bool
	// Lenders are the codes of languages from which it has borrowed many words itself.
	Lenders []string
	*match.Donor
}

// Habits are what a list shows of its language without labels.
type Habits struct {
	Contacts   []evidence.Contact   `json:"contacts"`
	Population *evidence.Population `json:"population"`
}

// A Judgement is what the prior makes of a list. Its origins are native, each donor, and other.
type Judgement struct {
	Habits
	classify.Contest
	Probabilities [][]float64

	prior         *Prior
	list          *match.List
	donors        []Donor
	without       []string
	morphology    *evidence.Morphology
	compared      []evidence.Comparison // of each donor
	borrowability []float32
}

// Judge judges a list without labels, and without some families of evidence if any are named.
func (p *Prior) Judge(l *match.List, donors []Donor, without ...string) *Judgement {
	return p.judge(l, donors, Habits{}, without)
}

// judge learns whatever habits it is not given.
func (p *Prior) judge(l *match.List, donors []Donor, habits Habits, without []string) *Judgement {
	j := &Judgement{Habits: habits, prior: p, list: l, donors: donors, without: without}
	j.gather(p.Borrowability)
	j.reconsider(p.First)
	j.Probabilities = j.weigh(p.Second)
	j.doubtRelatives()
	return j
}

// gather collects the evidence that each word has by itself. This and [Judgement.reconsider]
// are where a family of evidence is registered.
func (j *Judgement) gather(b meaning.Borrowability) {
	l := j.list
	j.morphology = evidence.NewMorphology(l)
	j.compared, j.borrowability = make([]evidence.Comparison, len(j.donors)), make([]float32, len(l.Words))
	for i, m := range l.Meanings {
		j.borrowability[i] = b.InDictionary(m)
	}
	crossfit.Each(len(j.donors), func(d int) { j.compared[d] = evidence.Compare(l, j.donors[d].Donor, b, j.borrowability) })
	if j.Contacts == nil {
		j.Contacts = evidence.Contacts(knownContacts(j.donors), j.compared, j.borrowability)
	}
	j.Evidence = classify.Evidence{slices.Concat(evidence.Form(l), evidence.Meaning(l, b), j.morphology.Columns())}
	rivals, parts := evidence.Rivals(j.compared, j.Contacts)
	for d, donor := range j.compared {
		j.Evidence = append(j.Evidence, slices.Concat(donor.Columns, rivals[d]))
	}
	j.Evidence, j.Parts = append(j.Evidence, nil).Without(j.without), parts
}

// reconsider adds what a first judgement shows: what the words of each origin are
// like, and what each word's kin are.
func (j *Judgement) reconsider(first classify.Forest) {
	probabilities := j.weigh(first)
	if j.Population == nil {
		j.Population = evidence.NewPopulation(j.list, probabilities)
	}
	j.Evidence = j.Join(j.Population.Columns(j.list)).Join(evidence.Earlier(probabilities))
	j.Evidence[0] = append(j.Evidence[0], j.morphology.Kin(probabilities)...)
	j.Evidence = j.Without(j.without)
}

// withBorrowing judges the list again if labels show that it has borrowed from a relative.
func (j *Judgement) withBorrowing(origins map[int]int) *Judgement {
	contacts, changed := slices.Clone(j.Contacts), false
	for d, c := range contacts {
		if c.Related {
			contacts[d].Borrowed = evidence.Borrowed(j.compared, contacts, d, origins)
			changed = changed || contacts[d].Borrowed > 0
		}
	}
	if !changed {
		return j
	}
	return j.prior.judge(j.list, j.donors, Habits{Contacts: contacts}, j.without)
}

func (j *Judgement) matches() []*match.Donor {
	all := make([]*match.Donor, len(j.donors))
	for d, donor := range j.donors {
		all[d] = donor.Donor
	}
	return all
}
