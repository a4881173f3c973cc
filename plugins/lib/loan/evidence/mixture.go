package evidence

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"

	"github.com/etymon-nlp/etymon/plugins/lib/loan/crossfit"
	"github.com/etymon-nlp/etymon/plugins/lib/loan/match"
	"github.com/etymon-nlp/etymon/plugins/lib/loan/meaning"
	"github.com/etymon-nlp/etymon/plugins/lib/ngram"
)

// A Mixture finds the loans whose etymon no lexicon has. How many there are differs from
// list to list, so no prior can know. It takes the words that pass for native to be a
// mixture of the origins, each with a character model, and fits that by EM:
//
//	P(origin | word) ∝ Shares[origin] × openness × (√support × P(sounds | origin) / P(sounds | native))^Trust
//
// A donor's support is that of its candidates. The root is taken since the prior has weighed them once.
// A meaning's openness to loans is at most 1, and small for a basic one such as "nose".
//
// Native words are of several kinds themselves, and EM would give one of those to any origin.
// The last component, which no lexicon holds in place, takes it instead, and counts as native.
type Mixture struct {
	Shares     []float64                       `json:"shares"`
	Characters []crossfit.Models[*ngram.Model] `json:"characters"`
	// Trust is below 1, since models of few words are rough and any blend of them would fit better.
	Trust float64 `json:"trust"`
}

// NewMixture learns from each word's probability of native, each donor, and other. The known
// origins sharpen only the last character models. Labels may cover just some first letters, and
// under EM an origin that they lack would then claim all the other words.
func NewMixture(l *match.List, donors []*match.Donor, borrowability []float32, contacts []Contact, probabilities [][]float64, known map[int]int) *Mixture {
	const rounds, halfTrusted = 3, 1000 // and words
	words, other := population(l), len(donors)+1
	m := &Mixture{Characters: make([]crossfit.Models[*ngram.Model], other+1), Trust: float64(len(words)) / float64(len(words)+halfTrusted)}
	posteriors := slices.Clone(probabilities)
	for range rounds {
		m.learnCharacters(l, words, probabilities, posteriors)
		ratios := m.ratios(l, donors, borrowability, words)
		m.estimateShares(contacts, words, probabilities, ratios)
		for _, i := range words {
			posteriors[i] = m.shareOut(probabilities[i][0], ratios[i])
			floats.Add(posteriors[i][1:], probabilities[i][1:])
		}
	}
	probabilities = slices.Clone(probabilities)
	for word, origin := range known {
		sure := make([]float64, other+1)
		sure[min(origin, other)] = 1
		probabilities[word], posteriors[word] = sure, sure
	}
	m.learnCharacters(l, words, probabilities, posteriors)
	return m
}

// learnCharacters lets a donor's model learn less from the loans that it has found by sound
// alone, or it would drift off to those of a language that nobody has named.
func (m *Mixture) learnCharacters(l *match.List, words []int, probabilities, posteriors [][]float64) {
	const unmatchedWeight = 0.5
	for origin := range m.Characters {
		m.Characters[origin] = characterModels(l, words, func(i int) float64 {
			if origin == 0 || origin == len(m.Characters)-1 {
				return posteriors[i][origin]
			}
			return probabilities[i][origin] + unmatchedWeight*(posteriors[i][origin]-probabilities[i][origin])
		})
	}
}

// estimateShares starts afresh, so that an origin whose first model was poor can still grow.
func (m *Mixture) estimateShares(contacts []Contact, words []int, probabilities, ratios [][]float64) {
	const steps, firstLoans, nativeWeight = 8, 0.2, 30 // a share, and words' worth of belief that there are none
	origins := len(m.Characters)
	m.Shares = slices.Repeat([]float64{firstLoans / float64(origins)}, origins)
	m.Shares[0] += 1 - firstLoans
	for d, c := range contacts {
		if c.Related { // native words sound like a relative's
			m.Shares[1+d] = 0
		}
	}
	p := make([]float64, origins)
	for range steps {
		counts := make([]float64, origins)
		counts[0] = nativeWeight
		for _, i := range words {
			floats.AddScaled(counts, probabilities[i][0], m.posterior(p, ratios[i]))
		}
		floats.ScaleTo(m.Shares, 1/floats.Sum(counts), counts)
	}
}

// ratios returns, by word, the tempered ratios of some words. A donor's model is blended with that
// of its whole lexicon, which knows more where few loans have been found.
func (m *Mixture) ratios(l *match.List, donors []*match.Donor, borrowability []float32, words []int) [][]float64 {
	const lexiconWeight = 0.5
	all := make([][]float64, len(l.Words))
	for _, i := range words {
		w := l.Forms[match.Speech][i]
		symbols := w.Coded.Symbols()
		native := m.Characters[0].For(w.Fold).LogProb(symbols)
		open := meaning.Openness(borrowability[i])
		all[i] = append(make([]float64, 0, len(m.Characters)), 1)
		for d, models := range m.Characters[1:] {
			ratio := math.Exp(models.For(w.Fold).LogProb(symbols) - native)
			if d < len(donors) {
				ratio += lexiconWeight * (float64(donors[d].Words[i].Respelt)*math.Exp(w.Chance()-native) - ratio)
				ratio *= math.Sqrt(donors[d].Support(&donors[d].Words[i]))
			}
			all[i] = append(all[i], open*math.Pow(ratio, m.Trust))
		}
	}
	return all
}

// posterior overwrites p.
func (m *Mixture) posterior(p, ratios []float64) []float64 {
	floats.MulTo(p, m.Shares, ratios)
	floats.Scale(1/floats.Sum(p), p)
	return p
}

func (m *Mixture) shareOut(native float64, ratios []float64) []float64 {
	p := m.posterior(make([]float64, len(ratios)), ratios)
	floats.Scale(native, p)
	return p
}

// ShareOut returns each word's probability of native as it is shared out with the donors, and
// a table for each origin with the ratios.
func (m *Mixture) ShareOut(l *match.List, donors []*match.Donor, borrowability []float32, probabilities [][]float64) ([][]float64, []Table) {
	ratios, tables := m.ratios(l, donors, borrowability, l.All()), make([]Table, len(m.Shares))
	shared := make([][]float64, len(ratios))
	for i := range shared {
		p := m.shareOut(probabilities[i][0], ratios[i])
		p[0], p[len(p)-1] = p[0]+p[len(p)-1], 0
		shared[i] = p
	}
	for origin := 1; origin < len(tables); origin++ {
		tables[origin].add("characters_mixture", len(ratios), func(i int) float64 { return LogRatio(ratios[i][origin]) })
	}
	return shared, tables
}

// Fits reports whether a mixture that was read from a file is whole.
func (m *Mixture) Fits(origins int) bool {
	return m != nil && len(m.Shares) == origins && whole(m.Characters, origins)
}
