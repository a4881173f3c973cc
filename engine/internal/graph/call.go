package graph

import (
	"encoding/json"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/hashicorp/hcl/v2"
	"github.com/zclconf/go-cty/cty"

	"github.com/etymon-nlp/etymon/engine/internal/config"
	"github.com/etymon-nlp/etymon/engine/internal/funcs"
	"github.com/etymon-nlp/etymon/engine/internal/sheet"
	"github.com/etymon-nlp/etymon/internal/wire"
)

// caller builds one Call.
type caller struct {
	*instance
	*Call
	phase phase
	// arg is the argument being read, and settled the phase of its value.
	arg     *config.Arg
	settled phase
	// supplied is set if another input may supply the program of the command line.
	supplied bool
}

func (in *instance) call(p phase) *Call {
	c := &caller{instance: in, Call: &Call{Settings: map[string]json.RawMessage{}, Known: true}, phase: p}
	stage := in.stageType()
	for _, field := range stage.Settings {
		c.Settings[field.Name] = field.Default
		if value, ok := c.read(in.node.block.Arg(field.Name), field.Required); ok {
			c.Settings[field.Name] = c.setting(value, field)
		}
	}
	// Command lines come last, since their program may be one of the other inputs.
	for _, programs := range []bool{false, true} {
		for _, field := range stage.Inputs {
			if (field.Type.Shape == wire.Program) == programs {
				c.input(field)
			}
		}
	}
	for _, arg := range in.node.block.Resources {
		if value, ok := c.read(arg, false); ok {
			c.resource(value)
		}
	}
	if stage.Seeded {
		c.seed()
	}
	c.Known = c.Known && !c.Invalid
	return c.Call
}

func (c *caller) fail(summary, format string, args ...any) {
	c.Invalid = true
	c.node.errorf(c.arg.Expr.Range(), summary, format, args...)
}

// read evaluates an argument, and reports whether it has a value to look at.
func (c *caller) read(arg *config.Arg, required bool) (cty.Value, bool) {
	if arg == nil {
		return null, false
	}
	value, settled := c.settle(arg, c.phase)
	c.arg, c.settled = arg, settled
	if known := value.IsWhollyKnown(); !known || settled == final {
		c.Known, c.waiting = c.Known && known, append(c.waiting, arg)
	}
	if value.IsNull() && required {
		c.missing()
	}
	return value, !value.IsNull()
}

func (c *caller) missing() {
	c.fail("Missing argument", "%s needs %s, but this is null or empty. If it comes from something that is switched off, switch this off too, or choose another with coalesce.", c.stageType().Name, c.arg.Name)
}

func (c *caller) setting(value cty.Value, field wire.Field) json.RawMessage {
	encoded, err := encodeSetting(value, field)
	if err != nil {
		c.fail("Invalid "+field.Name, "%s", Sentence(err))
	}
	return encoded
}

// Sentence gives an error a capital and a full stop, as a diagnostic has them.
func Sentence(err error) string {
	text := err.Error()
	if !strings.Contains(text, "\n") && !strings.HasSuffix(text, "?") && !strings.HasSuffix(text, ".") {
		text += "."
	}
	if first, _, _ := strings.Cut(text, " "); strings.ContainsAny(first, "./_:") || first == "" || first[0] >= utf8.RuneSelf {
		return text // it starts with a name
	}
	return strings.ToUpper(text[:1]) + text[1:]
}

func (c *caller) resource(value cty.Value) {
	switch c.arg.Name {
	case "cores":
		_ = json.Unmarshal(c.setting(value, wire.Field{Name: "cores", Type: wire.Type{Shape: wire.Integer}, Min: new(1.0)}), &c.Cores)
		return
	case "gpus":
		_ = json.Unmarshal(c.setting(value, wire.Field{Name: "gpus", Type: wire.Type{Shape: wire.Integer}, Min: new(0.0)}), &c.GPUs)
		return
	}
	var text string
	if json.Unmarshal(c.setting(value, wire.Field{Name: c.arg.Name, Type: wire.Type{Shape: wire.String}}), &text) != nil || !value.IsKnown() {
		return
	}
	var diags hcl.Diagnostics
	if c.arg.Name == "memory" {
		c.Memory, diags = config.ParseMemory(text, c.arg.Expr.Range())
	} else {
		c.Time, diags = config.ParseDuration(text, c.arg.Expr.Range())
	}
	c.node.scope.graph.report(diags)
	c.Invalid = c.Invalid || diags.HasErrors()
}

// defaultSeed is the seed of a workflow that states none.
const defaultSeed = 1

