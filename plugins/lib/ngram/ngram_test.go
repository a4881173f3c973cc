package ngram

import (
	"bytes"
	"math"
	"math/rand/v2"
	"os"
	"strings"
	"testing"

	"pgregory.net/rapid"
)

func TestBigramsByHand(t *testing.T) {
	// Left contexts: a 1, b 1, End 2. The unigram discounts are 0.5 (by the
	// formula) and 1 (fixed), which frees half the mass for a, b, End and Unknown:
	// p(b) = (0.5 + 2/4) / 4 = 0.25. Among bigrams n1 = 3 and n2 = 1, so D1 = 0.6.
	m := Train([][]int32{[]rune("ab"), []rune("a")}, Options{Order: 2})
	_, afterA := m.Score(m.Start(), 'a')
	for symbol, want := range map[int32]float64{'b': (0.4 + 1.2*0.25) / 2, 'z': 0.6 * 0.125} {
		if got, _ := m.Score(afterA, symbol); math.Abs(math.Exp(float64(got))-want) > 1e-6 {
			t.Errorf("p(%c|a) = %v, want %v", symbol, math.Exp(float64(got)), want)
		}
	}
}

func TestAnyDataGivesADistributionThatSurvivesSaving(t *testing.T) {
	sequence := rapid.SliceOfN(rapid.Int32Range(0, 3), 0, 8)
	rapid.Check(t, func(t *rapid.T) {
		corpus := rapid.SliceOfN(sequence, 0, 40).Draw(t, "corpus")
		m := Train(corpus, Options{
			Order:      rapid.IntRange(1, 6).Draw(t, "order"),
			Weights:    rapid.SliceOfN(rapid.SampledFrom([]float64{0, 0.3, 1, 2.5}), len(corpus), len(corpus)).Draw(t, "weights"),
			Smoothing:  rapid.Float64Range(0.5, 1.5).Draw(t, "smoothing"),
			Vocabulary: 6,
		})
		history, state := sequence.Draw(t, "history"), m.Start()
		for _, symbol := range history {
			_, state = m.Score(state, symbol)
		}
		sum := 0.0
		for symbol := End; symbol <= 3; symbol++ {
			p, _ := m.Score(state, symbol)
			sum += math.Exp(float64(p))
		}
		if !(math.Abs(sum-1) < 1e-4) {
			t.Fatalf("probabilities sum to %v", sum)
		}

		var loaded Model
		saved, _ := m.MarshalBinary()
		if err := loaded.UnmarshalBinary(saved); err != nil || loaded.LogProb(history) != m.LogProb(history) {
			t.Fatalf("binary form differs: %v", err)
		}
		var text bytes.Buffer
		if err := m.WriteARPA(&text, func(s int32) string { return string('a' + s) }); err != nil {
			t.Fatal(err)
		}
		read, err := ReadARPA(&text, func(w string) int32 { return int32(w[0] - 'a') })
		if err != nil || math.Abs(read.LogProb(history)-m.LogProb(history)) > 1e-3 {
			t.Fatalf("ARPA form differs: %v", err)
		}
	})
}

func TestAgreesWithKenLM(t *testing.T) {
	file, err := os.Open("../../../../shared/data/formats/arpa/test.arpa")
	if err != nil {
		t.Skip("needs KenLM's test model")
	}
	defer file.Close()
	ids := map[string]int32{"</s>": End}
	id := func(word string) int32 {
		if _, ok := ids[word]; !ok {
			ids[word] = int32(len(ids))
		}
		return ids[word]
	}
	m, err := ReadARPA(file, id)
	if err != nil {
		t.Fatal(err)
	}
	want := []float64{-0.484652, -0.348837, -0.0155266, -0.00306122, -4.04005, -1.9889, -2.29666, -21.20632, -0.51363, -0.0191651}
	state := m.Start()
	for i, word := range strings.Fields("looking on a little the biarritz not_found more . </s>") {
		var got float32
		got, state = m.Score(state, id(word))
		if math.Abs(float64(got)/ln10-want[i]) > 1e-4 {
			t.Errorf("%s: got %v, want %v", word, got/ln10, want[i])
		}
	}
}

func TestFaultyARPANamesTheLine(t *testing.T) {
	const head = "\\data\\\nngram 1=1\n\\1-grams:\n"
	for text, want := range map[string]string{
		"a\tb\n":                       "line 1: not an ARPA model",
		head + "-1 a\n":                "line 4: the model is cut short",
		head + "x a\n":                 `line 4: "x" is not`,
		head + "-1 a\n-1 b\n\\end\\\n": "line 6: the header declares 1 1-grams, but there are 2",
	} {
		if _, err := ReadARPA(strings.NewReader(text), func(string) int32 { return 0 }); err == nil || !strings.HasPrefix(err.Error(), want) {
			t.Errorf("%q: got %v, want %s", text, err, want)
		}
	}
}

func BenchmarkTrain(b *testing.B) {
	random := rand.New(rand.NewPCG(1, 1))
	words := make([][]int32, 5000)
	for i := range words {
		for range 8 {
			words[i] = append(words[i], random.Int32N(30))
		}
	}
	for b.Loop() {
		Train(words, Options{})
	}
}
