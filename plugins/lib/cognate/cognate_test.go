package cognate

import (
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
)

func prior(t *testing.T) *Prior {
	t.Helper()
	p, err := Embedded()
	if err != nil {
		t.Fatal(err)
	}
	return p
}

func analyse(t *testing.T, task Task) *Analysis {
	t.Helper()
	a, err := prior(t).Analyse(t.Context(), task)
	if err != nil {
		t.Fatal(err)
	}
	return a
}

// An invention is a family whose history is known.
type invention struct {
	Judged
	random *rand.Rand
}

func (v *invention) coin() []string {
	var word []string
	for range 2 + v.random.IntN(2) {
		word = append(word, string("ptkbdmnslr"[v.random.IntN(10)]), string("aiueo"[v.random.IntN(5)]))
	}
	return word
}

func (v *invention) add(language, concept, set string, segments []string) int {
	v.Words, v.Sets = append(v.Words, Word{language, concept, segments}), append(v.Sets, concept+set)
	return len(v.Words) - 1
}

// laws are the sound changes of each invented language. The first letter names its branch.
var laws = map[string]string{
	"A1": "", "A2": "o u", "A3": "e i",
	"B1": "p h t k k ʔ s t l n a o", "B2": "p h t k k ʔ s t l n a o e i", "B3": "p h t k k ʔ s t l n a o b v",
}

func change(language string, word []string) []string {
	return strings.Fields(strings.NewReplacer(strings.Fields(laws[language])...).Replace(strings.Join(word, " ")))
}

// invent gives the second branch a new word for every third concept, and each language one now and then.
func invent(seed uint64, concepts int) *invention {
	v := &invention{random: rand.New(rand.NewPCG(seed, 0))}
	for c := range concepts {
		old, late := v.coin(), v.coin()
		for _, language := range []string{"A1", "A2", "A3", "B1", "B2", "B3"} {
			word, set := old, "old"
			switch {
			case v.random.IntN(10) == 0:
				word, set = v.coin(), language
			case language[0] == 'B' && c%3 == 0:
				word, set = late, "late"
			}
			v.add(language, fmt.Sprint("c", c), set, change(language, word))
		}
	}
	return v
}

func TestCorrespondencesFindWhatLikenessCannot(t *testing.T) {
	v := invent(1, 120)
	if _, _, f := BCubed(v.Sets, analyse(t, Task{Words: v.Words}).Sets); f < 0.96 {
		t.Errorf("B-cubed F is %.3f", f)
	}
	// The same changes, seen once, are no evidence.
	old := strings.Fields("p a t a s a k a")
	probe := []Word{{"A1", "probe", old}, {"B1", "probe", change("B1", old)}}
	alone, among := analyse(t, Task{Words: probe}), analyse(t, Task{Words: slices.Concat(probe, v.Words)})
	if alone.Sets[0] == alone.Sets[1] || among.Sets[0] != among.Sets[1] {
		t.Errorf("%v has the sets %v alone and %v in the list", probe, alone.Sets, among.Sets[:2])
	}
}

func TestNeitherOrderNorThreadsMatter(t *testing.T) {
	v := invent(2, 40)
	reversed := slices.Clone(v.Words)
	slices.Reverse(reversed)
	a, b := analyse(t, Task{Words: v.Words, Threads: 1}), analyse(t, Task{Words: reversed, Threads: 3})
	slices.Reverse(b.Sets)
	slices.Reverse(b.Loans)
	if _, _, f := BCubed(a.Sets, b.Sets); f < 1-1e-9 {
		t.Errorf("the sets agree to %v", f)
	}
	for i, loan := range a.Loans {
		if loan.Probability != b.Loans[i].Probability {
			t.Fatalf("word %d is a loan with %v and with %v", i, loan.Probability, b.Loans[i].Probability)
		}
	}
}

func TestALoanOfTheWholeFamilyHasForeignSounds(t *testing.T) {
	v := invent(4, 120)
	var foreign, native int
	for _, language := range []string{"A1", "A2", "A3", "B1", "B2", "B3"} {
		foreign = v.add(language, "foreign", "", strings.Fields("s t r a k t"))
		native = v.add(language, "native", "", change(language, strings.Fields("s a t a r a")))
	}
	a := analyse(t, Task{Words: v.Words})
	if got := a.Loans[foreign]; got.Probability < LikelyLoan || got.Reason != ForeignSounds || a.Loans[native].Probability > 0.15 {
		t.Errorf("the loan is %+v, and the heir %+v", got, a.Loans[native])
	}
}

