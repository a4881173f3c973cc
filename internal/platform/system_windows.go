package platform

import (
	"errors"
	"io/fs"
	"os"
	"time"

	"golang.org/x/sys/windows"
)

// ProgramSuffix is how the name of a program's file must end.
const ProgramSuffix = ".exe"

// PluginsUseTCP is true, so any local user could reach a plugin that did not use TLS.
const PluginsUseTCP = true

// SocketParent may have any length, since no socket is made there.
func SocketParent() string { return os.TempDir() }

// IsFull reports whether an error comes of a full disk or quota.
func IsFull(err error) bool {
	return errors.Is(err, windows.ERROR_DISK_FULL) || errors.Is(err, windows.ERROR_HANDLE_DISK_FULL) || errors.Is(err, windows.ERROR_DISK_QUOTA_EXCEEDED)
}

// FreeSpace returns how many bytes may still be written under a directory, if that is known.
func FreeSpace(dir string) (free uint64, ok bool) {
	name, err := windows.UTF16PtrFromString(dir)
	ok = err == nil && windows.GetDiskFreeSpaceEx(name, &free, nil, nil) == nil
	return free, ok
}

// Stamp gives nothing: without a change time, a file is hashed on every run.
func Stamp(fs.FileInfo) (stamp string, changed time.Time, ok bool) { return "", changed, false }
