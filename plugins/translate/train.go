package translate

import (
	"errors"
	"path/filepath"

	"github.com/etymon-nlp/etymon/plugins/lib/nmt"
	"github.com/etymon-nlp/etymon/plugins/lib/nn"
	"github.com/etymon-nlp/etymon/plugins/lib/seq2seq"
	"github.com/etymon-nlp/etymon/sdk"
	"github.com/etymon-nlp/etymon/sdk/data"
	"github.com/etymon-nlp/etymon/sdk/lang"
)

type trainSettings struct {
	Merges    int     `min:"0" max:"100000" doc:"The merges of byte pair encoding on each side. A model that is continued keeps its own."`
	Width     int     `min:"8" max:"2048" doc:"The size of the embeddings and of the hidden layers; an even number. A model that is continued keeps its own."`
	Epochs    int     `min:"1" max:"1000" doc:"Passes over the text."`
	Batch     int     `min:"1" max:"1000" doc:"Sentences in each update."`
	Rate      float64 `min:"0.00001" max:"1" doc:"The learning rate of Adam, which falls to 0 by the end."`
	Dropout   float64 `min:"0" max:"0.9" doc:"The share of units that training hides."`
	MaxLength int     `min:"1" max:"500" doc:"Pairs with more tokens than this on a side are left out."`
	Pointers  bool    `doc:"Learn to point at rare words of the source in place of translating them, for replace_unknown to finish (Luong et al. 2015)."`
	Rare      int     `min:"1" doc:"With pointers: a word is rare if the text has it at most this often."`
	Seed      sdk.Seed
}

type trainInputs struct {
	From          lang.Language  `doc:"The source language."`
	To            lang.Language  `doc:"The target language."`
	Source        data.Text      `doc:"Sentences, one a line, not tokenised."`
	Target        data.Text      `doc:"Their translations, line by line."`
	Model         Model          `etymon:",optional" doc:"A model to continue from."`
	Lexicon       []data.Lexicon `etymon:",optional" doc:"Word lists to segment by, if the source is written without spaces."`
	TargetLexicon []data.Lexicon `etymon:",optional" doc:"The same for the target."`
}

type trainOutputs struct {
	Model Model   `doc:"The system, in one file."`
	Loss  float64 `doc:"The cross-entropy of the last epoch, in nats for each piece."`
}

// Train is the stage "translate_train".
var Train = sdk.Define("translate_train", `Train a small neural translation system.

It is an LSTM encoder-decoder over pieces of words, whose attention is guided by
word alignment. It is meant for experiments on a CPU, not for use.`,
	trainSettings{Merges: 3000, Width: 128, Epochs: 12, Batch: 32, Rate: 0.005, Dropout: 0.1, MaxLength: 50, Rare: 3}, train).Parallel()

// negativeSamples is how many pieces each batch is trained against, besides its own.
const negativeSamples = 256

func train(ctx *sdk.Context, s trainSettings, in trainInputs, out *trainOutputs) error {
	if s.Width%2 != 0 {
		return sdk.ArgErrorf("width", "it must be even")
	}
	b, err := newBitext(in.From, in.To, in.Lexicon, in.TargetLexicon)
	if err != nil {
		return err
	}
	long, err := b.add(in.Source, in.Target, s.MaxLength)
	if err != nil {
		return err
	}
	if len(b.sources) == 0 || len(b.source.Words) == 0 || len(b.target.Words) == 0 {
		return errors.New("there is no pair of sentences to learn from, with words and within max_length")
	}
	if long > 0 {
		ctx.Notef("%d of %d pairs are longer than %d tokens, and are left out", long, long+len(b.sources), s.MaxLength)
	}
	stemmed, err := b.stemmed()
	if err != nil {
		return err
	}
	model, err := s.start(ctx, in, stemmed)
	if err != nil {
		return err
	}
	model.Pointers = s.Pointers
	pairs := model.Examples(stemmed, s.Rare)
	var result nn.Result
	model.Network, result, err = seq2seq.Train(ctx, pairs, nil, seq2seq.Options{
		Shape: model.Shape(s.Width), From: model.Network, Dropout: s.Dropout, Sample: negativeSamples,
		Training: nn.Training{
			Epochs: s.Epochs, Batch: s.Batch, Rate: s.Rate, Anneal: true, Seed: uint64(s.Seed), Threads: ctx.Threads(),
			Checkpoint: filepath.Join(ctx.CheckpointDir(), "training"),
			Progress:   ctx.Progress, Report: func(e nn.Epoch) { ctx.Logf("%v", e) },
		},
	})
	if err != nil {
		return err
	}
	out.Loss = result.Kept.Loss
	return out.Model.write(model, ctx.TempDir())
}

// start returns the model to continue, or one without a network yet.
func (s trainSettings) start(ctx *sdk.Context, in trainInputs, b nmt.Bitext) (*nmt.System, error) {
	to := in.To.Info().Code
	if !in.Model.Given() {
		return nmt.New(in.From.Info().Code, to, b, s.Merges), nil
	}
	model, err := in.Model.read(in.From, ctx.TempDir())
	if err == nil && model.To != to {
		return nil, in.Model.Errorf(0, "translates into %s, not into %s", model.To, to)
	}
	return model, err
}
