package transliterate

import (
	"errors"
	"io"
	"strings"

	"github.com/etymon-nlp/etymon/plugins/lib/ngram"
	"github.com/etymon-nlp/etymon/plugins/lib/phrase"
	"github.com/etymon-nlp/etymon/plugins/lib/translit"
	"github.com/etymon-nlp/etymon/sdk"
	"github.com/etymon-nlp/etymon/sdk/data"
)

// PhraseTable is a Moses phrase table in text.
type PhraseTable struct{ data.File }

// Kind implements [data.Artefact].
func (PhraseTable) Kind() data.Kind { return data.Kind{Name: "phrase table", Version: 1, Ext: ".txt"} }

// ARPA is an n-gram language model in ARPA format.
type ARPA struct{ data.File }

// Kind implements [data.Artefact].
func (ARPA) Kind() data.Kind { return data.Kind{Name: "arpa", Version: 1, Ext: ".arpa"} }

type exportInputs struct {
	Model Model `doc:"A model of the method phrase."`
}

type exportOutputs struct {
	PhraseTable   PhraseTable `doc:"The phrase table, with four scores. A space within a word is written ▁."`
	LanguageModel ARPA        `doc:"The character model of the targets."`
	Weights       []float64   `doc:"The tuned weights: the four scores, phrase penalty, word penalty and language model."`
}

// Export is the transliterate_export stage.
var Export = sdk.Define("transliterate_export", "Write a phrase model as a Moses phrase table and an ARPA language model.",
	struct{}{}, func(_ *sdk.Context, _ struct{}, in exportInputs, out *exportOutputs) error {
		model, err := in.Model.read()
		if err != nil {
			return err
		}
		if model.Method() != translit.Phrase {
			return sdk.ArgErrorf("model", `its method is %q; train with method = "phrase" to get the files of Moses`, model.Method())
		}
		return data.Encode(out.PhraseTable.File, func(table io.Writer) error {
			return data.Encode(out.LanguageModel.File, func(arpa io.Writer) (err error) {
				out.Weights, err = model.WriteMoses(table, arpa)
				return err
			})
		})
	})

type importSettings struct {
	Weights []float64 `doc:"Seven weights: the four scores, phrase penalty, word penalty and language model."`
}

type importInputs struct {
	PhraseTable   PhraseTable `doc:"A Moses phrase table over characters, with four scores or the older five."`
	LanguageModel ARPA        `doc:"An ARPA model over the target's characters."`
}

type importOutputs struct {
	Model   Model `doc:"A model for transliterate."`
	Phrases int   `doc:"How many phrase pairs were read."`
}

// Import is the transliterate_import stage.
var Import = sdk.Define("transliterate_import",
	"Make a model from a Moses phrase table and an ARPA language model.\n\n"+
		"If a side has symbols of several characters, its words have spaces between their symbols.",
	importSettings{Weights: phrase.DefaultWeights()}, func(_ *sdk.Context, s importSettings, in importInputs, out *importOutputs) error {
		if len(s.Weights) != phrase.Features {
			return sdk.ArgErrorf("weights", "has %d numbers, but needs %d", len(s.Weights), phrase.Features)
		}
		var reader translit.MosesReader
		for line, err := range in.PhraseTable.Lines() {
			if err != nil {
				return err
			}
			if strings.TrimSpace(line.Text) == "" {
				continue
			}
			if err := reader.AddPhrase(line.Text); err != nil {
				return in.PhraseTable.Errorf(line.Number, "%w", err)
			}
			out.Phrases++
		}
		if out.Phrases == 0 {
			return in.PhraseTable.Errorf(0, "has no phrase pairs")
		}
		arpa, err := in.LanguageModel.OpenText()
		if err != nil {
			return err
		}
		defer arpa.Close()
		model, err := reader.Model(arpa, s.Weights)
		if fault, ok := errors.AsType[*data.Error](err); ok {
			return fault
		} else if fault, ok := errors.AsType[*ngram.SyntaxError](err); ok {
			return in.LanguageModel.Errorf(fault.Line, "%w", fault.Err)
		} else if err != nil {
			return err
		}
		return out.Model.write(model)
	})
