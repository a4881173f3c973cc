package cache

import (
	"slices"
	"strconv"
	"testing"

	"github.com/dgraph-io/badger/v4"
)

func TestTheTablesOfBriefRunsAreMergedInBatches(t *testing.T) {
	c := open(t)
	var waiting []int
	for i := range 9 {
		check(t, c.PutRun(Run{ID: strconv.Itoa(i)}))
		check(t, c.db.release())
		waiting = append(waiting, newTables(badger.DefaultOptions(c.db.dir)))
	}
	if want := []int{1, 2, 3, 0, 1, 2, 3, 0, 1}; !slices.Equal(waiting, want) {
		t.Errorf("got %v, want %v", waiting, want)
	}
	if runs, err := c.Runs(); err != nil || len(runs) != 9 {
		t.Errorf("got %d runs, %v", len(runs), err)
	}
}
