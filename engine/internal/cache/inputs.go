package cache

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/dgraph-io/badger/v4"

	"github.com/etymon-nlp/etymon/internal/platform"
	"github.com/etymon-nlp/etymon/sdk/data"
)

const (
	// settleTime is how old a change must be for a stamp to vouch for a file: a
	// second write within the file system's clock tick would leave it the same.
	settleTime = 2 * time.Second
	// maxFolderDepth also ends a loop of symbolic links.
	maxFolderDepth = 32
)

// clutter is what programs drop into folders unasked.
var clutter = []string{".DS_Store", "Thumbs.db", ".git", "__pycache__"}

// Input is one of the user's files, or a folder, which counts as a zip archive
// of its files' names and contents.
type Input struct {
	Path   string
	Folder bool
	filter Filter
	names  []string // within the folder
	stamp  string   // empty if the system gives none
	recent bool
	info   fs.FileInfo
}

// Filter says which of a folder's files count.
type Filter struct {
	// Hidden takes in those whose names start with a dot.
	Hidden bool
	// Without is the path of a subfolder to leave out, if any.
	Without string
}

// Look notes the state of a file, or of a folder without its hidden files.
func Look(location string) (Input, error) { return Filter{}.Look(location) }

// Look notes the state of a file or folder.
func (f Filter) Look(location string) (Input, error) {
	info, err := os.Stat(location)
	if err != nil {
		return Input{}, err
	}
	if !info.IsDir() {
		return Seen(location, info), nil
	}
	in := Input{Path: location, Folder: true, filter: f, info: info}
	in.names, err = f.list(location, "")
	if err != nil {
		return in, err
	}
	return in.stamped(func(name string) (fs.FileInfo, error) { return os.Stat(filepath.Join(location, name)) }), nil
}

// Seen is [Look] for a file that [os.Stat] has just described.
func Seen(location string, info fs.FileInfo) Input {
	in := Input{Path: location, names: []string{""}, info: info}
	return in.stamped(func(string) (fs.FileInfo, error) { return info, nil })
}

// stamped gives the input a stamp, if each of its files has one.
func (in Input) stamped(stat func(name string) (fs.FileInfo, error)) Input {
	var stamps []byte
	for _, name := range in.names {
		info, err := stat(name)
		if err != nil {
			return in
		}
		stamp, changed, ok := platform.Stamp(info)
		if !ok {
			return in
		}
		stamps = fmt.Appendf(stamps, "%q %s\n", name, stamp)
		in.recent = in.recent || time.Since(changed) < settleTime
	}
	in.stamp = string(Sum(stamps))
	return in
}

// Rewritten reports whether a file has plainly been replaced or written to since
// it was looked at. It misses a write that keeps the size and time, as cp -p may.
func (in Input) Rewritten() bool {
	now, err := os.Stat(in.Path)
	return err != nil || !os.SameFile(now, in.info) || now.Size() != in.info.Size() || !now.ModTime().Equal(in.info.ModTime())
}

// Touched reports whether a file's stamp has moved since it was looked at. Any
// write moves it, but so does a new link or mode.
func (in Input) Touched() bool {
	now, err := in.filter.Look(in.Path)
	return err != nil || now.stamp != in.stamp
}

// Holds reports whether a file is still the one that was looked at, with the
// given digest. It is read again only if its stamp cannot vouch for that.
func (c *Cache) Holds(in Input, digest Digest) bool {
	now, err := in.filter.Look(in.Path)
	if err != nil || in.Rewritten() {
		return false
	}
	if in.trusted() && now.stamp == in.stamp {
		return true
	}
	found, err := c.Hash(now)
	return err == nil && found == digest
}

// trusted reports whether any write after the look would move the stamp.
func (in Input) trusted() bool { return in.stamp != "" && !in.recent }

// Identity is the same for two looks at one state of a file.
func (in Input) Identity() string {
	return in.Path + " " + in.stamp + " " + strconv.FormatInt(in.info.ModTime().UnixNano(), 10)
}

func (f Filter) list(root, dir string) (names []string, err error) {
	if strings.Count(dir, "/") >= maxFolderDepth {
		return nil, fmt.Errorf("%s nests more than %d folders deep; does a link lead back into it?", root, maxFolderDepth)
	}
	entries, err := os.ReadDir(filepath.Join(root, dir))
	for _, entry := range entries {
		name, mode := path.Join(dir, entry.Name()), entry.Type()
		if slices.Contains(clutter, entry.Name()) || !f.Hidden && entry.Name()[0] == '.' || filepath.Join(root, name) == f.Without {
			continue
		}
		if mode&fs.ModeSymlink != 0 {
			info, err := os.Stat(filepath.Join(root, name))
			if errors.Is(err, fs.ErrNotExist) {
				return nil, fmt.Errorf("%s is a link that leads nowhere; mend it or delete it", filepath.Join(root, name))
			}
			if err != nil {
				return nil, err
			}
			mode = info.Mode()
		}
		if mode.IsRegular() {
			names = append(names, name)
		} else if mode.IsDir() {
			inner, err := f.list(root, name)
			if err != nil {
				return nil, err
			}
			names = append(names, inner...)
		}
	}
	return names, err
}

// Open returns the input's content.
func (in Input) Open() (io.ReadCloser, error) {
	if !in.Folder {
		return os.Open(in.Path)
	}
	r, w := io.Pipe()
	go func() { w.CloseWithError(data.WriteFolder(w, in.Path, in.names)) }()
	return r, nil
}

// remembered is the digest that an input had under a stamp.
type remembered struct {
	Stamp  string `json:"stamp"`
	Digest Digest `json:"digest"`
}

func (c *Cache) recall(in Input) (digest Digest, err error) {
	err = c.db.with(func(db *badger.DB) error {
		known, found, err := readJSON[remembered](db, stampPrefix+in.Path)
		if found && in.stamp != "" && known.Stamp == in.stamp {
			digest = known.Digest
		}
		return err
	})
	return digest, err
}

// memory returns the entry that remembers a digest, if its stamp can be trusted.
func memory(in Input, digest Digest) []entry {
	if !in.trusted() || in.Touched() {
		return nil
	}
	return []entry{jsonEntry(stampPrefix+in.Path, remembered{in.stamp, digest})}
}

// Remembers reports whether [Cache.Hash] would need to read nothing.
func (c *Cache) Remembers(in Input) bool {
	digest, _ := c.recall(in)
	return digest != ""
}

// Hash returns an input's digest without keeping a copy.
func (c *Cache) Hash(in Input) (Digest, error) {
	digest, err := c.recall(in)
	if digest != "" || err != nil {
		return digest, err
	}
	content, err := in.Open()
	if err != nil {
		return "", err
	}
	defer content.Close()
	digest, err = SumStream(content)
	if err != nil {
		return "", err
	}
	entries := memory(in, digest)
	return digest, c.db.with(func(db *badger.DB) error { return write(db, entries...) })
}

// Keep copies an input into the cache and returns the digest of the copy, so
// that no later edit can come between a key and what a stage reads.
func (c *Cache) Keep(in Input) (Digest, error) {
	digest, err := c.recall(in)
	if err != nil {
		return "", err
	}
	if digest != "" {
		if has, err := c.Has(digest); has || err != nil {
			return digest, err
		}
	}
	content, err := in.Open()
	if err != nil {
		return "", err
	}
	defer content.Close()
	draft, err := c.Draft(content)
	if err != nil {
		return "", err
	}
	entries := memory(in, draft.Digest)
	return draft.Digest, c.db.with(func(db *badger.DB) error { return c.put(db, []Draft{draft}, entries...) })
}
