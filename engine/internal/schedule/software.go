package schedule

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
)

// software has the folders of what is installed, as against the user's own files.
type software []string

// findSoftware takes the system's folders, and those that PATH leads into, such as
// a virtual environment. One that holds the user's home or project is not among them.
func findSoftware(project string) software {
	roots := software{"/bin", "/etc", "/lib", "/lib64", "/nix", "/sbin", "/usr/bin", "/usr/lib", "/usr/lib64", "/usr/libexec", "/usr/local", "/usr/sbin", "/usr/share"}
	for _, dir := range filepath.SplitList(os.Getenv("PATH")) {
		if !filepath.IsAbs(dir) || !slices.Contains([]string{"bin", "shims", "Scripts"}, filepath.Base(dir)) {
			continue
		}
		root := filepath.Dir(filepath.Clean(dir))
		if _, err := os.Stat(filepath.Join(root, "lib")); err == nil || filepath.Base(dir) == "shims" {
			roots = append(roots, root)
		}
	}
	home, _ := os.UserHomeDir()
	return slices.DeleteFunc(roots, func(root string) bool { return within(project, root) || within(home, root) })
}

func (s software) holds(path string) bool {
	return slices.ContainsFunc(s, func(root string) bool { return within(path, root) })
}

// searches reports whether a path is where programs and libraries are looked for.
func (s software) searches(path string) bool {
	return s.holds(path) && slices.ContainsFunc([]string{"/bin/", "/sbin/", "/lib/", "/lib64/", "/shims/"}, func(step string) bool {
		return strings.Contains(filepath.ToSlash(path)+"/", step)
	})
}

// machineState has what changes by itself or with any installation, and decides no result.
var machineState = []string{
	"/dev/fd", "/dev/pts", "/dev/stderr", "/dev/stdin", "/dev/stdout", "/dev/tty", "/proc", "/sys", "/var/cache", "/var/lib/sss", "/var/run",
	"/etc/group", "/etc/hostname", "/etc/hosts", "/etc/ld.so.cache", "/etc/machine-id", "/etc/mtab", "/etc/passwd", "/etc/pki", "/etc/resolv.conf", "/etc/ssl",
}

func isMachineState(path string) bool {
	return slices.ContainsFunc(machineState, func(root string) bool { return within(path, root) })
}

// isByproduct reports whether a path is of what Python or the Finder leaves in a folder that it reads.
func isByproduct(path string) bool {
	return strings.Contains(path, "__pycache__") || filepath.Base(path) == ".DS_Store"
}

// within reports whether a clean path is dir or lies in it.
func within(path, dir string) bool {
	rest, ok := strings.CutPrefix(path, dir)
	return ok && (rest == "" || os.IsPathSeparator(rest[0]) || os.IsPathSeparator(dir[len(dir)-1]))
}
