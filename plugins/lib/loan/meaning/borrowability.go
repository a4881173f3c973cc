package meaning

import (
	"maps"
	"math"
	"slices"

	"gonum.org/v1/gonum/mat"
)

// Borrowability says how much more often than others a meaning is expressed by a
// loan (Tadmor 2009). It is in standard deviations of a list's own rate, so lists
// with many loans and lists with few count alike.
type Borrowability struct {
	// Senses holds, by key, the sum of the observations and their number.
	Senses map[Term][2]float32 `json:"senses"`
	// Weights predict it from a meaning's vector, which serves the senses that no list has.
	Weights Vector `json:"weights"`
}

// An Observation is a meaning in some language, and whether its word is a loan.
type Observation struct {
	Meaning
	Borrowed bool
}

// LearnBorrowability learns from the lists of each family of languages. It also
// returns, for each family, what the others alone would have taught.
func LearnBorrowability(families map[string][][]Observation) (all Borrowability, byOthers map[string]Borrowability) {
	names, tallies := slices.Sorted(maps.Keys(families)), map[string]*tally{}
	for _, name := range names {
		tallies[name] = newTally()
		for _, list := range families[name] {
			tallies[name].observe(list)
		}
	}
	without := func(left string) Borrowability {
		sum := newTally()
		for _, name := range names {
			if name != left {
				sum.add(tallies[name])
			}
		}
		return sum.solve()
	}
	byOthers = map[string]Borrowability{}
	for _, name := range names {
		byOthers[name] = without(name)
	}
	return without(""), byOthers
}

// A tally holds the sums for the senses, and the normal equations for the weights.
type tally struct {
	senses  map[Term][2]float32
	gram    *mat.SymDense
	moments *mat.VecDense
}

func newTally() *tally {
	return &tally{map[Term][2]float32{}, mat.NewSymDense(Dimensions, nil), mat.NewVecDense(Dimensions, nil)}
}

func (t *tally) count(key Term, excess, weight float32) {
	t.senses[key] = [2]float32{t.senses[key][0] + excess, t.senses[key][1] + weight}
}

func (t *tally) observe(list []Observation) {
	loans := 1.0
	for _, o := range list {
		if o.Borrowed {
			loans++
		}
	}
	rate, x := loans/float64(len(list)+2), mat.NewVecDense(Dimensions, nil)
	for _, o := range list {
		excess := -math.Sqrt(rate / (1 - rate))
		if o.Borrowed {
			excess = -1 / excess
		}
		for _, sense := range o.Senses {
			share := 1 / float32(len(o.Senses))
			t.count(sense.Key(), share*float32(excess), share)
		}
		if centre, known := o.Centre(); known {
			for i, value := range centre {
				x.SetVec(i, float64(value))
			}
			t.gram.SymRankOne(t.gram, 1, x)
			t.moments.AddScaledVec(t.moments, excess, x)
		}
	}
}

func (t *tally) add(more *tally) {
	for key, sums := range more.senses {
		t.count(key, sums[0], sums[1])
	}
	t.gram.AddSym(t.gram, more.gram)
	t.moments.AddVec(t.moments, more.moments)
}

func (t *tally) solve() Borrowability {
	const ridge = 10
	for i := range Dimensions {
		t.gram.SetSym(i, i, t.gram.At(i, i)+ridge)
	}
	b, x := Borrowability{Senses: t.senses}, mat.NewVecDense(Dimensions, nil)
	_ = x.SolveVec(t.gram, t.moments) // the ridge makes the matrix well conditioned
	for i := range b.Weights {
		b.Weights[i] = float32(x.AtVec(i))
	}
	return b
}

// UsualShare is that of loans among a language's everyday words (Tadmor 2009).
const UsualShare = 0.25

// Odds returns those of a loan for a borrowability, in a language with the usual share of loans. They are 1 to 3 if it is NaN.
func Odds(borrowability float32) float64 {
	const least, most = 0.03, 0.9
	p := UsualShare
	if !math.IsNaN(float64(borrowability)) {
		p = min(most, max(least, p+math.Sqrt(p*(1-p))*float64(borrowability)))
	}
	return p / (1 - p)
}

// Of returns the borrowability of a meaning's most and least borrowed sense, and
// that of meanings like it. All are NaN if nothing is known of it.
func (b Borrowability) Of(m Meaning) (most, least, alike float32) {
	const likeWeight = 4 // observations that the estimate from like meanings is worth
	centre, known := m.Centre()
	if !known {
		missing := float32(math.NaN())
		return missing, missing, missing
	}
	alike, most, least = centre.Cosine(&b.Weights), -math.MaxFloat32, math.MaxFloat32
	for _, sense := range m.Senses {
		sums := b.Senses[sense.Key()]
		estimate := (sums[0] + likeWeight*alike) / (sums[1] + likeWeight)
		most, least = max(most, estimate), min(least, estimate)
	}
	return most, least, alike
}

// beyondCore is the least borrowability of a meaning outside the core vocabulary: a loan in about every other word.
const beyondCore = 0.5

// Openness returns the odds of a loan beside those beyond the core vocabulary, and at most 1. It is 1 for NaN.
func Openness(borrowability float32) float64 {
	if borrowability < beyondCore {
		return Odds(borrowability) / Odds(beyondCore)
	}
	return 1
}

// InDictionary is the first figure of [Borrowability.Of] for a list that goes beyond the core vocabulary.
// Qualities and actions are seldom borrowed there, but "bilingual" and "accelerate" often are.
func (b Borrowability) InDictionary(m Meaning) float32 {
	const leastLists = 2
	most, _, _ := b.Of(m)
	isCore := slices.ContainsFunc(m.Senses, func(s Sense) bool { return b.Senses[s.Key()][1] >= leastLists })
	if len(m.Senses) == 0 || isCore || most > beyondCore {
		return most
	}
	return beyondCore
}
