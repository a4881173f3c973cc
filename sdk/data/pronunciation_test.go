package data

import (
	"slices"
	"testing"
)

func TestEveryPronunciationOfACellIsKept(t *testing.T) {
	both := []string{"jɒt", "jɑt"}
	for _, cell := range []string{
		"/jɒt/, /jɑt/", "[jɒt] ~ [jɑt]", "/jɒt, jɑt/", "/jɒt~jɑt/", "jɒt; jɑt", "jɒt / jɑt", "jɒt/jɑt",
		"(UK) /jɒt/, (US) /jɑt/", "/jɒt/ [jɑt]", "jɒt\njɑt",
	} {
		if got := pronunciations(cell, "yacht"); !slices.Equal(got, both) {
			t.Errorf("%q gives %q", cell, got)
		}
	}
	if got := pronunciations("/wel, wel/", "well, well"); !slices.Equal(got, []string{"wel, wel"}) {
		t.Errorf("a phrase's comma gives %q", got)
	}
}
