//go:build amd64 || arm64

package command

import (
	"context"
	"errors"
	"fmt"
	"math"
	"os"
	"os/exec"
	"runtime"
	"sync"
	"syscall"
	"unsafe"

	"golang.org/x/sys/unix"
)

// A program is watched as strace --seccomp-bpf does it: a filter stops it at each system
// call that names a file, and we read the name through ptrace. Its other calls cost nothing.
// Seccomp's own notifier would be simpler, but a signal can make a call that waits for it
// fail with EINTR, which programs do not expect of stat.

// filter returns the seccomp program.
func filter() []unix.SockFilter {
	const numberAt, archAt, argumentsAt = 0, 4, 16 // in struct seccomp_data
	load := func(offset uint32) unix.SockFilter {
		return unix.SockFilter{Code: unix.BPF_LD | unix.BPF_W | unix.BPF_ABS, K: offset}
	}
	answer := func(action uint32) unix.SockFilter {
		return unix.SockFilter{Code: unix.BPF_RET | unix.BPF_K, K: action}
	}
	const equals = unix.BPF_JMP | unix.BPF_JEQ | unix.BPF_K
	program := []unix.SockFilter{
		load(archAt), {Code: equals, K: nativeArch, Jt: 1}, answer(unix.SECCOMP_RET_ALLOW),
		// io_uring opens files unseen. Programs do without it, as they must in containers.
		load(numberAt), {Code: equals, K: unix.SYS_IO_URING_SETUP, Jf: 1}, answer(unix.SECCOMP_RET_ERRNO | uint32(unix.ENOSYS)),
	}
	// The C library spells fstat as newfstatat(file, "", info, AT_EMPTY_PATH), which names
	// nothing new, and would be a third of a short program's stops. A filter cannot read the name,
	// so a program that gave one with just that flag and an open folder would examine it unseen.
	program = append(program,
		unix.SockFilter{Code: equals, K: unix.SYS_NEWFSTATAT, Jf: 6},
		load(argumentsAt), unix.SockFilter{Code: equals, K: unix.AT_FDCWD & math.MaxUint32, Jt: 3},
		load(argumentsAt+3*8), unix.SockFilter{Code: equals, K: unix.AT_EMPTY_PATH, Jf: 1}, answer(unix.SECCOMP_RET_ALLOW),
		answer(unix.SECCOMP_RET_TRACE))
	for number := range fileCalls() {
		program = append(program, unix.SockFilter{Code: equals, K: uint32(number), Jf: 1}, answer(unix.SECCOMP_RET_TRACE))
	}
	return append(program, answer(unix.SECCOMP_RET_ALLOW))
}

// filteredThread runs functions on a thread that has the filter, or is nil if the system
// allows none. Go runs no code between fork and exec, so a program inherits the filter from
// this thread, which itself can no longer use any file by its name.
var filteredThread = sync.OnceValue(func() chan<- func() {
	jobs, ready := make(chan func()), make(chan error)
	go func() {
		runtime.LockOSThread() // for good
		muteStops()
		program := filter()
		err := unix.Prctl(unix.PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0)
		if err == nil {
			// Without SPEC_ALLOW, kernels before 5.16 slow a filtered program down.
			_, _, errno := unix.Syscall(unix.SYS_SECCOMP, unix.SECCOMP_SET_MODE_FILTER, unix.SECCOMP_FILTER_FLAG_SPEC_ALLOW,
				uintptr(unsafe.Pointer(&unix.SockFprog{Len: uint16(len(program)), Filter: &program[0]})))
			err = errorOf(errno)
		}
		ready <- err
		for err == nil {
			(<-jobs)()
		}
	}()
	if <-ready != nil {
		return nil
	}
	return jobs
})

// muteStops spares this process a SIGCHLD at each stop, since wait tells of them all.
func muteStops() {
	const noChildStops = 1 // SA_NOCLDSTOP
	var action struct{ handler, flags, restorer, mask uint64 }
	_, _, errno := unix.RawSyscall6(unix.SYS_RT_SIGACTION, uintptr(unix.SIGCHLD), 0, uintptr(unsafe.Pointer(&action)), unsafe.Sizeof(action.mask), 0, 0)
	if errno == 0 {
		action.flags |= noChildStops
		_, _, _ = unix.RawSyscall6(unix.SYS_RT_SIGACTION, uintptr(unix.SIGCHLD), uintptr(unsafe.Pointer(&action)), 0, unsafe.Sizeof(action.mask), 0, 0)
	}
}

func errorOf(errno syscall.Errno) error {
	if errno == 0 {
		return nil
	}
	return errno
}

// ptrace never blocks, so Go's scheduler need not be told of it.
func ptrace(request, pid int, data uintptr) error {
	_, _, errno := unix.RawSyscall6(unix.SYS_PTRACE, uintptr(request), uintptr(pid), 0, data, 0, 0)
	return errorOf(errno)
}

func await(pid, options int) (who int, status unix.WaitStatus, err error) {
	for {
		who, err = unix.Wait4(pid, &status, options, nil)
		if !errors.Is(err, unix.EINTR) {
			return who, status, err
		}
	}
}

