package editdist

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"pgregory.net/rapid"
)

func drawWords(t *rapid.T, letters string, longest, most int) [][]string {
	letter := rapid.Map(rapid.RuneFrom([]rune(letters)), func(r rune) string { return string(r) })
	return rapid.SliceOfN(rapid.SliceOfN(letter, 0, longest), 1, most).Draw(t, "words")
}

func drawEntries(t *rapid.T, longest int) (entries []Entry) {
	for _, word := range drawWords(t, "abc", longest, 60) {
		entries = append(entries, Entry{word, float64(rapid.IntRange(1, 50).Draw(t, "weight"))})
	}
	return entries
}

func TestNearestMatchesAPlainScan(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		longest := rapid.SampledFrom([]int{0, 4, 8, 70}).Draw(t, "longest")
		entries, k := drawEntries(t, longest), rapid.IntRange(1, 5).Draw(t, "k")
		words := slices.Repeat(drawWords(t, "abd#", longest, 30), 5)
		for w, got := range NewLexicon(entries).Nearest(words, k) {
			var want []Match
			for i, e := range entries {
				want = append(want, Match{i, float64(Levenshtein(words[w], e.Segments))})
			}
			slices.SortFunc(want, Match.compare)
			if !slices.Equal(got, want[:min(k, len(want))]) {
				t.Fatalf("%v: got %v, want the first of %v", words[w], got, want)
			}
		}
	})
}

func TestBestMissesNothing(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		entries, words, k := drawEntries(t, 6), drawWords(t, "abxy", 6, 8), rapid.IntRange(1, 5).Draw(t, "k")
		var pairs []Pair
		for i, word := range words {
			pairs = append(pairs, Pair{entries[i%len(entries)].Segments, word, 20})
		}
		gap := rapid.Float64Range(1, 6).Draw(t, "gap") // cheap gaps spread the chance over many alignments
		prior := func(from, to string) float64 { return gap * float64(Levenshtein([]byte(from), []byte(to))) }
		model := New([]string{"a", "b", "x"}, prior, Options{}).Learn(pairs, rapid.IntRange(0, 2).Draw(t, "rounds"))
		index, total := model.Index(NewLexicon(entries)), 0.0
		for _, e := range entries {
			total += e.Weight
		}
		slices.SortFunc(words, slices.Compare)
		for w, got := range index.Best(words, k) {
			word := words[w]
			var costs []float64
			for _, e := range entries {
				costs = append(costs, model.Cost(e.Segments, word)-math.Log(e.Weight/total))
			}
			least := slices.Sorted(slices.Values(costs))
			if scanned := index.Scan(word, k); !slices.Equal(got, scanned) || len(got) != min(k, len(entries)) {
				t.Fatalf("%v: got %v, and by scanning %v", word, got, scanned)
			}
			for rank, m := range got {
				if math.Abs(m.Cost-costs[m.Entry]) > 1e-4 || math.Abs(m.Cost-least[rank]) > 1e-4 {
					t.Fatalf("%v: got %v of %v", word, got, costs)
				}
			}
		}
	})
}

// The chances of long words are far below the least float32, and near ties are closer than its precision.
func TestBestIsExactWhereItsScreenIsNot(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	draw := func(length int) (word []string) {
		for range length {
			word = append(word, string(rune('a'+random.IntN(20))))
		}
		return word
	}
	model := New(draw(200), func(from, to string) float64 { return 7 * float64(Levenshtein([]byte(from), []byte(to))) }, Options{})
	for _, length := range []int{2, 15, 25, 30, 60} {
		var entries []Entry
		for range 200 {
			entries = append(entries, Entry{draw(length), 1 + 1e-8*random.Float64()})
		}
		index, word := model.Index(NewLexicon(entries)), draw(length)
		if got, want := index.Best([][]string{word}, 5)[0], index.Scan(word, 5); !slices.Equal(got, want) || len(got) != 5 {
			t.Errorf("%d segments: got %v, and by scanning %v", length, got, want)
		}
	}
}