// seed takes the nearest seed: the block's, then for each enclosing module
// that of its call and then its own.
func (c *caller) seed() {
	type candidate struct {
		in  *instance
		arg *config.Arg
	}
	candidates := []candidate{{c.instance, c.node.block.Seed}}
	for s := c.node.scope; ; s = s.caller.node.scope {
		if s.caller != nil {
			candidates = append(candidates, candidate{s.caller, s.caller.node.block.Seed})
		}
		if n := s.node(config.Seed, ""); n != nil {
			candidates = append(candidates, candidate{&instance{node: n}, n.block.Value})
		}
		if s.caller == nil {
			break
		}
	}
	c.Seed = defaultSeed
	for _, candidate := range candidates {
		if candidate.arg == nil {
			continue
		}
		value, settled := candidate.in.settle(candidate.arg, c.phase)
		if !value.IsKnown() || settled == final {
			c.seedSources = union(c.seedSources, candidate.in.sourcesOf(candidate.arg))
		}
		if !value.IsNull() {
			c.arg, c.Known = candidate.arg, c.Known && value.IsKnown()
			_ = json.Unmarshal(c.setting(value, wire.Field{Name: "seed", Type: wire.Type{Shape: wire.Integer}, Min: new(0.0)}), &c.Seed)
			return
		}
	}
}

func (c *caller) input(field wire.Field) {
	value, ok := c.read(c.node.block.Arg(field.Name), field.Required)
	if !ok {
		return
	}
	before := len(c.Inputs)
	c.supplied = slices.ContainsFunc(c.Inputs, func(in Input) bool { return in.Slot[0] == field.Within }) || c.Waits(field.Within)
	c.flatten(value, field.Type, wire.Slot{field.Name})
	if field.Required && len(c.Inputs) == before && value.IsWhollyKnown() && !c.Invalid {
		c.missing()
	}
}

// flatten adds the leaves of an input. Nulls leave no trace, nor do lists and
// maps with nothing else in them.
func (c *caller) flatten(value cty.Value, t wire.Type, slot wire.Slot) {
	switch {
	case value.IsNull():
	case !value.IsKnown():
		if t.Leaf().Shape == wire.Artefact && (value.Type() == cty.Number || value.Type() == cty.Bool) {
			c.wrongType(value, t)
		}
	case t.Shape == wire.Program:
		c.commandLine(value, slot)
	case t.Shape == wire.List:
		items := []cty.Value{value}
		if config.IsList(value.Type()) {
			items = value.AsValueSlice()
		}
		index := 0
		for _, item := range items {
			before := len(c.Inputs)
			c.flatten(item, *t.Elem, slot.With(strconv.Itoa(index)))
			if len(c.Inputs) > before {
				index++
			}
		}
	case t.Shape == wire.Map && config.IsMap(value.Type()):
		for key, item := range value.Elements() {
			c.flatten(item, *t.Elem, slot.With(key.AsString()))
		}
	case t.Shape == wire.Language && value.Type() == cty.String:
		code, err := c.node.scope.graph.env.Language(value.AsString())
		if err != nil {
			c.fail("Unknown language", "%s", Sentence(err))
		}
		c.Inputs = append(c.Inputs, Input{Slot: slot, Language: code})
	case t.Shape == wire.Artefact:
		c.artefact(value, t, slot)
	default:
		c.wrongType(value, t)
	}
}

func (c *caller) wrongType(value cty.Value, want wire.Type) {
	hint := ""
	if want.Shape == wire.Artefact && value.Type().IsObjectType() {
		hint = " Name one of a stage's outputs, as in stage.NAME.words."
	}
	c.fail("Wrong type", "%s takes a %s here, but this is of type %s.%s", c.arg.Name, want, value.Type().FriendlyName(), hint)
}

func (c *caller) artefact(value cty.Value, t wire.Type, slot wire.Slot) {
	if value.Type().Equals(funcs.TableType) {
		value = tableFile(value.EncapsulatedValue().(*sheet.Table), c.address+"."+slot.String(), slot[len(slot)-1])
	}
	a, ok := AsArtefact(value)
	if !ok && value.Type() != cty.String {
		c.wrongType(value, t)
		return
	}
	if !ok || a.isPath() {
		path := ""
		if ok {
			path = a.unresolved
		} else {
			path = value.AsString()
		}
		a = &Artefact{Source: c.source(c.address+"."+slot.String(), path, c.arg, c.settled)}
		c.Invalid = c.Invalid || a.Source == nil
	}
	if have := a.Kind(); !have.Fits(t.Kind) {
		detail := fmt.Sprintf("%s takes a %s, but %s.%s is a %s file.", c.arg.Name, t, a.Producer.Address, a.Slot, have.Name)
		if have.Name == t.Kind.Name {
			detail = fmt.Sprintf("%s takes version %d of the %s format, but this is version %d. Rebuild the older plugin with this release's SDK.", c.arg.Name, t.Kind.Version, have.Name, have.Version)
		}
		for _, out := range a.Producer.Type.Outputs {
			if out.Type.Kind.Name != "" && out.Type.Kind.Fits(t.Kind) {
				detail += fmt.Sprintf(" Did you mean its output %q?", out.Name)
				break
			}
		}
		c.fail("Wrong kind of file", "%s", detail)
	}
	c.Inputs = append(c.Inputs, Input{Slot: slot, Artefact: a})
}
