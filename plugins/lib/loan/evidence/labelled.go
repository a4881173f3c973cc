package evidence

import (
	"slices"

	"github.com/etymon-nlp/etymon/plugins/lib/loan/crossfit"
	"github.com/etymon-nlp/etymon/plugins/lib/loan/match"
)

// An Aspect is some kinds of traits, and the name of the column that they give.
type Aspect struct {
	Name  string
	Kinds []Traits
}

func (a Aspect) traits(traits []Trait, l *match.List, word int) []Trait {
	for _, kind := range a.Kinds {
		traits = kind(traits, l, word)
	}
	return traits
}

// Labelled holds a view of the labelled words for each aspect. They are learned apart
// and weighed later (Wolpert 1992): in one model, the many runs of sounds would drown the rest.
type Labelled struct {
	Shares []float64       `json:"shares"`
	Views  map[string]View `json:"views"`

	seen map[int]bool
}

// NewLabelled learns from the words whose origins are known. Origin 0 is native.
func NewLabelled(l *match.List, known map[int]int, origins int, aspects []Aspect) Labelled {
	if len(known) == 0 {
		return Labelled{}
	}
	m := Labelled{Shares: slices.Repeat([]float64{1 / float64(len(known)+origins)}, origins), Views: map[string]View{}, seen: map[int]bool{}}
	probabilities := make([][]float64, len(l.Words))
	for word, origin := range known {
		probabilities[word], m.seen[word] = make([]float64, origins), true
		probabilities[word][origin] = 1
	}
	words := slices.DeleteFunc(l.Shuffled(), func(word int) bool { return !m.seen[word] })
	for _, word := range words {
		m.Shares[known[word]] += 1 / float64(len(known)+origins)
	}
	views := make([]View, len(aspects))
	crossfit.Each(len(aspects), func(i int) { views[i] = fitView(l, words, aspects[i].traits, probabilities, m.Shares) })
	for i, aspect := range aspects {
		m.Views[aspect.Name] = views[i]
	}
	return m
}

// Columns returns a table for each origin, with each view's log-odds of it against native.
func (m Labelled) Columns(l *match.List, origins int, aspects []Aspect) []Table {
	tables, odds := make([]Table, origins), make([][][]float64, len(aspects))
	crossfit.Each(len(aspects), func(i int) {
		if v, ok := m.Views[aspects[i].Name]; ok {
			odds[i] = v.probabilities(l, aspects[i].traits, m.Shares, func(word int) int {
				if m.seen[word] {
					return l.Fold(word)
				}
				return crossfit.All
			})
		}
	})
	for i, q := range odds {
		for origin := 1; q != nil && origin < origins; origin++ {
			tables[origin].add(aspects[i].Name, len(l.Words), func(word int) float64 {
				if q[word] == nil {
					return missing
				}
				return LogRatio(q[word][origin]/q[word][0]) - LogRatio(m.Shares[origin]/m.Shares[0])
			})
		}
	}
	return tables
}

// Fits reports whether views that were read from a file are whole.
func (m Labelled) Fits(origins int) bool {
	for _, v := range m.Views {
		if len(m.Shares) != origins || !v.fits(origins) {
			return false
		}
	}
	return true
}
