package engine

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/google/uuid"
	"github.com/hashicorp/hcl/v2"
	"github.com/zclconf/go-cty/cty"
	ctyjson "github.com/zclconf/go-cty/cty/json"

	"github.com/etymon-nlp/etymon/engine/internal/cache"
	"github.com/etymon-nlp/etymon/engine/internal/config"
	"github.com/etymon-nlp/etymon/engine/internal/graph"
	"github.com/etymon-nlp/etymon/engine/internal/history"
	"github.com/etymon-nlp/etymon/engine/internal/host"
	"github.com/etymon-nlp/etymon/engine/internal/publish"
	"github.com/etymon-nlp/etymon/engine/internal/report"
	"github.com/etymon-nlp/etymon/engine/internal/schedule"
)

// Every run writes these beside its outputs.
const (
	recordName = "run.json"
	reportName = "report.html"
)

// maxPasses bounds the passes that damage to the cache can cause. A file that
// is found damaged is deleted, so the next pass makes it again.
const maxPasses = 8

// Result is a run that took place, whether or not it succeeded.
type Result struct {
	*Record
	// Paths says where each file was written, by its name in the record.
	Paths map[string]string
	// Compared is how many stages Verify found the same as the cache's.
	Compared int
	// Traffic is what came from the remote, and what went to it.
	Traffic Traffic
}

// Run runs a workflow, records the run and writes its outputs. A stage that
// fails stops only what needs it; the error is then a [*Problems] and the
// result is still returned.
func (e *Engine) Run(ctx context.Context, req Request) (*Result, error) {
	l := e.newLoaded()
	defer l.close()
	l.aside.Go(func() { e.prepare(l, req) })
	if err := e.load(ctx, l, req); err != nil {
		return nil, err
	}
	return e.runRedacted(ctx, l, req)
}

// prepare does what any run will need, while the workflow is read. Its errors come
// again where that is needed.
func (e *Engine) prepare(l *loaded, req Request) {
	c, err := e.cache()
	executable, lost := l.builtin.Locate()
	if err != nil || lost != nil {
		return
	}
	// A build that is new to the cache has no results there, and takes a while to hash.
	if !c.Remembers(executable) && req.Slurm == nil && !req.Cached && !req.Verify {
		l.aside.Go(func() { l.builtin.StartIdle(min(2, cmp.Or(req.Jobs, 2))) })
	}
	_, _ = l.builtin.Digest()
	report.Prepare()
}

func (e *Engine) run(ctx context.Context, l *loaded, req Request) (last *Result, err error) {
	if req.Cached && req.Verify {
		return nil, l.invalid(config.Errorf(hcl.Range{}, "Conflicting options", "--cached runs nothing and --verify runs everything. Give one of them."))
	}
	if req.Cached && len(req.Force) > 0 {
		return nil, l.invalid(config.Errorf(hcl.Range{}, "Conflicting options", "--cached runs nothing and --force runs something. Give one of them."))
	}
	req.Out = l.outputFolder(req)
	id, err := uuid.NewV7()
	if err != nil {
		return nil, err
	}
	executor, err := e.executor(l, req)
	if err != nil {
		return nil, err
	}
	defer func() {
		if err := executor.Close(); err != nil && last != nil {
			last.Warnings = append(last.Warnings, graph.Sentence(err))
		}
	}()
	started, ranEarlier := time.Now(), map[string]bool{}
	for n := 1; ; n++ {
		p, err := e.walk(ctx, l, req, passOptions{executor: executor, ranEarlier: ranEarlier, trustResults: l.replay != nil && n == 1})
		if err != nil {
			return nil, err
		}
		result := &Result{Record: &Record{
			Version: history.FormatVersion, ID: id.String(), Workflow: l.name, Started: started.UTC(),
			Etymon: e.options.Version, Machine: host.Machine(), Targets: req.Targets,
		}}
		e.recordStages(p, result, ranEarlier)
		var complete bool
		result.Outputs, complete = p.outputs(ctx)
		if p.again(n) {
			continue
		}
		result.Warnings = append(result.Warnings, l.remote.Warnings()...)
		for _, file := range p.leftOut {
			result.LeftOut = append(result.LeftOut, file.Digest)
			result.Warnings = append(result.Warnings, fmt.Sprintf("The run was exported without %s. With the inputs that were left out, --verify --mirror DIR makes it again.", file.Name))
		}
		if err := p.snapshot(result.Record); err != nil {
			return nil, err
		}
		if req.Verify && !p.diags.HasErrors() {
			e.verifyAcrossBuilds(p, result)
		}
		result.Status = Succeeded
		switch {
		case ctx.Err() != nil:
			result.Status = Interrupted
			p.diags = p.diags.Extend(config.Errorf(hcl.Range{}, "Interrupted", "Finished stages are kept. Run again to go on."))
		case p.diags.HasErrors():
			result.Status = Failed
		}
		result.Seconds = time.Since(started).Round(time.Millisecond).Seconds()
		l.aside.Go(l.catalog.Close)
		saver := history.NewSaver(p.cache)
		defer saver.Wait()
		if err := e.publish(p, result, saver, req.Out, complete); err != nil {
			result.Status = Failed
			p.fail(hcl.Range{}, "Cannot write to "+req.Out, err, "")
			if p.again(n) {
				continue
			}
		}
		if err := saver.Save(result.Record, e.project, l.location); err != nil {
			p.fail(hcl.Range{}, "Cannot record the run", err, "")
		}
		return result, newProblems(p.diags, l.workflow.Parsed, l.secrets, false)
	}
}

