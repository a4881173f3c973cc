package match

import (
	"math"
	"slices"

	"github.com/etymon-nlp/etymon/plugins/lib/loan/channel"
	"github.com/etymon-nlp/etymon/plugins/lib/loan/crossfit"
	"github.com/etymon-nlp/etymon/plugins/lib/ngram"
)

// A Candidate is an entry that may be a word's etymon.
type Candidate struct {
	// Entry is its place in [Donor.Entries].
	Entry int32
	// Forms holds its nearest form in each medium, and Ratios how much likelier the
	// word is from that form than by chance. Plain is the ratio in speech before
	// the channel had adapted, which measures bare likeness.
	Forms  [Media]channel.Coded
	Ratios [Media]float32
	Plain  float32
	// Weight is its probability of being lent among all entries, and Meant among
	// those that mean what the word means.
	Weight, Meant float32
	// Agreement is how surely it means that, up to 1. Relatedness is the cosine of
	// the two meanings, or NaN.
	Agreement, Relatedness float32
	// Foreign is how much more each of its sounds costs under a model of its own language
	// than usual, in nats. A word that the donor has borrowed itself stands out so.
	Foreign float32
}

// Matches is what one donor has for one word.
type Matches struct {
	// Candidates holds the likeliest first.
	Candidates []Candidate
	// Synonyms is the sum of the agreement of all the entries that may mean what the word means.
	Synonyms float32
	// Respelt is how much likelier the word is than by chance under a model of the
	// whole lexicon as the recipient would say it. A lexicon matches such a word
	// that well by accident.
	Respelt float32
}

// An Adaptation is what has been learned of the loans from one donor. It names no word.
type Adaptation struct {
	// Alphabets are the donor's. That of print is nil if the scripts differ.
	Alphabets [Media]channel.Alphabet `json:"alphabets"`
	Counts    [Media]*channel.Counts  `json:"counts"`
	Respelt   *ngram.Model            `json:"respelt"`
	// Size is the number of the lexicon's entries.
	Size int `json:"size"`
	// Share is that of the words that come from an entry.
	Share float64 `json:"share"`
}

// A Change says that some of a donor's sounds are usually taken over as others.
type Change struct{ From, To []string }

// A Pair is a loan whose etymon is known.
type Pair struct {
	Etymon Entry
	Loan   Word
}

// A Donor is a list's matches in one lexicon.
type Donor struct {
	Adaptation
	// Entries holds those that some candidate names.
	Entries []Entry
	// Words has the matches of each word of the list.
	Words []Matches
	// Stated and Pairs were given to learn from.
	Stated []Change
	Pairs  []Pair

	channels [Media]*channel.Channel
	models   [Media]crossfit.Models[*channel.Model]
	// under, which only an [Applier] sets, has the channels of [Donor.Under] ready made.
	under *Donor
}

func (a *Adaptation) media() int { return media(a.Alphabets) }

// media returns how many a donor is compared in.
func media(alphabets [Media]channel.Alphabet) int {
	if alphabets[Print] == nil {
		return 1
	}
	return Media
}

// Uses reports whether the adaptation is to a donor with these alphabets.
func (a *Adaptation) Uses(alphabets [Media]channel.Alphabet) bool {
	return a.media() == media(alphabets) && slices.EqualFunc(a.Alphabets[:], alphabets[:], slices.Equal)
}

// Ratio returns how much likelier the word is from a candidate than by chance, by ear or from print.
func (a *Adaptation) Ratio(c *Candidate) float64 {
	if a.media() == 1 {
		return float64(c.Ratios[Speech])
	}
	return float64(c.Ratios[Speech]+c.Ratios[Print]) / 2
}

// Lift returns how much likelier a candidate is to be the etymon for how related
// its meaning is. Unrelated meanings count against it.
func (c *Candidate) Lift() float64 {
	// The cosines of unrelated glosses are spread about 0.15, and those of etymons about 0.7.
	const slope, even, most = 7, 0.35, 0.9
	if math.IsNaN(float64(c.Relatedness)) {
		return 1
	}
	return math.Exp(slope * (min(most, max(0, float64(c.Relatedness))) - even))
}

// Term returns a candidate's part of P(word | it is from this lexicon) over chance:
//
//	(meant × P(entry | same meaning) + (1 − meant) × P(entry) × Lift) × Ratio
func (a *Adaptation) Term(m *Matches, c *Candidate) float64 {
	meant := m.meant()
	return (meant*float64(c.Meant) + (1-meant)*float64(c.Weight)*c.Lift()) * a.Ratio(c)
}

