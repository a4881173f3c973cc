package seq2seq

import (
	"encoding/json"
	"math"
	"math/rand/v2"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/etymon-nlp/etymon/plugins/lib/ngram"
	"github.com/etymon-nlp/etymon/plugins/lib/nn"
)

// Symbol 3 is only read.
var letters = SpellerDesign{Sources: [][]int32{{0}, {1}, {2}, {3}}, Targets: [][]int32{{0}, {1}, {2}, nil}, Width: 16}

func speller(t *testing.T, spellings []Spelling, language Language, epochs int) *Speller {
	return must(TrainSpeller(t.Context(), letters, spellings, language, 0, nn.Training{Epochs: epochs, Batch: 8, Rate: 0.02, Anneal: true}))
}

func logProbsOf(m *Speller, language Language, spellings ...Spelling) [][directions]float64 {
	return NewSpellers([]*Speller{m}, language).Score(0, spellings)
}

// respelt copies a word, but for symbol 3, which becomes the given chunk.
func respelt(source []int32, chunk ...int32) Spelling {
	s := Spelling{Source: source}
	for i, symbol := range source {
		s.Chunks = append(s.Chunks, source[i:i+1])
		if symbol == 3 {
			s.Chunks[i] = chunk
		}
	}
	return s
}

// words returns every word of n of the symbols 0 and 1, with a 3 in the middle.
func words(n int) (all [][]int32) {
	for _, bits := range rand.New(rand.NewPCG(1, 0)).Perm(1 << n) {
		word := make([]int32, n)
		for i := range word {
			word[i] = int32(bits >> i & 1)
		}
		all = append(all, slices.Insert(word, n/2, 3))
	}
	return all
}

// The steps of these cells have equal chances, so the sum only counts paths.
func TestLatticeSumsTheNearAlignments(t *testing.T) {
	m, tape := newSpeller(letters, 0), nn.NewTape(1)
	for _, test := range []struct {
		chunks       [][]int32
		paths, steps float64
	}{
		{[][]int32{{0, 1}}, 1, 3},
		{[][]int32{{}, {}}, 1, 2},
		{[][]int32{{0}, {1}}, 3, 4},                 // the cut comes after 0, 1 or 2 symbols
		{[][]int32{{0, 1, 2}, {}}, 2, 5},            // after 2 or 3
		{[][]int32{{0}, {1}, {2}}, 3*3 - 1, 6},      // 0 to 2, and 1 to 3, but not 2 and then 1
		{slices.Repeat([][]int32{{}}, 900), 1, 900}, // far below the least float64
	} {
		for direction := range directions {
			s := Spelling{Source: make([]int32, len(test.chunks)), Chunks: test.chunks}
			l := m.newLattice(direction, []Spelling{s, s}, []int{0, 0}, newFusion(Language{}, nil))
			got, want := l.sum(tape, tape.New(len(l.cells), 4))[1], math.Log(test.paths)-test.steps*math.Log(4)
			if math.Abs(got-want) > 1e-3 {
				t.Errorf("%v in direction %d: got %v, want %v", test.chunks, direction, got, want)
			}
		}
	}
}

func TestSpellerGradient(t *testing.T) {
	m, model := newSpeller(letters, 1), ngram.Train([][]int32{{0, 1}, {1, 1, 2}}, ngram.Options{Order: 2})
	fused, batch := newFusion(Language{model, model}, m.alphabet), []Spelling{respelt([]int32{0, 3, 1}, 2, 1), respelt([]int32{3, 2})}
	loss := func(tape *nn.Tape) float64 {
		tape.Scope(func() { m.score(tape, m.written.Sums(tape, m.outputs), fused, batch, 0) })
		return tape.Loss()
	}
	training := nn.NewTape(1)
	training.Rand = rand.New(rand.NewPCG(0, 0))
	loss(training)
	for _, w := range []*nn.Param{m.gates.Bias, m.written.Table} {
		for row := range w.Rows {
			for col := range 2 {
				const step = 0.01
				w.Row(row)[col] += step
				above := loss(nn.NewTape(1))
				w.Row(row)[col] -= 2 * step
				want := (above - loss(nn.NewTape(1))) / (2 * step)
				w.Row(row)[col] += step
				if math.Abs(float64(w.Grad.Row(row)[col])-want) > 2e-3 {
					t.Errorf("row %d, column %d: got %v, want %v", row, col, w.Grad.Row(row)[col], want)
				}
			}
		}
	}
}

func TestSpellerHeedsTheMark(t *testing.T) {
	var spellings []Spelling
	for i, word := range words(7) {
		s := respelt(word, []int32{2, 2}[:2*(i%2)]...)
		s.Marked = i%2 == 1
		spellings = append(spellings, s)
	}
	m := speller(t, spellings[:100], Language{}, 10)
	for _, s := range spellings[100:] {
		logProbs := logProbsOf(m, Language{}, s, Spelling{s.Source, s.Chunks, !s.Marked})
		if logProbs[0][forward] < logProbs[1][forward]+1 || logProbs[0][backward] < logProbs[1][backward]+1 {
			t.Errorf("%v has %v with its mark and with the other", s, logProbs)
		}
	}
}

func TestSpellerTrustsItsLanguage(t *testing.T) {
	// Whether 3 is dropped or becomes 2 is chance, which only the language knows.
	var right, wrong []Spelling
	var targets [][]int32
	for i, word := range words(7) {
		right, wrong = append(right, respelt(word, []int32{2}[:i%2]...)), append(wrong, respelt(word, []int32{2}[i%2:]...))
		targets = append(targets, slices.Repeat([][]int32{slices.Concat(right[i].Chunks...)}, 3)...)
	}
	language := Language{forward: ngram.Train(targets, ngram.Options{Order: 9})}
	m, wins := speller(t, right[:100], language, 10), 0
	for n := 100; n < len(right); n++ {
		if logProbs := logProbsOf(m, language, right[n], wrong[n]); logProbs[0][forward] > logProbs[1][forward] {
			wins++
		}
	}
	if wins < 24 {
		t.Errorf("%d of 28 are right", wins)
	}
}

func TestSymbolsWithTheSameFeaturesCountAsOne(t *testing.T) {
	design := letters
	design.Targets = [][]int32{{0}, {1}, {1}, nil}
	m := newSpeller(design, 1)
	got := logProbsOf(m, Language{}, respelt([]int32{0, 3}, 1), respelt([]int32{0, 3}, 2), respelt([]int32{0, 3}, 0))
	if got[0] != got[1] || got[0] == got[2] || len(m.alphabet) != 2 {
		t.Errorf("got %v from %d symbols", got, len(m.alphabet))
	}
}

func TestSpellerIsStored(t *testing.T) {
	spellings := []Spelling{respelt([]int32{0, 3}, 1), respelt([]int32{2})}
	m, loaded := speller(t, spellings, Language{}, 1), new(Speller)
	stored := string(must(json.Marshal(m)))
	if err := json.Unmarshal([]byte(stored), loaded); err != nil {
		t.Fatal(err)
	}
	if got, want := logProbsOf(loaded, Language{}, spellings...), logProbsOf(m, Language{}, spellings...); !reflect.DeepEqual(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
	for old, damage := range map[string]string{`"width":16`: `"width":4096`, ",null]": "]", "[[0]": "[[-1]"} {
		if json.Unmarshal([]byte(strings.Replace(stored, old, damage, 1)), loaded) == nil {
			t.Errorf("%s is accepted", damage)
		}
	}
}