func (l *loaded) outputFolder(req Request) string {
	return cmp.Or(req.Out, filepath.Join("results", l.name))
}

func (e *Engine) recordStages(p *pass, result *Result, ranEarlier map[string]bool) {
	result.Stages, result.Warnings = []StageRecord{}, p.warnings(p.stages)
	past := e.past(p)
	for _, s := range p.stages {
		report := p.runner.Report(s)
		if report.Status == Cached && ranEarlier[s.Address] {
			report.Status = Ran
		}
		ranEarlier[s.Address] = report.Status == Ran
		result.Stages = append(result.Stages, report.Stage)
		switch {
		case errors.Is(report.Err, schedule.ErrNotCached):
			p.stageFailed(s, report, " --cached runs nothing, and it would run because:\n  "+strings.Join(past.reasons(s, report), "\n  "))
		case report.Err != nil:
			p.stageFailed(s, report, "")
		case report.Compared:
			result.Compared++
		}
	}
}

// snapshot notes, and keeps, all that a replay will need.
func (p *pass) snapshot(r *Record) error {
	for _, plugin := range p.catalog.Plugins {
		if _, err := p.supply.Plugin(plugin); err != nil {
			p.fail(hcl.Range{}, "Cannot record the plugin", err, "")
		}
	}
	for _, code := range p.packs() {
		if _, err := p.supply.Pack(code, p.catalog.Languages[code].Dir); err != nil {
			p.fail(hcl.Range{}, "Cannot record the language pack", err, "")
		}
	}
	r.Snapshot = p.supply.Used()
	r.Paths, r.Lexicons = p.graph.Paths(), p.catalog.AskedLexicons()
	if p.replay != nil {
		r.ReplayOf = p.replay.ID
		if r.Count(Ran) == 0 { // every result is still the recorded programs'
			r.Plugins, r.Parts, r.Etymon, r.Machine = p.replay.Plugins, p.replay.Parts, p.replay.Etymon, p.replay.Machine
		}
	}
	r.Variables, r.Types, r.Modules = map[string]json.RawMessage{}, map[string]cty.Type{}, map[string][]history.Source{}
	for name, value := range p.graph.Variables() {
		encoded, err := ctyjson.SimpleJSONValue{Value: value}.MarshalJSON()
		if err != nil {
			return fmt.Errorf("variable %s: %w", name, err)
		}
		r.Variables[name] = encoded
		if implied, _ := ctyjson.ImpliedType(encoded); !value.IsNull() && !implied.Equals(value.Type()) {
			r.Types[name] = value.Type()
		}
	}
	p.secrets.FindIn(r.Variables)
	r.Secrets = p.secrets.Recordable()
	var drafts []cache.Draft
	for site, files := range p.workflow.Sources {
		for _, file := range files {
			draft, err := p.cache.Draft(bytes.NewReader(file.Content))
			if err != nil {
				return err
			}
			drafts, r.Modules[site] = append(drafts, draft), append(r.Modules[site], history.Source{Name: file.Name, Digest: draft.Digest})
		}
	}
	return p.cache.Put(drafts...)
}

func (e *Engine) publish(p *pass, result *Result, saver *history.Saver, dir string, complete bool) error {
	var files []publish.File
	for _, out := range result.Outputs {
		for _, file := range out.Files {
			files = append(files, publish.File{Name: file.Name, Digest: file.Digest, Kind: file.Kind})
		}
	}
	result.Errors = p.errorsOutsideStages(result.Stages)
	saver.Begin(result.Record)
	own := sync.OnceValues(func() ([]publish.File, error) {
		files, lost := p.report(result.Record)
		record, err := saver.Published(result.Record, p.secrets, e.project)
		if err != nil {
			return files, err
		}
		return append(files, publish.File{Name: recordName, Content: record}), lost
	})
	go own() //nolint:errcheck // it is asked again below
	written, err := publish.Write(p.cache, dir, func(yield func([]publish.File) bool) {
		if yield(files) {
			files, _ := own()
			yield(files)
		}
	}, publish.Run{Inputs: p.inputs(result.Record), Complete: complete})
	_, lost := own()
	result.Paths, result.Warnings = written.Paths, append(result.Warnings, written.Warnings...)
	return cmp.Or(err, lost)
}

// inputs lists the files and folders that the run read, or would have read had it gone further.
func (p *pass) inputs(r *Record) []string {
	paths := map[string]bool{}
	for _, source := range r.AllSources() {
		paths[source.Name] = true
	}
	for _, path := range p.graph.GivenPaths() {
		paths[path] = true
	}
	for _, s := range p.graph.Stages() {
		for _, in := range s.Call.Inputs {
			if in.Artefact != nil && in.Artefact.Source != nil {
				paths[in.Artefact.Source.Path] = true
			}
		}
	}
	for _, s := range r.Stages {
		if s.Private {
			for _, path := range p.runner.Opened(s.Reads) {
				paths[path] = true
			}
		}
	}
	delete(paths, "")
	return slices.Collect(maps.Keys(paths))
}
