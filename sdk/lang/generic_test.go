package lang_test

import (
	"strings"
	"testing"

	"github.com/etymon-nlp/etymon/sdk/lang"
)

func TestGenericGuessesFromTheScript(t *testing.T) {
	generic := lang.Generic("kaz")
	if info := generic.Info(); !info.Generic || !strings.HasPrefix(info.Description, "Kazakh has no pack") {
		t.Errorf("Info is %+v", info)
	}
	for word, want := range map[string]string{
		"Қазақша": "q a z a q ʃ a", "ɓêshi": "ɓ e ʃ i", "λόγος": "l o ɣ o s", "کتاب": "k V t aː b", "ენა": "e n a",
		"ভাষা": "bʱ a s a", "தமிழ்": "t V m i l", "ภาษา": "pʰ a s a", "မြန်မာ": "m r V n m a",
		"テレビ": "t e r e b i", "한국": "h a n k u k", "ᏣᎳᎩ": "ts a l a ɡ i",
		// Letters that Unicode does not decompose: Tarifiyt, Ket, Ossetic, Kildin Saami, Sindhi, Jawi, Croatian.
		"ŧaƀa": "θ a β a", "ӄоӈ": "q o ŋ", "мӕй": "m æ j", "ӎуӆҍ": "m u l", "ڏاڏا": "ɗ aː ɗ aː", "باڠ": "b aː ŋ", "ǳep": "dz e p", "ɇⱦ": "e t", "mti_wa": "m t i w a",
	} {
		if r := read(generic, word); sounds(r) != want || r.Unknown != nil {
			t.Errorf("%s: got %s and %q, want %s", word, sounds(r), r.Unknown, want)
		}
	}
	if r := read(generic, "字5"); r.Sounds != nil || string(r.Unknown) != "字5" {
		t.Errorf("got %+v", r)
	}
}