// meant is the probability that a loan's etymon is glossed as it is. That is less
// likely where the lexicon has no sure translation of the word.
func (m *Matches) meant() float64 {
	const sameGloss = 0.8
	return sameGloss * min(1, float64(m.Synonyms))
}

// Listed returns the sum of a word's terms.
func (a *Adaptation) Listed(m *Matches) (sum float64) {
	for i := range m.Candidates {
		sum += a.Term(m, &m.Candidates[i])
	}
	return sum
}

// Likeliest returns the candidate with the greatest term, or nil.
func (a *Adaptation) Likeliest(m *Matches) (best *Candidate) {
	most := 0.0
	for i := range m.Candidates {
		if term := a.Term(m, &m.Candidates[i]); term > most {
			best, most = &m.Candidates[i], term
		}
	}
	return best
}

// Posterior returns the probability that a word is from an entry, if this were the only donor.
func (a *Adaptation) Posterior(m *Matches) float64 {
	listed := a.Share * a.Listed(m)
	return listed / (listed + 1 - a.Share)
}

// Natural is [Adaptation.Listed] for choosing among donors. A channel learns any regular change, such as English -tion to
// Indonesian -si, and then rivals Dutch, which needs none. So each ratio is the geometric mean of those before and after it adapted.
func (a *Adaptation) Natural(m *Matches) (sum float64) {
	for i := range m.Candidates {
		if c := &m.Candidates[i]; c.Ratios[Speech] > 0 {
			sum += a.Term(m, c) * math.Sqrt(float64(c.Plain)/float64(c.Ratios[Speech]))
		}
	}
	return sum
}

// Missing is about the share of loans whose etymon a dictionary lacks.
const Missing = 0.3

// Support returns how much likelier the candidates make a loan from this donor than its sounds alone do.
func (a *Adaptation) Support(m *Matches) float64 {
	return Missing + (1-Missing)*a.Listed(m)/max(1, float64(m.Respelt))
}

// InLexicon returns the probability that a loan from this donor is from an entry.
func (a *Adaptation) InLexicon(m *Matches) float64 { return 1 - Missing/a.Support(m) }

// open makes the channels and their models.
func (d *Donor) open(l *List, prior channel.Substitutions) {
	for medium := range d.media() {
		d.channels[medium] = channel.New(l.Recipient[medium], d.Alphabets[medium], prior)
	}
	d.model()
}

// model makes models that have seen nothing, or what a saved adaptation holds.
func (d *Donor) model() {
	for medium := range d.media() {
		model := d.channels[medium].Model(d.Counts[medium])
		d.models[medium] = crossfit.Fit(func(int) *channel.Model { return model })
	}
}

// leastWeight is the probability below which a pair is not learned from.
const leastWeight = 0.05

// learn is one round of expectation maximisation. Weight gives the probability
// that a word is from one of its candidates. Each fold's model then holds what the
// other folds taught, or a false match would vouch for itself.
func (d *Donor) learn(l *List, words []int, weight func(word int) float64) {
	var counts [Media][crossfit.Folds + 1]*channel.Counts
	for medium := range d.media() {
		for fold := range counts[medium] {
			counts[medium][fold] = d.channels[medium].Counts()
		}
	}
	var t channel.Target
	expect := func(medium int, w channel.Word, source channel.Coded, weight float64) {
		t.Aim(d.models[medium].For(w.Fold), w).Expect(source, weight, counts[medium][w.Fold])
	}
	for _, i := range words {
		m, total := &d.Words[i], weight(i)
		if !(total > leastWeight) {
			continue
		}
		total /= d.Listed(m)
		for c := range m.Candidates {
			if share := total * d.Term(m, &m.Candidates[c]); share > leastWeight {
				for medium := range d.media() {
					expect(medium, l.Forms[medium][i], m.Candidates[c].Forms[medium], share)
				}
			}
		}
	}
	d.eachPair(l, func(medium int, w channel.Word, source channel.Coded) { expect(medium, w, source, 1) })
	d.state(l, counts[Speech][crossfit.All])
	for medium := range d.media() {
		d.models[medium] = crossfit.Fit(func(without int) *channel.Model {
			sum := d.channels[medium].Counts()
			for fold, part := range counts[medium] {
				if fold != without || fold == crossfit.All {
					sum.Add(part)
				}
			}
			if without == crossfit.All {
				d.Counts[medium] = sum
			}
			return d.channels[medium].Model(sum)
		})
	}
}

