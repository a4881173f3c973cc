package engine

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"github.com/etymon-nlp/etymon/engine/internal/bundle"
	"github.com/etymon-nlp/etymon/engine/internal/config"
)

// Project is a recorded run that has been written out to be edited.
type Project = bundle.Project

// Unpack writes a recorded run's workflow, packs and inputs to a folder that is new or
// empty. The variables have their recorded values as defaults, so a run there
// needs no flags, and finds the recorded results. It starts no program of the run's.
func (e *Engine) Unpack(ctx context.Context, name, dir string) (*Project, error) {
	if entries, err := os.ReadDir(dir); len(entries) > 0 || (err != nil && !os.IsNotExist(err)) {
		return nil, fmt.Errorf("%s exists and is not an empty folder; choose another name", dir)
	}
	c, run, record, err := e.recorded(name)
	if err != nil {
		return nil, err
	}
	// Only evaluation tells where the workflow looks for each file. So it is
	// replayed as if it lay in a folder, and says which paths it comes to.
	layout, read := bundle.NewLayout(record), recordedModules(c, record)
	l := e.newLoaded()
	defer l.close()
	l.env.Place = layout.Place
	err = e.loadRecorded(ctx, l, c, run, record, func(site, location string) ([]config.File, string, error) {
		files, _, err := read(site, location)
		if err != nil || (site != "" && strings.HasPrefix(location, config.BuiltinPrefix)) {
			return files, "", err
		}
		return files, layout.AddModule(site, location, files), nil
	}, "")
	if err != nil {
		return nil, err
	}
	if _, err := e.walk(ctx, l, Request{Observer: silent{}}, passOptions{dryRun: true, trustResults: true}); err != nil {
		return nil, err
	}
	return layout.Write(c, l.workflow.Root, filepath.Clean(dir))
}
