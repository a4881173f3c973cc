package origin

import (
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"gonum.org/v1/gonum/floats"

	"github.com/etymon-nlp/etymon/plugins/lib/adapt"
)

// A test that is right 80% of the time is positive for 26% of items if 10% are
// truly so.
func testResults() (probabilities [][]float64) {
	for i := range 1000 {
		if i < 260 {
			probabilities = append(probabilities, []float64{0.2, 0.8})
		} else {
			probabilities = append(probabilities, []float64{0.8, 0.2})
		}
	}
	return probabilities
}

func TestShiftFindsTheTrueShare(t *testing.T) {
	p := testResults()
	if shares := Shift(p, []float64{0.5, 0.5}, Caution{}); math.Abs(shares[1]-0.1) > 0.002 || math.Abs(p[0][1]-0.08/0.26) > 0.005 {
		t.Errorf("shares %v, and a positive is right with %v", shares, p[0][1])
	}
	p = testResults()
	if Shift(p, []float64{0.5, 0.5}, Caution{Native: 1, Capped: true}); math.Abs(p[0][1]-0.8) > 1e-9 {
		t.Errorf("class 0 gained on the ceiling: %v", p[0])
	}
}

func TestShiftIsSlowerToChangeTheMixOfDonorsThanTheShareOfLoans(t *testing.T) {
	p := slices.Concat(slices.Repeat([][]float64{{1, 0, 0}}, 10), slices.Repeat([][]float64{{0, 1, 0}}, 90))
	for i := range p {
		p[i] = slices.Clone(p[i])
	}
	// The 90 loans are joined by 30 that are parted evenly.
	shares := Shift(p, []float64{0.6, 0.2, 0.2}, Caution{Mix: 30})
	if want := []float64{0.1, 0.9 * 105 / 120, 0.9 * 15 / 120}; !floats.EqualApprox(shares, want, 1e-9) {
		t.Errorf("got %v, want %v", shares, want)
	}
}

// madeUp returns words of three syllables, each as likely as any other by chance.
func madeUp(n int, consonants, vowels string, random *rand.Rand) (words []adapt.Word) {
	for i := range n {
		var word string
		for range 3 {
			word += string(consonants[random.IntN(len(consonants))]) + string(vowels[random.IntN(len(vowels))])
		}
		words = append(words, adapt.Word{Sounds: strings.Split(word, ""), Fold: i % adapt.Folds, Chance: -10})
	}
	return words
}

func TestNovelFindsWordsThatNothingKnownFits(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	words := append(madeUp(400, "ptkm", "aiu", random), madeUp(100, "zrvf", "eo", random)...)
	known := make([]float64, len(words))
	for i := range known {
		if known[i] = 2.5; i >= 400 {
			known[i] = -25 // the known origins have none of these letters
		}
	}
	for i, p := range NewWords(words).Novel(known) {
		if (p > 0.5) != (i >= 400) {
			t.Errorf("word %d, %v, is novel with %.2f", i, words[i].Sounds, p)
		}
	}
}

func TestAStretchOfTheAlphabetIsNoNewOrigin(t *testing.T) {
	words := madeUp(200, "bcdfghjklmnpqrstvwxz", "aeiou", rand.New(rand.NewPCG(1, 2)))
	for i := range words {
		// By chance each syllable is one of a hundred, and half of all words end there.
		words[i].Sounds[0], words[i].Chance = "b", -3*math.Log(100)-math.Ln2
	}
	if p := slices.Max(NewWords(words).Novel(make([]float64, len(words)))); p > 0.5 {
		t.Errorf("a word is novel with %.2f", p)
	}
}

func TestAFewWordsAreNoNewOrigin(t *testing.T) {
	for _, n := range []int{1, 3, 20} {
		words := madeUp(n, "p", "a", rand.New(rand.NewPCG(1, 2)))
		if p := slices.Max(NewWords(words).Novel(make([]float64, n))); p > 0 {
			t.Errorf("among %d words, one is novel with %.2f", n, p)
		}
	}
}

func TestGuessCreditsTheSourceAndNotTheCarrier(t *testing.T) {
	words := madeUp(300, "ptkm", "aiu", rand.New(rand.NewPCG(1, 2)))
	clues := make([]Clue, len(words))
	for i := range clues {
		// A third are in both lexicons, a third in the second alone, and the rest in neither.
		leads := [][]Lead{{{Listed: 8}, {Listed: 9}}, {{Listed: -3}, {Listed: 9}}, {{Listed: -3, Respelt: -1}, {Listed: -3, Respelt: -1}}}
		clues[i] = Clue{Label: -1, Leads: leads[i%3]}
	}
	var right [3]int
	for i, p := range NewWords(words).Guess(clues, 2) {
		if want := (i + 1) % 3; p[want] == slices.Max(p) {
			right[want]++
		}
	}
	if slices.Min(right[:]) < 95 {
		t.Errorf("of 100 words for each label, %v are right", right)
	}
}
