package config

import (
	"cmp"
	"maps"
	"slices"
	"strings"
	"time"

	"github.com/docker/go-units"
	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"
	"github.com/zclconf/go-cty/cty"
	"github.com/zclconf/go-cty/cty/convert"

	"github.com/etymon-nlp/etymon/engine/internal/suggest"
)

// decoder gathers the blocks of one module, and all that is wrong with them.
type decoder struct {
	module *Module
	diags  hcl.Diagnostics
}

func (d *decoder) errorf(at hcl.Range, summary, format string, args ...any) {
	d.diags = d.diags.Extend(Errorf(at, summary, format, args...))
}

var blockLabels = map[string][]string{
	"variable": {"NAME"}, "locals": nil, "data": {"NAME"}, "stage": {"TYPE", "NAME"},
	"module": {"NAME"}, "output": {"NAME"}, "plugin": {"NAME"},
}

// DataArgs are the ordinary arguments of a data block.
var DataArgs = []string{"path", "url", "sha256", "encoding", "columns", "sheet"}

func (d *decoder) file(body *hclsyntax.Body) {
	for _, arg := range args(body) {
		if arg.Name == "seed" {
			d.add(&Block{Ref: Ref{Kind: Seed}, Range: arg.NameRange, Value: arg})
			continue
		}
		d.errorf(arg.NameRange, "Unknown argument", "Only seed stands outside a block. Put %s in a locals block; or, if this file is for --var-file, end its name in %s.", arg.Name, VarFileSuffix)
	}
	for _, block := range body.Blocks {
		if d.wellLabelled(block) {
			d.block(block)
		}
	}
}

func (d *decoder) wellLabelled(block *hclsyntax.Block) bool {
	labels, ok := blockLabels[block.Type]
	if !ok {
		d.errorf(block.TypeRange, "Unknown block", "There is no block of type %q.%s", block.Type, suggest.Hint(block.Type, slices.Collect(maps.Keys(blockLabels))))
		return false
	}
	if len(block.Labels) != len(labels) {
		form := block.Type
		for _, label := range labels {
			form += ` "` + label + `"`
		}
		d.errorf(block.DefRange(), "Wrong number of labels", "Write it as %s { ... }.", form)
		return false
	}
	for i, label := range block.Labels {
		if !hclsyntax.ValidIdentifier(label) {
			d.errorf(block.LabelRanges[i], "Invalid name", "A name starts with a letter, and has only letters, digits, underscores and hyphens.")
			return false
		}
	}
	return true
}

func (d *decoder) block(source *hclsyntax.Block) {
	if source.Type == "locals" {
		d.nested(source)
		for _, arg := range args(source.Body) {
			d.add(&Block{Ref: Ref{Local, arg.Name}, Range: arg.NameRange, Value: arg})
		}
		return
	}
	b := &Block{Ref: Ref{Kind(source.Type), source.Labels[len(source.Labels)-1]}, Range: source.DefRange()}
	switch source.Type {
	case "plugin":
		d.plugin(source)
		return
	case "variable":
		d.variable(b, source)
	case "output":
		d.nested(source)
		given := d.fixed(source, []string{"value"}, "description", "file")
		b.Value, b.Description, b.File = given["value"], d.text(given["description"]), d.text(given["file"])
	default:
		d.instanced(b, source)
	}
	d.add(b)
}

func (d *decoder) add(b *Block) {
	if earlier := d.module.byRef[b.Ref]; earlier != nil {
		d.errorf(b.Range, "Name used twice", "%s is already declared at %s:%d.", b.Ref, earlier.Range.Filename, earlier.Range.Start.Line)
		return
	}
	d.module.byRef[b.Ref] = b
	d.module.Blocks = append(d.module.Blocks, b)
}

func (d *decoder) variable(b *Block, source *hclsyntax.Block) {
	given := d.fixed(source, nil, "default", "type", "description", "sensitive")
	b.Sensitive = d.flag(given["sensitive"])
	b.Kind, b.Value, b.Description = Variable, given["default"], d.text(given["description"])
	if given["type"] != nil {
		var diags hcl.Diagnostics
		b.Constraint, diags = parseConstraint(given["type"].Expr)
		d.diags = d.diags.Extend(diags)
	}
	for _, validation := range d.nested(source, "validation") {
		d.nested(validation)
		given := d.fixed(validation, []string{"condition", "error_message"})
		b.Validations = append(b.Validations, Validation{given["condition"], given["error_message"]})
	}
}

func (d *decoder) plugin(source *hclsyntax.Block) {
	d.nested(source)
	given := d.fixed(source, []string{"path"}, "timeout")
	if given["path"] == nil {
		return
	}
	p := &Plugin{Name: source.Labels[0], Path: d.text(given["path"]), Range: given["path"].Expr.Range()}
	if arg := given["timeout"]; arg != nil {
		var diags hcl.Diagnostics
		p.Timeout, diags = ParseDuration(d.text(arg), arg.Expr.Range())
		d.diags = d.diags.Extend(diags)
	}
	d.module.Plugins = append(d.module.Plugins, p)
}

// ParseDuration reads a time limit.
func ParseDuration(text string, at hcl.Range) (time.Duration, hcl.Diagnostics) {
	limit, err := time.ParseDuration(text)
	if err != nil || limit <= 0 {
		return 0, Errorf(at, "Invalid time", `Give a time such as "30s", "10m" or "2h".`)
	}
	return limit, nil
}

