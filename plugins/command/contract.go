package command

import (
	"maps"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strconv"
	"strings"
)

// This file decides what a program sees, and its code alone stands for the stage in a
// key. An edit here, other than to a comment, runs every user's commands again; an
// edit elsewhere runs none, and so must not change what a program sees or leaves.

// inputMode is executable, because an input may be a script, and modes are not part of a key.
const inputMode = 0o777

// activation runs the scripts by which conda's packages set themselves up, and then the program.
const activation = `for script in "$CONDA_PREFIX"/etc/conda/activate.d/*.sh; do . "$script"; done >&2; exec "$@"`

// surroundings is what differs from one run of a program to the next.
type surroundings struct {
	home    string
	threads int
	gpus    []string
	// conda is the folder of its environment, if it has one.
	conda string
}

func (r surroundings) variables(given map[string]string, passed []string) []string {
	env := []string{
		"PATH=" + os.Getenv("PATH"), "HOME=" + r.home, "TMPDIR=" + r.home,
		"LC_ALL=C.UTF-8", "TZ=UTC", "PYTHONHASHSEED=0",
		"ETYMON_THREADS=" + strconv.Itoa(r.threads), "OMP_NUM_THREADS=" + strconv.Itoa(r.threads),
	}
	if runtime.GOOS == "windows" {
		env = append(env, r.windowsVariables()...)
	}
	if r.conda != "" {
		env = append(env, "CONDA_PREFIX="+r.conda, "PATH="+filepath.Join(r.conda, "bin")+string(filepath.ListSeparator)+os.Getenv("PATH"))
	}
	for _, name := range passed {
		if value, ok := os.LookupEnv(name); ok {
			env = append(env, name+"="+value)
		}
	}
	for _, name := range slices.Sorted(maps.Keys(given)) {
		env = append(env, name+"="+given[name])
	}
	if len(r.gpus) > 0 {
		env = append(env, "CUDA_VISIBLE_DEVICES="+strings.Join(r.gpus, ","))
	}
	return env
}

// windowsVariables has those without which a program there would keep temporary
// files in the system's folder, and could start no other program.
func (r surroundings) windowsVariables() (env []string) {
	for _, name := range []string{"TEMP", "TMP", "USERPROFILE", "APPDATA", "LOCALAPPDATA"} {
		env = append(env, name+"="+r.home)
	}
	for _, name := range []string{"COMSPEC", "PATHEXT", "SYSTEMDRIVE", "SYSTEMROOT", "WINDIR"} {
		if value, ok := os.LookupEnv(name); ok {
			env = append(env, name+"="+value)
		}
	}
	return env
}

// commandLine prefers the environment's own program to one in PATH.
func (r surroundings) commandLine(argv []string) []string {
	if r.conda == "" {
		return argv
	}
	argv = slices.Clone(argv)
	own := filepath.Join(r.conda, "bin", argv[0])
	if _, err := os.Stat(own); err == nil && filepath.Base(argv[0]) == argv[0] {
		argv[0] = own
	}
	scripts, _ := os.ReadDir(filepath.Join(r.conda, "etc", "conda", "activate.d"))
	if slices.ContainsFunc(scripts, func(script os.DirEntry) bool { return filepath.Ext(script.Name()) == ".sh" }) {
		return append([]string{"bash", "-c", activation, "bash"}, argv...)
	}
	return argv
}
