//go:build linux

// Engine measures what the engine itself costs: the time for many trivial
// stages, and its memory while a large artefact passes through three.
//
//	go build -o etymon ./cmd/etymon && go run ./bench/engine ./etymon
package main

import (
	"bytes"
	"flag"
	"fmt"
	"log"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"syscall"
	"time"
)

const trivial = `
variable "n" { type = number }
stage "command" "first" {
  for_each = range(var.n / 2)
  argv     = ["echo", each.key]
  stdout   = "out"
  outputs  = ["out"]
}
stage "command" "second" {
  for_each = range(var.n / 2)
  argv     = ["cp", "in", "out"]
  inputs   = { in = stage.first[each.key].files["out"] }
  outputs  = ["out"]
}
`

const large = `
variable "n" { type = number }
stage "command" "make" {
  argv    = ["head", "-c", var.n, "/dev/zero"]
  stdout  = "out"
  outputs = ["out"]
}
stage "command" "change" {
  argv    = ["sh", "-c", "echo end >> in"]
  inputs  = { in = stage.make.files["out"] }
  outputs = ["in"]
}
stage "command" "count" {
  argv    = ["wc", "-c", "in"]
  inputs  = { in = stage.change.files["in"] }
  stdout  = "out"
  outputs = ["out"]
}
output "count" { value = stage.count.files["out"] }
output "whole" { value = stage.change.files["in"] }
`

const repeats = 3

func main() {
	gigabytes := flag.Float64("gb", 5, "size of the large artefact; it needs four times that on disk")
	flag.Parse()
	if flag.NArg() != 1 {
		log.Fatal("usage: engine [-gb N] ETYMON")
	}
	etymon, err := filepath.Abs(flag.Arg(0))
	if err == nil {
		err = timeStages(etymon)
	}
	if err == nil {
		err = passLarge(etymon, int(*gigabytes*1e9))
	}
	if err != nil {
		log.Fatal(err)
	}
}

// inProject calls f in a new folder that has a workflow.
func inProject(workflow string, f func(dir string) error) error {
	dir, err := os.MkdirTemp("", "bench")
	if err != nil {
		return err
	}
	defer os.RemoveAll(dir)
	if err := os.WriteFile(filepath.Join(dir, "main.hcl"), []byte(workflow), 0o666); err != nil {
		return err
	}
	return f(dir)
}

// run returns a run's time, and the peak memory of its largest process in MB.
func run(etymon, dir string, n int) (seconds float64, megabytes int64, err error) {
	cmd := exec.Command(etymon, "run", "--cache", "cache", "--out", "out", "--var", fmt.Sprint("n=", n))
	var stderr bytes.Buffer
	cmd.Dir, cmd.Stderr = dir, &stderr
	started := time.Now()
	if err := cmd.Run(); err != nil {
		return 0, 0, fmt.Errorf("%w: %s", err, &stderr)
	}
	return time.Since(started).Seconds(), cmd.ProcessState.SysUsage().(*syscall.Rusage).Maxrss * 1024 / 1e6, nil
}

func timeStages(etymon string) error {
	fmt.Printf("stages  cold (s)  nothing to do (s)   median of %d\n", repeats)
	for _, n := range []int{200, 1000, 10_000} {
		var times [2][]float64
		for range repeats {
			err := inProject(trivial, func(dir string) error {
				for i := range times {
					seconds, _, err := run(etymon, dir, n)
					if times[i] = append(times[i], seconds); err != nil {
						return err
					}
				}
				return nil
			})
			if err != nil {
				return err
			}
		}
		slices.Sort(times[0])
		slices.Sort(times[1])
		fmt.Printf("%6d  %8.2f  %17.3f\n", n, times[0][repeats/2], times[1][repeats/2])
	}
	return nil
}

func passLarge(etymon string, size int) error {
	return inProject(large, func(dir string) error {
		seconds, megabytes, err := run(etymon, dir, size)
		if err != nil {
			return err
		}
		counted, err := os.ReadFile(filepath.Join(dir, "out", "count"))
		if err != nil {
			return err
		}
		if !strings.HasPrefix(string(counted), strconv.Itoa(size+len("end\n"))+" ") {
			return fmt.Errorf("the last stage counted %q", counted)
		}
		fmt.Printf("%.1f GB through three stages and into the output folder: %.0f s, no process above %d MB\n", float64(size)/1e9, seconds, megabytes)
		return nil
	})
}
