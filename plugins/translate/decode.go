package translate

import (
	"cmp"
	"slices"

	"github.com/etymon-nlp/etymon/plugins/lib/nmt"
	"github.com/etymon-nlp/etymon/plugins/lib/seq2seq"
	"github.com/etymon-nlp/etymon/sdk"
	"github.com/etymon-nlp/etymon/sdk/data"
	"github.com/etymon-nlp/etymon/sdk/lang"
)

type decodeSettings struct {
	Beam      int     `min:"1" max:"100" doc:"How many partial translations the search keeps."`
	MinLength float64 `min:"0" max:"2" doc:"Without a dictionary, the least length of a translation, as a share of what the training text leads one to expect."`
	NoRepeat  int     `min:"0" max:"100" doc:"No run of so many pieces is written twice in a sentence. 0 allows any."`
	WordBonus float64 `min:"0" max:"10" doc:"With a dictionary, what the model earns for each word of its own, in nats. More lets it add words that it is less sure of."`
}

type decodeInputs struct {
	From       lang.Language     `doc:"The source language."`
	Model      Model             `doc:"From translate_train."`
	Text       data.Text         `doc:"Sentences, one a line, not tokenised."`
	Lexicon    []data.Lexicon    `etymon:",optional" doc:"The word lists that the source was segmented by in training."`
	Dictionary []data.Dictionary `etymon:",optional" doc:"Source words and their translations. With it, a translation has every pointer, the punctuation, and the first sense of every other word that is listed."`
}

type decodeOutputs struct {
	Text data.Text `doc:"The translations. A word that the model points at is written after a star, for replace_unknown."`
}

// Translate is the stage "translate".
var Translate = sdk.Define("translate", "Translate sentences with a trained system, by beam search.",
	decodeSettings{Beam: 4, MinLength: 0.9, NoRepeat: 3, WordBonus: 1.5}, decode).Parallel()

func decode(ctx *sdk.Context, s decodeSettings, in decodeInputs, out *decodeOutputs) error {
	model, err := in.Model.read(in.From, ctx.TempDir())
	if err != nil {
		return err
	}
	given, err := readInStep(in.Text)
	if err != nil {
		return err
	}
	source, err := newSide(in.From, in.Lexicon)
	if err != nil {
		return err
	}
	lines, err := source.tokenise(given[0])
	if err != nil {
		return err
	}
	if err := checkLengths(in.Text, lines); err != nil {
		return err
	}
	entries, err := readEntries(in.From, in.Dictionary)
	if err != nil {
		return err
	}
	known := source.vocabularyWith(entries)
	forms, formsErr := source.forms(known)
	glossary, err := newGlossary(in.From, entries, known)
	if err := cmp.Or(formsErr, err); err != nil {
		return err
	}
	var guide *nmt.Guide
	if len(in.Dictionary) > 0 {
		guide = &nmt.Guide{Glossary: glossary, WordBonus: s.WordBonus}
	}
	written, err := model.Translate(ctx, nmt.Text{Forms: forms, Lines: lines}, guide, seq2seq.Search{
		Beam: s.Beam, LengthPower: 1, MinRatio: s.MinLength, NoRepeat: s.NoRepeat,
		Threads: ctx.Threads(), Progress: ctx.Progress,
	})
	if err != nil {
		return err
	}
	return out.Text.Write(slices.Values(written))
}
