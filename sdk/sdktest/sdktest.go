// Package sdktest tests stages and languages through the protocol that the
// engine uses: the same schema, encoding and gRPC calls, inside the test's process.
package sdktest

import (
	"fmt"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strconv"
	"testing"

	"github.com/etymon-nlp/etymon/internal/langproxy"
	"github.com/etymon-nlp/etymon/internal/wire"
	"github.com/etymon-nlp/etymon/sdk"
	"github.com/etymon-nlp/etymon/sdk/data"
	"github.com/etymon-nlp/etymon/sdk/internal/serve"
	"github.com/etymon-nlp/etymon/sdk/internal/shape"
	"github.com/etymon-nlp/etymon/sdk/lang"
)

// Option changes how [Run] runs a stage.
type Option func(*options)

type options struct {
	threads int
	notes   *[]string
}

// Threads sets how many cores the stage is offered. The default is 2.
func Threads(n int) Option { return func(o *options) { o.threads = n } }

// Notes appends the stage's notes and warnings to into.
func Notes(into *[]string) Option { return func(o *options) { o.notes = into } }

// Run runs a stage and returns its outputs, or the error that a user would see.
// The stage's log goes to the test's.
func Run[S, I, O any](t testing.TB, stage sdk.Stage[S, I, O], settings S, inputs I, opts ...Option) (outputs O, err error) {
	t.Helper()
	o := options{threads: 2, notes: new([]string)}
	for _, opt := range opts {
		opt(&o)
	}
	plugin := serve.New()
	stage.AddTo(plugin)
	dir := t.TempDir()
	task := wire.Task{Threads: o.threads, Dir: dir, Checkpoints: filepath.Join(dir, "checkpoints")}
	task.Inputs = shape.Bindings(reflect.ValueOf(inputs), func(l lang.Language) wire.LanguageRef {
		code := strconv.Itoa(len(plugin.Local))
		plugin.Local[code] = func() (lang.Language, error) { return l, nil }
		return wire.LanguageRef{Code: code}
	})
	for i, in := range task.Inputs {
		task.Inputs[i].Own = in.File != nil && in.File.Name == "input" // as [File] names it
	}
	task.Settings = must(shape.Encode(reflect.ValueOf(settings)))(t)
	if seed, ok := shape.Seed(reflect.ValueOf(settings)); ok {
		task.Seed = seed.Uint()
	}

	client := must(wire.Loopback(t.Context(), plugin))(t)
	schema := must(client.Describe(t.Context()))(t).Stages[0]
	task.Stage = schema.Name
	for _, in := range schema.Inputs {
		if in.Required && !slices.ContainsFunc(task.Inputs, func(b wire.Binding) bool { return b.Slot[0] == in.Name }) {
			return outputs, fmt.Errorf("the input %q is required", in.Name)
		}
	}
	for i, slot := range must(schema.OutputSlots(task.Settings))(t) {
		file := &data.File{Path: filepath.Join(dir, "out"+strconv.Itoa(i)), Name: slot.String()}
		task.Outputs = append(task.Outputs, wire.Binding{Slot: slot, File: file})
	}

	outcome := must(client.Run(t.Context(), task, func(wire.Progress) {}))(t)
	if log := must(os.ReadFile(task.LogPath()))(t); len(log) > 0 {
		t.Logf("log of %s:\n%s", schema.Name, log)
	}
	if outcome.Fault != nil {
		return outputs, outcome.Fault
	}
	for _, note := range outcome.Notes {
		*o.notes = append(*o.notes, note.Text)
	}
	if err := shape.Bind(task.Outputs, reflect.ValueOf(&outputs).Elem(), nil); err != nil {
		return outputs, err
	}
	err = shape.Decode(outcome.Values, reflect.ValueOf(&outputs).Elem())
	return outputs, err
}

// Language returns the language that part offers, as a stage in another plugin sees it.
func Language(t testing.TB, part sdk.Part) lang.Language {
	t.Helper()
	plugin := serve.New()
	part.AddTo(plugin)
	client := must(wire.Loopback(t.Context(), plugin))(t)
	codes := must(client.Describe(t.Context()))(t).Languages
	if len(codes) == 0 {
		t.Fatal("the part is not a language")
	}
	return must(langproxy.Dial(t.Context(), client, codes[0]))(t)
}

// Examples runs the examples of the pack that part's language embeds, through
// the methods that it replaces.
func Examples(t testing.TB, part sdk.Part) {
	t.Helper()
	plugin := serve.New()
	part.AddTo(plugin)
	if len(plugin.Local) == 0 {
		t.Fatal("the part is not a language")
	}
	for code := range plugin.Local {
		pack, ok := must(plugin.Local.Open(code))(t).(lang.Checker)
		if !ok {
			t.Fatalf("the language %s embeds no pack, so it has no examples", code)
		}
		if err := pack.Check(); err != nil {
			t.Error(err)
		}
	}
}

// File returns an artefact with the given content. Errors call it "input".
func File[A data.Artefact](t testing.TB, content string) (artefact A) {
	t.Helper()
	file := data.File{Path: filepath.Join(t.TempDir(), "input"), Name: "input"}
	if err := os.WriteFile(file.Path, []byte(content), 0o666); err != nil {
		t.Fatal(err)
	}
	shape.File(reflect.ValueOf(&artefact).Elem()).Set(reflect.ValueOf(file))
	return artefact
}

// Content returns what an artefact holds.
func Content(t testing.TB, artefact data.Artefact) string {
	t.Helper()
	file := shape.File(reflect.ValueOf(artefact)).Interface().(data.File)
	return string(must(os.ReadFile(file.Path))(t))
}

func must[T any](value T, err error) func(testing.TB) T {
	return func(t testing.TB) T {
		t.Helper()
		if err != nil {
			t.Fatal(err)
		}
		return value
	}
}
