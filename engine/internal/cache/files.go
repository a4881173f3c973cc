package cache

import (
	"bytes"
	"crypto/sha256"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"time"

	"github.com/dgraph-io/badger/v4"

	"github.com/etymon-nlp/etymon/internal/platform"
)

// smallFile is the largest file that Badger holds.
const smallFile = 8 << 10

// sealTime is the modification time of every stored file. Any write moves it,
// so a stat tells an untouched file, and a cache hit need read nothing.
var sealTime = time.Unix(1_000_000_000, 0)

// MissingError says that the cache lacks a file, or had it damaged.
type MissingError struct{ Digest Digest }

func (e *MissingError) Error() string {
	return fmt.Sprintf("the cached file %s is missing or damaged", e.Digest.Short())
}

// IsMissing reports whether an error is, or wraps, a [*MissingError].
func IsMissing(err error) bool {
	_, missing := errors.AsType[*MissingError](err)
	return missing
}

// Draft is hashed content that is ready to be stored.
type Draft struct {
	Digest  Digest
	Size    int64
	content []byte // if it is small
	path    string // if it is not
}

// Explain adds the remedy to an error that comes of a full disk.
func Explain(err error) error {
	if platform.IsFull(err) {
		return ErrFull
	}
	return err
}

// CheckRoom returns [ErrFull] unless a file of so many bytes would fit.
func (c *Cache) CheckRoom(bytes int64) error { return checkRoom(c.Dir, uint64(max(0, bytes))+minFree) }

// Draft copies a stream into the cache's temporary space.
func (c *Cache) Draft(from io.Reader) (Draft, error) {
	var head bytes.Buffer
	if _, err := head.ReadFrom(io.LimitReader(from, smallFile+1)); err != nil {
		return Draft{}, err
	}
	if head.Len() <= smallFile {
		return Draft{Digest: Sum(head.Bytes()), Size: int64(head.Len()), content: head.Bytes()}, nil
	}
	file, err := os.CreateTemp(c.lease, "draft")
	if err != nil {
		return Draft{}, Explain(err)
	}
	h := sha256.New()
	size, err := io.Copy(io.MultiWriter(file, h), io.MultiReader(&head, from))
	if err = errors.Join(err, file.Sync(), file.Close(), os.Chtimes(file.Name(), time.Time{}, sealTime)); err != nil {
		_ = os.Remove(file.Name())
		return Draft{}, Explain(err)
	}
	return Draft{Digest: sumOf(h), Size: size, path: file.Name()}, nil
}

// Adopt hashes a file under [Cache.TempDir], which storing the draft will move.
func (c *Cache) Adopt(path string) (Draft, error) {
	file, err := os.OpenFile(path, os.O_RDWR, 0)
	if err != nil {
		return Draft{}, err
	}
	defer file.Close()
	info, err := file.Stat()
	if err != nil || info.Size() <= smallFile {
		return c.Draft(file)
	}
	// Before it is hashed, so that any later write shows.
	if err := os.Chtimes(path, time.Time{}, sealTime); err != nil {
		return Draft{}, err
	}
	synced := make(chan error)
	go func() { synced <- file.Sync() }()
	digest, err := SumStream(file)
	return Draft{Digest: digest, Size: info.Size(), path: path}, Explain(errors.Join(err, <-synced))
}

func (c *Cache) filePath(d Digest) string { return c.path("files", d.Hex()[:2], d.Hex()) }

// Put stores drafts.
func (c *Cache) Put(drafts ...Draft) error {
	return c.db.with(func(db *badger.DB) error { return c.put(db, drafts) })
}

// PutBytes stores content.
func (c *Cache) PutBytes(content []byte) (Digest, error) {
	draft, err := c.Draft(bytes.NewReader(content))
	if err != nil {
		return "", err
	}
	return draft.Digest, c.Put(draft)
}

// put stores drafts, and only then the entries that refer to them.
func (c *Cache) put(db *badger.DB, drafts []Draft, then ...entry) error {
	var entries []entry
	for _, draft := range drafts {
		if err := c.pin(draft.Digest); err != nil {
			return Explain(err)
		}
		c.checked.Forget(draft.Digest)
		if draft.path != "" {
			path := c.filePath(draft.Digest)
			if err := c.seal(draft, path); err != nil {
				return Explain(err)
			}
			c.checked.Set(draft.Digest, path) // it has just been hashed
		} else if old, found, _ := read(db, smallPrefix+string(draft.Digest)); !found || !bytes.Equal(old, draft.content) {
			entries = append(entries, entry{smallPrefix + string(draft.Digest), draft.content})
		}
	}
	return Explain(write(db, append(entries, then...)...))
}

