package cache

import (
	"crypto/rand"
	"errors"
	"strings"
	"testing"
	"time"
)

// storeRuns returns a cache folder with an old and a new run of a process that has ended.
// Each holds one small and one large file.
func storeRuns(t *testing.T) (dir string, files map[string][]Digest) {
	dir, files = t.TempDir(), map[string][]Digest{}
	c := reopen(t, dir)
	for id, age := range map[string]time.Duration{"old": 48 * time.Hour, "new": 0} {
		for _, content := range []string{id, strings.Repeat(id, smallFile)} {
			digest, err := c.PutBytes([]byte(content))
			check(t, err)
			files[id] = append(files[id], digest)
		}
		holds, err := c.PutBytes([]byte(files[id][1] + "\n"))
		check(t, err)
		check(t, c.PutRun(Run{ID: id, Started: time.Now().Add(-age), Record: files[id][0], Holds: holds}))
	}
	check(t, c.Close())
	return dir, files
}

func reopen(t *testing.T, dir string) *Cache {
	c, err := Open(dir, Waiting{})
	check(t, err)
	t.Cleanup(func() { _ = c.Close() })
	return c
}

func TestCollectForgetsOldRunsAndTheirFiles(t *testing.T) {
	inScope := func(Run) bool { return true }
	for name, policy := range map[string]Policy{
		"by age":  {InScope: inScope, OlderThan: new(24 * time.Hour)},
		"by size": {InScope: inScope, MaxSize: new(int64(4 * smallFile))},
		"dry run": {InScope: inScope, OlderThan: new(24 * time.Hour), DryRun: true},
	} {
		dir, files := storeRuns(t)
		c := reopen(t, dir)
		done, err := c.Collect(policy)
		check(t, err)
		if len(done.Runs) != 1 || done.Runs[0].ID != "old" || done.Files != 3 {
			t.Errorf("%s: it reports %+v", name, done)
		}
		for id, digests := range files {
			for _, digest := range digests {
				if has, err := c.Has(digest); has != (id == "new" || policy.DryRun) {
					t.Errorf("%s: a file of the %s run is there: %t (%v)", name, id, has, err)
				}
			}
		}
	}
}

func TestCollectSparesWhatALiveProcessHasStored(t *testing.T) {
	dir := t.TempDir()
	running := reopen(t, dir)
	digest, err := running.PutBytes([]byte("in use"))
	check(t, err)
	check(t, running.db.release())

	c := reopen(t, dir)
	_, err = c.Collect(Policy{})
	check(t, err)
	if has, err := c.Has(digest); !has {
		t.Errorf("the file is gone (%v)", err)
	}
}

func TestCollectSparesAnotherProjectsRuns(t *testing.T) {
	dir, _ := storeRuns(t)
	done, err := reopen(t, dir).Collect(Policy{InScope: func(Run) bool { return false }, OlderThan: new(time.Hour)})
	if err != nil || len(done.Runs) > 0 || done.Files > 0 || done.Spared != 1 {
		t.Errorf("got %+v, %v", done, err)
	}
}

func TestCollectKeepsAResultsLogAndFootprint(t *testing.T) {
	c, result := open(t), resultWith("1")
	for _, file := range []*Digest{&result.Log, &result.Reads} {
		var err error
		*file, err = c.PutBytes([]byte(rand.Text()))
		check(t, err)
	}
	check(t, errors.Join(c.PutResult(Sum(nil), result, "project"), c.Close()))
	if done, err := reopen(t, c.Dir).Collect(Policy{}); err != nil || done.Files > 0 {
		t.Errorf("got %+v, %v", done, err)
	}
}
