package bpe

import (
	"cmp"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"
)

func parse(t *testing.T, file string) (codes Codes) {
	t.Helper()
	for i, line := range strings.Split(file, "\n") {
		if err := codes.ParseLine(i+1, line); err != nil {
			t.Fatal(err)
		}
	}
	return codes
}

// The dictionary is that of Sennrich et al. 2016, Algorithm 1.
func TestLearn(t *testing.T) {
	var counts Counts
	for word, count := range map[string]int{"low": 5, "lower": 2, "newest": 6, "widest": 3} {
		counts.Add(word, count)
	}
	got := slices.Collect(Learn(&counts, 100, 6).Lines())
	want := []string{"#version: 0.2", "s t</w>", "e st</w>", "l o", "w est</w>", "n e", "ne west</w>"}
	if !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestAppendLine(t *testing.T) {
	for _, c := range []struct{ codes, line, want string }{
		{"#version: 0.2\nl o\nlo w</w>\n", "  low  lower я ", "  low lo@@ w@@ e@@ r я "},
		{"#version: 0.2\na a", "aaaa a\tb", "aa@@ a@@ a a@@ \t@@ b"},
		{"#version: 0.2\na b\nb c</w>\na b", "abc", "ab@@ c"},
		{"b </w>\na b</w>\nc a", "ab abc ca", "ab a@@ b@@ c ca"},
		{"#version: 0.2", "   ", "   "},
	} {
		if got := string(NewEncoder(parse(t, c.codes)).AppendLine(nil, c.line)); got != c.want {
			t.Errorf("%q by %q: got %q, want %q", c.line, c.codes, got, c.want)
		}
	}
}

func TestBadCodes(t *testing.T) {
	for _, line := range []string{"#version: 0.2 byte", "#version: 0.3", "a", "a b 12"} {
		if err := new(Codes).ParseLine(1, line); err == nil {
			t.Errorf("%q was accepted", line)
		}
	}
}

func letters(word string) []string {
	symbols := strings.Split(word, "")
	symbols[len(symbols)-1] += endOfWord
	return symbols
}

func mergeAll(symbols []string, m Merge) []string {
	for i := 0; i+1 < len(symbols); i++ {
		if (Merge{symbols[i], symbols[i+1]}) == m {
			symbols = slices.Replace(symbols, i, i+2, m.Left+m.Right)
		}
	}
	return symbols
}

// learnSlowly counts everything again for each merge.
func learnSlowly(text []string) (merges []Merge) {
	var words [][]string
	for _, word := range text {
		words = append(words, letters(word))
	}
	for {
		counts, best := map[Merge]int{}, Merge{}
		for _, word := range words {
			for i := range len(word) - 1 {
				m := Merge{word[i], word[i+1]}
				counts[m]++
				if cmp.Or(counts[m]-counts[best], cmp.Compare(m.Left, best.Left), cmp.Compare(m.Right, best.Right)) > 0 {
					best = m
				}
			}
		}
		if counts[best] < 2 {
			return merges
		}
		merges = append(merges, best)
		for i := range words {
			words[i] = mergeAll(words[i], best)
		}
	}
}

func applySlowly(merges []Merge, word string) []string {
	symbols := letters(word)
	for i := 0; i < len(merges); i++ {
		before := len(symbols)
		symbols = mergeAll(symbols, merges[i])
		if len(symbols) < before {
			i = -1
		}
	}
	symbols[len(symbols)-1] = strings.TrimSuffix(symbols[len(symbols)-1], endOfWord)
	return symbols
}

func TestAgreesWithTheDefinition(t *testing.T) {
	word := rapid.StringOfN(rapid.RuneFrom([]rune("aaя语")), 1, 12, -1)
	rapid.Check(t, func(t *rapid.T) {
		text := rapid.SliceOfN(word, 0, 40).Draw(t, "text")
		var counts Counts
		for _, w := range text {
			counts.Add(w, 1)
		}
		codes := Learn(&counts, 1000, 2)
		if want := learnSlowly(text); !slices.Equal(codes.Merges, want) {
			t.Fatalf("learned %q, want %q", codes.Merges, want)
		}
		codes.Merges = rapid.Permutation(codes.Merges).Draw(t, "merges")
		encoder := NewEncoder(codes)
		for _, w := range append(text, word.Draw(t, "unseen")+"z") {
			if got, want := encoder.AppendPieces(nil, w), applySlowly(codes.Merges, w); !slices.Equal(got, want) {
				t.Fatalf("cut %q into %q, want %q", w, got, want)
			}
		}
	})
}
