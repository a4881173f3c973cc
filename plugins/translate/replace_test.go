package translate

import (
	"cmp"
	"strings"
	"testing"

	"github.com/etymon-nlp/etymon/plugins/languages/languagetest"
	"github.com/etymon-nlp/etymon/sdk/data"
	"github.com/etymon-nlp/etymon/sdk/sdktest"
)

var language = languagetest.Open

func lines(t *testing.T, content string) data.Text { return sdktest.File[data.Text](t, content+"\n") }

// optional is no file for no content.
func optional(t *testing.T, content string) []data.Text {
	if content == "" {
		return nil
	}
	return []data.Text{lines(t, content)}
}

func dictionary(t *testing.T, rows string) []data.Dictionary {
	return []data.Dictionary{sdktest.File[data.Dictionary](t, "word\ttranslation\n"+rows+"\n")}
}

func wantError(t *testing.T, err error, want string) {
	t.Helper()
	if err == nil || !strings.Contains(err.Error(), want) {
		t.Errorf("got the error %v, want %q", err, want)
	}
}

func TestReplace(t *testing.T) {
	const loans = "رادىيو\tрадио, приёмник\nپويىز\tпоезд\nپويىز\tсостав\nبۇ\tэто"
	for name, c := range map[string]struct{ from, to, dictionary, training, source, output, links, marker, want string }{
		"by alignment": {
			source: "رادىيو ۋە پويىز.", output: "<unk> и «<unk>».", links: "2-0 1-1 0-2", want: "поезд и «радио».",
		},
		"in order, by what training lacks": {
			training: "بۇ ۋە يېڭى", source: "بۇ يېڭى رادىيو ۋە پويىز", output: "UNK  и UNK новые", want: "радио  и поезд новые",
		},
		"not what the output has already":     {source: "رادىيو پويىز", output: "<unk> у радио", want: "поезд у радио"},
		"as Moses marks it":                   {source: "بۇ پويىز", output: "вот UNKپويىز", want: "вот поезд"},
		"an inflected copy":                   {source: "پويىزلاردا", output: "в پويىزلاردا!", want: "в поезд!"},
		"a number and a foreign word":         {source: "1984 NASA رادىيو رادىيو", output: "<unk> <unk>", links: "0-0 1-1", want: "1984 NASA"},
		"what is rightly copied":              {source: "NASA رادىيو", output: "NASA CHUNK радио", want: "NASA CHUNK радио"},
		"more markers than words":             {source: "رادىيو.", output: "<unk> <unk>", want: "радио <unk>"},
		"by spelling, of the bare word":       {training: "ئاتوم", source: "ئاتومنىڭ", output: "*ئاتومنىڭ", want: "атом"},
		"no half-spelt word":                  {source: "پېڭ", output: "*پېڭ", want: "پېڭ"},
		"into text without spaces":            {to: "cmn", dictionary: "رادىيو\t收音机", source: "بۇ رادىيو", output: "这是رادىيو吗", want: "这是收音机吗"},
		"from text without spaces":            {from: "cmn", to: "uig", dictionary: "白菜\tبەسەي", source: "这是白菜", output: "بۇ 白菜 .", want: "بۇ بەسەي ."},
		"one script, by its letters":          {to: "fas", dictionary: "رادىيو\tرادیو\nگۈل\tگل\nنان\tx", source: "گۈل نان", output: "گۈل و نان", want: "گل و نان"},
		"as Moses marks it, in Latin letters": {source: "Bu poyiz uzun", output: "Этот UNKpoyiz длинный", want: "Этот поезд длинный"},
		"with Moses's factors":                {source: "Bu poyiz uzun", output: "Этот poyiz|UNK|UNK|UNK длинный UNKbu|UNK", want: "Этот поезд длинный Это"},
		"a star that is also a marker":        {marker: "*", source: "radiyo poyiz", output: "* и *poyiz", want: "радио и поезд"},
		"a sense after its number and label":  {dictionary: "پويىز\t1. (ж.-д.) состав; 2. поезд", source: "پويىز", output: "<unk>", want: "состав"},
		"capitals":                            {dictionary: "gaz\tгаз\nbdt\tобъединённые нации", source: "GAZ Gaz BDT", output: "*GAZ *Gaz *BDT", want: "ГАЗ Газ Объединённые нации"},
		"Turkish capitals":                    {from: "eng", to: "tur", dictionary: "good\tiyi", source: "Good girl", output: "*Good kız", want: "İyi kız"},
		"no Turkish capitals in English":      {from: "tur", to: "eng", dictionary: "ada\tisland\nbirinci\t1st", source: "Birinci Ada ışıklı", output: "*Birinci *Ada is ışıklı", want: "1st Island is ışıklı"},
		"one script, not names": {
			from: "tur", to: "eng", dictionary: "ada\tisland\nışık\tlight\nşişli\tskewered", training: "ışık Şişli",
			source: "Adam, Şişli, ışık, Ada", output: "Adam, Şişli, ışık, Ada", want: "Adam, Şişli, light, Island",
		},
		"not parts of addresses and numbers": {
			from: "eng", dictionary: "example\tпример\ns\tСША\nst\tСв", source: "example 1990s U.S. www.example.com a@example.org",
			output: "example 1990s U.S. www.example.com a@example.org, всё это надолго останется в нашей памяти",
			want:   "пример 1990s U.S. www.example.com a@example.org, всё это надолго останется в нашей памяти",
		},
		"a capital at the start, as the other lines have": {source: "پويىز\nبۇ", output: "<unk> идёт\nВот", want: "Поезд идёт\nВот"},
		"after an @, unless the source has a handle":      {source: "bu poyiz\nbu @poyiz", output: "вот этот @poyiz\nвот этот @poyiz", want: "вот этот @поезд\nвот этот @poyiz"},
		"one script, by stars": {
			from: "eng", to: "spa", dictionary: "llama\tguanaco\nhotel\tposada", source: "Llamas, hotel, 2*llama", output: "*Llamas, hotel, 2*llama", want: "Guanaco, hotel, 2*llama",
		},
	} {
		t.Run(name, func(t *testing.T) {
			in := replaceInputs{
				From: language(t, cmp.Or(c.from, "uig")), To: language(t, cmp.Or(c.to, "rus")),
				Source: lines(t, c.source), Translation: lines(t, c.output), Training: optional(t, c.training),
				Dictionary: dictionary(t, cmp.Or(c.dictionary, loans)),
				Spellings:  []data.Predictions{sdktest.File[data.Predictions](t, "source\ttarget\nئاتوم\tатом\nپېڭ\tпеڭ\n")},
			}
			if c.links != "" {
				in.Alignments = lines(t, c.links)
			}
			settings := Replace.Defaults()
			if c.marker != "" {
				settings.Markers = []string{c.marker}
			}
			out, err := sdktest.Run(t, Replace, settings, in)
			if err != nil {
				t.Fatal(err)
			}
			if got := sdktest.Content(t, out.Text); got != c.want+"\n" {
				t.Errorf("got %q, want %q", got, c.want)
			}
		})
	}
}

