package lang

import (
	"strings"
	"testing"

	"golang.org/x/text/unicode/norm"

	"github.com/etymon-nlp/etymon/sdk/lang/iso"
)

func TestOrthographiesAreWellFormed(t *testing.T) {
	families := map[string]bool{}
	for _, code := range strings.Fields("sqi lit zul hau est deu min ceb haw quz cat pol kir") {
		families[iso.Family(code)] = true
	}
	for _, o := range orthographies() {
		for _, name := range o.languages {
			if code, _ := iso.Code(name); code != name && !families[name] {
				t.Errorf("%s is no family, nor the code that a language goes by", name)
			}
		}
		for _, entry := range o.letters {
			spelling, cell, _ := strings.Cut(entry, " ")
			if _, err := new(notation).cell(cell); err != nil || cell == "" || spelling != norm.NFC.String(strings.ToLower(spelling)) {
				t.Errorf("%q is no small letter in NFC with its sounds: %v", entry, err)
			}
		}
	}
}

// The words and their readings are model-labelled.
func TestGenericKnowsStandardSpellings(t *testing.T) {
	for _, c := range []struct{ code, word, sounds, roman string }{
		{"zul", "iqanda", "i ǃ a n d a", "iqanda"},
		{"zul", "inhlanzi", "i n ɬ a n z i", "inhlanzi"},
		{"xho", "uxolo", "u ǁ o l o", "uxolo"},
		{"xho", "nceda", "ŋ ǀ e d a", "nceda"},
		{"lin", "mbongo", "m b o ŋ ɡ o", "mbongo"}, // by its family
		{"som", "xisaab", "ħ i s aː b", "xisaab"},
		{"fij", "yaqona", "j a ŋ ɡ o n a", "yaqona"},
		{"nah", "quetzalcoatl", "k e ts a l k o a tɬ", "quetzalcoatl"},
		{"quc", "ja'", "x a ʔ", "ja'"},
		{"yua", "ja'", "h a ʔ", "ja'"},   // a later paragraph overrides
		{"afr", "tyd", "t ə i d", "tyd"}, // but not if it is the family's
		{"isl", "eyra", "e j r a", "eyra"},
		{"quz", "quilla", "k i ʎ a", "quilla"},
		{"hmn", "hmoob suav", "h m õ ʃ u a", "hmoob suav"},
		{"cym", "cwm", "k u m", "cwm"},
		{"kir", "жыл", "dʒ ɯ l", "zhyl"},
		{"qaa", "поезд", "p o j e z d", "poezd"},
		{"mkd", "еден", "e d e n", "eden"},
	} {
		r := must(Generic(c.code).Read([]string{c.word}))[0]
		if got := strings.Join(r.Sounds[0], " "); got != c.sounds || r.Roman != c.roman {
			t.Errorf("%s: %s is read %q and %q, want %q and %q", c.code, c.word, got, r.Roman, c.sounds, c.roman)
		}
	}
}
