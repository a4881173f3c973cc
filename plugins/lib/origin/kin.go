package origin

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"

	"github.com/etymon-nlp/etymon/plugins/lib/loglinear"
)

// A Member is a word that may have kin among the others.
type Member struct {
	Sounds []string
	// Probabilities has one for each origin.
	Probabilities []float64
	// Known is set for a labelled word, which tells of its kin but never changes.
	Known bool
}

// Kin have at least shared sounds in common, and only the nearest in order of
// sounds count: reach on each side.
const shared, reach = 4, 8

// An estimate starts from no effect, which counts for so many words, and is made
// from at most so many.
const unrelated, sample = 20, 50_000

// How a word's kin is related to it.
const (
	base       = iota // the word begins with the whole of its kin
	derivative        // its kin begins with the whole of the word
	sibling
	relations
)

// PoolKin lets words that begin alike vote on each other's origin, and changes
// their probabilities in place. How far a base, a derivative or a sibling shares a
// word's origin differs from list to list: in one, loans take native suffixes as
// freely as native words do, and another leaves such words out. So that is
// estimated from these words, by expectation maximisation over the pairs. Kin
// share much of their evidence, so weight should be well below 1.
//
// With suffixes, those that a word takes in the list vote too, as does its taking
// none, and a suffix may alter the word's last sound.
func PoolKin(members []Member, weight float64, suffixes bool) {
	members = slices.Clone(members)
	slices.SortStableFunc(members, func(a, b Member) int { return slices.Compare(a.Sounds, b.Sounds) })
	k := kinship{members: members}
	if !k.findShares() {
		return
	}
	votes := make([][]float64, len(members))
	if suffixes {
		k.findSuffixes()
		votes = k.suffixVotes()
	}
	k.learn()
	for i, m := range members {
		family := k.of(i)
		if votes[i] == nil {
			if len(family) == 0 {
				continue
			}
			votes[i] = make([]float64, len(k.shares))
		}
		for c, p := range m.Probabilities {
			for _, t := range family {
				// One relative has a whole vote, and any number less than two.
				votes[i][c] += 2 * weight / float64(len(family)+1) * math.Log(floats.Dot(k.affinity[t.relation][c], t.probabilities))
			}
			votes[i][c] += math.Log(p)
		}
	}
	for i, scores := range votes {
		if scores != nil {
			loglinear.Softmax(scores)
			copy(members[i].Probabilities, scores)
		}
	}
}

type kinship struct {
	members []Member // sorted by their sounds
	shares  []float64
	// affinity is how much likelier than by chance a word has one origin and its kin another.
	affinity [relations][][]float64
	// suffixes counts the ways in which one word goes on from another, and altered
	// lists what a word's last sound may become before them.
	suffixes map[string]int
	altered  map[string][]string
	ties     []tie // scratch
}

type tie struct {
	relation      int
	probabilities []float64
}

// findShares reports whether any word is open to change.
func (k *kinship) findShares() bool {
	for _, m := range k.members {
		if m.Known {
			continue
		}
		if k.shares == nil {
			k.shares = slices.Repeat([]float64{1}, len(m.Probabilities))
		}
		floats.Add(k.shares, m.Probabilities)
	}
	floats.Scale(1/floats.Sum(k.shares), k.shares)
	return k.shares != nil
}

// of returns the nearest kin of a word that is not known, until the next call.
func (k *kinship) of(i int) []tie {
	word := k.members[i].Sounds
	if k.ties = k.ties[:0]; len(word) < shared || k.members[i].Known {
		return nil
	}
	last := len(word) - 1
	for other := range k.afterAlteration(word) {
		k.ties = append(k.ties, tie{derivative, other.Probabilities})
	}
	for j := max(0, i-reach); j < min(len(k.members), i+reach+1); j++ {
		other := k.members[j]
		switch n := commonStart(word, other.Sounds); {
		case j == i || n < shared:
		case n == last && len(other.Sounds) > len(word) && slices.Contains(k.altered[word[last]], other.Sounds[last]): // counted above
		case n == len(other.Sounds):
			k.ties = append(k.ties, tie{base, other.Probabilities})
		case n == len(word):
			k.ties = append(k.ties, tie{derivative, other.Probabilities})
		default:
			k.ties = append(k.ties, tie{sibling, other.Probabilities})
		}
	}
	return k.ties
}

func commonStart(a, b []string) (n int) {
	for n < min(len(a), len(b)) && a[n] == b[n] {
		n++
	}
	return n
}

// learn estimates the affinities. They start from none, and stay near that in a
// short list.
func (k *kinship) learn() {
	const rounds = 8
	table := func(value func(a, b int) float64) (t [relations][][]float64) {
		for r := range t {
			for a := range k.shares {
				t[r] = append(t[r], make([]float64, len(k.shares)))
				for b := range k.shares {
					t[r][a][b] = value(a, b)
				}
			}
		}
		return t
	}
	k.affinity = table(func(int, int) float64 { return 1 })
	for range rounds {
		counts := table(func(a, b int) float64 { return unrelated * k.shares[a] * k.shares[b] })
		totals := [relations]float64{unrelated, unrelated, unrelated}
		for i := 0; i < len(k.members); i += 1 + len(k.members)/sample {
			family := k.of(i)
			for _, t := range family {
				totals[t.relation] += 1 / float64(len(family))
				expectPair(counts[t.relation], k.affinity[t.relation], k.members[i].Probabilities, t.probabilities, 1/float64(len(family)))
			}
		}
		for r, rows := range counts {
			for a, row := range rows {
				floats.Div(row, k.shares)
				floats.ScaleTo(k.affinity[r][a], 1/(totals[r]*k.shares[a]), row)
			}
		}
	}
}

// expectPair adds to counts the posterior of each pair of origins, times weight.
func expectPair(counts, affinity [][]float64, own, other []float64, weight float64) {
	total := 0.0
	for a, p := range own {
		total += p * floats.Dot(affinity[a], other)
	}
	for a, p := range own {
		for b, q := range other {
			counts[a][b] += weight * p * affinity[a][b] * q / total
		}
	}
}
