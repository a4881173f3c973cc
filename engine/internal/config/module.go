// Package config reads a workflow's HCL into blocks, and makes the checks that
// need neither values nor plugins.
package config

import (
	"fmt"
	"strings"
	"time"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"
)

// Kind is a kind of block, named as references name it.
type Kind string

// The kinds of block. Seed is the top-level seed argument.
const (
	Variable Kind = "var"
	Local    Kind = "local"
	Data     Kind = "data"
	Stage    Kind = "stage"
	Call     Kind = "module"
	Output   Kind = "output"
	Seed     Kind = "seed"
)

// Noun is the kind as a sentence names it.
func (k Kind) Noun() string {
	switch k {
	case Variable:
		return "variable"
	case Data:
		return "data block"
	}
	return string(k)
}

// Ref names a block within its module.
type Ref struct {
	Kind Kind
	Name string
}

func (r Ref) String() string { return strings.TrimSuffix(string(r.Kind)+"."+r.Name, ".") }

// Module is one folder or file of HCL.
type Module struct {
	// Dir is what its paths count from. It is empty for a built-in workflow.
	Dir string
	// Doc is the comment at the top of its main file.
	Doc     string
	Blocks  []*Block // in the order written
	Plugins []*Plugin
	byRef   map[Ref]*Block
}

// Block returns the block that ref names, or nil.
func (m *Module) Block(ref Ref) *Block { return m.byRef[ref] }

// Names lists the blocks of one kind.
func (m *Module) Names(kind Kind) (names []string) {
	for _, b := range m.Blocks {
		if b.Kind == kind {
			names = append(names, b.Name)
		}
	}
	return names
}

// Walk visits the module and every module that it calls.
func (m *Module) Walk(visit func(*Module)) {
	visit(m)
	for _, b := range m.Blocks {
		if b.Child != nil {
			b.Child.Walk(visit)
		}
	}
}

// Block is anything that has a value. Which fields are set depends on its Kind.
type Block struct {
	Ref
	Range       hcl.Range
	Description string

	// Value is a local's, an output's or the seed's value, or a variable's default.
	Value *Arg

	Constraint  Constraint // of a variable
	Validations []Validation
	Sensitive   bool

	// File, if set, is what an output's file is called in place of its name, without the ending.
	File string

	// A stage, module or data block has Args, and perhaps the reserved arguments.
	Args                   []*Arg
	Enabled, ForEach, Seed *Arg
	Sweep                  []*Arg // sorted by name
	Resources              []*Arg

	StageType      string
	StageTypeRange hcl.Range

	Source *Arg // of a module
	Child  *Module
}

// Arg returns the ordinary argument with a name, or nil.
func (b *Block) Arg(name string) *Arg {
	for _, arg := range b.Args {
		if arg.Name == name {
			return arg
		}
	}
	return nil
}

// Repeats reports whether the block has instances with keys.
func (b *Block) Repeats() bool { return b.ForEach != nil || b.Sweep != nil }

// Expressions lists everything that the block evaluates, validations aside.
func (b *Block) Expressions() (all []*Arg) {
	for _, arg := range []*Arg{b.Value, b.Enabled, b.ForEach, b.Seed} {
		if arg != nil {
			all = append(all, arg)
		}
	}
	return append(append(append(all, b.Sweep...), b.Resources...), b.Args...)
}

// Arg is a named expression.
type Arg struct {
	Name      string
	NameRange hcl.Range
	Expr      hclsyntax.Expression
	// Refs lists the blocks that Expr refers to.
	Refs []Ref
	// PerInstance is set when Expr uses each or sweep.
	PerInstance bool
	// UsesFolder is set when it uses path.module.
	UsesFolder bool
}

// Validation is a condition on a variable.
type Validation struct {
	Condition, Message *Arg
}

// Plugin is a plugin block.
type Plugin struct {
	Name string
	// Path is the executable, counted from the module's folder.
	Path  string
	Range hcl.Range
	// Timeout, unless zero, limits each of its stages.
	Timeout time.Duration
}

// Errorf returns an error that underlines a range.
func Errorf(at hcl.Range, summary, format string, args ...any) hcl.Diagnostics {
	diag := &hcl.Diagnostic{Severity: hcl.DiagError, Summary: summary, Detail: fmt.Sprintf(format, args...)}
	if at.Filename != "" {
		diag.Subject = &at
	}
	return hcl.Diagnostics{diag}
}
