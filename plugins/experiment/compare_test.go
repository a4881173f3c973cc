package experiment

import (
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/etymon-nlp/etymon/sdk/data"
	"github.com/etymon-nlp/etymon/sdk/sdktest"
)

func tables(t *testing.T, contents ...string) []data.File {
	return each(contents, func(content string) data.File { return table(t, content).File })
}

func near(a, b, tolerance float64) bool { return math.Abs(a-b) <= tolerance }

func origins(t *testing.T) compareInputs {
	const header = "word\torigin\n"
	return compareInputs{
		Labels:   []data.Labels{sdktest.File[data.Labels](t, header+"a\trus\nb\tRussian\nc\tara\nd\tnative\ne\tnative\nf\tunknown\n")},
		Baseline: tables(t, header+"a\trus\nb\tnative\nd\trus\ne\tnative\n"),
		// In another order, in two folds, and with a word that gold lacks.
		System: tables(t, header+"e\tnative\nz\trus\nC\tara\n", header+"d\tnative\nb\trus\na\trus\n"),
	}
}

func TestOriginsAreMatchedByWord(t *testing.T) {
	var notes []string
	out, err := sdktest.Run(t, Compare, Compare.Defaults(), origins(t), sdktest.Notes(&notes))
	if err != nil {
		t.Fatal(err)
	}
	// The baseline has F1 0.5 for Russian and 0 for Arabic.
	if out.Words != 5 || out.Baseline != 0.25 || out.System != 1 || out.Difference != 0.75 || out.Low >= 0.75 || out.High < 0.75 {
		t.Errorf("got %+v", out)
	}
	// They differ on three words, and only swapping none or all keeps the whole gap.
	if !near(out.PValue, 2.0/8, 0.02) {
		t.Errorf("p = %v, want 0.25", out.PValue)
	}
	if !slices.Contains(notes, "the baseline has no answer for 1 of the 5 gold words, which count as wrong") {
		t.Errorf("notes = %q", notes)
	}
	if scores, err := out.Scores.Read(); err != nil || scores.Scores["p_value"] != out.PValue || scores.Intervals["difference"] != [2]float64{out.Low, out.High} {
		t.Errorf("scores = %v, %v", scores, err)
	}
	if got := sdktest.Content(t, out.Table); !strings.Contains(got, "\naccuracy\t0.4000\t1.0000\t0.6000\t") {
		t.Errorf("table = %s", got)
	}
}

func TestPredictionsAreMatchedBySourceAndRank(t *testing.T) {
	const header = "source\ttarget\trank\n"
	in := compareInputs{
		Pairs:    []data.Pairs{sdktest.File[data.Pairs](t, "source\ttarget\na\tx\na\ty\nb\té\n")},
		Baseline: tables(t, header+"b\té\t2\nb\tq\t1\na\tq\t1\n"),
		System:   tables(t, header+"b\te\u0301\t1\na\ty\t1\na\tx\t2\n"),
	}
	for _, c := range []struct {
		metric           string
		alternatives     bool
		baseline, system float64
	}{{"", false, 0, 2.0 / 3}, {"", true, 0, 1}, {"mrr", false, 0.5 / 3, 2.5 / 3}} {
		out, err := sdktest.Run(t, Compare, compareSettings{Metric: c.metric, Alternatives: c.alternatives, Samples: 100}, in)
		if err != nil || !near(out.Baseline, c.baseline, 1e-12) || !near(out.System, c.system, 1e-12) {
			t.Errorf("%+v: got %v and %v, %v", c, out.Baseline, out.System, err)
		}
	}
}

func TestCompareRefuses(t *testing.T) {
	for want, change := range map[string]func(*compareSettings, *compareInputs){
		"give one of labels":               func(_ *compareSettings, in *compareInputs) { in.Labels = nil },
		"there are accuracy, ara_f1":       func(s *compareSettings, _ *compareInputs) { s.Metric = "mrr" },
		"answers none of the 5 gold words": func(_ *compareSettings, in *compareInputs) { in.System = tables(t, "word\torigin\nz\trus\n") },
	} {
		s, in := Compare.Defaults(), origins(t)
		change(&s, &in)
		if _, err := sdktest.Run(t, Compare, s, in); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("error = %v, want %q", err, want)
		}
	}
}

func TestTaggedTextIsScoredBySpanAndDrawnBySentence(t *testing.T) {
	const right, short, none = "a\tB-eng\nb\tI-eng\n\n", "a\tB-eng\nb\tO\n\n", "a\tO\nb\tO\n\n"
	in := compareInputs{
		Tagged:   []data.Tagged{sdktest.File[data.Tagged](t, strings.Repeat(right, 4))},
		Baseline: tables(t, right+short+none+none),
		System:   tables(t, right+right, right+right),
	}
	out, err := sdktest.Run(t, Compare, Compare.Defaults(), in)
	if err != nil {
		t.Fatal(err)
	}
	// The baseline gives two spans, of which one is among the four wanted. Three sentences differ.
	if out.Words != 4 || !near(out.Baseline, 2.0/6, 1e-9) || out.System != 1 || !near(out.PValue, 2.0/8, 0.02) {
		t.Errorf("got %+v", out)
	}
	in.System = tables(t, right+right+right+"a\tO\nc\tO\n")
	if _, err := sdktest.Run(t, Compare, Compare.Defaults(), in); err == nil || !strings.Contains(err.Error(), `has "b" where the tagged text has "c"`) {
		t.Errorf("other tokens gave %v", err)
	}
}
