package origin

import (
	"iter"
	"math"
	"slices"
	"strings"

	"gonum.org/v1/gonum/floats"
)

// usual is how many words must take an ending for it to count as a suffix.
const usual = 5

// extensions yields the first few words that go on from start.
func (k *kinship) extensions(start []string) iter.Seq[Member] {
	return func(yield func(Member) bool) {
		const most = 3 * reach
		from, _ := slices.BinarySearchFunc(k.members, start, func(m Member, start []string) int { return slices.Compare(m.Sounds, start) })
		for _, m := range k.members[from:min(len(k.members), from+most)] {
			if commonStart(start, m.Sounds) < len(start) || len(m.Sounds) > len(start) && !yield(m) {
				return
			}
		}
	}
}

// afterAlteration yields the words that go on from word once its last sound is altered.
func (k *kinship) afterAlteration(word []string) iter.Seq[Member] {
	return func(yield func(Member) bool) {
		last := len(word) - 1
		for _, sound := range k.altered[word[last]] {
			for m := range k.extensions(append(word[:last:last], sound)) {
				if !yield(m) {
					return
				}
			}
		}
	}
}

func ending(word []string, longer Member) string { return strings.Join(longer.Sounds[len(word):], " ") }

// findSuffixes counts the endings, and finds how they change the last sound of a
// word, as Uyghur raises the vowel of bala in baliliq. Words of one root differ in
// that sound either way round, so a change must be far commoner than its reverse.
func (k *kinship) findSuffixes() {
	k.suffixes, k.altered = map[string]int{}, map[string][]string{}
	step := 1 + len(k.members)/sample
	for i := 0; i < len(k.members); i += step {
		if word := k.members[i].Sounds; len(word) >= shared {
			for other := range k.extensions(word) {
				k.suffixes[ending(word, other)]++
			}
		}
	}
	changes := map[[2]string]int{}
	for i := 0; i < len(k.members); i += step {
		word := k.members[i].Sounds
		for _, other := range k.members[max(0, i-reach):min(len(k.members), i+reach+1)] {
			last := len(word) - 1
			if len(word) >= shared && len(other.Sounds) > len(word) && commonStart(word, other.Sounds) == last && k.suffixes[ending(word, other)] >= usual {
				changes[[2]string{word[last], other.Sounds[last]}]++
			}
		}
	}
	const fewest, lead = 10, 8
	for change, n := range changes {
		if from, to := change[0], change[1]; n >= fewest && n > lead*changes[[2]string{to, from}] {
			k.altered[from] = append(k.altered[from], to)
			slices.Sort(k.altered[from])
		}
	}
}

// taken returns the suffixes that a word takes, with "" for all the rare endings.
// Those of a short word are mostly accidents, and are left out.
func (k *kinship) taken(word []string) (suffixes []string) {
	add := func(other Member) {
		if suffix := ending(word, other); k.suffixes[suffix] >= usual {
			suffixes = append(suffixes, suffix)
		} else if len(word) >= shared {
			suffixes = append(suffixes, "")
		}
	}
	for other := range k.extensions(word) {
		add(other)
	}
	if len(word) >= shared {
		for other := range k.afterAlteration(word) {
			add(other)
		}
	}
	slices.Sort(suffixes)
	return slices.Compact(suffixes)
}

// A census holds the probabilities of words, by the suffixes that they take.
type census struct {
	barren, productive [][]float64
	bySuffix           map[string][][]float64
}

// census counts no more labelled words than others, as they may be from another list.
func (k *kinship) census() census {
	var open, known []Member
	for _, m := range k.members {
		switch {
		case len(m.Sounds) < shared-1:
		case m.Known:
			known = append(known, m)
		default:
			open = append(open, m)
		}
	}
	c, most := census{bySuffix: map[string][][]float64{}}, min(len(open), sample)
	for _, members := range [][]Member{open, known} {
		for i, n := 0, min(len(members), most); i < n; i++ {
			m := members[i*len(members)/n]
			suffixes := k.taken(m.Sounds)
			if len(suffixes) == 0 {
				c.barren = append(c.barren, m.Probabilities)
			} else {
				c.productive = append(c.productive, m.Probabilities)
			}
			for _, suffix := range suffixes {
				c.bySuffix[suffix] = append(c.bySuffix[suffix], m.Probabilities)
			}
		}
	}
	return c
}

// suffixVotes returns, for each word that may change, the log of how much commoner
// each origin is among words that take the same suffixes than at large. Old words
// have had time to build families, and borrowed suffixes keep to borrowed stems.
func (k *kinship) suffixVotes() [][]float64 {
	c, all := k.census(), slices.Clone(k.shares)
	for _, p := range slices.Concat(c.barren, c.productive) {
		floats.Add(all, p)
	}
	floats.Scale(1/floats.Sum(all), all)
	against := func(words [][]float64, start []float64, weight float64) (shares, vote []float64) {
		shares, _ = Caution{Weight: weight}.estimate(words, all, start)
		for origin, share := range shares {
			vote = append(vote, math.Log(share/start[origin]))
		}
		return shares, vote
	}
	_, barren := against(c.barren, all, unrelated)
	productiveShares, productive := against(c.productive, all, unrelated)
	bySuffix := map[string][]float64{}
	for suffix, words := range c.bySuffix {
		_, bySuffix[suffix] = against(words, productiveShares, unrelated/2)
	}
	votes := make([][]float64, len(k.members))
	for i, m := range k.members {
		if m.Known || len(m.Sounds) < shared-1 {
			continue
		}
		suffixes := k.taken(m.Sounds)
		if votes[i] = slices.Clone(barren); len(suffixes) > 0 {
			copy(votes[i], productive)
		}
		for _, suffix := range suffixes {
			const trust = 0.7 // one word's suffixes repeat each other
			if vote := bySuffix[suffix]; vote != nil {
				floats.AddScaled(votes[i], trust/math.Sqrt(float64(len(suffixes))), vote)
			}
		}
	}
	return votes
}
