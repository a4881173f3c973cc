// Package graph evaluates a workflow into a DAG of stages, and walks it.
//
// Everything is evaluated in up to two phases. The early phase never waits: a
// stage's artefacts are promises, and its small values are typed unknowns. That
// phase alone is `check`. Whatever it leaves unknown is evaluated again in the
// final phase, which waits for the stages referred to. Since promises are known
// early, an artefact makes an edge between two instances, whatever locals and
// modules it passes through.
package graph

import (
	"cmp"
	"sync"
	"sync/atomic"

	"github.com/hashicorp/hcl/v2"
	"github.com/zclconf/go-cty/cty"
	"github.com/zclconf/go-cty/cty/function"

	"github.com/etymon-nlp/etymon/engine/internal/config"
	"github.com/etymon-nlp/etymon/engine/internal/redact"
	"github.com/etymon-nlp/etymon/internal/wire"
)

// Env is what a workflow is evaluated against.
type Env struct {
	Stages    map[string]*wire.Stage
	Functions map[string]function.Function
	// Language turns a language's name into its code.
	Language func(name string) (code string, err error)
	Given    map[string]config.Given
	// Secrets, unless nil, is given the values of the variables that are to be withheld.
	Secrets *redact.Set
	// Replay is set when files come from a recorded run, so paths mean nothing.
	Replay bool
	// Paths is what [Graph.Paths] gave in that run.
	Paths map[string]string
	// Place, if set, makes a replay work out its paths after all, and is told of each file's.
	Place func(site, path string, executable bool)
}

// Graph is an evaluated workflow. It can be walked once.
type Graph struct {
	env       Env
	root      *scope
	instances atomic.Int64
	// written says where each path was given, for the error if it leads nowhere.
	written sync.Map
	// stringSets has the strings of an argument or an instance, which each path of a long list asks for.
	stringSets sync.Map
	// programs has the file of each program that was found, which every instance asks for.
	programs sync.Map

	visit   Visitor
	running sync.WaitGroup
	closed  atomic.Bool

	mu    sync.Mutex
	diags hcl.Diagnostics
	seen  map[diagKey]bool
	paths map[string]string
}

type diagKey struct {
	at     hcl.Range
	detail string
}

// Build runs the early phase of a workflow that has passed [Validate]. The graph
// can be walked only if there are no errors.
func Build(root *config.Module, env Env) (*Graph, hcl.Diagnostics) {
	g := &Graph{env: env, seen: map[diagKey]bool{}}
	g.root = g.newScope(root, nil)
	g.root.each(func(n *node) { n.value(early) })
	return g, g.Diagnostics()
}

// report keeps diagnostics, once each: instances and phases repeat them.
func (g *Graph) report(diags hcl.Diagnostics) {
	if len(diags) == 0 {
		return
	}
	g.mu.Lock()
	defer g.mu.Unlock()
	for _, diag := range diags {
		key := diagKey{detail: diag.Detail}
		if diag.Subject != nil {
			key.at = *diag.Subject
		}
		if !g.seen[key] {
			g.seen[key], g.diags = true, append(g.diags, reworded(diag))
		}
	}
}

// Diagnostics returns what has gone wrong since it was last called.
func (g *Graph) Diagnostics() (diags hcl.Diagnostics) {
	g.mu.Lock()
	defer g.mu.Unlock()
	diags, g.diags = g.diags, nil
	return diags
}

// Stages lists the enabled instances known so far, each after those that it needs.
func (g *Graph) Stages() (ordered []*Stage) {
	placed, placedBlocks := map[*Stage]bool{}, map[*node]bool{}
	var place func(*Stage)
	var placeBlock func(*node)
	placeBlock = func(n *node) {
		if placedBlocks[n] {
			return
		}
		placedBlocks[n] = true
		if n.block.Kind == config.Call {
			for _, source := range n.sourceList().nodes() {
				placeBlock(source)
			}
		}
		for _, in := range n.latest().instances {
			place(in.stage)
		}
	}
	place = func(s *Stage) {
		if s == nil || placed[s] {
			return
		}
		placed[s] = true
		for _, producer := range s.Call.Producers() {
			place(producer)
		}
		for _, n := range s.after() {
			placeBlock(n)
		}
		ordered = append(ordered, s)
	}
	g.root.each(func(n *node) {
		if n.block.Kind == config.Stage {
			placeBlock(n)
		}
	})
	return ordered
}

// Variables returns the values of the workflow's own variables.
func (g *Graph) Variables() map[string]cty.Value {
	values := map[string]cty.Value{}
	for _, name := range g.root.module.Names(config.Variable) {
		values[name] = g.root.node(config.Variable, name).value(early)
	}
	return values
}

// Output is one of the workflow's outputs.
type Output struct {
	Name, Description string
	// File is the name of its file or folder, without an ending.
	File  string
	Range hcl.Range
	// Value has unknowns where a stage that it needs did not finish.
	Value cty.Value
}

// Outputs returns the workflow's outputs, after a walk.
func (g *Graph) Outputs() (outputs []Output) {
	for _, name := range g.root.module.Names(config.Output) {
		n := g.root.node(config.Output, name)
		outputs = append(outputs, Output{name, n.block.Description, cmp.Or(n.block.File, name), n.block.Range, n.value(final)})
	}
	return outputs
}

// GivenPaths lists the values of the variables of type path.
func (g *Graph) GivenPaths() (paths []string) {
	for path := range g.written.Range {
		paths = append(paths, path.(string))
	}
	return paths
}
