package config

import (
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"
	"github.com/zclconf/go-cty/cty"
	"github.com/zclconf/go-cty/cty/function"

	"github.com/etymon-nlp/etymon/engine/internal/suggest"
)

// Given is a value for one of the workflow's own variables.
type Given struct {
	Value cty.Value
	// Dirs says, for each string in Value, which folders it was written in.
	Dirs  map[string][]string
	Range hcl.Range
}

// Strings calls visit for each string inside a value.
func Strings(value cty.Value, visit func(string)) {
	for _, v := range cty.DeepValues(value) {
		if v.Type() == cty.String && v.IsKnown() && !v.IsNull() {
			visit(v.AsString())
		}
	}
}

type values struct {
	root      *Module
	functions map[string]function.Function
	given     map[string]Given
	typed     map[string]bool // assignments seen, by their left side
}

// Values reads the variable files and then the NAME=VALUE assignments. The later wins.
// Last it adds each of the appended files to its variable.
func (w *Workflow) Values(files, assignments []string, appended map[string]string, functions map[string]function.Function) (map[string]Given, hcl.Diagnostics) {
	v := values{w.Root, functions, map[string]Given{}, map[string]bool{}}
	var diags hcl.Diagnostics
	for _, path := range files {
		content, err := readLimited(os.DirFS(filepath.Dir(path)), filepath.Base(path))
		if err != nil {
			diags = diags.Extend(Errorf(hcl.Range{}, "Cannot read the variable file", "%s: %v.", Display(path), err))
			continue
		}
		parsed, problems := Parse(Display(path), content)
		w.Parsed[Display(path)] = parsed
		if !problems.HasErrors() {
			problems = v.file(parsed.Body.(*hclsyntax.Body), filepath.Dir(path))
		}
		diags = diags.Extend(problems)
	}
	for _, assignment := range assignments {
		diags = diags.Extend(v.assign(assignment))
	}
	for name, path := range appended {
		v.appendPath(name, Resolve("", path))
	}
	return v.given, diags
}

// current returns the value that a variable has so far, and its default.
func (v values) current(b *Block) (given Given, initial cty.Value) {
	initial = cty.NullVal(cty.DynamicPseudoType)
	if b.Value != nil {
		initial, _ = Evaluate(b.Value.Expr, &hcl.EvalContext{Functions: v.functions}) // reported when the variable is evaluated
	}
	given, ok := v.given[b.Name]
	if !ok {
		given = Given{Value: initial, Dirs: map[string][]string{}}
	}
	return given, initial
}

// appendPath adds an absolute path to a variable that is a list of paths, unless it is there.
func (v values) appendPath(name, path string) {
	b := v.root.Block(Ref{Variable, name})
	if b == nil || b.Constraint.String() != "list(path)" {
		return
	}
	given, _ := v.current(b)
	listed := false
	list, err := b.Constraint.Apply(given.Value, func(item string) string {
		dirs := append(slices.Clone(given.Dirs[item]), v.root.Dir)
		listed = listed || Resolve(dirs[0], item) == path
		return item
	})
	if err != nil || listed { // an error is reported when the variable is evaluated
		return
	}
	given.Value = setEntry(list, nil, cty.TupleVal([]cty.Value{cty.StringVal(path)}), true)
	v.given[name] = given
}

func (v values) variable(name string, at hcl.Range) (*Block, hcl.Diagnostics) {
	if b := v.root.Block(Ref{Variable, name}); b != nil {
		return b, nil
	}
	return nil, Errorf(at, "Unknown variable", "The workflow has no variable %q.%s", name, suggest.Hint(name, v.root.Names(Variable)))
}

func (v values) file(body *hclsyntax.Body, dir string) hcl.Diagnostics {
	_, diags := body.JustAttributes()
	for _, arg := range args(body) {
		_, unknown := v.variable(arg.Name, arg.NameRange)
		meter(arg.Expr)
		value, problems := Evaluate(arg.Expr, &hcl.EvalContext{Functions: v.functions})
		diags = diags.Extend(unknown).Extend(problems)
		given := Given{Value: value, Dirs: map[string][]string{}, Range: arg.Expr.Range()}
		Strings(value, func(s string) { given.Dirs[s] = []string{dir} })
		v.given[arg.Name] = given
	}
	return diags
}

func (v values) assign(assignment string) hcl.Diagnostics {
	target, text, ok := strings.Cut(assignment, "=")
	if !ok {
		return Errorf(hcl.Range{}, "Invalid --var", "Write --var %s=VALUE.", assignment)
	}
	steps := strings.Split(strings.TrimSpace(target), ".")
	b, diags := v.variable(steps[0], hcl.Range{})
	if b == nil {
		return diags
	}
	given, initial := v.current(b)
	constraint := b.Constraint
	if constraint.IsAny() {
		constraint = Infer(initial)
	}
	for _, key := range steps[1:] {
		constraint = constraint.Entry(key)
	}
	value, diags := constraint.FromText("--var "+target, text)
	if diags.HasErrors() {
		return Errorf(hcl.Range{}, "Invalid --var", "%s: %s Strings inside brackets need quotes.", assignment, diags[0].Detail)
	}
	if typed, err := constraint.Apply(value, func(path string) string { return Resolve("", path) }); err == nil {
		value = typed
	}
	// A list that is named twice gets both values: dropping a file in silence would be worse.
	extend := constraint.IsList() && v.typed[target]
	// What the rest of the value holds stays where it was written.
	dirs := map[string][]string{}
	Strings(setEntry(given.Value, steps[1:], cty.EmptyTupleVal, extend), func(s string) {
		dirs[s] = given.Dirs[s]
		if dirs[s] == nil {
			dirs[s] = []string{v.root.Dir}
		}
	})
	Strings(value, func(s string) { dirs[s] = append(dirs[s], Resolve("", ".")) })
	given.Dirs = dirs
	given.Value, given.Range = setEntry(given.Value, steps[1:], value, extend), hcl.Range{}
	v.given[b.Name], v.typed[target] = given, true
	return nil
}

func setEntry(old cty.Value, keys []string, value cty.Value, extend bool) cty.Value {
	usable := old != cty.NilVal && old.IsKnown() && !old.IsNull()
	if len(keys) == 0 {
		if extend && usable && IsList(old.Type()) && !value.IsNull() && IsList(value.Type()) {
			return cty.TupleVal(append(old.AsValueSlice(), value.AsValueSlice()...))
		}
		return value
	}
	entries := map[string]cty.Value{}
	if usable && IsMap(old.Type()) {
		maps.Copy(entries, old.AsValueMap())
	}
	entries[keys[0]] = setEntry(entries[keys[0]], keys[1:], value, extend)
	return cty.ObjectVal(entries)
}
