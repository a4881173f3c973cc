package graph

import (
	"maps"
	"slices"
	"sync"
	"sync/atomic"

	"github.com/hashicorp/hcl/v2"
	"github.com/zclconf/go-cty/cty"

	"github.com/etymon-nlp/etymon/engine/internal/config"
)

type phase int

const (
	early phase = iota
	final
)

// scope is one instance of a module.
type scope struct {
	graph  *Graph
	module *config.Module
	caller *instance // nil for the workflow itself
	nodes  map[config.Ref]*node
}

// node is a block within a scope. Its values are worked out once, on demand.
type node struct {
	scope *scope
	block *config.Block

	values     [2]func() cty.Value
	known      [2]func() bool // whether the value is, in every part
	strings    [2]func() map[string]bool
	supplies   [2]func() (supplied, bool)
	expansions [2]func() *expansion
	late       atomic.Pointer[expansion] // set once the final phase has expanded the block
	finalEach  func() map[string]cty.Value
	common     sync.Map // *config.Arg → its value in every instance
	// sourceLists has the node's sources before the walk, and with the instances that it found.
	sourceLists [2]sourceList
}

func (g *Graph) newScope(module *config.Module, caller *instance) *scope {
	s := &scope{graph: g, module: module, caller: caller, nodes: make(map[config.Ref]*node, len(module.Blocks))}
	for _, block := range module.Blocks {
		n := &node{scope: s, block: block}
		n.values[early] = sync.OnceValue(func() cty.Value { return n.compute(early) })
		n.values[final] = sync.OnceValue(func() cty.Value {
			if n.known[early]() {
				return n.value(early)
			}
			return n.compute(final)
		})
		n.expansions[early] = sync.OnceValue(func() *expansion { return n.expand(early) })
		n.expansions[final] = sync.OnceValue(func() *expansion {
			if e := n.expansions[early](); e.known {
				return e
			}
			n.late.Store(n.expand(final))
			return n.late.Load()
		})
		for p := range n.strings {
			n.strings[p] = sync.OnceValue(func() map[string]bool { return stringsIn(n.value(phase(p))) })
			n.known[p] = sync.OnceValue(func() bool { return n.value(phase(p)).IsWhollyKnown() })
			n.sourceLists[p] = n.newSourceList()
			if block.Kind == config.Variable {
				n.supplies[p] = sync.OnceValues(func() (supplied, bool) { return n.findSupply(phase(p)) })
			}
		}
		if block.ForEach != nil {
			n.finalEach = sync.OnceValue(n.awaitEach)
		}
		s.nodes[block.Ref] = n
	}
	return s
}

func (s *scope) node(kind config.Kind, name string) *node {
	return s.nodes[config.Ref{Kind: kind, Name: name}]
}

// each visits the scope's nodes in the order written, and those of the modules it calls.
func (s *scope) each(visit func(*node)) {
	for _, block := range s.module.Blocks {
		n := s.nodes[block.Ref]
		visit(n)
		if block.Kind != config.Call {
			continue
		}
		for _, in := range n.latest().instances {
			if in.inner != nil {
				in.inner.each(visit)
			}
		}
	}
}

// evaluate gives an argument's value, or an unknown if it has errors.
func (s *scope) evaluate(arg *config.Arg, own map[string]cty.Value, p phase) cty.Value {
	byKind := map[config.Kind]map[string]cty.Value{}
	for _, ref := range arg.Refs {
		if byKind[ref.Kind] == nil {
			byKind[ref.Kind] = map[string]cty.Value{}
		}
		byKind[ref.Kind][ref.Name] = s.nodes[ref].value(p)
	}
	value, ok := s.evaluateWith(arg, byKind, own)
	waits := slices.ContainsFunc(arg.Refs, func(ref config.Ref) bool { return !s.nodes[ref].known[p]() })
	// Nothing would ever make it known, and what needs it would be skipped without a word.
	if ok && !waits && !value.IsWhollyKnown() && cty.ObjectVal(own).IsWhollyKnown() {
		s.graph.report(config.Errorf(arg.Expr.Range(), "No value", "A function here has no result for its arguments. Is one of them null?"))
	}
	return value
}

func (s *scope) evaluateWith(arg *config.Arg, byKind map[config.Kind]map[string]cty.Value, own map[string]cty.Value) (_ cty.Value, ok bool) {
	ctx := &hcl.EvalContext{Functions: s.graph.env.Functions, Variables: map[string]cty.Value{}}
	if arg.UsesFolder {
		ctx.Variables["path"] = cty.ObjectVal(map[string]cty.Value{"module": cty.StringVal(s.folder())})
	}
	maps.Copy(ctx.Variables, own)
	for kind, values := range byKind {
		ctx.Variables[string(kind)] = cty.ObjectVal(values)
	}
	value, diags := config.Evaluate(arg.Expr, ctx)
	s.graph.report(diags)
	if diags.HasErrors() {
		return cty.DynamicVal, false
	}
	return value, true
}

func (n *node) value(p phase) cty.Value { return n.values[p]() }

// latest returns the best expansion so far, without waiting.
func (n *node) latest() *expansion {
	if e := n.late.Load(); e != nil {
		return e
	}
	return n.expansions[early]()
}

// address names the block, without the keys of its own instances.
func (n *node) address() string {
	if n.scope.caller == nil {
		return n.block.String()
	}
	return n.scope.caller.address + "." + n.block.String()
}

func (n *node) errorf(at hcl.Range, summary, format string, args ...any) {
	n.scope.graph.report(config.Errorf(at, summary, format, args...))
}

func (n *node) compute(p phase) cty.Value {
	switch n.block.Kind {
	case config.Variable:
		return n.variable(p)
	case config.Stage, config.Call, config.Data:
		return n.instancesValue(p)
	case config.Output:
		if n.scope.caller == nil {
			return n.output(p)
		}
	}
	return n.scope.evaluate(n.block.Value, nil, p)
}

// output resolves any path that a conditional made an artefact of.
func (n *node) output(p phase) cty.Value {
	value, _ := cty.Transform(n.scope.evaluate(n.block.Value, nil, p), func(at cty.Path, v cty.Value) (cty.Value, error) {
		a, ok := AsArtefact(v)
		if !ok || !a.isPath() {
			return v, nil
		}
		if source := (&instance{node: n}).source(n.address()+pathString(at), a.unresolved, n.block.Value, p); source != nil {
			return artefactValue(&Artefact{Source: source}), nil
		}
		return cty.UnknownVal(artefactType), nil
	})
	return value
}

func union[T comparable](lists ...[]T) (all []T) {
	seen := map[T]bool{}
	for _, list := range lists {
		for _, item := range list {
			if !seen[item] {
				seen[item], all = true, append(all, item)
			}
		}
	}
	return all
}
