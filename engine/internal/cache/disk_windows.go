package cache

import (
	"time"

	"golang.org/x/sys/windows"
)

func freeSpace(dir string) (free uint64, ok bool) {
	name, err := windows.UTF16PtrFromString(dir)
	ok = err == nil && windows.GetDiskFreeSpaceEx(name, &free, nil, nil) == nil
	return free, ok
}

// stampFile gives nothing: without a change time, a file is hashed on every run.
func stampFile(string) (stamp string, changed time.Time, ok bool) { return "", changed, false }
