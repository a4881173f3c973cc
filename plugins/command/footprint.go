package command

import (
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"

	"github.com/etymon-nlp/etymon/sdk"
)

// A footprint is what a program has used outside its own folders. The engine keeps
// it with the result, and runs the program again when any of it has changed.
type footprint struct {
	// own has the folder of the working directory and HOME, by each of its names.
	own []string
	// keyed has the files of the command line, which the stage's key describes.
	keyed []string
	// moduleFolders has those in which an interpreter would look for modules.
	moduleFolders map[string]bool

	// uses has, for each, the first file that was found at the path.
	uses    map[use]fs.FileInfo
	written map[string]bool
	// made has the files that the program replaced before it read them.
	made map[string]bool
}

type use struct {
	path string
	how  sdk.Use
}

func newFootprint(cmd *exec.Cmd, own string) *footprint {
	f := &footprint{
		own: []string{own, resolved(own)}, moduleFolders: map[string]bool{},
		uses: map[use]fs.FileInfo{}, written: map[string]bool{}, made: map[string]bool{},
	}
	for _, word := range cmd.Args {
		if option, value, ok := strings.Cut(word, "="); ok && !strings.ContainsAny(option, `/\ `) {
			word = value
		}
		if filepath.IsAbs(word) && isFile(word) {
			f.keyed = append(f.keyed, word)
			f.moduleFolders[filepath.Dir(resolved(word))] = true
		}
	}
	for _, variable := range cmd.Env {
		if name, value, _ := strings.Cut(variable, "="); name != "PATH" && strings.HasSuffix(name, "PATH") {
			for _, dir := range filepath.SplitList(value) {
				f.moduleFolders[resolved(dir)] = true
			}
		}
	}
	return f
}

func isFile(path string) bool {
	info, err := os.Stat(path)
	return err == nil && info.Mode().IsRegular()
}

// resolved follows a path's links, if it leads anywhere.
func resolved(path string) string {
	if hasNoLinks(path) {
		return filepath.Clean(path)
	}
	if target, err := filepath.EvalSymlinks(path); err == nil {
		return target
	}
	return filepath.Clean(path)
}

func (f *footprint) isOwn(path string) bool {
	return slices.ContainsFunc(f.own, func(dir string) bool {
		return path == dir || strings.HasPrefix(path, dir+string(filepath.Separator))
	})
}

// outside returns the path by which to know a file, unless it is the program's own.
func (f *footprint) outside(path string) (string, bool) {
	// One of its own may be a link that leads out, and after a link ".." does not undo a step.
	if f.isOwn(path) || strings.Contains(path, "..") {
		path = resolved(path)
	}
	path = filepath.Clean(path)
	return path, !f.isOwn(path)
}

// read notes a use of an absolute path, just before the program makes it.
func (f *footprint) read(path string, how sdk.Use) {
	path, ok := f.outside(path)
	if !ok || f.made[path] || slices.Contains(f.keyed, path) {
		return
	}
	if how == sdk.Listed && f.moduleFolders[path] {
		how = sdk.Searched
	}
	if u := (use{path, how}); f.uses[u] == nil {
		f.uses[u], _ = os.Stat(path) // that nothing is there counts too
	}
}

// write notes that the program is about to change a file, or to replace all of it.
func (f *footprint) write(path string, replaces bool) {
	path, ok := f.outside(path)
	if !ok {
		return
	}
	f.written[path] = true
	if replaces && f.uses[use{path, sdk.Opened}] == nil {
		f.made[path] = true
	}
}

// ran notes a program. If PATH has it, the next run's PATH may have another by its name.
func (f *footprint) ran(path string) {
	f.read(path, sdk.Opened)
	if slices.Contains(filepath.SplitList(os.Getenv("PATH")), filepath.Dir(path)) {
		f.uses[use{filepath.Base(path), sdk.Ran}] = nil
	}
}

// declare tells the engine. A file that the program itself wrote counts as it was left.
func (f *footprint) declare(ctx *sdk.Context) {
	for u, found := range f.uses {
		if f.written[u.path] {
			found = nil
		}
		ctx.DependsOn(u.path, u.how, found)
	}
}
