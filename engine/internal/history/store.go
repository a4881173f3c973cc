package history

import (
	"encoding/json"
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/etymon-nlp/etymon/engine/internal/cache"
)

// Decode reads a record, as the history or run.json holds it.
func Decode(encoded []byte) (*Record, error) {
	var r Record
	if err := json.Unmarshal(encoded, &r); err != nil {
		return nil, fmt.Errorf("the run's record is damaged: %w", err)
	}
	if r.Version != FormatVersion {
		return nil, errors.New("a later release of etymon recorded this run; upgrade to read it")
	}
	return &r, nil
}

// Load returns a run's full record.
func Load(c *cache.Cache, run cache.Run) (*Record, error) {
	encoded, err := c.Read(run.Record)
	if err != nil {
		return nil, fmt.Errorf("run %s: %w", ShortID(run.ID), err)
	}
	return Decode(encoded)
}

// BelongsTo reports whether a run was started in a folder, or ran the workflow there.
func BelongsTo(run cache.Run, project string) bool {
	return run.Project == project || run.Location == project || (filepath.Ext(run.Location) == ".hcl" && filepath.Dir(run.Location) == project)
}

// ErrNoRun is wrapped by the error for a name that picks no run.
var ErrNoRun = errors.New("`etymon runs` lists the runs")

// Find returns the run that a name picks: its id, the start or end of its id,
// "latest" or "latest~N". The latest is that of the project, if it has any.
func Find(c *cache.Cache, name, project string) (cache.Run, error) {
	runs, err := c.Runs()
	if err != nil {
		return cache.Run{}, err
	}
	return Pick(runs, name, project)
}

// Pick is [Find] among the given runs, newest first, which it may overwrite.
func Pick(runs []cache.Run, name, project string) (cache.Run, error) {
	if back, ok := strings.CutPrefix(name, "latest"); ok {
		if own := slices.DeleteFunc(slices.Clone(runs), func(r cache.Run) bool { return !BelongsTo(r, project) }); len(own) > 0 {
			runs = own
		}
		n, err := strconv.Atoi(strings.TrimPrefix(back, "~"))
		if (err != nil && back != "") || n < 0 || n >= len(runs) {
			return cache.Run{}, fmt.Errorf("there is no run %s among the %d so far; %w", name, len(runs), ErrNoRun)
		}
		return runs[n], nil
	}
	runs = slices.DeleteFunc(runs, func(r cache.Run) bool {
		return name == "" || (!strings.HasPrefix(r.ID, name) && !strings.HasSuffix(r.ID, name))
	})
	if len(runs) != 1 {
		return cache.Run{}, fmt.Errorf("%d runs match %q; %w", len(runs), name, ErrNoRun)
	}
	return runs[0], nil
}
