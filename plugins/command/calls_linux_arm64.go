package command

import "golang.org/x/sys/unix"

const nativeArch = unix.AUDIT_ARCH_AARCH64

func olderCalls() map[uint64]fileCall { return nil }
