package transliterate

import (
	"runtime/debug"
	"slices"

	"github.com/etymon-nlp/etymon/plugins/lib/translit"
	"github.com/etymon-nlp/etymon/sdk"
	"github.com/etymon-nlp/etymon/sdk/data"
	"github.com/etymon-nlp/etymon/sdk/lang"
)

type trainSettings struct {
	Method  string `choices:"ensemble,quick,neural,joint,compact,mapping,phrase,factored,rules" doc:"How to learn. ensemble is the most accurate; quick leaves out its recurrent networks, and trains several times as fast; neural is one kind of those alone; joint is a pair n-gram model; compact is one small network that gives one answer fast, for a language pack; mapping converts each letter by itself; phrase is the Moses pipeline; factored adds phonetic features to it; rules ranks weighted rewrites of chunks."`
	Factors string `choices:"manner,place" doc:"For factored: the consonant feature that is used beside type and vowel height."`
	Limit   int    `min:"0" doc:"Learn from only the first so many pairs, as for a learning curve. 0 is all."`
	Seed    sdk.Seed
}

type trainInputs struct {
	Pairs   []data.Pairs   `doc:"Words and their conversions. A side may have spaces between its symbols, as IPA often has."`
	Dev     []data.Pairs   `etymon:",optional" doc:"Pairs to tune weights on. Without them, training holds some out."`
	Lexicon []data.Lexicon `etymon:",optional" doc:"Words of the target language, perhaps with counts. Candidates that are or resemble them rank higher, in ensemble, quick, phrase and factored."`
	From    lang.Language  `etymon:",optional" doc:"The language of the sources. Without it, each letter has the usual sound of its script."`
	To      lang.Language  `etymon:",optional" doc:"The language of the targets."`
}

type trainOutputs struct {
	Model     Model `doc:"The model, in one file."`
	Pairs     int   `doc:"How many pairs it learned from."`
	Unaligned int   `doc:"How many were left out as unrelated, too unequal in length, or not in the targets' script."`
}

// Train is the transliterate_train stage.
var Train = sdk.Define("transliterate_train",
	"Learn to convert words from pairs in any two scripts.\n\n"+
		"About 100 pairs make a usable model. With none, the model keeps every word as it is.",
	trainSettings{Method: string(translit.Ensemble), Factors: "manner"}, train).Parallel()

func train(ctx *sdk.Context, s trainSettings, in trainInputs, out *trainOutputs) error {
	options := translit.Options{Method: translit.Method(s.Method), Seed: uint64(s.Seed), Threads: ctx.Threads(), Progress: ctx.Progress}
	pairs, err := readExamples(ctx, in.Pairs)
	if err != nil {
		return err
	}
	if s.Limit > 0 {
		pairs = pairs[:min(len(pairs), s.Limit)]
	}
	if len(pairs) > 20_000 {
		// A large model holds few pointers, so collecting often is cheap, and it
		// lowers the peak of memory by a third.
		defer debug.SetGCPercent(debug.SetGCPercent(30))
	}
	options.Dev, err = readExamples(ctx, in.Dev)
	if err != nil {
		return err
	}
	options.Lexicons, err = readLexicons(in.Lexicon)
	if err != nil {
		return err
	}
	options.Phonetics, err = phonetics(pairs, in.From, in.To, s.Factors)
	if err != nil {
		return err
	}
	model, report, err := translit.Train(ctx, pairs, options)
	if err != nil {
		return err
	}
	reportPairs(ctx, pairs, report.Unaligned)
	if report.ForeignDev > 0 {
		ctx.Notef("%d of %d development pairs have characters that no training pair has, and were left out", report.ForeignDev, len(options.Dev))
	}
	if len(in.Lexicon) > 0 && slices.Contains([]translit.Method{translit.Neural, translit.Joint, translit.Compact, translit.Mapping, translit.Rules}, options.Method) {
		ctx.Notef("the method %s makes no use of the lexicon; ensemble, quick, phrase and factored do", s.Method)
	} else {
		reportLexicons(ctx, options.Lexicons, report.LexiconReport)
	}
	out.Pairs, out.Unaligned = len(pairs)-len(report.Unaligned), len(report.Unaligned)
	return out.Model.write(model)
}

func readLexicons(files []data.Lexicon) ([][]translit.Word, error) {
	lists := make([][]translit.Word, len(files))
	for i, file := range files {
		for entry, err := range file.All() {
			if err != nil {
				return nil, err
			}
			lists[i] = append(lists[i], translit.Word{Word: entry.Word, Count: entry.Count})
		}
	}
	return lists, nil
}

func reportLexicons(ctx *sdk.Context, lists [][]translit.Word, report translit.LexiconReport) {
	words := 0
	for _, list := range lists {
		words += len(list)
	}
	if report.ForeignWords > 0 {
		ctx.Notef("%d of %d words of the lexicon have characters that no training pair has, and were left out", report.ForeignWords, words)
	}
	for _, i := range report.OnlyTargets {
		ctx.Notef("lexicon %d of %d only repeats the targets of the pairs, and was left out", i+1, len(lists))
	}
	if report.Complete {
		ctx.Warnf("the lexicon has nearly every target of the pairs, so the model will seldom answer with a word that it lacks; if the targets were added to it, give it without them")
	}
}
