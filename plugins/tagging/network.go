package tagging

import (
	"errors"
	"path/filepath"
	"strings"

	"github.com/etymon-nlp/etymon/plugins/lib/fusion"
	"github.com/etymon-nlp/etymon/plugins/lib/nn"
	"github.com/etymon-nlp/etymon/plugins/lib/spantag"
	"github.com/etymon-nlp/etymon/sdk"
	"github.com/etymon-nlp/etymon/sdk/data"
	"github.com/etymon-nlp/etymon/sdk/lang"
)

type networkSettings struct {
	Method           string  `choices:"fusion,bilstm_cnn" doc:"fusion is the model of Mi et al. 2021. bilstm_cnn is its baseline, which sees only words and characters."`
	Features         string  `doc:"What fusion sees: all, or some of words, characters, pronunciation and pos, joined by +."`
	WordDimensions   int     `min:"1" max:"2048" doc:"The length of a word's embedding."`
	LetterDimensions int     `min:"1" max:"2048" doc:"The length of a character's embedding."`
	Filters          int     `min:"1" max:"2048" doc:"Filters of three characters."`
	Hidden           int     `min:"1" max:"2048" doc:"Units in each direction of the LSTM."`
	Epochs           int     `min:"1" max:"1000" doc:"The most passes over train."`
	Patience         int     `min:"1" max:"1000" doc:"Training stops after this many passes with no lower loss on dev."`
	Batch            int     `min:"1" max:"1024" doc:"Sentences in a batch."`
	Rate             float64 `min:"0.000001" max:"1" doc:"Adam's learning rate."`
	Dropout          float64 `min:"0" max:"0.9" doc:"The share of values that training drops."`
	WordDropout      float64 `min:"0" max:"1" doc:"The share of tokens that training takes for unknown words."`
	Seed             sdk.Seed
}

type networkInputs struct {
	Train    []data.Tagged            `doc:"Tagged sentences to learn from."`
	Dev      []data.Tagged            `etymon:",optional" doc:"Tagged sentences to stop early by. Without it, the last tenth of train, if that has 200 sentences."`
	Text     data.Tagged              `doc:"The sentences to tag, from tag_read. Their own tags are not read."`
	Lines    data.Text                `etymon:",optional" doc:"The lines that hold them, from tag_read. Without it, each sentence is a line."`
	Language lang.Language            `etymon:",optional" doc:"The recipient, which normalises and stems."`
	Matches  map[string]data.Evidence `etymon:",optional" doc:"For each donor, the table from tag_match: the pronunciation and POS features."`
	Vectors  data.Vectors             `etymon:",optional" doc:"Pretrained vectors of the recipient's words. They stay fixed, and a learned map adds them to the words' embeddings."`
	Tagger   data.POSModel            `etymon:",optional" doc:"The recipient's tagger, from pos_train. Without it, the POS feature goes by the donor's word alone."`
}

// Network is the stage "tag_network".
var Network = sdk.Define("tag_network", `Train a neural tagger, and tag the loanwords of a text.

The fusion model joins self-attention over words and a character CNN with learned
weights, adds each donor's pronunciation similarity and POS feature, and labels
with a log-linear RNN (Mi et al. 2021). The log has the loss of each pass.`,
	networkSettings{
		Method: "fusion", Features: "all", WordDimensions: 32, LetterDimensions: 16, Filters: 64, Hidden: 32,
		Epochs: 20, Patience: 3, Batch: 16, Rate: 0.003, Dropout: 0.2, WordDropout: 0.5,
	}, network).Parallel()

func network(ctx *sdk.Context, s networkSettings, in networkInputs, out *tagOutputs) error {
	options, err := s.options(ctx)
	if err != nil {
		return err
	}
	c, err := readCorpus(ctx, in.Language, in.Train, in.Dev, in.Text)
	if err != nil {
		return err
	}
	if err := errors.Join(c.addMatches(in.Matches), c.addNouns(in.Tagger, orGeneric(in.Language)), c.addVectors(ctx, orGeneric(in.Language), in.Vectors)); err != nil {
		return err
	}
	if len(c.Dev) == 0 {
		c.HoldOut()
	}
	if options.Fused && len(in.Matches) == 0 {
		ctx.Warnf("no donor's lexicon was given, so the fusion model lacks its pronunciation and POS features")
	}
	spans, result, err := fusion.Tag(ctx, &c.Corpus, options)
	switch {
	case errors.Is(err, nn.ErrDiverged):
		return sdk.ArgErrorf("rate", "%w", err)
	case errors.Is(err, fusion.ErrNoFeatures):
		return sdk.ArgErrorf("features", "pronunciation and pos need the matches of at least one donor")
	case err != nil:
		return err
	}
	ctx.Notef("trained for %d passes, and kept %v", len(result.Epochs), result.Kept)
	return c.write(ctx, spantag.WithoutScores(spans), in.Lines, *out)
}

func (s networkSettings) options(ctx *sdk.Context) (fusion.Options, error) {
	o := fusion.Options{
		Fused: s.Method == "fusion", Dropout: s.Dropout, WordDropout: s.WordDropout,
		WordDimensions: s.WordDimensions, LetterDimensions: s.LetterDimensions, Filters: s.Filters, Hidden: s.Hidden,
		Training: nn.Training{
			Epochs: s.Epochs, Patience: s.Patience, Batch: s.Batch, Rate: s.Rate,
			Seed: s.Seed.Rand(0).Uint64(), Threads: ctx.Threads(), Checkpoint: filepath.Join(ctx.CheckpointDir(), "tagger"),
			Report: func(e nn.Epoch) { ctx.Logf("%v", e) }, Progress: ctx.Progress,
		},
	}
	switches := map[string]*bool{"words": &o.Words, "characters": &o.Characters, "pronunciation": &o.Pronunciation, "pos": &o.POS}
	for name := range strings.SplitSeq(strings.ReplaceAll(s.Features, "all", "words+characters+pronunciation+pos"), "+") {
		on, ok := switches[strings.TrimSpace(name)]
		if !ok {
			return o, sdk.ArgErrorf("features", "%q is no feature; write all, or some of words, characters, pronunciation and pos, joined by +", name)
		}
		*on = true
	}
	if !o.Fused {
		o.Features = fusion.Features{Words: true, Characters: true}
	}
	return o, nil
}