// eachPair visits each known loan in each medium, with its etymon's nearest form.
func (d *Donor) eachPair(l *List, visit func(medium int, w channel.Word, source channel.Coded)) {
	if len(d.Pairs) == 0 {
		return
	}
	form, broadener := l.former(), new(channel.Broadener)
	say, write := d.Alphabets[Speech].Coder(), d.Alphabets[Print].Coder()
	var t channel.Target
	for _, pair := range d.Pairs {
		loan := form(pair.Loan)
		t.Aim(d.models[Speech].For(loan[Speech].Fold), loan[Speech])
		nearest, best := channel.Coded(""), 0.0
		for _, sounds := range pair.Etymon.Sounds {
			source := say(broadener.Broad(nil, sounds))
			if ratio := t.Ratio(source); ratio > best {
				nearest, best = source, ratio
			}
		}
		if best > 0 {
			visit(Speech, loan[Speech], nearest)
		}
		if d.media() > Print {
			visit(Print, loan[Print], write(channel.Letters(nil, pair.Etymon.Word)))
		}
	}
}

func (d *Donor) state(l *List, counts *channel.Counts) {
	const observations = 15 // that a stated change is worth
	from, to, broadener := d.Alphabets[Speech].Coder(), l.Recipient[Speech].Alphabet.Coder(), new(channel.Broadener)
	for _, change := range d.Stated {
		d.channels[Speech].State(from(broadener.Broad(nil, change.From)), to(broadener.Broad(nil, change.To)), observations, counts)
	}
}

// rescore gives the candidates of some words their ratios under the present models.
func (d *Donor) rescore(l *List, words []int) {
	var t channel.Target
	for medium := range d.media() {
		for _, i := range words {
			if len(d.Words[i].Candidates) == 0 {
				continue
			}
			w := l.Forms[medium][i]
			t.Aim(d.models[medium].For(w.Fold), w)
			for c := range d.Words[i].Candidates {
				candidate := &d.Words[i].Candidates[c]
				candidate.Ratios[medium] = bounded(t.Ratio(candidate.Forms[medium]))
			}
		}
	}
}

// bounded keeps a ratio, and the sum of two, within a float32.
func bounded(ratio float64) float32 { return float32(min(ratio, 1e30)) }

// Adapt returns the matches under a channel that has learned anew from the words,
// each as far as it is probably this donor's, and from further pairs.
func (d *Donor) Adapt(l *List, prior channel.Substitutions, probabilities []float64, pairs []Pair) *Donor {
	next := d.clone(l, prior, d.Adaptation)
	next.Pairs = slices.Concat(d.Pairs, pairs)
	words := l.All()
	const rounds = 2
	for range rounds {
		next.learn(l, words, func(i int) float64 { return probabilities[i] * next.InLexicon(&next.Words[i]) })
		next.rescore(l, words)
	}
	return next
}

// Under returns the matches under a saved adaptation to the same donor.
func (d *Donor) Under(l *List, prior channel.Substitutions, saved Adaptation) *Donor {
	next := d.clone(l, prior, saved)
	next.rescore(l, l.All())
	return next
}

func (d *Donor) clone(l *List, prior channel.Substitutions, a Adaptation) *Donor {
	next := &Donor{Adaptation: a, Entries: d.Entries, Words: slices.Clone(d.Words), Stated: d.Stated, Pairs: d.Pairs}
	for i := range next.Words {
		next.Words[i].Candidates = slices.Clone(d.Words[i].Candidates)
	}
	if d.under != nil {
		next.channels, next.models = d.under.channels, d.under.models
	} else {
		next.open(l, prior)
	}
	return next
}

// Target returns a word as the channel of speech sees it. The donor must come from
// [Find], [Donor.Adapt] or [Donor.Under].
func (d *Donor) Target(l *List, word int) *channel.Target {
	w := l.Forms[Speech][word]
	return new(channel.Target).Aim(d.models[Speech].For(w.Fold), w)
}

// Correspondences lists what the donor's sounds became. It needs what [Donor.Target] does.
func (d *Donor) Correspondences() []channel.Correspondence {
	return d.channels[Speech].Correspondences(d.Counts[Speech])
}
