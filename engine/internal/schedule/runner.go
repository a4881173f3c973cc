// Package schedule decides, for each stage that is ready, whether the cache has
// its result, and runs it if not.
package schedule

import (
	"context"
	"encoding/json"
	"errors"
	"sync"

	"github.com/etymon-nlp/etymon/engine/internal/cache"
	"github.com/etymon-nlp/etymon/engine/internal/catalog"
	"github.com/etymon-nlp/etymon/engine/internal/graph"
	"github.com/etymon-nlp/etymon/engine/internal/history"
	"github.com/etymon-nlp/etymon/engine/internal/host"
	"github.com/etymon-nlp/etymon/engine/internal/memo"
	"github.com/etymon-nlp/etymon/engine/internal/redact"
	"github.com/etymon-nlp/etymon/engine/internal/remote"
	"github.com/etymon-nlp/etymon/engine/internal/supply"
)

// Mode says what to do about the cache.
type Mode int

const (
	// Run runs what the cache lacks.
	Run Mode = iota
	// CachedOnly fails what the cache lacks, with ErrNotCached.
	CachedOnly
	// Verify runs everything, and fails what differs from the cache.
	Verify
)

// ErrNotCached is the error of a stage that would have to run.
var ErrNotCached = errors.New("it is not in the cache")

// Observer is told what happens, from many goroutines.
type Observer interface {
	Started(address string)
	Progress(address string, done, total int)
	Finished(history.Stage)
}

// Config is what a Runner needs.
type Config struct {
	Cache   *cache.Cache
	Catalog *catalog.Catalog
	Supply  *supply.Supply
	// Secrets gains those in each stage's arguments, and is kept out of its log and notes.
	Secrets  *redact.Set
	Observer Observer
	Mode     Mode
	Executor host.Executor
	// Say is told of a stage that waits long for another process.
	Say func(string)
	// Remote, which may be nil, is asked for the results that the cache lacks.
	Remote *remote.Remote
	// Project owns the results, for garbage collection.
	Project string
	// TrustResults counts a result as a hit even if some of its files are gone,
	// as they are when an export has left them out.
	TrustResults bool
	// Recorded has the stages of the run that is replayed, by address.
	Recorded map[string]history.Stage
	// Forced reports whether a stage is to run whatever the cache holds.
	Forced func(address string) bool
}

// Runner visits the stages of one graph.
type Runner struct {
	Config
	ctx context.Context

	byKey     memo.Map[work, outcome]
	reports   sync.Map // *graph.Stage → *Report
	spareDirs chan string

	footprints memo.Map[cache.Digest, checkedFootprint]
	digests    memo.Map[string, cache.Digest] // by a file's identity
	software   func() software
}

// work is what stages have in common if one outcome will do for all. Two copies
// of a script have one key, but may read different files.
type work struct {
	key, places cache.Digest
	forced      bool
}

// Report is what became of one stage.
type Report struct {
	history.Stage
	// Manifest is set if the stage was ready. Origins then says, by slot, where
	// each of its files came from.
	Manifest *cache.Manifest
	Origins  map[string]string
	Err      error
	// LogTail is the end of a failed stage's log.
	LogTail string
	// Compared is set if Verify had a result of this build and machine to compare with.
	Compared bool
	// Outdated says why the cache's result under the stage's key did not stand, if it did not.
	Outdated string
}

// New returns a Runner that stops starting stages, and kills those that run, when ctx ends.
func New(ctx context.Context, c Config) *Runner {
	return &Runner{Config: c, ctx: ctx, spareDirs: make(chan string, maxSpareDirs),
		software: sync.OnceValue(func() software { return findSoftware(c.Project) })}
}

// Report returns what became of a stage, or nil if it was not visited.
func (r *Runner) Report(s *graph.Stage) *Report {
	report, _ := r.reports.Load(s)
	typed, _ := report.(*Report)
	return typed
}

// Visit is a graph.Visitor.
func (r *Runner) Visit(s *graph.Stage, ready bool) (map[string]json.RawMessage, bool) {
	r.findSecrets(s)
	report := &Report{Stage: Outline(s)}
	report.Status = history.Skipped
	if s.Call.Invalid {
		report.Status, report.Error = history.Failed, "its arguments are invalid"
	}
	if ready && r.ctx.Err() == nil {
		r.decide(s, report)
	}
	r.reports.Store(s, report)
	r.Observer.Finished(report.Stage)
	return report.Values, report.HasResult()
}

// Outline describes a stage as far as that needs no cache.
func Outline(s *graph.Stage) history.Stage {
	outline := history.Stage{Address: s.Address, Block: s.Block(), Type: s.Type.Name, After: s.After(), Settings: s.Call.Settings}
	for _, producer := range s.Call.Producers() {
		outline.Needs = append(outline.Needs, producer.Address)
	}
	return outline
}

// outcome is what came of a key.
type outcome struct {
	key    cache.Digest
	result cache.Result
	ran    bool
	// keyless marks a result that the key does not describe, as a file changed meanwhile.
	keyless  bool
	compared bool
	outdated string
	logTail  string
	err      error
}

func (r *Runner) decide(s *graph.Stage, report *Report) {
	o := r.outcomeOf(s, report)
	report.Key, report.Log, report.Seconds, report.Compared = o.key, o.result.Log, o.result.Seconds, o.compared
	report.Outdated = o.outdated
	switch {
	case o.err != nil && r.ctx.Err() != nil:
		report.Error = "interrupted"
	case o.err != nil:
		report.Status, report.Err, report.Error, report.LogTail = history.Failed, o.err, r.Secrets.Text(o.err.Error()), o.logTail
	default:
		report.Status, report.Files, report.Values, report.Notes = history.Cached, o.result.Files, o.result.Values, o.result.Notes
		report.Footprint = o.result.Footprint
		if o.ran {
			report.Status = history.Ran
		}
	}
}

func (r *Runner) outcomeOf(s *graph.Stage, report *Report) outcome {
	forced := r.Forced(s.Address)
	if r.Supply.Replay() != nil && r.Mode != Verify && !forced {
		// What the recorded programs made still stands, whatever is installed now.
		if rec, err := r.recipe(s, true); err == nil {
			if o, found := r.recall(rec, r.Recorded[s.Address]); found {
				return o
			}
		}
	}
	rec, err := r.recipe(s, false)
	if err != nil {
		return outcome{err: err}
	}
	report.Manifest, report.Origins = &rec.manifest, rec.origins
	key, first := rec.manifest.Key(), false
	o, _ := r.byKey.Get(work{key, rec.places(), forced}, func() (outcome, error) {
		first = true
		return r.make(s, rec, key, forced), nil
	})
	o.key, o.ran, o.compared = key, o.ran && first, o.compared && first
	if o.keyless {
		o.key = ""
	}
	return o
}