func TestAShortListMakesNoSoundForeign(t *testing.T) {
	a := analyse(t, Task{Words: words("ear", "t a l i ŋ a", "t a r i ŋ a", "t ə l i ŋ a")})
	if a.Loans[0].Probability >= LikelyLoan {
		t.Errorf("it is %+v", a.Loans[0])
	}
}

func TestLoansBreakThePattern(t *testing.T) {
	v := invent(4, 120)
	for c := range 120 {
		v.add("X", fmt.Sprint("c", c), "X", v.closed())
	}
	// B2 and X take a word of the first branch as it is, and the rest of B have their own.
	lent, own := strings.Fields("p a s a t a l a"), strings.Fields("m u r i")
	source := v.add("A1", "lent", "", lent)
	v.add("A2", "lent", "", lent)
	v.add("A3", "lent", "", lent)
	heir := v.add("B1", "lent", "own", own)
	v.add("B3", "lent", "own", own)
	within, across := v.add("B2", "lent", "", lent), v.add("X", "lent", "", lent)

	a := analyse(t, Task{Words: v.Words})
	if !a.Related("A1", "B3") || a.Related("A1", "X") || len(a.Estimated) != 7 {
		t.Fatalf("the families are %v, estimated for %v", a.Families, a.Estimated)
	}
	for word, want := range map[int]bool{source: false, heir: false, within: true, across: true} {
		if got := a.Loans[word]; got.Probability > 0.5 != want {
			t.Errorf("%v: %+v", v.Words[word], got)
		}
	}
	if a.Loans[across].Reason != CrossesFamilies || a.Xenologs[across] == 0 || a.Xenologs[across] != a.Xenologs[source] || a.Xenologs[heir] != 0 {
		t.Errorf("%+v, with the xenologs %v", a.Loans[across], a.Xenologs[source:])
	}
	if claimed := slices.DeleteFunc(slices.Clone(a.Loans[:source]), func(l Loan) bool { return l.Probability < 0.5 }); len(claimed) > 8 {
		t.Errorf("%d of %d words that are no loans are called so", len(claimed), source)
	}
	if got := analyse(t, Task{Words: v.Words, Reconstructed: map[string]bool{"B2": true}}).Loans[within]; got.Probability > 0.5 {
		t.Errorf("a proto-language borrows from its family: %+v", got)
	}
	given := analyse(t, Task{Words: v.Words, Families: map[string]string{"A1": "F", "A2": "F", "A3": "F", "B1": "F", "B2": "F", "B3": "F", "X": "G"}})
	if given.Sets[across] == given.Sets[source] || given.Xenologs[across] != given.Xenologs[source] || given.Estimated != nil {
		t.Errorf("with families given, the sets are %v and the xenologs %v", given.Sets[source:], given.Xenologs[source:])
	}
}

func words(concept string, forms ...string) (all []Word) {
	for k, form := range forms {
		all = append(all, Word{fmt.Sprint("L", k), concept, strings.Fields(form)})
	}
	return all
}

func TestKnownSetsAreKeptAndTheRestJoinThem(t *testing.T) {
	list := words("hand", "m a n u", "m a n u", "k o r s i", "k o r s e")
	if got := analyse(t, Task{Words: list, Known: []string{"a", "b", "b", ""}}).Sets; got[0] == got[1] || got[1] != got[2] {
		t.Errorf("the sets are %v", got)
	}
	if got := analyse(t, Task{Words: list, Known: []string{"a", "c", "b", ""}}).Sets; !slices.Equal(got, []int{1, 2, 3, 3}) {
		t.Errorf("the sets are %v", got)
	}
}

func TestPartialCognatesAndRoots(t *testing.T) {
	list := slices.Concat(words("tear", "m a t a + w a i r", "m a t a + l u h u k", "l u h u k", "s o p e + l u h u k"), words("", "m a t a"))
	a := analyse(t, Task{Words: list})
	if want := [][]int{{1, 2}, {1, 3}, {3}, {4, 3}, {5}}; !slices.EqualFunc(a.Parts, want, slices.Equal) {
		t.Errorf("the morphemes have the sets %v", a.Parts)
	}
	if !slices.Equal(a.Sets, []int{1, 2, 2, 2, 3}) {
		t.Errorf("the words have the sets %v", a.Sets)
	}
	for form, want := range map[string][][2]int{"a + + b c +": {{0, 1}, {3, 5}}, "m a ⁵⁵ l i ²¹ n": {{0, 3}, {3, 6}, {6, 7}}, "m a ⁵⁵ l i + n": {{0, 5}, {6, 7}}, "+": nil} {
		if got := Morphemes(strings.Fields(form)); !slices.Equal(got, want) {
			t.Errorf("%s has the morphemes %v", form, got)
		}
	}
}

