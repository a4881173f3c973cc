// Package command has the stage that runs any program.
package command

import (
	"archive/zip"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"slices"

	"github.com/etymon-nlp/etymon/sdk"
	"github.com/etymon-nlp/etymon/sdk/data"
)

// Stages returns the stages of this family.
func Stages() []sdk.Part { return []sdk.Part{Command, Conda} }

type settings struct {
	Outputs []string          `doc:"Names of the files and folders that the program leaves in its working directory."`
	Values  string            `doc:"The name of a JSON file that the program writes, with an object of numbers and other small values."`
	Stdout  string            `doc:"One of the outputs, or the file of values, to receive what the program prints. Otherwise that goes to the log."`
	Stdin   string            `doc:"One of the inputs, for the program to read. Otherwise it reads nothing."`
	Env     map[string]string `doc:"Environment variables. They are part of the key, and are recorded."`
	PassEnv []string          `doc:"Names of variables to pass on from etymon's own environment, for credentials and proxies. Their values are never recorded, and changing one reruns nothing."`
	Watch   bool              `doc:"On Linux, note each file that the program reads. Switch it off for one that needs ptrace or setuid, leaves a server running, or has a daemon read for it, as docker does. It is then taken to read every path that its arguments, env and scripts name."`
}

type inputs struct {
	Argv   []string             `etymon:",program" within:"conda" doc:"The program and its arguments. No shell reads them. A program with a slash in its name is a path; any other is looked up in PATH."`
	Inputs map[string]data.File `etymon:",optional" doc:"Files and folders to copy into the working directory, by the name that they get there. A table() is written as TSV, or as Markdown or LaTeX if its name ends in .md or .tex."`
	Conda  Packages             `etymon:",optional" doc:"The packages of a conda stage. The program runs in their environment, and is looked up there first."`
}

type outputs struct {
	Files   map[string]data.File `keys:"outputs" folders:"folders" doc:"The program's outputs, by name."`
	Folders []string             `doc:"The names of those that are folders."`
	Values  json.RawMessage      `doc:"The members of the file of values, for table() and best()."`
}

// Command runs a program in a directory of its own.
var Command = sdk.Define("command", `Run any program.

The program starts in a directory that holds copies of its inputs and nothing
else. Its environment is env, pass_env, the caller's PATH, an empty HOME and TMPDIR
(on Windows also TEMP, TMP and USERPROFILE), LC_ALL=C.UTF-8, TZ=UTC, PYTHONHASHSEED=0, and ETYMON_THREADS and OMP_NUM_THREADS
with the number of cores that it may use. That number is not part of the key, so
the program's output must not depend on it.

The stage reruns when an input or the program changes, or any other file that the
program read. Only inputs, and the files that argv names, are kept for replay
and export, so list its scripts and data under inputs.`, settings{Watch: true}, run)

