package graph

import (
	"encoding/json"
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/hashicorp/hcl/v2"
	"github.com/zclconf/go-cty/cty"

	"github.com/etymon-nlp/etymon/engine/internal/config"
	"github.com/etymon-nlp/etymon/engine/internal/suggest"
)

// Visitor decides one stage, once everything that it needs has been visited.
// It returns the stage's small values and whether it has a result. The stage
// is ready if its Call is known and all its producers have results. Stages are
// visited concurrently.
type Visitor func(s *Stage, ready bool) (values map[string]json.RawMessage, finished bool)

// Walk visits the targets and what they need; with no targets, every stage.
func (g *Graph) Walk(targets []string, visit Visitor) {
	g.visit = visit
	g.walk(g.root, targets)
	g.running.Wait()
	g.closed.Store(true)
}

func (g *Graph) walk(s *scope, targets []string) {
	for _, block := range s.module.Blocks {
		n := s.nodes[block.Ref]
		related := func(target string) bool {
			target, address := WithoutKeys(target), WithoutKeys(n.address())
			return within(address, target) || within(target, address)
		}
		if len(targets) == 0 || slices.ContainsFunc(targets, related) {
			g.running.Go(func() { g.walkNode(n, targets) })
		}
	}
}

func (g *Graph) walkNode(n *node, targets []string) {
	if n.block.Kind != config.Stage && n.block.Kind != config.Call {
		if !selected(n.address(), targets) {
			return
		}
		for _, value := range cty.DeepValues(n.value(final)) {
			if a, ok := AsArtefact(value); ok && a.Producer != nil {
				a.Producer.start()
			}
		}
		return
	}
	for _, in := range n.expansions[final]().instances {
		switch {
		case in.stage != nil && selected(in.address, targets):
			in.stage.start()
		case in.inner != nil && (selected(in.address, targets) || holdsTarget(in.address, targets)):
			g.walk(in.inner, targets)
		}
	}
}

func (s *Stage) start() {
	s.starting.Do(func() {
		g := s.instance.node.scope.graph
		if g.closed.Load() {
			close(s.done) // no target needed it
			return
		}
		g.running.Go(func() {
			defer close(s.done)
			ready := s.prepare()
			s.values, s.finished = g.visit(s, ready)
		})
	})
}

// wait reports whether the stage has a result, once that is decided.
func (s *Stage) wait() bool {
	s.start()
	<-s.done
	return s.finished
}

func (s *Stage) prepare() (ready bool) {
	if s.Tentative() {
		return false
	}
	startProducers := func() []*Stage {
		producers := s.Call.Producers()
		for _, producer := range producers {
			producer.start()
		}
		return producers
	}
	producers := startProducers()
	if !s.Call.Known && !s.Call.Invalid {
		s.Call = s.instance.call(final)
		producers = startProducers()
	}
	ready = s.Call.Known
	for _, producer := range producers {
		ready = producer.wait() && ready
	}
	return ready
}

var keyPattern = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`\[("(\\.|[^"\\])*"|[^\]]*)\]`) })

// Plain drops the quotes of an address, since a shell often does.
func Plain(address string) string { return strings.ReplaceAll(address, `"`, "") }

// WithoutKeys gives the address that all instances of a block share.
func WithoutKeys(address string) string {
	if !strings.Contains(address, "[") {
		return address
	}
	return keyPattern().ReplaceAllString(address, "")
}

// within reports whether address is outer or lies inside it.
func within(address, outer string) bool {
	rest, ok := strings.CutPrefix(address, outer)
	return ok && (rest == "" || rest[0] == '.' || rest[0] == '[')
}

// selected reports whether a target names the address. A target without keys
// names every instance.
func selected(address string, targets []string) bool {
	return len(targets) == 0 || slices.ContainsFunc(targets, func(target string) bool {
		return within(Plain(address), Plain(target)) || within(WithoutKeys(address), target)
	})
}

// holdsTarget reports whether a target lies inside an instance of a module.
func holdsTarget(address string, targets []string) bool {
	return slices.ContainsFunc(targets, func(target string) bool {
		return within(Plain(target), Plain(address)) || (target == WithoutKeys(target) && within(target, WithoutKeys(address)))
	})
}

// CheckTargets reports the targets that name nothing. Before the walk, one may
// still name an instance that depends on results.
func (g *Graph) CheckTargets(targets []string) (diags hcl.Diagnostics) {
	if len(targets) == 0 {
		return nil
	}
	var addresses, undecided []string
	g.root.each(func(n *node) {
		if kind := n.block.Kind; kind == config.Output && n.scope.caller == nil {
			addresses = append(addresses, n.address())
		} else if kind == config.Stage || kind == config.Call {
			addresses = append(addresses, n.address())
			for _, in := range n.latest().instances {
				addresses = append(addresses, in.address)
			}
			if !n.latest().known {
				undecided = append(undecided, WithoutKeys(n.address()))
			}
		}
	})
	for _, target := range targets {
		names := func(address string) bool { return Plain(address) == Plain(target) || WithoutKeys(address) == target }
		mayName := func(block string) bool { return target != WithoutKeys(target) && within(WithoutKeys(target), block) }
		if slices.ContainsFunc(addresses, names) || slices.ContainsFunc(undecided, mayName) {
			continue
		}
		hint := suggest.Hint(target, union(addresses))
		for _, address := range slices.Backward(addresses) {
			_, near := suggest.Closest(target, []string{address[strings.LastIndex(address, ".")+1:]})
			if near || within(target, address) && !strings.Contains(hint, "Did you mean") {
				hint = suggest.Hint(address, []string{address})
			}
		}
		diags = diags.Extend(config.Errorf(hcl.Range{}, "Unknown target", "The workflow has no stage, module or output %s.%s", target, hint))
	}
	return diags
}
