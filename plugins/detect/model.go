package detect

import (
	"errors"
	"maps"
	"path/filepath"
	"slices"

	"github.com/etymon-nlp/etymon/plugins/lib/modelzip"
	"github.com/etymon-nlp/etymon/sdk"
	"github.com/etymon-nlp/etymon/sdk/data"
	"github.com/etymon-nlp/etymon/sdk/lang"
)

// Model is a whole trained detector: a zip archive of its parts, with a manifest.
type Model struct{ data.File }

// Kind implements [data.Artefact].
func (Model) Kind() data.Kind { return data.Kind{Name: "loanword_model", Version: 1, Ext: ".zip"} }

var modelFormat = modelzip.Format{Title: "a loanword model", Manifest: "etymon-loanwords.json", Version: 3}

type manifest struct {
	Version   int      `json:"version"`
	Recipient string   `json:"recipient"`
	Donors    []string `json:"donors"`
	Tagger    bool     `json:"tagger"`
}

// parts are the files of a model.
type parts struct {
	Classifier      Classifier                     `doc:"The weights of the evidence."`
	Shape           ShapeModel                     `doc:"The model of the words' shapes."`
	Background      Forms                          `doc:"The recipient's words at large."`
	Lexicons        map[string]data.SoundedLexicon `keys:"donors" doc:"Each donor's words."`
	Adaptations     map[string]Adaptation          `keys:"donors" doc:"Each donor's sound changes."`
	Evidence        data.Evidence                  `doc:"The evidence that parallel text gave."`
	Etymons         Etymons                        `doc:"The etymons that parallel text gave."`
	Glosses         data.Candidates                `doc:"What the recipient's words mean."`
	Tagger          data.File                      `doc:"The part-of-speech tagger; empty if there is none."`
	Correspondences data.Table                     `doc:"What each donor's sounds become, as from loan_correspondences."`
}

// withCorrespondences is the first version to hold them, and spare each use the work.
const withCorrespondences = 3

// byName gives each part its name in the archive.
func (p parts) byName(version int) modelzip.Parts {
	files := modelzip.Parts{
		"classifier.json": p.Classifier.Path, "shape.json": p.Shape.Path, "background.tsv": p.Background.Path,
		"evidence.tsv": p.Evidence.Path, "etymons.tsv": p.Etymons.Path, "glosses.tsv": p.Glosses.Path, "tagger.crf": p.Tagger.Path,
	}
	if version >= withCorrespondences {
		files["correspondences.tsv"] = p.Correspondences.Path
	}
	for donor, lexicon := range p.Lexicons {
		files[donor+"/lexicon.tsv"], files[donor+"/adaptation.tsv"] = lexicon.Path, p.Adaptations[donor].Path
	}
	return files
}

type packInputs struct {
	Recipient   lang.Language                  `doc:"The borrowing language."`
	Classifier  Classifier                     `doc:"From loan_train."`
	Shape       ShapeModel                     `doc:"From loan_shape."`
	Background  Forms                          `doc:"From loan_forms."`
	Lexicons    map[string]data.SoundedLexicon `doc:"From lexicon, by donor."`
	Adaptations map[string]Adaptation          `doc:"From loan_sounds, by donor."`
	Glosses     data.Candidates                `doc:"From loan_glosses."`
	Evidence    []data.Evidence                `etymon:",optional" doc:"From loan_meaning and loan_spelling."`
	Etymons     []Etymons                      `etymon:",optional" doc:"From loan_meaning."`
	Tagger      data.File                      `etymon:",optional" doc:"From pos_train."`
}

type packOutputs struct {
	Model Model `doc:"One file, which judges new words without the training data."`
}

// Pack is the stage "loan_pack".
var Pack = sdk.Define("loan_pack", "Save a trained detector as one file.", struct{}{}, pack)

func pack(ctx *sdk.Context, _ struct{}, in packInputs, out *packOutputs) error {
	scratch := func(name string) data.File { return data.File{Path: filepath.Join(ctx.TempDir(), name)} }
	p := parts{in.Classifier, in.Shape, in.Background, in.Lexicons, in.Adaptations, data.Evidence{File: scratch("evidence")}, Etymons{scratch("etymons")}, in.Glosses, in.Tagger, data.Table{File: scratch("correspondences")}}
	joined, err := readEvidence(in.Evidence, nil)
	if err != nil {
		return err
	}
	etymons, err := readEtymons(in.Etymons)
	if err != nil {
		return err
	}
	if err := errors.Join(joined.write(p.Evidence), p.Etymons.write(etymons), writeChanges(p.Adaptations, p.Correspondences)); err != nil {
		return err
	}
	m := manifest{modelFormat.Version, in.Recipient.Info().Code, slices.Sorted(maps.Keys(in.Lexicons)), in.Tagger.Given()}
	return modelFormat.Write(out.Model.Path, m, p.byName(m.Version))
}

func (m Model) manifest() (about manifest, err error) {
	if err := modelFormat.ReadManifest(m.Path, &about); err != nil {
		return about, m.Errorf(0, "%w", err)
	}
	return about, nil
}

type modelInputs struct {
	Model Model `doc:"A model from loan_pack."`
}

type contentsOutputs struct {
	Recipient string   `doc:"The code of the language that it judges."`
	Donors    []string `doc:"The codes of its donors."`
	Tagger    bool     `doc:"Whether it has a part-of-speech tagger."`
}

// Contents is the stage "loan_model".
var Contents = sdk.Define("loan_model", "Say what a saved detector is for.", struct{}{},
	func(_ *sdk.Context, _ struct{}, in modelInputs, out *contentsOutputs) error {
		about, err := in.Model.manifest()
		*out = contentsOutputs{about.Recipient, about.Donors, about.Tagger}
		return err
	})

type unpackSettings struct {
	Recipient string   `etymon:",required" doc:"The code of the language to judge. The model must be for it."`
	Donors    []string `etymon:",required" doc:"The model's donors, from loan_model."`
}

// Unpack is the stage "loan_unpack".
var Unpack = sdk.Define("loan_unpack", "Take a saved detector apart, for the stages that apply it.", unpackSettings{}, unpack).Parallel()

func unpack(ctx *sdk.Context, s unpackSettings, in modelInputs, out *parts) error {
	about, err := in.Model.manifest()
	if err != nil {
		return err
	}
	if about.Recipient != s.Recipient {
		return sdk.ArgErrorf("recipient", "the model was trained for %s, not %s", about.Recipient, s.Recipient)
	}
	if err := modelFormat.Extract(in.Model.Path, out.byName(about.Version), ctx.Threads()); err != nil {
		return in.Model.Errorf(0, "%w", err)
	}
	if about.Version < withCorrespondences {
		return writeChanges(out.Adaptations, out.Correspondences)
	}
	return nil
}
