// Package publish writes a run's outputs to a folder that belongs to the user:
// a file there that etymon did not write, or that was edited since, is never
// overwritten or deleted. Nor is one that the run itself read.
package publish

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"iter"
	"maps"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"syscall"

	"github.com/etymon-nlp/etymon/engine/internal/cache"
	"github.com/etymon-nlp/etymon/engine/internal/config"
	"github.com/etymon-nlp/etymon/internal/platform"
)

const (
	ledgerName    = ".etymon-written.json"
	ledgerVersion = 1
	partialName   = ".etymon-partial"

	// quickToRead is the size up to which hashing a file beats recalling its digest.
	quickToRead = 16 << 10
)

// ledger lists what etymon wrote. While a file is being replaced it has both
// digests, so that a kill leaves no file that looks like the user's.
type ledger struct {
	Version int                       `json:"version"`
	Files   map[string][]cache.Digest `json:"files"`
	// Models has those that hold something trained, whatever their names.
	Models map[string]bool `json:"models,omitempty"`
}

// File is something to write: Content, or else the cached file with its Digest.
type File struct {
	Name    string // with slashes
	Digest  cache.Digest
	Content []byte
	Kind    string

	// claimed is Name as every system can hold it.
	claimed string
}

// Run is what the folder needs to know of the run that writes it.
type Run struct {
	// Inputs has the paths of the files and folders that it read.
	Inputs []string
	// Complete is set if it made all of its outputs.
	Complete bool
}

// Written says what became of the folder.
type Written struct {
	// Paths says where each file is, by the name that it was meant to have.
	Paths    map[string]string
	Warnings []string
}

type folder struct {
	cache      *cache.Cache
	dir        string
	lastFolder string // in which a file may be put
	inputs     inputs
	names      names
	// held has the files that could not be replaced.
	held map[string]bool
	ledger
	Written
}

// Write puts files into dir. If they are the complete set, it deletes those of its own
// earlier files that are not among them, models aside. They come in batches, so that some
// can be compared with the folder while others are still being made.
func Write(c *cache.Cache, dir string, batches iter.Seq[[]File], run Run) (Written, error) {
	f := &folder{cache: c, dir: dir, names: names{}, held: map[string]bool{}, Written: Written{Paths: map[string]string{}}}
	if err := os.MkdirAll(dir, 0o777); err != nil {
		return f.Written, err
	}
	f.inputs = inputsOf(run.Inputs, dir)
	unlock, err := f.lock()
	if err != nil {
		return f.Written, err
	}
	defer unlock()
	if encoded, err := os.ReadFile(f.path(ledgerName)); err == nil {
		// If it is damaged, every file counts as the user's, which is safe.
		_ = json.Unmarshal(encoded, &f.ledger)
		if f.Version > ledgerVersion {
			return f.Written, errors.New("a later release of etymon wrote this folder; upgrade, or name another with --out")
		}
	}
	f.ledger = ledger{ledgerVersion, maps.Collect(maps.All(f.Files)), maps.Collect(maps.All(f.Models))}

	var writes []File
	kept, placed := map[string]bool{}, map[string]string{}
	for files := range batches {
		files = slices.Clone(files)
		for i := range files {
			files[i].claimed = f.names.claim(files[i].Name)
		}
		f.clearWay(files)
		for _, file := range files {
			if file.Content != nil {
				file.Digest = cache.Sum(file.Content)
			}
			name, current := f.place(file, kept)
			placed[file.Name], f.Models[name] = name, isModel(file.Kind)
			if current {
				f.Paths[file.Name] = f.path(name)
			} else {
				writes, f.Files[name] = append(writes, file), append(f.Files[name], file.Digest)
			}
		}
	}
	if err := f.saveLedger(); err != nil {
		return f.Written, err
	}
	for _, file := range writes {
		if err := f.deliver(file, placed[file.Name], kept); err != nil {
			return f.Written, err
		}
	}
	f.sweep(kept, run.Complete)
	return f.Written, f.saveLedger()
}

