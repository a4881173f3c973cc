package lang_test

import (
	"fmt"
	"testing"

	"github.com/etymon-nlp/etymon/sdk/lang"
)

func TestMeasureCountsEditsToTheClosestPronunciation(t *testing.T) {
	got, err := lang.Measure(lang.Generic("qaa"), map[string][]string{
		"bad":  {"b ɑː t"},           // d for t; length and ɑ do not count
		"mod":  {"m u n", "ˈmɔ̃tʰ"},  // d for t, by the second
		"lime": {"l a ɪ m"},          // a is missing, and e is too much
		"tip":  {"t ɪ p", "t i p s"}, // right
	})
	if err != nil || got.Words != 4 || got.Edits != 4 || got.Sounds != 13 || len(got.Mistakes) != 3 {
		t.Fatalf("got %+v, %v", got, err)
	}
	want := "[d for t (2, as in bad) 0 for a (1, as in lime) e for 0 (1, as in lime)]"
	if fmt.Sprint(got.Confusions) != want {
		t.Errorf("the confusions are %v, want %v", got.Confusions, want)
	}
}
