package meaning

import (
	"slices"
	"strings"
	"testing"
)

func TestSenses(t *testing.T) {
	for gloss, want := range map[string][]string{
		"":                             nil,
		"The Palm Tree":                {"palm tree"},
		"to run, to flee; to run":      {"run", "flee"},
		"cup or glass":                 {"cup", "glass"},
		"bank (of a river, or a lake)": {"bank"},
		"(unclosed; door":              {"door"},
		"berries / doors / gas":        {"berry", "door", "gas"},
		"or":                           {"or"},
		"I refuse, I am able; I":       {"refuse", "able", "i"},
		"in":                           {"in"},
		"hot. Antonym: cold":           {"hot"},
		"كتاب، دفتر":                   {"كتاب", "دفتر"},
	} {
		same := func(sense Sense, words string) bool {
			return slices.EqualFunc(sense, strings.Fields(words), func(term Term, word string) bool { return term == termOf(word) })
		}
		if got := Senses(gloss); !slices.EqualFunc(got, want, same) {
			t.Errorf("%q has the senses %v, want those of %q", gloss, got, want)
		}
	}
}
