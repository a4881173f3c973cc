package command

import (
	"io/fs"
	"os/exec"
)

func runTethered(cmd *exec.Cmd) error { return cmd.Run() }

// hasOneName cannot tell, as a stat does not count the links.
func hasOneName(fs.FileInfo) bool { return false }
