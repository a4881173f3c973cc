// Package pos holds the stages that tag parts of speech and filter by them.
package pos

import (
	"github.com/etymon-nlp/etymon/plugins/lib/crf"
	"github.com/etymon-nlp/etymon/plugins/lib/postag"
	"github.com/etymon-nlp/etymon/sdk"
	"github.com/etymon-nlp/etymon/sdk/data"
	"github.com/etymon-nlp/etymon/sdk/lang"
)

// Stages returns the stages of this package.
func Stages() []sdk.Part { return []sdk.Part{Train, Tag, Filter} }

type trainSettings struct {
	Epochs  int     `min:"1" max:"1000" doc:"Passes over the treebank."`
	Rate    float64 `min:"0.001" max:"1" doc:"The learning rate."`
	Dropout float64 `min:"0" max:"0.9" doc:"The share of features hidden at each step, against overfitting."`
	Seed    sdk.Seed
}

var trainDefaults = trainSettings{Epochs: 6, Rate: 0.15, Dropout: 0.4}

type trainInputs struct {
	Language lang.Language   `doc:"The language of the treebank."`
	Treebank []data.Treebank `doc:"CoNLL-U files whose UPOS column is learned."`
}

type trainOutputs struct {
	Model data.POSModel `doc:"The tagger, for the model input of pos_tag."`
}

// Train is the stage "pos_train".
var Train = sdk.Define("pos_train", `Train a part-of-speech tagger on a treebank.

pos_tag trains one by itself. Use this stage to change how it learns, or to
train once for several texts.`,
	trainDefaults,
	func(ctx *sdk.Context, s trainSettings, in trainInputs, out *trainOutputs) error {
		model, err := train(ctx, s, in)
		if err != nil {
			return err
		}
		return data.Encode(out.Model.File, model.Write)
	})

func train(ctx *sdk.Context, s trainSettings, in trainInputs) (*crf.Model, error) {
	sentences, err := readTagged(ctx, in.Language, in.Treebank)
	if err != nil {
		return nil, err
	}
	options := crf.Options{Epochs: s.Epochs, Rate: s.Rate, Dropout: s.Dropout, Progress: ctx.Progress}
	return postag.Train(ctx, sentences, options, s.Seed.Rand(0))
}

// readTagged returns the sentences in which every word has a tag.
func readTagged(ctx *sdk.Context, language lang.Language, treebanks []data.Treebank) ([][]postag.Token, error) {
	var sentences [][]postag.Token
	var forms []string
	numbers, untagged := map[string]int{}, 0
	for _, treebank := range treebanks {
		before := len(sentences)
		for sentence, err := range treebank.All() {
			if err != nil {
				return nil, err
			}
			tokens := tagged(sentence)
			if len(tokens) == 0 {
				untagged++
				continue
			}
			for _, token := range tokens {
				if _, ok := numbers[token.Form]; !ok {
					numbers[token.Form], forms = len(forms), append(forms, token.Form)
				}
			}
			sentences = append(sentences, tokens)
		}
		if len(sentences) == before {
			return nil, treebank.Errorf(0, "has no sentence with a tag for every word in its fourth column, UPOS")
		}
	}
	if untagged > 0 {
		ctx.Warnf("%d sentences have words without a tag, and are left out", untagged)
	}
	words, err := postag.Describe(language, forms)
	if err != nil {
		return nil, err
	}
	for _, sentence := range sentences {
		for i, token := range sentence {
			sentence[i].Word = words[numbers[token.Form]]
		}
	}
	return sentences, nil
}

// tagged returns nothing if a word lacks its tag.
func tagged(sentence data.Sentence) (tokens []postag.Token) {
	words := sentence.Words()
	tokens = make([]postag.Token, 0, len(words))
	for _, word := range words {
		if word.UPOS == "" {
			return nil
		}
		tokens = append(tokens, postag.Token{Word: postag.Word{Form: word.Form}, Tag: word.UPOS})
	}
	return tokens
}
