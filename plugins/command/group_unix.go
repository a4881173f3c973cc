//go:build unix

package command

import (
	"os/exec"
	"syscall"
)

// runTethered runs a program in a process group that is killed when it ends, or
// when this process does. The group's leader is a shell that waits on a pipe
// from us: unlike the engine or the plugin, it outlives `pkill -9 etymon`.
func runTethered(cmd *exec.Cmd) error {
	leader := exec.Command("/bin/sh", "-c", "read -r _; kill -s KILL 0")
	leader.SysProcAttr = &syscall.SysProcAttr{Setpgid: true}
	tether, err := leader.StdinPipe()
	if err != nil {
		return err
	}
	if err := leader.Start(); err != nil {
		return err
	}
	defer leader.Wait() //nolint:errcheck // it kills itself
	defer tether.Close()
	cmd.SysProcAttr = &syscall.SysProcAttr{Setpgid: true, Pgid: leader.Process.Pid}
	return cmd.Run()
}
