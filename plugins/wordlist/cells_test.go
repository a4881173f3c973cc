package wordlist

import (
	"slices"
	"strings"
	"testing"

	"github.com/etymon-nlp/etymon/sdk"
	"github.com/etymon-nlp/etymon/sdk/sdktest"
)

// The examples in this file are model-labelled.

// sounded reads a list without any pack, and gives each word as "language concept: segments".
func sounded(t *testing.T, content string) (words []string) {
	t.Helper()
	list, err := readList(t, Read.Defaults(), content)
	if err != nil {
		t.Fatal(err)
	}
	stage := sdk.Define("read_sounds", "Reads.", struct{}{}, func(ctx *sdk.Context, _ struct{}, _ struct{}, _ *struct{}) error {
		forms, err := list.Forms.read()
		if err == nil {
			err = transcribe(ctx, forms, nil)
		}
		for _, f := range forms {
			words = append(words, strings.TrimSpace(f.Language+" "+f.Concept+": "+strings.Join(f.Segments, " ")))
		}
		return err
	})
	if _, err := sdktest.Run(t, stage, struct{}{}, struct{}{}); err != nil {
		t.Fatal(err)
	}
	return words
}

func TestSynonyms(t *testing.T) {
	for cell, want := range map[string]string{
		"karu, kanohi; mata":           "karu|kanohi|mata",
		"oti/mate":                     "oti|mate",
		"karu\nkanohi":                 "karu|kanohi",
		"mtu (pl. watu, rare), mja":    "mtu|mja",
		"mtu, pl. watu":                "mtu",
		"sg. mtu, pl. watu":            "mtu",
		"1. mano; 2. brazo":            "mano|brazo",
		"Haus, -es":                    "Haus",
		"-wili, -bili":                 "-wili|-bili",
		"(n)dugu ~ ndugu [old":         "ndugu",
		"*(ma)-qitem, mtu(rare)":       "*ma-qitem|mtu",
		"go, went.":                    "go|went",
		"Haus, Pl.; Heim, arch.":       "Haus|Heim",
		"(to) eat":                     "eat",
		"mtu(pl. watu); mja n.":        "mtu|mja",
		"眼（文），目":                       "眼|目",
		"kw~a":                         "kw~a",
		"mata, ?, mata":                "mata",
		"[hant], [hent]":               "[hant]|[hent]",
		"[a] (old) ~ [e] / [i] [rare]": "[a]|[e]|[i]",
		"N/A":                          "N/A",
	} {
		if got := strings.Join(synonyms(cell), "|"); got != want {
			t.Errorf("%q gives %q, want %q", cell, got, want)
		}
	}
}