func TestExtremeWordsGiveNumbers(t *testing.T) {
	long := strings.Repeat("k a t u m i s o l e ", MaxSegments/10)
	a := analyse(t, Task{Words: words("x", long, long, "a", "⁵⁵", "水 火", "+", long+"k", strings.Repeat("ʘ ", MaxSegments))})
	if a.Sets[0] != a.Sets[1] || a.Sets[0] == a.Sets[6] {
		t.Errorf("the sets are %v", a.Sets)
	}
	for i, loan := range a.Loans {
		if math.IsNaN(loan.Probability) || loan.Probability < 0 || loan.Probability > 1 {
			t.Errorf("word %d: %v", i, loan)
		}
	}
	if err := CheckSize(slices.Repeat(words("x", "a"), MaxWordsForConcept+1)); err == nil {
		t.Error("a concept past the limit was taken")
	}
}

func TestIsBasic(t *testing.T) {
	for concept, want := range map[string]bool{
		"the eye": true, "1_i": true, "to drink": true, "FLESH OR MEAT": true, "fly (insect)": true, "eyelid": false, "water buffalo": false, "12": false, "": false,
	} {
		if IsBasic(concept) != want {
			t.Errorf("%q: %v", concept, !want)
		}
	}
}

func TestTrainingRepeatsAndLearns(t *testing.T) {
	lists, alignments := []Judged{invent(4, 30).Judged, invent(5, 30).Judged}, [][][]string{rows("p a t a", "h o - o", "p a t -")}
	quick := Effort{AlignmentSteps: 200, CognacySteps: 3000, Epochs: 20}
	first, err := Train(t.Context(), lists, alignments, quick)
	if err != nil {
		t.Fatal(err)
	}
	second, _ := Train(t.Context(), lists, alignments, quick)
	if !slices.Equal(first.Bytes(), second.Bytes()) || len(first.Bytes()) != len(embedded) {
		t.Error("two trainings differ, or do not fit the embedded prior")
	}
	unseen := invent(6, 30)
	a, _ := first.Analyse(t.Context(), Task{Words: unseen.Words})
	if _, _, f := BCubed(unseen.Sets, a.Sets); f < 0.9 {
		t.Errorf("B-cubed F is %.3f", f)
	}
}

func TestOnlyWordsOfTwoLanguagesShareAConcept(t *testing.T) {
	hand := words("hand", "m a n o", "m a n")
	synonyms := []Word{hand[0], hand[0]}
	unrelated := []Word{hand[0], words("foot", "p e", "p i e")[1]}
	if !SharesConcept(hand) || SharesConcept(synonyms) || SharesConcept(unrelated) {
		t.Errorf("got %t for two languages, %t for synonyms and %t for two concepts", SharesConcept(hand), SharesConcept(synonyms), SharesConcept(unrelated))
	}
}

func TestWordsWithoutAConceptCountTowardsNoLimit(t *testing.T) {
	if err := CheckSize(slices.Repeat(words("", "m a"), MaxWordsForConcept+1)); err != nil {
		t.Error(err)
	}
	if CheckSize(slices.Repeat(words("hand", "m a"), MaxWordsForConcept+1)) == nil {
		t.Error("too many words for one concept were accepted")
	}
}

func TestSoundsHaveTheRolesOfTheirPlaces(t *testing.T) {
	var got []role
	for _, s := range newInventory().form(strings.Fields("p r a t e n k o s"), false) {
		got = append(got, s.role)
	}
	want := []role{firstConsonant, firstCluster, firstVowel, betweenVowels, innerVowel, coda}
	if !slices.Equal(got[:len(want)], want) || got[len(got)-1] != lastConsonant {
		t.Errorf("the roles are %v, want %v first", got, want)
	}
}

func TestSplitLetters(t *testing.T) {
	for spelling, want := range map[string]string{"*ˈMata": "m a t a", "iʻa": "i ʔ a", "'ao-ʻe": "ʔ a o + ʔ e", "kʼa": "kʼ a", "'ma": "' m a", "ʻā": "ʔ ā"} {
		if got := strings.Join(SplitLetters(spelling), " "); got != want {
			t.Errorf("%s gives %q, want %q", spelling, got, want)
		}
	}
}

func TestAPrefixOfManyConceptsIsNoRoot(t *testing.T) {
	// Three words have the same prefix, each before a root of its own.
	m := &morphology{Analysis: &Analysis{Sets: []int{1, 2, 1, 3, 1, 4}}, of: [][]int{{0, 1}, {2, 3}, {4, 5}}}
	if got := m.roots([]int{0, 1, 2}, []float64{0.4, 1, 0.4, 1, 0.4, 1}); !slices.Equal(got, []int{1, 3, 5}) {
		t.Errorf("the roots are %v", got)
	}
}
