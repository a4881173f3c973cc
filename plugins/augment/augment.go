// Package augment holds the stage that makes more tagged sentences to train on.
package augment

import (
	"errors"
	"maps"
	"slices"

	"github.com/etymon-nlp/etymon/plugins/lib/grow"
	"github.com/etymon-nlp/etymon/plugins/lib/nn"
	"github.com/etymon-nlp/etymon/sdk"
	"github.com/etymon-nlp/etymon/sdk/data"
	"github.com/etymon-nlp/etymon/sdk/lang"
)

// Stages returns the family's stages.
func Stages() []sdk.Part { return []sdk.Part{Augment} }

type settings struct {
	Method          string  `choices:"gan,substitute" doc:"gan writes new sentences, as in Mi et al. 2021. substitute puts the word in the place of a like one in a real sentence, and is instant; it uses none of the settings from units on."`
	PerWord         int     `min:"1" max:"1000" doc:"Sentences for each word."`
	Native          bool    `doc:"Also make sentences around the native words of the list, so that a tagger does not learn that every new word is a loan."`
	MaxTokens       int     `min:"1" max:"500" doc:"Longer sentences are not learned from."`
	CorpusSentences int     `min:"1" doc:"The most sentences that are drawn from the corpus."`
	Units           string  `choices:"words,characters" doc:"What the generators write. With characters they also coin words, which get no label."`
	Vocabulary      int     `min:"1" max:"100000" doc:"The most words that the generators know one by one. They know rarer words by label and ending."`
	Dimensions      int     `min:"1" max:"2048" doc:"The length of an embedding. The paper has 1024."`
	Hidden          int     `min:"1" max:"2048" doc:"Units in each LSTM layer. The paper has 1024."`
	Layers          int     `min:"1" max:"4" doc:"LSTM layers. The paper has 1 for words and 2 for characters."`
	Filters         int     `min:"1" max:"2048" doc:"The discriminator's filters for each window. The paper has 512."`
	Windows         []int   `doc:"The widths of those filters, from 1 to 20."`
	Epochs          int     `min:"0" max:"1000" doc:"The most passes of pretraining. 0 chooses from 4 to 24 by the size of the text."`
	Steps           int     `min:"0" max:"1000000" doc:"Steps of adversarial training; the discriminator first takes as many alone. 0 leaves the generators as pretrained. The paper has 5000."`
	Batch           int     `min:"2" max:"1024" doc:"Sentences in a batch. The paper has 128 and 64."`
	Rate            float64 `min:"0.000001" max:"1" doc:"The first learning rate of pretraining; adversarial training has a tenth. The paper has 0.001."`
	Dropout         float64 `min:"0" max:"0.9" doc:"The share of values that the generators drop in training. The paper has 0.5."`
	Temperature     float64 `min:"0.1" max:"2" doc:"Below 1, sentences are more fluent and less varied."`
	Seed            sdk.Seed
}

type inputs struct {
	Train     []data.Tagged `doc:"Tagged sentences to learn from."`
	Loanwords []data.Labels `etymon:",optional" doc:"The words to make sentences around, each tagged with its origin. Without it, the loanwords of train."`
	Corpus    []data.Text   `etymon:",optional" doc:"More text to learn from. Its words get the tag that they always have in train, or none."`
	Language  lang.Language `etymon:",optional" doc:"The language of the corpus."`
}

type outputs struct {
	Sentences         data.Tagged        `doc:"The new sentences alone, marked as generated."`
	Scores            data.Scores        `doc:"All the measures, with those of quality for each donor too."`
	Overall           quality            `doc:"The number and quality of the sentences."`
	Donors            map[string]quality `doc:"The same for each donor."`
	Perplexity        float64            `doc:"The forward generator's, on held-out sentences. 0 for substitute."`
	TrigramPerplexity float64            `doc:"That of a Kneser-Ney trigram model with the same training sentences and units. 0 for substitute."`
}

// Augment is the stage "augment".
var Augment = sdk.Define("augment", `Make more tagged sentences, each around a given loanword.

One generator writes backwards from the word and another on to the end of the
sentence. They learn from real sentences, and then to get past a discriminator
(Mi et al. 2021). The other words keep the tags that they have in train.`,
	settings{
		Method: "gan", PerWord: 1, MaxTokens: 60, CorpusSentences: 5000, Units: "words", Vocabulary: 2000,
		Dimensions: 96, Hidden: 96, Layers: 1, Filters: 32, Windows: []int{3, 4, 5, 6, 7},
		Steps: 150, Batch: 32, Rate: 0.01, Dropout: 0.35, Temperature: 0.8,
	}, augment).Parallel()

