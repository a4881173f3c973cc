package cognate

import (
	"fmt"
	"testing"
)

// twoBranches invents two groups of three languages that share a third of their words, and
// a stranger. Both groups have the same word for the concepts that shares picks.
func twoBranches(concepts int, shares func(concept int) bool) Task {
	v, basic := invent(13, 0), map[string]bool{}
	for c := range concepts {
		concept, east, west := fmt.Sprint("c", c), v.coin(), v.coin()
		if shares(c) {
			west = east
		}
		for member := range 3 {
			if member > 0 && c%3 > 0 && !shares(c) {
				east, west = v.coin(), v.coin()
			}
			v.add(fmt.Sprint("east", member), concept, "", east)
			v.add(fmt.Sprint("west", member), concept, "", west)
		}
		v.add("stranger", concept, "", v.coin())
		basic[concept] = c < 40
	}
	return Task{Words: v.Words, Basic: basic}
}

func TestAFewBasicWordsJoinDistantBranches(t *testing.T) {
	task := twoBranches(40, func(c int) bool { return c < 4 })
	if a := analyse(t, task); !a.Related("east0", "west2") || a.Related("east0", "stranger") {
		t.Errorf("the families are %v", a.Families)
	}
	task.Families = map[string]string{"east0": "East", "west0": "West"}
	if a := analyse(t, task); a.Families["east1"] != "East" || a.Families["west1"] != "West" {
		t.Errorf("with two given, the families are %v", a.Families)
	}
}

func TestContactJoinsNoBranches(t *testing.T) {
	if a := analyse(t, twoBranches(120, func(c int) bool { return c < 4 || c >= 80 })); a.Related("east0", "west0") {
		t.Errorf("the families are %v", a.Families)
	}
}
