package detect

import (
	"context"
	"errors"
	"maps"
	"os"
	"slices"

	"github.com/etymon-nlp/etymon/plugins/lib/compact"
	"github.com/etymon-nlp/etymon/plugins/lib/loan"
	"github.com/etymon-nlp/etymon/plugins/lib/loan/match"
	"github.com/etymon-nlp/etymon/plugins/lib/modelzip"
	"github.com/etymon-nlp/etymon/sdk"
	"github.com/etymon-nlp/etymon/sdk/data"
	"github.com/etymon-nlp/etymon/sdk/lang"
	"github.com/etymon-nlp/etymon/sdk/lang/iso"
)

// Learned is what a detector has learned of one language: its weights and sound changes.
type Learned struct{ data.File }

// Kind implements [data.Artefact].
func (Learned) Kind() data.Kind { return data.Kind{Name: "loan_learned", Version: 1, Ext: ".cbor"} }

// read returns nil if the file is not given.
func (l Learned) read() (*loan.Model, error) {
	if !l.Given() {
		return nil, nil
	}
	model := &loan.Model{}
	return model, readStored(l.File, compact.Unmarshal, model)
}

func (l Learned) write(model *loan.Model) error { return compact.WriteFile(l.Path, model) }

// Index is a donor's lexicon, coded for searching.
type Index struct{ data.File }

// Kind implements [data.Artefact].
func (Index) Kind() data.Kind { return data.Kind{Name: "loan_index", Version: 1, Ext: ".bin"} }

func (x Index) write(lexicon *match.Lexicon) error {
	return os.WriteFile(x.Path, lexicon.Encode(), 0o666)
}

func (x Index) read() (*match.Lexicon, error) {
	content, err := os.ReadFile(x.Path)
	if err != nil {
		return nil, err
	}
	lexicon, err := match.DecodeLexicon(content)
	if err != nil {
		return nil, x.Errorf(0, "%w", err)
	}
	return lexicon, nil
}

// Model is a whole trained detector: a zip archive of its parts, with a manifest.
type Model struct{ data.File }

// Kind implements [data.Artefact].
func (Model) Kind() data.Kind { return data.Kind{Name: "loanword_model", Version: 1, Ext: ".zip"} }

var modelFormat = modelzip.Format{Title: "a loanword model", Manifest: "etymon-loanwords.json", Version: 4}

type manifest struct {
	Version   int      `json:"version"`
	Recipient string   `json:"recipient"`
	Donors    []string `json:"donors"`
	Tagger    bool     `json:"tagger"`
	// Needs lists the user's own columns of evidence, without which it cannot judge.
	Needs         []string `json:"needs,omitempty"`
	GlossLanguage string   `json:"gloss_language,omitempty"`
	// GlossedIn is the donor whose lexicon puts the words' glosses into English, if any does.
	GlossedIn string `json:"glossed_in,omitempty"`
	// Segments is set if it has words by which to cut text without spaces.
	Segments bool `json:"segments,omitempty"`
}

// parts are the files of a model.
type parts struct {
	Learned      Learned                    `doc:"The weights and the sound changes."`
	Indexes      map[string]Index           `keys:"donors" doc:"Each donor's words, for loan_match."`
	Tagger       data.File                  `doc:"The part-of-speech tagger; empty if there is none."`
	Glosses      data.Candidates            `doc:"What the recipient's words mean. Only a model of format 3 holds any."`
	Translations map[string]data.Candidates `keys:"donors" doc:"Their translations into each donor, likewise."`
	Vocabulary   data.Words                 `doc:"The words by which it cuts text without spaces, if it has any."`
}

// byName gives each part its name in the archive.
func (p parts) byName(about manifest) modelzip.Parts {
	files := modelzip.Parts{"learned.cbor": p.Learned.Path, "tagger.crf": p.Tagger.Path}
	if about.Segments {
		files["vocabulary.tsv"] = p.Vocabulary.Path
	}
	for donor, index := range p.Indexes {
		files[donor+"/index.bin"] = index.Path
	}
	return files
}

type packInputs struct {
	Recipient  lang.Language    `doc:"The borrowing language."`
	Learned    Learned          `doc:"From loan_detect."`
	Indexes    map[string]Index `etymon:",optional" doc:"From loan_match, by donor."`
	Tagger     data.File        `etymon:",optional" doc:"From pos_train."`
	Vocabulary data.Words       `etymon:",optional" doc:"From segment_words. The model holds it whole, so it should be a public list."`
}

