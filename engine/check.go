package engine

import (
	"context"
	"maps"
	"os"
	"path/filepath"
	"slices"

	"github.com/hashicorp/hcl/v2"

	"github.com/etymon-nlp/etymon/engine/internal/config"
	"github.com/etymon-nlp/etymon/engine/internal/history"
	"github.com/etymon-nlp/etymon/engine/internal/redact"
	"github.com/etymon-nlp/etymon/engine/internal/schedule"
	"github.com/etymon-nlp/etymon/internal/langproxy"
	"github.com/etymon-nlp/etymon/sdk/lang"
)

// Outline is a valid workflow as far as it is known without running it.
type Outline struct {
	// Stages has the enabled instances, each after those that it needs. Those
	// that depend on results stand as one, with the key [*].
	Stages []StageRecord `json:"stages"`
	// Packs has the codes of the user's language packs, whose examples passed.
	Packs []string `json:"packs,omitempty"`
	// Accuracy has, by code, how well the packs that name a list of
	// pronunciations would read its words without it.
	Accuracy map[string]lang.Accuracy `json:"accuracy,omitempty"`
	Warnings []string                 `json:"warnings,omitempty"`
}

// Check finds every mistake that can be found without running a stage, and runs
// the examples of the user's languages. It also takes a pack, or a folder with
// only packs. A mistake is a [*Problems].
func (e *Engine) Check(ctx context.Context, req Request) (*Outline, error) {
	location, _ := locate(req.Workflow)
	if _, err := os.Stat(filepath.Join(location, packsFolder)); isPack(location) || (err == nil && !hasWorkflow(location)) {
		return e.checkPacks(ctx, location)
	}
	l := e.newLoaded()
	defer l.close()
	if err := e.load(ctx, l, req); err != nil {
		return nil, err
	}
	if err := l.invalid(l.checkPluginLanguages(ctx)); err != nil {
		return nil, err
	}
	g, err := l.build(req.Targets)
	if err != nil {
		return nil, err
	}
	stages := g.Stages()
	outline := &Outline{Stages: []StageRecord{}, Packs: l.packs(), Warnings: l.warnings(stages)}
	for _, s := range stages {
		l.secrets.FindIn(s.Call.Settings)
		outline.Stages = append(outline.Stages, schedule.Outline(s))
	}
	if err := l.measurePacks(outline); err != nil {
		return nil, err
	}
	return redact.Copy(l.secrets, outline)
}

// checkPluginLanguages runs the examples of the languages in the user's plugins.
func (l *loaded) checkPluginLanguages(ctx context.Context) (diags hcl.Diagnostics) {
	var opener langproxy.Opener
	defer opener.Close()
	for _, code := range slices.Sorted(maps.Keys(l.catalog.Languages)) {
		plugin := l.catalog.Languages[code].Plugin
		if plugin == nil || plugin.Name == "" {
			continue
		}
		language, err := openIn(ctx, &opener, plugin, code)
		if checker, ok := language.(lang.Checker); ok && err == nil {
			err = checker.Check()
		}
		if err != nil {
			diags = diags.Extend(config.Errorf(hcl.Range{}, "Failed examples in "+plugin.String(), "%v", err))
		}
	}
	return diags
}

func hasWorkflow(dir string) bool {
	_, _, err := config.Disk(noFiles{}, nil)("", dir)
	return err == nil && !isPack(dir)
}

// loadPacks loads the pack at dir, or else those in its folder of packs.
func (e *Engine) loadPacks(ctx context.Context, dir string) (*loaded, hcl.Diagnostics, error) {
	l := e.newLoaded()
	err := e.describe(ctx, l)
	if isPack(dir) {
		return l, l.addPack(os.DirFS(dir), dir), err
	}
	return l, l.addPacks(filepath.Join(dir, packsFolder)), err
}

func (e *Engine) checkPacks(ctx context.Context, dir string) (*Outline, error) {
	l, diags, err := e.loadPacks(ctx, dir)
	defer l.close()
	if err == nil {
		err = l.invalid(diags.Extend(l.checkPacks()))
	}
	if err != nil {
		return nil, err
	}
	outline := &Outline{Stages: []StageRecord{}, Packs: l.packs()}
	return outline, l.measurePacks(outline)
}

func (l *loaded) measurePacks(outline *Outline) error {
	outline.Accuracy = map[string]lang.Accuracy{}
	for _, code := range outline.Packs {
		accuracy, err := l.catalog.Languages[code].Pack.Accuracy()
		if err != nil {
			return err
		}
		if accuracy.Words > 0 {
			outline.Accuracy[code] = accuracy
		}
	}
	return nil
}

func (l *loaded) packs() []string {
	return slices.DeleteFunc(slices.Sorted(maps.Keys(l.catalog.Languages)), func(code string) bool { return l.catalog.Languages[code].Pack == nil })
}

// Edge leads from a stage to one that needs it.
type Edge = history.Edge

// Edges returns the edges between the stages of an outline or a record.
func Edges(stages []StageRecord) []Edge { return history.Edges(stages) }
