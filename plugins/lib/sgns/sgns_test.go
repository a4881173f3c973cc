package sgns

import (
	"errors"
	"math"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"testing"

	"github.com/etymon-nlp/etymon/plugins/lib/vec"
)

// topicalText has sentences whose words all leave one remainder modulo topics.
func topicalText(t testing.TB, topics, wordsPerTopic, sentences int) *Text {
	file, err := os.Create(filepath.Join(t.TempDir(), "tokens"))
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = file.Close() })
	text, rng := NewText(file), rand.New(rand.NewPCG(1, 1))
	zipf := rand.NewZipf(rng, 1.1, 1, uint64(wordsPerTopic-1))
	for range sentences {
		sentence, topic := make([]int32, 20), rng.IntN(topics)
		for i := range sentence {
			sentence[i] = int32(topic + topics*int(zipf.Uint64()))
		}
		if err := text.Add(sentence); err != nil {
			t.Fatal(err)
		}
	}
	return text
}

func train(t testing.TB, text *Text, o Options) Model {
	model, err := Train(t.Context(), text, o, rand.New(rand.NewPCG(2, 2)))
	if err != nil {
		t.Fatal(err)
	}
	return model
}

func TestWordsOfOneTopicEndUpTogether(t *testing.T) {
	for _, topics := range []int{2, 30} {
		model := train(t, topicalText(t, topics, 6, 40*topics), Options{Dimensions: 20})
		found, err := vec.Nearest(t.Context(), model.In, model.In, vec.Search{K: 6, Above: -1})
		if err != nil {
			t.Fatal(err)
		}
		for row, neighbours := range found {
			for _, n := range neighbours {
				if word, other := model.Words[row], model.Words[n.Row]; int(word-other)%topics != 0 {
					t.Fatalf("of %d topics: word %d is near %d", topics, word, other)
				}
			}
		}
	}
}

func TestThreadsChangeNothing(t *testing.T) {
	text := topicalText(t, 20, 50, 2000)
	one := train(t, text, Options{Dimensions: 16, Epochs: 2, Sample: 1e-3, Threads: 1})
	five := train(t, text, Options{Dimensions: 16, Epochs: 2, Sample: 1e-3, Threads: 5})
	if !slices.Equal(one.In.Data, five.In.Data) || !slices.Equal(one.Out.Data, five.Out.Data) {
		t.Error("vectors differ between 1 and 5 threads")
	}
}

func TestRareWordsGetNoRow(t *testing.T) {
	text := topicalText(t, 1, 2, 0)
	if err := text.Add([]int32{4, 2, 2, 0, 4, 4}); err != nil {
		t.Fatal(err)
	}
	if got := train(t, text, Options{MinCount: 2}).Words; !slices.Equal(got, []int32{4, 2}) {
		t.Errorf("words = %v, want [4 2]", got)
	}
	if _, err := Train(t.Context(), text, Options{MinCount: 4}, nil); !errors.Is(err, ErrNoWords) {
		t.Errorf("err = %v, want ErrNoWords", err)
	}
}

func TestAliasTableFollowsItsWeights(t *testing.T) {
	table, rng := newAliasTable([]float64{5, 0, 1, 3, 1}), rand.New(rand.NewPCG(3, 3))
	var shares [5]float64
	for range 100_000 {
		shares[table.draw(rng.Uint64())] += 1e-5
	}
	for i, want := range []float64{0.5, 0, 0.1, 0.3, 0.1} {
		if math.Abs(shares[i]-want) > 0.005 {
			t.Errorf("share of %d = %.3f, want %v", i, shares[i], want)
		}
	}
}

func BenchmarkTrain(b *testing.B) {
	text := topicalText(b, 10, 5000, 100_000)
	for b.Loop() {
		train(b, text, Options{Epochs: 1, Sample: 1e-3, MinCount: 5})
	}
	b.ReportMetric(2e6*float64(b.N)/b.Elapsed().Seconds(), "words/s")
}
