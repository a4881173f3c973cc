package engine

import (
	"archive/zip"
	"fmt"
	"io"
	"io/fs"
	"os"

	"github.com/etymon-nlp/etymon/engine/internal/bundle"
)

// What an export holds, and one file of it.
type (
	Contents = bundle.Contents
	Item     = bundle.Item
)

// ErrUnknownInput is wrapped by the error for an input to omit that the run did not read.
var ErrUnknownInput = bundle.ErrUnknownInput

// Export writes a run, with its workflow, inputs and results, to one file that
// holds no absolute path, user name or credential. Omit names the inputs that
// may not be shared. The file may replace an earlier export, but nothing else.
func (e *Engine) Export(name, path string, omit []string) (*Contents, error) {
	c, run, record, err := e.recorded(name)
	if err != nil {
		return nil, err
	}
	if info, err := os.Lstat(path); err == nil && info.Size() > 0 && !isExport(path) {
		return nil, fmt.Errorf("%s exists and is not an export, so it was left as it is; name another file", path)
	}
	var contents *Contents
	err = replaceFile(path, 0o666, func(w io.Writer) (err error) {
		contents, err = bundle.Export(c, run, record, omit, w)
		return err
	})
	if err != nil {
		return nil, err
	}
	return contents, nil
}

func isExport(path string) bool {
	archive, err := zip.OpenReader(path)
	if err != nil {
		return false
	}
	defer archive.Close()
	_, err = fs.Stat(archive, bundle.IndexName)
	return err == nil
}

// Import adds an exported run to the cache, after which [Engine.Rerun] writes
// its outputs without running a stage.
func (e *Engine) Import(path string) (*Contents, error) {
	c, err := e.cache()
	if err != nil {
		return nil, err
	}
	contents, err := bundle.Import(c, path, e.project)
	if err != nil {
		return nil, fmt.Errorf("cannot import %s: %w", path, err)
	}
	return contents, nil
}
