package graph

import (
	"fmt"
	"path/filepath"
	"reflect"
	"strings"

	"github.com/hashicorp/hcl/v2"
	"github.com/zclconf/go-cty/cty"

	"github.com/etymon-nlp/etymon/engine/internal/config"
	"github.com/etymon-nlp/etymon/engine/internal/funcs"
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
	Options     data.Options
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

// AsArtefact returns the artefact that a value is, if it is one.
func AsArtefact(value cty.Value) (*Artefact, bool) {
	if !value.Type().Equals(artefactType) || !value.IsKnown() || value.IsNull() {
		return nil, false
	}
	return value.EncapsulatedValue().(*Artefact), true
}

func stringsIn(value cty.Value) map[string]bool {
	found := map[string]bool{}
	config.Strings(value, func(s string) { found[s] = true })
	for _, v := range cty.DeepValues(value) {
		if a, ok := AsArtefact(v); ok && a.unresolved != "" {
			found[a.unresolved] = true
		}
	}
	return found
}

// dirOf returns the folder that a path counts from: that of the file where it
// was written, however many variables, locals and outputs passed it on whole.
func (in *instance) dirOf(path string, arg *config.Arg, p phase) string {
	s, refs := in.node.scope, arg.Refs
	if filepath.IsAbs(path) {
		return ""
	}
	if b := in.node.block; arg.PerInstance {
		for _, repeat := range append([]*config.Arg{b.ForEach}, b.Sweep...) {
			if repeat != nil && stringsIn(cty.ObjectVal(in.own))[path] {
				for _, ref := range repeat.Refs {
					if dir, ok := s.nodes[ref].dirOf(path, in.expanded); ok {
						return dir
					}
				}
			}
		}
	}
	for _, ref := range refs {
		if dir, ok := s.nodes[ref].dirOf(path, p); ok {
			return dir
		}
	}
	return s.module.Dir
}

func (n *node) dirOf(path string, p phase) (string, bool) {
	if n.block.Kind == config.Stage || n.block.Kind == config.Data || !n.strings[p]()[path] {
		return "", false
	}
	switch n.block.Kind {
	case config.Variable:
		given, _ := n.supply(p)
		return given.dir(path), true
	case config.Call:
		for _, in := range n.expansions[p]().instances {
			for _, name := range n.block.Child.Names(config.Output) {
				if in.inner == nil {
					continue
				}
				if dir, ok := in.inner.node(config.Output, name).dirOf(path, p); ok {
					return dir, true
				}
			}
		}
		return "", false
	}
	return (&instance{node: n}).dirOf(path, n.block.Value, p), true
}

// origin is where a variable was given a path.
type origin struct {
	at       hcl.Range
	variable string
}

// source finds the file that a path in an argument names. It returns nil after
// reporting that there is none.
func (in *instance) source(site, path string, arg *config.Arg, p phase) *Source {
	g := in.node.scope.graph
	if g.env.Replay {
		return &Source{Site: site}
	}
	resolved := config.Resolve(in.dirOf(path, arg, p), path)
	found, info, err := config.Find(resolved)
	problem := ""
	switch {
	case strings.Contains(path, "://"):
		problem = "To download a file, declare it in a data block with url and sha256."
	case path == "":
		problem = "The path is empty. To leave an input out, give null."
	case err != nil:
		problem = err.Error()
	case !info.IsDir() && !info.Mode().IsRegular():
		problem = config.Display(found) + " is not a regular file or a folder."
	default:
		return &Source{Site: site, Path: found}
	}
	at := arg.Expr.Range()
	if written, ok := g.written.Load(resolved); ok {
		if at = written.(origin).at; at.Filename == "" {
			problem += fmt.Sprintf(" It was given with --var %s.", written.(origin).variable)
		}
	}
	in.node.errorf(at, "Missing file", "%s", problem)
	return nil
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
