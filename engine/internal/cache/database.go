package cache

import (
	"bufio"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/dgraph-io/badger/v4"
	"github.com/dgraph-io/badger/v4/options"
	"github.com/gofrs/flock"

	"github.com/etymon-nlp/etymon/internal/platform"
)

const (
	// Badger admits one process at a time. We keep it while busy, since opening
	// costs milliseconds, but for no longer than others would notice.
	idleTime = 100 * time.Millisecond
	holdTime = time.Second

	// minFree is the room that opening Badger needs. It maps its files, so on a
	// full disk it dies of SIGBUS instead of returning an error.
	// Garbage collection makes do with less, so that it can still free some.
	minFree, minFreeToCollect = 16 << 20, 1 << 20

	// Each opening leaves a table behind. At this many small ones, we have them merged.
	maxSmallTables = 32
	// Merging new tables rewrites much of the base level, so closing does it only for this many.
	maxNewTables = 3
	// maxMerge is the most that closing writes, as it merges new tables into the base level.
	maxMerge = 48 << 20
	// maxDrainTime bounds the wait for that level to shrink. The next closing goes on with it.
	maxDrainTime = 5 * time.Second

	// maxEntry is the size of a value log, and so of the largest entry.
	maxEntry = 4 << 20
)

// ErrFull is the error when the cache's disk has no room.
var ErrFull = errors.New("the cache's disk is full; free some space, run `etymon cache gc`, or name another disk with --cache")

// database is Badger, opened on demand under a file lock of our own.
type database struct {
	dir     string
	lock    *flock.Flock
	waiting Waiting

	mu           sync.Mutex
	collecting   bool
	begun        bool // the cache is open, so there may be work to record
	abandoned    bool // a wait for the lock was interrupted
	badger       *badger.DB
	roomToClose  uint64
	pins         *bufio.Writer // others read them only once they have the lock
	opened, used time.Time
}

func newDatabase(cacheDir string, w Waiting) *database {
	return &database{dir: filepath.Join(cacheDir, "db"), lock: flock.New(filepath.Join(cacheDir, "db.lock")), waiting: w}
}

// openBadger does without Badger's own lock. That does not wait, and may outlast
// ours: in a child that has yet to exec, or in a process that is being killed.
//
// Writes are not synced one by one. They survive a kill, as the files are mapped,
// and closing syncs them, within holdTime and before the process ends.
func openBadger(dir string) (*badger.DB, error) {
	o := badger.DefaultOptions(dir).WithLogger(nil).WithMetricsEnabled(false).WithBypassLockGuard(true).
		WithMemTableSize(2 << 20).WithValueLogFileSize(maxEntry).WithValueThreshold(64 << 10).
		WithBlockCacheSize(0).WithCompression(options.None).WithNumCompactors(2).
		WithDetectConflicts(false).WithChecksumVerificationMode(options.OnBlockRead)
	manifest := readManifest(o)
	if err := checkTables(dir, manifest); err != nil {
		return nil, err
	}
	return badger.Open(o.WithCompactL0OnClose(newTables(manifest) >= maxNewTables))
}

func readManifest(o badger.Options) (manifest badger.Manifest) {
	file, err := os.Open(filepath.Join(o.Dir, badger.ManifestFilename))
	if err != nil {
		return manifest
	}
	defer file.Close()
	manifest, _, _ = badger.ReplayManifestFile(file, o.ExternalMagicVersion, o) // opening reports any damage
	return manifest
}

// newTables counts those that are not yet merged into the base level.
func newTables(manifest badger.Manifest) int {
	if len(manifest.Levels) == 0 {
		return 0
	}
	return len(manifest.Levels[0].Tables)
}

// locked calls f with all other users of the cache shut out, and Badger closed.
func (d *database) locked(f func() error) error {
	d.mu.Lock()
	defer d.mu.Unlock()
	if err := d.close(); err != nil {
		return err
	}
	if err := d.acquire(); err != nil {
		return err
	}
	return errors.Join(f(), d.lock.Unlock())
}

// with calls f with all other users of the cache shut out, and Badger open.
func (d *database) with(f func(*badger.DB) error) error {
	d.mu.Lock()
	defer d.mu.Unlock()
	if d.badger != nil && time.Since(d.opened) > holdTime {
		if err := d.close(); err != nil {
			return err
		}
		time.Sleep(time.Millisecond) // a file lock has no queue, so let a waiter take it
	}
	if d.badger == nil {
		if err := d.open(); err != nil {
			return err
		}
	}
	defer func() { d.used = time.Now() }()
	return guarded(d.badger, f)
}

func (d *database) open() (err error) {
	if err := d.acquire(); err != nil {
		return err
	}
	d.badger, err = d.recoverAndOpen()
	if err != nil {
		return errors.Join(err, d.lock.Unlock())
	}
	d.opened = time.Now()
	opened := d.badger
	time.AfterFunc(idleTime, func() { d.closeIfIdle(opened) })
	return nil
}

func (d *database) closeIfIdle(opened *badger.DB) {
	d.mu.Lock()
	defer d.mu.Unlock()
	if d.badger == nil || d.badger != opened {
		return
	}
	if rest := idleTime - time.Since(d.used); rest > 0 {
		time.AfterFunc(rest, func() { d.closeIfIdle(opened) })
		return
	}
	// After any other error, the next opening replays what was written.
	if errors.Is(d.close(), ErrFull) {
		time.AfterFunc(idleTime, func() { d.closeIfIdle(opened) })
	}
}

