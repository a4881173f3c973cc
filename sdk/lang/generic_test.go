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
		"ভাষা": "bʱ aː ʂ aː", "தமிழ்": "t a m i ɻ", "ภาษา": "pʰ aː s aː",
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
		"clicks":      {"|gam": "ǀ ɡ a m", "||gam": "ǁ ɡ a m", "tłʼízí": "tɬʼ i z i"},
		"Caucasus":    {"аьрзу": "æ r z u", "лъим": "ɬ i m", "тIехь": "tʼ e ħ", "Iаж": "ʔ a ʒ", "аҟа": "a qʼ a"},
		"Arabic":      {"گھر": "ɡʱ V r", "ڊاڪٽر": "ɖ aː k V ʈ V r", "ژبه": "ʒ V b a", "بوون": "b uː n", "۾": "m ẽ", "طٜ": "t e"},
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

// The words and their readings are model-labelled.
func TestGenericReadsAndRomanisesEachScript(t *testing.T) {
	generic := lang.Generic("qaa")
	for _, c := range []struct{ word, sounds, roman string }{
		{"ގަލަން", "ɡ a l a n", "galan"}, {"ރާއްޖެ", "r aː dʒ dʒ e", "rajje"},
		{"ⴰⴳⵯⵎⴰⵔ", "a ɡʷ m a r", "agwmar"}, {"ߕߋ߬ߟߋ߬ߝߐ߲", "t e l e f ɔ n", "telefon"},
		{"ᱯᱷᱚᱱ", "pʰ ɔ n", "phon"}, {"𞤆𞤵𞤤𞤢𞥄𞤪", "p u l aː r", "pular"},
		{"ܫܠܵܡܵܐ", "ʃ V l aː m aː", "shlama"}, {"ᠮᠠᠱᠢᠨ", "m a ʃ i n", "mashin"},
		{"ꯁ꯭ꯀꯨꯜ", "s k u l", "skul"}, {"ꓡꓲꓢꓴ", "l i s u", "lisu"}, {"ⲛⲟⲩⲧⲉ", "n u t e", "nute"},
		{"ᒥᐢᑕᑎᒼ", "m i s t a t i m", "mistatim"}, {"ᒪᐢᑲᐧ", "m a s k w a", "maskwa"}, {"ᓄᓇᕗᑦ", "n u n a v u t", "nunavut"},
		{"ꆈꌠꁱꂷ", "n u o s u b u r m a", "nuosubburma"}, {"ꀀ", "i", "it"}, {"ᤀᤡᤔ", "i m a", "ima"}, {"ᏆᏂ", "kʷ a n i", "kwani"}, {"ᜊᜌ᜔ᜊᜌᜒᜈ᜔", "b a j b a j i n", "baybayin"}, {"ᤕᤠᤰᤌᤢᤱ", "j a k tʰ u ŋ", "yakthung"},
		{"བཀྲ་ཤིས།", "b k r a ʃ i s", "bkrashis"}, {"དགའ", "d ɡ a", "dga"}, {"ཁམས", "kʰ a m s", "khams"}, {"མཱརཀ", "m a r k", "mark"}, {"ཊར", "ʈ a r", "tar"},
		{"ကွန်ပျူတာ", "k u n p j u t aː", "kunpyuta"}, {"ဒေါက်တာ", "d a u k t aː", "daukta"}, {"ဟိုတယ်", "h o t ɛ", "hote"},
		{"ກາເຟ", "k aː f eː", "kafe"}, {"ເບຍ", "b i a", "bia"}, {"ຫຼາຍ", "l aː j", "lay"}, {"ຕົວ", "t u a", "tua"},
		{"ວຽງຈັນ", "w i a ŋ tʃ a n", "wiangchan"}, {"เปลี่ยน", "p l i a n", "plian"}, {"កាហ្វេ", "k a f e", "kafe"},
		{"טעלעפֿאָן", "t e l e f o n", "telefon"}, {"کوردی", "k uː r V d iː", "kurdi"},
	} {
		r := read(generic, c.word)
		if r.Unknown != nil || strings.Join(r.Sounds[0], " ") != c.sounds || r.Roman != c.roman {
			t.Errorf("%s is read %q and %q with unknown %q, want %q and %q", c.word, r.Sounds, r.Roman, r.Unknown, c.sounds, c.roman)
		}
	}
}

func TestLookAlikesAreRepaired(t *testing.T) {
	generic := lang.Generic("qaa")
	for typed, want := range map[string]string{
		"пacпopт": "паспорт", "Mосква": "москва", "самолëт": "самолёт", "tеlеfоn": "telefon", "⽂件": "文件", "⻢路": "马路",
		"кIант": "кӏант", "ц1а": "цӏа", "чlор": "чӏор", "йоІана": "йоӏана", "КІСІ": "кісі", "Іван": "іван", "т12": "т12",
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
		"ц1ахь 1 ю": "ц1ахь 1 ю", "ka ‘ōlelo.": "ka ‘ōlelo .", "li ch'iich', 7ok 77 7": "li ch'iich' , 7ok 77 7", "he said 'go on'.": "he said ' go on ' .",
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

func TestCousinsAreOfOtherBranchesOfOneStock(t *testing.T) {
	for other, want := range map[string]bool{"lat": true, "gle": true, "nld": false, "hun": false, "mri": false} {
		if got := lang.Generic("goh").Info().Cousin(lang.Generic(other).Info()); got != want {
			t.Errorf("Old High German is a cousin of %s: %v", other, got)
		}
	}
}

func BenchmarkOpenGeneric(b *testing.B) {
	for b.Loop() {
		lang.Generic("qaa")
	}
}
