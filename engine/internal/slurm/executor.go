// Package slurm runs stages as jobs of a Slurm cluster.
//
// The engine leaves each stage as a ticket in a shared folder. A job is etymon
// itself: it takes tickets that fit what it asked Slurm for, one after another,
// so that short stages share a job and long ones spread over many.
package slurm

import (
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"sync"

	"golang.org/x/sync/semaphore"

	"github.com/etymon-nlp/etymon/engine/internal/cache"
	"github.com/etymon-nlp/etymon/engine/internal/host"
	"github.com/etymon-nlp/etymon/engine/internal/memo"
)

const (
	// ticketsPerJob keeps jobs supplied, and the ticket folder quick to list.
	ticketsPerJob = 8
	// maxCopies bounds the files that travel at once.
	maxCopies = 4
)

// Config is what an Executor needs.
type Config struct {
	Profile
	// Workflow is where the workflow is. Its next run adopts this run's jobs.
	Workflow string
	CacheDir string
	// Program is an etymon that calls [Work] when given JobCommand and a folder.
	Program, JobCommand string
	// Say tells the user what becomes of jobs.
	Say func(string)
}

// Executor is a [host.Executor]. It touches nothing until a stage has to run.
type Executor struct {
	Config
	allocations *semaphore.Weighted
	copying     chan struct{}
	placed      memo.Tasks[string] // by path

	opening    sync.Once
	failure    error // of opening
	folder     folder
	program    string // the copy
	unlock     func()
	dispatcher *dispatcher
	stop       func() error
}

// New returns an Executor, which the caller must close.
func New(c Config) *Executor {
	return &Executor{Config: c, allocations: semaphore.NewWeighted(int64(ticketsPerJob * c.MaxJobs)), copying: make(chan struct{}, maxCopies)}
}

// lock takes one of the workflow's folders that no living engine has, and first
// those in which a dead one has left jobs.
func (e *Executor) lock() (err error) {
	if err := os.MkdirAll(e.Folder, 0o777); err != nil {
		return err
	}
	prefix := layout + "-" + short(cache.Sum([]byte(e.Workflow)))[:8] + "-"
	left, _ := fs.Glob(os.DirFS(e.Folder), prefix+"*/jobs/*") // the pattern is well formed
	for n := -len(left); e.unlock == nil && err == nil; n++ {
		name := prefix + strconv.Itoa(n)
		if n < 0 {
			name, _, _ = strings.Cut(left[len(left)+n], "/")
		}
		e.folder = folder(filepath.Join(e.Folder, name))
		// Private, because it holds copies of the user's corpora.
		if err = os.MkdirAll(string(e.folder), 0o700); err == nil {
			e.unlock, err = cache.TryLockFile(e.folder.path("lock"))
		}
	}
	return err
}

func (e *Executor) open(ctx context.Context) error {
	if err := e.lock(); err != nil {
		return err
	}
	for _, section := range sections {
		if err := os.MkdirAll(e.folder.path(section), 0o700); err != nil {
			return err
		}
	}
	sum, err := digest(ctx, e.Program, io.Discard)
	if err != nil {
		return err
	}
	e.program, err = e.share(ctx, e.Program, sum, filepath.Base(e.Program))
	if err != nil {
		return err
	}
	e.dispatcher, err = newDispatcher(e.Config, e.folder)
	if err != nil {
		return err
	}
	go e.dispatcher.work()
	// At once, and not when the run is recorded: a second Ctrl-C would leave the jobs running.
	e.stop = sync.OnceValue(e.dispatcher.stop)
	context.AfterFunc(ctx, func() { _ = e.stop() })
	return nil
}

// Admit implements [host.Executor].
func (e *Executor) Admit(ctx context.Context, need host.Need) (host.Allocation, error) {
	e.opening.Do(func() { e.failure = e.open(ctx) })
	if e.failure != nil {
		return nil, fmt.Errorf("cannot start jobs from %s: %w", e.Folder, explainFolder(e.failure))
	}
	return &allocation{Executor: e, need: need}, e.allocations.Acquire(ctx, 1)
}

type allocation struct {
	*Executor
	need host.Need
	// spent is the ticket of a stage that has ended, unless a later run can use it.
	spent ticket
}

// Release comes after the result is stored, so until then a killed engine loses nothing.
func (a *allocation) Release() {
	if a.spent.key != "" {
		_ = os.Remove(a.folder.ticketPath(a.spent))
		_ = cache.RemoveAll(a.folder.path("tasks", a.spent.key))
	}
	a.allocations.Release(1)
}

func (a *allocation) Run(ctx context.Context, w host.Work) (host.Ended, error) {
	o, err := a.order(ctx, w, a.need.Time)
	if err != nil {
		return host.Ended{}, fmt.Errorf("cannot copy its inputs to %s: %w", a.Folder, explainFolder(err))
	}
	t := &task{key: short(w.Key), work: w, order: o, ended: make(chan ending, 1)}
	t.shape = shape{Request: a.request(a.need), Program: a.program, Keys: namesKeys(w.Task)}
	a.dispatcher.arriving <- t
	var end ending
	select {
	case end = <-t.ended:
	case <-ctx.Done():
		return host.Ended{}, ctx.Err()
	}
	dir := a.folder.path("tasks", t.key, end.job)
	_ = replace(w.Task.LogPath(), 0o600, func(file *os.File) error { // a stage that never began has none
		_, err := digest(ctx, within(dir, w.Task.LogPath()), file)
		return err
	})
	ended, err := host.Ended{}, end.err
	if err == nil {
		ended, err = a.collect(ctx, dir, w.Task)
	}
	if err == nil {
		_ = cache.RemoveAll(a.folder.path("checkpoints", t.key))
	}
	for _, in := range w.Task.Inputs {
		if in.Language != nil {
			ended.Copied = append(ended.Copied, in.Language.Executable)
		}
	}
	if !errors.Is(err, cache.ErrFull) && !errors.Is(err, context.Canceled) {
		a.spent = ticket{t.key, done, end.job}
	}
	return ended, err
}

// Close implements [host.Executor]. It cancels the run's jobs, and removes all that a later run cannot use.
func (e *Executor) Close() error {
	if e.unlock == nil {
		return nil
	}
	var err error
	if e.dispatcher != nil {
		err = e.stop()
	}
	e.folder.tidy()
	e.unlock()
	_ = os.Remove(string(e.folder)) // only if it is empty
	if filepath.Base(e.Folder) == defaultFolder {
		_ = os.Remove(e.Folder)
	}
	return err
}
