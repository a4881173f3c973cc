//go:build linux

// Speed times etymon beside the best peer of each of its parts, and prints the
// ratios as Markdown. docs/speed.md gives the method.
//
//	go run ./bench/speed -data DIR [GROUP...]
//
// It fails if a goal is missed, or if the quality of etymon's result falls short of
// the peer's by more than the margin in that row's score command.
// It installs the peers in a cache folder, with micromamba and from Debian's
// packages, and needs no other rights than the user's.
package main

import (
	"embed"
	"errors"
	"flag"
	"fmt"
	"io/fs"
	"log"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
)

//go:embed rows
var files embed.FS

type bench struct {
	data, peers, work string
	rounds            int
	keep              bool
}

func main() {
	log.SetFlags(0)
	cache, err := os.UserCacheDir()
	if err != nil {
		log.Fatal(err)
	}
	var b bench
	flag.StringVar(&b.data, "data", "", "the folder of benchmark data")
	flag.StringVar(&b.peers, "peers", filepath.Join(cache, "etymon-bench"), "where the peers are installed")
	flag.IntVar(&b.rounds, "rounds", 3, "turns for each side")
	flag.BoolVar(&b.keep, "keep", false, "keep the working folder, to profile in")
	flag.Parse()
	if err := b.run(flag.Args()); err != nil {
		log.Fatal(err)
	}
}

func (b *bench) run(names []string) error {
	chosen, err := choose(names)
	if err != nil {
		return err
	}
	if b.rounds < 1 {
		return errors.New("-rounds must be at least 1")
	}
	if _, err := os.Stat(b.data); err != nil && slices.ContainsFunc(chosen, func(g group) bool { return g.needsData }) {
		return errors.New("give the folder of benchmark data with -data")
	}
	for _, dir := range []*string{&b.data, &b.peers} {
		*dir, err = filepath.Abs(*dir)
		if err != nil {
			return err
		}
	}
	b.work, err = os.MkdirTemp("", "speed")
	if err != nil {
		return err
	}
	if b.keep {
		log.Print("working in ", b.work)
	} else {
		defer os.RemoveAll(b.work)
	}
	const module = "github.com/etymon-nlp/etymon/"
	build := exec.Command("go", "build", "-ldflags=-s -w", "-o", b.work+"/bin/", module+"cmd/etymon", module+"bench/speed/bilstm")
	build.Env = append(os.Environ(), "CGO_ENABLED=0") // as a release is built
	if out, err := build.CombinedOutput(); err != nil {
		return fmt.Errorf("building: %w\n%s", err, out)
	}
	var results []result
	var failures []error // one broken peer must not waste the other measurements
	for _, g := range chosen {
		measured, err := b.measure(g)
		results = append(results, measured...)
		if err != nil {
			failures = append(failures, fmt.Errorf("%s: %w", g.name, err))
		}
	}
	fmt.Print(report(results))
	for _, r := range results {
		failures = append(failures, r.shortfall())
	}
	return errors.Join(failures...)
}

func choose(names []string) (chosen []group, err error) {
	all := groups()
	var known []string
	for _, g := range all {
		known = append(known, g.name)
	}
	for _, name := range names {
		i := slices.Index(known, name)
		if i < 0 {
			return nil, fmt.Errorf("there is no group %q; choose from %s", name, strings.Join(known, ", "))
		}
		chosen = append(chosen, all[i])
	}
	if len(chosen) == 0 {
		return all, nil
	}
	return chosen, nil
}

// open makes a group's folder, with the files of rows and a link to the data.
func (b *bench) open(g group) (*shell, error) {
	s := &shell{dir: filepath.Join(b.work, g.name), cores: min(g.cores, runtime.NumCPU())}
	path := []string{filepath.Join(b.work, "bin")}
	for _, p := range g.needs {
		dir, err := p.install(b.peers)
		if err != nil {
			return nil, err
		}
		path, s.env = append(path, filepath.Join(dir, "bin")), append(s.env, strings.ToUpper(p.name)+"_ROOT="+dir)
	}
	s.env = append(s.env, "PATH="+strings.Join(append(path, os.Getenv("PATH")), ":"),
		"ETYMON_CACHE=cache", "ETYMON_REMOTE=", "LC_ALL=C.UTF-8", "DVC_NO_ANALYTICS=1", fmt.Sprint("THREADS=", s.cores))
	rows, err := fs.Sub(files, "rows")
	if err != nil {
		return nil, err
	}
	return s, errors.Join(os.CopyFS(s.dir, rows), os.Symlink(b.data, filepath.Join(s.dir, "data")))
}
