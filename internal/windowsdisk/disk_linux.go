// Package windowsdisk lets a test on Linux run a program under Windows's rules for
// files. It enforces them in a file system, so that they also bind libraries and plugins.
//
//   - A file that is open cannot be removed, moved or replaced, nor a folder moved that holds one.
//   - A read-only file cannot be replaced. It can be removed, since Go first makes it writable.
//   - There are no symbolic links.
//   - A name has none of <>:"\|?*, does not end in a dot or a space, and is no device's.
//   - No name may be used beside one that differs only in case. Windows would take one for the other.
package windowsdisk

import (
	"context"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"syscall"
	"time"

	"github.com/hanwen/go-fuse/v2/fs"
	"github.com/hanwen/go-fuse/v2/fuse"
)

// Main runs the command in its arguments with the working directory under those rules.
func Main() {
	err := run()
	if exit, ok := err.(*exec.ExitError); ok { //nolint:errorlint // it is never wrapped
		os.Exit(exit.ExitCode())
	}
	if err != nil {
		fmt.Fprintln(os.Stderr, "windowsdisk:", err)
		os.Exit(125)
	}
}

func run() error {
	// With mounts and processes of its own, nothing is left behind, and /proc lists just the command's.
	if os.Getpid() != 1 {
		return attached("unshare", append([]string{"--map-root-user", "--pid", "--kill-child", "--mount-proc"}, os.Args...)...).Run()
	}
	dir, err := os.Getwd()
	if err != nil {
		return err
	}
	// This process stays in the directory that the mount covers.
	root, err := fs.NewLoopbackRoot("/proc/self/cwd/")
	if err != nil {
		return err
	}
	top := &node{root.(*fs.LoopbackNode), dir, regexp.MustCompile(`(?i)[<>:"\\|?*\x00-\x1f]|[. ]$|^(con|prn|aux|nul|com\d|lpt\d) *(\.|$)`)}
	top.RootData.RootNode = top
	options := fs.Options{EntryTimeout: new(time.Second), AttrTimeout: new(time.Second)}
	options.DirectMountStrict, options.DisableXAttrs = true, true
	if _, err := fs.Mount(dir, top, &options); err != nil {
		return err
	}
	// Not as cmd.Dir: Go would wait for the child to enter it, and might not serve meanwhile.
	return attached("sh", append([]string{"-c", `cd "$0" && exec "$@"`, dir}, os.Args[1:]...)...).Run()
}

func attached(program string, args ...string) *exec.Cmd {
	cmd := exec.Command(program, args...)
	cmd.Stdin, cmd.Stdout, cmd.Stderr = os.Stdin, os.Stdout, os.Stderr
	return cmd
}

type node struct {
	*fs.LoopbackNode
	mountPoint string
	illegal    *regexp.Regexp
}

func (n *node) WrapChild(_ context.Context, child fs.InodeEmbedder) fs.InodeEmbedder {
	return &node{child.(*fs.LoopbackNode), n.mountPoint, n.illegal}
}

// child returns a name's path within the disk, which also leads this process to the real file.
func (n *node) child(name string) string { return filepath.Join(n.Path(nil), name) }

// Lookup comes before every making of a name too.
func (n *node) Lookup(ctx context.Context, name string, out *fuse.EntryOut) (*fs.Inode, syscall.Errno) {
	if n.illegal.MatchString(name) {
		return nil, syscall.EINVAL
	}
	found, errno := n.LoopbackNode.Lookup(ctx, name, out)
	if errno != syscall.ENOENT {
		return found, errno
	}
	others, _ := os.ReadDir(n.child("."))
	if slices.ContainsFunc(others, func(other os.DirEntry) bool { return other.Name() != name && strings.EqualFold(other.Name(), name) }) {
		return nil, syscall.ENOTUNIQ
	}
	return nil, errno
}

func (*node) Symlink(context.Context, string, string, *fuse.EntryOut) (*fs.Inode, syscall.Errno) {
	return nil, syscall.EPERM
}

func (n *node) Unlink(ctx context.Context, name string) syscall.Errno {
	if n.isOpen(name) {
		return syscall.EBUSY
	}
	return n.LoopbackNode.Unlink(ctx, name)
}

func (n *node) Rename(ctx context.Context, name string, newParent fs.InodeEmbedder, newName string, flags uint32) syscall.Errno {
	to := newParent.(*node)
	if old, err := os.Lstat(to.child(newName)); err == nil && (old.IsDir() || old.Mode()&0o200 == 0) {
		return syscall.EACCES
	}
	if n.isOpen(name) || to.isOpen(newName) {
		return syscall.EBUSY
	}
	return n.LoopbackNode.Rename(ctx, name, newParent, newName, flags)
}

// isOpen asks /proc, since FUSE hears of a file's closing only some time afterwards.
func (n *node) isOpen(name string) bool {
	path := filepath.Join(n.mountPoint, n.child(name))
	descriptors, _ := filepath.Glob("/proc/[0-9]*/fd/*")
	return slices.ContainsFunc(descriptors, func(descriptor string) bool {
		process := filepath.Dir(filepath.Dir(descriptor))
		leadsThere := func() bool {
			target, _ := os.Readlink(descriptor)
			return target == path || strings.HasPrefix(target, path+"/")
		}
		return process != "/proc/1" && leadsThere() && !isStarting(process) && leadsThere()
	})
}

// isStarting reports whether a process is between fork and exec, where it has its parent's files. Windows has no such time.
func isStarting(process string) bool {
	const flagsField, forkedWithoutExec = 6, 0x40 // after the name, in proc_pid_stat(5); PF_FORKNOEXEC
	stat, _ := os.ReadFile(process + "/stat")
	fields := strings.Fields(string(stat[strings.LastIndexByte(string(stat), ')')+1:]))
	if len(fields) <= flagsField {
		return true
	}
	flags, _ := strconv.Atoi(fields[flagsField])
	return flags&forkedWithoutExec != 0
}
