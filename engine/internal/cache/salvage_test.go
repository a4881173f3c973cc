package cache

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"testing"
)

func TestSalvageKeepsEveryWholeBlock(t *testing.T) {
	const files = 200 // of 200 bytes, so that a block of 4 KiB holds under 20
	content := func(i int) []byte { return fmt.Appendf(nil, "%200d", i) }
	for name, test := range map[string]struct {
		harm  func(table []byte) []byte
		least int
	}{
		"without its index": {func(b []byte) []byte { return b[:len(b)-10] }, files},
		"cut in half":       {func(b []byte) []byte { return b[:len(b)/2] }, files/2 - 20},
		"empty":             {func([]byte) []byte { return nil }, 0},
		"with a bad byte":   {func(b []byte) []byte { b[len(b)/2] ^= 1; return b }, files - 40},
	} {
		t.Run(name, func(t *testing.T) {
			c := open(t)
			var drafts []Draft
			for i := range files {
				drafts = append(drafts, Draft{Digest: Sum(content(i)), content: content(i)})
			}
			check(t, errors.Join(c.Put(drafts...), c.db.release()))
			tables, _ := filepath.Glob(filepath.Join(c.db.dir, "*.sst"))
			table, err := os.ReadFile(tables[0])
			check(t, errors.Join(err, os.WriteFile(tables[0], test.harm(table), 0o666)))

			if _, err := c.Collect(Policy{}); !errors.As(err, &damageError{}) {
				t.Errorf("collecting gave %v", err)
			}
			if damage, err := c.Salvage(); damage == "" || err != nil {
				t.Fatalf("got %q, %v", damage, err)
			}
			health, err := c.Verify()
			if err != nil || health.Files < test.least || len(health.Damaged) > 0 {
				t.Errorf("got %+v, %v; want at least %d sound files", health, err, test.least)
			}
			if damage, err := c.Salvage(); damage != "" || err != nil {
				t.Errorf("afterwards, got %q, %v", damage, err)
			}
		})
	}
}
