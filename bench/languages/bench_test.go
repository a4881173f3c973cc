package main

import (
	"strings"
	"testing"

	"github.com/etymon-nlp/etymon/sdk/lang"
)

func TestClosestPronunciation(t *testing.T) {
	consonants := protocol{keep: "ˤ", merge: "xχ", consonants: true}
	for _, c := range []struct {
		protocol      protocol
		got, gold     string
		edits, length int
	}{
		{consonants, "x V tˤ V tʃ", "χ a tˤ tˤ í t͡ʃʰ", 0, 3},
		{consonants, "t V b", "tˤ aː b", 1, 2},
		{protocol{}, "a dʒ i", "o k/aː d ʒ i n", 1, 4},
		{protocol{keep: "ʰ\u0303"}, "k a", "kʰ ãː", 2, 2},
	} {
		var gold [][]string
		for each := range strings.SplitSeq(c.gold, "/") {
			gold = append(gold, strings.Fields(each))
		}
		if edits, length := c.protocol.closest(strings.Fields(c.got), gold); edits != c.edits || length != c.length {
			t.Errorf("%s against %s: %d edits in %d, want %d in %d", c.got, c.gold, edits, length, c.edits, c.length)
		}
	}
}

func TestStemsOfTwoLemmasAreWrong(t *testing.T) {
	// The generic reader's stem is the word in lower case.
	pairs := []inflection{{"cat", "Cat"}, {"cat", "cats"}, {"may", "may"}, {"May", "May"}}
	if right, err := new(bench).rightStems(lang.Generic("eng"), pairs, nil); right != 1 || err != nil {
		t.Errorf("%d are right (%v), want 1", right, err)
	}
}