// recoverAndOpen opens Badger whatever a kill left behind. The caller holds the file lock.
func (d *database) recoverAndOpen() (*badger.DB, error) {
	entries, err := os.ReadDir(d.dir)
	if errors.Is(err, fs.ErrNotExist) {
		_ = platform.Rename(d.dir+rebuiltSuffix, d.dir) // killed between the two renames of a rebuild
		entries, _ = os.ReadDir(d.dir)
	}
	smallTables, tableBytes := 0, int64(0)
	for _, entry := range entries {
		info, err := entry.Info()
		if err != nil {
			return nil, err
		}
		switch ext := filepath.Ext(entry.Name()); {
		case info.Size() == 0 && (ext == ".mem" || ext == ".vlog" || entry.Name() == "DISCARD"): // made but not yet sized
			if err := os.Remove(filepath.Join(d.dir, entry.Name())); err != nil {
				return nil, err
			}
		case ext == ".sst":
			tableBytes += info.Size()
			if info.Size() < 256<<10 {
				smallTables++
			}
		}
	}
	room := minFree + uint64(min(tableBytes, maxMerge))
	if d.collecting {
		room = minFreeToCollect
	}
	if err := checkRoom(filepath.Dir(d.dir), room); err != nil {
		return nil, err
	}
	d.roomToClose = room - min(room, minFree/2) // our own writes may take some
	db, err := openBadger(d.dir)
	if err != nil && strings.Contains(err.Error(), fs.ErrPermission.Error()) { // Badger keeps only the text of its causes
		return nil, fmt.Errorf("cannot open the cache's database: %w", err)
	}
	if err != nil {
		return nil, damageError{err}
	}
	if smallTables >= maxSmallTables && !d.collecting {
		// Only tables that overlap are merged, and these two keys overlap all.
		if err := write(db, entry{"\x01", nil}, entry{"\xff", nil}); err != nil {
			return nil, errors.Join(err, db.Close())
		}
	}
	return db, nil
}

func (d *database) release() error {
	d.mu.Lock()
	defer d.mu.Unlock()
	return d.close()
}

// close leaves Badger open if a stage has filled the disk meanwhile, since closing writes
// tables. If the process then ends, that is as safe as a kill.
func (d *database) close() error {
	if d.badger == nil {
		return nil
	}
	if err := checkRoom(d.dir, d.roomToClose); err != nil {
		return err
	}
	drain(d.badger)
	err := errors.Join(d.pins.Flush(), d.badger.Close())
	d.badger = nil
	return errors.Join(err, d.lock.Unlock())
}

// drain lets Badger empty a base level of twice its size into the next. Its
// compactors start up to a second after it opens, which brief openings never
// reach, so that level would grow for ever, and each closing rewrites it.
func drain(db *badger.DB) {
	exceeds := func(times int64) bool {
		levels := db.Levels()
		return slices.ContainsFunc(levels[1:len(levels)-1], func(l badger.LevelInfo) bool { return l.Size > times*l.TargetSize })
	}
	if !exceeds(2) || checkRoom(db.Opts().Dir, maxMerge) != nil {
		return
	}
	for deadline := time.Now().Add(maxDrainTime); exceeds(1) && time.Now().Before(deadline); {
		time.Sleep(10 * time.Millisecond)
	}
}

const rebuiltSuffix, oldSuffix = ".new", ".old"

// rebuild replaces the database with a copy of the entries that keep accepts.
// Deleting them in place would free nothing until some later compaction. It is
// called inside with.
func (d *database) rebuild(keep func(key string) bool) error {
	err := d.build(func(set func(key string, value []byte) error) error {
		return scan(d.badger, "", func(key string, value []byte) error {
			if !keep(key) {
				return nil
			}
			return set(key, value)
		})
	})
	if err != nil {
		return err
	}
	err, d.badger = d.badger.Close(), nil
	if err == nil {
		err = d.swap()
	}
	if err == nil {
		err = os.RemoveAll(d.dir + oldSuffix)
	}
	return errors.Join(err, d.lock.Unlock())
}

// build makes a database beside this one, of the entries that fill sets.
func (d *database) build(fill func(set func(key string, value []byte) error) error) error {
	rebuilt := d.dir + rebuiltSuffix
	if err := errors.Join(os.RemoveAll(rebuilt), os.RemoveAll(d.dir+oldSuffix)); err != nil {
		return err
	}
	if err := checkRoom(d.dir, minFreeToCollect); err != nil {
		return err
	}
	fresh, err := openBadger(rebuilt)
	if err != nil {
		return err
	}
	batch, copied := fresh.NewWriteBatch(), 0
	err = fill(func(key string, value []byte) error {
		copied += len(key) + len(value) // which is still to be written as tables, and merged
		if err := checkRoom(rebuilt, minFreeToCollect+uint64(min(2*copied, maxMerge))); err != nil {
			return err
		}
		return batch.Set([]byte(key), value)
	})
	if err = errors.Join(err, batch.Flush(), fresh.Close()); err != nil {
		return errors.Join(err, os.RemoveAll(rebuilt))
	}
	return nil
}

// swap puts what build made in the place of the database, which is closed.
func (d *database) swap() error {
	if err := platform.Rename(d.dir, d.dir+oldSuffix); err != nil {
		return err
	}
	return platform.Rename(d.dir+rebuiltSuffix, d.dir)
}

func checkRoom(dir string, need uint64) error {
	if free, ok := platform.FreeSpace(dir); ok && free < need {
		return ErrFull
	}
	return nil
}
