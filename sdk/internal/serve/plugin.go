// Package serve runs stages inside a plugin.
package serve

import (
	"context"
	"errors"
	"fmt"
	"log"
	"os"
	"runtime"
	"runtime/debug"
	"slices"

	"github.com/etymon-nlp/etymon/internal/langproxy"
	"github.com/etymon-nlp/etymon/internal/wire"
	"github.com/etymon-nlp/etymon/sdk/data"
)

// Stage is a stage with its types erased.
type Stage struct {
	Name     string
	Describe func() (wire.Stage, error)
	Run      func(*Job) error
}

// Plugin implements wire.Server over a set of stages and languages.
type Plugin struct {
	langproxy.Server
	Stages []Stage
	// OwnsProcess lets a stage's log capture all that the process prints, and
	// its share of the cores bound the whole process.
	OwnsProcess bool
}

// New returns an empty plugin.
func New() *Plugin { return &Plugin{Server: langproxy.Server{Local: langproxy.Local{}}} }

// Describe implements wire.Server.
func (p *Plugin) Describe() (wire.Schema, error) {
	return p.DescribeSome(func(string) bool { return true })
}

// DescribeSome gives only the names of the stages that are not wanted.
func (p *Plugin) DescribeSome(wanted func(stage string) bool) (schema wire.Schema, err error) {
	for _, stage := range p.Stages {
		if !wanted(stage.Name) {
			schema.Stages = append(schema.Stages, wire.Stage{Name: stage.Name})
			continue
		}
		described, err := stage.Describe()
		if err != nil {
			return schema, fmt.Errorf("stage %s: %w", stage.Name, err)
		}
		schema.Stages = append(schema.Stages, described)
	}
	for code := range p.Local {
		schema.Languages = append(schema.Languages, code)
	}
	slices.Sort(schema.Languages)
	return schema, nil
}

// Run implements wire.Server.
func (p *Plugin) Run(ctx context.Context, task wire.Task, progress func(wire.Progress)) wire.Outcome {
	job := &Job{Context: ctx, Task: task, Languages: langproxy.Opener{Local: p.Local, Models: p.Models}, progress: progress}
	defer job.Languages.Close()
	p.Share(task.Cores)
	if err := p.run(job); err != nil {
		return wire.Outcome{Fault: fault(task, err)}
	}
	return wire.Outcome{Values: job.Values, Notes: job.notes, Reads: job.reads}
}

// Share implements wire.Server. The stage keeps its threads, and they take turns.
func (p *Plugin) Share(cores int) {
	if p.OwnsProcess {
		runtime.GOMAXPROCS(cores)
	}
}

func (p *Plugin) run(job *Job) (err error) {
	at := slices.IndexFunc(p.Stages, func(s Stage) bool { return s.Name == job.Task.Stage })
	if at < 0 {
		return fmt.Errorf("this plugin has no stage %q", job.Task.Stage)
	}
	job.Log, err = os.OpenFile(job.Task.LogPath(), os.O_WRONLY|os.O_CREATE|os.O_APPEND, 0o666)
	if err != nil {
		return err
	}
	defer job.Log.Close()
	if p.OwnsProcess {
		// Straight to the file: go-plugin's own streams lose their tail.
		os.Stdout, os.Stderr = job.Log, job.Log
		log.SetOutput(job.Log)
		if err := debug.SetCrashOutput(job.Log, debug.CrashOptions{}); err != nil {
			return err
		}
		// The runtime keeps the log open, and on Windows the engine could then not move it.
		defer func() { _ = debug.SetCrashOutput(nil, debug.CrashOptions{}) }()
	}
	defer func() {
		if cause := recover(); cause != nil {
			fmt.Fprintf(job.Log, "panic: %v\n\n%s", cause, debug.Stack())
			err = &wire.Fault{Message: fmt.Sprintf("it panicked: %v", cause), Bug: true}
		}
	}()
	job.warnOfInputs()
	if err := p.Stages[at].Run(job); err != nil {
		return err
	}
	for _, out := range job.Task.Outputs {
		if info, err := os.Lstat(out.File.Path); err != nil || !info.Mode().IsRegular() {
			return &wire.Fault{Message: fmt.Sprintf("it did not write its output %s", out.Slot), Bug: true}
		}
	}
	return nil
}

// fault finds the argument that an error is about.
func fault(task wire.Task, err error) *wire.Fault {
	f := &wire.Fault{Message: err.Error()}
	if inner, ok := errors.AsType[*wire.Fault](err); ok {
		f.Argument, f.Bug = inner.Argument, inner.Bug
	}
	if inFile, ok := errors.AsType[*data.Error](err); ok && f.Argument == "" {
		for _, in := range task.Inputs {
			if in.File != nil && in.File.Path == inFile.File.Path && (f.Argument == "" || in.File.Name == inFile.File.Name) {
				f.Argument = in.Slot[0]
			}
		}
	}
	return f
}
