package cache

import (
	"os"

	"github.com/dgraph-io/badger/v4"
)

// Backed returns a view of the cache that calls fetch for a file that is to be
// read but is missing. Fetch stores it, or says why not. The view is not closed.
func (c *Cache) Backed(fetch func(Digest) error) *Cache {
	view := *c
	view.fetch = fetch
	return &view
}

// Size returns the size of a file, if the cache has it, without checking a large one.
func (c *Cache) Size(digest Digest) (int64, bool) {
	if content, found, _ := c.small(digest); found {
		return int64(len(content)), true
	}
	info, err := os.Stat(c.filePath(digest))
	if err != nil {
		return 0, false
	}
	return info.Size(), true
}

// Suspect remembers that a remote's copy of a file is damaged, for a later push to repair.
func (c *Cache) Suspect(digest Digest, remote string) error {
	return c.db.with(func(db *badger.DB) error { return write(db, entry{suspectKey(digest, remote), nil}) })
}

// Suspected reports whether [Cache.Suspect] was called, and [Cache.ClearSuspect] not since.
func (c *Cache) Suspected(digest Digest, remote string) (suspect bool, err error) {
	err = c.db.with(func(db *badger.DB) (err error) {
		_, suspect, err = read(db, suspectKey(digest, remote))
		return err
	})
	return suspect, err
}

// ClearSuspect undoes [Cache.Suspect].
func (c *Cache) ClearSuspect(digest Digest, remote string) error {
	if suspect, err := c.Suspected(digest, remote); !suspect {
		return err
	}
	return c.db.with(func(db *badger.DB) error { return remove(db, suspectKey(digest, remote)) })
}

func suspectKey(digest Digest, remote string) string {
	return suspectPrefix + string(digest) + " " + remote
}
