package graph

import (
	"errors"
	"path/filepath"
	"reflect"
	"strings"

	"github.com/zclconf/go-cty/cty"

	"github.com/etymon-nlp/etymon/engine/internal/funcs"
	"github.com/etymon-nlp/etymon/engine/internal/sheet"
	"github.com/etymon-nlp/etymon/sdk/data"
)

// Artefact is a file as a workflow sees it: the promise of a stage's output,
// or one of the user's.
type Artefact struct {
	Producer *Stage
	Slot     string
	Source   *Source

	kind *data.Kind
	// unresolved is a path that became an artefact in a conditional.
	unresolved string
}

// Source is a file from outside the workflow.
type Source struct {
	// Site is the address of the argument or data block that names it. A
	// recorded run finds its files by site, so that it needs no paths.
	Site string
	// Path is absolute. A download has URL and SHA256 instead.
	Path        string
	URL, SHA256 string
	// Content is set, in place of those, for a file that the workflow itself has made.
	Content string
	// Bytes and Licence are what is known of a download beforehand, to tell the user.
	Bytes   int
	Licence string
	// Pipe is set when Path can be read only once.
	Pipe    bool
	Options data.Options
}

// Kind returns what the artefact holds; the zero Kind if that is not known.
func (a *Artefact) Kind() data.Kind {
	if a.kind == nil {
		return data.Kind{}
	}
	return *a.kind
}

// Ext returns the ending for a copy of a stage's output.
func (a *Artefact) Ext() string {
	if ext := a.Kind().Ext; ext != "" {
		return ext
	}
	return filepath.Ext(strings.TrimSuffix(a.Slot, `"]`))
}

func (a *Artefact) isPath() bool { return a.Producer == nil && a.Source == nil }

// MarshalJSON keeps format and jsonencode from writing the engine's insides into a setting.
func (*Artefact) MarshalJSON() ([]byte, error) { return nil, errNotText }

var errNotText = errors.New("a file cannot be made into text; give it to a stage as an input")

func sameArtefact(a, b any) bool { return *a.(*Artefact) == *b.(*Artefact) }

var artefactType = cty.CapsuleWithOps("file", reflect.TypeFor[Artefact](), &cty.CapsuleOps{
	RawEquals: sameArtefact,
	// This lets a conditional choose between an artefact and a path.
	ConversionTo: func(from cty.Type) func(cty.Value, cty.Path) (any, error) {
		if from != cty.String {
			return nil
		}
		return func(path cty.Value, _ cty.Path) (any, error) { return &Artefact{unresolved: path.AsString()}, nil }
	},
})

func artefactValue(a *Artefact) cty.Value { return cty.CapsuleVal(artefactType, a) }

// FileValue returns a file from outside the workflow as a value within it.
func FileValue(source *Source) cty.Value { return artefactValue(&Artefact{Source: source}) }

// tableFile writes a table in the form that a file's name asks for.
func tableFile(t *sheet.Table, site, name string) cty.Value {
	write := t.TSV
	switch filepath.Ext(name) {
	case ".md":
		write = t.Markdown
	case ".tex":
		write = t.LaTeX
	}
	return artefactValue(&Artefact{Source: &Source{Site: site, Content: string(write())}})
}

// AsArtefact returns the artefact that a value is, if it is one.
func AsArtefact(value cty.Value) (*Artefact, bool) {
	if !value.Type().Equals(artefactType) || !value.IsKnown() || value.IsNull() {
		return nil, false
	}
	return value.EncapsulatedValue().(*Artefact), true
}

// pathString writes a path within a value as index steps.
func pathString(path cty.Path) string {
	var b strings.Builder
	for _, step := range path {
		switch step := step.(type) {
		case cty.GetAttrStep:
			b.WriteString("[" + step.Name + "]")
		case cty.IndexStep:
			if step.Key.Type().IsPrimitiveType() {
				b.WriteString("[" + funcs.Label(step.Key) + "]")
			}
		}
	}
	return b.String()
}
