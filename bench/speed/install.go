//go:build linux

package main

import (
	"cmp"
	"fmt"
	"log"
	"os"
	"os/exec"
	"path/filepath"
)

// packages are installed together, in a folder of their name. Commands find
// its bin on their PATH, and the folder itself in $NAME_ROOT.
type packages struct {
	name   string
	debian bool // or else from conda-forge
	list   []string
}

const fromConda = `micromamba create --quiet --yes --prefix "$PWD/$0" --channel conda-forge "$@"`

// Debian's packages are unpacked with whatever they need that the system lacks.
// The lists of packages are its own, since the system's may be empty or old.
const fromDebian = `mkdir -p "$0"/{archives,lists}/partial
own=(--quiet -o Debug::NoLocking=1 -o Dir::Cache="$PWD/$0" -o Dir::State::lists="$PWD/$0/lists")
apt-get update "${own[@]}"
apt-get install "${own[@]}" --yes --download-only --reinstall --no-install-recommends "$@"
for archive in "$0"/archives/*.deb; do dpkg --extract "$archive" "$0"; done
rm -rf "$0"/{archives,lists,*.bin}
/usr/bin/python3 -m compileall -qq "$0" || true # some hold examples for Python 2`

func (p packages) install(root string) (dir string, err error) {
	dir = filepath.Join(root, p.name)
	done := filepath.Join(dir, "installed")
	if listed, _ := os.ReadFile(done); string(listed) == fmt.Sprint(p.list) {
		return dir, nil
	}
	log.Print("installing ", p.list)
	if err := cmp.Or(os.RemoveAll(dir), os.MkdirAll(root, 0o777)); err != nil {
		return "", err
	}
	script := fromConda
	if p.debian {
		script = fromDebian
	}
	cmd := exec.Command("bash", append([]string{"-ec", script, p.name}, p.list...)...)
	cmd.Dir = root
	if out, err := cmd.CombinedOutput(); err != nil {
		return "", fmt.Errorf("installing %v: %w\n%s", p.list, err, out)
	}
	return dir, os.WriteFile(done, fmt.Append(nil, p.list), 0o666)
}
