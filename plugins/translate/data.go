package translate

import (
	"errors"
	"iter"
	"strings"

	"github.com/etymon-nlp/etymon/sdk"
	"github.com/etymon-nlp/etymon/sdk/data"
	"github.com/etymon-nlp/etymon/sdk/lang"
	"github.com/etymon-nlp/etymon/sdk/text"
)

type dataSettings struct {
	Repeat       int  `min:"1" max:"1000" doc:"How many times each pair of words is written."`
	Untranslated bool `doc:"Whether to keep a sentence that lacks its translation, so that the lines stay in step with a system's output."`
}

type dataInputs struct {
	From    lang.Language     `doc:"The source language."`
	To      lang.Language     `doc:"The target language."`
	Sources []data.Text       `etymon:",optional" doc:"Files with a sentence on each line."`
	Targets []data.Text       `etymon:",optional" doc:"Their translations, file by file and line by line."`
	Tables  []data.Table      `etymon:",optional" doc:"Tables with a column for each language, headed by its code or name."`
	Pairs   []data.Dictionary `etymon:",optional" doc:"Words and their translations, such as loan pairs, to add as if they were sentences."`
	HeldOut []data.Text       `etymon:",optional" doc:"Test sentences in either language. A pair of sentences that has one of them is left out."`
}

type dataOutputs struct {
	Source data.Text `doc:"The source of each pair."`
	Target data.Text `doc:"Its translation."`
	Lines  int       `doc:"How many lines each has."`
}

// Data is the stage "translation_data".
var Data = sdk.Define("translation_data", `Join parallel texts and pairs of words into two files to train on.

Sentences keep their spelling, and those that lack a translation are left out.
The pairs of words come last (Mi et al. 2018, section 4.4).`, dataSettings{Repeat: 1}, joinData)

func joinData(ctx *sdk.Context, s dataSettings, in dataInputs, out *dataOutputs) (err error) {
	if len(in.Sources) != len(in.Targets) {
		return sdk.ArgErrorf("targets", "there are %d sources and %d targets; each needs the other", len(in.Sources), len(in.Targets))
	}
	heldOut, err := readSentences(in.HeldOut)
	if err != nil {
		return err
	}
	source, err := createText(out.Source)
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, source.close()) }()
	target, err := createText(out.Target)
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, target.close()) }()
	write := func(from, to string) {
		source.line(from)
		target.line(to)
		out.Lines++
	}

	var lacking, tested int
	for pair, err := range in.sentences() {
		switch from, to := oneLine(pair[0]), oneLine(pair[1]); {
		case err != nil:
			return err
		case from == "" || to == "" && !s.Untranslated:
			lacking++
		case heldOut[from] || heldOut[to]:
			tested++
		default:
			write(from, to)
		}
	}
	sentences := out.Lines
	for _, file := range in.Pairs {
		pairs, err := file.Read()
		if err != nil {
			return err
		}
		for range s.Repeat {
			for _, e := range pairs.Entries {
				if sense := firstSense(e.Translation); e.Word != "" && sense != "" {
					write(oneLine(e.Word), sense)
				}
			}
		}
	}
	if out.Lines == 0 {
		return errors.New("no sentence has a translation, but for those that are held out")
	}
	ctx.Notef("%d pairs of sentences and %d of words; left out %d with an empty side, and %d that are held out", sentences, out.Lines-sentences, lacking, tested)
	return nil
}

func (in dataInputs) sentences() iter.Seq2[[2]string, error] {
	return func(yield func([2]string, error) bool) {
		for i, source := range in.Sources {
			for lines, err := range data.InStep(source, in.Targets[i]) {
				var pair [2]string
				copy(pair[:], lines)
				if !yield(pair, err) {
					return
				}
			}
		}
		for _, table := range in.Tables {
			for pair, err := range text.Translations(table.File, [2]string{in.From.Info().Code, in.To.Info().Code}) {
				if !yield(pair, err) {
					return
				}
			}
		}
	}
}

func readSentences(texts []data.Text) (map[string]bool, error) {
	sentences := map[string]bool{}
	for _, file := range texts {
		for line, err := range file.Lines() {
			if err != nil {
				return nil, err
			}
			sentences[oneLine(line.Text)] = true
		}
	}
	return sentences, nil
}

// oneLine parts words by single spaces, since a cell may hold line breaks.
func oneLine(passage string) string { return strings.Join(strings.Fields(passage), " ") }
