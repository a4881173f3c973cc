package pos

import (
	"math"
	"strings"

	"github.com/etymon-nlp/etymon/plugins/lib/crf"
	"github.com/etymon-nlp/etymon/plugins/lib/postag"
	"github.com/etymon-nlp/etymon/sdk"
	"github.com/etymon-nlp/etymon/sdk/data"
	"github.com/etymon-nlp/etymon/sdk/lang"
)

type tagSettings struct{ Seed sdk.Seed }

type tagInputs struct {
	Language lang.Language   `doc:"The language of the text."`
	Treebank []data.Treebank `etymon:",optional" doc:"CoNLL-U files to learn from."`
	Model    data.POSModel   `etymon:",optional" doc:"In place of a treebank: a tagger from pos_train."`
	Corpus   []data.Text     `etymon:",optional" doc:"Running text to tag: files, folders, or the tokens that vocabulary made of them."`
	Words    []data.Words    `etymon:",optional" doc:"The words to give tags for. Without it, those of the corpus."`
	Lexicon  []data.Lexicon  `etymon:",optional" doc:"Word lists to segment by, for a language written without spaces."`
	Gold     []data.Treebank `etymon:",optional" doc:"CoNLL-U files to measure accuracy on."`
}

type tagOutputs struct {
	Words    data.Words    `doc:"Each word with its count and its majority tag."`
	Evidence data.Evidence `doc:"Each word's probability of each tag, in columns such as pos_noun."`
	Accuracy float64       `doc:"The share of the tokens of gold that get the right tag; 0 without gold."`
}

// Tag is the stage "pos_tag".
var Tag = sdk.Define("pos_tag", `Give each word its usual part of speech.

A conditional random field learns from the treebank and tags the corpus. Each
occurrence of a word votes with its probabilities. A given word that is not in
the corpus, or has none, is tagged from its spelling alone.`,
	tagSettings{}, tag).Parallel()

func tag(ctx *sdk.Context, s tagSettings, in tagInputs, out *tagOutputs) error {
	if len(in.Corpus)+len(in.Words)+len(in.Gold) == 0 {
		return sdk.ArgErrorf("corpus", "there is nothing to tag; give corpus, words or gold")
	}
	model, err := in.model(ctx, s.Seed)
	if err != nil {
		return err
	}
	if len(in.Gold) > 0 {
		out.Accuracy, err = measure(ctx, model, in)
		if err != nil {
			return err
		}
	}
	votes, err := tagCorpus(ctx, model, in)
	if err != nil {
		return err
	}
	words, err := in.words(votes)
	if err != nil {
		return err
	}
	evidence, err := votes.judge(words)
	if err != nil {
		return err
	}
	if err := out.Words.Write(words); err != nil {
		return err
	}
	return out.Evidence.Write(evidence)
}

func (in tagInputs) model(ctx *sdk.Context, seed sdk.Seed) (*crf.Model, error) {
	if in.Model.Given() == (len(in.Treebank) > 0) {
		return nil, sdk.ArgErrorf("treebank", "give either a treebank to learn from or a model, and not both")
	}
	if in.Model.Given() {
		return data.Decode(in.Model.File, postag.Read)
	}
	settings := trainDefaults
	settings.Seed = seed
	return train(ctx, settings, trainInputs{Language: in.Language, Treebank: in.Treebank})
}

// words returns the given words, or else those of the corpus.
func (in tagInputs) words(votes *votes) (words []data.Word, err error) {
	for _, list := range in.Words {
		more, err := list.Read()
		if err != nil {
			return nil, err
		}
		words = append(words, more...)
	}
	if len(in.Words) == 0 {
		for _, form := range votes.tokeniser.Ranked() {
			words = append(words, data.Word{Word: form.Text})
		}
	}
	return words, nil
}

// judge sets the tag of each word, and its count if the corpus has it.
func (v *votes) judge(words []data.Word) (data.Features, error) {
	forms := make([]string, len(words))
	for i, word := range words {
		forms[i] = word.Word
	}
	normal, err := v.language.Normalise(forms)
	if err != nil {
		return data.Features{}, err
	}
	var absent []string
	for i, form := range forms {
		if _, ok := v.tokeniser.Find(normal[i]); !ok {
			absent = append(absent, form)
		}
	}
	described, err := postag.Describe(v.language, absent)
	if err != nil {
		return data.Features{}, err
	}
	evidence := data.Features{Rows: make([]data.FeatureRow, len(words))}
	for _, label := range v.model.Labels {
		evidence.Names = append(evidence.Names, "pos_"+strings.ToLower(label))
	}
	tagger := postag.NewTagger(v.model)
	for i, form := range forms {
		values := make([]float64, len(v.model.Labels))
		if number, ok := v.tokeniser.Find(normal[i]); ok {
			words[i].Count = v.tokeniser.Words[number].Count
			for label, sum := range v.of(number) {
				values[label] = sum / float64(words[i].Count)
			}
		} else {
			for label, p := range tagger.Alone(described[0]) {
				values[label] = float64(p)
			}
			described = described[1:]
		}
		words[i].POS = v.model.Labels[crf.Likeliest(values)]
		for label, p := range values {
			values[label] = math.Round(p*1000) / 1000
		}
		evidence.Rows[i] = data.FeatureRow{Word: form, Values: values}
	}
	return evidence, nil
}

func measure(ctx *sdk.Context, model *crf.Model, in tagInputs) (float64, error) {
	sentences, err := readTagged(ctx, in.Language, in.Gold)
	if err != nil {
		return 0, err
	}
	tagger := postag.NewTagger(model)
	right, total := 0, 0
	for _, sentence := range sentences {
		entries := make([]*postag.Entry, len(sentence))
		for i, token := range sentence {
			entries[i] = tagger.Entry(token.Word)
		}
		probabilities := tagger.Sentence(entries)
		for i, token := range sentence {
			total++
			if model.Labels[crf.Likeliest(probabilities.Values(i))] == token.Tag {
				right++
			}
		}
	}
	accuracy := float64(right) / float64(total)
	ctx.Notef("%.2f%% of %d gold tokens get the right tag", 100*accuracy, total)
	return accuracy, nil
}
