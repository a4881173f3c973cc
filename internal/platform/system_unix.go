//go:build unix

package platform

import (
	"errors"
	"fmt"
	"os"
	"time"

	"golang.org/x/sys/unix"
)

// ProgramSuffix is how the name of a program's file must end.
const ProgramSuffix = ""

// PluginsUseTCP is false because a plugin's socket is in a private directory.
const PluginsUseTCP = false

// SocketParent is where to make a directory for a plugin's socket.
func SocketParent() string {
	const maxLength = 50 // keeps a socket's path inside the 104 bytes that macOS allows
	if temp := os.TempDir(); len(temp) <= maxLength {
		return temp
	}
	return "/tmp"
}

// IsFull reports whether an error comes of a full disk or quota.
func IsFull(err error) bool { return errors.Is(err, unix.ENOSPC) || errors.Is(err, unix.EDQUOT) }

// FreeSpace returns how many bytes may still be written under a directory, if that is known.
func FreeSpace(dir string) (uint64, bool) {
	var fs unix.Statfs_t
	if unix.Statfs(dir, &fs) != nil || fs.Blocks == 0 {
		return 0, false
	}
	return uint64(fs.Bavail) * uint64(fs.Bsize), true //nolint:unconvert // the types differ between systems
}

// Stamp returns what any write to a file would change, and when it last did.
func Stamp(path string) (stamp string, changed time.Time, ok bool) {
	var st unix.Stat_t
	if unix.Stat(path, &st) != nil {
		return "", changed, false
	}
	return fmt.Sprint(st.Dev, st.Ino, st.Size, st.Mtim.Nano(), st.Ctim.Nano()), time.Unix(st.Ctim.Unix()), true
}
