package wire

import (
	"fmt"
	"io/fs"
	"strconv"
)

// Read is a stage's use of a file that is none of its inputs.
type Read struct {
	// Path is absolute, except for [Ran].
	Path RawPath `json:"path"`
	Use  Use     `json:"use"`
	// Stamp is the [Stamp] of the regular file that the stage found there, if any.
	Stamp string `json:"stamp,omitempty"`
}

// Use says how much of a path a result may depend on.
type Use string

const (
	// Examined is for what is at a path, if anything, and Opened for a file's content.
	Examined Use = "examined"
	Opened   Use = "opened"
	// Listed is for the names in a folder. Searched is for one in which an
	// interpreter looks for modules, where only files like those that it opened matter.
	Listed   Use = "listed"
	Searched Use = "searched"
	// Ran is for the program that PATH has under a name.
	Ran Use = "ran"
)

// Stamp returns what a write to a file changes on every machine that can see it.
func Stamp(info fs.FileInfo) string { return fmt.Sprint(info.Size(), info.ModTime().UnixNano()) }

// RawPath is a path that survives JSON even if it is not UTF-8.
type RawPath string

// MarshalText implements [encoding.TextMarshaler].
func (p RawPath) MarshalText() ([]byte, error) { return strconv.AppendQuote(nil, string(p)), nil }

// UnmarshalText implements [encoding.TextUnmarshaler].
func (p *RawPath) UnmarshalText(text []byte) error {
	path, err := strconv.Unquote(string(text))
	*p = RawPath(path)
	return err
}
