package command

import (
	"io/fs"
	"os/exec"
)

func tethered(_ *exec.Cmd, run func() error) error { return run() }

// hasOneName cannot tell, as a stat does not count the links.
func hasOneName(fs.FileInfo) bool { return false }
