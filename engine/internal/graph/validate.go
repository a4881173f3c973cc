package graph

import (
	"maps"
	"slices"
	"strings"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"
	"github.com/zclconf/go-cty/cty"

	"github.com/etymon-nlp/etymon/engine/internal/config"
	"github.com/etymon-nlp/etymon/engine/internal/suggest"
)

// Validate checks names against the plugins' schemas, in every module, block
// and branch, whether or not it is switched on.
func Validate(m *config.Module, env Env) (diags hcl.Diagnostics) {
	for _, b := range m.Blocks {
		if b.Child != nil {
			diags = diags.Extend(Validate(b.Child, env))
		}
		diags = diags.Extend(validateArguments(b, env))
		for _, arg := range b.Expressions() {
			diags = diags.Extend(hclsyntax.VisitAll(arg.Expr, func(n hclsyntax.Node) hcl.Diagnostics {
				if call, ok := n.(*hclsyntax.FunctionCallExpr); ok {
					if _, ok := env.Functions[call.Name]; !ok {
						return config.Errorf(call.NameRange, "Unknown function", "There is no function %q.%s", call.Name, suggest.Hint(call.Name, slices.Collect(maps.Keys(env.Functions))))
					}
				}
				return validateOutputName(m, arg, steps(n), env)
			}))
		}
	}
	return diags
}

func validateArguments(b *config.Block, env Env) (diags hcl.Diagnostics) {
	var owner string
	var names, required []string
	switch {
	case b.Kind == config.Stage:
		stage, ok := env.Stages[b.StageType]
		if !ok {
			return config.Errorf(b.StageTypeRange, "Unknown stage type", "There is no stage type %q.%s `etymon doc` lists them all, and a plugin block adds more.",
				b.StageType, suggest.Hint(b.StageType, slices.Collect(maps.Keys(env.Stages))))
		}
		owner, names = stage.Name, fieldNames(stage.Inputs, stage.Settings)
		for _, field := range slices.Concat(stage.Inputs, stage.Settings) {
			if field.Required {
				required = append(required, field.Name)
			}
		}
	case b.Child != nil:
		owner, names = "This module", b.Child.Names(config.Variable)
		for _, name := range names {
			if b.Child.Block(config.Ref{Kind: config.Variable, Name: name}).Value == nil {
				required = append(required, name)
			}
		}
	default:
		return nil
	}
	for _, arg := range b.Args {
		if slices.Contains(names, arg.Name) {
			continue
		}
		choices := slices.Concat(names, []string{"enabled", "for_each", "seed"})
		diags = diags.Extend(config.Errorf(arg.NameRange, "Unknown argument", "%s takes no argument %q.%s", owner, arg.Name, suggest.Hint(arg.Name, choices)))
		if meant, ok := suggest.Closest(arg.Name, choices); ok { // one slip, one error
			required = slices.DeleteFunc(required, func(name string) bool { return name == meant })
		}
	}
	for _, name := range required {
		if b.Arg(name) == nil {
			diags = diags.Extend(config.Errorf(b.Range, "Missing argument", "%s needs the argument %q.", owner, name))
		}
	}
	return diags
}

// steps spells out a reference through computed indexes and splats, which stand as nil.
func steps(n hclsyntax.Node) hcl.Traversal {
	switch n := n.(type) {
	case *hclsyntax.ScopeTraversalExpr:
		return n.Traversal
	case *hclsyntax.IndexExpr:
		if base := steps(n.Collection); base != nil {
			return append(slices.Clip(base), nil)
		}
	case *hclsyntax.RelativeTraversalExpr:
		if base := steps(n.Source); base != nil {
			return slices.Concat(base, n.Traversal)
		}
	}
	return nil
}

func validateOutputName(m *config.Module, arg *config.Arg, path hcl.Traversal, env Env) hcl.Diagnostics {
	if len(path) < 3 {
		return nil
	}
	name, _ := config.StepName(path[1])
	ref := config.Ref{Kind: config.Kind(path.RootName()), Name: name}
	b := m.Block(ref)
	if !slices.Contains(arg.Refs, ref) {
		return nil // a name that a for expression binds
	}
	var outputs []string
	switch stage := env.Stages[b.StageType]; {
	case b.Child != nil:
		outputs = b.Child.Names(config.Output)
	case b.Kind == config.Stage && stage != nil:
		outputs = fieldNames(stage.Outputs)
	default:
		return nil
	}
	if b.Repeats() { // a for_each may inherit the axes of a sweep
		outputs = append(outputs, "sweep")
	}
	path = path[2:]
	if b.Repeats() {
		if attr, ok := path[0].(hcl.TraverseAttr); ok && slices.Contains(outputs, attr.Name) {
			return config.Errorf(attr.SrcRange, "Missing instance key", "%s has several instances. Pick one, as in %[1]s[\"KEY\"].%s, or take all with [for x in %[1]s : x.%[2]s].", ref, attr.Name)
		}
		path = path[1:]
		if len(path) == 0 {
			return nil
		}
	}
	if output, ok := config.StepName(path[0]); ok && !slices.Contains(outputs, output) {
		return config.Errorf(path[0].SourceRange(), "Unknown output", "%s has no output %q.%s", ref, output, suggest.Hint(output, outputs))
	}
	return nil
}

// reworded takes Go out of HCL's errors, and adds a suggestion to those about a
// key that a value lacks.
func reworded(diag *hcl.Diagnostic) *hcl.Diagnostic {
	if start, _, ok := strings.Cut(diag.Detail, "panic in function implementation"); ok {
		diag.Detail = start + "there is no result for these values."
	} else if strings.Contains(diag.Detail, errNotText.Error()) {
		diag.Detail = Sentence(errNotText)
	}
	var collection hcl.Expression
	var key string
	switch expr := diag.Expression.(type) {
	case *hclsyntax.ScopeTraversalExpr:
		for i, step := range expr.Traversal[1:] {
			if name, ok := config.StepName(step); ok && diag.Subject != nil && step.SourceRange() == *diag.Subject {
				collection, key = &hclsyntax.ScopeTraversalExpr{Traversal: expr.Traversal[:i+1]}, name
			}
		}
	case *hclsyntax.IndexExpr:
		if value, _ := expr.Key.Value(diag.EvalContext); value.IsKnown() && !value.IsNull() && value.Type() == cty.String {
			collection, key = expr.Collection, value.AsString()
		}
	}
	if collection == nil {
		return diag
	}
	if value, _ := collection.Value(diag.EvalContext); value.IsKnown() && !value.IsNull() && config.IsMap(value.Type()) {
		if keys := slices.Collect(maps.Keys(value.AsValueMap())); !slices.Contains(keys, key) {
			diag.Detail = "There is no key \"" + key + "\" here." + suggest.Hint(key, keys)
		}
	}
	return diag
}
