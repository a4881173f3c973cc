package engine

import (
	"encoding/json"
	"fmt"
	"io"
	"maps"
	"slices"
	"strings"

	"github.com/hashicorp/hcl/v2"

	"github.com/etymon-nlp/etymon/engine/internal/cache"
	"github.com/etymon-nlp/etymon/engine/internal/config"
	"github.com/etymon-nlp/etymon/engine/internal/graph"
	"github.com/etymon-nlp/etymon/engine/internal/history"
	"github.com/etymon-nlp/etymon/engine/internal/suggest"
	"github.com/etymon-nlp/etymon/sdk/data"
)

// Latest names the newest run of the working directory.
const Latest = "latest"

// ErrNoRun is wrapped by the error for a name that picks no run.
var ErrNoRun = history.ErrNoRun

// Runs lists the recorded runs, newest first: those of the working directory,
// or those of all.
func (e *Engine) Runs(all bool) ([]RunSummary, error) {
	c, err := e.cache()
	if err != nil {
		return nil, err
	}
	runs, err := c.Runs()
	return slices.DeleteFunc(runs, func(r RunSummary) bool { return !all && !history.BelongsTo(r, e.project) }), err
}

// Evaluation reads one of a run's output files if it holds scores.
func (e *Engine) Evaluation(file history.File) (data.Evaluation, bool) {
	c, err := e.cache()
	if err != nil {
		return data.Evaluation{}, false
	}
	return history.Evaluation(c, file)
}

// Shown is what stands at an address. One of its fields is set.
type Shown struct {
	// Content is a file or a log. The caller closes it.
	Content io.ReadCloser
	Value   json.RawMessage
	Stage   *StageRecord
}

// showable is a Shown whose file has not been opened.
type showable struct {
	digest cache.Digest
	isLog  bool
	Shown
}

// Show returns an output, a data block's file, a stage, or a stage's artefact,
// value or log, as a recorded run had it.
func (e *Engine) Show(run, address string) (Shown, error) {
	c, _, record, err := e.recorded(run)
	if err != nil {
		return Shown{}, err
	}
	secrets := history.Withheld(record)
	record, err = record.Without(secrets)
	if err != nil {
		return Shown{}, err
	}
	book := addressBook(record)
	for _, known := range slices.Sorted(maps.Keys(book)) {
		if plain := graph.Plain(known); plain != graph.Plain(address) && plain != "output."+graph.Plain(address) {
			continue
		}
		found := book[known]
		if found.digest != "" {
			found.Content, err = c.Open(found.digest)
			if err != nil {
				err = fmt.Errorf("%w; `etymon rerun %s --verify` makes it again, and --remote may name a shared cache that has it", err, ShortID(record.ID))
			}
		}
		if found.isLog && err == nil { // it may have been kept before a value was known to be secret
			found.Content = struct {
				io.Reader
				io.Closer
			}{secrets.Reader(found.Content), found.Content}
		}
		return found.Shown, err
	}
	known := slices.Collect(maps.Keys(book))
	hint := suggest.Hint(address, known)
	if _, near := suggest.Closest(address, known); !near {
		if inside := slices.DeleteFunc(slices.Clone(known), func(k string) bool { return !strings.Contains(graph.Plain(k), graph.Plain(address)) }); len(inside) > 0 {
			known = inside
		}
		hint = suggest.Hint("output."+address, known)
	}
	return Shown{}, newProblems(config.Errorf(hcl.Range{}, "Unknown address", "Run %s of %s has nothing at %s.%s", ShortID(record.ID), record.Workflow, address, hint), nil, secrets, true)
}

func addressBook(record *Record) map[string]showable {
	book := map[string]showable{}
	for site, source := range record.Sources {
		if strings.HasPrefix(site, "data.") || strings.Contains(site, ".data.") {
			book[site] = showable{digest: source.Digest}
		}
	}
	for i, s := range record.Stages {
		book[s.Address] = showable{Shown: Shown{Stage: &record.Stages[i]}}
		if s.Log != "" {
			book[s.Address+".log"] = showable{digest: s.Log, isLog: true}
		}
		for slot, digest := range s.Files {
			book[s.Address+"."+slot] = showable{digest: digest}
		}
		for name, value := range s.Values {
			book[s.Address+"."+name] = showable{Shown: Shown{Value: value}}
		}
	}
	for _, out := range record.Outputs {
		for _, file := range out.Files {
			book["output."+file.Name] = showable{digest: file.Digest}
		}
		book["output."+out.Name] = (showable{Shown: Shown{Value: out.Value}})
		if out.Value == nil && len(out.Files) > 0 {
			book["output."+out.Name] = showable{digest: out.Files[0].Digest}
		}
	}
	return book
}
