package engine

import (
	"archive/zip"
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"strings"
	"sync"

	"github.com/hashicorp/hcl/v2"
	"github.com/zclconf/go-cty/cty/convert"
	ctyjson "github.com/zclconf/go-cty/cty/json"

	"github.com/etymon-nlp/etymon/engine/internal/cache"
	"github.com/etymon-nlp/etymon/engine/internal/config"
	"github.com/etymon-nlp/etymon/engine/internal/graph"
	"github.com/etymon-nlp/etymon/engine/internal/history"
	"github.com/etymon-nlp/etymon/engine/internal/host"
	"github.com/etymon-nlp/etymon/engine/internal/supply"
	"github.com/etymon-nlp/etymon/internal/platform"
)

// Rerun replays a recorded run from the cache's copies of its workflow and
// inputs. Of req, it ignores Workflow, Vars and VarFiles.
func (e *Engine) Rerun(ctx context.Context, name string, req Request) (*Result, error) {
	c, run, record, err := e.recorded(name)
	if err != nil {
		return nil, err
	}
	l := e.newLoaded()
	defer l.close()
	if err := e.loadRecorded(ctx, l, c, run, record, recordedModules(c, record), req.Mirror); err != nil {
		return nil, err
	}
	if req.Targets == nil {
		req.Targets = record.Targets
	}
	return e.runRedacted(ctx, l, req)
}

func (e *Engine) loadRecorded(ctx context.Context, l *loaded, c *cache.Cache, run cache.Run, record *Record, read config.Reader, mirror string) error {
	l.location, l.name, l.replay, l.env.Replay = run.Location, record.Workflow, record, true
	l.env.Paths, l.catalog.RecordedLexicons = record.Paths, record.Lexicons
	var diags hcl.Diagnostics
	l.workflow, diags = config.Load("", read)
	if err := e.describe(ctx, l); err != nil {
		return err
	}
	if !diags.HasErrors() {
		diags = l.restore(ctx, supply.New(c, supply.Options{Replay: &record.Snapshot, Mirror: mirror}), c)
	}
	if diags.HasErrors() {
		return l.invalid(diags)
	}
	return nil
}

// recorded finds a run by name. The cache takes any of its files that it lacks from the remote.
func (e *Engine) recorded(name string) (c *cache.Cache, run cache.Run, record *Record, err error) {
	c, shared, err := e.connect(context.Background())
	if err != nil {
		return nil, run, nil, err
	}
	c = shared.Behind(c)
	run, err = history.Find(c, name, e.project)
	if err != nil {
		return nil, run, nil, err
	}
	record, err = history.Load(c, run)
	return c, run, record, err
}

func recordedModules(c *cache.Cache, record *Record) config.Reader {
	return func(site, _ string) (files []config.File, dir string, err error) {
		if len(record.Modules[site]) == 0 {
			return nil, "", fmt.Errorf("the record lacks the files of %q", site)
		}
		for _, source := range record.Modules[site] {
			content, err := c.Read(source.Digest)
			if err != nil {
				return nil, "", err
			}
			files = append(files, config.File{Name: source.Name, Content: content})
		}
		return files, "", nil
	}
}

// restore brings back a recorded run's plugins, packs and variables.
func (l *loaded) restore(ctx context.Context, files *supply.Supply, c *cache.Cache) hcl.Diagnostics {
	diags := l.addPlugins(ctx, func(ctx context.Context, block *config.Plugin, _ string) (*host.Plugin, error) {
		recorded := l.replay.Plugins[block.Name]
		if recorded.Schema == nil {
			return nil, fmt.Errorf("the record lacks the plugin %q", block.Name)
		}
		return &host.Plugin{Name: block.Name, Timeout: block.Timeout, Schema: *recorded.Schema, Locate: sync.OnceValues(func() (cache.Input, error) {
			path, err := files.Path(ctx, history.Source{Name: block.Path, Digest: recorded.Digest}, nil)
			if err != nil {
				return cache.Input{}, err
			}
			path, err = c.Named(path, "plugin"+platform.ProgramSuffix)
			if err != nil {
				return cache.Input{}, err
			}
			return cache.Look(path)
		})}, nil
	})
	for _, code := range slices.Sorted(maps.Keys(l.replay.Packs)) {
		var archive *zip.Reader
		content, err := c.Read(l.replay.Packs[code].Digest)
		if err == nil {
			archive, err = zip.NewReader(bytes.NewReader(content), int64(len(content)))
		}
		if err != nil {
			return config.Errorf(hcl.Range{}, "Cannot restore the language pack "+code, "%s", graph.Sentence(err))
		}
		diags = diags.Extend(l.addPack(archive, ""))
		l.catalog.Keep(code)
	}
	for site := range l.replay.Sources {
		for key := range strings.SplitSeq(site, `"`) {
			l.catalog.Keep(key)
		}
	}
	l.env.Given = map[string]config.Given{}
	for name, encoded := range l.replay.Variables {
		var value ctyjson.SimpleJSONValue
		err := json.Unmarshal(encoded, &value)
		if t, ok := l.replay.Types[name]; ok && err == nil {
			value.Value, err = convert.Convert(value.Value, t)
		}
		if err != nil {
			return config.Errorf(hcl.Range{}, "Cannot restore the variable "+name, "%s", graph.Sentence(err))
		}
		l.env.Given[name] = config.Given{Value: value.Value}
	}
	if diags.HasErrors() {
		return diags
	}
	return graph.Validate(l.workflow.Root, l.env)
}
