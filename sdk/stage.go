package sdk

import (
	"reflect"

	"github.com/etymon-nlp/etymon/internal/wire"
	"github.com/etymon-nlp/etymon/sdk/internal/serve"
	"github.com/etymon-nlp/etymon/sdk/internal/shape"
	"github.com/etymon-nlp/etymon/sdk/lang"
)

// Stage is a type of stage with settings S, inputs I and outputs O.
type Stage[S, I, O any] struct {
	name, doc string
	defaults  S
	run       func(*Context, S, I, *O) error
	parallel  bool
}

// Define declares a stage. The first line of doc is its summary. The function
// run must write every artefact of its outputs, at the path that it finds there.
// Define does no work, so it suits a package-level variable.
func Define[S, I, O any](name, doc string, defaults S, run func(ctx *Context, settings S, in I, out *O) error) Stage[S, I, O] {
	return Stage[S, I, O]{name: name, doc: doc, defaults: defaults, run: run}
}

// Parallel returns the stage marked as one that can use [Context.Threads] cores.
func (s Stage[S, I, O]) Parallel() Stage[S, I, O] {
	s.parallel = true
	return s
}

// Defaults returns the settings that a workflow gets when it names none.
func (s Stage[S, I, O]) Defaults() S { return s.defaults }

// AddTo implements [Part].
func (s Stage[S, I, O]) AddTo(p *serve.Plugin) {
	p.Stages = append(p.Stages, serve.Stage{Name: s.name, Describe: s.describe, Run: s.execute})
}

func (s Stage[S, I, O]) describe() (wire.Stage, error) {
	stage := wire.Stage{Name: s.name, Doc: s.doc, Parallel: s.parallel}
	err := shape.Describe(&stage, reflect.ValueOf(s.defaults), reflect.TypeFor[I](), reflect.TypeFor[O]())
	return stage, err
}

func (s Stage[S, I, O]) execute(job *serve.Job) (err error) {
	var (
		settings S // the task holds every default, so nothing is shared with s.defaults
		in       I
		out      O
	)
	if err := shape.Decode(job.Task.Settings, reflect.ValueOf(&settings).Elem()); err != nil {
		return err
	}
	if seed, ok := shape.Seed(reflect.ValueOf(&settings).Elem()); ok {
		seed.SetUint(job.Task.Seed)
	}
	open := func(ref wire.LanguageRef) (lang.Language, error) { return job.Languages.Open(job.Context, ref) }
	if err := shape.Bind(job.Task.Inputs, reflect.ValueOf(&in).Elem(), open); err != nil {
		return err
	}
	if err := shape.Bind(job.Task.Outputs, reflect.ValueOf(&out).Elem(), open); err != nil {
		return err
	}
	if err := s.run(&Context{Context: job.Context, job: job}, settings, in, &out); err != nil {
		return err
	}
	job.Values, err = shape.Encode(reflect.ValueOf(out))
	if err != nil {
		return &wire.Fault{Message: "it gave a bad value for its output " + err.Error(), Bug: true}
	}
	return nil
}
