package lang_test

import (
	"maps"
	"reflect"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/xuri/excelize/v2"
	"golang.org/x/text/encoding/unicode"

	"github.com/etymon-nlp/etymon/sdk/lang"
)

// files are changes to the sample pack. An empty one is removed.
type files map[string]string

// sample returns the starter with its samples put in force.
func sample() files {
	pack := files{}
	for name, content := range lang.Starter("qaa", `A "test" ${language}`) {
		if name, isSample := strings.CutPrefix(name, "sample/"); isSample || pack[name] == "" {
			pack[name] = string(content)
		}
	}
	return pack
}

func load(changes files) (*lang.Pack, error) {
	fsys, pack := fstest.MapFS{}, sample()
	maps.Copy(pack, changes)
	for name, content := range pack {
		fsys[name] = &fstest.MapFile{Data: []byte(content)}
	}
	maps.DeleteFunc(fsys, func(_ string, f *fstest.MapFile) bool { return len(f.Data) == 0 })
	return lang.LoadPack(fsys)
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func read(l lang.Language, word string) lang.Reading { return must(l.Read([]string{word}))[0] }

func sounds(r lang.Reading) string {
	var each []string
	for _, segments := range r.Sounds {
		each = append(each, strings.Join(segments, " "))
	}
	return strings.Join(each, ", ")
}

func TestStarterWorks(t *testing.T) {
	pack := must(load(files{"correspondences.tsv": "donor\tfrom\tto\nRussian\tts\ts|t.s|0\n"}))
	if err := pack.Check(); err != nil {
		t.Error(err)
	}
	want := lang.Info{
		Code: "qaa", Name: `A "test" ${language}`, Scripts: []string{"Latin"},
		Suffixes: []lang.Suffix{{"lar", "plural", false}, {"ler", "plural", false}, {"da", "locative", false}, {"de", "locative", false}, {"chi", "agent", true}},
		Correspondences: map[string][]lang.Correspondence{"rus": {
			{From: []string{"ts"}, To: []string{"s"}}, {From: []string{"ts"}, To: []string{"t", "s"}}, {From: []string{"ts"}},
		}},
	}
	if got := pack.Info(); !reflect.DeepEqual(got, want) {
		t.Errorf("got %+v\nwant %+v", got, want)
	}
}

func TestRead(t *testing.T) {
	pack := must(load(nil))
	for _, c := range []struct{ word, normal, sounds, unknown string }{
		{"Ched", "ched", "tʃ e t", ""},
		{"bad-bad bad", "bad-bad bad", "b a t b a t b a t", ""},
		{" ｂ\u00ADa\u200Db\u00A0", "bab", "b a p", ""},
		{"wawa", "wawa", "w a w a, v a w a, w a v a, v a v a", ""},
		{"aжa7", "aжa7", "a a", "ж7"},
		{"h", "h", "", ""},
		{"", "", "", ""},
	} {
		if r := read(pack, c.word); r.Normal != c.normal || sounds(r) != c.sounds || string(r.Unknown) != c.unknown {
			t.Errorf("%q: got %+v, want %+v", c.word, r, c)
		}
	}
	if got := read(pack, strings.Repeat("wa", 500)).Sounds; len(got) != lang.MaxSounds {
		t.Errorf("a word of 500 choices has %d pronunciations", len(got))
	}
}

func TestLetterTablesAsSpreadsheetsSaveThem(t *testing.T) {
	rows := [][]string{{"Letter", "IPA", "Notes"}, {"Ä ä", "æ", "front, low"}, {"G", "g"}, {"k’", "k’"}}
	join := func(delimiter string) (text string) {
		for _, row := range rows {
			text += `"` + strings.Join(row, `"`+delimiter+`"`) + "\"\r\n"
		}
		return text
	}
	book := excelize.NewFile()
	for i := range rows {
		if err := book.SetSheetRow("Sheet1", must(excelize.CoordinatesToCellName(1, i+1)), &rows[i]); err != nil {
			t.Fatal(err)
		}
	}
	for name, content := range map[string]string{
		"letters.csv":  "\uFEFF" + strings.ReplaceAll(join(";"), "ä", "a\u0308"),
		"Letters.tsv":  must(unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(join("\t"))),
		"letters.xlsx": must(book.WriteToBuffer()).String(),
	} {
		pack, err := load(files{"letters.tsv": "", "suffixes.tsv": "", "~$letters.xlsx": "a lock", name: content})
		if err != nil {
			t.Fatalf("%s: %v", name, err)
		}
		if got := sounds(read(pack, "k'ägä")); got != "kʼ æ ɡ æ" {
			t.Errorf("%s: got %s", name, got)
		}
	}
}

func TestFaultsNameTheFileAndLine(t *testing.T) {
	for _, c := range [][3]string{
		{"language.hcl", "", "language.hcl is missing"},
		{"language.hcl", "code = \"kaz\"\nfamly = \"x\"", `language.hcl:2: Unsupported argument`},
		{"language.hcl", "code = \"kaz\"\nscripts = [", `language.hcl:`},
		{"language.hcl", "name = \"x\"", `language.hcl:1: Missing required argument`},
		{"language.hcl", "\ncode = \"Kazak tili\"", `language.hcl:2: "Kazak tili" is no ISO 639 code`},
		{"language.hcl", "code = \"kaz\"\nscripts = [\"Cyrl\"]", `language.hcl:2: "Cyrl" is not`},
		{"language.hcl", "code = \"kaz\"\nformat = 2\nnew = 1", "language.hcl:2: the pack has format 2"},
		{"letters.tsv", "", "letters.tsv is missing"},
		{"letters.csv", "letter,sound\na,a", "letters.tsv: the pack also has letters.csv"},
		{"letters.tsv", "letter\tsuond\na\ta", `letters.tsv:1: the headings are`},
		{"letters.tsv", "letter\tsound\na\ta\nb\t", "letters.tsv:3: b has no sound"},
		{"letters.tsv", "letter\tsound\na\ta\nA\to", "letters.tsv:3: a is listed twice"},
		{"letters.tsv", "letter\tsound\nа\tа", "letters.tsv:2: U+0430 'а' in \"а\" is not IPA"},
		{"sounds.rules", "\nb -> p / _ C", "sounds.rules:2: U+0043 'C'"},
		{"spelling.rules", "b -> p / _ C", "spelling.rules:1: C is no class"},
		{"sound.rules", "b -> p", "sound.rules: a pack has no such file"},
		{"suffixes.tsv", "suffix\tfollows\nlar\tnuon", `suffixes.tsv:2: the suffix follows "nuon", which is none of noun, verb, ending`},
		{"suffixes.tsv", "suffix\tafter\nlar\tVowel", `suffixes.tsv:2: after takes`},
		{"suffixes.tsv", "suffix\tweight\nlar\t0", `suffixes.tsv:2: the weight`},
		{"suffixes.tsv", "suffix\nlär", "suffixes.tsv:2: letters.tsv lacks U+00E4"},
		{"exceptions.tsv", "word\tstem\nab\ta\nAb\tb", "exceptions.tsv:3: Ab is listed twice"},
		{"correspondences.tsv", "donor\tfrom\tto\nRusian\ta\to", `correspondences.tsv:2: the donor "Rusian"`},
	} {
		if _, err := load(files{c[0]: c[1]}); err == nil || !strings.HasPrefix(err.Error(), c[2]) {
			t.Errorf("%q: got %v, want %s", c[1], err, c[2])
		}
	}
}

func TestCheckReportsEveryFailure(t *testing.T) {
	pack := must(load(files{"examples.tsv": "word\tsound\tstem\nbab\tb a b\nmasa\tm a z a\nwa\tv a\nmasalar\t\tmas\nжa"}))
	want := `examples.tsv:2: bab: the sound is "b a p", but the example has "b a b"
examples.tsv:4: wa: the sound is "w a or v a", but the example has "v a"
examples.tsv:5: masalar: the stem is "masa", but the example has "mas"
examples.tsv:6: жa: letters.tsv lacks U+0436 'ж'`
	if err := pack.Check(); err == nil || err.Error() != want {
		t.Errorf("got\n%v\nwant\n%s", err, want)
	}
}

func TestTrace(t *testing.T) {
	pack := must(load(files{"sounds.rules": "\ns -> z / a _ a", "stems.rules": "a -> e / _ + ; 2"}))
	want := []lang.Step{
		{"spelling", "Unicode forms and case", "masalar"},
		{"sounds", "letters.tsv", "m a s a l a r"},
		{"sounds", "sounds.rules:2: s -> z / a _ a", "m a z a l a r"},
		{"roman", "letters.tsv", "masalar"},
		{"stem", "affixes of masa+lar", "masa"},
		{"stem", "stems.rules:1: a -> e / _ + ; 2", "mase"},
	}
	if got := must(pack.Trace("Masalar")); !slices.Equal(got, want) {
		t.Errorf("got %q\nwant %q", got, want)
	}
}

func TestTokenise(t *testing.T) {
	const line = "«ata-ana» n’g\tmp3 1,500.5kg, -x ... ۋە\u200Bمی\u200Cرود؟ 2015-yili"
	want := strings.Fields("« ata-ana » n’g mp3 1,500.5 kg , - x ... ۋە می\u200Cرود ؟ 2015 - yili")
	if got := must(must(load(nil)).Tokenise([]string{line, " "}, nil)); !slices.Equal(got[0], want) || len(got[1]) > 0 {
		t.Errorf("got %q\nwant %q", got, want)
	}
}

func TestAnAddressIsOneToken(t *testing.T) {
	const line = "(https://example.org/a?b=1), WWW.example.org. ann.lee@example.org, @änn www.a.org/ö,radio b@d wwwater"
	want := strings.Fields("( https://example.org/a?b=1 ) , WWW.example.org . ann.lee@example.org , @änn www.a.org/ö , radio b @ d wwwater")
	got := must(must(load(nil)).Tokenise([]string{line}, nil))[0]
	if !slices.Equal(got, want) {
		t.Errorf("got %q\nwant %q", got, want)
	}
	if addresses := slices.DeleteFunc(got, func(token string) bool { return !lang.IsAddress(token) }); len(addresses) != 5 {
		t.Errorf("the addresses are %q", addresses)
	}
}

func TestRelated(t *testing.T) {
	uig := lang.Info{Code: "uig", Family: "Turkic", Relatives: []string{"uzb"}}
	for _, c := range []struct {
		other lang.Info
		want  bool
	}{{lang.Info{Code: "kaz", Family: "turkic"}, true}, {lang.Info{Code: "uzb"}, true}, {lang.Info{Code: "rus"}, false}} {
		if uig.Related(c.other) != c.want || c.other.Related(uig) != c.want {
			t.Errorf("%s: want %v", c.other.Code, c.want)
		}
	}
}

func TestATableWithAllItsColumnsMayHaveOthers(t *testing.T) {
	pack := must(load(files{"exceptions.tsv": "word\tsound\troman\tstem\tchecked by\nmasa\tm a\t\t\tAnn\n"}))
	if got := sounds(read(pack, "masa")); got != "m a" {
		t.Errorf("masa is read as %q", got)
	}
}

func TestSuffixesAreStrippedOnlyInTheirOrder(t *testing.T) {
	// The locative da follows the plural lar, and never precedes it.
	got := must(must(load(nil)).Stem([]string{"kitablarda", "kitabdalar"}, nil))
	if got[0] != "kitab" || got[1] != "kitabda" {
		t.Errorf("the stems are %q", got)
	}
}
