package experiment

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/etymon-nlp/etymon/plugins/languages"
	"github.com/etymon-nlp/etymon/sdk"
	"github.com/etymon-nlp/etymon/sdk/data"
	"github.com/etymon-nlp/etymon/sdk/sdktest"
)

func table(t *testing.T, content string) data.Table { return sdktest.File[data.Table](t, content) }

// testParts returns the test part of every fold, sorted, and checks that each
// training part is the rest.
func testParts(t *testing.T, s splitSettings, in splitInputs) (parts []string) {
	t.Helper()
	var wholes [][]string
	for s.Fold = 1; s.Fold <= s.Folds; s.Fold++ {
		out, err := sdktest.Run(t, Split, s, in)
		if err != nil {
			t.Fatal(err)
		}
		test := sdktest.Content(t, out.Test)
		parts = append(parts, test)
		wholes = append(wholes, slices.Sorted(strings.Lines(test+sdktest.Content(t, out.Train))))
		if !slices.Equal(wholes[0], wholes[s.Fold-1]) {
			t.Errorf("fold %d has the rows %q, but fold 1 has %q", s.Fold, wholes[s.Fold-1], wholes[0])
		}
	}
	slices.Sort(parts)
	return parts
}

func TestGroupsStayTogether(t *testing.T) {
	turkish, err := languages.Open("tur")
	if err != nil {
		t.Fatal(err)
	}
	renamed := table(t, "origin;Слово;Язык\nx;ev;native\nx;kitap;ara\n")
	renamed.Options.Columns = map[string]string{"word": "Слово", "origin": "Язык"}
	for name, c := range map[string]struct {
		column string
		in     splitInputs
		want   []string
	}{
		"by word, in any case and encoding": {"", splitInputs{Table: table(t, "Origin,Headword\r\nfra,Café\r\nara,kitap\r\nfra,cafe\u0301\r\n")},
			[]string{"Origin\tHeadword\nara\tkitap\n", "Origin\tHeadword\nfra\tCafé\nfra\tcafe\u0301\n"}},
		"by stem": {"", splitInputs{Table: table(t, "kitap\nev\nkitaplar\nevlerde\nKitabı\n"), Language: turkish},
			[]string{"ev\nevlerde\n", "kitap\nkitaplar\nKitabı\n"}},
		"by heading": {"concept", splitInputs{Table: table(t, "id\tconcept\n1\tsun\n2\tmoon\n3\tsun\n")},
			[]string{"id\tconcept\n1\tsun\n3\tsun\n", "id\tconcept\n2\tmoon\n"}},
		"by number":               {"2", splitInputs{Table: table(t, "a\tx\nb\ty\nc\tx\n")}, []string{"a\tx\nc\tx\n", "b\ty\n"}},
		"pairs parted by a space": {"", splitInputs{Table: table(t, "a x\nb y\na z\n")}, []string{"a x\na z\n", "b y\n"}},
		"under a data block's names": {"", splitInputs{Table: renamed},
			[]string{"unused origin\tword\torigin\nx\tev\tnative\n", "unused origin\tword\torigin\nx\tkitap\tara\n"}},
	} {
		if got := testParts(t, splitSettings{Folds: 2, Column: c.column}, c.in); !slices.Equal(got, c.want) {
			t.Errorf("%s: the folds are %q, want %q", name, got, c.want)
		}
	}
}

func TestEachRowIsHeldOutOnceAndTheSeedDecidesWhen(t *testing.T) {
	var rows []string
	for i := range 40 {
		rows = append(rows, fmt.Sprintf("w%02d\n", i))
	}
	in := splitInputs{Table: table(t, strings.Join(rows, ""))}
	var bySeed [2][]string
	for seed := range bySeed {
		bySeed[seed] = testParts(t, splitSettings{Folds: 4, Seed: sdk.Seed(seed)}, in)
		if held := slices.Sorted(strings.Lines(strings.Join(bySeed[seed], ""))); !slices.Equal(held, rows) {
			t.Errorf("seed %d holds out %q", seed, held)
		}
	}
	if slices.Equal(bySeed[0], bySeed[1]) {
		t.Error("two seeds give the same folds")
	}
}

func TestSplitRefuses(t *testing.T) {
	const content = "word\torigin\tnote\nev\tnative\tx\nkitap\tara\t\n"
	for want, s := range map[string]splitSettings{
		"from 1 to 2":                      {Folds: 2, Fold: 3},
		"form 2 groups, too few":           {Folds: 3, Fold: 1},
		`no column headed "concept"`:       {Folds: 2, Fold: 1, Column: "concept"},
		"input:3: the row has nothing in ": {Folds: 2, Fold: 1, Column: "note"},
	} {
		if _, err := sdktest.Run(t, Split, s, splitInputs{Table: table(t, content)}); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%+v: error = %v, want %q", s, err, want)
		}
	}
}