// errHeld is a failure to replace a file, as on Windows while a spreadsheet has it open.
var errHeld = errors.New("cannot replace the file")

// deliver writes a file under the name that it was given, or else beside it.
func (f *folder) deliver(file File, name string, kept map[string]bool) error {
	err := f.write(File{Name: name, Digest: file.Digest, Content: file.Content})
	if errors.Is(err, errHeld) && !f.held[name] {
		f.held[name] = true
		beside, _ := f.place(file, kept)
		f.Files[beside], f.Models[beside] = append(f.Files[beside], file.Digest), isModel(file.Kind)
		if err := f.saveLedger(); err != nil {
			return err
		}
		return f.deliver(file, beside, kept)
	}
	if err == nil {
		f.Files[name], f.Paths[file.Name] = []cache.Digest{file.Digest}, f.path(name)
	}
	return err
}

func (f *folder) path(name string) string { return filepath.Join(f.dir, filepath.FromSlash(name)) }

func (f *folder) lock() (unlock func(), err error) {
	return f.cache.Await(cache.Sum([]byte(config.Resolve("", f.dir))), f.dir)
}

// inspect returns the digest of what has a name, and whether it may be replaced.
func (f *folder) inspect(name string) (digest cache.Digest, free bool) {
	info, err := os.Lstat(f.path(name))
	if err != nil || !info.Mode().IsRegular() {
		return "", errors.Is(err, fs.ErrNotExist)
	}
	if info.Size() <= quickToRead {
		digest = sumSmall(f.path(name), info.Size())
	} else if in, err := cache.Look(config.Resolve("", f.path(name))); err == nil {
		digest, _ = f.cache.Hash(in)
	}
	return digest, slices.Contains(f.Files[name], digest)
}

// sumSmall returns no digest for a file that cannot be read, or has changed its size.
func sumSmall(path string, size int64) cache.Digest {
	file, err := os.OpenFile(path, os.O_RDONLY|syscall.O_NONBLOCK, 0) // or Go would set it and unset it
	if err != nil {
		return ""
	}
	defer file.Close()
	content := make([]byte, size+1)
	if n, _ := io.ReadAtLeast(file, content, max(1, int(size))); int64(n) != size {
		return ""
	}
	return cache.Sum(content[:size])
}

// folders lists the folders that a file lies in, innermost first.
func folders(name string) (dirs []string) {
	for dir := path.Dir(name); dir != "." && dir != "/"; dir = path.Dir(dir) {
		dirs = append(dirs, dir)
	}
	return dirs
}

// clearWay removes our earlier files where an output that was a file is now a folder, or the
// reverse, or where a name has changed only its case.
func (f *folder) clearWay(files []File) {
	isFile, isFolder := map[string]bool{}, map[string]bool{}
	for _, file := range files {
		isFile[file.claimed] = true
		for _, dir := range folders(file.claimed) {
			isFolder[dir] = true
		}
	}
	for name := range f.Files {
		inTheWay := isFolder[name] || f.names.hasTwin(name) ||
			slices.ContainsFunc(folders(name), func(dir string) bool { return isFile[dir] || f.names.hasTwin(dir) })
		if !inTheWay || !filepath.IsLocal(name) {
			continue
		}
		if digest, ours := f.inspect(name); digest != "" && ours && !f.inputs.hold(f.path(name)) {
			f.remove(name)
		}
	}
}

// remove deletes one of our files, and the folders that this leaves empty.
func (f *folder) remove(name string) {
	if os.Remove(f.path(name)) != nil {
		return
	}
	delete(f.Files, name)
	for _, dir := range folders(name) {
		// A link to a folder is the user's, and would go even if that were not empty.
		if info, err := os.Lstat(f.path(dir)); err != nil || !info.IsDir() || os.Remove(f.path(dir)) != nil {
			return
		}
	}
}

