package command

import "golang.org/x/sys/unix"

const nativeArch = unix.AUDIT_ARCH_X86_64

// olderCalls has those that later architectures left out.
func olderCalls() map[uint64]fileCall {
	return map[uint64]fileCall{
		unix.SYS_OPEN: {does: opens}, unix.SYS_CREAT: {does: creates}, unix.SYS_RENAME: {does: renames}, unix.SYS_GETDENTS: {does: lists},
		unix.SYS_STAT: {does: examines}, unix.SYS_LSTAT: {does: examines}, unix.SYS_ACCESS: {does: examines},
		unix.SYS_READLINK: {does: examines}, unix.SYS_LINK: {does: examines},
	}
}
