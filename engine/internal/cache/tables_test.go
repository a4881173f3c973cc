package cache

import (
	"errors"
	"math"
	"slices"
	"strconv"
	"testing"
	"time"

	"github.com/dgraph-io/badger/v4"

	"github.com/etymon-nlp/etymon/internal/platform"
)

func TestTheTablesOfBriefRunsAreMergedInBatches(t *testing.T) {
	c := open(t)
	var waiting []int
	for i := range 9 {
		check(t, c.PutRun(Run{ID: strconv.Itoa(i)}))
		check(t, c.db.release())
		waiting = append(waiting, newTables(readManifest(badger.DefaultOptions(c.db.dir))))
	}
	if want := []int{1, 2, 3, 0, 1, 2, 3, 0, 1}; !slices.Equal(waiting, want) {
		t.Errorf("got %v, want %v", waiting, want)
	}
	if runs, err := c.Runs(); err != nil || len(runs) != 9 {
		t.Errorf("got %d runs, %v", len(runs), err)
	}
}

func TestClosingWaitsForRoom(t *testing.T) {
	c := open(t)
	if _, ok := platform.FreeSpace(c.Dir); !ok {
		t.Skip("this system does not tell its free space")
	}
	check(t, c.db.with(func(db *badger.DB) error {
		c.db.roomToClose = math.MaxUint64
		return write(db, entry{"key", []byte("value")})
	}))
	if err := c.db.release(); !errors.Is(err, ErrFull) || !c.db.lock.Locked() {
		t.Errorf("with no room, got %v, and locked is %v", err, c.db.lock.Locked())
	}
	c.db.mu.Lock()
	c.db.roomToClose = 0
	c.db.mu.Unlock()
	for deadline := time.Now().Add(time.Minute); c.db.lock.Locked(); time.Sleep(time.Millisecond) {
		if time.Now().After(deadline) {
			t.Fatal("the database was kept, though there is room again")
		}
	}
}
