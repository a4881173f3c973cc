package engine

import (
	"bytes"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclwrite"

	"github.com/etymon-nlp/etymon/engine/internal/config"
)

// Format lays out a file of HCL, or those in and under a folder, in the
// standard way, and returns the files that needed it. It changes them only if
// write is set, and none if any has a syntax error.
func Format(root string, write bool) (changed []string, err error) {
	var diags hcl.Diagnostics
	parsed, formatted := map[string]*hcl.File{}, map[string][]byte{}
	root, err = filepath.EvalSymlinks(root)
	if err != nil {
		return nil, newProblems(config.Errorf(hcl.Range{}, "Cannot read the workflow", "%v", err), nil, nil, true)
	}
	err = filepath.WalkDir(root, func(path string, entry fs.DirEntry, err error) error {
		switch named := path == root; {
		case err != nil:
			return err
		case entry.IsDir() && !named && strings.HasPrefix(entry.Name(), "."):
			return fs.SkipDir
		case !entry.Type().IsRegular() || (!named && filepath.Ext(path) != ".hcl"):
			return nil
		}
		source, err := os.ReadFile(path)
		if err != nil {
			return err
		}
		file, problems := config.Parse(path, source)
		parsed[path], diags = file, diags.Extend(problems)
		if !problems.HasErrors() {
			formatted[path] = hclwrite.Format(file.Bytes)
			if !bytes.Equal(formatted[path], source) {
				changed = append(changed, path)
			}
		}
		return nil
	})
	if err == nil {
		err = newProblems(diags, parsed, nil, true)
	}
	for _, path := range changed {
		if err == nil && write {
			err = rewrite(path, formatted[path])
		}
	}
	return changed, err
}

// rewrite replaces a file's content and keeps its mode.
func rewrite(path string, content []byte) error {
	info, err := os.Stat(path)
	if err != nil {
		return err
	}
	err = replaceFile(path, info.Mode(), func(w io.Writer) error {
		_, err := w.Write(content)
		return err
	})
	if err == nil {
		_ = os.Chmod(path, info.Mode()) // undoes the umask, on a file system that has modes
	}
	return err
}
