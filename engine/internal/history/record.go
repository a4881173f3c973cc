// Package history records runs, and finds and compares the records.
package history

import (
	"encoding/json"
	"time"

	"github.com/zclconf/go-cty/cty"

	"github.com/etymon-nlp/etymon/engine/internal/cache"
	"github.com/etymon-nlp/etymon/engine/internal/redact"
	"github.com/etymon-nlp/etymon/engine/internal/sheet"
	"github.com/etymon-nlp/etymon/internal/identity"
	"github.com/etymon-nlp/etymon/internal/wire"
)

// FormatVersion is the version of a Record.
const FormatVersion = 1

// Status is how a stage or a run ended.
type Status string

// A stage ran, was cached, failed, or was skipped because something that it
// needs failed. A run succeeded, failed or was interrupted.
const (
	Ran         Status = "ran"
	Cached      Status = "cached"
	Failed      Status = "failed"
	Skipped     Status = "skipped"
	Succeeded   Status = "succeeded"
	Interrupted Status = "interrupted"
)

// Record is one run: what it was given, what it did and what it made.
type Record struct {
	Version int    `json:"version"`
	ID      string `json:"id"`
	// Workflow is the last part of the workflow's location.
	Workflow string    `json:"workflow"`
	Status   Status    `json:"status"`
	Started  time.Time `json:"started"`
	Seconds  float64   `json:"seconds"`
	Etymon   string    `json:"etymon"`
	Machine  string    `json:"machine"`
	// ReplayOf is the run that this one repeated, if any.
	ReplayOf string   `json:"replay_of,omitempty"`
	Targets  []string `json:"targets,omitempty"`
	// Stages has each instance after those that it needs.
	Stages   []Stage  `json:"stages"`
	Outputs  []Output `json:"outputs"`
	Warnings []string `json:"warnings,omitempty"`
	// Errors has those that are no stage's own.
	Errors []string `json:"errors,omitempty"`
	// Secrets has what to withhold wherever the run is shown.
	Secrets []redact.Secret `json:"secrets,omitempty"`
	// LeftOut has the files of the outputs that an export was made without.
	LeftOut []cache.Digest `json:"left_out,omitempty"`
	Snapshot
}

// Stage is what became of one instance.
type Stage struct {
	Address string `json:"address"`
	// Block is the address without the instance's own key.
	Block  string       `json:"block"`
	Type   string       `json:"type"`
	Status Status       `json:"status,omitempty"`
	Key    cache.Digest `json:"key,omitempty"`
	// Seconds is how long the stage took when it ran, in this run or an earlier one.
	Seconds float64 `json:"seconds"`
	// Needs has the instances whose artefacts it takes, and After the blocks
	// whose small values decide its arguments. There [*] stands for every key of a
	// module; records of earlier releases list each.
	Needs    []string                   `json:"needs,omitempty"`
	After    []string                   `json:"after,omitempty"`
	Settings map[string]json.RawMessage `json:"settings,omitempty"`
	Files    map[string]cache.Digest    `json:"files,omitempty"`
	Values   map[string]json.RawMessage `json:"values,omitempty"`
	Notes    []wire.Note                `json:"notes,omitempty"`
	Log      cache.Digest               `json:"log,omitempty"`
	Error    string                     `json:"error,omitempty"`
	cache.Footprint
}

// Result returns what the stage made.
func (s Stage) Result(machine string) cache.Result {
	return cache.Result{
		Version: cache.FormatVersion, Files: s.Files, Values: s.Values, Notes: s.Notes, Log: s.Log,
		Seconds: s.Seconds, Machine: machine, Footprint: s.Footprint,
	}
}

// HasResult reports whether the stage ran or was cached.
func (s Stage) HasResult() bool { return s.Status == Ran || s.Status == Cached }

// Output is one of the workflow's outputs.
type Output struct {
	Name        string `json:"name"`
	Description string `json:"description,omitempty"`
	// Value is the output, unless it is one file or table. A file inside it stands as its name.
	Value  json.RawMessage `json:"value,omitempty"`
	Files  []File          `json:"files,omitempty"`
	Tables []Table         `json:"tables,omitempty"`
	// Folders has the archives that some of the files were taken from.
	Folders []File `json:"folders,omitempty"`
}

// File is a file of the output folder.
type File struct {
	Name   string       `json:"name"`
	Digest cache.Digest `json:"digest"`
	Kind   string       `json:"kind,omitempty"`
}

// Table is a table of the output folder, under its files' name without the ending.
type Table struct {
	Name string `json:"name"`
	*sheet.Table
}

// Snapshot is all that a run read, so that it can be replayed when the
// originals have changed. Files are found by site, not by path.
type Snapshot struct {
	Variables map[string]json.RawMessage `json:"variables"`
	// Types has the types of those that JSON would change, such as a set.
	Types map[string]cty.Type `json:"variable_types,omitempty"`
	// Paths has the folders and relative paths that evaluation made absolute.
	Paths map[string]string `json:"paths,omitempty"`
	// Modules has the HCL files of the workflow (site "") and of each module block.
	Modules map[string][]Source `json:"modules"`
	// Sources has the input files, by the argument or data block that names them.
	Sources map[string]Source `json:"sources"`
	// Packs has the user's language packs, by code.
	Packs map[string]Source `json:"packs,omitempty"`
	// Lexicons has what the catalogue held for each language that the workflow asked about.
	Lexicons map[string][]cache.Digest `json:"lexicons,omitempty"`
	// Plugins has the plugins by name; the built-in one is "".
	Plugins map[string]Plugin `json:"plugins"`
	// Parts has the built-in stages and languages that were keyed by their own code.
	Parts map[string]Code `json:"parts,omitempty"`
}

// WithHidden ends the site of a folder that was read with its hidden files.
const WithHidden = `["with hidden files"]`

// Source is a file that a run read.
type Source struct {
	// Name is how the user knew it.
	Name   string       `json:"name"`
	Digest cache.Digest `json:"digest"`
	Folder bool         `json:"folder,omitempty"`
	// Program marks one that was found in PATH, of which no copy is kept.
	Program bool `json:"program,omitempty"`
}

// Plugin is a plugin that a run used.
type Plugin struct {
	Digest cache.Digest `json:"digest"`
	// Schema is that of an outside plugin, so that replaying need not start it.
	Schema *wire.Schema `json:"schema,omitempty"`
}

// Code is what stands in a key for the code of a stage or a language.
type Code struct {
	Digest cache.Digest `json:"digest"`
	// Contract is set if the stage keeps its identity when it gains a setting.
	Contract bool `json:"contract,omitempty"`
}

// Code returns what stood in the run's keys for a part of a plugin.
func (s *Snapshot) Code(plugin string, part identity.Part) Code {
	if code, ok := s.Parts[part.String()]; ok && plugin == "" {
		return code
	}
	return Code{Digest: s.Plugins[plugin].Digest}
}

// ShortID abbreviates a run's id by its random end.
func ShortID(id string) string { return id[max(0, len(id)-8):] }

// Count returns how many stages ended with a status.
func (r *Record) Count(status Status) (n int) {
	for _, s := range r.Stages {
		if s.Status == status {
			n++
		}
	}
	return n
}

// AllSources lists every file that the run read, plugins aside.
func (s *Snapshot) AllSources() (all []Source) {
	for _, files := range s.Modules {
		all = append(all, files...)
	}
	for _, sources := range []map[string]Source{s.Sources, s.Packs} {
		for _, source := range sources {
			all = append(all, source)
		}
	}
	return all
}

// TableKind is the Kind of the files that a Table is written to.
const TableKind = "results table"
