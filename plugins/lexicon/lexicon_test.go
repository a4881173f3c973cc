package lexicon

import (
	"fmt"
	"maps"
	"slices"
	"strings"
	"testing"

	"github.com/etymon-nlp/etymon/plugins/languages"
	"github.com/etymon-nlp/etymon/sdk/data"
	"github.com/etymon-nlp/etymon/sdk/lang"
	"github.com/etymon-nlp/etymon/sdk/sdktest"
)

func merge(t *testing.T, code string, lists ...string) ([]data.SoundedEntry, outputs, error) {
	t.Helper()
	language, err := languages.Open(code)
	if code == "qaa" {
		language, err = lang.Generic(code), nil
	}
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

func TestTheCommonestSpellingStands(t *testing.T) {
	for _, c := range []struct{ code, list, want string }{{"ara", "رجل 90\nرجلَ 2\n", "رجل"}, {"tur", "iki 90\nİki 2\n", "iki"}} {
		entries, _, err := merge(t, c.code, c.list)
		if err != nil || len(entries) != 1 || entries[0].Word != c.want || entries[0].Name {
			t.Errorf("got %+v, %v", entries, err)
		}
	}
}

func TestANameIsNeverAPlainWordToo(t *testing.T) {
	entries, _, err := merge(t, "rus", "Москва\nВера\nвера\n", "москва 3\n")
	if err != nil || len(entries) != 2 || !entries[0].Name || entries[1].Name {
		t.Errorf("got %+v, %v", entries, err)
	}
}

func TestReadsLatinLettersOnlyInAListThatIsMostlySo(t *testing.T) {
	entries, out, err := merge(t, "san", "भाषा\nराज\nwww\n", "dharma\nkoṭi\nगुरु\n")
	if err != nil || len(entries) != 5 || out.Skipped != 1 {
		t.Fatalf("got %v, %d skipped, %v", entries, out.Skipped, err)
	}
	if e := entries[4]; e.Word != "koṭi" || strings.Join(e.Sounds[0], " ") != "k oː ʈ i" {
		t.Errorf("got %+v", e)
	}
}

func TestRefusesAListInAnotherScript(t *testing.T) {
	if _, _, err := merge(t, "rus", "كتاب\nقلم\n"); err == nil || !strings.Contains(err.Error(), "script of Russian") {
		t.Errorf("got %v", err)
	}
}

// byWord merges lists, and gives each word's sounds and gloss as the stage writes them.
func byWord(t *testing.T, code string, lists ...string) (sounds map[string][]string, glosses map[string]string) {
	t.Helper()
	entries, _, err := merge(t, code, lists...)
	if err != nil {
		t.Fatal(err)
	}
	sounds, glosses = map[string][]string{}, map[string]string{}
	for _, e := range entries {
		glosses[e.Word] = e.Gloss
		for _, segments := range e.Sounds {
			sounds[e.Word] = append(sounds[e.Word], strings.Join(segments, " "))
		}
	}
	return sounds, glosses
}

func TestAListsOwnPronunciationsComeFirst(t *testing.T) {
	for _, c := range []struct {
		code, list, word string
		want             []string
	}{
		{"eng", "yacht\tj ɒ t\n", "yacht", []string{"j ɒ t"}},
		{"eng", "word\tipa\nyacht\t/jɒt/, /jɑt/ ~ /jat/, /jɔt/, /jot/\n", "yacht", []string{"j ɒ t", "j ɑ t", "j a t", "j ɔ t", "j o t"}},
		{"eng", "chat\tt ʃ a t\n", "chat", []string{"tʃ a t"}},
		{"spa", "word\tipa\nmuso\t-uso\n", "muso", []string{"m u s o"}}, // a rhyme
		{"spa", "word\tipa\nmuto\t[ˈmũt̪o̞˥˩]\n", "muto", []string{"m u t o"}},
		{"qaa", "word\tipa\npaka\t[pʰa̠(ʔ)kʼa]\n", "paka", []string{"pʰ a ʔ kʼ a", "pʰ a kʼ a"}},
		{"rus", "word\tipa\nкот\tkot\nCD\tsidi\n", "CD", []string{"s i d i"}},
	} {
		sounds, _ := byWord(t, c.code, c.list)
		if got := sounds[c.word]; len(got) < len(c.want) || !slices.Equal(got[:len(c.want)], c.want) {
			t.Errorf("%s: got %q, want first %q", c.word, sounds, c.want)
		}
	}
}

func TestPinyinDecidesBetweenReadings(t *testing.T) {
	sounds, _ := byWord(t, "cmn", "銀行 银行 [yin2 hang2] /bank/\n", "银杭 4\n")
	if got, want := sounds["银行"], sounds["银杭"][:1]; !slices.Equal(got, want) {
		t.Errorf("got %q, want those of its homophone, %q", got, want)
	}
}

func TestOneSoundGetsOneLetter(t *testing.T) {
	list := "word\tipa\n"
	for _, c := range "ptkmn" {
		for _, v := range "aeiou" {
			list += fmt.Sprintf("%c%cf\t%[1]c%[2]cɸ\n", c, v)
		}
	}
	sounds, _ := byWord(t, "tur", list)
	if got := sounds["muf"]; !slices.Equal(got, []string{"m u f"}) {
		t.Errorf("got %q", got)
	}
}

func TestGlosses(t *testing.T) {
	const nbsp = "\u00A0"
	long := strings.Repeat("x", 140)
	_, glosses := byWord(t, "spa", `word,gloss
casas,plural of casa
casa,"house, home, Synonyms: hogar"
casa,"(figurative) dynasty
La casa de Borbón reina.
The house of Bourbon reigns."
kasas,Obsolete spelling of cāsas.
gatos,plural of gato
perros,plural of perro (“dog”)
fui,first-person singular preterite indicative of
uno,alternative form of dos
dos,alternative form of uno
usted,polite form of address
casar,to marry
cantar,(transitive) to sing
cantar,song
casada,"feminine`+nbsp+`of`+nbsp+`casar (form, rare), wife, spouse"
casen,"plural of -casar, genitive singular"
casita,"cottage, diminutive of casa"
case,"first-person singular, third-person singular of casar"
ya,(rare) This term needs a translation
mesa,"table, pon la mesa ya"
te,"tea
tea leaves"
largo,a`+long+`; b`+long+`; c`+long+"\n")
	house := "house, home; (figurative) dynasty"
	want := map[string]string{
		"casa": house, "casas": house, "kasas": house, "gatos": "", "perros": "dog", "fui": "", "uno": "", "dos": "",
		"cantar": "song; (transitive) to sing", "casar": "to marry", "casada": "wife, spouse; to marry", "casen": "to marry", "ya": "",
		"casita": "cottage; " + house, "case": "to marry",
		"usted": "polite form of address", "mesa": "table", "te": "tea; tea leaves", "largo": "a" + long + "; b" + long,
	}
	if !maps.Equal(glosses, want) {
		t.Errorf("got  %q\nwant %q", glosses, want)
	}
	_, glosses = byWord(t, "cmn", "書 书 [shu1] /book/CL:本[ben3]/letter/\n舒 舒 [shu1] /variant of 書|书[shu1]/\n")
	if glosses["书"] != "book; letter" || glosses["舒"] != "book; letter" {
		t.Errorf("got %q", glosses)
	}
}

func TestACapitalisedNounIsNoName(t *testing.T) {
	entries, _, err := merge(t, "qaa", "word\tgloss\nHaus\thouse\nBonn\ta city on the Rhine\nalt\told\n")
	if err != nil || entries[0].Name || !entries[1].Name {
		t.Errorf("got %+v, %v", entries, err)
	}
}

func TestACommonWordIsNotSpeltAsItsAcronym(t *testing.T) {
	entries, _, err := merge(t, "qaa", "word\tgloss\nRADAR\tA system of tracking\nradar\ta device\nRadar\ta nickname\n")
	if err != nil || len(entries) != 1 || entries[0].Word != "radar" {
		t.Errorf("got %+v, %v", entries, err)
	}
}