// startStopped starts a filtered program, and leaves it stopped before its first instruction.
func startStopped(cmd *exec.Cmd) (pid int, err error) {
	thread := filteredThread()
	if thread == nil {
		return 0, errUnwatchable
	}
	system := *cmd.SysProcAttr
	system.Ptrace = true
	attributes := &syscall.ProcAttr{Env: cmd.Environ(), Sys: &system,
		Files: []uintptr{cmd.Stdin.(*os.File).Fd(), cmd.Stdout.(*os.File).Fd(), cmd.Stderr.(*os.File).Fd()}}
	// The filter would fail the child's own chdir, as nothing traces it yet. A plugin
	// runs one stage at a time, so it can lend the child its working directory.
	here, err := unix.Open(".", unix.O_PATH|unix.O_CLOEXEC, 0)
	if err != nil {
		return 0, err
	}
	defer func() { _, _ = unix.Fchdir(here), unix.Close(here) }()
	if err := unix.Chdir(cmd.Dir); err != nil {
		return 0, err
	}
	done := make(chan struct{})
	thread <- func() {
		defer close(done)
		pid, err = syscall.ForkExec(cmd.Path, cmd.Args, attributes)
		if err == nil {
			_, _, err = await(pid, 0)
		}
		if err == nil {
			err = ptrace(unix.PTRACE_DETACH, pid, uintptr(unix.SIGSTOP))
		}
	}
	<-done
	return pid, err
}

// seize makes this thread the tracer of a program that is about to stop, and of all that it will start.
func seize(pid int) error {
	const options = unix.PTRACE_O_TRACESECCOMP | unix.PTRACE_O_TRACEEXEC | unix.PTRACE_O_EXITKILL |
		unix.PTRACE_O_TRACECLONE | unix.PTRACE_O_TRACEFORK | unix.PTRACE_O_TRACEVFORK
	if _, _, err := await(pid, unix.WUNTRACED); err != nil {
		return err
	}
	if err := ptrace(unix.PTRACE_SEIZE, pid, options); err != nil {
		return err
	}
	_, _, err := await(pid, unix.WALL)
	return err
}

// runWatched runs a program, notes what it uses, and then ends all that it left running.
// It reports whether all could be seen. With errUnwatchable, the program has done nothing.
func runWatched(ctx context.Context, cmd *exec.Cmd, f *footprint) (whole bool, err error) {
	runtime.LockOSThread() // a tracer is a thread
	defer runtime.UnlockOSThread()
	root, err := startStopped(cmd)
	if err == nil {
		err = seize(root)
	}
	if err == nil {
		err = tracee(root).noteProgram(f) // this also tries all that the system may yet refuse
	}
	if err != nil {
		if root != 0 {
			_ = unix.Kill(root, unix.SIGKILL)
			_, _, _ = await(root, unix.WALL)
		}
		return false, errors.Join(errUnwatchable, err) // if it cannot start at all, the plain way will say why
	}
	defer context.AfterFunc(ctx, func() { _ = unix.Kill(root, unix.SIGKILL) })()
	_, _ = unix.Kill(root, unix.SIGCONT), ptrace(unix.PTRACE_CONT, root, 0)
	return follow(root, f)
}

// follow serves the stops of every process, until none is left.
func follow(root int, f *footprint) (whole bool, err error) {
	whole = true
	live, ended := map[int]bool{}, false
	for {
		// These flags pick this thread's tracees, and not its ordinary children.
		pid, status, lost := await(-1, unix.WCLONE|unix.WNOTHREAD)
		switch {
		case lost != nil && ended:
			return whole, err
		case lost != nil:
			return false, lost
		case status.Stopped() && ended:
			_ = unix.Kill(pid, unix.SIGKILL)
		case status.Stopped():
			live[pid] = true
			whole = tracee(pid).resume(status, f) && whole
		case pid != root:
			delete(live, pid)
		default:
			ended, err = true, failure(status)
			delete(live, pid)
			for other := range live {
				// A thread that calls exec loses its id unannounced, so see that this is still ours.
				if ptrace(unix.PTRACE_INTERRUPT, other, 0) == nil {
					_ = unix.Kill(other, unix.SIGKILL)
				}
			}
		}
	}
}

// resume deals with one stop, and reports whether its cause could be read.
func (t tracee) resume(status unix.WaitStatus, f *footprint) (seen bool) {
	request, signal := unix.PTRACE_CONT, uintptr(0)
	var unseen error
	switch event := int(status >> 16); {
	case event == unix.PTRACE_EVENT_SECCOMP:
		unseen = t.noteCall(f)
	case event == unix.PTRACE_EVENT_EXEC:
		unseen = t.noteProgram(f)
	case event == unix.PTRACE_EVENT_STOP && status.StopSignal() != unix.SIGTRAP:
		request = unix.PTRACE_LISTEN // it is suspended, and stays so
	case event == 0:
		signal = uintptr(status.StopSignal())
	}
	killed := ptrace(request, int(t), signal) != nil
	return unseen == nil || killed
}

// failure says how a program ended, as [exec.ExitError] does.
func failure(status unix.WaitStatus) error {
	switch {
	case status.Signaled():
		return fmt.Errorf("signal: %v", status.Signal())
	case status.ExitStatus() != 0:
		return fmt.Errorf("exit status %d", status.ExitStatus())
	}
	return nil
}
