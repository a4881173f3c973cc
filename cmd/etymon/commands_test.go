package main

import (
	"archive/zip"
	"bytes"
	"errors"
	"io"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
	"time"

	"github.com/klauspost/compress/zstd"
	"github.com/rogpeppe/go-internal/testscript"
)

// scriptCommands are the commands that scripts have beyond testscript's own.
var scriptCommands = map[string]func(ts *testscript.TestScript, negated bool, args []string){
	// exit CODE PROGRAM ARG... runs a program that must end with that code.
	"exit": func(ts *testscript.TestScript, _ bool, args []string) {
		code, err := 0, ts.Exec(args[1], args[2:]...)
		if exit, ok := errors.AsType[*exec.ExitError](err); ok {
			code, err = exit.ExitCode(), nil
		}
		ts.Check(err)
		if strconv.Itoa(code) != args[0] {
			ts.Fatalf("exit code %d, want %s", code, args[0])
		}
	},
	// await FILE waits until a file exists.
	"await": func(ts *testscript.TestScript, _ bool, args []string) {
		for deadline := time.Now().Add(time.Minute); time.Now().Before(deadline); time.Sleep(5 * time.Millisecond) {
			if _, err := os.Stat(ts.MkAbs(args[0])); err == nil {
				return
			}
		}
		ts.Fatalf("%s never appeared", args[0])
	},
	// signal FILE... makes empty files in one step. touch then sets their times, and a
	// stage that looks between the two has used a file that changed, so it is not cached.
	"signal": func(ts *testscript.TestScript, _ bool, args []string) {
		for _, name := range args {
			ts.Check(os.WriteFile(ts.MkAbs(name), nil, 0o666))
		}
	},
	// replace FILE OLD NEW edits a file.
	"replace": func(ts *testscript.TestScript, _ bool, args []string) {
		content := []byte(ts.ReadFile(args[0]))
		if !bytes.Contains(content, []byte(args[1])) {
			ts.Fatalf("%s does not hold %q", args[0], args[1])
		}
		ts.Check(os.WriteFile(ts.MkAbs(args[0]), bytes.ReplaceAll(content, []byte(args[1]), []byte(args[2])), 0o666))
	},
	// serve DIR serves a folder on loopback, at $URL.
	"serve": func(ts *testscript.TestScript, _ bool, args []string) {
		server := httptest.NewServer(http.FileServer(http.Dir(ts.MkAbs(args[0]))))
		ts.Defer(server.Close)
		ts.Setenv("URL", server.URL)
	},
	// unzip ARCHIVE prints the content of every entry.
	"unzip": func(ts *testscript.TestScript, _ bool, args []string) {
		eachEntry(ts, args[0], func(_ string, content []byte) {
			_, err := ts.Stdout().Write(content)
			ts.Check(err)
		})
	},
	// rezip FROM TO PATTERN TEXT copies an archive, replacing text in its entries and their names.
	"rezip": func(ts *testscript.TestScript, _ bool, args []string) {
		var b bytes.Buffer
		archive, pattern := zip.NewWriter(&b), regexp.MustCompile(args[2])
		eachEntry(ts, args[0], func(name string, content []byte) {
			entry, err := archive.Create(pattern.ReplaceAllString(name, args[3]))
			ts.Check(err)
			_, err = entry.Write(pattern.ReplaceAll(content, []byte(args[3])))
			ts.Check(err)
		})
		ts.Check(errors.Join(archive.Close(), os.WriteFile(ts.MkAbs(args[1]), b.Bytes(), 0o666)))
	},
}

func eachEntry(ts *testscript.TestScript, path string, visit func(name string, content []byte)) {
	archive, err := zip.OpenReader(ts.MkAbs(path))
	ts.Check(err)
	defer archive.Close()
	archive.RegisterDecompressor(zstd.ZipMethodWinZip, zstd.ZipDecompressor()) // for models
	for _, entry := range archive.File {
		file, err := entry.Open()
		ts.Check(err)
		content, err := io.ReadAll(file)
		ts.Check(err)
		visit(entry.Name, content)
	}
}

// scriptCondition has [mounts]: whether a script can mount a small disk of its own.
// [s3] and [slurm] say whether .ci/lab has started those servers, and
// [on-windows] whether that command works here.
func scriptCondition(name string) (bool, error) {
	if name == "s3" || name == "slurm" {
		return os.Getenv("ETYMON_TEST_"+strings.ToUpper(name)) != "", nil
	}
	if name == "on-windows" {
		probe := exec.Command("on-windows", "true")
		probe.Dir = filepath.Dir(probe.Path) // any folder will do
		return probe.Run() == nil, nil
	}
	if name != "mounts" {
		return false, errors.New("unknown condition " + name)
	}
	return exec.Command("unshare", "--map-root-user", "--mount", "mount", "-t", "tmpfs", "none", os.TempDir()).Run() == nil, nil
}
