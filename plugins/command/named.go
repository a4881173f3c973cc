package command

import (
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/etymon-nlp/etymon/sdk"
)

const (
	// maxNamed is the most files and folders that are searched for a program that is not watched.
	maxNamed = 100_000
	// maxScript is the size, in bytes, past which a file is taken for no script.
	maxScript = 1 << 20
	// maxPath is PATH_MAX of Linux, in bytes.
	maxPath = 4096
)

var scriptEndings = []string{".awk", ".bat", ".cmd", ".jl", ".js", ".lua", ".m", ".pl", ".ps1", ".py", ".r", ".rb", ".sh"}

// assume stands in for watching. It takes the program to read all that it is told of:
// each path in its arguments and variables, with all that lies under it; each file that
// its scripts name; and, beside a script that is used where it lies, the others of its language.
func (f *footprint) assume(cmd *exec.Cmd, env map[string]string) error {
	f.ran(cmd.Path)
	texts := slices.Clone(cmd.Args)
	for name, value := range env {
		if name != "PATH" {
			texts = append(texts, value)
		}
	}
	for _, text := range texts {
		named := pathsIn(text)
		for _, path := range named {
			if err := f.assumeTree(path, ""); err != nil {
				return err
			}
		}
		for _, path := range append(named, filepath.Join(cmd.Dir, text)) {
			if err := f.assumeScript(path); err != nil {
				return err
			}
		}
	}
	return nil
}

func (f *footprint) assumeScript(path string) error {
	info, err := os.Stat(path)
	ending := filepath.Ext(path)
	if err != nil || !info.Mode().IsRegular() || info.Size() > maxScript || !slices.Contains(scriptEndings, strings.ToLower(ending)) {
		return nil
	}
	script, err := os.ReadFile(path)
	if err != nil {
		return err
	}
	for _, named := range pathsIn(string(script)) {
		if isFile(named) {
			f.read(named, sdk.Opened)
		}
	}
	if f.isOwn(path) {
		return nil
	}
	return f.assumeTree(filepath.Dir(resolved(path)), ending)
}

// assumeTree notes a file, or a folder and what it holds. With an ending, that is only the modules.
func (f *footprint) assumeTree(root, ending string) error {
	f.read(root, sdk.Examined)
	if isFile(root) {
		f.read(root, sdk.Opened)
		return nil
	}
	seen := 0
	// The separator makes the walk follow a link at the root.
	return filepath.WalkDir(root+string(filepath.Separator), func(path string, entry fs.DirEntry, unreadable error) error {
		seen++
		switch {
		case seen > maxNamed:
			return fmt.Errorf("the program may read any file in %s, which holds more than %d; list what it needs under inputs, and use it by its name there", root, maxNamed)
		case unreadable != nil: // to the program as well
		case ending != "" && entry.IsDir() && seen > 1 && strings.HasPrefix(entry.Name(), "."):
			return fs.SkipDir
		case ending == "" && entry.IsDir():
			f.read(path, sdk.Listed)
		case ending == "" || filepath.Ext(path) == ending:
			f.read(path, sdk.Opened)
		}
		return nil
	})
}

// pathStarts finds the root of a path that begins a word, or follows a flag as in -f/path.
var pathStarts = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`(?:^|[\s"'\x60=;:,|&<>(\[{@])(?:-\w+)?(/|[A-Za-z]:[/\\])`)
})

// pathsIn finds the absolute paths in a text that lead somewhere. A path may hold spaces,
// so each is the longest that does. Before a wildcard or a variable, that is a folder.
func pathsIn(text string) (paths []string) {
	const ends = " \t\r\n\"'`;:,|&<>()[]{}*?$"
	for _, match := range pathStarts().FindAllStringSubmatchIndex(text, -1) {
		rest := text[match[2]:min(len(text), match[2]+maxPath)]
		rest, _, _ = strings.Cut(rest, "\n")
		for end := len(rest); end > 0; end = strings.LastIndexAny(rest[:end], ends) {
			path := rest[:end]
			if end < len(rest) && strings.ContainsRune("*?$[{", rune(rest[end])) {
				path = filepath.Dir(path + "x")
			}
			path = filepath.Clean(path)
			_, err := os.Stat(path)
			if isRoot := filepath.Dir(path) == path; err == nil && filepath.IsAbs(path) && !isRoot {
				paths = append(paths, path)
				break
			}
		}
	}
	return paths
}
