package slurm

import (
	"bytes"
	"context"
	"encoding/json"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/etymon-nlp/etymon/engine/internal/cache"
	"github.com/etymon-nlp/etymon/engine/internal/host"
	"github.com/etymon-nlp/etymon/internal/wire"
)

// shape is a kind of job. Stages of one shape can share a job.
type shape struct {
	Request request
	// Program is the etymon that the job runs.
	Program string
	// Alone jobs take one stage, which then has all of their time.
	Alone bool
	// Keys jobs get the remote's credentials, which Slurm would otherwise store with every job.
	Keys bool
}

func (s shape) name() string {
	encoded, _ := json.Marshal(s) // it holds only strings and numbers
	return short(cache.Sum(encoded))[:12]
}

// keysPrefix begins the variables that hold the remote's credentials.
const keysPrefix = "AWS_"

// namesKeys reports whether a stage asks for one of them, as with pass_env.
func namesKeys(task wire.Task) bool {
	for _, setting := range task.Settings {
		if bytes.Contains(setting, []byte(`"`+keysPrefix)) {
			return true
		}
	}
	return false
}

// jobSpec tells a job what it is.
type jobSpec struct {
	Shape shape
	// For is the key of the stage that it was submitted for, and takes first.
	For string
}

// status is a job's account of itself.
type status struct {
	// Tasks counts the stages that it has begun.
	Tasks    int
	Progress wire.Progress
	Key      string // of the stage that Progress is about
	Leaving  bool
}

// order is a stage as a compute node gets it.
type order struct {
	Address string
	// Plugin is the name of its block, and Executable its copy.
	Plugin, Executable string
	Timeout, Limit     time.Duration
	Fresh              bool
	// Task reads copies. The job says where it writes.
	Task wire.Task
	// InPlace has the digests of the files that are used where they lie.
	InPlace map[string]cache.Digest
}

// receipt is how a stage ended.
type receipt struct {
	Ended   host.Ended
	Outputs []cache.Digest
	// Error is empty if it succeeded. Argument is the one at fault, if known.
	Error, Argument string
}

// within gives one of a task's files its place in a job's folder for that task.
func within(dir, path string) string { return filepath.Join(dir, filepath.Base(path)) }

// order copies what a stage reads to the shared folder.
func (e *Executor) order(ctx context.Context, w host.Work, limit time.Duration) (o order, err error) {
	o = order{Address: w.Address, Plugin: w.Plugin.Name, Timeout: w.Plugin.Timeout, Limit: limit, Fresh: w.Fresh, Task: w.Task, InPlace: map[string]cache.Digest{}}
	plugin, err := w.Plugin.Locate()
	if err != nil {
		return o, err
	}
	o.Executable, err = e.share(ctx, plugin.Path, w.Executable, filepath.Base(plugin.Path))
	if err != nil {
		return o, err
	}
	o.Task.Inputs = slices.Clone(w.Task.Inputs)
	for i, file := range w.Files {
		switch in := &o.Task.Inputs[i]; {
		case in.File != nil:
			in.File = new(*in.File)
			in.File.Path, err = e.share(ctx, in.File.Path, file.Digest, dataName)
		case in.Language != nil && in.Language.Pack != "":
			in.Language = new(*in.Language)
			in.Language.Pack, err = e.share(ctx, in.Language.Pack, file.Digest, dataName)
		case in.Language != nil && in.Language.Executable != "":
			in.Language = new(*in.Language)
			in.Language.Executable, err = e.share(ctx, in.Language.Executable, file.Digest, filepath.Base(in.Language.Executable))
		case in.Language == nil && file.Digest != "":
			// A program may depend on where it lies, so only a replay's copy of one is moved.
			path := strings.TrimPrefix(in.Text, file.Option)
			if strings.HasPrefix(path, e.CacheDir+string(filepath.Separator)) {
				path, err = e.share(ctx, path, file.Digest, filepath.Base(path))
				in.Text = file.Option + path
			} else {
				o.InPlace[path] = file.Digest
			}
		}
		if err != nil {
			return o, err
		}
	}
	return o, nil
}

// dataName is the name of every shared file but a program, which may act on its own name.
const dataName = "data"

func (e *Executor) sharedPath(d cache.Digest, name string) string {
	return e.folder.path("files", short(d), name)
}

// share returns the path of a file's checked copy in the shared folder.
func (e *Executor) share(ctx context.Context, from string, want cache.Digest, name string) (string, error) {
	to := e.sharedPath(want, name)
	return to, e.placed.Do(to, func() error {
		e.copying <- struct{}{}
		defer func() { <-e.copying }()
		if found, err := digest(ctx, to, io.Discard); err == nil && found == want {
			return nil // a job's output, or an earlier run's copy
		}
		if err := os.MkdirAll(filepath.Dir(to), 0o700); err != nil {
			return err
		}
		return copyChecked(ctx, from, to, want, 0o500)
	})
}

// collect brings back the outputs of a stage that ended in dir.
func (e *Executor) collect(ctx context.Context, dir string, task wire.Task) (host.Ended, error) {
	r, err := readJSON[receipt](filepath.Join(dir, receiptName))
	if err != nil {
		return host.Ended{}, err
	}
	if r.Error != "" {
		return r.Ended, &wire.Fault{Message: r.Error, Argument: r.Argument}
	}
	for i, out := range task.Outputs {
		made := within(dir, out.File.Path)
		e.copying <- struct{}{}
		err := copyChecked(ctx, made, out.File.Path, r.Outputs[i], 0o600)
		<-e.copying
		if err != nil {
			return r.Ended, cache.Explain(err)
		}
		// So that the stages that read it need no copy. If this fails, they get one.
		if os.Chmod(made, 0o500) == nil {
			to := e.sharedPath(r.Outputs[i], dataName)
			_, _ = os.MkdirAll(filepath.Dir(to), 0o700), os.Link(made, to)
		}
	}
	return r.Ended, nil
}
