package slurm

import (
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"maps"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/etymon-nlp/etymon/engine/internal/cache"
	"github.com/etymon-nlp/etymon/engine/internal/host"
	"github.com/etymon-nlp/etymon/internal/wire"
)

const (
	// A job waits idleTime for the next stage, which often needs the last one's
	// result, but only yieldTime while stages wait for a job of another shape.
	idleTime  = 10 * time.Second
	yieldTime = 2 * time.Second
	// sharingTime is how long a job goes on taking stages, at most.
	sharingTime = 30 * time.Minute
	// signalTime is how long Slurm's signal may take to reach us after it has reached a stage.
	signalTime = 500 * time.Millisecond
)

// worker is a job at work on a compute node.
type worker struct {
	jobSpec
	folder  folder
	name    string
	plugins map[string]*host.Plugin // by executable

	status   status
	reported time.Time
}

// Work is the whole life of the job whose folder is dir. It runs the stages
// that wait for its shape, one at a time, until there are none or ctx ends. It
// needs only the shared folder, and goes on if the engine dies.
func Work(ctx context.Context, dir string) (err error) {
	w := &worker{folder: folder(filepath.Dir(filepath.Dir(dir))), name: filepath.Base(dir), plugins: map[string]*host.Plugin{}}
	w.jobSpec, err = readJSON[jobSpec](filepath.Join(dir, specName))
	if err != nil {
		return err
	}
	if _, err := os.Stat(os.TempDir()); err != nil {
		_ = os.Unsetenv("TMPDIR") // it was the login node's
	}
	defer func() {
		for _, plugin := range w.plugins {
			plugin.Close()
		}
		w.report(func(s *status) { s.Leaving = true })
	}()
	w.report(func(*status) {})

	shape, window := w.Shape.name(), sharingTime
	if limit := w.Shape.Request.Time; limit > 0 {
		window = min(window, limit/2)
	}
	began, busy := time.Now(), time.Now()
	for ctx.Err() == nil && !w.released() {
		tickets, err := w.folder.tickets()
		if err != nil {
			return err
		}
		if t, ok := w.take(tickets, shape); ok {
			if more, err := w.run(ctx, t); !more || w.Shape.Alone || time.Since(began) > window {
				return err
			}
			busy = time.Now()
			continue
		}
		idle := time.Since(busy)
		if idle > idleTime || idle > yieldTime && slices.ContainsFunc(tickets, func(t ticket) bool { return t.state == waiting && t.by != shape }) {
			break
		}
		time.Sleep(min(max(idle/4, 10*time.Millisecond), 250*time.Millisecond))
	}
	return nil
}

// released reports whether the engine has finished with the job.
func (w *worker) released() bool {
	_, err := os.ReadFile(w.folder.path("jobs", w.name, specName))
	return errors.Is(err, fs.ErrNotExist)
}

// take claims a stage: the one that the job had when Slurm requeued it, or the
// one that it was submitted for, or any other.
func (w *worker) take(tickets []ticket, shape string) (ticket, bool) {
	var open []ticket
	for _, t := range tickets {
		if t.state == running && t.by == w.name && w.status.Tasks == 0 {
			return t, true
		}
		if t.state == waiting && t.by == shape {
			open = append(open, t)
		}
	}
	// In no order, so that jobs seldom reach for the same one.
	rand.Shuffle(len(open), func(i, j int) { open[i], open[j] = open[j], open[i] })
	if own := slices.IndexFunc(open, func(t ticket) bool { return t.key == w.For }); own > 0 {
		open[0], open[own] = open[own], open[0]
	}
	for _, t := range open {
		if taken := (ticket{t.key, running, w.name}); w.folder.move(t, taken) {
			return taken, true
		}
	}
	return ticket{}, false
}

