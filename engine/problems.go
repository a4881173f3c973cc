package engine

import (
	"bytes"
	"fmt"
	"strconv"
	"strings"

	"github.com/hashicorp/hcl/v2"
	"github.com/mattn/go-runewidth"

	"github.com/etymon-nlp/etymon/engine/internal/config"
	"github.com/etymon-nlp/etymon/engine/internal/redact"
	"github.com/etymon-nlp/etymon/internal/printable"
)

// Problem is one thing that is wrong, and where.
type Problem struct {
	Summary string `json:"summary"`
	Detail  string `json:"detail"`
	// File is empty if no line is to blame. Line and Column count from 1.
	File   string `json:"file,omitempty"`
	Line   int    `json:"line,omitempty"`
	Column int    `json:"column,omitempty"`

	// The line, split round the part at fault.
	before, fault, after string
}

// Problems is the error of a workflow that is invalid, or of a run that failed.
type Problems struct {
	List []Problem
	// Invalid is set when they were found before anything ran.
	Invalid bool
}

const (
	maxPrinted = 20
	// maxQuoted is how many columns of a line are shown on each side of a fault.
	maxQuoted = 80
)

func newProblems(diags hcl.Diagnostics, files map[string]*hcl.File, secrets *redact.Set, invalid bool) error {
	if !diags.HasErrors() {
		return nil
	}
	problems, seen := &Problems{Invalid: invalid}, map[Problem]bool{}
	for _, diag := range diags {
		p := Problem{Summary: secrets.Text(diag.Summary), Detail: secrets.Text(diag.Detail)}
		if at := diag.Subject; at != nil {
			p.File, p.Line, p.Column = at.Filename, at.Start.Line, at.Start.Column
			if file := files[at.Filename]; file != nil && at.Start.Byte <= len(file.Bytes) {
				p.quote(file.Bytes, *at, secrets)
			}
		}
		// Users cannot mend the lines of a built-in workflow, so one place is enough.
		key := p
		if strings.HasPrefix(p.File, config.BuiltinPrefix) {
			key = Problem{Summary: p.Summary, Detail: p.Detail}
		}
		if !seen[key] {
			seen[key], problems.List = true, append(problems.List, p)
		}
	}
	return problems
}

func (p *Problem) quote(source []byte, at hcl.Range, secrets *redact.Set) {
	start := bytes.LastIndexByte(source[:at.Start.Byte], '\n') + 1
	rest, _, _ := bytes.Cut(source[at.Start.Byte:], []byte("\n"))
	length := min(len(rest), max(0, at.End.Byte-at.Start.Byte))
	shown := func(part []byte) string {
		text := strings.ToValidUTF8(secrets.Text(strings.TrimSuffix(string(part), "\r")), "?")
		return printable.Text(strings.ReplaceAll(text, "\t", "  "))
	}
	p.before = shown(source[start:at.Start.Byte])
	if excess := runewidth.StringWidth(p.before) - maxQuoted; excess > 0 {
		p.before = runewidth.TruncateLeft(p.before, excess, "...")
	}
	p.fault = runewidth.Truncate(shown(rest[:length]), maxQuoted, "...")
	p.after = runewidth.Truncate(shown(rest[length:]), maxQuoted, "...")
}

func (p *Problems) Error() string { return p.Format(false) }

// Format writes each problem as a headline, the line with the fault underlined,
// and then the cause and remedy.
func (p *Problems) Format(colour bool) string {
	red := func(s string) string { return s }
	if colour {
		red = func(s string) string { return "\x1b[1;31m" + s + "\x1b[0m" }
	}
	var b strings.Builder
	for _, problem := range p.List[:min(len(p.List), maxPrinted)] {
		fmt.Fprintf(&b, "%s %s\n", red("Error:"), printable.Text(problem.Summary))
		if problem.File != "" {
			number := strconv.Itoa(problem.Line)
			fmt.Fprintf(&b, "  %s:%s:%d\n", printable.Text(problem.File), number, problem.Column)
			fmt.Fprintf(&b, "  %s | %s%s%s\n", number, problem.before, problem.fault, problem.after)
			fmt.Fprintf(&b, "  %*s | %*s%s\n", len(number), "", runewidth.StringWidth(problem.before), "", red(strings.Repeat("^", max(1, runewidth.StringWidth(problem.fault)))))
		}
		fmt.Fprintf(&b, "  %s\n\n", strings.ReplaceAll(printable.Text(problem.Detail), "\n", "\n  "))
	}
	if more := len(p.List) - maxPrinted; more > 0 {
		fmt.Fprintf(&b, "There are %d more errors.\n", more)
	}
	return strings.TrimRight(b.String(), "\n")
}