type packSettings struct {
	GlossLanguage string   `doc:"As in loan_match."`
	GlossedIn     string   `doc:"From loan_forms."`
	Needs         []string `doc:"Your own columns of evidence, from loan_detect."`
}

type packOutputs struct {
	Model Model `doc:"One file, which judges new words without the training data."`
}

// Pack is the stage "loan_pack".
var Pack = sdk.Define("loan_pack", `Save a trained detector as one file.

It holds the donors' lexicons and what was learned. Of the recipient's words,
glosses and labels it holds only a corpus's commonest short words, without names.`,
	packSettings{GlossLanguage: "eng"}, pack)

func pack(_ *sdk.Context, s packSettings, in packInputs, out *packOutputs) error {
	m := manifest{modelFormat.Version, in.Recipient.Info().Code, slices.Sorted(maps.Keys(in.Indexes)), in.Tagger.Given(), s.Needs, s.GlossLanguage, s.GlossedIn, in.Vocabulary.Given()}
	return modelFormat.Write(out.Model.Path, m, parts{Learned: in.Learned, Indexes: in.Indexes, Tagger: in.Tagger, Vocabulary: in.Vocabulary}.byName(m))
}

func (m Model) manifest() (about manifest, err error) {
	if err := modelFormat.ReadManifest(m.Path, &about); err != nil {
		return about, m.Errorf(0, "%w", err)
	}
	if about.Version < oldestModel {
		return about, m.Errorf(0, "is a model of version %d, which no release has written; train it again", about.Version)
	}
	return about, nil
}

// currentCode returns the code that a language now goes by.
func currentCode(stored string) string {
	if code, ok := iso.Code(stored); ok {
		return code
	}
	return stored
}

type modelInputs struct {
	Model Model `doc:"A model from loan_pack."`
}

type contentsOutputs struct {
	Recipient     string   `doc:"The code of the language that it judges."`
	Donors        []string `doc:"The codes of its donors."`
	Tagger        bool     `doc:"Whether it has a part-of-speech tagger."`
	Needs         []string `doc:"The columns of your own evidence that it was trained with."`
	GlossLanguage string   `doc:"The code of the language of its glosses, if it says."`
	GlossedIn     string   `doc:"The code of the donor in which its words were glossed, or an empty string."`
	Segments      bool     `doc:"Whether it has words by which to cut text without spaces."`
}

// Contents is the stage "loan_model".
var Contents = sdk.Define("loan_model", "Say what a saved detector is for.", struct{}{},
	func(_ *sdk.Context, _ struct{}, in modelInputs, out *contentsOutputs) error {
		about, err := in.Model.manifest()
		*out = contentsOutputs{currentCode(about.Recipient), each(about.Donors, currentCode), about.Tagger, about.Needs, about.GlossLanguage, about.GlossedIn, about.Segments}
		return err
	})

type unpackSettings struct {
	Recipient string   `etymon:",required" doc:"The code of the language to judge. The model must be for it."`
	Donors    []string `etymon:",required" doc:"The model's donors, from loan_model."`
}

type unpackInputs struct {
	Model     Model                    `doc:"A model from loan_pack."`
	Language  lang.Language            `doc:"The language to judge."`
	Languages map[string]lang.Language `doc:"The model's donors, by code."`
}

// Unpack is the stage "loan_unpack".
var Unpack = sdk.Define("loan_unpack", `Take a saved detector apart, for the stages that apply it.

A model of format 3 is first trained again, on the words and labels that it holds.`,
	unpackSettings{}, unpack).Parallel()

func unpack(ctx *sdk.Context, s unpackSettings, in unpackInputs, out *parts) error {
	about, err := in.Model.manifest()
	if err != nil {
		return err
	}
	if currentCode(about.Recipient) != s.Recipient {
		return sdk.ArgErrorf("recipient", "the model was trained for %s, not %s", about.Recipient, s.Recipient)
	}
	return in.extract(ctx, about, out, ctx.TempDir(), ctx.Threads())
}

// extract writes the parts as the present format has them. It may keep files of its own in scratch.
func (in unpackInputs) extract(ctx context.Context, about manifest, out *parts, scratch string, threads int) error {
	if err := out.Vocabulary.Write(nil); err != nil { // unless the model has one
		return err
	}
	if about.Version == oldestModel {
		return in.migrate(ctx, about, out, scratch, threads)
	}
	if err := modelFormat.Extract(in.Model.Path, out.byName(about), threads); err != nil {
		return in.Model.Errorf(0, "%w", err)
	}
	err := out.Glosses.Write(nil)
	for _, file := range out.Translations {
		err = errors.Join(err, file.Write(nil))
	}
	return err
}
