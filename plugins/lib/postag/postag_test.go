package postag

import (
	"bytes"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/etymon-nlp/etymon/plugins/lib/crf"
)

func TestShape(t *testing.T) {
	for form, want := range map[string]string{"Paris": "Aa", "3.14": "9.9", "Ра\u0301дио": "Aa", "سۇ-يەر": "a.a", "": ""} {
		if got := shapeOf(form); got != want {
			t.Errorf("shapeOf(%q) = %q, want %q", form, got, want)
		}
	}
}

func TestAffixesCountLetters(t *testing.T) {
	if got := [...]string{prefix("вода", 3), suffix("вода", 3), prefix("да", 3), suffix("да", 3), suffix("да", -1)}; got != [...]string{"вод", "ода", "да", "да", ""} {
		t.Errorf("got %q", got)
	}
}

func TestReadRefusesOtherFeatures(t *testing.T) {
	model, err := Train(t.Context(), [][]Token{{{Word{"a", "a", "a"}, "DET"}}}, crf.Options{}, rand.New(rand.NewPCG(1, 1)))
	if err != nil {
		t.Fatal(err)
	}
	model.Scheme = "spans 1"
	var file bytes.Buffer
	if err := model.Write(&file); err != nil {
		t.Fatal(err)
	}
	if _, err := Read(&file); err == nil || !strings.Contains(err.Error(), "spans 1") {
		t.Errorf("err = %v", err)
	}
}