func augment(ctx *sdk.Context, s settings, in inputs, out *outputs) error {
	if len(s.Windows) == 0 || slices.Min(s.Windows) < 1 || slices.Max(s.Windows) > 20 {
		return sdk.ArgErrorf("windows", "give at least one width, each from 1 to 20")
	}
	tagged, err := readTagged(ctx, in.Train)
	if err != nil {
		return err
	}
	words, err := s.anchors(ctx, in.Loanwords, tagged)
	if err != nil {
		return err
	}
	more, err := s.readCorpus(ctx, in, grow.Labeller(tagged))
	if err != nil {
		return err
	}
	text := grow.Distinct(append(tagged, more...))
	usable := slices.DeleteFunc(slices.Clone(text), func(sentence grow.Sentence) bool {
		return len(toTagged(sentence).Tokens) > s.MaxTokens
	})
	if long := len(text) - len(usable); long > 0 {
		ctx.Notef("%d of %d sentences are longer than max_tokens (%d), and were not learned from", long, len(text), s.MaxTokens)
	}

	anchors, scores := slices.Repeat(words, s.PerWord), map[string]float64{}
	var made []grow.Sentence
	if s.Method == "gan" {
		made, err = s.generate(ctx, usable, anchors, scores)
	} else {
		made = grow.Substitute(usable, anchors, s.Seed.Rand(1))
		if made == nil {
			err = sdk.ArgErrorf("train", "no sentence has a loanword to replace")
		}
	}
	if err != nil {
		return err
	}
	if err := out.report(ctx, grow.NewReference(text), made, anchors, scores); err != nil {
		return err
	}
	return out.Sentences.Write(func(yield func(data.TaggedSentence) bool) {
		for _, sentence := range made {
			if !yield(toTagged(sentence)) {
				return
			}
		}
	})
}

// generate trains the generators, and adds their measures to scores.
func (s settings) generate(ctx *sdk.Context, text []grow.Sentence, anchors []grow.Word, scores map[string]float64) ([]grow.Sentence, error) {
	if len(text) < grow.MinSentences {
		return nil, sdk.ArgErrorf("train", `the generators need at least %d different sentences, and there are %d; add a corpus, or set method = "substitute"`,
			grow.MinSentences, len(text))
	}
	model, fit, err := grow.Train(ctx, text, anchors, grow.Options{
		Characters: s.Units == "characters", Vocabulary: s.Vocabulary,
		Dimensions: s.Dimensions, Hidden: s.Hidden, Layers: s.Layers, Filters: s.Filters, Windows: s.Windows,
		Epochs: s.Epochs, Steps: s.Steps, Batch: s.Batch, Rate: s.Rate, Dropout: s.Dropout,
		Seed: s.Seed.Rand(2).Uint64(), Threads: ctx.Threads(), Checkpoints: ctx.CheckpointDir(),
		Logf: ctx.Logf, Progress: ctx.Progress,
	})
	if errors.Is(err, nn.ErrDiverged) {
		return nil, sdk.ArgErrorf("rate", "%w", err)
	} else if err != nil {
		return nil, err
	}
	for side, prefix := range [...]string{"backward_", ""} {
		p := fit.Perplexity[side]
		maps.Copy(scores, map[string]float64{
			prefix + "perplexity": p.Final, prefix + "pretrained_perplexity": p.Pretrained, prefix + "trigram_perplexity": p.Trigram,
		})
	}
	if s.Steps > 0 {
		scores["discriminator_accuracy"] = fit.Detected
	}
	if p := fit.Perplexity[1]; p.Final < p.Trigram {
		ctx.Notef("held-out perplexity %.1f, against a trigram model's %.1f", p.Final, p.Trigram)
	} else {
		ctx.Warnf("held-out perplexity %.1f is no better than a trigram model's %.1f; the generators need more text or more epochs", p.Final, p.Trigram)
	}
	return model.Grow(ctx, anchors, s.Temperature, s.Seed.Rand(1))
}
