package loan

import (
	"fmt"
	"maps"
	"math"
	"slices"
	"strings"

	"gonum.org/v1/gonum/floats"

	"github.com/etymon-nlp/etymon/plugins/lib/intern"
	"github.com/etymon-nlp/etymon/plugins/lib/loan/classify"
	"github.com/etymon-nlp/etymon/plugins/lib/loan/crossfit"
	"github.com/etymon-nlp/etymon/plugins/lib/loan/evidence"
	"github.com/etymon-nlp/etymon/plugins/lib/loan/match"
)

// The origins that are not languages.
const (
	Native = "native"
	Other  = "other"
)

// A Label is the known origin of a word of the list.
type Label struct {
	Word int
	// Origin is [Native], [Other], a donor's code or that of a language without a lexicon.
	Origin string
	// Etymon has a Word if that is known, and Sounds if it could be read.
	Etymon match.Entry
	// Dev marks the labels on which the strength of the correction is chosen.
	Dev bool
}

// A Decision is the origin of each word of a list.
type Decision struct {
	// Origins are native, each donor, other, and then the languages that only labels name.
	Origins []string
	// Probabilities holds those of the origins for each word, as if it had no label itself.
	Probabilities [][]float64
	// Donors have the matches under the sound changes that all this has shown.
	Donors []Donor

	judgement  *Judgement
	shares     []float64 // of other, and of each language after it, in the prior's other
	mixture    *evidence.Mixture
	correction *classify.Correction
	// retention is of all the words, and keptRetention of those that a model may hold.
	retention, keptRetention evidence.Retention
	needs                    []string
	labelled                 evidence.Labelled
	aspects                  []evidence.Aspect
}

// Given holds columns from outside. One that is named after an origin and a dot bears on that origin alone.
type Given struct {
	// Own are the user's. They may count for much, and a saved model needs them.
	Own evidence.Table
	// Hints are weighed as the rest of the evidence is, and may be missing later.
	Hints evidence.Table
}

// Decide corrects a judgement by labels, of which there may be none.
func (j *Judgement) Decide(labels []Label, given Given) (*Decision, error) {
	d := &Decision{Origins: []string{Native}}
	for _, donor := range j.donors {
		d.Origins = append(d.Origins, donor.Code)
	}
	d.addOrigins(labels)
	for _, c := range given.Own {
		d.needs = append(d.needs, c.Name)
	}
	var initials intern.Table
	known := make([]classify.Label, len(labels))
	for i, l := range labels {
		initial := string([]rune(j.list.Words[l.Word].Spelling + " ")[0])
		known[i] = classify.Label{Word: l.Word, Origin: slices.Index(d.Origins, l.Origin), Batch: int(initials.Add(initial))}
	}
	origins := map[int]int{}
	for _, l := range known {
		origins[l.Word] = l.Origin
	}
	d.judgement = j.withBorrowing(origins)
	d.adapt(labels)
	d.mixture = evidence.NewMixture(j.list, j.matches(), j.borrowability, d.judgement.Contacts, d.judgement.Probabilities, origins)
	if !slices.Contains(j.without, "corpus") {
		d.retention, d.keptRetention = evidence.NewRetention(j.list)
	}
	d.aspects = d.listAspects()
	d.labelled = evidence.NewLabelled(j.list, origins, len(d.Origins), d.aspects)
	in := d.evidence(given)
	freedom, err := chooseFreedom(in, labels, known)
	if err != nil {
		return nil, err
	}
	if d.correction, err = classify.Correct(in, known, freedom); err != nil {
		return nil, fmt.Errorf("learning from the labels: %w", err)
	}
	d.Probabilities = d.correction.Apply(in, j.list.All())
	d.heedKin(known)
	return d, nil
}

// addOrigins adds other, and the languages that only labels name. They share what the prior gives to other.
func (d *Decision) addOrigins(labels []Label) {
	counts, total := map[string]float64{Other: 1}, 1.0
	for _, l := range labels {
		if !slices.Contains(d.Origins, l.Origin) {
			counts[l.Origin]++
			total++
		}
	}
	further := slices.DeleteFunc(slices.Sorted(maps.Keys(counts)), func(origin string) bool { return origin == Other })
	for _, origin := range slices.Concat([]string{Other}, further) {
		d.Origins, d.shares = append(d.Origins, origin), append(d.shares, counts[origin]/total)
	}
}

// adapt learns each donor's sound changes again, now that rival donors and labels
// have had their say on which words are its loans.
func (d *Decision) adapt(labels []Label) {
	j := d.judgement
	d.Donors = slices.Clone(j.donors)
	crossfit.Each(len(d.Donors), func(place int) {
		donor, weights := &d.Donors[place], make([]float64, len(j.Probabilities))
		for i, p := range j.Probabilities {
			weights[i] = p[1+place]
		}
		var pairs []match.Pair
		for _, l := range labels {
			weights[l.Word] = 0
			switch {
			case l.Origin != donor.Code:
			case len(l.Etymon.Sounds) > 0:
				pairs = append(pairs, match.Pair{Etymon: l.Etymon, Loan: j.list.Words[l.Word]})
			default:
				weights[l.Word] = 1
			}
		}
		donor.Donor = donor.Adapt(j.list, j.prior.Substitutions, weights, pairs)
	})
}

