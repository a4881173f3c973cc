package transliterate

import (
	"slices"
	"strings"

	"github.com/etymon-nlp/etymon/plugins/lib/resample"
	"github.com/etymon-nlp/etymon/plugins/lib/translit"
	"github.com/etymon-nlp/etymon/sdk"
	"github.com/etymon-nlp/etymon/sdk/data"
	"github.com/etymon-nlp/etymon/sdk/lang"
)

type scoreSettings struct {
	Alternatives bool `doc:"Take rows of gold with the same source as alternative answers to one word, as NEWS XML always is. Otherwise each row is scored by itself."`
}

type scoreInputs struct {
	Predictions data.Predictions `doc:"Ranked candidates: a table, or NEWS results in XML."`
	Gold        data.Pairs       `doc:"The right answers: a table, or a NEWS corpus in XML, which is compared without regard to case."`
	To          lang.Language    `etymon:",optional" doc:"The language of the targets, for phonetic distance. Without it, each letter has the usual sound of its script."`
}

type scoreOutputs struct {
	Scores           data.Scores `doc:"All the scores, from 0 to 1, with MAP, top 2 and top 5, and a 95% interval for accuracy."`
	Accuracy         float64     `doc:"The share of words whose first candidate is right."`
	Top10            float64     `etymon:"top_10" doc:"The share with a right candidate among the first ten."`
	CER              float64     `etymon:"cer" doc:"Character error rate: edits over the length of the answers."`
	BLEU             float64     `etymon:"bleu" doc:"BLEU-4 over characters."`
	PhoneticDistance float64     `doc:"Mean edit distance over word length, where like sounds cost less."`
	MeanF            float64     `doc:"Mean F-score of the longest common subsequence."`
	MRR              float64     `etymon:"mrr" doc:"Mean reciprocal rank of the first right candidate."`
	Low              float64     `doc:"The low end of the 95% interval of accuracy."`
	High             float64     `doc:"Its high end."`
}

// Score is the transliterate_score stage.
var Score = sdk.Define("transliterate_score",
	"Score ranked conversions against the right answers.\n\n"+
		"Words are compared in NFC without zero-width characters. A word with no prediction counts as wrong.",
	scoreSettings{}, score)

func score(ctx *sdk.Context, s scoreSettings, in scoreInputs, out *scoreOutputs) error {
	gold, err := readPairs(in.Gold)
	if err != nil {
		return err
	}
	if len(gold) == 0 {
		return in.Gold.Errorf(0, "has no pairs to score against")
	}
	clean := translit.Clean
	if isNEWS(in.Gold.File) {
		s.Alternatives, clean = true, func(word string) string { return strings.ToLower(translit.Clean(word)) }
	}
	var predicted ranked
	if err := predicted.read(in.Predictions, clean); err != nil {
		return err
	}
	var targets, missing []string
	for _, pair := range gold {
		targets = append(targets, clean(pair.Target))
	}
	script := translit.DetectScript(targets)
	var items []translit.Item
	index := map[string]int{}
	for i, pair := range gold {
		word := clean(pair.Source)
		if _, ok := index[word]; !ok || !s.Alternatives {
			var item translit.Item
			for _, c := range predicted.candidates[word] {
				item.Candidates = append(item.Candidates, script.Split(clean(c.Target)))
			}
			if item.Candidates == nil {
				missing = append(missing, pair.Source)
			} else {
				targets = append(targets, script.Join(item.Candidates[0]))
			}
			index[word], items = len(items), append(items, item)
		}
		item, reference := &items[index[word]], script.Split(targets[i])
		if !slices.ContainsFunc(item.References, func(r []string) bool { return slices.Equal(r, reference) }) {
			item.References = append(item.References, reference)
		}
	}
	if len(missing) > 0 {
		ctx.Warnf("%d of %d gold words have no prediction, and count as wrong: %s", len(missing), len(items), examples(missing))
	}
	heard, err := readSounds(in.To, script, targets)
	if err != nil {
		return err
	}
	r := translit.Score(items, func(a, b string) float64 {
		return distance(heard[strings.ToLower(a)].sound, heard[strings.ToLower(b)].sound)
	})
	interval := resample.Wilson(r.Top[0], float64(len(items)))
	*out = scoreOutputs{out.Scores, r.Top[0], r.Top[9], r.ErrorRate, r.BLEU, r.PhoneticDistance, r.MeanF, r.MRR, interval[0], interval[1]}
	return out.Scores.Write(data.Evaluation{
		Scores: map[string]float64{
			"accuracy": r.Top[0], "top_2": r.Top[1], "top_5": r.Top[4], "top_10": r.Top[9], "wer": 1 - r.Top[0], "cer": r.ErrorRate,
			"bleu": r.BLEU, "phonetic_distance": r.PhoneticDistance, "mean_f": r.MeanF, "mrr": r.MRR, "map": r.MAP,
		},
		Intervals: map[string][2]float64{"accuracy": interval},
	})
}
