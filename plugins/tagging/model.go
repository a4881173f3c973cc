package tagging

import (
	"errors"
	"maps"
	"path/filepath"
	"regexp"
	"slices"

	"github.com/etymon-nlp/etymon/plugins/lib/compact"
	"github.com/etymon-nlp/etymon/plugins/lib/modelzip"
	"github.com/etymon-nlp/etymon/sdk"
	"github.com/etymon-nlp/etymon/sdk/data"
	"github.com/etymon-nlp/etymon/sdk/lang"
)

// Model is a whole trained tagger: a zip archive of its parts, with a manifest.
type Model struct{ data.File }

// Kind implements [data.Artefact].
func (Model) Kind() data.Kind { return data.Kind{Name: "tag_model", Version: 1, Ext: ".zip"} }

// Stack is the word and span models of the default method, as CBOR. Version 1 is JSON.
type Stack struct{ data.File }

// Kind implements [data.Artefact].
func (Stack) Kind() data.Kind { return data.Kind{Name: "tag_stack", Version: 2, Ext: ".cbor"} }

// Version 1 lacks what the tagger learned from its text, the names of its lexicons, and the donors' pronunciations.
var modelFormat = modelzip.Format{Title: "a model of builtin/tag", Manifest: "etymon-tagger.json", Version: 2}

type manifest struct {
	Version   int      `json:"version" doc:"The version of its format."`
	Recipient string   `json:"recipient" doc:"The code of the language that it tags; empty if none was named."`
	Donors    []string `json:"donors" doc:"The donors whose words it compares by sound."`
	WithPOS   []string `json:"with_pos" etymon:"with_pos" doc:"Those of them whose words have parts of speech."`
	Detector  bool     `json:"detector" doc:"Whether it has a word-level detector."`
	Segments  bool     `json:"segments,omitempty" doc:"Whether it has words by which to cut text without spaces."`
}

type parts struct {
	Stack      Stack                          `doc:"For tag_apply."`
	Words      data.Words                     `doc:"The words that it has met, for tag_match."`
	Lexicons   map[string]data.SoundedLexicon `keys:"donors" doc:"Each donor's words."`
	POS        map[string]data.Words          `etymon:"pos" keys:"with_pos" doc:"Their parts of speech."`
	Detector   data.File                      `doc:"A model of builtin/loanwords; empty if there is none."`
	Vocabulary data.Words                     `doc:"For tag_read; empty unless it cuts text without spaces."`
}

// byName gives each part its name in the archive.
func (p parts) byName(about manifest) modelzip.Parts {
	stack := "stack.cbor"
	if about.Version == 1 {
		stack = "stack.json"
	}
	files := modelzip.Parts{stack: p.Stack.Path, "words.tsv": p.Words.Path, "detector.zip": p.Detector.Path}
	if about.Segments {
		files["vocabulary.tsv"] = p.Vocabulary.Path
	}
	for donor, lexicon := range p.Lexicons {
		files[donor+"/lexicon.tsv"] = lexicon.Path
	}
	for donor, words := range p.POS {
		files[donor+"/pos.tsv"] = words.Path
	}
	return files
}

type packInputs struct {
	Stack      Stack                          `doc:"From tag, with the default method."`
	Language   lang.Language                  `etymon:",optional" doc:"The recipient."`
	Lexicons   map[string]data.SoundedLexicon `etymon:",optional" doc:"For each donor, the lexicon that tag_match had."`
	POS        map[string][]data.Words        `etymon:"pos,optional" doc:"For each donor, the parts of speech that tag_match had."`
	Detector   data.File                      `etymon:",optional" doc:"The model of builtin/loanwords that gave the origins."`
	Vocabulary data.Words                     `etymon:",optional" doc:"From tag_read."`
}

type packOutputs struct {
	Model Model `doc:"One file, which tags new text without the training data."`
}

