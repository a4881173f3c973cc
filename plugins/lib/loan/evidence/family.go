package evidence

import (
	"cmp"
	"maps"
	"math"
	"slices"
	"strings"

	"github.com/etymon-nlp/etymon/plugins/lib/loan/match"
)

// FamilyTraits are how the corpus's words go on from a word, whole or less its last
// letters. What else a root takes tells a verb, or a productive native noun, from
// letters that only happen to open a loan.
func FamilyTraits(l *match.List) Traits {
	f := families{known: map[string]continuations{}}
	for i, w := range l.Background {
		if w.Count > 0 {
			f.stems = append(f.stems, &l.Background[i])
		}
	}
	slices.SortFunc(f.stems, func(a, b *match.Word) int { return strings.Compare(a.Spelling, b.Spelling) })
	return func(traits []Trait, l *match.List, word int) []Trait {
		const longestEnding, shortestRoot, most = 4, 3, 4
		letters := []rune(l.Words[word].Spelling)
		for cut := 0; len(f.stems) > 0 && cut <= max(0, min(longestEnding, len(letters)-shortestRoot)); cut++ {
			ending := string(letters[len(letters)-cut:])
			next := f.after(string(letters[:len(letters)-cut]))
			traits = append(traits, Trait{Key(byte(min(3, int(math.Log1p(float64(next.kinds))))), ending), 1})
			for _, other := range next.commonest[:min(len(next.commonest), most)] {
				if cut == 0 || !strings.HasPrefix(other, string(letters[len(letters)-cut])) {
					traits = append(traits, Trait{Key('0'+byte(cut), other), 1})
				}
			}
		}
		return traits
	}
}

type families struct {
	stems []*match.Word // sorted
	known map[string]continuations
}

// continuations are the letters that follow a root, in other stems or as its own endings.
type continuations struct {
	commonest []string
	kinds     int
}

func (f *families) after(root string) continuations {
	if c, ok := f.known[root]; ok {
		return c
	}
	const letters, endingWorth, mostStems = 3, 2, 200
	opening := func(s string) string { return string([]rune(s + "   ")[:letters]) }
	counts := map[string]int{}
	from, _ := slices.BinarySearchFunc(f.stems, root, func(w *match.Word, root string) int { return strings.Compare(w.Spelling, root) })
	for _, stem := range f.stems[from:min(len(f.stems), from+mostStems)] {
		rest, ok := strings.CutPrefix(stem.Spelling, root)
		if !ok {
			break
		}
		if rest != "" {
			counts[opening(rest)]++
			continue
		}
		for _, trait := range stem.Traits {
			counts[opening(strings.TrimPrefix(trait, "-"))] += endingWorth
		}
	}
	commonest := slices.SortedFunc(maps.Keys(counts), func(a, b string) int { return cmp.Or(counts[b]-counts[a], strings.Compare(a, b)) })
	f.known[root] = continuations{commonest, len(counts)}
	return f.known[root]
}
