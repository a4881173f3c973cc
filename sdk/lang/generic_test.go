package lang_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/etymon-nlp/etymon/sdk/lang"
)

func TestGenericGuessesFromTheScript(t *testing.T) {
	generic := lang.Generic("kir")
	if info := generic.Info(); !info.Generic || !strings.HasPrefix(info.Description, "Kyrgyz has no pack") {
		t.Errorf("Info is %+v", info)
	}
	for word, want := range map[string]string{
		"Қазақша": "q a z a q ʃ a", "ɓêshi": "ɓ e ʃ i", "λόγος": "l o ɣ o s", "کتاب": "k V t aː b", "ენა": "e n a",
		"ভাষা": "bʱ aː ʂ aː", "தமிழ்": "t a m i ɻ", "ภาษา": "pʰ a s a", "မြန်မာ": "m r V n m a",
		"テレビ": "t e r e b i", "한국": "h a n k u k", "ᏣᎳᎩ": "ts a l a ɡ i",
		// Letters that Unicode does not decompose: Tarifiyt, Ket, Ossetic, Kildin Saami, Sindhi, Jawi, Croatian.
		"ŧaƀa": "θ a β a", "ӄоӈ": "q o ŋ", "мӕй": "m æ j", "ӎуӆҍ": "m u lʲ", "ڏاڏا": "ɗ aː ɗ aː", "باڠ": "b aː ŋ", "ǳep": "dz e p", "ɇⱦ": "e t", "mti_wa": "m t i w a",
	} {
		if r := read(generic, word); sounds(r) != want || r.Unknown != nil {
			t.Errorf("%s: got %s and %q, want %s", word, sounds(r), r.Unknown, want)
		}
	}
	if r := read(generic, "字%"); r.Sounds != nil || string(r.Unknown) != "字%" {
		t.Errorf("got %+v", r)
	}
}

func TestGenericReadsEachKindOfSpelling(t *testing.T) {
	generic := lang.Generic("qaa")
	for kind, words := range map[string]map[string]string{
		"apostrophes": {
			"ʻōlelo": "ʔ oː l e l o", "ho`ohuli": "h o ʔ o h u l i", "ch’iich'": "tʃʼ iː tʃʼ", "b'ak": "ɓ a k", "ng’ombe": "ŋ o m b e",
			"k\u0313ʷas": "kʼʷ a s", "кӏант": "kʼ a n t", "т1ай": "tʼ a j", "п'ять": "p j a tʲ",
		},
		"digits":      {"7ok": "ʔ o k", "na7": "n a ʔ", "ma55": "m a", "2kʰe": "kʰ e", "pak7": "p a k", "ta²¹": "t a", "1987": ""},
		"diacritics":  {"tʃʰẽ": "tʃʰ ẽ", "mu:": "m uː", "ka·t": "k aː t", "ḥāl": "ħ aː l", "ẹ́ṣin": "ɛ ʂ i n", "džáa": "dʒ aː", "qːˤa": "qˤː a", "ā\u0303": "ãː"},
		"context":     {"yaya": "j a j a", "ryba": "r i b a", "kjok": "k j o k", "nyama": "ɲ a m a", "queso": "k e s o", "пять": "pʲ a tʲ"},
		"punctuation": {"¿chem?": "tʃ e m", "ma?a": "m a ʔ a", "=še": "ʃ e", "!nara": "ǃ n a r a", "na/a": "n a ʕ a"},
		"Brahmic":     {"ਪੰਜ": "p ə n dʒ", "ਜ਼ਮੀਨ": "z ə m iː n", "ਪੱਕਾ": "p ə k k aː", "અંગ": "a ŋ ɡ", "फ़ोन": "f oː n", "माँ": "m ãː", "ಕನ್ನಡ": "k a n n a ɖ a", "ไก่": "k a j", "පොත": "p o t a"},
		"kana":        {"キャンプ": "k j a n p u", "ベッド": "b e d d o", "ティー": "t iː", "しゃしん": "ʃ a ʃ i n", "ウィキ": "w i k i", "ファン": "ɸ a n"},
		"Ethiopic":    {"ሰላም": "s ə l a m", "ሥጋ": "s V ɡ a", "ሀገር": "h a ɡ ə r", "ቋንቋ": "kʷʼ a n V kʷʼ a", "ጤና": "tʼ e n a"},
		"abjads":      {"وَلَد": "w a l a d", "سُكَّر": "s u k k a r", "كِتَٰب": "k i t aː b", "צ׳יפס": "tʃ iː p V s", "שָׂם": "s a m"},
		"Hangul":      {"옷이": "o s i", "옷": "o t"},
	} {
		for word, want := range words {
			r := read(generic, word)
			if got := strings.Join(slices.Concat(r.Sounds, [][]string{nil})[0], " "); got != want || r.Unknown != nil {
				t.Errorf("%s: %s is read %q with unknown %q, want %q", kind, word, got, r.Unknown, want)
			}
		}
	}
}

func TestLookAlikesAreRepaired(t *testing.T) {
	generic := lang.Generic("qaa")
	for typed, want := range map[string]string{
		"пacпopт": "паспорт", "Mосква": "москва", "самолëт": "самолёт", "tеlеfоn": "telefon", "⽂件": "文件", "⻢路": "马路",
		"pop-музыка": "pop-музыка", "windowsный": "windowsный",
	} {
		if got := read(generic, typed).Normal; got != want {
			t.Errorf("%+q is normalised to %+q, want %+q", typed, got, want)
		}
	}
}

func TestMarksThatAreLettersStayInTheWord(t *testing.T) {
	for line, want := range map[string]string{
		"una novel·la · dos": "una novel·la · dos", "צ׳יפס סנדוויץ׳.": "צ׳יפס סנדוויץ׳ .", "Ինչպե՞ս գնաց։": "Ինչպե՞ս գնաց ։",
		"ka ‘ōlelo.": "ka ‘ōlelo .", "li ch'iich', 7ok 77 7": "li ch'iich' , 7ok 77 7", "he said 'go on'.": "he said ' go on ' .",
	} {
		if got := must(lang.Generic("qaa").Tokenise([]string{line}, nil))[0]; !slices.Equal(got, strings.Fields(want)) {
			t.Errorf("%s is cut into %q", line, got)
		}
	}
}

func TestAPackThatNamesANarrowerFamilyKeepsItsRelatives(t *testing.T) {
	kazakh := lang.Info{Code: "kaz", Family: "Kipchak"}
	if !kazakh.Related(lang.Generic("tur").Info()) || kazakh.Related(lang.Generic("rus").Info()) || lang.Generic("eus").Info().Related(lang.Generic("bsk").Info()) {
		t.Error("Kazakh is related to Turkish and not to Russian, and two isolates are not related")
	}
}
