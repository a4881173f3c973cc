package detect

import (
	"math"
	"reflect"
	"strings"
	"testing"

	"github.com/etymon-nlp/etymon/plugins/lib/editdist"
)

func TestOnlyALanguageOfOpenSyllablesAddsFinalVowels(t *testing.T) {
	spelt := func(words ...string) []form {
		return each(words, func(word string) form { return form{sounds: strings.Split(word, "")} })
	}
	want := []editdist.Pair{
		{Source: []string{"r"}, Target: []string{"r", "a"}, Weight: 2},
		{Source: []string{"r"}, Target: []string{"r", "i"}, Weight: 6},
		{Source: []string{"t"}, Target: []string{"t", "u"}, Weight: 8},
	}
	if got := finalVowels(spelt("siri", "mbari", "kuri", "bara", "mtu", "mvua")); !reflect.DeepEqual(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
	if got := finalVowels(spelt("bala", "ata", "tash", "bir")); got != nil {
		t.Errorf("a language with final consonants got %v", got)
	}
}

func TestRareSoundsCostByHowRareTheyAreOfTheirKind(t *testing.T) {
	// Of vowels, a has 9 and e 1, so one meets a count of 82/10 on average; k is the only consonant.
	costs := rarities([]form{{sounds: strings.Fields("k a a a a a a a a a e")}})
	if len(costs) != 1 || math.Abs(costs["e"]-math.Log(4.1)) > 1e-3 {
		t.Errorf("got %v", costs)
	}
}
