//go:build unix

package cache

import (
	"fmt"
	"time"

	"golang.org/x/sys/unix"
)

func freeSpace(dir string) (uint64, bool) {
	var fs unix.Statfs_t
	if unix.Statfs(dir, &fs) != nil || fs.Blocks == 0 {
		return 0, false
	}
	return uint64(fs.Bavail) * uint64(fs.Bsize), true //nolint:unconvert // the types differ between systems
}

// stampFile returns what any write to a file would change, and when it last did.
func stampFile(path string) (stamp string, changed time.Time, ok bool) {
	var st unix.Stat_t
	if unix.Stat(path, &st) != nil {
		return "", changed, false
	}
	return fmt.Sprint(st.Dev, st.Ino, st.Size, st.Mtim.Nano(), st.Ctim.Nano()), time.Unix(st.Ctim.Unix()), true
}
