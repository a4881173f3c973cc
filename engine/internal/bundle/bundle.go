// Package bundle moves a run between caches as one file.
//
// The file is a zip archive. Its entry export.json gives the format and names
// the body, which holds the record and results. Each other entry is a file named
// by its digest. No name in it is ever used as a path.
package bundle

import (
	"github.com/etymon-nlp/etymon/engine/internal/cache"
	"github.com/etymon-nlp/etymon/engine/internal/history"
)

const (
	formatVersion = 1
	// IndexName is the entry that marks an archive as an export.
	IndexName   = "export.json"
	filesPrefix = "files/"
)

// index is the entry that describes the rest.
type index struct {
	Version int `json:"version"`
	// Digest names the body, so that damage to that shows too.
	Digest cache.Digest `json:"digest"`
}

// body is the file that the index names.
type body struct {
	Record  *history.Record               `json:"record"`
	Results map[cache.Digest]cache.Result `json:"results"`
	Items   []Item                        `json:"items"`
}

// Item is a file that belongs to the run.
type Item struct {
	// Role is "workflow", "pack", "input", "program", "plugin", "output",
	// "artefact" or "manifest".
	Role   string       `json:"role"`
	Name   string       `json:"name"`
	Digest cache.Digest `json:"digest"`
	Bytes  int64        `json:"bytes"`
	// LeftOut, unless empty, says why only the digest is there.
	LeftOut string `json:"left_out,omitempty"`
}

// Contents lists what an export holds.
type Contents struct {
	Run      string   `json:"run"`
	Workflow string   `json:"workflow"`
	Results  int      `json:"results"`
	Items    []Item   `json:"items"`
	Warnings []string `json:"warnings,omitempty"`
	// Project is the workflow's folder, if it was unpacked.
	Project string `json:"project,omitempty"`
}

func (b *body) contents() *Contents {
	return &Contents{Run: b.Record.ID, Workflow: b.Record.Workflow, Results: len(b.Results), Items: b.Items}
}
