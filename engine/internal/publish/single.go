package publish

import (
	"os"
	"path/filepath"

	"github.com/etymon-nlp/etymon/engine/internal/cache"
)

// WriteNew writes a file that is no part of an output folder, and returns where.
// Whatever is at the path is the user's, so if it differs the file goes beside it.
func WriteNew(c *cache.Cache, path string, content []byte) (string, error) {
	f := &folder{cache: c, dir: filepath.Dir(path)}
	if err := os.MkdirAll(f.dir, 0o777); err != nil {
		return "", err
	}
	unlock, err := f.lock()
	if err != nil {
		return "", err
	}
	defer unlock()
	name, current := f.place(File{claimed: filepath.Base(path), Digest: cache.Sum(content)}, map[string]bool{})
	if !current {
		err = f.write(File{Name: name, Content: content})
	}
	return f.path(name), err
}
