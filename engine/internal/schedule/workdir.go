package schedule

import (
	"os"
	"path/filepath"

	"github.com/etymon-nlp/etymon/engine/internal/cache"
	"github.com/etymon-nlp/etymon/internal/wire"
)

// maxSpareDirs is about as many as are in use at once. The end of the lease removes them.
const maxSpareDirs = 64

// workDir returns a directory without files, for one task. Making and removing
// directories is much of what a short stage costs, so it may be one that served another.
func (r *Runner) workDir() (string, error) {
	select {
	case dir := <-r.spareDirs:
		return dir, nil
	default:
		return r.Cache.TempDir()
	}
}

// leave is given a task's directory when all that is wanted has been taken from it.
// Only a built-in stage that succeeded is known to leave nothing that will write there.
func (r *Runner) leave(dir string, quiet bool) {
	if quiet && empty(dir, wire.Task{Dir: dir}) {
		select {
		case r.spareDirs <- dir:
			return
		default:
		}
	}
	_ = cache.RemoveAll(dir)
}

// empty removes all that is in dir, except the task's own directory.
func empty(dir string, task wire.Task) bool {
	entries, err := os.ReadDir(dir)
	for _, entry := range entries {
		switch path := filepath.Join(dir, entry.Name()); {
		case path == task.TempDir() && entry.IsDir():
			if !empty(path, task) {
				return false
			}
		case os.RemoveAll(path) != nil:
			return false
		}
	}
	return err == nil
}
