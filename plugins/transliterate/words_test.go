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

// Each word to convert has a syllable or a letter that no pair has whole.
func TestLettersAreLearnedByTheirParts(t *testing.T) {
	// Unicode composes a syllable as 가 + 588·onset + 28·vowel.
	var there, back string
	for onset, consonant := range []string{2: "n", 6: "m", 7: "b", 9: "s"} {
		for vowel, letter := range []string{0: "a", 8: "o", 13: "u", 20: "i"} {
			if hangul, latin := string(rune('가'+588*onset+28*vowel))+"나", consonant+letter+"na"; len(latin) == 4 && latin != "muna" {
				there, back = there+hangul+"\t"+latin+"\n", back+latin+"\t"+hangul+"\n"
			}
		}
	}
	if got := converted(t, trained(t, "quick", there), "나무") + converted(t, trained(t, "quick", back), "namu"); got != "namu나무" {
		t.Errorf("got %s", got)
	}
}

func TestANewLetterIsReadByItsSound(t *testing.T) {
	model := trained(t, "joint", "kot\tкот\ntok\tток\nmak\tмак\nkam\tкам\nsam\tсам\n")
	if got := converted(t, model, "Qom\nzam"); got != "Ком,сам" {
		t.Errorf("got %s", got)
	}
	// Names that a text left in Latin letters do not make the two sides one script.
	model = trained(t, "joint", "мел\tmel\nлем\tlem\nшел\tshel\nhelms\thelms\n")
	if got := converted(t, model, "лещ\nмёл"); got != "lesh,mel" {
		t.Errorf("got %s", got)
	}
	// A model of spaced letters has no stand-ins.
	if got := converted(t, trained(t, "joint", "σ α μ\tsam\nμ α σ\tmas\nμ α μ α\tmama\n"), "μ α ς"); got != "mas" {
		t.Errorf("got %s", got)
	}
	// Within one script it may well be right as it is.
	if got := converted(t, trained(t, "joint", "kot\tkut\ntok\ttuk\nmak\tmek\nsam\tsem\n"), "qom"); got != "qum" {
		t.Errorf("got %s", got)
	}
}
