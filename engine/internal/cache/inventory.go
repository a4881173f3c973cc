package cache

import (
	"encoding/json"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/dgraph-io/badger/v4"
)

// inventory is all that the cache holds at one moment.
type inventory struct {
	small, large map[Digest]int64 // sizes
	results      map[Digest]Result
	runs         []Run
}

func (c *Cache) takeInventory(db *badger.DB) (inv inventory, err error) {
	inv = inventory{small: map[Digest]int64{}, large: map[Digest]int64{}, results: map[Digest]Result{}}
	inv.runs, err = listRuns(db)
	if err != nil {
		return inv, err
	}
	err = scan(db, smallPrefix, func(digest string, content []byte) error {
		inv.small[Digest(digest)] = int64(len(content))
		return nil
	})
	if err != nil {
		return inv, err
	}
	err = scan(db, resultPrefix, func(key string, encoded []byte) error {
		var result Result
		_ = json.Unmarshal(encoded, &result) // a damaged one holds nothing, and is never a hit
		inv.results[Digest(key)] = result
		return nil
	})
	if err != nil {
		return inv, err
	}
	return inv, filepath.WalkDir(c.path("files")+string(filepath.Separator), func(_ string, entry fs.DirEntry, err error) error {
		if err != nil {
			return err
		}
		if info, err := entry.Info(); err == nil && FromHex(entry.Name()).Valid() {
			inv.large[FromHex(entry.Name())] = info.Size()
		}
		return nil
	})
}

func (inv inventory) size(digest Digest) int64 { return inv.small[digest] + inv.large[digest] }

func (inv inventory) digests() []Digest {
	return slices.AppendSeq(slices.Collect(maps.Keys(inv.small)), maps.Keys(inv.large))
}

// diskUse adds up the files under a folder.
func diskUse(dir string) (bytes int64) {
	_ = filepath.WalkDir(dir, func(_ string, entry fs.DirEntry, err error) error {
		if err != nil {
			return nil // deleted meanwhile
		}
		if info, err := entry.Info(); err == nil && info.Mode().IsRegular() {
			bytes += info.Size()
		}
		return nil
	})
	return bytes
}

// Info describes a cache.
type Info struct {
	Dir     string `json:"dir"`
	Bytes   int64  `json:"bytes"`
	Files   int    `json:"files"`
	Results int    `json:"results"`
	Runs    int    `json:"runs"`
}

// Info counts what the cache holds.
func (c *Cache) Info() (Info, error) {
	var inv inventory
	err := c.db.with(func(db *badger.DB) (err error) {
		inv, err = c.takeInventory(db)
		return err
	})
	info := Info{Dir: c.Dir, Files: len(inv.small) + len(inv.large), Results: len(inv.results), Runs: len(inv.runs)}
	if err == nil {
		// While Badger is open, its files have their full size.
		err = c.db.locked(func() error { info.Bytes = diskUse(c.Dir); return nil })
	}
	return info, err
}

// Health is what Verify found.
type Health struct {
	Files int `json:"files"`
	// Damaged files did not match their digests, and have been deleted.
	Damaged []Digest `json:"damaged"`
	// Incomplete counts the results that lack a file. Their stages run again when needed.
	Incomplete int `json:"incomplete"`
	// Salvaged says what was wrong with the database, if it had to be rebuilt. Runs then counts those that it has.
	Salvaged string `json:"salvaged,omitempty"`
	Runs     int    `json:"runs,omitempty"`
}

// Verify reads every file and compares it with its digest.
func (c *Cache) Verify() (Health, error) {
	var inv inventory
	health := Health{Damaged: []Digest{}}
	err := c.db.with(func(db *badger.DB) (err error) {
		inv, err = c.takeInventory(db)
		if err != nil {
			return err
		}
		var damaged []string
		err = scan(db, smallPrefix, func(digest string, content []byte) error {
			if Sum(content) != Digest(digest) {
				health.Damaged, damaged = append(health.Damaged, Digest(digest)), append(damaged, smallPrefix+digest)
			}
			return nil
		})
		if err != nil {
			return err
		}
		return remove(db, damaged...)
	})
	health.Files = len(inv.small) + len(inv.large)
	for _, digest := range slices.Sorted(maps.Keys(inv.large)) {
		// One that is gone by now was collected meanwhile.
		if _, gone := os.Stat(c.filePath(digest)); gone == nil && c.verifyFile(digest) != nil {
			health.Damaged = append(health.Damaged, digest)
		}
	}
	for _, digest := range health.Damaged {
		delete(inv.small, digest)
		delete(inv.large, digest)
	}
	for _, result := range inv.results {
		if slices.ContainsFunc(result.Digests(), func(d Digest) bool { _, small := inv.small[d]; return !small && inv.large[d] == 0 }) {
			health.Incomplete++
		}
	}
	return health, err
}

func digestLines(content []byte) (digests []Digest) {
	for line := range strings.FieldsSeq(string(content)) {
		digests = append(digests, Digest(line))
	}
	return digests
}
