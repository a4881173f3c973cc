package command

import (
	"bytes"
	"encoding/json"
	"errors"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"

	"github.com/etymon-nlp/etymon/sdk"
	"github.com/etymon-nlp/etymon/sdk/data"
)

// maxValues is the size of a file of values, in bytes. They are kept in the record of every run.
const maxValues = 1 << 20

// readValues returns the JSON object that the program wrote.
func readValues(dir, name, program string) (json.RawMessage, error) {
	if name == "" {
		return json.RawMessage("{}"), nil
	}
	path := filepath.Join(dir, name)
	info, err := os.Stat(path)
	switch {
	case err != nil || !info.Mode().IsRegular():
		return nil, sdk.ArgErrorf("values", "the program %s did not write the file %s; have it write that in its working directory", program, name)
	case info.Size() > maxValues:
		return nil, sdk.ArgErrorf("values", "%s is larger than %d MiB; keep a few numbers there, and put the rest in one of the outputs", name, maxValues>>20)
	}
	content, err := os.ReadFile(path)
	if err != nil {
		return nil, err
	}
	content = bytes.TrimPrefix(content, []byte("\uFEFF"))
	var members map[string]json.RawMessage
	err = json.Unmarshal(content, &members)
	if syntax, ok := errors.AsType[*json.SyntaxError](err); ok {
		line := 1 + bytes.Count(content[:syntax.Offset], []byte("\n"))
		return nil, sdk.ArgErrorf("values", "%s:%d: %v. JSON has no NaN or Infinity, so write null for such a number", name, line, err)
	}
	if err != nil || members == nil {
		return nil, sdk.ArgErrorf("values", `%s must hold an object, such as {"f1": 0.8}`, name)
	}
	return json.Marshal(members)
}

// collect takes the outputs from the working directory.
func collect(dir, program string, out *outputs, used *footprint) error {
	var own []string
	for _, name := range slices.Sorted(maps.Keys(out.Files)) {
		made := filepath.Join(dir, name)
		used.read(made, sdk.Opened) // it may be a link that leads out
		info, err := os.Stat(made)
		switch {
		case err == nil && info.IsDir():
			out.Folders = append(out.Folders, name)
			err = pack(made, out.Files[name].Path, used)
		case err != nil || !info.Mode().IsRegular():
			return sdk.ArgErrorf("outputs", "the program %s did not write the file %s; have it write that in its working directory, or take the name out of outputs", program, name)
		case isOwn(dir, name):
			own = append(own, name)
		default:
			err = copyFile(made, out.Files[name].Path)
		}
		if err != nil {
			return err
		}
	}
	// These are moved last, as the others may be links to them. The cache notices if
	// something still has one open, and writes to it.
	for _, name := range own {
		if err := os.Rename(filepath.Join(dir, name), out.Files[name].Path); err != nil {
			return err
		}
	}
	return nil
}

// pack writes a folder as an archive. A link counts as what it leads to.
func pack(folder, to string, used *footprint) error {
	names, err := listFiles(folder, "", nil, used)
	if err != nil {
		return err
	}
	file, err := os.Create(to)
	if err != nil {
		return err
	}
	return errors.Join(data.WriteFolder(file, folder, names), file.Close())
}

// listFiles returns the files under a folder of root, which lies in the folders above.
func listFiles(root, folder string, above []fs.FileInfo, used *footprint) (names []string, err error) {
	path := filepath.Join(root, folder)
	info, err := os.Stat(path)
	switch {
	case err != nil:
		return nil, sdk.ArgErrorf("outputs", "%s is a link that leads nowhere", filepath.Join(filepath.Base(root), folder))
	case info.Mode().IsRegular():
		used.read(path, sdk.Opened)
		return []string{filepath.ToSlash(folder)}, nil
	case !info.IsDir():
		return nil, nil
	case slices.ContainsFunc(above, func(outer fs.FileInfo) bool { return os.SameFile(outer, info) }):
		return nil, sdk.ArgErrorf("outputs", "%s is a link to a folder that holds it", filepath.Join(filepath.Base(root), folder))
	}
	used.read(path, sdk.Listed)
	entries, err := os.ReadDir(path)
	for _, entry := range entries {
		inner, err := listFiles(root, filepath.Join(folder, entry.Name()), append(above, info), used)
		if err != nil {
			return nil, err
		}
		names = append(names, inner...)
	}
	return names, err
}

// isOwn reports whether a file lies right in dir, can be written, and has no other
// name. A program may have left a link to a file that is not ours to move.
func isOwn(dir, name string) bool {
	if info, err := os.Lstat(dir); err != nil || !info.IsDir() || filepath.Base(name) != name {
		return false
	}
	info, err := os.Lstat(filepath.Join(dir, name))
	return err == nil && info.Mode().IsRegular() && info.Mode()&0o600 == 0o600 && hasOneName(info)
}
