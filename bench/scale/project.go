//go:build linux

package main

import (
	"bufio"
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"time"

	"github.com/etymon-nlp/etymon/engine"
)

// A project is a folder with inputs and a cache of its own. It keeps its first
// error, after which it does nothing.
type project struct {
	etymon, dir string
	err         error
}

func (p *project) path(name string) string { return filepath.Join(p.dir, name) }

func (p *project) write(name string, content func(io.Writer)) {
	file, err := os.Create(p.path(name))
	if err == nil {
		buffer := bufio.NewWriterSize(file, 1<<20)
		content(buffer)
		err = errors.Join(buffer.Flush(), file.Close())
	}
	p.err = cmp.Or(p.err, err)
}

func (p *project) writeText(name, text string) {
	p.write(name, func(out io.Writer) { fmt.Fprint(out, text) })
}

// forget empties the cache and the output folder.
func (p *project) forget() {
	p.err = cmp.Or(p.err, os.RemoveAll(p.path("cache")), os.RemoveAll(p.path("out")))
}

// cost is what a command took, with all the processes that it started.
type cost struct {
	seconds, cpu float64
	megabytes    int
}

// time runs etymon with the words of a command line.
func (p *project) time(format string, args ...any) (c cost) {
	if p.err != nil {
		return c
	}
	cmd := exec.Command(p.etymon, strings.Fields(fmt.Sprintf(format, args...))...)
	var stderr bytes.Buffer
	cmd.Dir, cmd.Stderr, cmd.Env = p.dir, &stderr, append(os.Environ(), "ETYMON_CACHE="+p.path("cache"), "ETYMON_REMOTE=")
	started := time.Now()
	p.err = cmd.Start()
	if p.err != nil {
		return c
	}
	ended := make(chan error)
	go func() { ended <- cmd.Wait() }()
	for tick := time.Tick(100 * time.Millisecond); ; {
		select {
		case <-tick:
			c.megabytes = max(c.megabytes, resident(fmt.Sprint(cmd.Process.Pid))/1e6)
		case err := <-ended:
			if err != nil {
				p.err = fmt.Errorf("%s: %w\n%s", cmd, err, &stderr)
			}
			c.seconds, c.cpu = time.Since(started).Seconds(), (cmd.ProcessState.UserTime() + cmd.ProcessState.SystemTime()).Seconds()
			return c
		}
	}
}

// resident adds up the bytes in memory of a process and its descendants. Pages
// that they share count for each, and a process that has just ended for nothing.
func resident(pid string) int {
	var size, pages int
	statm, _ := os.ReadFile("/proc/" + pid + "/statm")
	_, _ = fmt.Sscan(string(statm), &size, &pages)
	total := pages * os.Getpagesize()
	threads, _ := filepath.Glob("/proc/" + pid + "/task/*/children")
	for _, thread := range threads {
		children, _ := os.ReadFile(thread)
		for _, child := range strings.Fields(string(children)) {
			total += resident(child)
		}
	}
	return total
}

func (p *project) read(name string) []byte {
	content, err := os.ReadFile(p.path(name))
	p.err = cmp.Or(p.err, err)
	return content
}

// record returns the record of the last run.
func (p *project) record() (r engine.Record) {
	err := json.Unmarshal(p.read("out/run.json"), &r)
	p.err = cmp.Or(p.err, err)
	return r
}

// score returns one of the scores of the last run.
func (p *project) score(name string) float64 {
	var file struct{ Scores map[string]float64 }
	err := json.Unmarshal(p.read("out/scores.json"), &file)
	if _, ok := file.Scores[name]; !ok && err == nil {
		err = fmt.Errorf("the run has no score %s", name)
	}
	p.err = cmp.Or(p.err, err)
	return file.Scores[name]
}

// head starts a Markdown table whose first column is text and the rest numbers.
func head(headings ...string) {
	fmt.Printf("\n| %s |\n|---|%s\n", strings.Join(headings, " | "), strings.Repeat("--:|", len(headings)-1))
}

func (p *project) row(format string, args ...any) {
	if p.err == nil {
		fmt.Printf("| "+format+" |\n", args...)
	}
}
