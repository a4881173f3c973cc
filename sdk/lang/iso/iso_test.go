package iso_test

import (
	"testing"

	"github.com/etymon-nlp/etymon/sdk/lang/iso"
)

func TestCode(t *testing.T) {
	for want, names := range map[string][]string{
		"cmn": {"zh", "zho", "cmn", "Chinese", "mandarin"},
		"ara": {"ar", "arb", "ARA", "Arabic"},
		"fas": {"fa", "pes", "Farsi", "persian"},
		"uig": {"ug", "Uighur", " Uyghur "},
		"kaz": {"kk", "kaz", "Kazakh"},
		"bho": {"bho", "Bhojpuri"},
		"qvi": {"qvi"},
		"ipa": {"IPA"},
		"":    {"", "und", "Uygur script", "xx", "ru-RU"},
	} {
		for _, name := range names {
			if got, ok := iso.Code(name); got != want || ok != (want != "") {
				t.Errorf("Code(%q) = %q, %v; want %q", name, got, ok, want)
			}
		}
	}
}

func TestName(t *testing.T) {
	for code, want := range map[string]string{"uig": "Uyghur", "rus": "Russian", "cmn": "Mandarin Chinese", "qvi": "qvi"} {
		if got := iso.Name(code); got != want {
			t.Errorf("Name(%q) = %q, want %q", code, got, want)
		}
	}
}
