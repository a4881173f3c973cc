package remote

import "golang.org/x/sys/windows"

// splitCommand reads a command line as a Windows program would.
func splitCommand(line string) ([]string, error) { return windows.DecomposeCommandLine(line) }