// roundFiles renames the folders of a name where a file of the user's stands.
func (f *folder) roundFiles(name string) string {
	steps := strings.Split(name, "/")
	for i := range len(steps) - 1 {
		for dir := path.Join(steps[:i+1]...); dir != f.lastFolder; dir += ".new" {
			if info, err := os.Stat(f.path(dir)); err != nil || info.IsDir() {
				f.lastFolder = dir
				break
			}
			steps[i] += ".new"
		}
	}
	return path.Join(steps...)
}

// maxAlternatives ends the search for a free name in a folder that cannot be read.
const maxAlternatives = 1000

// place picks the name that a file gets, and says whether it is already there.
func (f *folder) place(file File, kept map[string]bool) (name string, current bool) {
	name, ext := f.roundFiles(file.claimed), path.Ext(file.claimed)
	stem := strings.TrimSuffix(name, ext)
	for n := 1; n < maxAlternatives; n++ {
		kept[name] = true
		if digest, free := f.inspect(name); digest == file.Digest || free && !f.held[name] && (digest == "" || !f.inputs.hold(f.path(name))) {
			current = digest == file.Digest
			break
		}
		suffix := ".new"
		if n > 1 {
			suffix += fmt.Sprint(n)
		}
		name = stem + suffix + ext
	}
	if name != file.claimed {
		why := "was edited, or is not etymon's"
		switch {
		case f.held[file.claimed]:
			why = "is open in another program, or read-only"
		case f.inputs.hold(f.path(file.claimed)):
			why = "is an input of this run"
		}
		f.Warnings = append(f.Warnings, fmt.Sprintf("%s %s, so it was left as it is. This run's is %s.", f.path(file.claimed), why, f.path(name)))
	}
	return name, current
}

func (f *folder) write(file File) (err error) {
	content := io.NopCloser(bytes.NewReader(file.Content))
	if file.Content == nil {
		content, err = f.cache.Open(file.Digest)
		if err != nil {
			return err
		}
	}
	defer content.Close()
	if err := os.MkdirAll(filepath.Dir(f.path(file.Name)), 0o777); err != nil {
		return err
	}
	partial, err := os.Create(f.path(partialName))
	if err != nil {
		return err
	}
	_, err = io.Copy(partial, content)
	if err = errors.Join(err, partial.Close()); err == nil {
		err = replace(partial.Name(), f.path(file.Name))
	}
	if err != nil {
		_ = os.Remove(partial.Name())
	}
	return err
}

func replace(from, to string) error {
	err := platform.Rename(from, to)
	if err == nil {
		return nil
	}
	if _, absent := os.Lstat(to); absent == nil {
		return fmt.Errorf("%w: %w", errHeld, err)
	}
	return err
}

func (f *folder) saveLedger() error {
	maps.DeleteFunc(f.Models, func(name string, model bool) bool { return !model || f.Files[name] == nil })
	encoded, err := json.Marshal(f.ledger)
	if err != nil {
		return err
	}
	return f.write(File{Name: ledgerName, Content: encoded})
}

// sweep deals with the files of earlier runs, which would pass for this one's.
func (f *folder) sweep(kept map[string]bool, complete bool) {
	var stale []string
	for _, name := range slices.Sorted(maps.Keys(f.Files)) {
		if kept[name] || !filepath.IsLocal(name) || f.inputs.hold(f.path(name)) {
			continue
		}
		switch digest, ours := f.inspect(name); {
		case digest == "" || !ours:
			delete(f.Files, name)
		case !complete || f.Models[name] || isModel(name):
			stale = append(stale, name)
		default:
			f.remove(name)
		}
	}
	if stale != nil {
		f.Warnings = append(f.Warnings, fmt.Sprintf("These files in %s are from an earlier run: %s.", f.dir, strings.Join(stale, ", ")))
	}
}
