package loan

import (
	"cmp"
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"

	"github.com/etymon-nlp/etymon/plugins/lib/loan/channel"
	"github.com/etymon-nlp/etymon/plugins/lib/loan/evidence"
	"github.com/etymon-nlp/etymon/plugins/lib/loan/match"
)

// DefaultRecall makes F1 greatest where that is about 0.8: a word is then worth
// claiming from a probability of half the F1 (Lipton, Elkan and Naryanaswamy 2014).
const DefaultRecall = 1.6

// Source returns the place of the likeliest source of a word, if it is a loan. A named
// language is a lead that can be checked, so other must be twice as likely as all of those.
func (d *Decision) Source(word int) int {
	p, other := slices.Clone(d.Probabilities[word]), 1+len(d.Donors)
	if p[other] >= 2*(floats.Sum(p[1:])-p[other]) {
		return other
	}
	p[0], p[other] = 0, 0
	return floats.MaxIdx(p)
}

// Origin returns the place of a word's origin. It is a loan if the probability of that, times recall,
// beats that of native. A loan with no etymon gives a reader nothing to check, so it counts
// for less: at the default recall, it must be likelier than not.
func (d *Decision) Origin(word int, recall float64) int {
	p, listed := d.Probabilities[word], 0.0
	for place, donor := range d.Donors {
		listed = max(listed, p[1+place]*donor.InLexicon(&donor.Words[word]))
	}
	if p[0] > recall*(listed+(floats.Sum(p[1:])-listed)/DefaultRecall) {
		return 0
	}
	return d.Source(word)
}

// An Etymon is a donor's word that may be the source of a loan.
type Etymon struct {
	match.Entry
	// Probability is that of its being the source, if the donor is right.
	Probability float64
	// Agreement and Relatedness compare the meanings, as in [match.Candidate].
	Agreement, Relatedness float64
	// Cost is what each sound of the loan costs as coming from it, in nats. Regular changes cost little.
	Cost float64

	form channel.Coded
}

// Etymons ranks a word's possible sources in one donor. They compete with each
// other, and with a source that the lexicon lacks.
func (d *Decision) Etymons(word, donor int) (ranked []Etymon) {
	matches := d.Donors[donor]
	m, spoken := &matches.Words[word], d.judgement.list.Forms[match.Speech][word]
	for i, share := range matches.Cited(m) {
		if c := &m.Candidates[i]; share > 0 {
			ranked = append(ranked, Etymon{
				Entry: matches.Entries[c.Entry], Probability: matches.InLexicon(m) * share, form: c.Forms[match.Speech],
				Agreement: float64(c.Agreement), Relatedness: float64(c.Relatedness),
				Cost: -(math.Log(float64(c.Ratios[match.Speech])) + spoken.Chance()) / float64(len(spoken.Coded)+1),
			})
		}
	}
	slices.SortStableFunc(ranked, func(a, b Etymon) int { return cmp.Compare(b.Probability, a.Probability) })
	const least = 0.01
	return slices.DeleteFunc(ranked, func(e Etymon) bool { return e.Probability < least })
}

// Align returns how the sounds of one of a word's etymons became its own.
func (d *Decision) Align(word, donor int, e Etymon) channel.Alignment {
	return d.Donors[donor].Target(d.judgement.list, word).Align(e.form)
}

// Grounds are the main facts that bear on a word, for people to read.
type Grounds struct {
	// Match is the log of how much likelier the word is from its likeliest source's
	// lexicon than by chance, and Sounds the same for that source's loans against native words.
	Match, Sounds float64
	// Borrowability is as in package meaning, or NaN.
	Borrowability float64
	// Base is a word of the language that it seems to be built on, or "".
	Base string
}

// Grounds returns those for and against a source of a word.
func (d *Decision) Grounds(word, source int) Grounds {
	j := d.judgement
	g := Grounds{Base: j.morphology.Base(word)}
	g.Sounds = j.Population.SoundRatio(j.list, word, min(source, len(d.Donors)+1))
	borrowability, _, _ := j.prior.Borrowability.Of(j.list.Meanings[word])
	g.Borrowability = float64(borrowability)
	if source <= len(d.Donors) {
		donor := d.Donors[source-1]
		g.Match = evidence.LogRatio(donor.Listed(&donor.Words[word]))
	}
	return g
}

// Related reports whether a donor's matches are mostly the recipient's own words: both have
// inherited them, as the packs say or the matches show, or it is a [Donor.Borrower].
func (d *Decision) Related(donor int) bool { return d.judgement.Contacts[donor].Related }
