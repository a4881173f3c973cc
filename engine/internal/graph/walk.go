package graph

import (
	"encoding/json"
	"slices"

	"github.com/zclconf/go-cty/cty"

	"github.com/etymon-nlp/etymon/engine/internal/config"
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
			growStack(0)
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

// growStack gives a goroutine in one step the stack that a visit needs. Doubling it
// again and again, deep in the calls, costs more than looking up a cached stage.
//
//go:noinline
func growStack(i int) byte {
	var frame [10 << 10]byte
	return frame[i]
}
