package translate

import (
	"cmp"
	"errors"
	"path/filepath"
	"slices"

	"github.com/etymon-nlp/etymon/plugins/lib/align"
	"github.com/etymon-nlp/etymon/plugins/lib/nmt"
	"github.com/etymon-nlp/etymon/plugins/lib/nn"
	"github.com/etymon-nlp/etymon/plugins/lib/seq2seq"
	"github.com/etymon-nlp/etymon/sdk"
	"github.com/etymon-nlp/etymon/sdk/data"
	"github.com/etymon-nlp/etymon/sdk/lang"
	"github.com/etymon-nlp/etymon/sdk/text"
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
	sources, targets := make([][]string, len(b.sources)), make([][]string, len(b.sources))
	for i := range sources {
		sources[i], targets[i] = sourceTokens(b.source, b.sources[i]), targetTokens(b.target, b.targets[i])
	}
	model, err := s.start(in, sources, targets)
	if err != nil {
		return err
	}
	pairs, err := examples(model, b, sources, targets)
	if err != nil {
		return err
	}
	model.Ratio = lengthRatio(pairs)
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
	return out.Model.write(model)
}

func lengthRatio(pairs []seq2seq.Pair) float64 {
	var sources, targets int
	for _, pair := range pairs {
		sources, targets = sources+len(pair.Source), targets+len(pair.Target)
	}
	return float64(targets) / float64(sources)
}

// sourceTokens are normalised.
func sourceTokens(s side, line text.Line) []string {
	tokens := make([]string, len(line.Tokens))
	for i, token := range line.Tokens {
		tokens[i] = nmt.Space + s.key(token)
	}
	return tokens
}

// targetTokens keep their spelling and spacing, so that joining them gives text.
func targetTokens(s side, line text.Line) []string {
	tokens, end := make([]string, len(line.Tokens)), -1
	for i, at := range s.spans(line) {
		if tokens[i] = line.Text[at.From:at.To]; at.From > end {
			tokens[i] = nmt.Space + tokens[i]
		}
		end = at.To
	}
	return tokens
}

// start returns the model to continue, or one without a network yet.
func (s trainSettings) start(in trainInputs, sources, targets [][]string) (model *nmt.System, err error) {
	if !in.Model.Given() {
		model = nmt.New(in.From.Info().Code, in.To.Info().Code, sources, targets, s.Merges)
	} else if model, err = in.Model.read(in.From); err != nil {
		return nil, err
	} else if code := in.To.Info().Code; code != model.To {
		return nil, in.Model.Errorf(0, "translates into %s, not into %s", model.To, code)
	}
	model.Pointers = s.Pointers
	model.CountWords(sources, targets, s.Rare)
	return model, nil
}

// examples aligns the pairs, and numbers them.
func examples(model *nmt.System, b bitext, sources, targets [][]string) ([]seq2seq.Pair, error) {
	sourceStems, sourceErr := b.source.stems(b.source.vocabulary())
	targetStems, targetErr := b.target.stems(b.target.vocabulary())
	if err := cmp.Or(sourceErr, targetErr); err != nil {
		return nil, err
	}
	counts := b.target.counts()
	pairs := make([]seq2seq.Pair, len(sources))
	for n, links := range b.align(sourceStems, targetStems, align.GrowDiagFinalAnd) {
		// A rare word's translation is the rarest of those that it is linked to.
		frequency := func(l align.Link) int { return counts[b.target.key(b.targets[n].Tokens[l.Target])] }
		slices.SortStableFunc(links, func(x, y align.Link) int { return frequency(x) - frequency(y) })
		pairs[n] = model.Example(sources[n], targets[n], links)
	}
	return pairs, nil
}
