package editdist

import (
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"
)

func split(s string) []string { return strings.Split(s, "") }

func flat(from, to string) float64 {
	if from == to {
		return 0
	}
	return 4
}

func TestCountedDistances(t *testing.T) {
	for _, c := range []struct {
		word, etymon string
		plain, pred  int
	}{
		{"kitten", "sitting", 3, 3},
		{"kitablar", "kitab", 3, 0},
		{"kitab", "kitablar", 3, 3},
		{"doxturgha", "doktor", 5, 2},
		{"", "abc", 3, 3},
		{"abc", "", 3, 0},
	} {
		a, b := []rune(c.word), []rune(c.etymon)
		if plain, pred := Levenshtein(a, b), PRED(a, b); plain != c.plain || pred != c.pred {
			t.Errorf("%q, %q: got %d and %d, want %d and %d", c.word, c.etymon, plain, pred, c.plain, c.pred)
		}
	}
}

func finalDevoicing() *Model {
	var pairs []Pair
	for _, p := range []string{"bab bap", "dab dap", "bad bad", "abab abap", "bib bip", "dib dip", "badib badip", "biba biba"} {
		from, to, _ := strings.Cut(p, " ")
		pairs = append(pairs, Pair{Source: split(from), Target: split(to), Weight: 3})
	}
	return New(split("abdip"), flat, Options{}).Learn(pairs, 4)
}

func TestLearnsAChangeInItsContext(t *testing.T) {
	m := finalDevoicing()
	right := m.Cost(split("bidab"), split("bidap"))
	for _, wrong := range []string{"bidab", "pidap", "pidab"} {
		if cost := m.Cost(split("bidab"), split(wrong)); cost < right+1 {
			t.Errorf("%s costs %.2f, but bidap %.2f", wrong, cost, right)
		}
	}
	want := []Edit{{"d", "d"}, {"a", Gap}, {"i", "i"}, {"b", "p"}}
	if got := m.Align(split("daib"), split("dip")); !slices.Equal(got, want) {
		t.Errorf("alignment %v, want %v", got, want)
	}
	list := m.Correspondences(1)
	i := slices.IndexFunc(list, func(c Correspondence) bool { return c.Edit == Edit{"b", "p"} })
	if i < 0 || math.Abs(list[i].Count-18) > 0.2 || math.Abs(list[i].Share-6.0/13) > 0.01 {
		t.Errorf("want b → p 18 times in 39, got %v", list)
	}
}

func TestTargetsOfAWordSumToOne(t *testing.T) {
	m := finalDevoicing()
	total := 0.0
	var visit func(word []string)
	visit = func(word []string) {
		total += math.Exp(-m.Cost(split("ab"), word))
		if len(word) < 5 {
			for _, s := range m.Targets() {
				visit(append(word, s))
			}
		}
	}
	visit(nil)
	if math.Abs(total-1) > 1e-3 {
		t.Errorf("sum = %v", total)
	}
}

func TestWideSearchIsExact(t *testing.T) {
	m := finalDevoicing()
	word := rapid.SliceOfN(rapid.SampledFrom(split("abdipx")), 0, 5)
	rapid.Check(t, func(t *rapid.T) {
		var entries []Entry
		target, mass, total := word.Draw(t, "word"), 0.0, 0.0
		for i, w := range rapid.SliceOfN(word, 1, 12).Draw(t, "lexicon") {
			entries = append(entries, Entry{w, float64(i + 1)})
			mass += float64(i + 1)
		}
		s := m.Index(NewLexicon(entries)).Searcher()
		s.Beam, s.Width = math.Inf(1), math.MaxInt
		got := s.Search(target, len(entries))
		if len(got.Matches) != len(entries) {
			t.Fatalf("%d matches", len(got.Matches))
		}
		for _, match := range got.Matches {
			e := entries[match.Entry]
			want := m.Cost(e.Segments, target) - math.Log(e.Weight/mass)
			total += math.Exp(-want)
			if math.Abs(match.Cost-want) > 1e-4 {
				t.Fatalf("%v costs %v, want %v", e, match.Cost, want)
			}
		}
		if all := got.Prefixes[len(target)]; math.Abs(all+math.Log(total)) > 1e-4 {
			t.Fatalf("all entries cost %v, want %v", all, -math.Log(total))
		}
	})
}

func randomLexicon(size int) (*Searcher, []Entry) {
	letters, random := split("abcdefghijklmnopqrst"), rand.New(rand.NewPCG(1, 2))
	entries := make([]Entry, size)
	for i := range entries {
		entries[i].Weight = 1
		for range 6 + random.IntN(4) {
			entries[i].Segments = append(entries[i].Segments, letters[random.IntN(len(letters))])
		}
	}
	prior := func(from, to string) float64 { return 1.5 * flat(from, to) }
	return New(letters, prior, Options{}).Index(NewLexicon(entries)).Searcher(), entries
}

func TestBeamFindsAChangedWord(t *testing.T) {
	s, entries := randomLexicon(5000)
	for i, e := range entries[:200] {
		word := slices.Clone(e.Segments)
		word[i%len(word)] = "a"
		if got := s.Search(word, 1).Matches; len(got) != 1 || got[0].Entry != i {
			t.Errorf("%v: got %v, want entry %d", word, got, i)
		}
	}
}

func BenchmarkSearch(b *testing.B) {
	s, entries := randomLexicon(50000)
	for i := 0; b.Loop(); i++ {
		s.Search(entries[i%len(entries)].Segments, 10)
	}
}

func TestSimilarities(t *testing.T) {
	// They share the runs do, to, or and tor, and the subsequence dotor.
	a, b := []rune("doxtor"), []rune("doktors")
	if common, weighted := CommonSubsequence(a, b), WCS(a, b); common != 5 || weighted != 9 {
		t.Errorf("got %d and %d, want 5 and 9", common, weighted)
	}
	if dice, jaccard, overlap := Overlaps(a, b); dice != 6.0/11 || jaccard != 3.0/8 || overlap != 3.0/5 {
		t.Errorf("got %v, %v and %v", dice, jaccard, overlap)
	}
}
