// Package cache stores files by digest and stage results by key, for any
// number of processes at once. A kill at any moment leaves it usable.
//
//	CACHEDIR.TAG   the format version; also tells backup programs to pass by
//	db/            Badger: results, run history, remembered digests, small files
//	files/         large files, named by digest
//	locks/         a lock for each key that is being computed
//	leases/        a folder for each live process: its pins and work directories
//	checkpoints/   what unfinished stages have saved, by key
package cache

import (
	"bufio"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"github.com/gofrs/flock"

	"github.com/etymon-nlp/etymon/engine/internal/memo"
)

const (
	tagFile = "CACHEDIR.TAG"
	tag     = "Signature: 8a477f597d28d172789f06886806bc55\n# etymon cache, format 1\n"
)

var folders = []string{"db", "files", "locks", "leases", "checkpoints"}

// Cache is one process's use of a cache directory. It is safe for concurrent use.
type Cache struct {
	Dir string
	db  *database

	// lease is private to this process, and is swept away if the process dies.
	lease     string
	leaseLock *flock.Flock
	pinFile   *os.File
	pinned    map[Digest]bool // guarded by db

	checked *memo.Map[Digest, string] // the paths of files verified by this process
	// fetch is set in a view that [Cache.Backed] returns.
	fetch func(Digest) error
}

// Open opens a cache, and makes it if need be.
func Open(dir string, w Waiting) (*Cache, error) {
	dir, err := filepath.Abs(dir)
	if err != nil {
		return nil, err
	}
	c := &Cache{Dir: dir, db: newDatabase(dir, w), pinned: map[Digest]bool{}, checked: &memo.Map[Digest, string]{}}
	// Private, because it holds copies of the user's corpora.
	if err = os.MkdirAll(dir, 0o700); err == nil {
		err = c.db.locked(c.begin)
	}
	if err != nil {
		return nil, fmt.Errorf("cannot open the cache at %s: %w", dir, err)
	}
	c.db.begun = true
	return c, nil
}

func (c *Cache) path(elements ...string) string {
	return filepath.Join(c.Dir, filepath.Join(elements...))
}

// claim makes sure that the directory is a cache of our format, since garbage
// collection deletes what it does not know.
func (c *Cache) claim() error {
	found, err := os.ReadFile(c.path(tagFile))
	switch {
	case string(found) == tag:
		return nil
	case strings.Contains(string(found), "etymon cache, format"):
		return errors.New("a later release of etymon wrote it; upgrade, or name another folder with --cache")
	case err != nil && !errors.Is(err, fs.ErrNotExist):
		return err
	}
	for _, folder := range folders {
		if _, err := os.Lstat(c.path(folder)); err == nil || len(found) > 0 {
			return errors.New("the folder holds other files and is not an etymon cache; name a new or empty folder")
		}
	}
	if system := networkSystem(c.Dir); system != "" {
		return fmt.Errorf("it is on %s, where its database is not safe; set ETYMON_CACHE to a folder on this machine's own disk, such as /var/tmp/$USER/etymon, and share results with --remote", system)
	}
	return os.WriteFile(c.path(tagFile), []byte(tag), 0o666)
}

// begin clears away dead processes' leases and starts ours.
func (c *Cache) begin() (err error) {
	if err := c.claim(); err != nil {
		return err
	}
	for _, folder := range folders[1:] {
		if err := os.MkdirAll(c.path(folder), 0o777); err != nil {
			return err
		}
	}
	if _, err := c.liveLeases(); err != nil {
		return err
	}
	c.lease, err = os.MkdirTemp(c.path("leases"), "")
	if err != nil {
		return err
	}
	c.leaseLock = flock.New(filepath.Join(c.lease, "lock"))
	if err := c.leaseLock.Lock(); err != nil {
		return err
	}
	c.pinFile, err = os.Create(filepath.Join(c.lease, "pins"))
	c.db.pins = bufio.NewWriter(c.pinFile)
	return err
}

// liveLeases lists the folders of living processes and deletes the others.
// The caller holds the database's lock.
func (c *Cache) liveLeases() (live []string, err error) {
	entries, err := os.ReadDir(c.path("leases"))
	for _, entry := range entries {
		if !entry.IsDir() {
			continue // a file browser's
		}
		dir := c.path("leases", entry.Name())
		lock := flock.New(filepath.Join(dir, "lock"))
		if dead, _ := lock.TryLock(); !dead {
			live = append(live, dir)
			continue
		}
		_ = lock.Unlock()
		_ = RemoveAll(dir) // a dying plugin may still write there; the next sweep gets it
	}
	return live, err
}

// pin keeps garbage collection off digests and keys while this process lives.
// The caller holds the database's lock, as garbage collection does.
func (c *Cache) pin(digests ...Digest) error {
	var lines []byte
	for _, digest := range digests {
		if !c.pinned[digest] {
			c.pinned[digest], lines = true, append(lines, digest+"\n"...)
		}
	}
	if lines == nil {
		return nil
	}
	_, err := c.db.pins.Write(lines)
	return err
}

// TempDir makes a directory that lasts no longer than this process.
func (c *Cache) TempDir() (string, error) { return os.MkdirTemp(c.lease, "") }

// CheckpointDir is where the stage with a key keeps its checkpoints.
func (c *Cache) CheckpointDir(key Digest) string { return c.path("checkpoints", key.Hex()) }

// Close ends the lease.
func (c *Cache) Close() error {
	err := c.db.release()
	_ = c.pinFile.Close()
	_ = c.leaseLock.Unlock()
	_ = RemoveAll(c.lease)
	return err
}

// RemoveAll also removes folders that a program made read-only.
func RemoveAll(dir string) error {
	if os.RemoveAll(dir) == nil {
		return nil
	}
	_ = filepath.WalkDir(dir, func(path string, entry fs.DirEntry, _ error) error {
		if entry != nil && entry.IsDir() {
			_ = os.Chmod(path, 0o700)
		}
		return nil
	})
	return os.RemoveAll(dir)
}

// TryLock claims a key against all other processes and goroutines. The claim
// ends with unlock or with the process. If another holds it, unlock is nil.
func (c *Cache) TryLock(key Digest) (unlock func(), err error) {
	return TryLockFile(c.path("locks", key.Hex()))
}

// TryLockFile is [Cache.TryLock] for a lock file, which it makes and removes.
func TryLockFile(path string) (unlock func(), err error) {
	lock := flock.New(path)
	if ok, err := lock.TryLock(); !ok {
		return nil, err
	}
	// Holders delete the file as they leave, so ours may be one that is gone.
	held, err := lock.Stat()
	current, _ := os.Stat(lock.Path())
	if err != nil || current == nil || !os.SameFile(held, current) {
		return nil, errors.Join(err, lock.Unlock())
	}
	return func() {
		refused := os.Remove(lock.Path())
		_ = lock.Unlock()
		if refused != nil {
			_ = os.Remove(lock.Path()) // Windows allows it only now, and only if no other process has it open
		}
	}, nil
}
