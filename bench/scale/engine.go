//go:build linux

package main

import (
	"bytes"
	"fmt"
	"slices"

	"github.com/dustin/go-humanize"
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

// trivialStages times the engine alone, as the median of three runs.
func trivialStages(p *project) {
	const repeats = 3
	p.writeText("main.hcl", trivial)
	head("Trivial stages", "Cold", "With nothing to do")
	for _, n := range []int{100, 1000, scaled(10_000)} {
		var times [2][]float64
		for range repeats {
			p.forget()
			for i := range times {
				times[i] = append(times[i], p.time("run --out out --var n=%d", n).seconds)
				slices.Sort(times[i])
			}
		}
		p.row("%s | %.2f s | %.2f s", humanize.Comma(int64(n)), times[0][repeats/2], times[1][repeats/2])
	}
}

// largeArtefact passes a file through three stages and into the output folder,
// which takes four times its size on disk.
func largeArtefact(p *project) {
	size := scaled(5e9)
	p.writeText("main.hcl", large)
	c := p.time("run --out out --var n=%d", size)
	if counted := p.read("out/count"); p.err == nil && !bytes.HasPrefix(counted, fmt.Append(nil, size+len("end\n"), " ")) {
		p.err = fmt.Errorf("the last stage counted %q", counted)
	}
	head("One artefact", "Time", "Memory")
	p.row("%s | %.0f s | %d MB", humanize.Bytes(uint64(size)), c.seconds, c.megabytes)
}
