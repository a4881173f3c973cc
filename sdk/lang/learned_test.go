package lang_test

import (
	"fmt"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/etymon-nlp/etymon/sdk/data"
	"github.com/etymon-nlp/etymon/sdk/lang"
)

// withData loads a pack of the letters a, b, c and t, which names some data.
func withData(manifest string, more files) (*lang.Pack, error) {
	fsys := fstest.MapFS{
		"language.hcl": {Data: []byte("code = \"qaa\"\n" + manifest)},
		"letters.tsv":  {Data: []byte("letter\tsound\na\ta\nb\tb\nc\tk\nt\tt\n")},
	}
	for name, content := range more {
		fsys[name] = &fstest.MapFile{Data: []byte(content)}
	}
	return lang.LoadPack(fsys)
}

// voicing is a model that reads t as d, and cannot read c.
func voicing(data.Document) (lang.Model, error) {
	return func(words []string) (transcriptions []string, _ error) {
		for _, word := range words {
			if strings.Contains(word, "c") {
				word = ""
			}
			transcriptions = append(transcriptions, strings.ReplaceAll(word, "t", "d"))
		}
		return transcriptions, nil
	}, nil
}

func TestSoundsComeFromExceptionsThenListThenModelThenRules(t *testing.T) {
	pack := must(withData("pronunciations = \"list.tsv\"\nmodel = \"m\"", files{
		"m": "", "exceptions.tsv": "word\tsound\nat\te t\n",
		"list.tsv": "word\tipa\nat\tot\nTab\t/ˈtæb/, /tɑːb/\ntab\tt æ b\ntab\t-æb\ntab\tt a p\n",
	}))
	if _, err := pack.Read([]string{"bat"}); err == nil {
		t.Error("a pack was read without its model")
	}
	pack.UseModels(voicing)
	words := []string{"at", "TAB", "bat", "cat", "ba", "bat-ta", "bat cat"}
	wants := []string{"[[e t]]", "[[t æ b] [t ɑː b] [t a p]]", "[[b a d] [b a t]]", "[[k a t]]", "[[b a]]", "[[b a d d a] [b a t t a]]", "[[b a t k a t]]"}
	for i, r := range must(pack.Read(words)) {
		if got := fmt.Sprint(r.Sounds); got != wants[i] {
			t.Errorf("%s: got %s, want %s", words[i], got, wants[i])
		}
	}
}

func TestAccuracyIsThatOfTheRulesAlone(t *testing.T) {
	// As WikiPron saves it, with no headings.
	pack := must(withData(`pronunciations = "list.tsv"`, files{"list.tsv": "cat\ts a t\ncab\ts a b\nbat\tb a t\ntat\tт а т\n"}))
	a := must(pack.Accuracy())
	if want := "22.2% of the sounds are wrong, in 2 of 3 words.\n  k for s (2, as in cab)"; a.String() != want || a.NotIPA != 1 {
		t.Errorf("got %q and %d not in the IPA, want %q and 1", a, a.NotIPA, want)
	}
}

func TestFaultsInNamedData(t *testing.T) {
	for manifest, want := range map[string]string{
		`model = "absent"`:               `language.hcl:2: the pack's folder has no file "absent"`,
		`pronunciations = "../list.tsv"`: `language.hcl:2: the pack's folder has no file "../list.tsv"`,
		`pronunciations = "list.tsv"`:    "list.tsv: needs words and their sounds in the IPA",
	} {
		if _, err := withData(manifest, files{"list.tsv": "cat\tK AE1 T\n"}); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want %s", manifest, err, want)
		}
	}
}

func TestManyFailedExamplesAreSummedUp(t *testing.T) {
	examples := "word\tsound\n"
	for n := range 200 {
		examples += "ca" + strings.Repeat("b", n) + "\ts a" + strings.Repeat(" b", n) + "\n"
	}
	message := must(withData("", files{"examples.tsv": examples})).Check().Error()
	if strings.Count(message, "\n") > 20 || !strings.Contains(message, "and 190 more") || !strings.Contains(message, "k for s (200, as in ca)") {
		t.Errorf("got %s", message)
	}
}