// Pack is the stage "tag_pack".
var Pack = sdk.Define("tag_pack", "Save a trained tagger as one file.", struct{}{}, pack)

func pack(ctx *sdk.Context, _ struct{}, in packInputs, out *packOutputs) error {
	saved, err := in.Stack.read()
	if err != nil {
		return err
	}
	scratch := func(name string) data.File { return data.File{Path: filepath.Join(ctx.TempDir(), name)} }
	p := parts{in.Stack, data.Words{File: scratch("words")}, in.Lexicons, map[string]data.Words{}, in.Detector, in.Vocabulary}
	m := manifest{Version: modelFormat.Version, Donors: slices.Sorted(maps.Keys(in.Lexicons)), Detector: in.Detector.Given()}
	if in.Language != nil {
		m.Recipient = in.Language.Info().Code
	}
	if in.Vocabulary.Given() {
		words, err := in.Vocabulary.Read()
		if err != nil {
			return err
		}
		m.Segments = len(words) > 0
	}
	var met []data.Word
	for _, form := range lexicalForms(saved.Words) {
		met = append(met, data.Word{Word: form})
	}
	err = p.Words.Write(met)
	for _, donor := range m.Donors {
		if len(in.POS[donor]) > 0 {
			m.WithPOS, p.POS[donor] = append(m.WithPOS, donor), data.Words{File: scratch("pos-" + donor)}
			err = errors.Join(err, joinPOS(in.POS[donor], p.POS[donor]))
		}
	}
	if err != nil {
		return err
	}
	files := p.byName(m)
	for _, donor := range m.Donors {
		said, err := p.pronunciations(donor)
		if err != nil {
			return err
		}
		file := scratch("sounds-" + donor)
		if err := compact.WriteFile(file.Path, said); err != nil {
			return err
		}
		files[soundsPart(donor)] = file.Path
	}
	return modelFormat.Write(out.Model.Path, m, files)
}

func soundsPart(donor string) string { return donor + "/sounds.cbor" }

func (p parts) pronunciations(donor string) (pronunciations, error) {
	var pos []data.Words
	if file, ok := p.POS[donor]; ok {
		pos = append(pos, file)
	}
	return readPronunciations(p.Lexicons[donor], pos, regexp.MustCompile(matchDefaults.NotNoun))
}

func joinPOS(lists []data.Words, to data.Words) error {
	var words []data.Word
	for _, list := range lists {
		more, err := list.Read()
		if err != nil {
			return err
		}
		words = append(words, more...)
	}
	return to.Write(words)
}

type modelInputs struct {
	Model Model `doc:"A model from tag_pack."`
}

// Contents is the stage "tag_model".
var Contents = sdk.Define("tag_model", "Say what a saved tagger is for.", struct{}{},
	func(_ *sdk.Context, _ struct{}, in modelInputs, out *manifest) error {
		if err := modelFormat.ReadManifest(in.Model.Path, out); err != nil {
			return in.Model.Errorf(0, "%w", err)
		}
		out.Donors, out.WithPOS = append([]string{}, out.Donors...), append([]string{}, out.WithPOS...)
		return nil
	})

type unpackSettings struct {
	Donors  []string `doc:"From tag_model."`
	WithPOS []string `etymon:"with_pos" doc:"From tag_model."`
}

// Unpack is the stage "tag_unpack".
var Unpack = sdk.Define("tag_unpack", "Take a saved tagger apart, for the stages that apply it.", unpackSettings{},
	func(_ *sdk.Context, _ unpackSettings, in modelInputs, out *parts) error {
		var about manifest
		err := modelFormat.ReadManifest(in.Model.Path, &about)
		if err == nil {
			err = modelFormat.Extract(in.Model.Path, out.byName(about), 1)
		}
		if err != nil {
			return in.Model.Errorf(0, "%w", err)
		}
		if !about.Segments {
			return out.Vocabulary.Write(nil)
		}
		return nil
	})
