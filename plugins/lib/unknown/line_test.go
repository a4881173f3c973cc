package unknown

import (
	"testing"

	"github.com/etymon-nlp/etymon/plugins/lib/translit"
)

func TestSentenceCase(t *testing.T) {
	for line, want := range map[string]string{
		"iyi bir Gün": "İyi bir Gün", "iPhone 7": "iPhone 7", "www.example.org var": "www.example.org var", "*word": "*word", "": "",
	} {
		if got := SentenceCase(line, translit.Script{Dotless: true}); got != want {
			t.Errorf("%q gives %q, want %q", line, got, want)
		}
	}
}
