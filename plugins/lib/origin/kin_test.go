package origin

import (
	"math"
	"slices"
	"strconv"
	"testing"
)

// pooled returns the chance of class 1 for a doubtful base whose derivative is
// surely of class 0, in a list where the derivatives of bases of class 1 have the
// given class.
func pooled(derivedFromOne int) float64 {
	sure := func(class int) []float64 { return [][]float64{{0.99, 0.01}, {0.01, 0.99}}[class] }
	family := func(name string, base, derived []float64) []Member {
		return []Member{{Sounds: []string{name, "a", "b", "c"}, Probabilities: base}, {Sounds: []string{name, "a", "b", "c", "d"}, Probabilities: derived}}
	}
	members := family("?", []float64{0.5, 0.5}, sure(0))
	for i := range 400 {
		members = append(members, family(strconv.Itoa(i), sure(i%2), sure(i%2*derivedFromOne))...)
	}
	PoolKin(members, 0.4, false)
	return members[0].Probabilities[1]
}

func TestKinCountOnlyAsFarAsTheListShowsThemToAgree(t *testing.T) {
	if p := pooled(1); p > 0.3 {
		t.Errorf("where derivatives keep their base's origin, the base keeps %.2f of the other", p)
	}
	// The base's own class is no likelier than before, only less likely than in the list at large.
	if p := pooled(0); p < 0.49 {
		t.Errorf("where all derivatives are of one origin, one moved its base to %.2f", p)
	}
}

func TestKnownWordsAndWordsWithoutKinDoNotChange(t *testing.T) {
	members := []Member{
		{Sounds: []string{"k", "i", "t", "a", "b"}, Probabilities: []float64{0, 1}, Known: true},
		{Sounds: []string{"k", "i", "t", "a", "p"}, Probabilities: []float64{0.5, 0.5}},
		{Sounds: []string{"k", "i", "t", "e"}, Probabilities: []float64{0.3, 0.7}},
	}
	PoolKin(members, 0.4, false)
	if members[0].Probabilities[1] != 1 || members[2].Probabilities[1] != 0.7 || math.IsNaN(members[1].Probabilities[0]) {
		t.Errorf("got %v", members)
	}
	PoolKin(members[:1], 0.4, false)
}

// withSuffix returns the chance of class 1 for a doubtful word that takes a suffix, in a
// list where class 0 takes "s" and class 1 takes "t", and both turn a last "a" into "i".
func withSuffix(suffix string, tellsOrigin bool) float64 {
	sure := [][]float64{{0.99, 0.01}, {0.01, 0.99}}
	family := func(name, last, suffix string, base []float64) []Member {
		joined := map[string]string{"a": "i", "k": "k"}[last]
		// The derivatives' own origins say nothing.
		return []Member{{Sounds: []string{name, "b", "c", last}, Probabilities: base}, {Sounds: []string{name, "b", "c", joined, suffix}, Probabilities: []float64{0.5, 0.5}}}
	}
	members := family("?", "a", suffix, []float64{0.5, 0.5})
	for i := range 400 {
		taken := i % 2
		if !tellsOrigin {
			taken = i / 4 % 2
		}
		members = append(members, family(strconv.Itoa(i), []string{"a", "k"}[i/2%2], []string{"s", "t"}[taken], slices.Clone(sure[i%2]))...)
	}
	PoolKin(members, 0.4, true)
	return members[0].Probabilities[1]
}

func TestSuffixesCountOnlyAsFarAsTheListShowsThemToTellOrigins(t *testing.T) {
	if s, u := withSuffix("s", true), withSuffix("t", true); s > 0.2 || u < 0.8 {
		t.Errorf("with the suffix of class 0 a word keeps %.2f of class 1, and with that of class 1, %.2f", s, u)
	}
	if p := withSuffix("s", false); math.Abs(p-0.5) > 0.02 {
		t.Errorf("a suffix that both classes take moved a word to %.2f", p)
	}
}