func TestMissingWordsAreSpeltAsGiven(t *testing.T) {
	out, err := sdktest.Run(t, Replace, Replace.Defaults(), replaceInputs{
		From: language(t, "uig"), To: language(t, "rus"),
		Source: lines(t, "traktor\ntraktorlar\n12"), Translation: lines(t, "<unk>\n<unk>\n<unk>"),
	})
	if err != nil {
		t.Fatal(err)
	}
	if got := sdktest.Content(t, out.Missing); got != "word\tcount\ntraktor\t2\n" {
		t.Errorf("got %q", got)
	}
}

func TestReplaceRefuses(t *testing.T) {
	for _, c := range []struct{ source, output, links, want string }{
		{"a b", "<unk>", "0-1", ":1: the link 0-1 does not fit"},
		{"a\nb", "x\ny", "0-0\n0:0", `:2: "0:0" is not a link`},
		{"a\nb", "x", "0-0\n0-0", "this has 2 lines, but input has 1"},
		{strings.Repeat("a ", maxTokens+1), "x", "0-0", "over the limit"},
		{"a", strings.Repeat("x", maxOutputBytes+1), "0-0", "longer than the limit"},
	} {
		_, err := sdktest.Run(t, Replace, Replace.Defaults(), replaceInputs{
			From: language(t, "eng"), To: language(t, "rus"), Source: lines(t, c.source), Translation: lines(t, c.output), Alignments: lines(t, c.links),
		})
		wantError(t, err, c.want)
	}
}
