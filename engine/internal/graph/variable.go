package graph

import (
	"github.com/hashicorp/hcl/v2"
	"github.com/zclconf/go-cty/cty"
	"github.com/zclconf/go-cty/cty/convert"

	"github.com/etymon-nlp/etymon/engine/internal/config"
)

// supplied is a variable's value as it was given, before its type is applied.
type supplied struct {
	value cty.Value
	at    hcl.Range // empty for the command line
	dirs  func(path string) []string
}

// findSupply finds a variable's value: the caller's, the user's or the default.
func (n *node) findSupply(p phase) (supplied, bool) {
	s, name := n.scope, n.block.Name
	if s.caller != nil {
		if arg := s.caller.node.block.Arg(name); arg != nil {
			if value, p := s.caller.settle(arg, p); !value.IsNull() {
				return supplied{value, arg.Expr.Range(), func(path string) []string { return s.caller.dirsOf(path, arg, p) }}, true
			}
		}
	} else if given, ok := s.graph.env.Given[name]; ok && !given.Value.IsNull() {
		return supplied{given.Value, given.Range, func(path string) []string {
			if dirs, ok := given.Dirs[path]; ok {
				return dirs
			}
			return []string{s.module.Dir}
		}}, true
	}
	if n.block.Value == nil {
		return supplied{}, false
	}
	return supplied{s.evaluate(n.block.Value, nil, early), n.block.Value.Expr.Range(), func(string) []string { return []string{s.module.Dir} }}, true
}

// typed returns a variable's value before validation, and where it was given.
func (n *node) typed(p phase) (cty.Value, hcl.Range) {
	g := n.scope.graph
	given, ok := n.supplies[p]()
	switch {
	case !ok && n.scope.caller == nil:
		n.errorf(n.block.Range, "Missing variable", "The variable %q has no default. Give it a value with --var %[1]s=VALUE.", n.block.Name)
	case !ok:
		n.errorf(n.scope.caller.node.block.Range, "Missing argument", "The module's variable %q has no default, so it cannot be null.", n.block.Name)
	default:
		value, err := n.block.Constraint.Apply(given.value, func(path string) string {
			resolve := func() string {
				resolved := n.resolve(path, given.dirs(path), given.at)
				g.written.LoadOrStore(resolved, origin{given.at, n.block.Name})
				return resolved
			}
			if n.scope.caller == nil && !g.env.Replay {
				return resolve() // the record has the workflow's own variables whole
			}
			return g.absolute(n.address()+":"+path, path, resolve)
		})
		if err == nil && n.scope.caller == nil && holdsInfinity(value) { // no record could hold it
			n.errorf(given.at, "Invalid value for "+n.block.Name, "It is infinite. For no limit, give null or a large number.")
			break
		}
		if err == nil {
			return value, given.at
		}
		n.errorf(given.at, "Wrong type", "The variable %q is of type %s: %v.", n.block.Name, n.block.Constraint, err)
	}
	return cty.DynamicVal, given.at
}

func holdsInfinity(value cty.Value) bool {
	for _, v := range cty.DeepValues(value) {
		if v.Type() == cty.Number && v.IsKnown() && !v.IsNull() && v.AsBigFloat().IsInf() {
			return true
		}
	}
	return false
}

func (n *node) variable(p phase) cty.Value {
	value, at := n.typed(p)
	n.withhold(value, at)
	for _, validation := range n.block.Validations {
		// Two variables may each be validated against the other, so these are not their nodes' values.
		variables := map[string]cty.Value{}
		for _, ref := range union(validation.Condition.Refs, validation.Message.Refs) {
			variables[ref.Name], _ = n.scope.nodes[ref].typed(p)
		}
		known := map[config.Kind]map[string]cty.Value{config.Variable: variables}
		holds, _ := n.scope.evaluateWith(validation.Condition, known, nil)
		holds, err := convert.Convert(holds, cty.Bool)
		switch {
		case err != nil || holds.IsNull():
			n.errorf(validation.Condition.Expr.Range(), "Wrong type", "A condition is true or false.")
		case !holds.IsKnown():
			value = cty.DynamicVal // nothing may use it until it has been validated
		case holds.False():
			message, _ := n.scope.evaluateWith(validation.Message, known, nil)
			message, err := convert.Convert(message, cty.String)
			if err != nil || !message.IsKnown() || message.IsNull() {
				message = cty.StringVal("It fails its validation.")
			}
			n.errorf(at, "Invalid value for "+n.block.Name, "%s", message.AsString())
			return cty.DynamicVal
		}
	}
	return value
}
