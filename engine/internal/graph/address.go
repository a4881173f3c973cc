package graph

import (
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/hashicorp/hcl/v2"

	"github.com/etymon-nlp/etymon/engine/internal/config"
	"github.com/etymon-nlp/etymon/engine/internal/suggest"
)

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

// Names reports whether one of some addresses is that of a stage, or of a block that holds it.
func Names(addresses []string, stage string) bool {
	return len(addresses) > 0 && selected(stage, addresses)
}

// CheckForced reports the addresses that name no stage or module.
func (g *Graph) CheckForced(addresses []string) hcl.Diagnostics {
	for _, address := range addresses {
		if within(address, string(config.Output)) {
			return config.Errorf(hcl.Range{}, "Not a stage", "--force takes a stage or a module, and %s is an output. `etymon graph` lists the stages.", address)
		}
	}
	return g.CheckTargets(addresses)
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
