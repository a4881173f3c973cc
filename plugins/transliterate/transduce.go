package transliterate

import (
	"slices"

	"github.com/etymon-nlp/etymon/plugins/lib/chunkrule"
	"github.com/etymon-nlp/etymon/plugins/lib/translit"
	"github.com/etymon-nlp/etymon/sdk"
	"github.com/etymon-nlp/etymon/sdk/data"
	"github.com/etymon-nlp/etymon/sdk/lang"
	"github.com/etymon-nlp/etymon/sdk/lang/rewrite"
)

type learnSettings struct {
	MaxLength      int     `min:"1" max:"12" doc:"The most symbols in a chunk."`
	MinCount       int     `min:"0" doc:"How often a rule must be seen. Higher gives a shorter file. 0 means once, or up to three times in a very long list."`
	MinProbability float64 `min:"0" max:"1" doc:"The share of a chunk's occurrences that must follow a rule."`
}

type learnInputs struct {
	Pairs []data.Pairs  `doc:"Words and their conversions."`
	From  lang.Language `etymon:",optional" doc:"The language of the sources, for aligning letters by their sounds. Without it, each has the usual sound of its script."`
	To    lang.Language `etymon:",optional" doc:"The language of the targets."`
}

type learnOutputs struct {
	Rules Rules `doc:"The rules with weights, counts and examples, to read, edit and give to transduce."`
	Count int   `doc:"How many rules there are."`
}

// TransduceTrain is the transduce_train stage.
var TransduceTrain = sdk.Define("transduce_train",
	"Learn weighted rewrite rules from pairs of words (Sharma and Singh 2017).\n\n"+
		"A rule rewrites a chunk, perhaps at an edge of the word. Its weight is p² times the chunk's length.",
	learnSettings(translit.DefaultRules()), func(ctx *sdk.Context, s learnSettings, in learnInputs, out *learnOutputs) error {
		pairs, err := readExamples(ctx, in.Pairs)
		if err != nil {
			return err
		}
		sounds, err := phonetics(pairs, in.From, in.To, "")
		if err != nil {
			return err
		}
		rules, spelling, report := translit.LearnRules(pairs, sounds, chunkrule.Options(s))
		reportPairs(ctx, pairs, report.Unaligned)
		out.Count = len(rules)
		return out.Rules.writeLearned(rules, spelling)
	})

type transduceInputs struct {
	Learned     Rules             `etymon:",optional" doc:"Weighted rules from transduce_train, edited or not. They are applied to words and pairs."`
	Rules       Rules             `etymon:",optional" doc:"Your own ordered rules, such as b -> p / _ #. They are applied last, to every candidate, in lower case."`
	Words       data.Words        `etymon:",optional" doc:"The words to convert. Of a table of candidates, those are the candidates."`
	Pairs       data.Pairs        `etymon:",optional" doc:"Pairs whose sources are converted, such as a test set. Their targets play no part."`
	Predictions data.Predictions  `etymon:",optional" doc:"Candidates from another stage. Their targets go through your own rules. If learned is given too, its candidates for the same sources follow them."`
	Dictionary  []data.Dictionary `etymon:",optional" doc:"Words whose conversions are known. They come first, and no rule changes them."`
}

type transduceOutputs struct {
	Predictions data.Predictions `doc:"At least one candidate for each distinct word. The score of a candidate of the learned rules is its weight as a share of that word's candidates."`
}

// Transduce is the transduce stage.
var Transduce = sdk.Define("transduce",
	"Convert words by learned weighted rules, and then by your own ordered rules.\n\n"+
		"Either set may be left out. A character that no rule covers is kept.",
	convertSettings{Top: 10}, transduce)

func transduce(ctx *sdk.Context, s convertSettings, in transduceInputs, out *transduceOutputs) error {
	if !in.Words.Given() && !in.Pairs.Given() && !in.Predictions.Given() {
		return sdk.ArgErrorf("words", "there is nothing to convert; give words, pairs or predictions")
	}
	words, err := readWords(in.Words, in.Pairs)
	if err != nil {
		return err
	}
	known, err := readGlossary(in.Dictionary)
	if err != nil {
		return err
	}
	var given ranked
	for _, word := range words {
		given.add(word)
	}
	if in.Predictions.Given() {
		if err := given.read(in.Predictions, func(word string) string { return word }); err != nil {
			return err
		}
	}
	var learned learnedRules
	spelling := translit.Spelling{Folds: true, Source: translit.DetectScript(given.words), Target: given.script()}
	if in.Learned.Given() {
		learned, err = in.Learned.readLearned(ctx)
		if err != nil {
			return err
		}
		spelling = learned.spelling
	}
	own, err := in.Rules.readOwn(ctx, spelling)
	if err != nil {
		return err
	}
	var predictions []data.Prediction
	var uncovered []string
	for i, word := range given.words {
		ctx.Progress(i, len(given.words))
		if ctx.Err() != nil {
			return ctx.Err()
		}
		candidates := given.candidates[word]
		if learned.Len() > 0 {
			more, covered := learned.apply(word, s.Top)
			candidates = append(candidates, more...)
			if !covered {
				uncovered = append(uncovered, word)
			}
		}
		if len(candidates) == 0 {
			candidates = []translit.Candidate{{Target: word, Probability: 1}}
		}
		for k := range candidates {
			candidates[k].Target = own(candidates[k].Target)
		}
		predictions = appendRanked(predictions, word, append(known.lookUp(word, spelling), candidates...), s.Top)
	}
	reportUncovered(ctx, uncovered, len(given.words))
	return out.Predictions.Write(predictions)
}

func reportUncovered(ctx *sdk.Context, uncovered []string, words int) {
	if len(uncovered) > 0 {
		ctx.Warnf("%d of %d words have characters that no learned rule covers, which were kept: %s", len(uncovered), words, examples(uncovered))
	}
}

// apply also reports whether the rules cover every symbol of the word.
func (rules learnedRules) apply(word string, top int) ([]translit.Candidate, bool) {
	spelling := rules.spelling
	word, pattern := spelling.Fold(spelling.Source, translit.Clean(word))
	if rules.transcribes {
		pattern = translit.AsWritten
	}
	symbols := spelling.Source.Split(word)
	var matches []chunkrule.Match[string]
	covered := make([]bool, len(symbols))
	rules.Matches(symbols, func(rule rewrite.Rule, start, end int, to []string) {
		matches = append(matches, chunkrule.Match[string]{Start: start, End: end, To: to, Weight: rule.Weight})
		for i := start; i < end; i++ {
			covered[i] = true
		}
	})
	var candidates []translit.Candidate
	total := 0.0
	for _, c := range chunkrule.Rank(symbols, matches, top) {
		if len(c.Target) > 0 && c.Weight > 0 {
			candidates = append(candidates, translit.Candidate{Target: spelling.Target.Capitalise(spelling.Target.Join(c.Target), pattern), Probability: c.Weight})
			total += c.Weight
		}
	}
	for i := range candidates {
		candidates[i].Probability /= total
	}
	return candidates, !slices.Contains(covered, false)
}
