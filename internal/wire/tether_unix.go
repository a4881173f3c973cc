//go:build unix

package wire

import (
	"io"
	"os"
	"os/exec"
	"syscall"
)

// needsTLS is false because the socket is in a private directory.
const needsTLS = false

// tetherFD is the first of a child's extra files.
const tetherFD = 3

// tether is a pipe that nobody writes to. The kernel closes the host's end
// however the host dies, and the plugin then kills its own process group.
// Pdeathsig would leave the plugin's children alive.
type tether struct {
	hostEnd, pluginEnd *os.File
}

func (t *tether) attach(cmd *exec.Cmd) (err error) {
	if t.pluginEnd, t.hostEnd, err = os.Pipe(); err != nil {
		return err
	}
	cmd.ExtraFiles = []*os.File{t.pluginEnd}
	cmd.SysProcAttr = &syscall.SysProcAttr{Setpgid: true}
	return nil
}

func (t *tether) cut(cmd *exec.Cmd) {
	if t.hostEnd.Close() != nil {
		return // cut before: the group's id may have been reused since
	}
	_ = t.pluginEnd.Close()
	if cmd.Process != nil {
		_ = syscall.Kill(-cmd.Process.Pid, syscall.SIGKILL)
	}
}

func dieWithHost() {
	syscall.CloseOnExec(tetherFD)
	go func() {
		_, _ = io.Copy(io.Discard, os.NewFile(tetherFD, "tether"))
		_ = syscall.Kill(-os.Getpid(), syscall.SIGKILL)
	}()
}
