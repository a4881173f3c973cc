package engine

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/etymon-nlp/etymon/internal/platform"
)

// replaceFile leaves what was at path whole if it cannot write the new content.
func replaceFile(path string, mode fs.FileMode, write func(io.Writer) error) error {
	partial, err := os.OpenFile(filepath.Join(filepath.Dir(path), "."+filepath.Base(path)+".partial"), os.O_WRONLY|os.O_CREATE|os.O_TRUNC, mode)
	if err != nil {
		return fmt.Errorf("cannot write %s: %w", path, errors.Unwrap(err))
	}
	defer os.Remove(partial.Name())
	if err := errors.Join(write(partial), partial.Close()); err != nil {
		return err
	}
	return platform.Rename(partial.Name(), path)
}
