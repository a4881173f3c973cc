package iso

import (
	"errors"
	"slices"
	"strings"
	"testing"
)

func TestCode(t *testing.T) {
	for want, names := range map[string][]string{
		"cmn":          {"zh", "zho", "chi", "cmn", "Chinese", "mandarin"},
		"ara":          {"ar", "arb", "ARA", "Ara", "Arabic", "Standard Arabic", "Arabic, Standard"},
		"fas":          {"fa", "per", "pes", "fas", "Farsi", "persian", "Iranian Persian"},
		"swa":          {"sw", "swh", "Swahili", "Swahili (individual language)"},
		"ell":          {"gre", "Greek", "Modern Greek", "Modern Greek (1453-)"},
		"deu":          {"ger", "German"},
		"mon":          {"mon", "MON", "Halh Mongolian"},
		"uig":          {"ug", "Uighur", " Uyghur "},
		"kek":          {"Kekchí", "kekchi", "Q’eqchi’", "Qeqchi"},
		"oko":          {"Old Korean"},
		"hrv":          {"Croatian"},
		"qvi":          {"qvi", "Imbabura Highland Quichua"},
		"qaa":          {"qaa"},
		"ipa":          {"IPA"},
		"swah1253":     {"swah1253"},
		"proto-turkic": {"Proto-Turkic", "proto-turkic", "Proto Turkic"},
		"":             {"", "und", "name", "Uygur script", "xx", "ru-RU", "Mon", "Proto-", "Proto-Turkic kul", "proto-../x"},
	} {
		for _, name := range names {
			if got, ok := Code(name); got != want || ok != (want != "") {
				t.Errorf("Code(%q) = %q, %v; want %q", name, got, ok, want)
			}
		}
	}
}

func TestEveryNameGivesItsOwnLanguageOrAQuestion(t *testing.T) {
	rows := strings.Split(strings.TrimSpace(standard), "\n")[1:]
	if len(rows) < 7900 {
		t.Fatalf("the table has %d names", len(rows))
	}
	for _, row := range rows {
		code, name, _ := strings.Cut(row, "\t")
		want, _ := Code(code)
		got, err := Resolve(name)
		ambiguous, asked := errors.AsType[*AmbiguousError](err)
		offered := asked && ambiguous.IsCode && ambiguous.Codes[0] == want
		if want != shared(code) || got != want && !offered {
			t.Errorf("%s gives %q, and %s gives %q, %v", code, want, name, got, err)
		}
	}
}

func TestAmbiguousNames(t *testing.T) {
	for name, want := range map[string][]string{"Mon": {"mnw", "mon"}, "Ga": {"gaa", "gle"}, "Dan": {"dnj", "dan"}, "Yaka": {"axk", "iyx", "yaf"}} {
		_, err := Resolve(name)
		ambiguous, ok := errors.AsType[*AmbiguousError](err)
		if !ok || !slices.Equal(ambiguous.Codes, want) || !Means(name, want[1]) {
			t.Errorf("%s gives %v, want a choice of %v", name, err, want)
		}
	}
}

func TestName(t *testing.T) {
	for code, want := range map[string]string{
		"uig": "Uyghur", "rus": "Russian", "cmn": "Mandarin Chinese", "swa": "Swahili", "irk": "Iraqw", "qaa": "qaa", "proto-turkic": "Proto-Turkic",
	} {
		if got := Name(code); got != want {
			t.Errorf("Name(%q) = %q, want %q", code, got, want)
		}
	}
}
