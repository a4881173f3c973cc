//go:build unix

package command

import (
	"io"
	"io/fs"
	"os/exec"
	"strconv"
	"syscall"
)

// A group is a process group that is killed when this process ends. Its guard
// is a shell outside it that waits on a pipe from us: unlike the engine or the
// plugin, that outlives `pkill -9 etymon`.
type group struct {
	id     int
	tether io.Closer
}

// spareGroup spares the next short program the start of a guard, which costs more than it does.
var spareGroup = make(chan group, 1)

func newGroup() (g group, err error) {
	// It ends at once and is never waited for, so the group stays, and cannot be killed.
	founder := exec.Command("/bin/sh", "-c", ":")
	founder.SysProcAttr = &syscall.SysProcAttr{Setpgid: true}
	if err := founder.Start(); err != nil {
		return g, err
	}
	g.id = founder.Process.Pid
	guard := exec.Command("/bin/sh", "-c", `read -r _; kill -s KILL -- "-$0"`, strconv.Itoa(g.id))
	guard.SysProcAttr = &syscall.SysProcAttr{Setpgid: true}
	g.tether, err = guard.StdinPipe()
	if err != nil {
		return g, err
	}
	return g, guard.Start()
}

// tethered has run start a program, and kills all that it started when it ends, or when this process does.
func tethered(cmd *exec.Cmd, run func() error) (err error) {
	var g group
	select {
	case g = <-spareGroup:
	default:
		g, err = newGroup()
		if err != nil {
			return err
		}
	}
	cmd.SysProcAttr = &syscall.SysProcAttr{Setpgid: true, Pgid: g.id}
	err = run()
	_ = syscall.Kill(-g.id, syscall.SIGKILL)
	select {
	case spareGroup <- g:
	default:
		_ = g.tether.Close()
	}
	return err
}

func hasOneName(info fs.FileInfo) bool { return info.Sys().(*syscall.Stat_t).Nlink == 1 }
