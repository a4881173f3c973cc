package tagging

import (
	"maps"
	"slices"

	"github.com/etymon-nlp/etymon/plugins/lib/spantag"
	"github.com/etymon-nlp/etymon/sdk"
	"github.com/etymon-nlp/etymon/sdk/data"
	"github.com/etymon-nlp/etymon/sdk/lang"
	"github.com/etymon-nlp/etymon/sdk/lang/iso"
)

type labelsInputs struct {
	Train    []data.Tagged             `doc:"Tagged sentences."`
	Language lang.Language             `etymon:",optional" doc:"Their language, which gives the stems."`
	Lexicons map[string][]data.Lexicon `etymon:",optional" doc:"Word lists by the code of a donor, for unadapted."`
}

type labelsOutputs struct {
	Labels    data.Labels `doc:"Each stem with the origin that most of its tokens have."`
	Donors    []string    `doc:"The codes of the types that name a language."`
	Unadapted []string    `doc:"Those donors whose lexicon has most of their loans just as they are spelt."`
}

// Labels is the stage "tag_labels".
var Labels = sdk.Define("tag_labels", `Turn tagged sentences into labelled words, for the word-level detector.

A type that is a language's code or name, as in B-rus or B-ENG, is that origin.
Any other type is other, and O is native. A capitalised word outside a span may
be a foreign name, and is passed over.`,
	struct{}{}, wordLabels)

func wordLabels(ctx *sdk.Context, _ struct{}, in labelsInputs, out *labelsOutputs) error {
	c, err := readCorpus(ctx, in.Language, in.Train, nil, data.Tagged{})
	if err != nil {
		return err
	}
	origins := []string{data.Native}
	for _, kind := range c.Types {
		origins = append(origins, originOf(kind))
	}
	var labels []data.Label
	loans, classes := map[string][]string{}, c.StemClasses()
	for _, stem := range slices.Sorted(maps.Keys(classes)) {
		origin := origins[classes[stem]]
		labels = append(labels, data.Label{Word: stem, Origin: origin})
		if origin != data.Native && origin != data.Other {
			loans[origin] = append(loans[origin], stem)
		}
	}
	out.Donors = slices.Sorted(maps.Keys(loans))
	for _, donor := range out.Donors {
		words, _, err := readWords(in.Lexicons[donor])
		if err != nil {
			return err
		}
		unlisted := slices.DeleteFunc(slices.Clone(loans[donor]), spantag.NewLexicon(spantag.Source{}, words, nil).Has)
		if 2*len(unlisted) < len(loans[donor]) {
			out.Unadapted = append(out.Unadapted, donor)
		}
	}
	return out.Labels.Write(labels)
}

// originOf returns the language that a type of span names, or else other.
func originOf(kind string) string {
	if code, ok := iso.Code(kind); ok {
		return code
	}
	return data.Other
}
