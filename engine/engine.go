// Package engine runs etymon workflows. It is what the command line calls, and
// what another program embeds.
//
// The engine knows no linguistics: stages and languages come from plugins, and
// the built-in plugin is an executable like any other.
package engine

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"sync"

	"github.com/etymon-nlp/etymon/engine/internal/cache"
	"github.com/etymon-nlp/etymon/engine/internal/config"
	"github.com/etymon-nlp/etymon/engine/internal/history"
	"github.com/etymon-nlp/etymon/engine/internal/remote"
	"github.com/etymon-nlp/etymon/engine/internal/supply"
	"github.com/etymon-nlp/etymon/sdk"
	"github.com/etymon-nlp/etymon/sdk/lang"
)

// The record of a run, and its parts.
type (
	Record      = history.Record
	StageRecord = history.Stage
	Output      = history.Output
	Status      = history.Status
	Change      = history.Change
	// RunSummary is an entry of the run history.
	RunSummary = cache.Run
)

// How a stage or a run can end.
const (
	Ran         = history.Ran
	Cached      = history.Cached
	Failed      = history.Failed
	Skipped     = history.Skipped
	Succeeded   = history.Succeeded
	Interrupted = history.Interrupted
)

// ShortID abbreviates a run's id. Every command that takes a run accepts it.
func ShortID(id string) string { return history.ShortID(id) }

// Options configure an Engine. The zero value is usable.
type Options struct {
	// CacheDir defaults to $ETYMON_CACHE, or else etymon in the user's cache directory.
	CacheDir string
	// Remote is a shared cache, s3://BUCKET/PREFIX or a folder, from which to
	// take what the cache lacks. Nothing is written to it unless that is asked for.
	Remote string
	// Executable is the built-in plugin. It defaults to this program, whose main
	// function must then call sdk.Serve when sdk.IsPlugin.
	Executable string
	// Parts, if given, are all that Executable serves. That spares starting it to
	// ask, so a run with nothing to do starts no process.
	Parts []sdk.Part
	// Models opens the models that language packs name, as Executable does.
	Models lang.ModelReader
	// Source, if this program is Executable, is etymon.Source. A built-in stage is then
	// keyed by the code that it is built from, and otherwise by the whole executable.
	Source fs.FS
	// Workflows has a folder for each built-in workflow.
	Workflows fs.FS
	// Languages has a folder for each built-in language, by its code. Their tables of lexicons are the catalogue.
	Languages fs.FS
	// Version is the program's release, for the records.
	Version string
	// Say, if set, is given a line when work is held up, by another process or for want of memory.
	// It is called from many goroutines, and must not call the Engine.
	Say func(string)
	// Interrupt, once closed, ends a wait for a process that does not release the
	// cache, such as a suspended one. The Engine is then good only for closing.
	Interrupt <-chan struct{}
}

// Engine is safe for concurrent use, and so is its cache by other processes.
type Engine struct {
	options Options
	// project is the working directory, to which runs belong.
	project string
	remote  remote.Location
	source  ownSource
	pipes   supply.Pipes

	mu     sync.Mutex
	opened *cache.Cache
}

// Open returns an Engine. The cache is opened when it is first needed.
func Open(o Options) (e *Engine, err error) {
	if o.Executable == "" {
		o.Executable, err = os.Executable()
		if err != nil {
			return nil, err
		}
	}
	if o.Workflows == nil {
		o.Workflows = noFiles{}
	}
	if o.Languages == nil {
		o.Languages = noFiles{}
	}
	if o.Say == nil {
		o.Say = func(string) {}
	}
	e = &Engine{options: o, source: findSource(o), project: config.Resolve("", "."), pipes: supply.Pipes{Interrupt: o.Interrupt}}
	e.remote, err = remote.Parse(o.Remote)
	if err != nil {
		return nil, err
	}
	return e, nil
}

type noFiles struct{}

func (noFiles) Open(string) (fs.File, error) { return nil, fs.ErrNotExist }

func (e *Engine) cache() (_ *cache.Cache, err error) {
	e.mu.Lock()
	defer e.mu.Unlock()
	if e.opened != nil {
		return e.opened, nil
	}
	dir := e.options.CacheDir
	if dir == "" {
		dir = os.Getenv("ETYMON_CACHE")
	}
	if dir == "" {
		dir, err = os.UserCacheDir()
		if err != nil {
			return nil, errors.New("there is no home directory to keep the cache in; name a folder with --cache or ETYMON_CACHE")
		}
		dir = filepath.Join(dir, "etymon")
	}
	e.opened, err = cache.Open(config.Resolve("", dir), cache.Waiting{Say: e.options.Say, Interrupt: e.options.Interrupt})
	return e.opened, cache.Explain(err)
}

// Close releases the cache.
func (e *Engine) Close() (err error) {
	e.mu.Lock()
	defer e.mu.Unlock()
	if e.opened != nil {
		err, e.opened = e.opened.Close(), nil
	}
	return err
}

// Request says what to check, plan or run.
type Request struct {
	// Workflow is a folder of .hcl files, one file, or builtin/NAME. It
	// defaults to the working directory.
	Workflow string
	// Vars are NAME=VALUE assignments. They are applied after VarFiles.
	Vars, VarFiles []string
	// Append has, by variable, a file to add at the end of a list of paths that lacks it.
	// A workflow without such a variable is left as it is.
	Append map[string]string
	// Targets limits the run to what these addresses need.
	Targets []string
	// Force has the stages and modules to compute anew. Their results replace the cache's.
	Force []string

	// Jobs is how many cores to use. It defaults to all.
	Jobs int
	// Memory, such as "8GB", bounds what the stages hold together. It defaults to what is free.
	Memory string
	// Slurm, if set, runs the stages on a cluster. Jobs and Memory then do not apply.
	Slurm *Slurm
	// Out is the output folder. It defaults to results/NAME.
	Out string
	// Mirror is a folder in which to look for downloads by their digests.
	Mirror string
	// Cached fails a stage that is not in the cache. Verify runs every stage,
	// and fails one whose result differs from the cache's, which it then replaces.
	Cached, Verify bool
	// Push uploads the run to [Options.Remote], as [Engine.Push] does, without its inputs.
	Push     bool
	Observer Observer
}

// Observer follows a run. Its methods are called from many goroutines.
type Observer interface {
	// Begin says how many stages are known before any has run.
	Begin(stages int)
	// Started is called for a stage that is not cached, and for a download.
	Started(address string)
	// Progress has a total of 0 when that is not known.
	Progress(address string, done, total int)
	// Downloaded ends what Started began for a download.
	Downloaded(address string)
	Finished(StageRecord)
}

type silent struct{}

func (silent) Begin(int)                 {}
func (silent) Started(string)            {}
func (silent) Progress(string, int, int) {}
func (silent) Downloaded(string)         {}
func (silent) Finished(StageRecord)      {}
