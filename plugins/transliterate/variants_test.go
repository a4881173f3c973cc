package transliterate

import (
	"fmt"
	"testing"

	"github.com/etymon-nlp/etymon/plugins/lib/translit"
)

func TestACellMayHoldSeveralForms(t *testing.T) {
	for pair, want := range map[[2]string]string{
		{"Julia", "Юлия, Джулия (rare)"}:                  "[{Julia Юлия} {Julia Джулия}] 1",
		{"either", "/ˈiːðə/ ~ /ˈaɪðə/"}:                   "[{either /ˈiːðə/} {either /ˈaɪðə/}] 1",
		{"Julia", "Юлия,Джулия [rare]"}:                   "[{Julia Юлия} {Julia Джулия}] 1",
		{"Sofia; Sophia", "София"}:                        "[{Sofia София} {Sophia София}] 1",
		{"Smith, John", "Смит Джон"}:                      "[{Smith, John Смит Джон}] 0",
		{"Smith (Junior)", "Смит (младший)"}:              "[{Smith (Junior) Смит (младший)}] 0",
		{"Юлия, Джулия", "Yulia, Julia"}:                  "[{Юлия Yulia} {Джулия Julia}] 1",
		{"Washington, D.C.", "Вашингтон, округ Колумбия"}: "[{Washington, D.C. Вашингтон, округ Колумбия}] 0",
		{"bon", "b o ~ n"}:                                "[{bon b o ~ n}] 0",
	} {
		if got := fmt.Sprint(splitVariants([]translit.Pair{{Source: pair[0], Target: pair[1]}})); got != want {
			t.Errorf("got %s, want %s", got, want)
		}
	}
}

func TestSignsThatAreLettersPartNoForms(t *testing.T) {
	legacy := []translit.Pair{{Source: ";g", Target: "यह"}, {Source: "[kkuk", Target: "खाना"}, {Source: "u;k", Target: "नया"}}
	if split, changed := splitVariants(legacy); changed > 0 {
		t.Errorf("got %v", split)
	}
}
