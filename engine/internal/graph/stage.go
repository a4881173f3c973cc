package graph

import (
	"encoding/json"
	"slices"
	"sync"
	"time"

	"github.com/hashicorp/hcl/v2"
	"github.com/zclconf/go-cty/cty"
	ctyjson "github.com/zclconf/go-cty/cty/json"

	"github.com/etymon-nlp/etymon/engine/internal/config"
	"github.com/etymon-nlp/etymon/internal/wire"
)

// Stage is an instance of a stage block: a vertex of the DAG.
type Stage struct {
	Address string
	Type    *wire.Stage
	// Call is complete when the stage is visited.
	Call *Call

	instance *instance
	starting sync.Once
	done     chan struct{}
	values   map[string]json.RawMessage
	finished bool
}

// Call is a stage's arguments.
type Call struct {
	Settings map[string]json.RawMessage // defaults filled in
	Inputs   []Input
	Seed     uint64
	Cores    int           // 0 unless a resources block says
	GPUs     int           // likewise
	Memory   int64         // likewise, in bytes
	Time     time.Duration // likewise
	// Known is false while an argument waits for a result, or has an error.
	Known bool
	// Invalid is set when the error is in the stage's own block.
	Invalid bool

	waiting []*config.Arg // the arguments that the early phase left unknown
	// seedSources has the blocks whose small values decide the seed.
	seedSources []*node
}

// Input fills one slot with an artefact, a language or a word of a command line.
type Input struct {
	Slot     wire.Slot
	Artefact *Artefact
	Language string
	Word     *Word
}

// Word is one word of a command line.
type Word struct {
	// Option is the "--name=" that stands before Text, if any.
	Option, Text string
	// File is set if the word names a file that the program uses where it lies.
	File *Source
	// Searched is set for a program that was found in PATH.
	Searched bool
}

// Producers lists the stages whose artefacts the call takes.
func (c *Call) Producers() []*Stage {
	var producers []*Stage
	for _, in := range c.Inputs {
		if in.Artefact != nil && in.Artefact.Producer != nil {
			producers = append(producers, in.Artefact.Producer)
		}
	}
	return union(producers)
}

func (in *instance) newStage() *Stage {
	s := &Stage{Address: in.address, Type: in.stageType(), instance: in, done: make(chan struct{})}
	s.Call = in.call(early)
	return s
}

func (in *instance) stageType() *wire.Stage {
	return in.node.scope.graph.env.Stages[in.node.block.StageType]
}

// Block is the stage's address without its own key.
func (s *Stage) Block() string { return s.instance.node.address() }

// Tentative reports whether the stage only stands for instances that depend on results.
func (s *Stage) Tentative() bool { return s.instance.tentative }

// After lists the blocks whose small values decide the stage's arguments, or whether it exists.
// Those in a repeated module have [*] for its key.
func (s *Stage) After() []string { return addressesOf(s.after()) }

func (s *Stage) after() []*node {
	return union(s.instance.undecided(), s.instance.sourcesOf(s.Call.waiting...), s.Call.seedSources)
}

// Range returns where an argument is written, or else where the block is.
func (s *Stage) Range(argument string) hcl.Range {
	if arg := s.instance.node.block.Arg(argument); arg != nil {
		return arg.Expr.Range()
	}
	return s.instance.node.block.Range
}

// stageOutputs gives the attributes of a reference to a stage's instance.
func (in *instance) stageOutputs(p phase) map[string]cty.Value {
	s, attrs := in.stage, map[string]cty.Value{}
	finished := p == final && s != nil && s.wait()
	for i, out := range in.stageType().Outputs {
		kind := &in.stageType().Outputs[i].Type
		switch {
		case out.Keys != "":
			attrs[out.Name] = in.keyedOutput(out, p)
		case s == nil:
			attrs[out.Name] = null
		case out.Type.Shape == wire.Artefact:
			attrs[out.Name] = artefactValue(&Artefact{Producer: s, Slot: out.Name, kind: &kind.Kind})
		default:
			attrs[out.Name] = cty.UnknownVal(ctyType(out.Type))
			if !finished {
				continue
			}
			if s.values[out.Name] == nil && in.node.scope.graph.env.Replay {
				attrs[out.Name] = null // the recorded release did not have this output
				continue
			}
			value, err := decodeValue(s.values[out.Name], out.Type)
			if err != nil {
				in.node.errorf(in.node.block.Range, "Invalid output", "The output %s of %s is not a %s: %v.", out.Name, s.Address, out.Type, err)
				continue
			}
			attrs[out.Name] = value
		}
	}
	return attrs
}

// keyedOutput gives a map of artefacts whose keys a setting lists.
func (in *instance) keyedOutput(out wire.Field, p phase) cty.Value {
	listed := in.stageType().Setting(out.Keys).Default
	if arg := in.node.block.Arg(out.Keys); arg != nil {
		value, _ := in.settle(arg, p)
		if !value.IsWhollyKnown() {
			return cty.DynamicVal
		}
		if encoded, err := encodeSetting(value, in.stageType().Setting(out.Keys)); err == nil && !value.IsNull() {
			listed = encoded
		}
	}
	var keys []string
	_ = json.Unmarshal(listed, &keys)
	files := map[string]cty.Value{}
	for _, key := range keys {
		files[key] = null
		if in.stage != nil {
			files[key] = artefactValue(&Artefact{Producer: in.stage, Slot: wire.Slot{out.Name, key}.String(), kind: &out.Type.Elem.Kind})
		}
	}
	return cty.ObjectVal(files)
}

func decodeValue(encoded json.RawMessage, t wire.Type) (cty.Value, error) {
	if t.Shape != wire.Any {
		return ctyjson.Unmarshal(encoded, ctyType(t))
	}
	var implied ctyjson.SimpleJSONValue
	err := implied.UnmarshalJSON(encoded)
	return implied.Value, err
}

func ctyType(t wire.Type) cty.Type {
	switch t.Shape {
	case wire.Any:
		return cty.DynamicPseudoType
	case wire.String:
		return cty.String
	case wire.Bool:
		return cty.Bool
	case wire.List:
		return cty.List(ctyType(*t.Elem))
	case wire.Map:
		return cty.Map(ctyType(*t.Elem))
	case wire.Object:
		attrs := map[string]cty.Type{}
		for _, f := range t.Fields {
			attrs[f.Name] = ctyType(f.Type)
		}
		return cty.Object(attrs)
	}
	return cty.Number
}

// Waits reports whether an argument depends on a result that is not known.
func (c *Call) Waits(argument string) bool {
	return !c.Known && slices.ContainsFunc(c.waiting, func(arg *config.Arg) bool { return arg.Name == argument })
}
