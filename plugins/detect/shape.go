package detect

import (
	"errors"
	"math"
	"slices"
	"strings"

	"github.com/etymon-nlp/etymon/plugins/lib/adapt"
	"github.com/etymon-nlp/etymon/sdk"
	"github.com/etymon-nlp/etymon/sdk/data"
	"github.com/etymon-nlp/etymon/sdk/lang"
)

// ShapeModel is a classifier of words by their sounds and their parts.
type ShapeModel struct{ data.File }

// Kind implements [data.Artefact].
func (ShapeModel) Kind() data.Kind { return data.Kind{Name: "shape_model", Version: 1, Ext: ".json"} }

type shapeModel struct {
	Origins []string `json:"origins"`
	view
	// Views holds the further views, by their column.
	Views map[string]view `json:"views"`
	// Natives holds the sounds of the native words, for a model of their look.
	Natives []string `json:"natives"`
}

type shapeSettings struct {
	L2 float64 `min:"0.001" doc:"How strongly the weights are held to zero."`
}

type shapeInputs struct {
	Recipient   lang.Language `doc:"The borrowing language. Its pack may list native suffixes."`
	Forms       Forms         `doc:"The words to judge, with those that are labelled."`
	Background  Forms         `doc:"The recipient's words at large, from loan_forms."`
	Etymons     []Etymons     `etymon:",optional" doc:"Possible sources, from loan_match."`
	Loans       Forms         `etymon:",optional" doc:"The labelled loans. Their sources are not taken from etymons, where they were judged by models that had seen them."`
	LoanEtymons Etymons       `etymon:",optional" doc:"Their sources, from a loan_match that was given their labels."`
	Model       ShapeModel    `etymon:",optional" doc:"A model to apply, in place of learning from the labels."`
}

type shapeOutputs struct {
	Evidence data.Evidence `doc:"Each word's log-odds of each origin, and what the corpus shows of it."`
	Model    ShapeModel    `doc:"The model learned from all the labels."`
}

// Shape is the stage "loan_shape".
var Shape = sdk.Define("loan_shape", `Judge words by their shape, their family and their etymons.

A log-linear model learns which runs of sounds, vowel patterns and suffixes go
with which origin, and whether a word is built on another word of the corpus. A
second learns from the corpus's words that begin alike, and a third from the
spelling and glosses of the etymons. A labelled word is judged by models that
have not seen it.`,
	shapeSettings{L2: 3}, judgeShapes).Parallel()

func judgeShapes(ctx *sdk.Context, s shapeSettings, in shapeInputs, out *shapeOutputs) error {
	var saved shapeModel
	readSaved := aside(func() error {
		if !in.Model.Given() {
			return nil
		}
		return readJSON(in.Model.File, &saved)
	})
	forms, err := in.Forms.read()
	if err != nil {
		return err
	}
	background, err := in.Background.read()
	if err != nil {
		return err
	}
	sources, err := in.sources()
	if err != nil {
		return err
	}
	d := newDescriber(forms, background, sources)
	var models [adapt.All + 1]shapeModel
	if in.Model.Given() {
		err = readSaved()
		for fold := range models {
			models[fold] = saved
		}
	} else {
		models, err = s.train(ctx, d, forms)
	}
	if err != nil {
		return err
	}
	whole := models[adapt.All]
	columns := func(name string) []string {
		return each(whole.Origins, func(o string) string { return o + "." + name })
	}
	evidence := data.Features{Rows: make([]data.FeatureRow, len(forms))}
	evidence.Names = append(columns("shape"),
		data.Native+"."+labelsColumn, "word.look_length", "word.look_chance", "word.corpus_count", "word.corpus_base", "word.look_plain", "word.shape_derived")
	further := slices.DeleteFunc(d.further(), func(a aspect) bool { return whole.Views[a.column].Weights == nil })
	for _, a := range further {
		evidence.Names = append(evidence.Names, columns(a.column)...)
	}
	alphabet, suffixes := alphabetOf(background), in.Recipient.Info().Suffixes
	for fold, part := range byFold(forms, form.heldOut) {
		if len(part) == 0 {
			continue
		}
		m := models[fold]
		natives := each(m.Natives, func(sounds string) []int32 { return alphabet.Encode(strings.Fields(sounds)) })
		look, plain := alphabet.Look(natives, nil, adapt.LookOrder), alphabet.Look(natives, nil, 1)
		err := shareOut(ctx, part, func() func(int) {
			return func(i int) {
				f, base := forms[i], 0
				for stem := range d.bases(f) {
					base = max(base, stem.count)
				}
				codes := alphabet.Encode(f.sounds)
				values := append(m.logProbabilities(d.shape(f), len(m.Origins)), look.LogProb(codes)-f.chance,
					float64(len(f.sounds)), f.chance/float64(len(f.sounds)+1), math.Log1p(float64(f.count)), math.Log1p(float64(base)), plain.LogProb(codes)-f.chance, derivation(f, suffixes, d.corpus))
				for _, a := range further {
					values = append(values, m.Views[a.column].logProbabilities(a.traits(f), len(m.Origins))...)
				}
				evidence.Rows[i] = data.FeatureRow{Word: f.word, Values: each(values, round)}
			}
		})
		if err != nil {
			return err
		}
	}
	if in.Model.Given() {
		return errors.Join(out.Evidence.Write(evidence), handOn(in.Model.File, out.Model.File))
	}
	return errors.Join(out.Evidence.Write(evidence), writeJSON(out.Model.File, whole))
}

func (in shapeInputs) sources() (map[string][]etymon, error) {
	sources, err := bestEtymons(in.Etymons...)
	heldOut, heldOutErr := bestEtymons(in.LoanEtymons)
	loans, loansErr := in.Loans.read()
	for _, loan := range loans {
		sources[loan.word] = heldOut[loan.word]
	}
	return sources, errors.Join(err, heldOutErr, loansErr)
}

func labelledOnly(forms []form) []form {
	return slices.DeleteFunc(slices.Clone(forms), func(f form) bool { return f.origin == "" })
}

// originsOf lists the origins that labels name, sorted.
func originsOf(labelled []form) []string {
	return sortedSet(each(labelled, func(f form) string { return f.origin }))
}

func (s shapeSettings) train(ctx *sdk.Context, d describer, forms []form) (models [adapt.All + 1]shapeModel, err error) {
	labelled := labelledOnly(forms)
	slices.SortFunc(labelled, func(a, b form) int { return strings.Compare(a.word, b.word) })
	origins := originsOf(labelled)
	shapes, err := trainViews(ctx, labelled, each(labelled, d.shape), origins, s.L2)
	if err != nil {
		return models, err
	}
	for fold := range models {
		models[fold] = shapeModel{Origins: origins, view: shapes[fold], Views: map[string]view{}}
		for _, f := range labelled {
			if f.origin == data.Native && f.heldOut() != fold {
				models[fold].Natives = append(models[fold].Natives, strings.Join(f.sounds, " "))
			}
		}
	}
	for _, further := range d.further() {
		views, err := trainViews(ctx, labelled, each(labelled, further.traits), origins, s.L2)
		if err != nil {
			return models, err
		}
		for fold, v := range views {
			models[fold].Views[further.column] = v
		}
	}
	return models, nil
}

// An aspect is a kind of traits, and the column of evidence that its view gives.
type aspect struct {
	column string
	traits func(form) []string
}

// further lists the aspects beside a word's shape.
func (d describer) further() []aspect {
	return []aspect{{"corpus_family", d.family}, {"lexicon_source", d.source}}
}
