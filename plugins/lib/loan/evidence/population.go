package evidence

import (
	"math"
	"slices"

	"github.com/etymon-nlp/etymon/plugins/lib/loan/crossfit"
	"github.com/etymon-nlp/etymon/plugins/lib/loan/match"
	"github.com/etymon-nlp/etymon/plugins/lib/ngram"
)

// A Population is what the words of each origin are like in one language, as
// learned from a first judgement of the whole list. Origin 0 is native.
type Population struct {
	Shares []float64 `json:"shares"`
	// Characters holds a character model of each origin's sounds. In the place of
	// native words' come those of all loans; Natives has theirs.
	Characters []crossfit.Models[*ngram.Model] `json:"characters"`
	Natives    crossfit.Models[*ngram.Model]   `json:"natives"`
	Shape      View                            `json:"shape"`
	Meaning    View                            `json:"meaning"`
}

// population returns the words that are learned from. More would add little.
func population(l *match.List) []int {
	const most = 12_000
	words := l.Shuffled()
	return words[:min(len(words), most)]
}

// characterModels learns the sounds of some words, each by its weight.
func characterModels(l *match.List, words []int, weight func(word int) float64) crossfit.Models[*ngram.Model] {
	const order, least = 3, 0.03
	words = slices.DeleteFunc(slices.Clone(words), func(i int) bool { return weight(i) <= least })
	symbols := make([][]int32, len(words))
	for at, i := range words {
		symbols[at] = l.Forms[match.Speech][i].Coded.Symbols()
	}
	return crossfit.Fit(func(without int) *ngram.Model {
		weights := make([]float64, len(words))
		for at, i := range words {
			if l.Fold(i) != without {
				weights[at] = weight(i)
			}
		}
		return l.Recipient[match.Speech].CharacterModel(symbols, weights, order)
	})
}

// NewPopulation learns from each word's probability of each origin.
func NewPopulation(l *match.List, probabilities [][]float64) *Population {
	words := population(l)
	p := &Population{Shares: make([]float64, len(probabilities[0]))}
	for _, i := range words {
		for origin, probability := range probabilities[i] {
			p.Shares[origin] += probability / float64(len(words))
		}
	}
	characters := func(weight func(probabilities []float64) float64) crossfit.Models[*ngram.Model] {
		return characterModels(l, words, func(i int) float64 { return weight(probabilities[i]) })
	}
	p.Natives = characters(func(q []float64) float64 { return q[0] })
	p.Characters = append(p.Characters, characters(func(q []float64) float64 { return 1 - q[0] }))
	for origin := 1; origin < len(p.Shares); origin++ {
		p.Characters = append(p.Characters, characters(func(q []float64) float64 { return q[origin] }))
	}
	p.Shape, p.Meaning = fitView(l, words, ShapeTraits, probabilities, p.Shares), fitView(l, words, MeaningTraits, probabilities, p.Shares)
	return p
}

// Columns returns a table for each origin. The first, in the place of native, sets
// all loans against native words.
func (p *Population) Columns(l *match.List) []Table {
	n := len(l.Words)
	tables, symbols, native := make([]Table, len(p.Shares)), make([][]int32, n), make([]float64, n)
	for i, w := range l.Forms[match.Speech] {
		symbols[i] = w.Coded.Symbols()
		native[i] = p.Natives.For(w.Fold).LogProb(symbols[i])
	}
	shape, meaning := p.Shape.probabilities(l, ShapeTraits, p.Shares, l.Fold), p.Meaning.probabilities(l, MeaningTraits, p.Shares, l.Fold)
	for origin := range tables {
		t, suffix, share := &tables[origin], "_origin", func(q []float64) float64 { return q[origin] }
		if origin == 0 {
			suffix, share = "_loans", func(q []float64) float64 { return 1 - q[0] }
		}
		odds := func(q []float64) float64 {
			if q == nil {
				return missing
			}
			return LogRatio(share(q)/q[0]) - math.Log(share(p.Shares)/p.Shares[0])
		}
		t.add("characters"+suffix, n, func(i int) float64 { return p.Characters[origin].For(l.Fold(i)).LogProb(symbols[i]) - native[i] })
		t.add("shape"+suffix, n, func(i int) float64 { return odds(shape[i]) })
		t.add("meaning"+suffix, n, func(i int) float64 { return odds(meaning[i]) })
		t.constant("contact"+suffix, n, logit(share(p.Shares)))
	}
	return tables
}

// SoundRatio returns the log of how much likelier a word's sounds are among an origin's words than among native ones.
func (p *Population) SoundRatio(l *match.List, word, origin int) float64 {
	w := l.Forms[match.Speech][word]
	symbols := w.Coded.Symbols()
	return p.Characters[origin].For(w.Fold).LogProb(symbols) - p.Natives.For(w.Fold).LogProb(symbols)
}

// Fits reports whether a population that was read from a file is whole.
func (p *Population) Fits(origins int) bool {
	return p != nil && len(p.Shares) == origins && whole(p.Characters, origins) && p.Natives.Whole != nil && p.Shape.fits(origins) && p.Meaning.fits(origins)
}

func whole(characters []crossfit.Models[*ngram.Model], origins int) bool {
	return len(characters) == origins && !slices.ContainsFunc(characters, func(m crossfit.Models[*ngram.Model]) bool { return m.Whole == nil })
}
