package cognate

import (
	"math"
	"math/rand/v2"
	"reflect"
	"slices"
	"strings"
	"testing"
)

func rows(lines ...string) (all [][]string) {
	for _, line := range lines {
		all = append(all, strings.Fields(line))
	}
	return all
}

func TestAlign(t *testing.T) {
	for _, want := range [][][]string{
		rows("n o k t e", "n o - tː e", "n a x t -", "n u i t -"),
		rows("- s k o l a", "e s k o l a", "e - k ɔ l -", "- s k o l a"),
		rows("m a ⁵⁵ + ts i ²¹", "m o ³³ - - - -"),
	} {
		var words [][]string
		for _, row := range want {
			words = append(words, WithoutGaps(row))
		}
		got, err := prior(t).Align(t.Context(), [][][]string{words}, 1)
		if err != nil || !reflect.DeepEqual(got[0], want) {
			t.Errorf("got %v, %v; want %v", got, err, want)
		}
	}
}

func TestAlignmentsKeepEverySoundAndHaveNoEmptyColumn(t *testing.T) {
	random, sounds := rand.New(rand.NewPCG(1, 1)), strings.Fields("p t k a i u n + ⁵⁵ 水")
	sets := make([][][]string, 200)
	for k := range sets {
		for range 1 + random.IntN(6) {
			var word []string
			for range 1 + random.IntN(7) {
				word = append(word, sounds[random.IntN(len(sounds))])
			}
			sets[k] = append(sets[k], word)
		}
	}
	alignments, _ := prior(t).Align(t.Context(), sets, 2)
	for k, aligned := range alignments {
		for r, row := range aligned {
			if !slices.Equal(WithoutGaps(row), sets[k][r]) || len(row) != len(columnsOf(aligned)) {
				t.Fatalf("%v became %v", sets[k], aligned)
			}
		}
	}
}

// paths sums the odds of the alignments one by one, leaving out those that match a[x] with b[y].
func paths(l *lattice, i, j int, afterMatch bool, x, y int) (sum float64) {
	if i == l.n && j == l.m {
		return 1
	}
	if i < l.n && j < l.m && (i != x || j != y) {
		sum = l.match[i*l.m+j] * paths(l, i+1, j+1, true, x, y)
		if afterMatch {
			sum *= l.run
		}
	}
	if i < l.n {
		sum += l.gapA[i][l.b.zoneAt(j)] * paths(l, i+1, j, false, x, y)
	}
	if j < l.m {
		sum += l.gapB[j][l.a.zoneAt(i)] * paths(l, i, j+1, false, x, y)
	}
	return sum
}

func TestLatticeSumsEveryAlignment(t *testing.T) {
	v, e := newInventory(), prior(t).cognacy
	a, b := v.form(strings.Fields("k a + t u"), false), v.form(strings.Fields("a d o s"), false)
	var l lattice
	total := e.aligner(v).fill(&l, e.weigh(a), e.weigh(b))
	l.backward()
	if want := paths(&l, 0, 0, false, -1, -1); math.Abs(total/want-1) > 1e-9 {
		t.Fatalf("the odds are %v, not %v", total, want)
	}
	for i := range a {
		fate := l.droppedA(i, l.m)
		for j := range b {
			fate += l.matched(i, j) + l.droppedA(i, j)
			if want := 1 - paths(&l, 0, 0, false, i, j)/total; math.Abs(l.matched(i, j)-want) > 1e-9 {
				t.Errorf("%d matches %d with %v, not %v", i, j, l.matched(i, j), want)
			}
		}
		if math.Abs(fate-1) > 1e-9 {
			t.Errorf("the fates of %d sum to %v", i, fate)
		}
	}
	// Training must see the odds that the aligner does.
	trainer := editTrainer{edits: e}
	trainer.fill(editExample{inventory: v, a: a, b: b})
	if got := trainer.lattice.forward(); math.Abs(got/total-1) > 1e-4 {
		t.Errorf("training has the odds %v, not %v", got, total)
	}
}

func TestAverageLinkage(t *testing.T) {
	s := newSquare(4)
	s.set(1, 3, 0.875)
	s.set(0, 1, 0.75)
	s.set(0, 3, 0.25)
	s.set(2, 3, 0.375)
	merges := averageLinkage(s)
	if want := []merge{{1, 3, 0.875}, {0, 1, 0.5}}; !slices.Equal(merges[:2], want) || math.Abs(float64(merges[2].similarity)-0.125) > 1e-6 {
		t.Errorf("the merges are %v", merges)
	}
	if got := cut(merges, 4, 0.5); !slices.Equal(got, []int{0, 0, 2, 0}) {
		t.Errorf("the clusters are %v", got)
	}
}

// Two languages have one word. Either both kept it, or one or both gained it.
func TestInheritanceOnTheSmallestTree(t *testing.T) {
	const share, gain = 0.5, 0.1
	kinship := newSquare(2)
	kinship.set(0, 1, share)
	var got, kept, all float64
	newHistory(newTree(kinship), [][]int{{0}, {0}}, 1, gain).inheritance(0, func(_, _ int, p float64) { got += p })
	for _, rate := range conceptRates {
		r := math.Pow(share, rate/2)
		kept += gain * r * r
		held, gained := r+(1-r)*gain, (1-r)*gain
		all += gain*held*held + gained*gained
	}
	if math.Abs(got-kept/all) > 1e-6 {
		t.Errorf("got %v, want %v", got, kept/all)
	}
}

func TestPatterns(t *testing.T) {
	got := Patterns([]Aligned{
		{[]string{"la", "en", "de"}, rows("p e d", "f u t", "f u s")},
		{[]string{"la", "en"}, rows("p i s k", "f i ʃ -")},
		{[]string{"en", "de"}, rows("f o t", "p a s")},
		{[]string{"la"}, rows("p")},
	})
	want := []Pattern{
		{map[string]string{"la": "p", "en": "f", "de": "f"}, []Site{{0, 0}, {1, 0}}},
		{map[string]string{"la": "d", "en": "t", "de": "s"}, []Site{{0, 2}, {2, 2}}},
	}
	if !reflect.DeepEqual(got, want) {
		t.Errorf("got %v", got)
	}
}

func TestScores(t *testing.T) {
	// Precision is (1 + 1 + 1/2 + 1/2) / 4, and recall (2/3 + 2/3 + 1/3 + 1) / 4.
	if p, r, f := BCubed([]string{"a", "a", "a", "b"}, []int{1, 1, 2, 2}); math.Abs(p-0.75)+math.Abs(r-2.0/3)+math.Abs(f-12.0/17) > 1e-9 {
		t.Errorf("B-cubed: %v, %v, %v", p, r, f)
	}
	// Two columns are right, of three that are wanted and four that are given.
	if got := ColumnScore(rows("k a t", "k a -"), rows("k a t -", "k - - a")); math.Abs(got-4.0/7) > 1e-9 {
		t.Errorf("the column score is %v", got)
	}
}
