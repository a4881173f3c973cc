package sdk

import (
	"io/fs"

	"github.com/etymon-nlp/etymon/internal/wire"
)

// Use says how much of a path a stage's result depends on.
type Use = wire.Use

const (
	// Examined is for what is at a path, if anything.
	Examined = wire.Examined
	// Opened is for a file's content.
	Opened = wire.Opened
	// Listed is for the names in a folder.
	Listed = wire.Listed
	// Searched is for a folder of modules. Of its names, only those count that end
	// as the files do that the stage used there.
	Searched = wire.Searched
	// Ran is for the program that PATH has under a name.
	Ran = wire.Ran
)

// DependsOn declares that the stage used an absolute path that is none of its inputs,
// so that it reruns when that changes. Found is what the stage found there, or nil.
// If that is a file and it has changed by the stage's end, the result is not cached.
func (c *Context) DependsOn(path string, use Use, found fs.FileInfo) {
	read := wire.Read{Path: wire.RawPath(path), Use: use}
	if found != nil && found.Mode().IsRegular() {
		read.Stamp = wire.Stamp(found)
	}
	c.job.Read(read)
}