// ParseMemory reads an amount of memory. As in Slurm, 1G and 1GB are 2³⁰ bytes.
func ParseMemory(text string, at hcl.Range) (int64, hcl.Diagnostics) {
	bytes, err := units.RAMInBytes(text)
	if err != nil || bytes < units.MiB || bytes > units.PiB {
		return 0, Errorf(at, "Invalid memory", `Give an amount with its unit, such as "500MB" or "8GB".`)
	}
	return bytes, nil
}

// instanced decodes a stage, module or data block.
func (d *decoder) instanced(b *Block, source *hclsyntax.Block) {
	reserved := map[string]**Arg{"enabled": &b.Enabled, "for_each": &b.ForEach}
	inner := []string{"sweep"}
	switch b.Kind {
	case Stage:
		b.StageType, b.StageTypeRange = source.Labels[0], source.LabelRanges[0]
		reserved["seed"], inner = &b.Seed, append(inner, "resources")
	case Call:
		reserved["seed"], reserved["source"] = &b.Seed, &b.Source
	}
	for _, arg := range args(source.Body) {
		switch field := reserved[arg.Name]; {
		case field != nil:
			*field = arg
		case slices.Contains(inner, arg.Name):
			d.errorf(arg.NameRange, "Block written as an argument", "Write %s { ... }, with no equals sign.", arg.Name)
		case b.Kind == Data && !slices.Contains(DataArgs, arg.Name):
			d.errorf(arg.NameRange, "Unknown argument", "A data block has no argument %q.%s", arg.Name, suggest.Hint(arg.Name, DataArgs))
		default:
			b.Args = append(b.Args, arg)
		}
	}
	for _, block := range d.nested(source, inner...) {
		d.nested(block)
		switch {
		case block.Type == "resources" && b.Resources == nil:
			d.fixed(block, nil, "cores", "gpus", "memory", "time")
			b.Resources = args(block.Body)
		case block.Type == "sweep" && !b.Repeats() && len(block.Body.Attributes) > 0:
			b.Sweep = args(block.Body)
			slices.SortFunc(b.Sweep, func(x, y *Arg) int { return strings.Compare(x.Name, y.Name) })
		case block.Type == "sweep":
			d.errorf(block.TypeRange, "Invalid sweep", "A block has for_each or one sweep, and a sweep has at least one axis.")
		default:
			d.errorf(block.TypeRange, "Repeated block", "A stage has one resources block.")
		}
	}
	if b.Kind == Call && b.Source == nil {
		d.errorf(b.Range, "Missing argument", `A module needs a source, such as "./detector" or "builtin/loanwords".`)
	}
}

// nested returns a block's inner blocks, which must be of the allowed types.
func (d *decoder) nested(source *hclsyntax.Block, allowed ...string) (inner []*hclsyntax.Block) {
	for _, block := range source.Body.Blocks {
		if slices.Contains(allowed, block.Type) && len(block.Labels) == 0 {
			inner = append(inner, block)
			continue
		}
		hint := " For an argument, write " + block.Type + " = { ... }."
		if closest, ok := suggest.Closest(block.Type, allowed); ok {
			hint = " Did you mean " + closest + " { ... }?"
		}
		d.errorf(block.DefRange(), "Unknown block", "This does not belong in a %s block.%s", source.Type, hint)
	}
	return inner
}

// fixed returns the arguments of a block whose argument names are known.
func (d *decoder) fixed(source *hclsyntax.Block, required []string, optional ...string) map[string]*Arg {
	given, names := map[string]*Arg{}, slices.Concat(required, optional)
	for _, arg := range args(source.Body) {
		if !slices.Contains(names, arg.Name) {
			d.errorf(arg.NameRange, "Unknown argument", "This %s block takes no argument %q.%s", source.Type, arg.Name, suggest.Hint(arg.Name, names))
		}
		given[arg.Name] = arg
	}
	for _, name := range required {
		if given[name] == nil {
			d.errorf(source.DefRange(), "Missing argument", "This %s block needs the argument %q.", source.Type, name)
		}
	}
	return given
}

func (d *decoder) text(arg *Arg) string {
	if arg == nil {
		return ""
	}
	text, diags := Text(arg.Expr)
	d.diags = d.diags.Extend(diags)
	return text
}

func (d *decoder) flag(arg *Arg) bool {
	if arg == nil {
		return false
	}
	value, _ := arg.Expr.Value(nil)
	if !value.RawEquals(cty.True) && !value.RawEquals(cty.False) {
		d.errorf(arg.Expr.Range(), "Constant needed", "This must be true or false.")
	}
	return value.RawEquals(cty.True)
}

// Text evaluates an expression that must be a constant string.
func Text(expr hcl.Expression) (string, hcl.Diagnostics) {
	value, diags := expr.Value(nil)
	if !diags.HasErrors() {
		if value, err := convert.Convert(value, cty.String); err == nil && !value.IsNull() {
			return value.AsString(), nil
		}
	}
	return "", Errorf(expr.Range(), "Constant needed", "This must be a string in quotes, with no references or functions.")
}

// args lists a body's arguments in the order written.
func args(body *hclsyntax.Body) []*Arg {
	all := make([]*Arg, 0, len(body.Attributes))
	for _, attr := range body.Attributes {
		all = append(all, &Arg{Name: attr.Name, NameRange: attr.NameRange, Expr: attr.Expr})
	}
	slices.SortFunc(all, func(a, b *Arg) int { return cmp.Compare(a.NameRange.Start.Byte, b.NameRange.Start.Byte) })
	return all
}
