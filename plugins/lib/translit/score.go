package translit

import (
	"math"
	"slices"

	"github.com/etymon-nlp/etymon/plugins/lib/bleu"
	"github.com/etymon-nlp/etymon/plugins/lib/editdist"
	"github.com/etymon-nlp/etymon/plugins/lib/resample"
)

// Item is a word's ranked candidates and its right answers, as symbols. It needs
// at least one reference.
type Item struct{ Candidates, References [][]string }

// Scores are from 0 to 1. All but the ranks' look at the first candidate.
type Scores struct {
	// Top[k-1] is the share of words with a right answer among the first k.
	Top [MaxRank]float64
	// ErrorRate is the edit distance to the nearest reference, over their length.
	ErrorRate float64
	// BLEU is corpus BLEU-4 over symbols (Papineni et al. 2002).
	BLEU float64
	// PhoneticDistance is the mean of each word's weighted edit distance to its
	// nearest reference, divided by the longer of the two lengths.
	PhoneticDistance float64
	// MeanF, MRR and MAP are as in the NEWS shared tasks (Li et al. 2009).
	MeanF, MRR, MAP float64
}

// MaxRank is how many candidates of a word count.
const MaxRank = 10

// Score evaluates items. distance compares two different symbols, from 0 to 1.
func Score(items []Item, distance func(a, b string) float64) Scores {
	var s Scores
	var tallies resample.Tallies
	edits, length, share := 0, 0, 1/float64(len(items))
	for _, item := range items {
		s.addRanks(item)
		var first []string
		if len(item.Candidates) > 0 {
			first = item.Candidates[0]
		}
		nearest := slices.MinFunc(item.References, func(a, b []string) int {
			return editdist.Levenshtein(first, a) - editdist.Levenshtein(first, b)
		})
		edits, length = edits+editdist.Levenshtein(first, nearest), length+len(nearest)
		tallies = append(tallies, bleu.TallyTokens(first, nearest))
		s.PhoneticDistance += share * weightedDistance(first, nearest, distance) / float64(max(len(first), len(nearest), 1))
		s.MeanF += share * fScore(first, item.References)
	}
	for k := range s.Top {
		s.Top[k] /= float64(len(items))
	}
	s.MRR, s.MAP = s.MRR*share, s.MAP*share
	s.ErrorRate = float64(edits) / float64(max(length, 1))
	if len(tallies) > 0 {
		s.BLEU = bleu.BLEU(tallies.Sum()) / 100
	}
	return s
}

func (s *Scores) addRanks(item Item) {
	found := 0
	for k := range max(MaxRank, len(item.References)) {
		if k < min(MaxRank, len(item.Candidates)) && slices.ContainsFunc(item.References, func(r []string) bool { return slices.Equal(r, item.Candidates[k]) }) {
			found++
			if found == 1 {
				s.MRR += 1 / float64(k+1)
			}
		}
		if found > 0 && k < MaxRank {
			s.Top[k]++
		}
		if k < len(item.References) {
			s.MAP += float64(found) / float64((k+1)*len(item.References))
		}
	}
}

// weightedDistance charges 1 for an insertion or a deletion.
func weightedDistance(a, b []string, substitution func(a, b string) float64) float64 {
	row := make([]float64, len(b)+1)
	for j := range row {
		row[j] = float64(j)
	}
	for _, x := range a {
		diagonal := row[0]
		row[0]++
		for j, y := range b {
			if x != y {
				diagonal += substitution(x, y)
			}
			diagonal, row[j+1] = row[j+1], min(diagonal, row[j]+1, row[j+1]+1)
		}
	}
	return row[len(b)]
}

// fScore is the F-score of the longest common subsequence with the reference that
// is the fewest insertions and deletions away.
func fScore(candidate []string, references [][]string) (f float64) {
	least := math.Inf(1)
	for _, reference := range references {
		if d := weightedDistance(candidate, reference, func(_, _ string) float64 { return 2 }); d < least {
			least, f = d, 1-d/float64(max(len(candidate)+len(reference), 1))
		}
	}
	return f
}
