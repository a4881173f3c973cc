package config

import (
	"slices"
	"strings"

	"github.com/hashicorp/hcl/v2"
	"github.com/zclconf/go-cty/cty"

	"github.com/etymon-nlp/etymon/engine/internal/suggest"
)

var roots = []string{"var", "local", "data", "stage", "module", "each", "sweep", "path"}

// link resolves every reference by reading it, not by evaluating it: an
// untaken branch or a try would hide a misspelt name.
func (d *decoder) link() {
	for _, b := range d.module.Blocks {
		for _, arg := range b.Expressions() {
			d.linkArg(b, arg)
			if b.Kind == Variable && len(arg.Refs) > 0 {
				d.errorf(arg.Expr.Range(), "Constant needed", "A default cannot refer to anything. Default to null, and choose with coalesce in a local.")
			}
		}
		for _, v := range b.Validations {
			for _, arg := range []*Arg{v.Condition, v.Message} {
				d.linkArg(b, arg)
				if slices.ContainsFunc(arg.Refs, func(r Ref) bool { return r.Kind != Variable }) {
					d.errorf(arg.Expr.Range(), "Invalid validation", "A validation can refer to variables only.")
				}
			}
		}
	}
	if !d.diags.HasErrors() {
		d.findCycle()
	}
}

// StepName returns the attribute or string key that a step of a reference names.
func StepName(step hcl.Traverser) (string, bool) {
	switch step := step.(type) {
	case hcl.TraverseAttr:
		return step.Name, true
	case hcl.TraverseIndex:
		if step.Key.Type() == cty.String && !step.Key.IsNull() {
			return step.Key.AsString(), true
		}
	}
	return "", false
}

func (d *decoder) linkArg(b *Block, arg *Arg) {
	meter(arg.Expr)
	for _, traversal := range arg.Expr.Variables() {
		root, name, at := traversal.RootName(), "", traversal.SourceRange()
		if len(traversal) > 1 {
			name, _ = StepName(traversal[1])
			at = traversal[:2].SourceRange()
		}
		switch {
		case !slices.Contains(roots, root):
			d.errorf(traversal[0].SourceRange(), "Unknown name", "There is nothing called %q.%s", root, d.rootHint(root))
		case root == "each" || root == "sweep":
			arg.PerInstance = true
			d.linkInstance(b, arg, root, name, at)
		case root == "path":
			arg.UsesFolder = true
			if name != "module" {
				d.errorf(at, "Unknown name", "There is only path.module, the folder of this file.")
			}
		case d.module.Block(Ref{Kind(root), name}) == nil:
			hint := suggest.Hint(name, d.module.Names(Kind(root)))
			if slices.ContainsFunc(d.module.Blocks, func(b *Block) bool { return root == "stage" && b.StageType == name }) {
				hint = " A reference gives the stage's name, not its type." + hint
			}
			d.errorf(at, "Unknown "+Kind(root).Noun(), "There is no %s called %q.%s", Kind(root).Noun(), name, hint)
		case !slices.Contains(arg.Refs, Ref{Kind(root), name}):
			arg.Refs = append(arg.Refs, Ref{Kind(root), name})
		}
	}
}

func (d *decoder) rootHint(root string) string {
	for _, b := range d.module.Blocks {
		if b.Name == root && b.Kind != Output {
			return " Did you mean " + b.String() + "?"
		}
	}
	if root == "variable" {
		return ` Did you mean "var"?`
	}
	if _, ok := suggest.Closest(root, roots); ok {
		return suggest.Hint(root, roots) + " Text goes in quotes."
	}
	return " Text goes in quotes, and a reference starts with one of " + strings.Join(roots, ", ") + "."
}

func (d *decoder) linkInstance(b *Block, arg *Arg, root, name string, at hcl.Range) {
	names, declared, needs := []string{"key", "value"}, b.ForEach != nil, "for_each"
	if root == "sweep" {
		names, declared, needs = nil, b.Sweep != nil, "a sweep"
		for _, axis := range b.Sweep {
			names = append(names, axis.Name)
		}
	}
	switch {
	case !declared || arg == b.ForEach || slices.Contains(b.Sweep, arg):
		d.errorf(at, "No instance here", "%s can be used only in the other arguments of a block that has %s.", root, needs)
	case name != "" && !slices.Contains(names, name):
		d.errorf(at, "Unknown name", "There is no %s.%s.%s", root, name, suggest.Hint(name, names))
	}
}

// maxDepth bounds a chain of references, which evaluation follows by recursion.
const maxDepth = 20_000

func (d *decoder) findCycle() {
	var path []*Block
	onPath, done := map[*Block]int{}, map[*Block]bool{}
	var visit func(b *Block) bool
	visit = func(b *Block) bool {
		if b == nil || done[b] {
			return true
		}
		if start, ok := onPath[b]; ok {
			var names []string
			for _, step := range append(path[start:], b) {
				names = append(names, step.String())
			}
			d.errorf(b.Range, "Cycle", "These depend on each other: %s.", strings.Join(names, " -> "))
			return false
		}
		if len(path) > maxDepth {
			d.errorf(b.Range, "Chain too long", "A chain of references has at most %d links.", maxDepth)
			return false
		}
		onPath[b], path = len(path), append(path, b)
		for _, arg := range b.Expressions() {
			for _, ref := range arg.Refs {
				if !visit(d.module.Block(ref)) {
					return false
				}
			}
		}
		if (b.Kind == Stage || b.Kind == Call) && !visit(d.module.Block(Ref{Kind: Seed})) {
			return false
		}
		path, done[b] = path[:len(path)-1], true
		return true
	}
	for _, b := range d.module.Blocks {
		if !visit(b) {
			return
		}
	}
}
