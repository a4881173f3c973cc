// Command cognates prints the figures of docs/cognates.md, or with -train makes
// the embedded prior again.
//
//	go run ./bench/cognates -etymon ./etymon DIR
//	go run ./bench/cognates -train plugins/lib/cognate/prior.bin DIR
//
// DIR holds a folder cognates, with train, test, large, bdpa, seabor and dravlex.
package main

import (
	"context"
	"flag"
	"fmt"
	"log"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"time"

	"github.com/etymon-nlp/etymon/sdk/data"
)

func main() {
	binary := flag.String("etymon", "etymon", "the program to measure")
	prior := flag.String("train", "", "learn the prior, and write it to this file")
	only := flag.String("only", "lists,bdpa,seabor,dravlex", "the tasks to run")
	flag.Parse()
	if flag.NArg() != 1 {
		log.Fatal("usage: cognates [-etymon PROGRAM] [-only TASKS] [-train FILE] DIR")
	}
	s := suite{context.Background(), *binary, filepath.Join(flag.Arg(0), "cognates")}
	if *prior != "" {
		if err := s.train(*prior); err != nil {
			log.Fatal(err)
		}
		return
	}
	tasks := map[string]func() error{"lists": s.lists, "bdpa": s.alignments, "seabor": s.seabor, "dravlex": s.dravlex}
	for name := range strings.SplitSeq(*only, ",") {
		if tasks[name] == nil {
			log.Fatalf("there is no task called %q", name)
		}
		if err := tasks[name](); err != nil {
			log.Fatal(err)
		}
	}
}

// A suite runs the tasks on one program and one folder of data.
type suite struct {
	ctx         context.Context
	binary, dir string
}

// files fails where there are none, so that a wrong folder gives no figure.
func (s suite) files(pattern string) ([]string, error) {
	paths, err := filepath.Glob(filepath.Join(s.dir, pattern))
	if err == nil && paths == nil {
		err = fmt.Errorf("%s has no %s", s.dir, pattern)
	}
	return paths, err
}

// run runs a workflow with an empty cache, has read look at its outputs, and
// returns what the run took.
func (s suite) run(read func(out string) error, arguments ...string) (string, error) {
	dir, err := os.MkdirTemp("", "cognates")
	if err != nil {
		return "", err
	}
	defer os.RemoveAll(dir)
	out := filepath.Join(dir, "out")
	cmd := exec.CommandContext(s.ctx, s.binary, append([]string{"run", "--out", out}, arguments...)...)
	cmd.Env = append(os.Environ(), "ETYMON_CACHE="+filepath.Join(dir, "cache"))
	start := time.Now()
	if text, err := cmd.CombinedOutput(); err != nil {
		return "", fmt.Errorf("%s: %w\n%s", cmd, err, text)
	}
	cpu := cmd.ProcessState.UserTime() + cmd.ProcessState.SystemTime()
	return fmt.Sprintf("%.2f s, %.2f CPU s", time.Since(start).Seconds(), cpu.Seconds()), read(out)
}

// score runs builtin/cognates, which shows a list's judgements only to the stage that scores.
func (s suite) score(path string) (scores map[string]float64, took string, err error) {
	took, err = s.run(func(out string) error {
		evaluation, err := data.Scores{File: data.File{Path: filepath.Join(out, "scores.json")}}.Read()
		scores = evaluation.Scores
		return err
	}, "builtin/cognates", "--var", "wordlist="+path)
	return scores, took, err
}

func (s suite) lists() error {
	var sum, count float64
	for _, folder := range []string{"test", "large"} {
		paths, err := s.files(folder + "/*")
		if err != nil {
			return err
		}
		for _, path := range paths {
			scores, took, err := s.score(path)
			if err != nil {
				return err
			}
			fmt.Printf("%-36s B-cubed F %.3f  %s\n", filepath.Base(path), scores["f"], took)
			sum, count = sum+scores["f"], count+1
		}
		fmt.Printf("Mean of these %.0f lists: %.4f\n", count, sum/count)
	}
	return nil
}

func (s suite) seabor() error {
	scores, took, err := s.score(filepath.Join(s.dir, "seabor"))
	if err != nil {
		return err
	}
	fmt.Printf("seabor: cognates %.4f (precision %.3f, recall %.3f), borrowings %.4f (%.3f, %.3f)  %s\n",
		scores["f"], scores["precision"], scores["recall"], scores["borrowing_f"], scores["borrowing_precision"], scores["borrowing_recall"], took)
	return nil
}

// dravlex hides the marks of the loans, and counts those that are claimed.
func (s suite) dravlex() error {
	var claimed, marked, basic int
	took, err := s.run(func(out string) error {
		origins := data.File{Path: filepath.Join(out, "origins.tsv")}
		for row, err := range origins.Rows(data.Column{Name: "borrowed"}, data.Column{Name: "label"}, data.Column{Name: "concept"}) {
			if err != nil {
				return err
			}
			if row.Get("borrowed") != "true" {
				continue
			}
			claimed++
			if row.Get("label") == "true" {
				marked++
			}
			if _, name, _ := strings.Cut(row.Get("concept"), "_"); name == "i" || name == "eye" || name == "two" || name == "water" {
				basic++
			}
		}
		return nil
	}, "builtin/wordlist", "--var", "wordlist="+filepath.Join(s.dir, "dravlex"), "--var", "donor=Tamil", "--var", "use_labels=false")
	if err != nil {
		return err
	}
	fmt.Printf("DravLex with donor=Tamil: %d claimed, %d of them marked, %d for 'I', 'eye', 'two' or 'water'  %s\n", claimed, marked, basic, took)
	return nil
}
