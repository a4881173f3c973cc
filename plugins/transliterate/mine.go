package transliterate

import (
	"strings"

	"github.com/etymon-nlp/etymon/plugins/lib/translit"
	"github.com/etymon-nlp/etymon/sdk"
	"github.com/etymon-nlp/etymon/sdk/data"
	"github.com/etymon-nlp/etymon/sdk/lang"
)

type mineSettings struct {
	Threshold float64 `min:"0" max:"1" doc:"The least probability of a pair that is kept."`
}

type mineInputs struct {
	Pairs  []data.Pairs  `etymon:",optional" doc:"A noisy list, in which some pairs are transliterations."`
	Source data.Text     `etymon:",optional" doc:"Text in the source language, aligned by line with target. Its words are paired by word alignment."`
	Target data.Text     `etymon:",optional" doc:"The translation of source."`
	From   lang.Language `etymon:",optional" doc:"The source language, whose sounds give mining its start. Without it, each letter has the usual sound of its script."`
	To     lang.Language `etymon:",optional" doc:"The target language."`
}

type mineOutputs struct {
	Pairs      data.Pairs `doc:"The transliterations, with their probability as the score."`
	Rejected   data.Pairs `doc:"The other pairs, likewise."`
	Kept       int        `doc:"How many pairs were kept."`
	Candidates int        `doc:"How many distinct pairs were judged."`
}

// Mine is the transliterate_mine stage.
var Mine = sdk.Define("transliterate_mine",
	"Find the true transliterations in a noisy list of pairs or in parallel text, without labels.\n\n"+
		"EM parts the pairs that a learned edit model explains from those that two unrelated words explain better (Sajjad et al. 2012).",
	mineSettings{Threshold: 0.9}, mine)

func mine(ctx *sdk.Context, s mineSettings, in mineInputs, out *mineOutputs) error {
	if in.Source.Given() != in.Target.Given() || !in.Source.Given() && len(in.Pairs) == 0 {
		return sdk.ArgErrorf("pairs", "give pairs, or both source and target")
	}
	pairs, err := readExamples(ctx, in.Pairs)
	if err != nil {
		return err
	}
	if in.Source.Given() {
		linked, err := linkWords(ctx, in.Source, in.Target)
		if err != nil {
			return err
		}
		pairs = append(pairs, linked...)
	}
	// Repeats would let a common translation pass for a regular change.
	var distinct []translit.Pair
	counts := map[translit.Pair]int{}
	for _, pair := range pairs {
		counts[pair]++
		if counts[pair] == 1 {
			distinct = append(distinct, pair)
		}
	}
	sounds, err := phonetics(distinct, in.From, in.To, "")
	if err != nil {
		return err
	}
	var mined, rejected []data.Pair
	for i, probability := range translit.Mine(distinct, sounds) {
		pair := data.Pair{Source: distinct[i].Source, Target: distinct[i].Target, Count: counts[distinct[i]], Score: probability}
		if probability >= s.Threshold {
			mined = append(mined, pair)
		} else {
			rejected = append(rejected, pair)
		}
	}
	out.Kept, out.Candidates = len(mined), len(distinct)
	ctx.Notef("%d of %d distinct pairs are transliterations", out.Kept, out.Candidates)
	if out.Kept < fewPairs {
		ctx.Warnf("mining learns from the pairs that it keeps, so with this few its verdicts are uncertain")
	}
	if err := out.Rejected.Write(rejected); err != nil {
		return err
	}
	return out.Pairs.Write(mined)
}

// maxSentence is the most words in a line that is aligned.
const maxSentence = 200

func linkWords(ctx *sdk.Context, source, target data.Text) ([]translit.Pair, error) {
	var sides [2][][]string
	for lines, err := range data.InStep(source, target) {
		if err != nil {
			return nil, err
		}
		for side, line := range lines {
			sides[side] = append(sides[side], wordPattern().FindAllString(strings.ToLower(translit.Clean(line)), maxSentence+1))
		}
	}
	long := 0
	for i := range sides[0] {
		if max(len(sides[0][i]), len(sides[1][i])) > maxSentence {
			sides[0][i], sides[1][i] = nil, nil
			long++
		}
	}
	if long > 0 {
		ctx.Warnf("%d lines have over %d words and were left out; split them into sentences", long, maxSentence)
	}
	return translit.Translations(sides[0], sides[1]), nil
}
