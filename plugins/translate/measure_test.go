package translate

import (
	"math"
	"strings"
	"testing"

	"github.com/etymon-nlp/etymon/sdk/data"
	"github.com/etymon-nlp/etymon/sdk/sdktest"
)

func TestOOV(t *testing.T) {
	in := oovInputs{
		Language:   language(t, "uig"),
		Text:       lines(t, "Bu poyiz, bu poyizlar: 12.\npoyiz radiyo kitab tash"),
		Training:   optional(t, "بۇ"),
		Dictionary: dictionary(t, "kitab\tкнига"),
		Added:      dictionary(t, "پويىز\tпоезд\nkitab\tкитаб"),
	}
	out, err := sdktest.Run(t, OOV, OOV.Defaults(), in)
	if err != nil {
		t.Fatal(err)
	}
	if got, want := sdktest.Content(t, out.Rates), "tokens\t8\t5\t2\t62.50\t25.00\ntypes\t6\t4\t2\t66.67\t33.33\n"; !strings.HasSuffix(got, want) {
		t.Errorf("the rates are %q, want %q", got, want)
	}
	if got, want := sdktest.Content(t, out.Gained), "method\npoyiz\t2\tпоезд\tdictionary\npoyizlar\t1\tпоезд\tstem\n"; !strings.HasSuffix(got, want) {
		t.Errorf("the words gained are %q, want %q", got, want)
	}
	if out, err = sdktest.Run(t, OOV, oovSettings{Stems: false}, in); err != nil || out.TokensAfter != 37.5 {
		t.Errorf("without stems %v%% are unknown (%v), want 37.5", out.TokensAfter, err)
	}
}

func TestScore(t *testing.T) {
	repeated := func(line string) data.Text { return sdktest.File[data.Text](t, strings.Repeat(line+"\r\n", 20)) }
	s := Score.Defaults()
	s.Baseline = "old"
	in := scoreInputs{
		Systems:    map[string]data.Text{"old": repeated("a b c d"), "same": repeated("a b c d"), "new": repeated("a b c d e f")},
		References: []data.Text{repeated("a b c d e f")},
	}
	out, err := sdktest.Run(t, Score, s, in)
	if err != nil {
		t.Fatal(err)
	}
	brief := 100 * math.Exp(1-6.0/4)
	for key, want := range map[string]float64{
		"old_bleu": brief, "old_bleu_low": brief, "new_bleu": 100, "new_chrf": 100,
		"new_bleu_gain": 100 - brief, "new_bleu_p": 1.0 / 1001, "same_bleu_gain_high": 0, "same_bleu_p": 1,
	} {
		if got, ok := out.Values[key]; !ok || math.Abs(got-want) > 1e-9 {
			t.Errorf("%s is %v, want %v", key, got, want)
		}
	}
	s.Baseline = "older"
	_, err = sdktest.Run(t, Score, s, in)
	wantError(t, err, "there are new, old, same")
}

func TestUnknownWords(t *testing.T) {
	out, err := sdktest.Run(t, Unknown, unknownSettings{Common: 2}, unknownInputs{
		From: language(t, "uig"), To: language(t, "rus"),
		TrainSource: lines(t, "bu yaxshi\nbu\nyaxshi"), TrainTarget: lines(t, "это хорошо\nэто\nхорошо"),
		Source:    lines(t, "bu traktor 7\nbu mushuk\nbu"),
		Reference: lines(t, "трактор это 7\nэто хорошо\nэто трактор"),
		Systems: map[string]data.Text{
			"inflected": lines(t, "о тракторе\nэто хорошо\n"),
			"elsewhere": lines(t, "это\nэто хорошо\nэто трактор"),
		},
	})
	if err != nil {
		t.Fatal(err)
	}
	if got := sdktest.Content(t, out.Words); out.Unknown != 2 || out.Linked != 1 || out.Right["inflected"] != 1 || out.Right["elsewhere"] != 0 {
		t.Errorf("got %d unknown, %d linked and %v right in %q", out.Unknown, out.Linked, out.Right, got)
	}
}

func TestLinesWithoutAReferenceCanBeLeftOut(t *testing.T) {
	settings := Score.Defaults()
	for _, partial := range []bool{true, false} {
		settings.Partial = partial
		out, err := sdktest.Run(t, Score, settings, scoreInputs{
			Systems: map[string]data.Text{"s": lines(t, "a b c d\ne f g h\ni j k l")}, References: []data.Text{lines(t, "a b c d\n\ni j k l")},
		})
		if err != nil || (out.Values["s_bleu"] > 99.99) != partial {
			t.Errorf("partial %v: BLEU %v, %v", partial, out.Values["s_bleu"], err)
		}
	}
}