func TestListsAsPeopleTypeThem(t *testing.T) {
	for name, c := range map[string]struct{ list, want string }{
		"synonyms are words":          {"concept,form\ndie,oti/mate\n", "die: o t i|die: m a t e"},
		"a label is of one word":      {"concept,form,loan\ndie,oti/mate,no\n", "die: o t i"},
		"given segments stay":         {"concept,form,segments\nsky,langi,l a n g i\n", "sky: l a n ɡ i"},
		"spelt digraphs are one":      {"concept,form\nsky,(l)angi\n", "sky: l a ŋ i"},
		"words in IPA":                {"concept,ipa\nsun,/taa24 wen35/\ndog,\"mu-ntʃu, imbwa\"\nfish,p l aː\n", "sun: t aː ²⁴ + w e n ³⁵|dog: m u + n tʃ u|dog: i m b w a|fish: p l aː"},
		"articles":                    {"concept,form\n1,das Ei\n2,das Ohr\n3,das Tal\n4,rot\n", "1: e i|2: o h r|3: t a l|4: r o t"},
		"a noun is no article":        {"concept,form\n1,ta ma\n2,ta mi\n3,ta mu\n4,ta\n", "1: t a + m a|2: t a + m i|3: t a + m u|4: t a"},
		"a particle within stays":     {"concept,form\n1,te ma\n2,te mi\n3,mu te\n4,te ma te mi\n", "1: m a|2: m i|3: m u|4: m a + t e + m i"},
		"spaced sounds":               {"concept,form\n1,h a n t\n2,n a x t\n3,tʃ aː t\n", "1: h a n t|2: n a x t|3: tʃ aː t"},
		"forms in brackets":           {"concept,ipa\nhand,\"[hant], [hent]\"\n", "hand: h a n t|hand: h e n t"},
		"the first language lacks it": {"English,Samoan\nnose,isu\n,ua\n?,ia\n?,afi\n", "English nose: n o s e|Samoan nose: i s u|Samoan ua (Samoan): u a|Samoan ia (Samoan): i a|Samoan afi (Samoan): a f i"},
		"villages":                    {"gloss,Upper Ford,Lower Ford,POS,Rank\neye,ta,da,n,1\near,hu,,n,2\n", "Upper Ford eye: t a|Lower Ford eye: d a|Upper Ford ear: h u"},
		"a language names them":       {"English,Samoan\nnose,isu\n", "English nose: n o s e|Samoan nose: i s u"},
		"English heads the concepts":  {"Lect,English,Word\nSamoan,nose,isu\n", "Samoan nose: i s u"},
		"dialects":                    {"Dialect,Gloss,Form\nUpper,eye,ta\n", "Upper eye: t a"},
		"a column for a dialect":      {"Samoan,Tongan,Dialect\nisu,ihu,iu\nua,uha,usa\n", "Samoan isu: i s u|Tongan isu: i h u|Dialect isu: i u|Samoan ua: u a|Tongan ua: u h a|Dialect ua: u s a"},
		"and for its standard":        {"Gloss,Standard,Dialect\neye,ta,da\n", "Standard eye: t a|Dialect eye: d a"},
		"a row for each language":     {"No,Variety,Family,eye,family,ear,Notes\n1,Upper,Tai,ta,ko,hu,old\n2,Lower,Tai,ta/da,,-,\n", "Upper eye: t a|Upper family: k o|Upper ear: h u|Lower eye: t a|Lower eye: d a"},
		"dialects in rows":            {"Language,Dialect,Area,eye,ear\nTai,Upper,Asia,ta,hu\nTai,Lower,Asia,da,\n,,,la,\nLi,,Asia,sa,\n", "Tai (Upper) eye: t a|Tai (Upper) ear: h u|Tai (Lower) eye: d a|Tai (Lower) eye: l a|Li eye: s a"},
		"columns about a concept":     {"Language,sky,sky IPA,cogid,eye,eye (IPA),eye notes\nSamoan,lagi,laŋi,A,mata,maka,old\nMaori,rangi,,A,,,\n", "Samoan sky: l a ŋ i|Samoan eye: m a k a|Maori sky: r a ŋ i"},
		"some words are dialectal":    {"word,gloss,dialect\nta,eye,Upper\nhu,ear,\n", "eye: t a|ear: h u"},
		"a language is named once":    {"language,gloss,form\nUpper,eye,ta\n,ear,hu\nLower,eye,da\n", "Upper eye: t a|Upper ear: h u|Lower eye: d a"},
		"under an empty corner":       {",eye,ear\nTongan,mata,telinga\nMaori,karu,\n", "Tongan eye: m a t a|Tongan ear: t e l i ŋ a|Maori eye: k a r u"},
		"a list of one concept":       {"language,form,spelling\nTongan,mata,x\nMaori,karu,y\n", "Tongan : m a t a|Maori : k a r u"},
		"words on two lines":          {"gloss,Tongan,Maori\neye,mata,\"karu\nmata\"\n", "Tongan eye: m a t a|Maori eye: k a r u|Maori eye: m a t a"},
		"a row continues":             {"gloss,Tongan,Maori\neye,mata,karu\n,,mata\n", "Tongan eye: m a t a|Maori eye: k a r u|Maori eye: m a t a"},
		"columns about a language":    {"gloss,Samoan,Samoan IPA,Maori,Maori (notes)\nsky,lagi,laŋi,rangi,checked\n", "Samoan sky: l a ŋ i|Maori sky: r a ŋ i"},
	} {
		if got := sounded(t, c.list); !slices.Equal(got, strings.Split(c.want, "|")) {
			t.Errorf("%s: got %q, want %q", name, got, c.want)
		}
	}
}

func TestACellOfTooManyWordsIsRefused(t *testing.T) {
	cell := strings.Join(strings.Split("abcdefghijklmnopqrstu", ""), "/")
	for _, list := range []string{"concept,form\neye," + cell, "concept,Tongan,Samoan\neye,mata," + cell} {
		if _, err := readList(t, Read.Defaults(), list); err == nil || !strings.Contains(err.Error(), "limit of 20 words") {
			t.Errorf("%q gives the error %v", list, err)
		}
	}
}
