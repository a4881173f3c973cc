//go:build linux

// Scale measures whole etymon processes on generated inputs, and prints the
// tables of docs/scale.md.
//
//	go build -o etymon ./cmd/etymon && go run ./bench/scale ./etymon [PART...]
package main

import (
	"errors"
	"flag"
	"fmt"
	"log"
	"os"
	"path/filepath"
	"slices"
	"strings"
)

var (
	size = flag.Float64("size", 1, "multiply the size of the large inputs by this")
	seed = flag.Uint64("seed", 1, "of the generated inputs")
	keep = flag.String("keep", "", "work in a new folder inside this `one`, and leave it there")
)

type part struct {
	name string
	run  func(*project)
}

var parts = []part{
	{"job", wholeJob},
	{"lexicon", growLexicon}, {"words", growWords}, {"sweep", growSweep},
	{"breadth", breadth}, {"short", shortJobs},
	{"stages", trivialStages}, {"artefact", largeArtefact},
}

func scaled(n int) int { return max(1, int(float64(n)**size)) }

func main() {
	log.SetFlags(0)
	flag.Parse()
	var names []string
	for _, part := range parts {
		names = append(names, part.name)
	}
	unknown := func(name string) bool { return !slices.Contains(names, name) }
	if flag.NArg() == 0 || slices.ContainsFunc(flag.Args()[1:], unknown) {
		log.Fatalf("usage: scale [-size X] [-seed N] [-keep DIR] ETYMON [%s]...", strings.Join(names, "|"))
	}
	for _, part := range parts {
		if flag.NArg() > 1 && !slices.Contains(flag.Args()[1:], part.name) {
			continue
		}
		if err := part.measure(flag.Arg(0)); err != nil {
			log.Fatalf("%s: %v", part.name, err)
		}
	}
}

func (part part) measure(binary string) error {
	etymon, err := filepath.Abs(binary)
	if err != nil {
		return err
	}
	dir, err := os.MkdirTemp(*keep, part.name)
	if err != nil {
		return err
	}
	p := &project{etymon: etymon, dir: dir}
	part.run(p)
	if *keep != "" {
		fmt.Fprintln(os.Stderr, "kept", dir)
		return p.err
	}
	return errors.Join(p.err, os.RemoveAll(dir))
}
