//go:build linux

package main

import (
	"fmt"
	"os"
	"strings"
)

// A workload writes its inputs at some size, and returns the arguments of a run
// and a variable that makes a second run differ.
type workload struct {
	name         string
	small, large int
	prepare      func(p *project, n int) (arguments, change string)
}

var workloads = []workload{
	{"`loanwords`, words of text", 20_000, 1_000_000, func(p *project, n int) (string, string) {
		p.writeJob(n)
		return jobArguments, "recall=1"
	}},
	{"`transliterate`, pairs", 500, 10_000, func(p *project, n int) (string, string) {
		w := newWorld(*seed)
		p.writePairs(w, "gold.tsv", p.writePairs(w, "train.tsv", 0, n), n/4)
		return "builtin/transliterate --var train=train.tsv --var gold=gold.tsv", "top=3"
	}},
	{"`wordlist`, forms", 1000, 20_000, func(p *project, n int) (string, string) {
		languages := 3 + n/2000
		p.writeWordlist(newWorld(*seed), languages, n/(languages+1))
		return "builtin/wordlist --var wordlist=wordlist.tsv --var donor=donor", "threshold=0.6"
	}},
	{"`tag`, tokens", 5000, 200_000, func(p *project, n int) (string, string) {
		w := newWorld(*seed)
		p.writeTokens(w, "train.conll", n, loanRow)
		p.writeTokens(w, "test.conll", n, loanRow)
		p.writeLexicon(w, lexiconWords)
		return "builtin/tag --var train=train.conll --var text=test.conll --var gold=test.conll --var recipient=uig --var lexicons.rus=lexicon.txt", "threshold=0.6"
	}},
	{"`translate`, words a side", 2000, 50_000, func(p *project, n int) (string, string) {
		w := newWorld(*seed)
		p.writeParallel(w, "train", n)
		p.writeParallel(w, "test", n/10)
		p.writeLabels(w)
		p.writeText("translate.hcl", `
from      = "uig"
to        = "rus"
train     = { uig = "train.uig", rus = "train.rus.zst" }
test      = { uig = "test.uig", rus = "test.rus.zst" }
loanwords = ["gold.tsv"]
`)
		return "builtin/translate --var-file translate.hcl", "beam=2"
	}},
	{"A sweep, stages", 100, 10_000, func(p *project, n int) (string, string) {
		return p.writeSweep(n), fmt.Sprint("n=", n-2)
	}},
}

// breadth times each workflow, and then each command on what that left.
func breadth(p *project) {
	head("Seconds", "Size", "`check`", "`run`", "Cached", "`plan`", "`show`", "`report`", "`export`", "`diff`", "`cache gc`")
	for _, w := range workloads {
		for _, n := range []int{w.small, scaled(w.large)} {
			p.forget()
			arguments, change := w.prepare(p, n)
			var cells []string
			measure := func(format string, args ...any) {
				cells = append(cells, fmt.Sprintf("%.2f", p.time(format, args...).seconds))
			}
			measure("check %s", arguments)
			measure("run %s --out out", arguments)
			measure("run %s --out out", arguments)
			measure("plan %s", arguments)
			if outputs := p.record().Outputs; len(outputs) > 0 {
				measure("show output.%s", outputs[0].Name)
			}
			measure("report --out out/again.html")
			measure("export latest out/export.zip")
			p.time("run %s --out out --var %s", arguments, change)
			measure("diff")
			measure("cache gc --max-size 1kB")
			p.row("%s | %d | %s", w.name, n, strings.Join(cells, " | "))
		}
	}
}

// shortJobs times what a user waits for at the keyboard.
func shortJobs(p *project) {
	p.writeJob(scaled(2_000_000))
	p.time("run %s --out out", jobArguments)
	if p.err == nil {
		p.err = os.Rename(p.path("out/model.zip"), p.path("model.zip"))
	}
	p.forget()
	p.writeWords(newWorld(*seed), "few.txt", 100)
	p.writeWords(newWorld(*seed), "many.txt", 20_000)
	many := string(p.read("many.txt"))
	head("With an empty cache", "Time")
	p.row("A saved model of one donor on 100 words | %.2f s", p.time("run builtin/loanwords --var recipient=uig --var model=model.zip --var words=few.txt --out out").seconds)
	p.row("`lang` on one word | %.2f s", p.time("lang uig %s", strings.Fields(many)[0]).seconds)
	p.row("`lang` on 20,000 words | %.2f s", p.time("lang uig %s", many).seconds)
}
