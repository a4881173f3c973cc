package transliterate

import (
	"strings"
	"testing"

	"github.com/etymon-nlp/etymon/plugins/lib/translit"
)

func TestWordsOfRunningText(t *testing.T) {
	const line = "mat' ‘den’ byt’, 'on byl' (www.a.org/b), @ann x@a.org"
	for apostrophe, want := range map[bool]string{
		true:  "mat' den byt’ on byl www.a.org/b @ann x@a.org",
		false: "mat den byt on byl www.a.org/b @ann x@a.org",
	} {
		finder := newWordFinder(translit.Writing{}, apostrophe)
		if got := strings.Join(finder.words(line), " "); got != want {
			t.Errorf("%+v finds %q, want %q", finder, got, want)
		}
	}
}

// Without the pairs, ш would be sh, as English has it.
func TestThePairsOverruleTheUsualRomanisation(t *testing.T) {
	latin := strings.NewReplacer("ш", "š", "а", "a", "о", "o", "к", "k", "м", "m", "т", "t", "ь", "'")
	var toLatin, toCyrillic strings.Builder
	for word := range strings.FieldsSeq("шама каша кошка шок маша ток мать мама кот там шоком тошка мошка кать шамот") {
		toLatin.WriteString(word + "\t" + latin.Replace(word) + "\n")
		toCyrillic.WriteString(latin.Replace(word) + "\t" + word + "\n")
	}
	if got := converted(t, trained(t, "quick", toLatin.String()), "ш\nКШМ\nкМ\n"); got != "š,KŠM,kM" {
		t.Errorf("got %s", got)
	}
	if got := converted(t, trained(t, "quick", toCyrillic.String()), "kot’\n"); got != "коть" {
		t.Errorf("got %s", got)
	}
}
