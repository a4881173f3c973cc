package languages_test

import (
	"reflect"
	"slices"
	"strings"
	"testing"

	"golang.org/x/text/unicode/norm"
	"pgregory.net/rapid"

	"github.com/etymon-nlp/etymon/plugins/languages"
	"github.com/etymon-nlp/etymon/sdk/lang"
	"github.com/etymon-nlp/etymon/sdk/lang/ipa"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func read(l lang.Language, word string) lang.Reading { return must(l.Read([]string{word}))[0] }

func TestWaysOfTypingOneWord(t *testing.T) {
	for name, c := range map[string]struct {
		code  string
		words []string
	}{
		"NFC and NFD":        {"tur", []string{"göçü", "go\u0308c\u0327u\u0308", "GÖÇÜ"}},
		"nukta":              {"hin", []string{"\u095Bरा", "ज\u093Cरा", "ज\u093C\u200Dरा"}},
		"IPA lookalikes":     {"ipa", []string{"ɡãkʼ", "ga\u0303k’", "[ˈɡãk']"}},
		"three scripts":      {"uig", []string{"سەنئەتكار", "sen'etkar", "Sen’etkar", "сәнъәткар"}},
		"presentation forms": {"uig", []string{"ئەسەر", "\uFE8B\uFEEA\uFEB3\uFEEA\uFEAD", "\uFBEC\uFEB3\uFEEA\uFEAD", "ئەس\u0640ەر"}},
		"heh for e and h":    {"uig", []string{"شەھەر", "ش\u0647ھ\u0647ر", "ش\u0647\u0647\u0647ر", "ش\u0647\u200Cھ\u0647\u200Cر"}},
		"é and ë":            {"uig", []string{"ئېگىز", "égiz", "ëgiz", "e\u0308giz", "егиз"}},
		"Persian letters":    {"uig", []string{"كىيىم", "\u06A9\u06CC\u064A\u0649م"}},
		"Arabic yeh and kaf": {"fas", []string{"\u06A9\u06CCف", "\u0643\u064Aف", "\u0643\u0649ف\u200C"}},
		"stress":             {"rus", []string{"вода", "Вода\u0301"}},
		"either character":   {"cmn", []string{"电视", "電視"}},
		"pinyin":             {"cmn", []string{"lǜdòu", "lu:4 dou4", "Lv4dou4"}},
	} {
		readings := must(open(t, c.code).Read(c.words))
		for i, r := range readings {
			want := readings[0]
			if r.Normal != want.Normal || r.Roman != want.Roman || !reflect.DeepEqual(r.Sounds, want.Sounds) || r.Sounds == nil || r.Unknown != nil {
				t.Errorf("%s: %+q gives %+v, want %+v", name, c.words[i], r, want)
			}
		}
	}
}

func TestFirstPronunciation(t *testing.T) {
	for _, c := range [][3]string{
		{"ipa", "kaᵐba", "k a ᵐb a"},
		{"ipa", "r u + x i", "r u x i"},
		{"ipa", "ʈʂʰ ai ⁵¹ + t s a", "ʈʂʰ ai ⁵¹ t s a"},
		{"ipa", "ɡuːt taːk", "ɡ uː t t aː k"},
		{"uig", "an'gla", "ʔ ɑ n ɡ l ɑ"},
		{"uig", "angla", "ʔ ɑ ŋ l ɑ"},
		// Everyday words are the least regular, so the model must see them most.
		{"eng", "give", "ɡ ɪ v"},
		{"eng", "water", "w ɔ t ɚ"},
		{"eng", "river", "ɹ ɪ v ɚ"},
		{"eng", "come", "k ʌ m"},
		{"ara", "قلم", "q V l V m"},
		{"cmn", "xi1an1", "ɕ i a n"},
		{"cmn", "xian1", "ɕ j ɛ n"},
		{"cmn", "fāngàn", "f a n k a n"},
	} {
		if got := read(open(t, c[0]), c[1]).Sounds[0]; !slices.Equal(got, strings.Fields(c[2])) {
			t.Errorf("%s: got %q, want %s", c[1], got, c[2])
		}
	}
}

func TestUnknownCharactersAreReported(t *testing.T) {
	for _, c := range []struct{ code, word, unknown, sounds string }{
		{"uig", "مةن", "ة", "m n"},
		{"uig", "بعلةن", "عة", "b l n"}, // bilen in a legacy font
		{"uig", "دئدى", "ئ", "d d i"},   // which also has a hamza for ë
		{"uig", "GDPسى", "gdp", "s i"},
		{"ara", "\u064Eب", "\u064E", "b"},
		{"hin", "\u093Eम", "\u093E", "m ə"},
		{"ipa", "\u0301a", "\u0301", "a"},
		{"ipa", "жж", "жж", ""},
		{"rus", "ok", "ok", "o k"},
		{"fas", "OK", "ok", "o k"},
		{"rus", "o%", "o%", ""},
		{"cmn", "you", "you", "j o w"},
		{"tur", "web", "w", "e b"},
	} {
		r := read(open(t, c.code), c.word)
		if got := strings.Join(slices.Concat(r.Sounds...), " "); string(r.Unknown) != c.unknown || got != c.sounds {
			t.Errorf("%s %s: got %q and %s, want %q and %s", c.code, c.word, r.Unknown, got, c.unknown, c.sounds)
		}
	}
}

func TestLinguistsTranscriptions(t *testing.T) {
	for _, c := range [][3]string{
		{"jpn", "terebi", "t e ɾ e b i"},
		{"jpn", "Kōhī", "k oː ç iː"},
		{"jpn", "shashin", "ɕ a ɕ i n"},
		{"jpn", "kin'yōbi", "k i n j oː b i"},
		{"tha", "phaasǎa", "pʰ aː s aː"},
		{"tha", "cʰaːŋ⁴⁵", "tɕʰ aː ŋ"},
		{"khm", "phsaa", "pʰ s aː"},
		{"kor", "keompyuteo", "kʰ ʌ m pʰ j u tʰ ʌ"},
		{"kor", "k'ŏp'i", "kʰ ʌ pʰ i"},
		{"hin", "ṭhīk", "ʈʰ iː k"},
		{"ara", "ṣābūn", "sˤ aː b uː n"},
		{"fas", "xāne", "x ɒː n e"},
		{"heb", "šulḥan", "ʃ u l χ a n"},
		{"tam", "paḻam", "p a ɻ a m"},
		{"mon", "mor'", "m o rʲ"},
		{"kat", "c'igni", "tsʼ i ɡ n i"},
		{"rus", "učitelʹ", "u tɕ i t e lʲ"},
		{"cmn", "dianshi", "t j ɛ n ʂ ɨ"},
		{"cmn", "dian⁴-shi⁴", "t j ɛ n ʂ ɨ"},
		{"cmn", "tɕʰi³⁵", "tɕʰ i"},
	} {
		r := read(open(t, c[0]), c[1])
		if !r.Romanised() || strings.Join(r.Sounds[0], " ") != c[2] {
			t.Errorf("%s %s: got %+v, want %s", c[0], c[1], r, c[2])
		}
	}
}

func TestExtraMarksLeaveTheSounds(t *testing.T) {
	for _, c := range [][3]string{
		{"ron", "pắdure", "pădure"},
		{"ron", "ˈşcoa.lă", "școală"},
		{"ind", "mem=bácā", "mem-baca"},
		{"hau", "lìttāfī̀", "littafi"},
		{"hau", "ruwǎː", "ruwa"},
		{"vie", "xe⁴⁴ đạp²¹", "xe đạp"},
		{"tur", "gözlǘk", "gözlük"},
		{"tur", "kitāp", "kitap"},
		{"swa", "ki-tábu", "ki-tabu"},
		{"swa", "ḿtu", "mtu"},
		{"ind", "buŋa", "bunga"},
		{"kat", "წიˈგნი", "წიგნი"},
	} {
		marked, plain := read(open(t, c[0]), c[1]), read(open(t, c[0]), c[2])
		if marked.Unknown != nil && !marked.Transcribed || marked.Script != "" || !slices.Equal(marked.Sounds[0], plain.Sounds[0]) {
			t.Errorf("%s %s: got %+v, want %q", c[0], c[1], marked, plain.Sounds[0])
		}
	}
}

func TestStandardSpelling(t *testing.T) {
	for _, c := range [][3]string{
		{"fas", "م\u064A\u200C\u0643نم", "م\u06CC\u200C\u06A9نم"},
		{"ara", "إسلام", "إسلام"},
		{"rus", "Оре\u0308\u0301л", "Орёл"},
		{"cmn", "乾燥", "干燥"},
		{"cmn", "乾隆", "乾隆"},
		{"cmn", "xi1 an1", "xī'ān"},
		{"cmn", "liu2 shui3 guo2", "liúshuǐguó"},
	} {
		if got := read(open(t, c[0]), c[1]).Standard; got != c[2] {
			t.Errorf("%s: got %s, want %s", c[1], got, c[2])
		}
	}
}

func TestMandarinOffersEachReading(t *testing.T) {
	sounds := read(open(t, "cmn"), "银行").Sounds
	if !slices.ContainsFunc(sounds, func(s []string) bool { return strings.Join(s, " ") == "j i n x a ŋ" }) {
		t.Errorf("yinhang is not among %q", sounds)
	}
}

func TestMandarinIsSegmentedByTheLexicon(t *testing.T) {
	known := &lang.Vocabulary{Counts: map[string]int{"研究": 50, "研究生": 5, "生命": 40, "命": 2, "起源": 9, "电视": 3}}
	want := strings.Fields("研究 生命 起源 ， 看 電視 TV 3 次")
	if got := must(open(t, "cmn").Tokenise([]string{"研究生命起源，看電視TV 3次"}, known))[0]; !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestUyghurStems(t *testing.T) {
	uig := open(t, "uig")
	expect := func(known *lang.Vocabulary, pairs string) {
		t.Helper()
		for pair := range strings.FieldsSeq(pairs) {
			word, want, _ := strings.Cut(pair, ">")
			if got := read(uig, must(uig.Stem([]string{word}, known))[0]).Roman; got != want {
				t.Errorf("%s: got %s", pair, got)
			}
		}
	}
	expect(nil, "balilirimizning>bala mektipide>mektep bëshi>bash oqughuchilar>oqughuchi ishlewatimen>ishle yazmaqchidim>yaz")

	known := &lang.Vocabulary{Counts: map[string]int{}}
	for _, word := range must(uig.Normalise(strings.Fields(`kel keldi kelgen kelmek këlip këlidu
		oghul oghullar oghulning oghli oghlini bilim bilimler bilimi bilimning bilimge bilimliri`))) {
		known.Counts[word]++
	}
	expect(known, "këlidu>kel këlishimiz>kel oghli>oghul bilim>bilim bilimni>bilim")
}

func TestUyghurSurvivesTheLatinScript(t *testing.T) {
	uig := open(t, "uig")
	const consonant = "[بپتجچخدرزژسشغفقكگڭلمنھۋي]"
	word := rapid.StringMatching("((" + consonant + "|ئ)[اەېىوۇۆۈ]" + consonant + "{0,2}){1,3}")
	rapid.Check(t, func(t *rapid.T) {
		arabic := word.Draw(t, "word")
		latin := read(uig, arabic).Roman
		if back := read(uig, latin); back.Normal != arabic || back.Script != "Latin" {
			t.Fatalf("%s came back as %+v", latin, back)
		}
	})
}

func TestAnyTextIsReadConsistently(t *testing.T) {
	pieces := rapid.OneOf(rapid.StringN(0, 3, -1), rapid.StringMatching(`[a-zçé1' -]{1,6}`), rapid.StringMatching(`[а-яё]{1,6}`),
		rapid.StringMatching(`[\x{621}-\x{655}\x{6A9}-\x{6D5}\x{200C}]{1,6}`), rapid.StringMatching(`[\x{901}-\x{95F}]{1,6}`), rapid.StringMatching(`[一-丯電]{1,3}`))
	all := []lang.Language{lang.Generic("qaa")}
	for _, code := range languages.Codes() {
		all = append(all, open(t, code))
	}
	rapid.Check(t, func(t *rapid.T) {
		text := pieces.Draw(t, "start") + pieces.Draw(t, "end")
		for _, l := range all {
			r, code := read(l, text), l.Info().Code
			if normal := must(l.Normalise([]string{norm.NFD.String(text)}))[0]; normal != r.Normal {
				t.Fatalf("%s: Normalise gives %+q for the NFD, but Read %+q", code, normal, r.Normal)
			}
			for _, segment := range slices.Concat(r.Sounds...) {
				if _, ok := ipa.Describe(segment); !ok {
					t.Fatalf("%s: %q is not IPA", code, segment)
				}
			}
			must(l.(lang.Tracer).Trace(text))
			rest := text
			for _, token := range must(l.Tokenise([]string{text}, nil))[0] {
				var found bool
				_, rest, found = strings.Cut(rest, token)
				if !found || token == "" {
					t.Fatalf("%s: the token %q is not next in the text", code, token)
				}
			}
		}
	})
}
