package bundle

import (
	"bytes"
	"maps"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/etymon-nlp/etymon/engine/internal/config"
	"github.com/etymon-nlp/etymon/engine/internal/history"
)

// Layout is where a recorded workflow looks for its files, in a tree that is on no disk.
type Layout struct {
	record *history.Record
	// tree holds project, the folder that the run was started from, so deep that
	// a path can lead up from there. home is the workflow's own folder.
	tree, project, home string
	modules             map[string][]byte // by path
	root                []string          // the paths of the workflow's own files

	mu     sync.Mutex
	inputs map[string]input // by path
}

type input struct {
	history.Source
	executable bool
}

// maxUp is how many folders a path may lead up from the project.
const maxUp = 16

// NewLayout returns an empty layout.
func NewLayout(record *history.Record) *Layout {
	tree := config.Resolve("", "/etymon-unpacked")
	project := filepath.Join(tree, strings.Repeat("project/", maxUp))
	return &Layout{record: record, tree: tree, project: project, modules: map[string][]byte{}, inputs: map[string]input{}}
}

// AddModule notes the files of the module at a location, and returns its folder.
func (l *Layout) AddModule(site, location string, files []config.File) (dir string) {
	dir = location
	switch name := files[0].Name; {
	case site == "" && strings.HasPrefix(name, config.BuiltinPrefix):
		dir = l.project
	case site == "":
		dir = filepath.Join(l.project, filepath.Dir(name))
	case filepath.Ext(location) == ".hcl":
		dir = filepath.Dir(location)
	}
	for _, file := range files {
		path := filepath.Join(dir, filepath.Base(file.Name))
		l.modules[path] = file.Content
		if site == "" {
			l.home, l.root = dir, append(l.root, path)
		}
	}
	return dir
}

// Place notes the path at which a site looks for its file. It is safe for concurrent use.
func (l *Layout) Place(site, path string, executable bool) {
	source, ok := l.record.Sources[site+history.WithHidden]
	if !ok {
		source, ok = l.record.Sources[site]
	}
	if !ok || source.Program {
		return
	}
	l.mu.Lock()
	defer l.mu.Unlock()
	l.inputs[path] = input{source, executable || l.inputs[path].executable}
}

// restoreNames moves the files that variables name out of the folders that the export made up,
// such as folder3, and back to where they were. It returns each such folder's path from home.
func (l *Layout) restoreNames() map[string]string {
	standIn, under := regexp.MustCompile(`^folder\d+$`), map[string][]string{}
	for path := range l.inputs {
		rest, _ := filepath.Rel(l.home, path)
		if first, _, _ := strings.Cut(filepath.ToSlash(rest), "/"); standIn.MatchString(first) {
			under[first] = append(under[first], path)
		}
	}
	restored := map[string]string{}
	for _, folder := range slices.Sorted(maps.Keys(under)) {
		written := slices.ContainsFunc(slices.Collect(maps.Values(l.modules)), func(text []byte) bool { return bytes.Contains(text, []byte(folder)) })
		original, ok := l.originalOf(folder, under[folder])
		if written || !ok {
			continue
		}
		for _, path := range under[folder] {
			in := l.inputs[path]
			delete(l.inputs, path)
			to := filepath.Join(l.project, in.Name)
			l.inputs[to] = input{in.Source, in.executable || l.inputs[to].executable}
		}
		restored[folder], _ = filepath.Rel(l.home, original)
	}
	return restored
}

// originalOf returns the folder that a stand-in is for, if its files agree on one and have room there.
func (l *Layout) originalOf(standIn string, paths []string) (original string, ok bool) {
	for _, path := range paths {
		in := l.inputs[path]
		was := filepath.Join(l.project, in.Name)
		folder, ends := strings.CutSuffix(was, strings.TrimPrefix(path, filepath.Join(l.home, standIn)))
		other, taken := l.inputs[was]
		if !ends || (original != "" && folder != original) || (taken && other.Digest != in.Digest) || l.modules[was] != nil {
			return "", false
		}
		original = folder
	}
	return original, true
}

func holds(dir, path string) bool {
	rest, err := filepath.Rel(dir, path)
	return err == nil && filepath.IsLocal(rest)
}

// top returns the innermost folder that holds the workflow and every file in the tree.
func (l *Layout) top() string {
	top := l.home
	for _, path := range slices.AppendSeq(slices.Collect(maps.Keys(l.inputs)), maps.Keys(l.modules)) {
		for holds(l.tree, path) && !holds(top, path) {
			top = filepath.Dir(top)
		}
	}
	return top
}
