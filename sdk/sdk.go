// Package sdk is for writing etymon plugins.
//
// A stage is a function over three structs: settings, inputs and outputs.
// [Define] reads the stage's arguments and reference page from them, and
// [Serve] makes a program of it:
//
//	func main() { sdk.Serve(myStage) }
//
// A field's name in a workflow is its Go name in snake case. Its tags are:
//
//	doc:"..."           its line in `etymon doc`
//	etymon:"name"       another name
//	etymon:",required"  a setting that has no default
//	etymon:",optional"  an input that may be left out
//	etymon:",program"   a []string input that is a command line: its program counts by content
//	choices:"a,b"       the values that a string setting may take
//	min:"0" max:"1"     the range of a number setting
//	keys:"setting"      for a map of artefact outputs, the []string setting that lists its keys
//	folders:"output"    for that map, the []string output that lists those written by data.WriteFolder
//	within:"input"      for a command line, the input that supplies its program if it is given
//
// Settings are strings, numbers, bools, and slices, maps and structs of them.
// Inputs are artefacts (see package data), values of [lang.Language], and
// slices and maps of them. Outputs are artefacts and small values; a
// json.RawMessage is a value of any shape.
//
// A stage's outputs must depend on its settings and the content of its inputs
// alone, or the cache will give wrong answers. A process may run several
// stages in turn, so a stage keeps no global state.
package sdk

import (
	"fmt"
	"math/rand/v2"
	"os"
	"sync"

	"github.com/etymon-nlp/etymon/internal/heap"
	"github.com/etymon-nlp/etymon/internal/wire"
	"github.com/etymon-nlp/etymon/sdk/internal/serve"
	"github.com/etymon-nlp/etymon/sdk/lang"
)

// Part is something that a plugin offers: the result of [Define] or [Language].
type Part interface {
	// AddTo is for the SDK's own use.
	AddTo(*serve.Plugin)
}

// IsPlugin reports whether etymon started this process as a plugin. A program
// that is more than a plugin calls [Serve] only then.
func IsPlugin() bool { return wire.IsPlugin() }

// Serve offers parts to the engine. It does not return.
func Serve(parts ...Part) {
	if !IsPlugin() {
		fmt.Fprintf(os.Stderr, "This is an etymon plugin. Load it from a workflow:\n\n  plugin \"mine\" { path = %q }\n", os.Args[0])
		os.Exit(2)
	}
	heap.Pace()
	plugin := serve.New()
	plugin.OwnsProcess = true
	for _, part := range parts {
		part.AddTo(plugin)
	}
	wire.Serve(plugin)
	os.Exit(0)
}

// Describe is for the engine's own use. It returns what a plugin that serves parts would tell it,
// but only the names of the stages that are not wanted.
func Describe(wanted func(stage string) bool, parts ...Part) (wire.Schema, error) {
	plugin := serve.New()
	for _, part := range parts {
		part.AddTo(plugin)
	}
	return plugin.DescribeSome(wanted)
}

type language struct {
	code string
	open func() (lang.Language, error)
}

// Language offers a language under its ISO 639-3 code. The function open is
// called once, when the language is first used.
func Language(code string, open func() (lang.Language, error)) Part {
	return language{code, open}
}

func (l language) AddTo(p *serve.Plugin) {
	p.Local[l.code] = sync.OnceValues(func() (lang.Language, error) {
		opened, err := l.open()
		if err != nil {
			return nil, err
		}
		return lang.Extend(opened), nil
	})
}

type models lang.ModelReader

// Models is for the built-in plugin, which runs the models that users' packs
// name on behalf of all plugins.
func Models(open lang.ModelReader) Part { return models(open) }

func (m models) AddTo(p *serve.Plugin) { p.Models = lang.ModelReader(m) }

// Seed is the type of a settings field that receives the workflow's seed. Only
// a stage that has such a field reruns when the seed changes.
type Seed uint64

// Rand returns the seed's random sequence with a given number. Give each piece
// of work its own stream, so that results do not depend on the order of work.
func (s Seed) Rand(stream uint64) *rand.Rand { return rand.New(rand.NewPCG(uint64(s), stream)) }

// ArgErrorf returns an error about one setting or input, by its name in a
// workflow. The engine underlines that argument.
func ArgErrorf(argument, format string, args ...any) error {
	return &wire.Fault{Argument: argument, Message: fmt.Errorf(format, args...).Error()}
}
