package platform

import (
	"os"
	"os/exec"
	"runtime"
	"syscall"
	"unsafe"

	"golang.org/x/sys/windows"
)

// Tether needs no pipe here: Windows lets a process wait for its parent.
type Tether struct{}

// Attach prepares a command whose program calls [DieWithParent]. As on Unix,
// Ctrl-C then reaches only the parent.
func (*Tether) Attach(cmd *exec.Cmd) error {
	cmd.SysProcAttr = &syscall.SysProcAttr{CreationFlags: windows.CREATE_NEW_PROCESS_GROUP}
	return nil
}

// Cut kills the command's process and all that it started.
func (*Tether) Cut(cmd *exec.Cmd) {
	if cmd.Process != nil {
		_ = cmd.Process.Kill()
	}
}

// DieWithParent ends this process, and all that it starts, when the holder of its [Tether] ends.
func DieWithParent() {
	_ = joinOwnJob() // a sandbox may forbid it, and the process can still do its work
	go func() {
		if parent, err := os.FindProcess(os.Getppid()); err == nil {
			_, _ = parent.Wait()
		}
		os.Exit(1)
	}()
}

// joinOwnJob puts this process, and so all its descendants, in a job object. It keeps the only
// handle, which Windows closes however the process ends, and that kills the rest of the job.
func joinOwnJob() error {
	job, err := windows.CreateJobObject(nil, nil)
	if err != nil {
		return err
	}
	limits := new(windows.JOBOBJECT_EXTENDED_LIMIT_INFORMATION)
	limits.BasicLimitInformation.LimitFlags = windows.JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE
	var pinner runtime.Pinner // the call takes the address as a number
	pinner.Pin(limits)
	defer pinner.Unpin()
	_, err = windows.SetInformationJobObject(job, windows.JobObjectExtendedLimitInformation, uintptr(unsafe.Pointer(limits)), uint32(unsafe.Sizeof(*limits)))
	if err != nil {
		return err
	}
	return windows.AssignProcessToJobObject(job, windows.CurrentProcess())
}
