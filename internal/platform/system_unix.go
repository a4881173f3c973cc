//go:build unix

package platform

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"syscall"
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
	var disk unix.Statfs_t
	if unix.Statfs(dir, &disk) != nil || disk.Blocks == 0 {
		return 0, false
	}
	return uint64(disk.Bavail) * uint64(disk.Bsize), true //nolint:unconvert // the types differ between systems
}

// Stamp returns what any write to a file would change, and when it last did.
func Stamp(info fs.FileInfo) (stamp string, changed time.Time, ok bool) {
	st := info.Sys().(*syscall.Stat_t)
	changed = changeTime(st)
	return fmt.Sprint(st.Dev, st.Ino, st.Size, info.ModTime().UnixNano(), changed.UnixNano()), changed, true
}