// run runs one stage, and reports whether the job can take another.
func (w *worker) run(ctx context.Context, t ticket) (more bool, err error) {
	o, err := readJSON[order](w.folder.ticketPath(t))
	if err != nil {
		return false, err
	}
	w.report(func(s *status) { *s = status{Tasks: s.Tasks + 1} })
	dir := w.folder.path("tasks", t.key, w.name)
	if err := errors.Join(cache.RemoveAll(dir), os.MkdirAll(dir, 0o700)); err != nil {
		return false, err
	}
	o.Task.Dir, o.Task.Checkpoints = dir, w.folder.path("checkpoints", t.key)
	if o.Fresh {
		o.Task.Checkpoints = filepath.Join(dir, "checkpoints")
	}
	o.Task.Threads, o.Task.Cores = w.Shape.Request.Cores, w.Shape.Request.Cores
	if w.Shape.Request.GPUs > 0 {
		o.Task.GPUs = host.GPUs() // those that Slurm gave the job
	}
	for _, out := range o.Task.Outputs {
		out.File.Path = within(dir, out.File.Path)
	}

	r, err := w.execute(ctx, t.key, o)
	if err != nil {
		r.Error = err.Error()
		if fault, ok := errors.AsType[*wire.Fault](err); ok {
			r.Argument = fault.Argument
		}
		select {
		case <-ctx.Done():
			return false, nil // Slurm is ending the job, and will say why
		case <-time.After(grace(err)):
		}
		if errors.Is(err, host.ErrKilled) || strings.Contains(r.Error, "signal: killed") {
			// Only when the job has ended does Slurm say whether that was for memory.
			return false, fmt.Errorf("%s was killed", o.Address)
		}
	}
	if err := writeJSON(filepath.Join(dir, receiptName), r); err != nil {
		return false, err
	}
	return w.folder.move(t, ticket{t.key, done, w.name}), nil
}

// grace is how long to wait for a signal that would explain an error. A stage
// that itself found fault with something other than a program needs none.
func grace(err error) time.Duration {
	if fault, ok := errors.AsType[*wire.Fault](err); ok && fault.Argument != "" && fault.Argument != "argv" {
		return 0
	}
	return signalTime
}

func (w *worker) execute(ctx context.Context, key string, o order) (r receipt, err error) {
	var differing []string
	for _, path := range slices.Sorted(maps.Keys(o.InPlace)) {
		found, err := digest(ctx, path, io.Discard)
		if err != nil {
			node, _ := os.Hostname()
			return r, fmt.Errorf("the compute node %s cannot read a file of the command line (%w); keep it on the shared file system, or put it in inputs", node, err)
		}
		if found != o.InPlace[path] {
			differing = append(differing, path)
		}
	}
	progress := func(p wire.Progress) {
		if time.Since(w.reported) > time.Second {
			w.report(func(s *status) { s.Key, s.Progress = key, p })
		}
	}
	r.Ended, err = w.plugin(o).Run(ctx, o.Task, host.Options{Fresh: o.Fresh, Limit: o.Limit, Progress: progress, Track: func(*wire.Process) {}})
	if err != nil {
		return r, err
	}
	// Once more, as the engine that would notice an edit may be dead.
	for _, path := range slices.Sorted(maps.Keys(o.InPlace)) {
		if found, _ := digest(ctx, path, io.Discard); found != o.InPlace[path] && !slices.Contains(differing, path) {
			differing = append(differing, path)
		}
	}
	r.Ended.Differing = differing
	for _, out := range o.Task.Outputs {
		made, err := digest(ctx, out.File.Path, io.Discard)
		if err != nil {
			return r, err
		}
		r.Outputs = append(r.Outputs, made)
	}
	return r, nil
}

func (w *worker) plugin(o order) *host.Plugin {
	if w.plugins[o.Executable] == nil {
		w.plugins[o.Executable] = &host.Plugin{Locate: func() (cache.Input, error) { return cache.Look(o.Executable) }}
	}
	plugin := w.plugins[o.Executable]
	plugin.Name, plugin.Timeout = o.Plugin, o.Timeout
	return plugin
}

func (w *worker) report(change func(*status)) {
	change(&w.status)
	w.reported = time.Now()
	_ = writeJSON(w.folder.path("jobs", w.name, statusName), w.status) // it only informs
}
