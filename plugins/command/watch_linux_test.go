//go:build amd64 || arm64

package command

import (
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/etymon-nlp/etymon/sdk"
)

func TestWatchingSeesEveryProcess(t *testing.T) {
	own, dir := t.TempDir(), t.TempDir()
	// The last line leaves a process behind, outside the group, which must not hold up the end.
	const script = `cd "$0"; echo a > made; cat made given | wc -c & wait; [ -e missing ]; [ -e "$1" ]; ls; find . -size +1; setsid sleep 600 & exit 3`
	if err := os.WriteFile(filepath.Join(dir, "given"), nil, 0o666); err != nil {
		t.Fatal(err)
	}
	null, err := os.OpenFile(os.DevNull, os.O_RDWR, 0)
	if err != nil {
		t.Fatal(err)
	}
	defer null.Close()
	long := strings.Repeat("deep/", 100) + "missing"
	cmd := exec.Command("sh", "-c", script, dir, long)
	cmd.Dir, cmd.Stdin, cmd.Stdout, cmd.Stderr = own, null, null, null
	f, whole := newFootprint(cmd, own), false
	err = tethered(cmd, func() (err error) {
		whole, err = runWatched(t.Context(), cmd, f)
		return err
	})
	if errors.Is(err, os.ErrPermission) {
		t.Skip("this system forbids ptrace")
	}
	if !whole || err == nil || err.Error() != "exit status 3" {
		t.Errorf("got %v, %v", whole, err)
	}
	dir = resolved(dir)
	for u, want := range map[use]bool{
		{dir + "/given", sdk.Opened}: true, {dir + "/missing", sdk.Examined}: true, {dir, sdk.Listed}: true,
		{"wc", sdk.Ran}: true, {dir + "/made", sdk.Opened}: false,
		{dir + "/" + long, sdk.Examined}: true, {dir + "/given", sdk.Examined}: true, // find looks from an open folder
	} {
		if _, got := f.uses[u]; got != want {
			t.Errorf("%v: got %v", u, got)
		}
	}
}
