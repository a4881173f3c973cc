package transliterate

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/etymon-nlp/etymon/plugins/lib/translit"
	"github.com/etymon-nlp/etymon/sdk"
	"github.com/etymon-nlp/etymon/sdk/data"
)

// defaultTop is how many candidates a word gets, as in the NEWS shared tasks.
const defaultTop = 10

type convertSettings struct {
	Top int `min:"1" max:"100" doc:"The most candidates for a word."`
}

type convertInputs struct {
	Model      Model             `doc:"From transliterate_train or transliterate_import."`
	Words      data.Words        `etymon:",optional" doc:"The words to convert. Of a table of candidates, those are the candidates."`
	Pairs      data.Pairs        `etymon:",optional" doc:"Pairs whose sources are converted, such as a test set. Their targets play no part."`
	Dictionary []data.Dictionary `etymon:",optional" doc:"Words whose conversions are known. They come before the model's."`
}

type convertOutputs struct {
	Predictions data.Predictions `doc:"At least one candidate for each distinct word. The score is its probability among those that the search found."`
	Unseen      int              `doc:"How many words have a character that the model never saw."`
}

// Transliterate is the transliterate stage.
var Transliterate = sdk.Define("transliterate",
	"Convert words with a trained model, into ranked candidates.\n\n"+
		"A letter that the model never saw is read as its plain form (é as e), or as letters of like sound (q as k), or else kept, and is reported.",
	convertSettings{Top: defaultTop}, func(ctx *sdk.Context, s convertSettings, in convertInputs, out *convertOutputs) error {
		if !in.Words.Given() && !in.Pairs.Given() {
			return sdk.ArgErrorf("words", "there is nothing to convert; give words or pairs")
		}
		words, err := readWords(in.Words, in.Pairs)
		if err != nil {
			return err
		}
		known, err := readGlossary(in.Dictionary)
		if err != nil {
			return err
		}
		model, err := in.Model.read()
		if err != nil {
			return err
		}
		results, unseen, err := convert(ctx, model, words, s.Top)
		if err != nil {
			return err
		}
		predictions := make([]data.Prediction, 0, len(words)*min(s.Top, 10))
		for i, word := range words {
			predictions = appendRanked(predictions, word, append(known.lookUp(word, model.Spelling()), results[i].Candidates...), s.Top)
		}
		out.Unseen = unseen
		return out.Predictions.Write(predictions)
	}).Parallel()

// appendRanked appends a word's first top distinct candidates.
func appendRanked(predictions []data.Prediction, word string, candidates []translit.Candidate, top int) []data.Prediction {
	first := len(predictions)
	for _, c := range candidates {
		own := predictions[first:]
		if len(own) < top && !slices.ContainsFunc(own, func(p data.Prediction) bool { return p.Target == c.Target }) {
			predictions = append(predictions, data.Prediction{Source: word, Target: c.Target, Rank: len(own) + 1, Score: c.Probability})
		}
	}
	return predictions
}

// convert also reports the unseen characters, and returns how many words have one.
func convert(ctx *sdk.Context, model *translit.Model, words []string, top int) ([]translit.Result, int, error) {
	results, err := model.Convert(ctx, words, top, ctx.Threads(), func(done int) { ctx.Progress(done, len(words)) })
	if err != nil {
		return nil, 0, err
	}
	counts, affected := map[string]int{}, 0
	var kept []string
	for i, result := range results {
		for _, symbol := range result.Unseen {
			counts[symbol]++
		}
		affected += min(len(result.Unseen), 1)
		if result.Kept {
			kept = append(kept, words[i])
		}
	}
	if affected > 0 {
		symbols := slices.SortedFunc(maps.Keys(counts), func(a, b string) int { return cmp.Or(counts[b]-counts[a], cmp.Compare(a, b)) })
		for i, symbol := range symbols {
			symbols[i] = fmt.Sprintf("%q ×%d", symbol, counts[symbol])
			ctx.Logf("never seen: %s", symbols[i])
		}
		ctx.Warnf("%d of %d words have characters never seen in training, which were read as similar letters or kept: %s", affected, len(words), examples(symbols))
	}
	if kept != nil {
		ctx.Warnf("%d of %d words could not be converted and were kept as they are: %s", len(kept), len(words), examples(kept))
	}
	return results, affected, nil
}

// glossary holds the translations of each clean word, in the dictionary's order.
type glossary map[string][]string

func readGlossary(files []data.Dictionary) (glossary, error) {
	g := glossary{}
	for _, file := range files {
		file.File = file.Verbatim() // as the words to convert are
		read, err := file.Read()
		if err != nil {
			return nil, err
		}
		for _, entry := range read.Entries {
			word := translit.Clean(entry.Word)
			// Commas and brackets may be part of a name, as in Washington, D.C.
			for answer := range strings.SplitSeq(entry.Translation, ";") {
				answer = strings.TrimSpace(answer)
				if word != "" && answer != "" {
					g[word] = append(g[word], answer)
				}
			}
		}
	}
	return g, nil
}

// lookUp tries a word as written, and then with fewer capitals, which carry over.
func (g glossary) lookUp(word string, spelling translit.Spelling) (candidates []translit.Candidate) {
	word, pattern := translit.Clean(word), translit.AsWritten
	if g[word] == nil {
		word, pattern = spelling.Source.Fold(word)
		if name := spelling.Source.Capitalise(word, translit.Title); pattern == translit.Upper && g[name] != nil {
			word = name
		}
	}
	for _, translation := range g[word] {
		candidates = append(candidates, translit.Candidate{Target: spelling.Target.Capitalise(translation, pattern), Probability: 1})
	}
	return candidates
}
