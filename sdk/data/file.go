// Package data holds the artefact types that stages exchange, and their file
// formats.
//
// An artefact is a file with a kind. To declare one, embed [File] in a struct
// and give it a Kind method. An input of any kind also accepts a path to a
// user's own file, so every reader here takes files as people save them.
package data

import "fmt"

// Kind says what an artefact holds, so that a wrong connection between two
// stages is found before either runs.
type Kind struct {
	Name string `json:"name"`
	// Version changes when a reader of the old format would misread the new.
	Version int `json:"version"`
	// Ext ends the name of the file in an output folder, as in ".tsv".
	Ext string `json:"ext,omitempty"`
	// Also lists the kinds of input that take this artefact besides its own.
	Also []Kind `json:"also,omitempty"`
}

// Fits reports whether an artefact of kind k may feed an input of kind want.
// The zero Kind is a file of unknown content: it fits, and takes, everything.
func (k Kind) Fits(want Kind) bool {
	if k.Name == "" || want.Name == "" || (k.Name == want.Name && k.Version == want.Version) {
		return true
	}
	for _, also := range k.Also {
		if also.Fits(want) {
			return true
		}
	}
	return false
}

// Artefact is implemented by [File] and by every type that embeds it.
type Artefact interface {
	Kind() Kind
	Given() bool
}

// File is an artefact of no particular kind. A stage reads its inputs at Path
// and must not change them; it writes each output to that output's Path.
type File struct {
	Path string `json:"path"`
	// Name is what the user calls the file. It is for error messages only: it
	// is not part of the cache key, so nothing a stage writes may depend on it.
	Name string `json:"name,omitempty"`
	// Folder is set when the user gave a folder. Path is then a zip archive.
	Folder  bool    `json:"folder,omitempty"`
	Options Options `json:"options,omitzero"`

	verbatim  bool
	signs     bool // it may list punctuation among its words
	running   bool // it is running text, and no table
	cutWords  bool // a line's first word may end within a character
	described *DescribedTable
	onWarning func(fault string)
}

// OnWarning returns the file with a function that its readers call for a fault
// that does not stop them. The fault is worded as the rest of a sentence about
// the file, and comes again at each reading. The SDK sets it on a user's own files.
func (f File) OnWarning(tell func(fault string)) File {
	f.onWarning = tell
	return f
}

const emptyFault = "is empty or has only headings"

func (f File) warn(fault string) {
	if f.onWarning != nil {
		f.onWarning(fault)
	}
}

// Options are the arguments of a data block that say how to read a file.
type Options struct {
	// Encoding is an IANA or WHATWG name, such as "windows-1251".
	Encoding string `json:"encoding,omitempty"`
	// Sheet names a worksheet of a workbook.
	Sheet string `json:"sheet,omitempty"`
	// Columns maps the name that a stage asks for to the file's own heading,
	// or to a column number that counts from 1.
	Columns map[string]string `json:"columns,omitempty"`
}

// Kind returns the zero Kind.
func (File) Kind() Kind { return Kind{} }

// Given reports whether an optional input was supplied.
func (f File) Given() bool { return f.Path != "" }

// Error is a fault in a file's content. The engine underlines the argument
// that supplied the file.
type Error struct {
	File File
	Line int // from 1; 0 when the fault is in the file as a whole
	Err  error
}

// Errorf returns an [*Error] at a line of f.
func (f File) Errorf(line int, format string, args ...any) error {
	return &Error{File: f, Line: line, Err: fmt.Errorf(format, args...)}
}

func (e *Error) Error() string {
	name := e.File.Name
	if name == "" {
		name = e.File.Path
	}
	if e.Line == 0 {
		return fmt.Sprintf("%s: %v", name, e.Err)
	}
	return fmt.Sprintf("%s:%d: %v", name, e.Line, e.Err)
}

func (e *Error) Unwrap() error { return e.Err }
