package translate

import (
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/etymon-nlp/etymon/plugins/lib/bleu"
	"github.com/etymon-nlp/etymon/plugins/lib/resample"
	"github.com/etymon-nlp/etymon/sdk"
	"github.com/etymon-nlp/etymon/sdk/data"
)

type scoreSettings struct {
	Tokeniser string `choices:"13a,zh" doc:"How BLEU finds words, by sacreBLEU's names. zh counts each Chinese character as one."`
	Baseline  string `doc:"The system that each of the others is tested against. Unset, none is."`
	Samples   int    `min:"100" max:"1000000" doc:"How many samples each interval and p-value draws."`
	Partial   bool   `doc:"Whether to leave out the lines that have no reference."`
	Seed      sdk.Seed
}

type scoreInputs struct {
	Systems    map[string]data.Text `doc:"Each system's translations, a sentence a line, not tokenised."`
	References []data.Text          `doc:"The right translations, line by line. Several files are alternatives."`
}

type scoreOutputs struct {
	Scores data.Scores        `doc:"NAME_bleu and NAME_chrf for each system, with 95% intervals. Against the baseline, also NAME_bleu_gain, NAME_bleu_p and their like."`
	Table  data.Table         `doc:"The same, in a row for each system and metric."`
	Values map[string]float64 `doc:"The same as a map, with the ends of each interval as NAME_bleu_low and NAME_bleu_high."`
}

// Score is the stage "translation_score".
var Score = sdk.Define("translation_score", `Score translations by BLEU and chrF, as sacreBLEU does by default.

Intervals come from a bootstrap over sentences, which is paired for a gain over
the baseline (Koehn 2004). The p-value is by approximate randomisation.`,
	scoreSettings{Tokeniser: "13a", Samples: 1000}, score)

func score(ctx *sdk.Context, s scoreSettings, in scoreInputs, out *scoreOutputs) error {
	names, systems := sortedSystems(in.Systems)
	if s.Baseline != "" && !slices.Contains(names, s.Baseline) {
		return sdk.ArgErrorf("baseline", "there is no system %q; there are %s", s.Baseline, strings.Join(names, ", "))
	}
	tokenise := map[string]bleu.Tokeniser{"13a": bleu.Tokenise13a, "zh": bleu.TokeniseZh}[s.Tokeniser]
	tallies := map[string]resample.Tallies{}
	for lines, err := range data.InStep(slices.Concat(systems, in.References)...) {
		if err != nil {
			return err
		}
		if s.Partial && strings.Join(lines[len(names):], "") == "" {
			continue
		}
		for i, name := range names {
			tallies[name] = append(tallies[name], bleu.Tally(lines[i], lines[len(names):], tokenise))
		}
	}
	if len(tallies) == 0 || len(in.References) == 0 {
		return sdk.ArgErrorf("references", "there are no sentences to score")
	}
	results := data.Evaluation{Scores: map[string]float64{}, Intervals: map[string][2]float64{}}
	var rows [][]string
	for _, name := range names {
		rows = append(rows, s.measure(ctx, name, tallies, results)...)
	}
	out.Values = maps.Clone(results.Scores)
	for key, interval := range results.Intervals {
		out.Values[key+"_low"], out.Values[key+"_high"] = interval[0], interval[1]
	}
	header := []string{"system", "metric", "score", "low", "high", "gain", "gain_low", "gain_high", "p_value"}
	return errors.Join(out.Scores.Write(results), out.Table.WriteTable(header, rows))
}

// measure adds one system's scores to the results, and returns them as rows.
func (s scoreSettings) measure(ctx *sdk.Context, name string, tallies map[string]resample.Tallies, results data.Evaluation) (rows [][]string) {
	scores := bleu.Measure(tallies[name].Sum())
	intervals := resample.Intervals(tallies[name], bleu.Measure, s.Samples, s.Seed.Rand(0))
	ctx.Notef("%s: BLEU %.2f %.2f, chrF %.2f %.2f", name, scores["bleu"], intervals["bleu"], scores["chrf"], intervals["chrf"])
	var gains, p map[string]float64
	var gainIntervals map[string][2]float64
	if s.Baseline != "" && name != s.Baseline {
		pair := resample.Pair{Baseline: tallies[s.Baseline], System: tallies[name], Measure: bleu.Measure}
		gains, gainIntervals, p = pair.Differences(), pair.Intervals(s.Samples, s.Seed.Rand(0)), pair.PValues(s.Samples, s.Seed.Rand(1))
	}
	record := func(key string, value float64, interval [2]float64) []string {
		results.Scores[key], results.Intervals[key] = value, interval
		return []string{twoPlaces(value), twoPlaces(interval[0]), twoPlaces(interval[1])}
	}
	for _, metric := range slices.Sorted(maps.Keys(scores)) {
		key, against := name+"_"+metric, make([]string, 4)
		if gains != nil {
			against = append(record(key+"_gain", gains[metric], gainIntervals[metric]), fmt.Sprintf("%.3g", p[metric]))
			results.Scores[key+"_p"] = p[metric]
		}
		rows = append(rows, slices.Concat([]string{name, metric}, record(key, scores[metric], intervals[metric]), against))
	}
	return rows
}

func twoPlaces(x float64) string { return fmt.Sprintf("%.2f", x) }

func sortedSystems(systems map[string]data.Text) (names []string, texts []data.Text) {
	names = slices.Sorted(maps.Keys(systems))
	for _, name := range names {
		texts = append(texts, systems[name])
	}
	return names, texts
}
