package cognate

import (
	"fmt"
	"slices"
	"strings"
	"testing"
)

// closed coins a word with clusters and a final consonant, which [invention.coin] never makes.
func (v *invention) closed() []string {
	return slices.Concat([]string{"s"}, v.coin()[:4], []string{string("nlr"[v.random.IntN(3)]), "t"})
}

func TestOneLanguageMayLendToAWholeFamily(t *testing.T) {
	v := invent(7, 120)
	families := map[string]string{"X": "X"}
	for c := range 120 {
		v.add("X", fmt.Sprint("c", c), "X", v.closed())
	}
	var lent, taken []int
	for c := range 20 {
		concept, word := fmt.Sprint("lent", c), v.closed()
		lent = append(lent, v.add("X", concept, "", word))
		for _, language := range []string{"A1", "A2", "A3", "B1", "B2", "B3"} {
			taken, families[language] = append(taken, v.add(language, concept, "", word)), "F"
		}
	}
	a := analyse(t, Task{Words: v.Words, Families: families})
	for _, i := range lent {
		if a.Loans[i].Probability >= LikelyLoan {
			t.Errorf("the lender's %v is %+v", v.Words[i], a.Loans[i])
		}
	}
	for _, i := range taken {
		if a.Loans[i].Probability < LikelyLoan {
			t.Errorf("the borrower's %v is %+v", v.Words[i], a.Loans[i])
		}
	}
}

func TestARepairedWordIsTheLoan(t *testing.T) {
	v := invent(8, 0)
	for c := range 150 {
		v.add("open", fmt.Sprint("c", c), "", v.coin())
		v.add("closed", fmt.Sprint("c", c), "", v.closed())
	}
	first := len(v.Words)
	for c := range 20 {
		// The borrower parts the clusters with vowels, so its word looks wholly native.
		word := v.closed()
		v.add("closed", fmt.Sprint("lent", c), "", word)
		v.add("open", fmt.Sprint("lent", c), "", slices.Concat([]string{"s", "i"}, word[1:6], []string{"i", "t", "i"}))
	}
	a := analyse(t, Task{Words: v.Words, Families: map[string]string{"open": "O", "closed": "C"}})
	right := 0
	for i := first; i < len(v.Words); i += 2 {
		right += int(indicator(a.Loans[i].Probability < LikelyLoan && a.Loans[i+1].Probability >= LikelyLoan && a.Loans[i+1].Source == i))
	}
	if right < 18 {
		t.Errorf("%d of 20 loans are traced to their source", right)
	}
}

func TestNoChainOfSourcesRunsInACircle(t *testing.T) {
	// Three unrelated languages have one word, and nothing tells which had it first.
	list := words("tea", "tʃ a j n i k", "tʃ a j n i k", "tʃ a j n i k")
	a := analyse(t, Task{Words: list, Families: map[string]string{"L0": "a", "L1": "b", "L2": "c"}})
	for i, loan := range a.Loans {
		if loan.Probability < LikelyLoan || loan.Source >= 0 || loan.Reason != CrossesFamilies {
			t.Errorf("word %d is %+v", i, loan)
		}
	}
	v := invent(9, 120)
	a = analyse(t, Task{Words: v.Words})
	for i := range a.Loans {
		for steps, at := 0, i; at >= 0; steps, at = steps+1, a.Loans[at].Source {
			if steps > len(laws) {
				t.Fatalf("the sources of %v never end", v.Words[i])
			}
		}
	}
}

func TestAnotherFamilyChangesNoSet(t *testing.T) {
	v, other := invent(10, 60), invent(11, 60)
	both, families := slices.Clone(v.Words), map[string]string{}
	for _, w := range other.Words {
		both = append(both, Word{strings.ToLower(w.Language), w.Concept, w.Segments})
		families[w.Language], families[strings.ToLower(w.Language)] = "upper", "lower"
	}
	alone, beside := analyse(t, Task{Words: v.Words, Families: families}), analyse(t, Task{Words: both, Families: families})
	if !slices.Equal(alone.Sets, beside.Sets[:len(v.Words)]) || alone.Link(0, 1) != beside.Link(0, 1) {
		t.Errorf("the sets are %v alone, and %v beside another family", alone.Sets, beside.Sets[:len(v.Words)])
	}
}

func TestABasicWordIsNoLoanBetweenFamiliesThatWereOnlyEstimated(t *testing.T) {
	v := invent(12, 120)
	for c := range 120 {
		v.add("X", fmt.Sprint("c", c), "X", v.closed())
	}
	for _, language := range []string{"A1", "A2", "A3", "B1", "B2", "B3"} {
		v.add(language, "eye", "", change(language, strings.Fields("m a t a r u")))
	}
	shared, basic := v.add("X", "eye", "", strings.Fields("m a t a r u")), map[string]bool{"eye": true}
	estimated := analyse(t, Task{Words: v.Words, Basic: basic})
	given := analyse(t, Task{Words: v.Words, Basic: basic, Families: estimated.Families})
	if estimated.Related("X", "A1") || estimated.Loans[shared].Probability >= LikelyLoan || given.Loans[shared].Probability < LikelyLoan {
		t.Errorf("it is %+v between estimated families, and %+v between given ones", estimated.Loans[shared], given.Loans[shared])
	}
}

func TestAKnownLenderIsTheSource(t *testing.T) {
	list := words("tea", "tʃ a j n i k", "tʃ a j n i k")
	for lender, borrower := range []int{1, 0} {
		a := analyse(t, Task{
			Words: list, Families: map[string]string{"L0": "a", "L1": "b"},
			Lenders: map[string][]string{list[borrower].Language: {list[lender].Language}},
		})
		if a.Loans[lender].Probability >= LikelyLoan || a.Loans[borrower].Source != lender {
			t.Errorf("with word %d the lender's, the loans are %+v", lender, a.Loans)
		}
	}
}