// seal moves a synced file into the store. Files are executable because a
// replayed run may need one as its program.
func (c *Cache) seal(draft Draft, to string) error {
	if err := errors.Join(os.MkdirAll(filepath.Dir(to), 0o777), os.Chmod(draft.path, 0o555)); err != nil {
		return err
	}
	if os.Rename(draft.path, to) == nil {
		return nil
	}
	// Windows replaces no stored file, as it is read-only and may be open. A sound one will do, and a damaged one goes.
	if c.verifyFile(draft.Digest) == nil {
		_ = os.Remove(draft.path) // or the end of the lease does
		return nil
	}
	return platform.Rename(draft.path, to)
}

// Named gives a stored file a path that ends in a name, for a program that goes by it.
func (c *Cache) Named(path, name string) (string, error) {
	dir, err := c.TempDir()
	if err != nil {
		return "", err
	}
	return filepath.Join(dir, name), platform.Alias(path, filepath.Join(dir, name))
}

// Has reports whether the cache holds all the files, as far as a stat can
// tell, and keeps them from garbage collection.
func (c *Cache) Has(digests ...Digest) (bool, error) {
	var large []Digest
	err := c.db.with(func(db *badger.DB) error {
		for _, digest := range digests {
			if content, found, err := read(db, smallPrefix+string(digest)); err != nil {
				return err
			} else if !found || Sum(content) != digest {
				large = append(large, digest)
			}
		}
		return Explain(c.pin(digests...))
	})
	for _, digest := range large {
		info, missing := os.Stat(c.filePath(digest))
		if missing != nil || (!info.ModTime().Equal(sealTime) && c.verifyFile(digest) != nil) {
			return false, err
		}
	}
	return err == nil, err
}

// verifyFile reads a large file whole, and deletes it if it is damaged.
func (c *Cache) verifyFile(digest Digest) error {
	path := c.filePath(digest)
	before, _ := os.Stat(path)
	if found, err := sumFile(path); err != nil || found != digest {
		// Unless another process has just made it again.
		if now, _ := os.Stat(path); before != nil && now != nil && os.SameFile(before, now) {
			_ = os.Remove(path)
		}
		return &MissingError{digest}
	}
	if before != nil && !before.ModTime().Equal(sealTime) {
		_ = os.Chtimes(path, time.Time{}, sealTime) // the cache was copied
	}
	return nil
}

// small returns a file that Badger holds, and pins the digest in any case.
func (c *Cache) small(digest Digest) (content []byte, found bool, err error) {
	err = c.db.with(func(db *badger.DB) (err error) {
		content, found, err = read(db, smallPrefix+string(digest))
		if err != nil {
			return err
		}
		return Explain(c.pin(digest))
	})
	return content, found && Sum(content) == digest, err
}

// Path returns where a file can be read until the cache is closed, having
// checked its content. A [*MissingError] means that it must be made again.
func (c *Cache) Path(digest Digest) (string, error) {
	path, err := c.localPath(digest)
	if !IsMissing(err) || c.fetch == nil {
		return path, err
	}
	if err := c.fetch(digest); err != nil {
		return "", err
	}
	return c.localPath(digest)
}

func (c *Cache) localPath(digest Digest) (string, error) {
	path, err := c.checked.Get(digest, func() (string, error) {
		content, found, err := c.small(digest)
		if err != nil {
			return "", err
		}
		if !found {
			return c.filePath(digest), c.verifyFile(digest)
		}
		file, err := os.CreateTemp(c.lease, "file")
		if err != nil {
			return "", Explain(err)
		}
		_, err = file.Write(content)
		return file.Name(), Explain(errors.Join(err, file.Close(), os.Chtimes(file.Name(), time.Time{}, sealTime), os.Chmod(file.Name(), 0o555)))
	})
	if err == nil {
		if info, gone := os.Stat(path); gone != nil || !info.ModTime().Equal(sealTime) { // touched since it was checked
			c.checked.Forget(digest)
			return path, &MissingError{digest}
		}
		return path, nil
	}
	c.checked.Forget(digest)
	return path, err
}

// Open returns a file's content, checked.
func (c *Cache) Open(digest Digest) (io.ReadCloser, error) {
	if content, found, err := c.small(digest); found || err != nil {
		return io.NopCloser(bytes.NewReader(content)), err
	}
	path, err := c.Path(digest)
	if err != nil {
		return nil, err
	}
	return os.Open(path)
}

// Read returns a file that is known to fit in memory.
func (c *Cache) Read(digest Digest) ([]byte, error) {
	file, err := c.Open(digest)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	return io.ReadAll(file)
}
