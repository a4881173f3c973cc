package experiment

import (
	"cmp"
	"maps"
	"slices"

	"github.com/etymon-nlp/etymon/plugins/lib/metric"
	"github.com/etymon-nlp/etymon/plugins/lib/resample"
	"github.com/etymon-nlp/etymon/plugins/lib/translit"
	"github.com/etymon-nlp/etymon/sdk"
	"github.com/etymon-nlp/etymon/sdk/data"
	"github.com/etymon-nlp/etymon/sdk/lang"
)

// originJudge scores origins against labels.
type originJudge struct {
	metric.Origins
	language lang.Language
	gold     map[string]string
}

func newOriginJudge(files []data.Labels, language lang.Language) (j originJudge, err error) {
	j.language, j.NotLoans = language, []string{data.Native, data.Unknown}
	j.gold, err = j.read(files)
	if err != nil {
		return j, err
	}
	maps.DeleteFunc(j.gold, func(_, origin string) bool { return origin == data.Unknown })
	if len(j.gold) == 0 {
		return j, sdk.ArgErrorf("labels", "no word has a known origin")
	}
	j.Donors = slices.DeleteFunc(slices.Compact(slices.Sorted(maps.Values(j.gold))), func(origin string) bool {
		return origin == data.Native || origin == data.Other
	})
	return j, nil
}

// read returns the last origin given to each normalised word.
func (j originJudge) read(files []data.Labels) (map[string]string, error) {
	origins := map[string]string{}
	for _, file := range files {
		labels, err := file.Read()
		if err != nil {
			return nil, err
		}
		words, err := normalise(j.language, each(labels, func(l data.Label) string { return l.Word }))
		if err != nil {
			return nil, err
		}
		for i, word := range words {
			origins[word] = labels[i].Origin
		}
	}
	return origins, nil
}

func (j originJudge) tally(files []data.File) (tallies resample.Tallies, missing int, err error) {
	answers, err := j.read(each(files, func(f data.File) data.Labels { return data.Labels{File: f} }))
	for _, word := range slices.Sorted(maps.Keys(j.gold)) {
		if answers[word] == "" {
			missing++
		}
		tallies = append(tallies, j.Tally(j.gold[word], cmp.Or(answers[word], data.Unknown)))
	}
	return tallies, missing, err
}

// predictionJudge scores ranked conversions against pairs.
type predictionJudge struct {
	script       translit.Script
	alternatives bool
	gold         map[string][]string
}

func newPredictionJudge(files []data.Pairs, alternatives bool) (predictionJudge, error) {
	j := predictionJudge{alternatives: alternatives, gold: map[string][]string{}}
	var targets []string
	for _, file := range files {
		for pair, err := range file.All() {
			if err != nil {
				return j, err
			}
			source, target := translit.Clean(pair.Source), translit.Clean(pair.Target)
			j.gold[source], targets = append(j.gold[source], target), append(targets, target)
		}
	}
	if len(j.gold) == 0 {
		return j, sdk.ArgErrorf("pairs", "it has no pairs")
	}
	j.script = translit.DetectScript(targets)
	return j, nil
}

func (j predictionJudge) tally(files []data.File) (tallies resample.Tallies, missing int, err error) {
	answers := map[string][]string{}
	for _, file := range files {
		predictions, err := data.Predictions{File: file}.Read()
		if err != nil {
			return nil, 0, err
		}
		slices.SortStableFunc(predictions, func(a, b data.Prediction) int { return cmp.Compare(a.Rank, b.Rank) })
		ranked := map[string][]string{}
		for _, p := range predictions {
			source := translit.Clean(p.Source)
			ranked[source] = append(ranked[source], translit.Clean(p.Target))
		}
		maps.Copy(answers, ranked)
	}
	for _, source := range slices.Sorted(maps.Keys(j.gold)) {
		if answers[source] == nil {
			missing++
		}
		// Rows with one source get one answer, so they are resampled together.
		rows := resample.Tallies{j.tallyWord(answers[source], j.gold[source]...)}
		if !j.alternatives {
			rows = each(j.gold[source], func(target string) []float64 { return j.tallyWord(answers[source], target) })
		}
		tallies = append(tallies, rows.Sum())
	}
	return tallies, missing, nil
}

func (j predictionJudge) tallyWord(answers []string, references ...string) []float64 {
	item := translit.Item{Candidates: each(answers, j.script.Split), References: each(references, j.script.Split)}
	s := translit.Score([]translit.Item{item}, func(_, _ string) float64 { return 1 })
	return []float64{1, s.Top[0], s.Top[9], s.MRR, s.MeanF}
}

func (predictionJudge) Measure(sum []float64) map[string]float64 {
	return map[string]float64{"accuracy": sum[1] / sum[0], "top_10": sum[2] / sum[0], "mrr": sum[3] / sum[0], "mean_f": sum[4] / sum[0]}
}

// spanJudge scores tagged text against gold, sentence by sentence.
type spanJudge struct {
	metric.Spans[data.Span]
	gold []data.Tagged
}

// maxSpanTypes bounds the width of a tally, which every sample sums.
const maxSpanTypes = 128

func asTagged(f data.File) data.Tagged { return data.Tagged{File: f} }

func newSpanJudge(gold []data.Tagged, answers []data.File) (spanJudge, error) {
	j, types := spanJudge{gold: gold}, map[string]bool{}
	for _, file := range slices.Concat(gold, each(answers, asTagged)) {
		for sentence, err := range file.All() {
			if err != nil {
				return j, err
			}
			for _, span := range sentence.Spans() {
				types[span.Type] = true
			}
		}
		if len(types) > maxSpanTypes {
			return j, file.Errorf(0, "with it there are %d types of span, and the limit is %d", len(types), maxSpanTypes)
		}
	}
	if len(types) == 0 {
		return j, sdk.ArgErrorf("tagged", "no token is tagged as a loan")
	}
	j.Types = slices.Sorted(maps.Keys(types))
	return j, nil
}

func (j spanJudge) tally(files []data.File) (tallies resample.Tallies, missing int, err error) {
	gold, answers, err := data.AlignTagged(j.gold, each(files, asTagged))
	for n := range gold {
		tallies = append(tallies, j.Tally(gold[n].Spans(), answers[n].Spans()))
	}
	return tallies, 0, err
}
