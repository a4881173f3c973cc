package cache

import (
	"os"
	"path/filepath"
	"slices"
	"testing"
)

func written(t *testing.T, path, content string) Input {
	check(t, os.WriteFile(path, []byte(content), 0o666))
	in, err := Look(path)
	check(t, err)
	return in
}

func TestDigestIsRememberedOnlyOfASettledAndUnchangedFile(t *testing.T) {
	c, path := open(t), filepath.Join(t.TempDir(), "words.txt")
	in := written(t, path, "one")
	if in.stamp == "" {
		t.Skip("this system has no stamps")
	}
	for _, recent := range []bool{true, false} {
		in.recent = recent
		if _, err := c.Hash(in); err != nil || c.Remembers(in) == recent {
			t.Errorf("when recent is %t, so is whether it is remembered (%v)", recent, err)
		}
	}
	if digest, err := c.Hash(written(t, path, "three")); digest != Sum([]byte("three")) {
		t.Errorf("after an edit, got %s, %v", digest, err)
	}
}

func TestFolderCountsWithoutHiddenFilesAndClutter(t *testing.T) {
	dir := t.TempDir()
	for _, name := range []string{".DS_Store", ".env", "text.txt"} {
		written(t, filepath.Join(dir, name), name)
	}
	for hidden, want := range map[bool][]string{false: {"text.txt"}, true: {".env", "text.txt"}} {
		if in, err := (Filter{Hidden: hidden}).Look(dir); !slices.Equal(in.names, want) {
			t.Errorf("got %q (%v), want %q", in.names, err, want)
		}
	}
}
