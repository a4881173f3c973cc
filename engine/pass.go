package engine

import (
	"context"
	"errors"
	"fmt"
	"os"
	"slices"
	"strings"
	"sync"

	"github.com/hashicorp/hcl/v2"

	"github.com/etymon-nlp/etymon/engine/internal/cache"
	"github.com/etymon-nlp/etymon/engine/internal/config"
	"github.com/etymon-nlp/etymon/engine/internal/graph"
	"github.com/etymon-nlp/etymon/engine/internal/history"
	"github.com/etymon-nlp/etymon/engine/internal/host"
	"github.com/etymon-nlp/etymon/engine/internal/publish"
	"github.com/etymon-nlp/etymon/engine/internal/schedule"
	"github.com/etymon-nlp/etymon/engine/internal/supply"
	"github.com/etymon-nlp/etymon/internal/wire"
)

// pass is one walk over a workflow's graph.
type pass struct {
	*loaded
	cache  *cache.Cache
	graph  *graph.Graph
	supply *supply.Supply
	runner *schedule.Runner
	// stages has the stages that were visited, each after those that it needs.
	stages []*graph.Stage
	diags  hcl.Diagnostics
	// lostFile is set if a cached file turned out to be missing or damaged.
	lostFile bool
	// leftOut has the output files that a replay must do without.
	leftOut []history.File
	// failures has the errors that several stages may share, so that each is said once.
	failures map[failure]*failed
}

// failure is an error's text, and its place if the stage itself found the fault.
type failure struct {
	at   hcl.Range
	text string
}

// failed is the report of the first stage with some failure.
type failed struct {
	*hcl.Diagnostic
	named  string // its detail, with the names of the next few
	others int
}

const maxNamed = 4

func (f *failed) add(address string) {
	f.others++
	if f.others > maxNamed {
		f.Detail = fmt.Sprintf("%s\nSo did %d more.", f.named, f.others-maxNamed)
		return
	}
	f.Detail += "\n" + address + " failed in the same way."
	f.named = f.Detail
}

type passOptions struct {
	dryRun, trustResults bool
	// executor is nil in a dry run.
	executor host.Executor
	// ranEarlier has the stages that ran in an earlier pass, and need not be forced again.
	ranEarlier map[string]bool
}

// walk evaluates the workflow and visits its stages.
func (e *Engine) walk(ctx context.Context, l *loaded, req Request, o passOptions) (*pass, error) {
	g, err := l.build(req.Targets)
	if err != nil {
		return nil, err
	}
	if err := l.invalid(g.CheckForced(req.Force)); err != nil {
		return nil, err
	}
	sources, err := e.supplyOptions(req)
	if err != nil {
		return nil, err
	}
	c, err := e.cache()
	if err != nil {
		return nil, err
	}
	p := &pass{loaded: l, graph: g, cache: l.remote.Behind(c), failures: map[failure]*failed{}}
	run := schedule.Config{Cache: p.cache, Catalog: l.catalog, Secrets: l.secrets, Observer: req.Observer, Say: e.options.Say, Executor: o.executor, Project: e.project, TrustResults: o.trustResults}
	run.Forced = func(address string) bool { return graph.Names(req.Force, address) && !o.ranEarlier[address] }
	if l.replay != nil {
		run.Recorded = map[string]StageRecord{}
		for _, s := range l.replay.Stages {
			run.Recorded[s.Address] = s
		}
	}
	if req.Verify {
		run.Mode = schedule.Verify
	}
	if req.Cached || o.dryRun {
		run.Mode = schedule.CachedOnly
	}
	sources.DryRun, sources.Out = o.dryRun, config.Resolve("", l.outputFolder(req))
	sources.Pipes = &e.pipes
	if l.replay != nil {
		sources.Replay = &l.replay.Snapshot
	}
	p.supply = supply.New(p.cache, sources)
	run.Supply, run.Remote = p.supply, l.remote
	p.runner = schedule.New(ctx, run)

	req.Observer.Begin(len(g.Stages()))
	g.Walk(req.Targets, p.runner.Visit)
	for _, s := range g.Stages() {
		if p.runner.Report(s) != nil {
			p.stages = append(p.stages, s)
		}
	}
	p.diags = g.Diagnostics().Extend(g.CheckTargets(req.Targets)).Extend(g.CheckForced(req.Force))
	return p, nil
}

// supplyOptions says where a request's downloads come from, and who is told of them.
func (e *Engine) supplyOptions(req Request) (supply.Options, error) {
	options := supply.Options{Fetching: downloads(req.Observer), Say: e.options.Say, Version: e.options.Version}
	if req.Mirror == "" {
		return options, nil
	}
	info, err := os.Stat(req.Mirror)
	if err != nil || !info.IsDir() {
		return options, newProblems(config.Errorf(hcl.Range{}, "Missing mirror", "There is no folder %s.", req.Mirror), nil, nil, true)
	}
	options.Mirror = config.Resolve("", req.Mirror)
	return options, nil
}

