package schedule

import (
	"bytes"
	"cmp"
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"

	"github.com/etymon-nlp/etymon/engine/internal/cache"
	"github.com/etymon-nlp/etymon/engine/internal/config"
	"github.com/etymon-nlp/etymon/internal/wire"
)

// A footprint is what a stage used besides its inputs. That is known only once the stage
// has run, so it cannot be in the key. It is kept with the result, which stands only while
// every path is as it was.
type footprint struct {
	Version int `json:"version"`
	// Places is where the command line's files lay. A copy of a script has the same
	// key, but other files beside it.
	Places       cache.Digest `json:"places,omitempty"`
	Dependencies []dependency `json:"dependencies"`
}

const footprintVersion = 1

type dependency struct {
	Path wire.RawPath `json:"path"`
	Use  wire.Use     `json:"use"`
	// Endings has those of the names that count in a folder that was searched.
	Endings []string `json:"endings,omitempty"`
	State   string   `json:"state"`
}

const (
	absent = "absent"
	// maxExamined is the size, in bytes, up to which a file counts by content even if it was only
	// examined, as Python examines a module that it has compiled. A larger one counts by size and time.
	maxExamined = 4 << 20
)

// state describes as much of a path as the use depends on.
func (r *Runner) state(d dependency) string {
	path := string(d.Path)
	if d.Use == wire.Ran {
		found, _ := exec.LookPath(path)
		return fmt.Sprintf("%q", found)
	}
	info, err := os.Stat(path)
	switch {
	case err != nil:
		return absent
	case info.IsDir() && (d.Use == wire.Listed || d.Use == wire.Searched):
		return listing(path, d)
	case !info.Mode().IsRegular():
		target, _ := filepath.EvalSymlinks(path)
		return fmt.Sprintf("%s %q", info.Mode().Type(), target)
	case d.Use == wire.Examined && info.Size() > maxExamined:
		return wire.Stamp(info)
	}
	in := cache.Seen(path, info)
	digest, _ := r.digests.Get(in.Identity(), func() (cache.Digest, error) { return r.Cache.Hash(in) })
	return string(digest) // empty if it cannot be read
}

func listing(dir string, d dependency) string {
	entries, _ := os.ReadDir(dir) // what cannot be listed is empty to the program too
	var names []byte
	for _, entry := range entries {
		name := entry.Name()
		isModule := !entry.IsDir() && name[0] != '.' && slices.Contains(d.Endings, filepath.Ext(name))
		if d.Use == wire.Listed && !isByproduct(name) || isModule {
			names = append(append(names, name...), 0)
		}
	}
	return string(cache.Sum(names))
}

// places identifies where the recipe's files lie.
func (rec *recipe) places() cache.Digest {
	var paths []byte
	for _, in := range rec.inPlace {
		paths = append(append(paths, in.Path...), 0)
	}
	return cache.Sum(paths)
}

// footprint makes one of what a stage has just reported. It is private if it has any of the
// user's own files. Changed has those that are no longer as the stage found them.
func (rec *recipe) footprint(reads []wire.Read) (f footprint, private bool, changed []string) {
	r := rec.runner
	f.Version = footprintVersion
	reads = slices.DeleteFunc(reads, rec.isIncidental)
	slices.SortFunc(reads, func(a, b wire.Read) int { return cmp.Or(cmp.Compare(a.Path, b.Path), cmp.Compare(a.Use, b.Use)) })
	for _, read := range reads {
		d, path := dependency{Path: read.Path, Use: read.Use}, string(read.Path)
		if d.Use == wire.Searched {
			d.Endings = rec.endingsIn(path, reads)
		}
		d.State = r.state(d)
		f.Dependencies = append(f.Dependencies, d)
		// Installed files are not compared, as a cluster's nodes have their own.
		if d.Use == wire.Ran || r.software().holds(path) {
			continue
		}
		info, err := os.Stat(path)
		private = private || d.Use == wire.Listed || err == nil && info.Mode().IsRegular()
		if read.Stamp != "" && (err != nil || wire.Stamp(info) != read.Stamp) {
			changed = append(changed, path)
		}
	}
	if private {
		f.Places = rec.places()
	}
	return f, private, slices.Compact(changed)
}

// isIncidental reports whether a read says nothing of the result, or nothing that the key does not.
func (rec *recipe) isIncidental(read wire.Read) bool {
	r, path := rec.runner, string(read.Path)
	switch {
	case read.Use == wire.Ran:
		return false
	case isMachineState(path) || isByproduct(path) || within(path, r.Cache.Dir):
		return true
	case read.Stamp == "" && r.software().searches(path):
		return true // or installing any package would rerun every stage
	}
	leadsTo := func(in keyedFile) bool { return within(in.Path, path) }
	return read.Use == wire.Examined && (within(r.Cache.Dir, path) || slices.ContainsFunc(rec.inPlace, leadsTo))
}

// endingsIn lists the endings of the files that a stage used in a folder.
func (rec *recipe) endingsIn(dir string, reads []wire.Read) (endings []string) {
	add := func(path string) {
		if filepath.Dir(path) == dir {
			endings = append(endings, filepath.Ext(path))
		}
	}
	for _, in := range rec.inPlace {
		add(in.Path)
	}
	for _, read := range reads {
		if read.Stamp != "" {
			add(string(read.Path))
		}
	}
	slices.Sort(endings)
	return slices.Compact(endings)
}

func (f footprint) draft(c *cache.Cache) (cache.Draft, error) {
	encoded, err := json.Marshal(f)
	if err != nil {
		return cache.Draft{}, err
	}
	return c.Draft(bytes.NewReader(encoded))
}

// checkedFootprint is a stored footprint, and the first of its paths that has changed.
type checkedFootprint struct {
	footprint
	changed string
}

// check compares a footprint with the disk, once in a run.
func (r *Runner) check(reads cache.Digest) (checkedFootprint, error) {
	return r.footprints.Get(reads, func() (f checkedFootprint, err error) {
		encoded, err := r.Cache.Read(reads)
		if err == nil {
			err = json.Unmarshal(encoded, &f.footprint)
		}
		for _, d := range f.Dependencies {
			now := r.state(d)
			// A folder of modules may have moved with its script.
			if now != d.State && (d.Use != wire.Searched || now != absent) {
				f.changed = string(d.Path)
				break
			}
		}
		return f, err
	})
}

// outdated says why a result no longer stands, or nothing if it does.
func (rec *recipe) outdated(result cache.Result) string {
	const unknown = "it read files besides its inputs, and this cache does not know which"
	if result.Reads == "" && result.Private {
		return unknown
	}
	if result.Reads == "" {
		return ""
	}
	switch f, err := rec.runner.check(result.Reads); {
	case err != nil || f.Version != footprintVersion:
		return unknown
	case f.changed != "" && !strings.ContainsRune(f.changed, filepath.Separator):
		return "PATH has another " + f.changed
	case f.changed != "":
		return config.Display(f.changed) + ", which it used, has changed"
	case f.Places != "" && f.Places != rec.places():
		return "its program lies elsewhere, and may find other files there"
	}
	return ""
}

// Opened lists the files of a footprint.
func (r *Runner) Opened(reads cache.Digest) (paths []string) {
	f, _ := r.check(reads) // without a footprint, the stage ran again and has a new one
	for _, d := range f.Dependencies {
		if d.Use == wire.Opened && cache.Digest(d.State).Valid() {
			paths = append(paths, string(d.Path))
		}
	}
	return paths
}
