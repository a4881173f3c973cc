package tagging

import (
	"maps"
	"slices"

	"github.com/etymon-nlp/etymon/plugins/lib/metric"
	"github.com/etymon-nlp/etymon/plugins/lib/resample"
	"github.com/etymon-nlp/etymon/sdk"
	"github.com/etymon-nlp/etymon/sdk/data"
)

type scoreSettings struct{ Seed sdk.Seed }

type scoreInputs struct {
	Tagged data.Tagged   `doc:"A tagger's answers."`
	Gold   []data.Tagged `doc:"The same tokens with their right tags."`
}

type scoreOutputs struct {
	Scores data.Scores        `doc:"f1, precision and recall of all spans, the same for each type, and macro_f1, with 95% intervals."`
	Values map[string]float64 `doc:"The same scores, for tables."`
	Low    map[string]float64 `doc:"The low end of each one's interval."`
	High   map[string]float64 `doc:"The high end."`
	F1     float64            `etymon:"f1" doc:"F1 of all spans."`
}

// Score is the stage "tag_score".
var Score = sdk.Define("tag_score", `Score tagged text against gold.

A span is right if its bounds and its type are, as in the CoNLL scorer. Tokens
that gold tags _ are left out. Intervals come from a bootstrap over sentences.`,
	scoreSettings{}, score)

func score(ctx *sdk.Context, s scoreSettings, in scoreInputs, out *scoreOutputs) error {
	gold, answers, err := data.AlignTagged(in.Gold, []data.Tagged{in.Tagged})
	if err != nil {
		return err
	}
	data.UnifyTypes(gold, answers)
	wanted, all := countSpans(gold), countSpans(slices.Concat(gold, answers))
	if len(wanted) == 0 {
		ctx.Warnf("no token of gold is tagged as a loan, so every score is 0")
	}
	if len(all) > 2*maxTypes {
		return sdk.ArgErrorf("gold", "there are %d types of span, and the limit is %d", len(all), 2*maxTypes)
	}
	m := metric.Spans[data.Span]{Types: slices.Sorted(maps.Keys(all))}
	tallies := make(resample.Tallies, len(gold))
	for n := range gold {
		tallies[n] = m.Tally(gold[n].Spans(), answers[n].Spans())
	}
	const samples = 1000
	e := data.Evaluation{Scores: m.Measure(tallies.Sum()), Intervals: resample.Intervals(tallies, m.Measure, samples, s.Seed.Rand(0)), Confusion: confuse(m, gold, answers)}
	out.Values, out.F1 = e.Scores, e.Scores["f1"]
	out.Low, out.High = e.Bounds()
	ctx.Notef("span F1 %.3f %.3f; precision %.3f, recall %.3f", out.F1, e.Intervals["f1"], e.Scores["precision"], e.Scores["recall"])
	return out.Scores.Write(e)
}

// confuse counts the types of the spans that have the same bounds.
func confuse(m metric.Spans[data.Span], gold, answers []data.TaggedSentence) *data.Confusion {
	c := &data.Confusion{Labels: append(slices.Clone(m.Types), "no such span")}
	for range c.Labels {
		c.Counts = append(c.Counts, make([]int, len(c.Labels)))
	}
	for n := range gold {
		m.Pair(gold[n].Spans(), answers[n].Spans(), func(wanted, given int) { c.Counts[wanted][given]++ })
	}
	return c
}