// listAspects returns the kinds of traits that labels can show the worth of.
func (d *Decision) listAspects() []evidence.Aspect {
	j, etymons := d.judgement, evidence.Aspect{Name: "lexicon_labels"}
	for _, donor := range d.Donors {
		etymons.Kinds = append(etymons.Kinds, evidence.EtymonTraits(donor.Code, donor.Donor))
	}
	return []evidence.Aspect{
		{Name: "shape_labels", Kinds: []evidence.Traits{evidence.ShapeTraits, j.morphology.Traits}},
		{Name: "corpus_labels", Kinds: []evidence.Traits{evidence.FamilyTraits(j.list)}},
		{Name: "meaning_labels", Kinds: []evidence.Traits{evidence.MeaningTraits}},
		etymons,
	}
}

// heedKin lets words that share a stem vote on each other's origin, as far as the labels bear that out.
func (d *Decision) heedKin(labels []classify.Label) {
	if slices.Contains(d.judgement.without, "shape") || len(labels) == 0 {
		return
	}
	groups := evidence.Stems(d.judgement.list)
	weight := classify.VoteWeight(d.Probabilities, classify.Votes(d.Probabilities, groups), labels)
	known := slices.Clone(d.Probabilities)
	for _, l := range labels {
		known[l.Word] = make([]float64, len(d.Origins))
		known[l.Word][l.Origin] = 1
	}
	classify.Heed(d.Probabilities, classify.Votes(known, groups), weight)
}

// evidence returns all that the correction may weigh.
func (d *Decision) evidence(given Given) classify.Case {
	j, l := d.judgement, d.judgement.list
	all := make(classify.Evidence, len(d.Origins))
	probabilities, sounds := d.mixture.ShareOut(l, j.matches(), j.borrowability, j.Probabilities)
	for i, p := range probabilities {
		j.route(i, p)
		for place, c := range j.Contacts {
			if c.Related { // its matches have had their say
				move(p, 1+place, 0, 1)
			}
		}
		floats.Add(p[1:], j.Probabilities[i][1:])
		if retention := d.retention.Of(l.Words[i]); retention > 1 {
			p[0] *= retention
			// Where labels give a relative the words that the two share, those may be as old as native ones.
			for place, c := range j.Contacts {
				p[1+place] *= math.Pow(retention, c.Borrowed)
			}
			floats.Scale(1/floats.Sum(p), p)
		}
	}
	copy(all, j.Join(sounds))
	all[0] = slices.Concat(all[0], evidence.Frequency(l))
	crossfit.Each(len(d.Donors), func(place int) {
		all[1+place] = slices.Concat(all[1+place], evidence.Adapted(l, d.Donors[place].Donor))
	})
	all = all.Join(d.labelled.Columns(l, len(d.Origins), d.aspects)).Join(d.byOrigin(given.Hints))
	typical := l.Shuffled()
	in := classify.Case{Evidence: all.Without(j.without), Given: d.byOrigin(given.Own).Without(j.without), Typical: typical[:min(len(typical), typicalWords)]}
	for _, p := range probabilities {
		other := p[len(p)-1]
		p = slices.Clone(p[:len(p)-1])
		for _, share := range d.shares {
			p = append(p, share*other)
		}
		in.Prior = append(in.Prior, p)
	}
	return in
}

func (d *Decision) byOrigin(columns evidence.Table) classify.Evidence {
	tables := make(classify.Evidence, len(d.Origins))
	for _, c := range columns {
		subject, name, dotted := strings.Cut(c.Name, ".")
		origin := slices.Index(d.Origins, subject)
		if dotted && origin > 0 {
			tables[origin] = append(tables[origin], evidence.Column{Name: name, Values: c.Values})
		} else {
			tables[0] = append(tables[0], c)
		}
	}
	return tables
}

// typicalWords is enough to measure a share to a hundredth.
const typicalWords = 4000

// chooseFreedom returns the value under which the development labels are likeliest, or 1 if they cannot say.
func chooseFreedom(in classify.Case, labels []Label, known []classify.Label) (float64, error) {
	var learn, check []classify.Label
	var words []int
	for i, l := range labels {
		if l.Dev {
			check, words = append(check, known[i]), append(words, l.Word)
		} else {
			learn = append(learn, known[i])
		}
	}
	if len(learn) == 0 || len(check) == 0 {
		return 1, nil
	}
	best, least := 1.0, math.Inf(1)
	for _, freedom := range []float64{0.6, 1, 1.6} {
		c, err := classify.Correct(in, learn, freedom)
		if err != nil {
			return 0, err
		}
		loss := 0.0
		for i, p := range c.Apply(in, words) {
			loss -= math.Log(p[check[i].Origin])
		}
		if loss < least {
			best, least = freedom, loss
		}
	}
	return best, nil
}
