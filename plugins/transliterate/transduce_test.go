package transliterate

import (
	"strings"
	"testing"

	"github.com/etymon-nlp/etymon/sdk/data"
	"github.com/etymon-nlp/etymon/sdk/sdktest"
)

func learned(t *testing.T, table string) Rules {
	return must(sdktest.Run(t, TransduceTrain, TransduceTrain.Defaults(), learnInputs{Pairs: pairFiles(t, table)}))(t).Rules
}

func transducedBy(t *testing.T, in transduceInputs, words string) string {
	in.Words = sdktest.File[data.Words](t, "word\n"+words)
	return best(t, must(sdktest.Run(t, Transduce, Transduce.Defaults(), in))(t).Predictions)
}

func TestRulesAreWrittenWithCountsAndExamples(t *testing.T) {
	text := sdktest.Content(t, learned(t, "vana\tbana\nvita\tbita\nvata\tbata\nnava\tnava\n"))
	for _, want := range []string{
		"\nv -> b ; 0.5625  // 3 of 4: vana → bana\n", // (3/4)² × 1
		"\nv -> b / # _ ; 2  // 3 of 3: vana → bana\n",
		"\nv a -> b a ; 0.8889  // 2 of 3",
	} {
		if !strings.Contains(text, want) {
			t.Errorf("no %q in\n%s", want, text)
		}
	}
	if strings.Contains(text, "\nv -> v ;") {
		t.Error("a rule with p = 1/4 was kept")
	}
}

func TestWrittenRulesActAsTheMethodDoes(t *testing.T) {
	words := strings.Join(inventedWords(40, 2), "\n") + "\nMasha"
	got := transducedBy(t, transduceInputs{Learned: learned(t, invented(100, 1))}, words)
	if want := converted(t, trained(t, "rules", invented(100, 1)), words); got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}

func TestEditedAndOwnRules(t *testing.T) {
	text := sdktest.Content(t, learned(t, invented(100, 1)))
	in := transduceInputs{
		Learned: sdktest.File[Rules](t, text+"Open = a o\nm -> б / Open _ ; 100\n0 -> й / i _ # ; 100\n"),
		Rules:   sdktest.File[Rules](t, "б -> п\r\nпа -> по / _ #\r\n"),
	}
	if got := transducedBy(t, in, "Mama\ntaxi\nqa"); got != "Мапо,таксий,qа" {
		t.Errorf("got %s", got)
	}
	in.Rules, in.Words = sdktest.File[Rules](t, "a -> b\nc d\n"), sdktest.File[data.Words](t, "a")
	if _, err := sdktest.Run(t, Transduce, Transduce.Defaults(), in); err == nil || !strings.Contains(err.Error(), "input:2: expected a rule") {
		t.Errorf("got %v", err)
	}
}

func TestAFileWithoutRulesGetsAWarning(t *testing.T) {
	file := func(text string) Rules { return sdktest.File[Rules](t, text) }
	const rule, comment = "a -> o ; 1\n", "// a -> o\n"
	for _, c := range []struct{ learned, own, warned string }{
		{rule, comment, "rules"},
		{rule, "Open = a o\n", "rules"},
		{comment, "a -> o\n", "learned"},
		{comment + rule, comment + "a -> o\n", ""},
	} {
		var ofWords, ofText []string
		words := transduceInputs{Learned: file(c.learned), Rules: file(c.own), Words: sdktest.File[data.Words](t, "word\na")}
		must(sdktest.Run(t, Transduce, Transduce.Defaults(), words, sdktest.Notes(&ofWords)))(t)
		text := textInputs{Learned: words.Learned, Rules: words.Rules, Text: sdktest.File[data.Text](t, "a")}
		must(sdktest.Run(t, Text, Text.Defaults(), text, sdktest.Notes(&ofText)))(t)
		for _, notes := range [][]string{ofWords, ofText} {
			for _, argument := range []string{"learned", "rules"} {
				if warned := strings.Contains(strings.Join(notes, "\n"), "given as "+argument+" has no rules"); warned != (argument == c.warned) {
					t.Errorf("with learned %q and rules %q, the notes are %q", c.learned, c.own, notes)
				}
			}
		}
	}
}

func TestRulesKeepSpacedSymbols(t *testing.T) {
	if got := transducedBy(t, transduceInputs{Learned: learned(t, "ma\tm aː\nim\ti m\nam\taː m\n")}, "mia"); got != "m i aː" {
		t.Errorf("got %q", got)
	}
}

func TestNoPairsKeepWords(t *testing.T) {
	if got := transducedBy(t, transduceInputs{Learned: learned(t, "source\ttarget\n")}, "Mama"); got != "Mama" {
		t.Errorf("got %q", got)
	}
}

func TestDotlessCapitals(t *testing.T) {
	const cyrillic, latin = "Ылы\nИли\nИЛЫ", "Ilı\nİli\nİLI"
	for _, c := range []struct{ pairs, words, want string }{
		{"Ыл\tIl\nИл\tİl\nлы\tlı\nли\tli\n", cyrillic, latin},
		{"Il\tЫл\nİl\tИл\nlı\tлы\nli\tли\n", latin, cyrillic},
	} {
		want := strings.ReplaceAll(c.want, "\n", ",")
		if got := converted(t, trained(t, "joint", c.pairs), c.words); got != want {
			t.Errorf("the model gives %s, want %s", got, want)
		}
		if got := transducedBy(t, transduceInputs{Learned: learned(t, c.pairs)}, c.words); got != want {
			t.Errorf("the rules give %s, want %s", got, want)
		}
	}
}

func TestDictionaryNamesMatchInCapitals(t *testing.T) {
	in := convertInputs{
		Model:      trained(t, "joint", invented(30, 1)),
		Words:      sdktest.File[data.Words](t, "word\nRoma\nROMA\nroma"),
		Dictionary: []data.Dictionary{sdktest.File[data.Dictionary](t, "word\ttranslation\nRoma\tРим\n")},
	}
	if got := best(t, must(sdktest.Run(t, Transliterate, Transliterate.Defaults(), in))(t).Predictions); got != "Рим,РИМ,рома" {
		t.Errorf("got %s", got)
	}
}

func TestOnlyASemicolonPartsADictionarysAnswers(t *testing.T) {
	known := must(readGlossary([]data.Dictionary{sdktest.File[data.Dictionary](t, "word\ttranslation\njohn\tДжон; Иоанн\ndc\tWashington, D.C. (km/h)\n")}))(t)
	if got := strings.Join(append(known["john"], known["dc"]...), "|"); got != "Джон|Иоанн|Washington, D.C. (km/h)" {
		t.Errorf("got %s", got)
	}
}
