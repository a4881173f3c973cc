// Command world scores the loanword detector on languages that it has not learned
// from, and prints the figures of docs/detector.md. It also makes the embedded files again.
//
//	go run ./bench/world -etymon ./etymon [-only TASKS] DATA
//	go run ./bench/world -etymon ./etymon -space plugins/lib/loan/meaning/space.json DATA
//	go run ./bench/world -etymon ./etymon -prior plugins/lib/loan/prior.json [-without FAMILIES] DATA
//
// The prior is learned under the embedded space, so make the space first.
package main

import (
	"context"
	_ "embed"
	"flag"
	"fmt"
	"log"
	"os"
	"os/exec"
	"path/filepath"
	"strings"

	"github.com/etymon-nlp/etymon/plugins/languages"
	"github.com/etymon-nlp/etymon/sdk/data"
	"github.com/etymon-nlp/etymon/sdk/lang"
)

//go:embed lexicons.hcl
var lexiconWorkflow []byte

func main() {
	log.SetFlags(0)
	binary := flag.String("etymon", "etymon", "the `program` that reads the lexicons and runs the Uyghur tasks")
	only := flag.String("only", "lists,labels,review,mistaken,short,auto,etymons,sena,uyghur", "the `tasks` to run")
	prior := flag.String("prior", "", "learn the prior, and write it to this `file`")
	without := flag.String("without", "", "the `families`, parted by commas, that the prior does not learn from")
	space := flag.String("space", "", "learn the space of meanings, and write it to this `file`")
	flag.Parse()
	if flag.NArg() != 1 {
		log.Fatal("usage: world [-etymon PROGRAM] [-only TASKS | -space FILE | -prior FILE [-without FAMILIES]] DATA")
	}
	if err := run(*binary, flag.Arg(0), func(b *benchmark) error {
		switch {
		case *space != "":
			return b.writeSpace(*space)
		case *prior != "":
			return b.writePrior(*prior, strings.FieldsFunc(*without, func(r rune) bool { return r == ',' }))
		}
		return b.score(strings.Split(*only, ","))
	}); err != nil {
		log.Fatal(err)
	}
}

type benchmark struct {
	ctx                  context.Context
	binary, dir, scratch string
	catalogue
	languages []lang.Info // of the catalogue
	lists     []*list
	training
}

func run(binary, dir string, job func(*benchmark) error) error {
	scratch, err := os.MkdirTemp("", "world")
	if err != nil {
		return err
	}
	defer os.RemoveAll(scratch)
	b := &benchmark{ctx: context.Background(), binary: binary, dir: dir, scratch: scratch}
	workflow := filepath.Join(scratch, "main.hcl")
	if err := os.WriteFile(workflow, lexiconWorkflow, 0o666); err != nil {
		return err
	}
	out, err := b.workflow("catalogue", workflow)
	if err != nil {
		return err
	}
	if b.catalogue, err = openCatalogue(filepath.Join(out, "lexicons")); err != nil {
		return err
	}
	for _, code := range b.codes() {
		language, err := languages.Open(code)
		if err != nil {
			return err
		}
		b.languages = append(b.languages, language.Info())
	}
	if b.lists, err = b.readLists(); err != nil {
		return err
	}
	return job(b)
}

func (b *benchmark) score(names []string) error {
	tasks := map[string]func() error{
		"lists": b.unlabelled, "labels": b.labelled, "review": b.reviewed, "mistaken": b.mistaken, "short": b.short, "auto": b.auto,
		"etymons": b.etymons, "sena": b.sena, "uyghur": b.uyghur,
	}
	for _, name := range names {
		if tasks[name] == nil {
			return fmt.Errorf("there is no task called %q", name)
		}
		if err := tasks[name](); err != nil {
			return fmt.Errorf("%s: %w", name, err)
		}
	}
	return nil
}

func (b *benchmark) file(name string) data.File { return data.File{Path: filepath.Join(b.dir, name)} }

// workflow runs one, and returns its output folder.
func (b *benchmark) workflow(name string, arguments ...string) (string, error) {
	out := filepath.Join(b.scratch, name)
	cmd := exec.CommandContext(b.ctx, b.binary, append([]string{"run", "--out", out, "--mirror", b.dir}, arguments...)...)
	if text, err := cmd.CombinedOutput(); err != nil {
		return "", fmt.Errorf("%s: %w\n%s", cmd, err, text)
	}
	return out, nil
}
