//go:build unix

package platform

import (
	"io"
	"os"
	"os/exec"
	"syscall"
)

// tetherFD is the first of a child's extra files.
const tetherFD = 3

// Tether is a pipe that nobody writes to. The kernel closes the parent's end
// however the parent dies, and the child then kills its own process group.
// Pdeathsig would leave the child's children alive.
type Tether struct {
	parentEnd, childEnd *os.File
}

// Attach prepares a command whose program calls [DieWithParent].
func (t *Tether) Attach(cmd *exec.Cmd) (err error) {
	t.childEnd, t.parentEnd, err = os.Pipe()
	if err != nil {
		return err
	}
	cmd.ExtraFiles = []*os.File{t.childEnd}
	cmd.SysProcAttr = &syscall.SysProcAttr{Setpgid: true}
	return nil
}

// Cut kills the command's process and all that it started.
func (t *Tether) Cut(cmd *exec.Cmd) {
	if t.parentEnd.Close() != nil {
		return // cut before: the group's id may have been reused since
	}
	_ = t.childEnd.Close()
	if cmd.Process != nil {
		_ = syscall.Kill(-cmd.Process.Pid, syscall.SIGKILL)
	}
}

// DieWithParent ends this process, and all that it starts, when the holder of its [Tether] ends.
func DieWithParent() {
	syscall.CloseOnExec(tetherFD)
	go func() {
		_, _ = io.Copy(io.Discard, os.NewFile(tetherFD, "tether"))
		_ = syscall.Kill(-os.Getpid(), syscall.SIGKILL)
	}()
}
