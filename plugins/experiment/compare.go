package experiment

import (
	"crypto/sha256"
	"errors"
	"fmt"
	"maps"
	"os"
	"slices"
	"strings"

	"github.com/etymon-nlp/etymon/plugins/lib/resample"
	"github.com/etymon-nlp/etymon/sdk"
	"github.com/etymon-nlp/etymon/sdk/data"
	"github.com/etymon-nlp/etymon/sdk/lang"
)

type compareSettings struct {
	Metric       string `doc:"The score to test. With labels: macro_f1 (the default), accuracy, or loan_f1, rus_f1, rus_precision and their like. With pairs: accuracy (the default), top_10, mrr or mean_f. With tagged: f1 (the default), precision, recall, macro_f1, or rus_f1 and its like."`
	Samples      int    `min:"100" max:"1000000" doc:"How many samples the interval and the p-value each draw."`
	Alternatives bool   `doc:"Take pairs with the same source as alternative answers to one word. Otherwise each row is scored by itself."`
	Seed         sdk.Seed
}

type compareInputs struct {
	Baseline []data.File   `doc:"One system's origins, predictions or tagged text. Several files, such as those of folds, are pooled."`
	System   []data.File   `doc:"The other system's."`
	Labels   []data.Labels `etymon:",optional" doc:"The right origins. Of several files the later wins."`
	Pairs    []data.Pairs  `etymon:",optional" doc:"In place of labels: the right conversions."`
	Tagged   []data.Tagged `etymon:",optional" doc:"In place of labels: the right tags of a text. Each system's files have the same tokens in the same order."`
	Language lang.Language `etymon:",optional" doc:"The language of the labelled words, so that their variant spellings match."`
}

type compareOutputs struct {
	Scores     data.Scores `doc:"baseline, system, difference with its interval, and p_value."`
	Table      data.Table  `doc:"The same for every metric. Choose one before you look: the p-values are not corrected for their number."`
	Baseline   float64     `doc:"The baseline's score."`
	System     float64     `doc:"The system's score."`
	Difference float64     `doc:"The system's score less the baseline's."`
	Low        float64     `doc:"The low end of the difference's 95% interval."`
	High       float64     `doc:"Its high end."`
	PValue     float64     `doc:"How often chance alone gives so large a difference, in either direction."`
	Words      int         `doc:"How many distinct gold words, or sentences of tagged text, were scored."`
}

// Compare is the stage "compare".
var Compare = sdk.Define("compare", `Test whether two systems differ on the same gold words or text.

Answers are matched to gold by word, in any order, and a word with no answer
counts as wrong. The interval comes from a paired bootstrap over words (Koehn
2004), and the p-value from approximate randomisation (Noreen 1989). In tagged
text, spans are scored and whole sentences are drawn.`, compareSettings{Samples: 10000}, compare)

// A judge holds gold words, and tallies a system's answers to each.
type judge interface {
	// tally also returns how many words have no answer.
	tally(answers []data.File) (tallies resample.Tallies, missing int, err error)
	Measure(sum []float64) map[string]float64
}

func compare(ctx *sdk.Context, s compareSettings, in compareInputs, out *compareOutputs) (err error) {
	var j judge
	metric, units := "accuracy", "words"
	switch {
	case min(len(in.Labels), 1)+min(len(in.Pairs), 1)+min(len(in.Tagged), 1) != 1:
		return errors.New("give one of labels, to compare origins; pairs, to compare predictions; and tagged, to compare tagged text")
	case len(in.Labels) > 0:
		metric = "macro_f1"
		j, err = newOriginJudge(in.Labels, in.Language)
	case in.Language != nil:
		return sdk.ArgErrorf("language", "it is for labels; pairs and tokens are compared as they are spelt")
	case len(in.Tagged) > 0:
		metric, units = "f1", "sentences"
		j, err = newSpanJudge(in.Tagged, slices.Concat(in.Baseline, in.System))
	default:
		j, err = newPredictionJudge(in.Pairs, s.Alternatives)
	}
	if err != nil {
		return err
	}
	pair := resample.Pair{Measure: j.Measure}
	pair.Baseline, err = tallyOf(ctx, j, "baseline", in.Baseline)
	if err != nil {
		return err
	}
	pair.System, err = tallyOf(ctx, j, "system", in.System)
	if err != nil {
		return err
	}
	baseline, system := j.Measure(pair.Baseline.Sum()), j.Measure(pair.System.Sum())
	names := slices.Sorted(maps.Keys(system))
	if s.Metric != "" {
		metric = s.Metric
	}
	if !slices.Contains(names, metric) {
		return sdk.ArgErrorf("metric", "there is no metric %q for this gold; there are %s", metric, strings.Join(names, ", "))
	}
	differences, intervals, p := pair.Differences(), pair.Intervals(s.Samples, s.Seed.Rand(0)), pair.PValues(s.Samples, s.Seed.Rand(1))

	out.Baseline, out.System, out.Difference, out.PValue = baseline[metric], system[metric], differences[metric], p[metric]
	out.Low, out.High, out.Words = intervals[metric][0], intervals[metric][1], len(pair.System)
	ctx.Notef("%s on %d %s: %.3f against the baseline's %.3f; difference %+.3f %.3f, p = %.2g",
		metric, out.Words, units, out.System, out.Baseline, out.Difference, intervals[metric], out.PValue)
	rows := each(names, func(name string) []string {
		numbers := []float64{baseline[name], system[name], differences[name], intervals[name][0], intervals[name][1]}
		return slices.Concat([]string{name}, each(numbers, func(x float64) string { return fmt.Sprintf("%.4f", x) }), []string{fmt.Sprintf("%.3g", p[name])})
	})
	baselineSums, baselineErr := sums(in.Baseline)
	systemSums, systemErr := sums(in.System)
	return errors.Join(
		baselineErr, systemErr,
		out.Table.WriteTable([]string{"metric", "baseline", "system", "difference", "low", "high", "p_value"}, rows),
		out.Scores.Write(data.Evaluation{
			Scores:     map[string]float64{"baseline": out.Baseline, "system": out.System, "difference": out.Difference, "p_value": out.PValue},
			Intervals:  map[string][2]float64{"difference": intervals[metric]},
			Comparison: &data.Comparison{Metric: metric, Size: out.Words, Unit: units, Baseline: baselineSums, System: systemSums},
		}),
	)
}

// sums identifies files by their content, as a result may not depend on their names.
func sums(files []data.File) (all []string, err error) {
	for _, file := range files {
		content, err := os.ReadFile(file.Path)
		if err != nil {
			return nil, err
		}
		all = append(all, fmt.Sprintf("%x", sha256.Sum256(content)))
	}
	return all, nil
}

func tallyOf(ctx *sdk.Context, j judge, argument string, answers []data.File) (resample.Tallies, error) {
	tallies, missing, err := j.tally(answers)
	switch {
	case err != nil:
		return nil, err
	case missing == len(tallies):
		return nil, sdk.ArgErrorf(argument, "it answers none of the %d gold words", missing)
	case missing > 0:
		ctx.Warnf("the %s has no answer for %d of the %d gold words, which count as wrong", argument, missing, len(tallies))
	}
	return tallies, nil
}
