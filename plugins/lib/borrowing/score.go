package borrowing

import (
	"math/rand/v2"
	"slices"

	"gonum.org/v1/gonum/stat"

	"github.com/etymon-nlp/etymon/plugins/lib/intern"
	"github.com/etymon-nlp/etymon/plugins/lib/metric"
	"github.com/etymon-nlp/etymon/plugins/lib/resample"
)

// Scores measure how well the loans were found.
type Scores struct{ F1, Precision, Recall float64 }

// A ScoredWord says whether a word is a loan, and whether it was called one.
type ScoredWord struct {
	Gold, Answer bool
	// Words with the same Language and Fold are scored together, so leaving one
	// of the two empty pools the words over it.
	Language, Fold string
	// Concept is the unit of resampling, since the words for one are not independent.
	Concept string
}

// A Scorer scores each fold of each language, and averages over folds and then
// over languages. The zero value is empty.
type Scorer struct {
	words                      []numberedWord
	languages, folds, concepts intern.Table
}

type numberedWord struct {
	gold, answer            int // 1 for a loan
	language, fold, concept int32
}

// Add counts a word.
func (s *Scorer) Add(w ScoredWord) {
	n := numberedWord{language: s.languages.Add(w.Language), fold: s.folds.Add(w.Fold), concept: s.concepts.Add(w.Concept)}
	if w.Gold {
		n.gold = 1
	}
	if w.Answer {
		n.answer = 1
	}
	s.words = append(s.words, n)
}

// Mean returns the average scores. There must be some words.
func (s *Scorer) Mean() Scores {
	return s.weightedMean(slices.Repeat([]float64{1}, len(s.concepts.Names)))
}

// weightedMean counts the words of each concept as often as its weight says.
func (s *Scorer) weightedMean(weights []float64) (mean Scores) {
	type confusion [2][2]float64 // by gold, then by answer
	languages, folds := len(s.languages.Names), len(s.folds.Names)
	cells := make([]confusion, languages*folds)
	for _, w := range s.words {
		cells[int(w.language)*folds+int(w.fold)][w.gold][w.answer] += weights[w.concept]
	}
	for language := range slices.Chunk(cells, folds) {
		language = slices.DeleteFunc(language, func(c confusion) bool { return c == confusion{} })
		for _, c := range language {
			precision, recall, f1 := metric.Detection(c[1][1], c[1][1]+c[0][1], c[1][1]+c[1][0])
			n := float64(len(language) * languages)
			mean = Scores{mean.F1 + f1/n, mean.Precision + precision/n, mean.Recall + recall/n}
		}
	}
	return mean
}

// StandardErrors returns those of [Scorer.Mean], from a bootstrap over concepts.
func (s *Scorer) StandardErrors(random *rand.Rand) Scores {
	const samples = 500
	var f1, precision, recall []float64
	for weights := range resample.Bootstrap(len(s.concepts.Names), samples, random) {
		m := s.weightedMean(weights)
		f1, precision, recall = append(f1, m.F1), append(precision, m.Precision), append(recall, m.Recall)
	}
	return Scores{stat.StdDev(f1, nil), stat.StdDev(precision, nil), stat.StdDev(recall, nil)}
}

// Confusion counts all the words by gold and then by answer, with 1 for a loan.
func (s *Scorer) Confusion() [][]int {
	counts := [][]int{{0, 0}, {0, 0}}
	for _, w := range s.words {
		counts[w.gold][w.answer]++
	}
	return counts
}
