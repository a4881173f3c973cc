package lexicon

import (
	"slices"
	"strings"
	"testing"

	"github.com/etymon-nlp/etymon/plugins/languages"
	"github.com/etymon-nlp/etymon/sdk/data"
	"github.com/etymon-nlp/etymon/sdk/sdktest"
)

func merge(t *testing.T, code string, lists ...string) ([]data.SoundedEntry, outputs, error) {
	t.Helper()
	language, err := languages.Open(code)
	if err != nil {
		t.Fatal(err)
	}
	in := inputs{Language: language}
	for _, list := range lists {
		in.Files = append(in.Files, sdktest.File[data.Lexicon](t, list))
	}
	out, err := sdktest.Run(t, Read, Read.Defaults(), in)
	if err != nil {
		return nil, out, err
	}
	entries, err := out.Lexicon.Read()
	return entries, out, err
}

func TestMergesSpellingsAndSkipsOtherScripts(t *testing.T) {
	entries, out, err := merge(t, "fas", "كتاب 7\nکتاب 5\nok 9\n", "word\tipa\tgloss\nکتاب\t/ket̪ʰɒːb/\tbook\n")
	if err != nil || len(entries) != 1 || out.Skipped != 1 {
		t.Fatalf("got %v, %d skipped, %v", entries, out.Skipped, err)
	}
	e := entries[0]
	if e.Word != "کتاب" || e.Count != 12 || !e.Headword || e.Gloss != "book" {
		t.Errorf("got %+v", e)
	}
	if want := []string{"k", "e", "t", "ɒː", "b"}; !slices.Equal(e.Sounds[0], want) {
		t.Errorf("sounds %v, want the list's own first, as %v", e.Sounds, want)
	}
}

func TestANameIsNeverAPlainWordToo(t *testing.T) {
	entries, _, err := merge(t, "rus", "Москва\nВера\nвера\n", "москва 3\n")
	if err != nil || len(entries) != 2 || !entries[0].Name || entries[1].Name {
		t.Errorf("got %+v, %v", entries, err)
	}
}

func TestRefusesAListInAnotherScript(t *testing.T) {
	if _, _, err := merge(t, "rus", "كتاب\nقلم\n"); err == nil || !strings.Contains(err.Error(), "script of Russian") {
		t.Errorf("got %v", err)
	}
}
