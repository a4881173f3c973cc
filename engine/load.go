package engine

import (
	"cmp"
	"context"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"github.com/hashicorp/hcl/v2"

	"github.com/etymon-nlp/etymon/engine/internal/cache"
	"github.com/etymon-nlp/etymon/engine/internal/catalog"
	"github.com/etymon-nlp/etymon/engine/internal/config"
	"github.com/etymon-nlp/etymon/engine/internal/funcs"
	"github.com/etymon-nlp/etymon/engine/internal/graph"
	"github.com/etymon-nlp/etymon/engine/internal/history"
	"github.com/etymon-nlp/etymon/engine/internal/host"
	"github.com/etymon-nlp/etymon/engine/internal/redact"
	"github.com/etymon-nlp/etymon/engine/internal/remote"
	"github.com/etymon-nlp/etymon/sdk"
)

// packsFolder, beside a workflow, holds the user's language packs.
const packsFolder = "languages"

// loaded is a workflow with its plugins and languages, ready to be evaluated.
type loaded struct {
	remote         *remote.Remote // nil if there is none
	location, name string
	workflow       *config.Workflow
	catalog        *catalog.Catalog
	builtin        *host.Plugin
	env            graph.Env
	secrets        *redact.Set
	// replay is the run that it was loaded from, if any.
	replay *history.Record
	// aside is the work that is done beside the run, and must end before it.
	aside sync.WaitGroup
}

func (l *loaded) close() {
	l.aside.Wait()
	l.builtin.Close() // the catalog may not have it
	l.catalog.Close()
}

func (l *loaded) invalid(diags hcl.Diagnostics) error {
	var files map[string]*hcl.File
	if l.workflow != nil {
		files = l.workflow.Parsed
	}
	return newProblems(diags, files, l.secrets, true)
}

// locate turns a workflow as the user names it into its location and name.
func locate(workflow string) (location, name string) {
	location = config.Resolve("", workflow)
	if slashed := filepath.ToSlash(filepath.Clean(workflow)); strings.HasPrefix(filepath.ToSlash(workflow), config.BuiltinPrefix) {
		location = slashed
	}
	return location, strings.TrimSuffix(filepath.Base(location), ".hcl")
}

// newLoaded begins loading with the built-in plugin. The caller closes the result.
func (e *Engine) newLoaded() *loaded {
	l := &loaded{catalog: catalog.New(e.options.Languages), secrets: &redact.Set{}}
	l.catalog.Models = e.options.Models
	languages := funcs.Languages{Code: l.catalog.Code, Lexicons: l.lexiconFiles, Catalogue: l.catalog.WithLexicons}
	l.env = graph.Env{Stages: l.catalog.Stages, Functions: funcs.All(languages), Language: l.catalog.Code, Secrets: l.secrets}
	executable, err := cache.Look(e.options.Executable)
	l.builtin = &host.Plugin{Locate: func() (cache.Input, error) { return executable, err }}
	if err == nil {
		l.builtin.Source = e.source.of(executable)
	}
	l.builtin.Digest = sync.OnceValues(func() (cache.Digest, error) {
		c, unopened := e.cache()
		if err := cmp.Or(err, unopened); err != nil {
			return "", err
		}
		return c.Hash(executable)
	})
	return l
}

// describe adds the built-in plugin to the catalog. Once there is a workflow, the
// stage types that it does not use may have only their names.
func (e *Engine) describe(ctx context.Context, l *loaded) (err error) {
	l.findSecrets()
	wanted := func(string) bool { return true }
	if l.workflow != nil && l.workflow.Root != nil {
		l.followSecrets()
		used := map[string]bool{}
		l.workflow.Root.Walk(func(m *config.Module) {
			for _, block := range m.Blocks {
				used[block.StageType] = true
			}
		})
		wanted = func(stage string) bool { return used[stage] }
	}
	if e.options.Parts == nil {
		err = l.builtin.Describe(ctx)
	} else {
		l.builtin.Schema, err = sdk.Describe(wanted, e.options.Parts...)
	}
	if err != nil {
		return err
	}
	return l.catalog.AddPlugin(l.builtin)
}

