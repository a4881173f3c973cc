package command

import (
	"bytes"
	"cmp"
	"crypto/rand"
	"crypto/sha256"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/url"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"time"

	"github.com/gofrs/flock"

	"github.com/etymon-nlp/etymon/sdk"
	"github.com/etymon-nlp/etymon/sdk/data"
)

// Packages lists a conda environment's packages exactly, in conda's explicit format.
type Packages struct{ data.File }

// Kind implements [data.Artefact].
func (Packages) Kind() data.Kind { return data.Kind{Name: "conda packages", Version: 1, Ext: ".txt"} }

const explicitMark = "@EXPLICIT"

type condaInputs struct {
	File data.File `doc:"An environment.yml, with its channels and dependencies."`
}

type condaOutputs struct {
	Packages Packages `doc:"The address and checksum of each package that was chosen, for the conda of a command."`
}

// Conda is the stage "conda".
var Conda = sdk.Define("conda", `Make a conda environment for commands, with micromamba or conda.

The packages are chosen once, and stay until the file changes or run --force names
this stage. Environments are kept in $ETYMON_CONDA, or else in etymon-conda in the
user's cache directory. One that is missing is made again from the same packages.`, struct{}{}, resolve)

func resolve(ctx *sdk.Context, _ struct{}, in condaInputs, out *condaOutputs) error {
	declared, err := data.Decode(in.File, io.ReadAll)
	if err != nil {
		return err
	}
	if regexp.MustCompile(`(?m)^[^#\n]*\bpip["']?\s*:`).Match(declared) {
		return in.File.Errorf(0, "has a pip section, whose packages cannot be pinned; take them from a conda channel, or give the command a virtual environment's python")
	}
	prefix, err := createEnvironment(ctx, "environment.yml", declared)
	if err != nil {
		return sdk.ArgErrorf("file", "%w", err)
	}
	packages, count, err := installedIn(prefix)
	if err != nil {
		return errors.Join(err, os.RemoveAll(prefix))
	}
	kept, err := environmentOf(ctx, packages, func() (string, error) { return prefix, nil })
	if kept != prefix {
		_ = os.RemoveAll(prefix) // an earlier one has the same packages
	}
	ctx.Notef("%d packages", count)
	return cmp.Or(err, os.WriteFile(out.Packages.Path, packages, 0o666))
}

// installedIn lists an environment's packages. Every installer keeps the same records of them.
func installedIn(prefix string) (packages []byte, count int, err error) {
	records, err := os.ReadDir(filepath.Join(prefix, "conda-meta"))
	if err != nil {
		return nil, 0, err
	}
	lines := []string{explicitMark}
	for _, entry := range slices.DeleteFunc(records, func(e os.DirEntry) bool { return filepath.Ext(e.Name()) != ".json" }) {
		var record struct{ URL, MD5 string }
		content, err := os.ReadFile(filepath.Join(prefix, "conda-meta", entry.Name()))
		if err := cmp.Or(err, json.Unmarshal(content, &record)); err != nil {
			return nil, 0, err
		}
		address, err := url.Parse(record.URL)
		if err != nil || record.URL == "" {
			return nil, 0, fmt.Errorf("the installer's record %s does not say where the package came from", entry.Name())
		}
		// The list is exported, so it must hold no password or token.
		address.User, address.Fragment = nil, record.MD5
		address.Path = regexp.MustCompile(`^/t/[^/]+`).ReplaceAllString(address.Path, "")
		lines = append(lines, address.String())
	}
	return []byte(strings.Join(lines, "\n") + "\n"), len(lines) - 1, nil
}

// install returns the folder of an environment that has these packages.
func (p Packages) install(ctx *sdk.Context) (string, error) {
	packages, err := data.Decode(p.File, io.ReadAll)
	if err != nil {
		return "", err
	}
	if !bytes.Contains(packages, []byte(explicitMark)) {
		return "", p.Errorf(0, `is no exact list of packages; give it to stage "conda" "NAME" { file = ... }, and write conda = stage.NAME.packages`)
	}
	return environmentOf(ctx, packages, func() (string, error) { return createEnvironment(ctx, "packages.txt", packages) })
}

// environmentOf finds the environment of some packages, or has it made. An environment cannot be
// moved, so a file named after the packages says where it is, and is written once it is whole.
func environmentOf(ctx *sdk.Context, packages []byte, create func() (string, error)) (string, error) {
	root, err := environments()
	if err != nil {
		return "", err
	}
	pointer := filepath.Join(root, fmt.Sprintf("%x", sha256.Sum256(packages)))
	lock := flock.New(pointer + ".lock")
	if _, err := lock.TryLockContext(ctx, 200*time.Millisecond); err != nil {
		return "", err
	}
	defer lock.Close()
	name, _ := os.ReadFile(pointer) // without it there is no environment
	prefix := filepath.Join(root, string(name))
	if _, err := os.Stat(filepath.Join(prefix, "conda-meta")); err == nil {
		return prefix, nil
	}
	prefix, err = create()
	if err != nil {
		return "", err
	}
	return prefix, os.WriteFile(pointer, []byte(filepath.Base(prefix)), 0o666)
}

// environments returns the folder that holds them. It is not in the cache, since a
// cluster's nodes must see it too.
func environments() (root string, err error) {
	root = os.Getenv("ETYMON_CONDA")
	if root == "" {
		root, err = os.UserCacheDir()
		if err != nil {
			return "", errors.New("there is no home directory to keep conda environments in; name a folder with ETYMON_CONDA")
		}
		root = filepath.Join(root, "etymon-conda")
	}
	if !filepath.IsAbs(root) {
		return "", fmt.Errorf("ETYMON_CONDA is %q, and must be an absolute path", root)
	}
	return root, os.MkdirAll(root, 0o777)
}

// createEnvironment makes a new environment from a file, whose name tells the installer its format.
func createEnvironment(ctx *sdk.Context, name string, content []byte) (string, error) {
	argv, err := installer(name)
	if err != nil {
		return "", err
	}
	root, err := environments()
	if err != nil {
		return "", err
	}
	file := filepath.Join(ctx.TempDir(), name)
	if err := os.WriteFile(file, content, 0o666); err != nil {
		return "", err
	}
	prefix := filepath.Join(root, "env-"+strings.ToLower(rand.Text()[:10]))
	cmd := exec.CommandContext(ctx, argv[0], append(argv[1:], "--quiet", "--prefix", prefix, "--file", file)...)
	cmd.Stdout, cmd.Stderr = ctx.Log(), ctx.Log()
	if err := tethered(cmd, cmd.Run); err != nil {
		_ = os.RemoveAll(prefix)
		return "", fmt.Errorf("%s could not make the environment: %w", filepath.Base(argv[0]), err)
	}
	return prefix, nil
}

// installer returns the start of the command line that makes an environment from a file.
func installer(file string) ([]string, error) {
	// A shell that has been set up for one of them has a function by its name, and these variables.
	for _, name := range []string{"micromamba", os.Getenv("MAMBA_EXE")} {
		if path, err := exec.LookPath(name); err == nil {
			return []string{path, "create", "--yes"}, nil
		}
	}
	for _, name := range []string{"conda", os.Getenv("CONDA_EXE")} {
		path, err := exec.LookPath(name)
		switch {
		case err != nil:
		case filepath.Ext(file) == ".yml":
			return []string{path, "env", "create"}, nil
		default:
			return []string{path, "create", "--yes"}, nil
		}
	}
	return nil, errors.New("there is no micromamba or conda in PATH; install one of them")
}
