package cache

import (
	"errors"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/dgraph-io/badger/v4"
)

// checkpointLife is how long the checkpoints of a stage that nobody resumes are kept.
const checkpointLife = 30 * 24 * time.Hour

// Policy says which runs to forget. Whatever a remaining or running run uses is kept.
type Policy struct {
	// InScope says whether a run may be forgotten.
	InScope func(Run) bool
	// OlderThan, if set, forgets the runs of at least that age.
	OlderThan *time.Duration
	// MaxSize, if set, forgets the oldest runs until the files fit in so many bytes.
	MaxSize *int64
	DryRun  bool
}

// Collection is what garbage collection removed, or would remove.
type Collection struct {
	Runs    []Run `json:"runs"`
	Results int   `json:"results"`
	Files   int   `json:"files"`
	Freed   int64 `json:"freed_bytes"`
	Kept    int64 `json:"kept_bytes"`
	// Spared counts the runs that the policy would forget if they were in scope.
	Spared int `json:"spared_runs"`
}

// holder is a reason to keep things: a run, or a result whose run was killed
// before it was recorded, which has no ID.
type holder struct {
	Run
	holds []Digest
}

// Collect deletes what no run needs, after forgetting those that the policy
// picks. It shuts out other processes meanwhile, and respects their pins.
func (c *Cache) Collect(policy Policy) (done Collection, err error) {
	c.db.mu.Lock()
	c.db.collecting = true
	c.db.mu.Unlock()
	err = c.db.with(func(db *badger.DB) error {
		c.db.collecting = false
		if err := verifyTables(db); err != nil {
			return err // or the files of the runs that cannot be read would go
		}
		inv, err := c.takeInventory(db)
		if err != nil {
			return err
		}
		holders, err := c.holders(db, inv)
		if err != nil {
			return err
		}
		uses, err := c.livePins(inv)
		if err != nil {
			return err
		}
		done = policy.apply(inv, holders, uses)
		if policy.DryRun {
			return nil
		}
		return c.sweep(db, inv, done.Runs, uses)
	})
	return done, err
}

// livePins counts one use for all that live processes have touched.
func (c *Cache) livePins(inv inventory) (map[Digest]int, error) {
	if err := c.db.pins.Flush(); err != nil {
		return nil, err
	}
	leases, err := c.liveLeases()
	uses := map[Digest]int{}
	for _, lease := range leases {
		pins, err := os.ReadFile(filepath.Join(lease, "pins"))
		if err != nil && !errors.Is(err, os.ErrNotExist) { // it may just have ended
			return nil, err
		}
		for _, digest := range inv.withFiles(digestLines(pins)) {
			uses[digest] = 1
		}
	}
	return uses, err
}

// withFiles adds, for each key among digests, the files of its result.
func (inv inventory) withFiles(digests []Digest) []Digest {
	for _, key := range digests {
		if result, ok := inv.results[key]; ok {
			digests = append(append(digests, result.Log, result.Reads), result.Digests()...)
		}
	}
	slices.Sort(digests)
	return slices.Compact(digests)
}

// holders lists the runs and the unrecorded results, oldest first.
func (c *Cache) holders(db *badger.DB, inv inventory) (all []holder, err error) {
	unrecorded := maps.Clone(inv.results)
	for _, run := range inv.runs {
		list, found, err := read(db, smallPrefix+string(run.Holds))
		if err != nil {
			return nil, err
		}
		if !found {
			list, _ = os.ReadFile(c.filePath(run.Holds)) // if it is lost, its results count as unrecorded
		}
		h := holder{run, inv.withFiles(append(digestLines(list), run.Record, run.Holds))}
		for _, digest := range h.holds {
			delete(unrecorded, digest)
		}
		all = append(all, h)
	}
	for key := range unrecorded {
		made, _, err := readJSON[owner](db, ownerPrefix+string(key))
		if err != nil {
			return nil, err
		}
		all = append(all, holder{Run{Project: made.Project, Started: made.Made}, inv.withFiles([]Digest{key})})
	}
	slices.SortFunc(all, func(a, b holder) int { return a.Started.Compare(b.Started) })
	return all, nil
}

// apply leaves in uses a count above zero for all that is to be kept.
func (p Policy) apply(inv inventory, holders []holder, uses map[Digest]int) Collection {
	done := Collection{Runs: []Run{}}
	for _, h := range holders {
		for _, digest := range h.holds {
			uses[digest]++
		}
	}
	for digest := range uses {
		done.Kept += inv.size(digest)
	}
	for _, h := range holders {
		tooOld := p.OlderThan != nil && time.Since(h.Started) >= *p.OlderThan
		if !tooOld && (p.MaxSize == nil || done.Kept <= *p.MaxSize) {
			break
		}
		if !p.InScope(h.Run) {
			if h.ID != "" {
				done.Spared++
			}
			continue
		}
		if h.ID != "" {
			done.Runs = append(done.Runs, h.Run)
		}
		for _, digest := range h.holds {
			uses[digest]--
			if uses[digest] == 0 {
				done.Kept -= inv.size(digest)
			}
		}
	}
	for _, digest := range inv.digests() {
		if uses[digest] == 0 {
			done.Files, done.Freed = done.Files+1, done.Freed+inv.size(digest)
		}
	}
	for key := range inv.results {
		if uses[key] == 0 {
			done.Results++
		}
	}
	return done
}

// sweep deletes runs before their files, so that a kill leaves no run that is not whole.
func (c *Cache) sweep(db *badger.DB, inv inventory, forgotten []Run, uses map[Digest]int) error {
	var keys []string
	for _, run := range forgotten {
		keys = append(keys, runPrefix+run.ID)
	}
	if err := remove(db, keys...); err != nil {
		return err
	}
	for digest := range inv.large {
		if uses[digest] > 0 {
			continue
		}
		if err := os.Remove(c.filePath(digest)); err != nil && !errors.Is(err, os.ErrNotExist) {
			return err
		}
		_ = os.Remove(filepath.Dir(c.filePath(digest))) // only if it is empty now
	}
	c.sweepLeftovers()
	return c.db.rebuild(func(key string) bool {
		switch prefix, rest, _ := strings.Cut(key, "/"); prefix + "/" {
		case smallPrefix, resultPrefix, ownerPrefix:
			return uses[Digest(rest)] > 0
		case derivedPrefix:
			return false
		case stampPrefix:
			_, err := os.Stat(rest)
			return err == nil
		}
		return true
	})
}

// sweepLeftovers removes the lock files and old checkpoints of killed stages.
func (c *Cache) sweepLeftovers() {
	for _, folder := range []string{"locks", "checkpoints"} {
		entries, _ := os.ReadDir(c.path(folder))
		for _, entry := range entries {
			key := FromHex(entry.Name())
			unlock, _ := c.TryLock(key)
			if unlock == nil {
				continue
			}
			if info, err := os.Stat(c.CheckpointDir(key)); err == nil && time.Since(info.ModTime()) > checkpointLife {
				_ = RemoveAll(c.CheckpointDir(key))
			}
			unlock()
		}
	}
}