// load reads a workflow from the disk.
func (e *Engine) load(ctx context.Context, l *loaded, req Request) error {
	varFiles := make([]string, len(req.VarFiles))
	for i, file := range req.VarFiles {
		varFiles[i] = config.Resolve("", file)
	}
	var diags hcl.Diagnostics
	l.location, l.name = locate(req.Workflow)
	l.workflow, diags = config.Load(l.location, config.Disk(e.options.Workflows, varFiles))
	if err := e.describe(ctx, l); err != nil {
		return err
	}
	root := l.workflow.Root
	if root == nil {
		return l.invalid(diags)
	}
	// Go on past a misspelt reference, so that all the mistakes come at once.
	more := l.addPlugins(ctx, diskPlugin)
	if !more.HasErrors() {
		more = graph.Validate(root, l.env)
	}
	diags = slices.Concat(diags, more, l.addPacks(config.Resolve(root.Dir, packsFolder)), l.checkPacks())
	l.env.Given, more = l.workflow.Values(varFiles, req.Vars, req.Append, l.env.Functions)
	return l.invalid(diags.Extend(more))
}

// pluginFinder makes the plugin of a block, with its schema.
type pluginFinder func(ctx context.Context, block *config.Plugin, dir string) (*host.Plugin, error)

func diskPlugin(ctx context.Context, block *config.Plugin, dir string) (*host.Plugin, error) {
	p := &host.Plugin{Name: block.Name, Timeout: block.Timeout}
	path, info, err := config.Find(config.Resolve(dir, block.Path))
	if err != nil || !info.Mode().IsRegular() {
		return nil, fmt.Errorf("%s is missing: there is no executable at %s. Build it there with `go build -o %s`, or correct the path", p, config.Display(path), block.Path)
	}
	executable, err := cache.Look(path)
	p.Locate = func() (cache.Input, error) { return executable, err }
	return p, p.Describe(ctx)
}

func (l *loaded) addPlugins(ctx context.Context, find pluginFinder) (diags hcl.Diagnostics) {
	paths := map[string]string{}
	l.workflow.Root.Walk(func(m *config.Module) {
		for _, block := range m.Plugins {
			path := config.Resolve(m.Dir, block.Path)
			if earlier, ok := paths[block.Name]; ok {
				if earlier != path && l.replay == nil {
					diags = diags.Extend(config.Errorf(block.Range, "Name used twice", "Another plugin block called %q has another path.", block.Name))
				}
				continue
			}
			paths[block.Name] = path
			p, err := find(ctx, block, m.Dir)
			if err == nil {
				err = l.catalog.AddPlugin(p)
			}
			if err != nil {
				diags = diags.Extend(config.Errorf(block.Range, "Cannot load the plugin", "%s", graph.Sentence(err)))
			}
		}
	})
	return diags
}

func isPack(dir string) bool {
	_, err := os.Stat(filepath.Join(dir, catalog.PackFile))
	return err == nil
}

func (l *loaded) addPacks(folder string) (diags hcl.Diagnostics) {
	entries, _ := os.ReadDir(folder) // most workflows have no such folder
	for _, entry := range entries {
		if dir := filepath.Join(folder, entry.Name()); isPack(dir) {
			diags = diags.Extend(l.addPack(os.DirFS(dir), dir))
		}
	}
	return diags
}

func (l *loaded) addPack(files fs.FS, dir string) hcl.Diagnostics {
	if err := l.catalog.AddPack(files, dir); err != nil {
		return config.Errorf(hcl.Range{}, "Invalid language pack "+config.Display(dir), "%v", err)
	}
	return nil
}

// checkPacks runs the examples of the user's packs.
func (l *loaded) checkPacks() (diags hcl.Diagnostics) {
	for _, code := range slices.Sorted(maps.Keys(l.catalog.Languages)) {
		if language := l.catalog.Languages[code]; language.Pack != nil {
			if err := language.Pack.Check(); err != nil {
				diags = diags.Extend(config.Errorf(hcl.Range{}, "Failed examples in the language pack "+config.Display(language.Dir), "%v", err))
			}
		}
	}
	return diags
}

// build evaluates the workflow as far as that needs no stage.
func (l *loaded) build(targets []string) (*graph.Graph, error) {
	g, diags := graph.Build(l.workflow.Root, l.env)
	if !diags.HasErrors() {
		diags = g.CheckTargets(targets)
	}
	return g, l.invalid(diags)
}

// warnings tells of the languages in use that have no pack.
func (l *loaded) warnings(stages []*graph.Stage) (all []string) {
	codes := map[string]bool{}
	for _, s := range stages {
		for _, in := range s.Call.Inputs {
			codes[in.Language] = true
		}
	}
	delete(codes, "")
	if warning := l.catalog.Warning(slices.Sorted(maps.Keys(codes))...); warning != "" {
		all = append(all, warning)
	}
	return all
}
