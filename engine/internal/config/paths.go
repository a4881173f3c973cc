package config

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"golang.org/x/text/unicode/norm"

	"github.com/etymon-nlp/etymon/engine/internal/suggest"
)

// Resolve makes a path absolute, counting from dir or else from the working directory.
func Resolve(dir, path string) string {
	if rest, ok := strings.CutPrefix(path, "~/"); ok {
		if home, err := os.UserHomeDir(); err == nil {
			dir, path = home, "./"+rest
		}
	}
	if filepath.IsAbs(path) {
		dir = ""
	}
	// After a symbolic link, ".." leads where the system says, which is not where Join would.
	steps := strings.Split(filepath.ToSlash(path), "/")
	for i, step := range slices.Backward(steps) {
		if step != ".." {
			continue
		}
		up := strings.Join(steps[:i+1], "/")
		if !filepath.IsAbs(up) {
			up = Resolve("", dir) + "/" + up
		}
		if parent, err := filepath.EvalSymlinks(up); err == nil {
			dir, path = parent, filepath.Join(steps[i+1:]...)
		}
		break
	}
	path = filepath.Join(dir, path)
	if absolute, err := filepath.Abs(path); err == nil {
		return absolute
	}
	return path
}

// Display gives an absolute path as the user would type it.
func Display(path string) string {
	relative, err := filepath.Rel(Resolve("", "."), path)
	if err == nil && !filepath.IsLocal(relative) { // the working directory may be a link
		here, _ := filepath.EvalSymlinks(Resolve("", "."))
		relative, err = filepath.Rel(here, path)
	}
	if err != nil || len(relative) > len(path) {
		return path
	}
	return relative
}

// notFound lists the missing file's neighbours only if somebody reads the error.
type notFound struct{ message func() string }

func (e notFound) Error() string { return e.message() }
func (notFound) Unwrap() error   { return fs.ErrNotExist }

// Find returns the file that an absolute path from a workflow means. HCL turns
// every string to NFC, so a decomposed file name is matched in that form.
func Find(path string) (string, fs.FileInfo, error) {
	info, err := os.Stat(path)
	if !errors.Is(err, fs.ErrNotExist) || filepath.Dir(path) == path {
		return path, info, err
	}
	dir, _, err := Find(filepath.Dir(path))
	if err != nil {
		return path, nil, err
	}
	entries, _ := os.ReadDir(dir)
	name, names := norm.NFC.String(filepath.Base(path)), make([]string, len(entries))
	for i, entry := range entries {
		names[i] = entry.Name()
		if norm.NFC.String(names[i]) == name {
			path = filepath.Join(dir, names[i])
			info, err := os.Stat(path)
			return path, info, err
		}
	}
	return path, nil, notFound{sync.OnceValue(func() string {
		message := "There is no file or folder " + Display(path) + "."
		if _, ok := suggest.Closest(name, names); ok {
			message += suggest.Hint(name, names)
		}
		return message
	})}
}