func run(ctx *sdk.Context, s settings, in inputs, out *outputs) error {
	// New names, as what an earlier program left running outside its group may know the old.
	temp := ctx.TempDir()
	dir, err := os.MkdirTemp(temp, "work")
	home, homeErr := os.MkdirTemp(temp, "home")
	if err := errors.Join(err, homeErr); err != nil {
		return err
	}
	for _, name := range s.Outputs {
		if err := makeRoom(dir, name); err != nil {
			return sdk.ArgErrorf("outputs", "%v", err)
		}
	}
	for _, name := range slices.Sorted(maps.Keys(in.Inputs)) {
		if err := makeRoom(dir, name); err != nil {
			return sdk.ArgErrorf("inputs", "%v", err)
		}
		if err := place(in.Inputs[name], filepath.Join(dir, name)); err != nil {
			return sdk.ArgErrorf("inputs", "cannot place %s: %v", name, err)
		}
	}

	if s.Values != "" {
		if err := makeRoom(dir, s.Values); err != nil {
			return sdk.ArgErrorf("values", "%v", err)
		}
	}
	around := surroundings{home: home, threads: ctx.Threads(), gpus: ctx.GPUs()}
	if in.Conda.Given() {
		around.conda, err = in.Conda.install(ctx)
		if err != nil {
			return sdk.ArgErrorf("conda", "%w", err)
		}
	}

	argv := around.commandLine(in.Argv)
	cmd := exec.CommandContext(ctx, argv[0], argv[1:]...)
	cmd.Dir, cmd.Stdout, cmd.Stderr = dir, ctx.Log(), ctx.Log()
	cmd.Env = around.variables(s.Env, s.PassEnv)
	source := os.DevNull
	if s.Stdin != "" {
		if _, ok := in.Inputs[s.Stdin]; !ok {
			return sdk.ArgErrorf("stdin", "%q is not among the inputs", s.Stdin)
		}
		source = filepath.Join(dir, s.Stdin)
	}
	stdin, err := os.Open(source)
	if err != nil {
		return err
	}
	defer stdin.Close()
	cmd.Stdin = stdin
	if s.Stdout != "" {
		if _, isInput := in.Inputs[s.Stdout]; isInput || (!slices.Contains(s.Outputs, s.Stdout) && s.Stdout != s.Values) {
			return sdk.ArgErrorf("stdout", "%q must be among the outputs, and not among the inputs", s.Stdout)
		}
		stdout, err := os.Create(filepath.Join(dir, s.Stdout))
		if err != nil {
			return err
		}
		defer stdout.Close()
		cmd.Stdout = stdout
	}
	used := newFootprint(cmd, temp)
	if around.conda != "" { // which the key describes
		used.own = append(used.own, around.conda, resolved(around.conda))
	}
	if err := tethered(cmd, func() error { return execute(ctx, cmd, s, used) }); err != nil {
		return sdk.ArgErrorf("argv", "the program %s failed: %v", filepath.Base(in.Argv[0]), err)
	}
	defer used.declare(ctx)
	if s.Values != "" {
		used.read(filepath.Join(dir, s.Values), sdk.Opened) // it may be a link that leads out
	}
	out.Values, err = readValues(dir, s.Values, filepath.Base(in.Argv[0]))
	if err != nil {
		return err
	}
	return collect(dir, filepath.Base(in.Argv[0]), out, used)
}

var errUnwatchable = errors.New("the program cannot be watched")

// execute runs the program, and finds what it read: by watching it where the
// system allows that, and otherwise from the paths that it is given.
func execute(ctx *sdk.Context, cmd *exec.Cmd, s settings, used *footprint) error {
	if s.Watch {
		switch whole, err := runWatched(ctx, cmd, used); {
		case err == nil && !whole:
			return used.assume(cmd, s.Env)
		case !errors.Is(err, errUnwatchable):
			return err
		}
	}
	if err := used.assume(cmd, s.Env); err != nil {
		return err
	}
	return cmd.Run()
}

// makeRoom makes the folders that a file of the working directory lies in.
func makeRoom(dir, name string) error {
	if !filepath.IsLocal(name) {
		return fmt.Errorf("%q is not a name inside the working directory", name)
	}
	return os.MkdirAll(filepath.Dir(filepath.Join(dir, name)), 0o777)
}

// place copies an input, so that the program cannot harm the cache through it.
func place(file data.File, path string) error {
	if !file.Folder {
		return copyFile(file.Path, path)
	}
	archive, err := zip.OpenReader(file.Path)
	if err != nil {
		return err
	}
	defer archive.Close()
	if err := os.MkdirAll(path, 0o777); err != nil {
		return err
	}
	// Not as an fs.FS, which refuses names in a legacy encoding and splits at backslashes.
	for _, entry := range archive.File {
		if err := makeRoom(path, entry.Name); err != nil {
			return err
		}
		content, err := entry.Open()
		if err != nil {
			return err
		}
		if err := errors.Join(writeFile(content, filepath.Join(path, entry.Name)), content.Close()); err != nil {
			return err
		}
	}
	return nil
}

func copyFile(from, to string) error {
	source, err := os.Open(from)
	if err != nil {
		return err
	}
	defer source.Close()
	return writeFile(source, to)
}

func writeFile(source io.Reader, to string) error {
	target, err := os.OpenFile(to, os.O_WRONLY|os.O_CREATE|os.O_TRUNC, inputMode)
	if err != nil {
		return err
	}
	_, err = io.Copy(target, source)
	return errors.Join(err, target.Close())
}
