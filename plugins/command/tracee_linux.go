//go:build amd64 || arm64

package command

import (
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"sync"
	"unsafe"

	"golang.org/x/sys/unix"

	"github.com/etymon-nlp/etymon/sdk"
)

// fileCall says what a system call does, and which argument is its path. If at is
// set, the argument before that is the folder from which the path counts.
type fileCall struct {
	does action
	path int
	at   bool
}

type action int

const (
	examines action = iota
	opens           // its flags follow the path
	opensHow        // a pointer to its flags does
	creates
	renames // the new name follows, in the same form
	lists   // it has only a descriptor
)

var fileCalls = sync.OnceValue(func() map[uint64]fileCall {
	calls := map[uint64]fileCall{
		unix.SYS_OPENAT: {opens, 1, true}, unix.SYS_OPENAT2: {opensHow, 1, true},
		unix.SYS_NEWFSTATAT: {examines, 1, true}, unix.SYS_STATX: {examines, 1, true},
		unix.SYS_FACCESSAT: {examines, 1, true}, unix.SYS_FACCESSAT2: {examines, 1, true},
		unix.SYS_READLINKAT: {examines, 1, true}, unix.SYS_LINKAT: {examines, 1, true}, unix.SYS_CHDIR: {does: examines},
		unix.SYS_RENAMEAT: {renames, 1, true}, unix.SYS_RENAMEAT2: {renames, 1, true},
		unix.SYS_GETDENTS64: {does: lists},
	}
	maps.Copy(calls, olderCalls())
	return calls
})

// A tracee is a thread of the program, while it is stopped.
type tracee int

// callInfo is struct ptrace_syscall_info of Linux 5.3, as at a seccomp stop.
type callInfo struct {
	_      [4]byte
	arch   uint32
	_      [2]uint64
	number uint64
	args   [6]uint64
}

func (t tracee) call() (info callInfo, err error) {
	_, _, errno := unix.RawSyscall6(unix.SYS_PTRACE, unix.PTRACE_GET_SYSCALL_INFO, uintptr(t), unsafe.Sizeof(info), uintptr(unsafe.Pointer(&info)), 0, 0)
	return info, errorOf(errno)
}

// word reads from the thread's memory.
func (t tracee) word(address uint64) (word [8]byte, err error) {
	_, err = unix.PtracePeekData(int(t), uintptr(address), word[:])
	return word, err
}

// text reads a C string. A bad address gives none, and fails the program's own call too.
// A long one is read word by word, as all are where the kernel lacks process_vm_readv.
func (t tracee) text(address uint64) string {
	var usual [256]byte
	local, remote := []unix.Iovec{{Base: &usual[0], Len: uint64(len(usual))}}, []unix.RemoteIovec{{Base: uintptr(address), Len: len(usual)}}
	if n, err := unix.ProcessVMReadv(int(t), local, remote, 0); err == nil {
		if text, _, ends := bytes.Cut(usual[:n], []byte{0}); ends {
			return string(text)
		}
	}
	var text []byte
	skip := address % 8 // whole words never reach into the next page
	for at := address - skip; len(text) < maxPath; at, skip = at+8, 0 {
		word, err := t.word(at)
		if err != nil {
			break
		}
		part, _, ends := bytes.Cut(word[skip:], []byte{0})
		text = append(text, part...)
		if ends {
			return string(text)
		}
	}
	return ""
}

func (t tracee) link(name string) (string, error) {
	return os.Readlink(fmt.Sprintf("/proc/%d/%s", t, name))
}

// path reads a path and makes it absolute. It is empty if the call names none.
func (t tracee) path(folder int32, address uint64) string {
	name := t.text(address)
	if name == "" || name[0] == '/' {
		return name
	}
	if dir := t.opened(folder); dir != "" {
		return dir + "/" + name
	}
	return ""
}

// opened returns the path of a descriptor, or nothing for a bad one or a pipe.
func (t tracee) opened(descriptor int32) string {
	name := "cwd"
	if descriptor != unix.AT_FDCWD {
		name = fmt.Sprint("fd/", descriptor)
	}
	if path, _ := t.link(name); filepath.IsAbs(path) {
		return path
	}
	return ""
}

func (t tracee) argument(info callInfo, call fileCall) string {
	if call.does == lists {
		return t.opened(int32(info.args[0]))
	}
	folder := int32(unix.AT_FDCWD)
	if call.at {
		folder = int32(info.args[call.path-1])
	}
	return t.path(folder, info.args[call.path])
}

// noteCall adds the call at which the filter has stopped the thread.
func (t tracee) noteCall(f *footprint) error {
	info, err := t.call()
	call, ours := fileCalls()[info.number]
	if err != nil || !ours {
		return err
	}
	path := t.argument(info, call)
	if path == "" {
		return nil
	}
	switch next := info.args[call.path+1]; call.does {
	case examines:
		f.read(path, sdk.Examined)
	case lists:
		f.read(path, sdk.Listed)
	case creates:
		f.write(path, true)
	case opens:
		f.open(path, next)
	case opensHow:
		flags, _ := t.word(next)
		f.open(path, binary.NativeEndian.Uint64(flags[:]))
	case renames:
		f.write(path, false)
		call.path += call.path + 1
		f.write(t.argument(info, call), true)
	}
	return nil
}

// hasNoLinks finds in one call that a path has no link, as far as it leads anywhere.
// It is false before Linux 5.6.
func hasNoLinks(path string) bool {
	file, err := unix.Openat2(unix.AT_FDCWD, path, &unix.OpenHow{Flags: unix.O_PATH | unix.O_CLOEXEC, Resolve: unix.RESOLVE_NO_SYMLINKS})
	if err == nil {
		_ = unix.Close(file)
	}
	return err == nil || errors.Is(err, unix.ENOENT)
}

func (f *footprint) open(path string, flags uint64) {
	if flags&unix.O_ACCMODE != unix.O_RDONLY {
		f.write(path, flags&(unix.O_TRUNC|unix.O_EXCL) != 0)
	}
	if flags&unix.O_ACCMODE != unix.O_WRONLY {
		f.read(path, sdk.Opened)
	}
}

// noteProgram adds the program that the thread has just begun: the file that exec was
// given and, for a script, its interpreter.
func (t tracee) noteProgram(f *footprint) error {
	const execName = 31 // AT_EXECFN
	info, err := t.call()
	executable, linkErr := t.link("exe")
	vector, vectorErr := os.ReadFile(fmt.Sprintf("/proc/%d/auxv", t))
	if err := errors.Join(err, linkErr, vectorErr); err != nil {
		return err
	}
	if info.arch != nativeArch {
		return errUnwatchable // a 32-bit program numbers its calls otherwise
	}
	for entry := range slices.Chunk(vector, 16) {
		if binary.NativeEndian.Uint64(entry) != execName {
			continue
		}
		named := t.path(unix.AT_FDCWD, binary.NativeEndian.Uint64(entry[8:]))
		if named == "" {
			return errUnwatchable // its memory is closed to us
		}
		f.ran(named)
		if resolved(named) != executable {
			f.read(executable, sdk.Opened)
		}
	}
	return nil
}
