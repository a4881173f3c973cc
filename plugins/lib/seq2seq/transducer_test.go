package seq2seq

import (
	"encoding/json"
	"math"
	"math/rand/v2"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/etymon-nlp/etymon/plugins/lib/nn"
)

// Symbol 0 has two edits, of which the word's last symbol picks one, however far
// away. Symbols 1 and 2 have one each, and symbol 3 has none.
var harmony = Design{
	Symbols: [][]int32{{0}, {1}, {2}, {3}},
	Edits:   [][]int32{{0}, {1}, {2}, {3}},
	Choices: [][]int32{{0, 3}, {1}, {2}, nil},
	Width:   16,
	Layers:  1,
}

func harmonic(seed uint64, n int) []Pair {
	random, pairs := rand.New(rand.NewPCG(seed, 0)), make([]Pair, n)
	for i := range pairs {
		last, p := 1+random.Int32N(2), &pairs[i]
		for range 1 + random.IntN(6) {
			symbol := random.Int32N(3)
			p.Source, p.Target = append(p.Source, symbol), append(p.Target, []int32{3 * (last - 1), 1, 2}[symbol])
		}
		p.Source, p.Target = append(p.Source, last), append(p.Target, last)
	}
	return pairs
}

func transducer(t *testing.T, epochs int, seed uint64) *Transducer {
	return must(TrainTransducer(t.Context(), harmony, harmonic(1, 300), 0.1, nn.Training{Epochs: epochs, Batch: 8, Rate: 0.02, Anneal: true, Seed: seed}))
}

func TestTransducerLearnsHarmony(t *testing.T) {
	c := NewEnsemble([]*Transducer{transducer(t, 8, 1)})
	for _, pair := range harmonic(2, 50) {
		if found := c.Search(pair.Source, nil, 1); len(found) != 1 || !slices.Equal(found[0].Edits, pair.Target) {
			t.Errorf("%v: got %v, want %v from both ends", pair.Source, found, pair.Target)
		}
	}
	if found := c.Search([]int32{0, 3}, nil, 2); len(found) > 0 {
		t.Errorf("a symbol without choices gives %v", found)
	}
}

func TestAllPathsSumToOne(t *testing.T) {
	given := []int32{3, 1, 0, 3}
	paths := NewEnsemble([]*Transducer{transducer(t, 1, 1)}).Search([]int32{0, 1, 0, 0}, [][]int32{given}, 10)
	if len(paths) != 8 || !slices.Equal(paths[0].Edits, given) {
		t.Fatalf("got %v, want all 8 paths with the given one first", paths)
	}
	for direction := range directions {
		sum := 0.0
		for _, path := range paths {
			sum += math.Exp(path.LogProb[direction])
		}
		if math.Abs(sum-1) > 1e-4 {
			t.Errorf("direction %d sums to %v", direction, sum)
		}
	}
}

func TestEnsembleAverages(t *testing.T) {
	a, b := transducer(t, 1, 1), transducer(t, 1, 2)
	score := func(members ...*Transducer) float64 {
		return NewEnsemble(members).Search([]int32{0, 1}, [][]int32{{3, 1}}, 1)[0].LogProb[backward]
	}
	if got, want := score(a, b), (score(a)+score(b))/2; score(a) == score(b) || math.Abs(got-want) > 1e-9 {
		t.Errorf("got %v, want %v", got, want)
	}
}

func TestTransducerIsStored(t *testing.T) {
	m, loaded := transducer(t, 1, 1), new(Transducer)
	stored := string(must(json.Marshal(m)))
	if err := json.Unmarshal([]byte(stored), loaded); err != nil {
		t.Fatal(err)
	}
	score := func(m *Transducer) []Path { return NewEnsemble([]*Transducer{m}).Search([]int32{0, 0, 2}, nil, 4) }
	if got, want := score(loaded), score(m); !reflect.DeepEqual(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
	for old, damage := range map[string]string{`"width":16`: `"width":4096`, "[0,3]": "[0,4]", "[[0]": "[[-1]"} {
		if json.Unmarshal([]byte(strings.Replace(stored, old, damage, 1)), loaded) == nil {
			t.Errorf("%s is accepted", damage)
		}
	}
}