func downloads(observer Observer) func(site string, done, total int, finished bool) {
	var begun sync.Map
	return func(site string, done, total int, finished bool) {
		if _, again := begun.LoadOrStore(site, true); !again {
			observer.Started(site)
		}
		observer.Progress(site, done, total)
		if finished {
			observer.Downloaded(site)
		}
	}
}

// again reports whether pass n calls for another. Each object that the remote
// has lost earns one more, since a chain of them shows only one at a time.
func (p *pass) again(n int) bool { return p.lostFile && n < maxPasses+p.remote.Lost() }

func (p *pass) fail(at hcl.Range, summary string, err error, more string) {
	p.lostFile = p.lostFile || cache.IsMissing(err)
	p.diags = p.diags.Extend(config.Errorf(at, summary, "%s%s", graph.Sentence(err), more))
}

// stageFailed reports a stage's error at the argument that caused it.
func (p *pass) stageFailed(s *graph.Stage, report *schedule.Report, more string) {
	argument, what := "", failure{text: report.Error + more + report.LogTail}
	if fault, ok := errors.AsType[*wire.Fault](report.Err); ok {
		argument, what.at = fault.Argument, s.Range(fault.Argument)
	}
	if first := p.failures[what]; first != nil {
		first.add(s.Address)
		return
	}
	if report.LogTail != "" {
		more += fmt.Sprintf("\nThe end of its log (`etymon show '%s.log'` has all of it):\n  %s", s.Address, strings.ReplaceAll(report.LogTail, "\n", "\n  "))
	}
	p.fail(s.Range(argument), s.Address+" failed", report.Err, more)
	if !errors.Is(report.Err, schedule.ErrNotCached) { // there, the names are the news
		p.failures[what] = &failed{Diagnostic: p.diags[len(p.diags)-1]}
	}
}

// outputs returns the outputs that could be made, and whether that is all of them.
func (p *pass) outputs(ctx context.Context) (outputs []history.Output, complete bool) {
	outputs, complete = []history.Output{}, true
	taken := map[string]bool{}
	for _, out := range p.graph.Outputs() {
		if out.Value.IsNull() {
			continue
		}
		flat, err := publish.Flatten(p.cache, out, func(a *graph.Artefact) (history.Source, error) { return p.resolve(ctx, a) })
		for _, file := range flat.Files {
			if taken[file.Name] || strings.EqualFold(file.Name, recordName) || strings.EqualFold(file.Name, reportName) {
				err = fmt.Errorf("its file %s has the name of another; rename the output", file.Name)
			}
			taken[file.Name] = true
		}
		if err == nil {
			outputs = p.appendPresent(outputs, flat)
			continue
		}
		complete = false
		if !errors.Is(err, publish.ErrUnfinished) {
			p.fail(out.Range, "Cannot write the output "+out.Name, err, "")
		}
	}
	p.diags = p.diags.Extend(p.graph.Diagnostics())
	p.prefetchOutputs(outputs)
	return outputs, complete
}

// appendPresent adds an output, without the files that the replayed export was made without.
func (p *pass) appendPresent(outputs []history.Output, out history.Output) []history.Output {
	if p.replay == nil || p.replay.LeftOut == nil {
		return append(outputs, out)
	}
	out.Files = slices.DeleteFunc(out.Files, func(file history.File) bool {
		if has, _ := p.cache.Has(file.Digest); has || !slices.Contains(p.replay.LeftOut, file.Digest) {
			return false
		}
		p.leftOut = append(p.leftOut, file)
		return true
	})
	if len(out.Files) == 0 && out.Value == nil {
		return outputs
	}
	return append(outputs, out)
}

// resolve makes sure that the cache has an artefact.
func (p *pass) resolve(ctx context.Context, a *graph.Artefact) (history.Source, error) {
	if a.Producer == nil {
		source, err := p.supply.File(a.Source, false)
		if err == nil && (p.replay == nil || !slices.Contains(p.replay.LeftOut, source.Digest)) {
			_, err = p.supply.Path(ctx, source, a.Source)
		}
		if source.Folder { // the user's own stays an archive
			source.Name, source.Folder = source.Name+".zip", false
		}
		return source, err
	}
	report := p.runner.Report(a.Producer)
	if report == nil || report.Files[a.Slot] == "" {
		return history.Source{}, publish.ErrUnfinished
	}
	made := history.Source{Digest: report.Files[a.Slot], Folder: a.Producer.Type.IsFolder(a.Slot, report.Values)}
	if made.Folder && p.replay != nil && slices.Contains(p.replay.LeftOut, made.Digest) {
		made.Folder, _ = p.cache.Has(made.Digest) // if not, it is reported as one missing file
	}
	return made, nil
}
