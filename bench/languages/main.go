// Languages scores the built-in languages on public data: their pronunciations,
// the Uyghur stemmer, and how fast they read.
//
//	go run ./bench/languages [-dev [-mistakes]] [-only world|sounds|stems|speed] DATA [CODE...]
//
// Work on a pack with -dev, which leaves the test data alone. With codes, only
// their pronunciations are scored, and their commonest confusions are listed.
// With -packs plugins/languages, an edited pack needs no new build.
package main

import (
	"flag"
	"fmt"
	"log"
	"os"
	"path/filepath"
	"text/tabwriter"

	"github.com/etymon-nlp/etymon/plugins/languages"
	"github.com/etymon-nlp/etymon/sdk"
	"github.com/etymon-nlp/etymon/sdk/data"
)

// bench prints tables of scores.
type bench struct {
	folder, packs string
	codes         []string
	dev, mistakes bool
	out           *tabwriter.Writer
}

func (b *bench) file(name string) data.File {
	return data.File{Path: filepath.Join(b.folder, name)}
}

func (b *bench) printf(format string, args ...any) { fmt.Fprintf(b.out, format+"\n", args...) }

// columns reads the first two columns of a table that has no header.
func (b *bench) columns(name string) (first, second []string, err error) {
	for row, err := range b.file(name).Rows(data.Column{Name: "first"}, data.Column{Name: "second"}) {
		if err != nil {
			return nil, nil, err
		}
		first, second = append(first, row.Cell(0)), append(second, row.Cell(1))
	}
	return first, second, nil
}

func main() {
	if sdk.IsPlugin() {
		sdk.Serve(languages.All()...)
	}
	log.SetFlags(0)
	dev := flag.Bool("dev", false, "score on development data")
	mistakes := flag.Bool("mistakes", false, "with -dev, list each mistake on stderr")
	only := flag.String("only", "", "print one table: world, sounds, stems or speed; or pairs, for learn.sh")
	packs := flag.String("packs", "", "read the packs of the world table from this `folder`")
	flag.Parse()
	b := &bench{folder: flag.Arg(0), packs: *packs, dev: *dev, mistakes: *dev && *mistakes, out: tabwriter.NewWriter(os.Stdout, 0, 0, 2, ' ', 0)}
	b.codes = flag.Args()[min(1, flag.NArg()):]
	if *only == "pairs" && len(b.codes) == 1 {
		if err := b.pairs(); err != nil {
			log.Fatal(err)
		}
		return
	}
	if len(b.codes) > 0 {
		*only = "world"
	}
	tables, ok := map[string][]func() error{
		"": {b.world, b.sounds, b.stems, b.speed}, "world": {b.world}, "sounds": {b.sounds}, "stems": {b.stems}, "speed": {b.speed},
	}[*only]
	if flag.NArg() == 0 || !ok {
		log.Fatal("usage: go run ./bench/languages [-dev [-mistakes]] [-only world|sounds|stems|speed] [-packs FOLDER] DATA [CODE...]")
	}
	for _, table := range tables {
		if err := table(); err != nil {
			log.Fatal(err)
		}
		b.printf("")
		if err := b.out.Flush(); err != nil {
			log.Fatal(err)
		}
	}
}

func percent(part, whole int) string {
	if whole == 0 {
		return "-"
	}
	return fmt.Sprintf("%.2f%%", 100*float64(part)/float64(whole))
}
