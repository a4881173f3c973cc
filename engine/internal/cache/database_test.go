package cache

import (
	"bytes"
	"crypto/rand"
	"encoding/json"
	"errors"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/dgraph-io/badger/v4"
	"github.com/gofrs/flock"
)

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func open(t *testing.T) *Cache {
	c, err := Open(t.TempDir(), Waiting{})
	check(t, err)
	t.Cleanup(func() { _ = c.Close() })
	return c
}

func resultWith(value string) Result {
	return Result{Version: FormatVersion, Values: map[string]json.RawMessage{"value": []byte(value)}}
}

// Badger keeps a short entry in a table and a long one in its value log, and checks neither on reading.
func TestRottenResultIsNoHit(t *testing.T) {
	for pattern, value := range map[string]string{"*.sst": "0.7512", "*.vlog": "[0.7512" + strings.Repeat(",1", 50_000) + "]"} {
		c, key := open(t), Sum(nil)
		check(t, c.PutResult(key, resultWith(value), "project"))
		if got, found, err := c.Result(key); !found || string(got.Values["value"]) != value {
			t.Fatalf("a sound result was lost: %v", err)
		}
		check(t, c.db.release())
		_, _, err := c.Result(key) // an opening checks the newest value log, so begin another
		check(t, errors.Join(err, c.db.release()))
		paths, _ := filepath.Glob(c.path("db", pattern))
		content, err := os.ReadFile(paths[0])
		check(t, err)
		check(t, os.WriteFile(paths[0], bytes.Replace(content, []byte("0.7512"), []byte("0.9512"), 1), 0o666))
		got, found, err := c.Result(key)
		if errors.As(err, &damageError{}) { // a table is checked as it opens
			_, err = c.Salvage()
			check(t, err)
			got, found, err = c.Result(key)
		}
		if found || err != nil {
			t.Errorf("rot in %s gave %.10s, %v", pattern, got.Values["value"], err)
		}
	}
}

func TestOversizedResultIsRefusedClearly(t *testing.T) {
	err := open(t).PutResult(Sum(nil), resultWith(`"`+strings.Repeat("a", 5<<20)+`"`), "project")
	if err == nil || !strings.Contains(err.Error(), "as a file") {
		t.Errorf("got %.200v", err)
	}
}

// A child holds its parent's lock on Badger's folder until it execs, and a killed process may drop that lock last.
func TestLingeringLockOfBadger(t *testing.T) {
	c := open(t)
	check(t, c.PutResult(Sum(nil), resultWith("1"), "project"))
	check(t, c.db.release())
	lingering := flock.New(c.path("db"), flock.SetFlag(os.O_RDONLY))
	check(t, lingering.Lock())
	defer lingering.Close()
	if _, found, err := c.Result(Sum(nil)); !found {
		t.Error(err)
	}
}

func TestLostTableNamesRemedy(t *testing.T) {
	c := open(t)
	check(t, c.PutResult(Sum(nil), resultWith("1"), "project"))
	check(t, c.db.release())
	tables, _ := filepath.Glob(c.path("db", "*.sst"))
	check(t, os.Remove(tables[0]))
	if _, _, err := c.Result(Sum(nil)); err == nil || !strings.Contains(err.Error(), "etymon cache verify") {
		t.Fatalf("got %v", err)
	}
	_, err := c.Salvage()
	check(t, err)
	check(t, c.PutResult(Sum(nil), resultWith("1"), "project"))
}

// Closing rewrites the base level, so its size decides the time and the room that a write takes.
func TestBaseLevelStaysSmall(t *testing.T) {
	c := open(t)
	for range 12 { // 48 MiB, of which the last level takes the first 12
		drafts := make([]Draft, 512)
		for i := range drafts {
			content := make([]byte, smallFile)
			_, _ = rand.Read(content)
			drafts[i] = Draft{Digest: Sum(content), content: content}
		}
		check(t, errors.Join(c.Put(drafts...), c.db.release()))
	}
	check(t, c.db.with(func(db *badger.DB) error {
		for _, level := range db.Levels() {
			if level.IsBaseLevel && level.Size > 26<<20 {
				t.Errorf("it has %d MiB", level.Size>>20)
			}
		}
		return nil
	}))
}
