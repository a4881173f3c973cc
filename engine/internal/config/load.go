package config

import (
	"fmt"
	"io"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"

	"github.com/etymon-nlp/etymon/engine/internal/suggest"
)

const (
	// BuiltinPrefix starts the location of a workflow that is part of the program.
	BuiltinPrefix = "builtin/"
	// VarFileSuffix marks a file of variable values, which is no part of a workflow.
	VarFileSuffix = ".vars.hcl"

	maxModules = 1000
	maxSize    = 8 * MaxFileSize // of all the modules' files
)

// File is the text of one file of a module.
type File struct {
	Name    string // as errors show it
	Content []byte
}

// Reader returns the files of the module at a location, and the folder that
// its paths count from. The site says which call asks: "" for the workflow
// itself, "module.a.module.b" for a module within a module.
type Reader func(site, location string) (files []File, dir string, err error)

// Workflow is a module with all that it calls.
type Workflow struct {
	Root *Module
	// Sources holds each module's files, by site.
	Sources map[string][]File
	// Parsed holds every file by name, for errors to quote.
	Parsed map[string]*hcl.File

	read Reader
	size int
}

// Load reads the workflow at a location: an absolute path or "builtin/NAME".
// The workflow is never nil, but is usable only if there are no errors.
func Load(location string, read Reader) (*Workflow, hcl.Diagnostics) {
	w := &Workflow{Sources: map[string][]File{}, Parsed: map[string]*hcl.File{}, read: read}
	var diags hcl.Diagnostics
	w.Root, diags = w.load("", []string{location}, hcl.Range{})
	return w, diags
}

// load reads the last module of a chain of calls.
func (w *Workflow) load(site string, chain []string, at hcl.Range) (*Module, hcl.Diagnostics) {
	location := chain[len(chain)-1]
	if len(w.Sources) >= maxModules {
		return nil, Errorf(at, "Too many modules", "A workflow has at most %d module blocks. One block with for_each counts once.", maxModules)
	}
	files, dir, err := w.read(site, location)
	if err != nil {
		return nil, Errorf(at, "Cannot read the workflow", "%v", err)
	}
	w.Sources[site] = files
	d := decoder{module: &Module{Dir: dir, byRef: map[Ref]*Block{}}}
	for _, file := range files {
		w.size += len(file.Content)
		if w.size > maxSize {
			return nil, Errorf(at, "Workflow too large", "A workflow's files, counted for each module block, hold at most %d MiB.", maxSize>>20)
		}
		parsed, diags := Parse(file.Name, file.Content)
		w.Parsed[file.Name], d.diags = parsed, d.diags.Extend(diags)
		if !diags.HasErrors() {
			d.file(parsed.Body.(*hclsyntax.Body))
		}
		if len(files) == 1 || path.Base(filepath.ToSlash(file.Name)) == "main.hcl" {
			d.module.Doc = leadingComment(parsed.Bytes)
		}
	}
	if d.diags.HasErrors() {
		return nil, d.diags // a block that was lost would make every reference to it an error too
	}
	d.link()
	for _, b := range d.module.Blocks {
		if b.Kind != Call {
			continue
		}
		source, diags := Text(b.Source.Expr)
		child := childLocation(location, dir, source)
		if dir != "" && slices.Contains(chain, child) { // modules that come from no folder are finite
			diags = Errorf(b.Source.Expr.Range(), "Cycle", "This module would contain itself.")
		}
		if !diags.HasErrors() {
			b.Child, diags = w.load(strings.TrimPrefix(site+"."+b.String(), "."), append(slices.Clip(chain), child), b.Source.Expr.Range())
		}
		d.diags = d.diags.Extend(diags)
	}
	return d.module, d.diags
}

func childLocation(parent, parentDir, source string) string {
	switch {
	case strings.HasPrefix(source, BuiltinPrefix):
		return path.Clean(source)
	case strings.HasPrefix(parent, BuiltinPrefix):
		return path.Join(parent, source)
	}
	return Resolve(parentDir, source)
}

// Disk reads modules from the file system, and the built-in ones from builtin.
// Files named in skip belong to no module.
func Disk(builtin fs.FS, skip []string) Reader {
	return func(_, location string) ([]File, string, error) {
		if name, ok := strings.CutPrefix(location, BuiltinPrefix); ok {
			files, err := readFolder(builtin, name, func(file string) string { return path.Join(location, file) })
			if err != nil || len(files) == 0 {
				return nil, "", fmt.Errorf("There is no built-in workflow %q.%s", name, suggest.Hint(name, BuiltinNames(builtin))) //nolint:staticcheck // a diagnostic's detail
			}
			return files, "", nil
		}
		typed := Display(location)
		location, info, err := Find(location)
		if err != nil && slices.Contains(BuiltinNames(builtin), typed) {
			return nil, "", fmt.Errorf("There is no file or folder %s. Did you mean %q?", typed, BuiltinPrefix+typed) //nolint:staticcheck // a diagnostic's detail
		}
		if err != nil {
			return nil, "", err
		}
		if !info.IsDir() {
			dir := filepath.Dir(location)
			content, err := readLimited(os.DirFS(dir), info.Name())
			return []File{{Display(location), content}}, dir, err
		}
		files, err := readFolder(os.DirFS(location), ".", func(file string) string { return Display(filepath.Join(location, file)) })
		files = slices.DeleteFunc(files, func(f File) bool {
			return slices.ContainsFunc(skip, func(s string) bool { return Display(s) == f.Name })
		})
		if err == nil && len(files) == 0 {
			err = fmt.Errorf("The folder %s has no .hcl files. Name a workflow, or start one with `etymon new workflow NAME`.", Display(location)) //nolint:staticcheck // a diagnostic's detail
		}
		return files, location, err
	}
}

// BuiltinNames lists the built-in workflows.
func BuiltinNames(builtin fs.FS) (names []string) {
	entries, _ := fs.ReadDir(builtin, ".")
	for _, entry := range entries {
		if entry.IsDir() {
			names = append(names, entry.Name())
		}
	}
	return names
}

func readFolder(fsys fs.FS, dir string, display func(string) string) (files []File, err error) {
	entries, err := fs.ReadDir(fsys, dir)
	for _, entry := range entries {
		name := strings.ToLower(entry.Name())
		if entry.IsDir() || path.Ext(name) != ".hcl" || strings.HasPrefix(name, ".") || strings.HasSuffix(name, VarFileSuffix) {
			continue
		}
		content, err := readLimited(fsys, path.Join(dir, entry.Name()))
		if err != nil {
			return nil, err
		}
		files = append(files, File{display(entry.Name()), content})
	}
	return files, err
}

// readLimited reads just enough for Parse to refuse a file that is too large.
func readLimited(fsys fs.FS, name string) ([]byte, error) {
	file, err := fsys.Open(name)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	return io.ReadAll(io.LimitReader(file, MaxFileSize+1))
}
