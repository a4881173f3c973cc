//go:build unix

package remote

// splitCommand leaves a command line to the shell, as Amazon's SDK does.
func splitCommand(line string) ([]string, error) { return []string{"sh", "-c", line}, nil }
