package wire

import (
	"os"
	"os/exec"
)

// needsTLS is true because on Windows a plugin listens on a TCP port, which
// any local user could reach.
const needsTLS = true

// tether needs no pipe here: Windows lets a process wait for its parent.
type tether struct{}

func (*tether) attach(*exec.Cmd) error { return nil }

func (*tether) cut(cmd *exec.Cmd) {
	if cmd.Process != nil {
		_ = cmd.Process.Kill()
	}
}

func dieWithHost() {
	go func() {
		if host, err := os.FindProcess(os.Getppid()); err == nil {
			_, _ = host.Wait()
		}
		os.Exit(1)
	}()
}
