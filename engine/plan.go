package engine

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"sync"

	"github.com/etymon-nlp/etymon/engine/internal/cache"
	"github.com/etymon-nlp/etymon/engine/internal/graph"
	"github.com/etymon-nlp/etymon/engine/internal/history"
	"github.com/etymon-nlp/etymon/engine/internal/redact"
	"github.com/etymon-nlp/etymon/engine/internal/schedule"
)

// Action is what a run would do about a stage.
type Action string

// A stage may run when that depends on what an earlier stage makes. One
// that is shared takes the result of another that will run.
const (
	IsCached Action = "cached"
	WillRun  Action = "will run"
	MayRun   Action = "may run"
	Shared   Action = "shared"
)

// Step is a stage in a plan.
type Step struct {
	Address string   `json:"address"`
	Type    string   `json:"type"`
	Action  Action   `json:"action"`
	Reasons []string `json:"reasons,omitempty"`
}

// Plan says what a run would do.
type Plan struct {
	Stages   []Step   `json:"stages"`
	Warnings []string `json:"warnings,omitempty"`
}

// Plan says which stages a run would execute, and why. It runs nothing and
// downloads no file, but asks the remote which results it has.
func (e *Engine) Plan(ctx context.Context, req Request) (*Plan, error) {
	l := e.newLoaded()
	defer l.close()
	err := e.load(ctx, l, req)
	if err != nil {
		return nil, err
	}
	_, l.remote, err = e.connect(ctx)
	if err != nil {
		return nil, err
	}
	req.Observer, req.Verify = silent{}, false
	p, err := e.walk(ctx, l, req, passOptions{dryRun: true})
	if err != nil {
		return nil, err
	}
	plan, past := &Plan{Stages: []Step{}, Warnings: append(l.warnings(p.stages), l.remote.Warnings()...)}, e.past(p)
	firstWithKey, pending := map[cache.Digest]string{}, map[string]bool{}
	for _, s := range p.stages {
		report := p.runner.Report(s)
		step := Step{Address: s.Address, Type: s.Type.Name, Action: IsCached}
		switch twin, hasTwin := firstWithKey[report.Key]; {
		case report.Status == Cached:
		case errors.Is(report.Err, schedule.ErrNotCached) && hasTwin:
			step.Action, step.Reasons = Shared, []string{"it is the same work as " + twin}
		case errors.Is(report.Err, schedule.ErrNotCached):
			step.Action, step.Reasons, firstWithKey[report.Key] = WillRun, past.reasons(s, report), s.Address
		case report.Err != nil:
			p.stageFailed(s, report, "")
		default:
			waits := slices.DeleteFunc(slices.Concat(report.Needs, report.After), func(address string) bool { return !pending[address] })
			step.Action, step.Reasons = MayRun, append(past.settingChanges(s), "it depends on "+summarise(waits))
		}
		if report.Status != Cached {
			for _, address := range append(graph.Aliases(s.Block()), s.Address) {
				pending[address] = true
			}
		}
		plan.Stages = append(plan.Stages, step)
	}
	if err := errors.Join(ctx.Err(), l.invalid(p.diags)); err != nil {
		return nil, err
	}
	return redact.Copy(l.secrets, plan)
}

func summarise(addresses []string) string {
	const listed = 3
	if len(addresses) > listed+1 {
		return fmt.Sprintf("%s and %d more", strings.Join(addresses[:listed], ", "), len(addresses)-listed)
	}
	return strings.Join(addresses, ", ")
}

// maxRecalled is how many runs back we look for a stage's last result.
const maxRecalled = 10

// past is how a workflow's stages last fared. It is read when first needed.
type past struct {
	pass *pass
	last func() map[string]StageRecord
}

// runsOf lists a workflow's runs, newest first. If it has none, it may have
// been moved, so those of its namesakes serve.
func runsOf(c *cache.Cache, l *loaded, project string) []cache.Run {
	runs, _ := c.Runs() // without a history, every stage is just new
	runs = slices.DeleteFunc(runs, func(r cache.Run) bool { return r.Workflow != l.name })
	for _, same := range []func(cache.Run) bool{
		func(r cache.Run) bool { return r.Location == l.location && r.Project == project },
		func(r cache.Run) bool { return r.Location == l.location },
	} {
		if slices.ContainsFunc(runs, same) {
			return slices.DeleteFunc(runs, func(r cache.Run) bool { return !same(r) })
		}
	}
	return runs
}

func (e *Engine) past(p *pass) past {
	return past{p, sync.OnceValue(func() map[string]StageRecord {
		last, runs := map[string]StageRecord{}, runsOf(p.cache, p.loaded, e.project)
		for _, run := range runs[:min(len(runs), maxRecalled)] {
			record, err := history.Load(p.cache, run)
			if err != nil {
				continue
			}
			p.secrets.Add(history.Withheld(record).All()...) // a reason quotes the old settings
			for _, s := range record.Stages {
				// The newest success; failing that, the newest failure.
				if known, ok := last[s.Address]; s.Key != "" && (!ok || (!known.HasResult() && s.HasResult())) {
					last[s.Address] = s
				}
			}
		}
		return last
	})}
}

// reasons says why a stage that is ready is not in the cache.
func (p past) reasons(s *graph.Stage, report *schedule.Report) (reasons []string) {
	if report.Outdated != "" {
		return []string{report.Outdated}
	}
	last, ok := p.last()[s.Address]
	if !ok || !last.HasResult() {
		if ok && last.Key == report.Key && last.Error != schedule.ErrNotCached.Error() {
			return []string{"it did not finish last time"}
		}
		return []string{"it has not run before"}
	}
	old, err := p.pass.cache.Manifest(last.Key)
	if err != nil || last.Key == report.Key {
		return []string{"its result is gone from the cache, or damaged"}
	}
	for _, change := range history.CompareManifests(old, *report.Manifest) {
		if origin := report.Origins[change.Name]; change.What == "input" && origin != "" {
			change.Name += " (" + origin + ")"
		}
		if change.What == "plugin" {
			change.Name = p.pass.catalog.Owners[s.Type.Name].Name
			if change.Name == "" {
				change.Name = "etymon"
			}
		}
		reasons = append(reasons, change.String())
	}
	return reasons
}

// settingChanges gives what is already known to differ in a stage that is not ready.
func (p past) settingChanges(s *graph.Stage) (reasons []string) {
	last, ok := p.last()[s.Address]
	for _, change := range history.CompareValues("setting", last.Settings, s.Call.Settings) {
		if ok && last.Type == s.Type.Name && !s.Call.Waits(change.Name) {
			reasons = append(reasons, change.String())
		}
	}
	return reasons
}
