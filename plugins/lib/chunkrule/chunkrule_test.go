package chunkrule

import "testing"

func TestOverlappingRulesAllVote(t *testing.T) {
	// The heaviest single cut of abc is ab→XY then c→z, but more agrees with xyz.
	matches := []Match[rune]{
		{0, 2, []rune("XY"), 3}, {0, 1, []rune("x"), 1}, {1, 2, []rune("y"), 1}, {2, 3, []rune("z"), 1}, {1, 3, []rune("yz"), 2},
	}
	got := Rank([]rune("abcd"), matches, 5)
	if len(got) != 2 || string(got[0].Target) != "xyzd" || got[0].Weight != 5 || string(got[1].Target) != "XYzd" || got[1].Weight != 4 {
		t.Errorf("got %v", got)
	}
}

func TestALoneSymbolKeepsItsLikeliestRule(t *testing.T) {
	var words []Aligned
	for _, target := range "xyzwx" {
		words = append(words, Aligned{[]rune("a"), [][]int32{{target}}})
	}
	rules := Learn(words, Options{MaxLength: 2, MinProbability: 0.5})
	if len(rules) != 1 || string(rules[0].To) != "x" || rules[0].Count != 2 || rules[0].Total != 5 {
		t.Errorf("got %+v", rules)
	}
}
