package publish

import (
	"path/filepath"
	"strings"

	"github.com/etymon-nlp/etymon/engine/internal/config"
)

// inputs has the files and folders that a run read, by their real paths.
type inputs map[string]bool

// realPath is the same for every name of a file, also where the file system ignores case.
func realPath(path string) string {
	path = config.Resolve("", path)
	if target, err := filepath.EvalSymlinks(path); err == nil {
		path = target
	}
	return strings.ToLower(path)
}

// inputsOf leaves out the folders around dir, which are read without it.
func inputsOf(paths []string, dir string) inputs {
	in := inputs{}
	for _, path := range paths {
		in[realPath(path)] = true
	}
	for dir = realPath(dir); dir != filepath.Dir(dir); dir = filepath.Dir(dir) {
		delete(in, filepath.Dir(dir))
	}
	return in
}

func (in inputs) hold(path string) bool {
	for path = realPath(path); path != filepath.Dir(path); path = filepath.Dir(path) {
		if in[path] {
			return true
		}
	}
	return false
}

// isModel reports whether a kind or a file's name speaks of something trained. A run
// that only applies a model makes none, and must not take away the last run's.
func isModel(name string) bool { return strings.Contains(name, "model") }
