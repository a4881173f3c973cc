package main

import (
	"fmt"
	"io"
	"os"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/etymon-nlp/etymon/engine"
)

func (a *app) graphCommand() *cobra.Command {
	var req engine.Request
	var format string
	drawers := map[string]func(io.Writer, []engine.StageRecord){"dot": drawDot, "mermaid": drawMermaid, "text": drawText}
	cmd := a.reporting(&cobra.Command{
		Use:     "graph [WORKFLOW]",
		Short:   "Draw a workflow's stages and what each needs",
		Example: "  etymon graph | dot -Tsvg > graph.svg",
		RunE: func(cmd *cobra.Command, _ []string) error {
			if format == "" {
				format = "dot"
				if isTerminal(os.Stdout) {
					format = "text"
				}
			}
			if drawers[format] == nil {
				return usagef("--format is text, dot or mermaid, not %q", format)
			}
			outline, err := a.engine.Check(cmd.Context(), req)
			if err != nil {
				return err
			}
			if a.json {
				return printJSON(a.out, outline)
			}
			drawers[format](a.out, outline.Stages)
			return nil
		},
	})
	workflowFlags(cmd, &req)
	cmd.Flags().StringVar(&format, "format", "", "text, dot or mermaid (default text on a terminal, otherwise dot)")
	return cmd
}

func drawText(w io.Writer, stages []engine.StageRecord) {
	for _, s := range stages {
		fmt.Fprintf(w, "%s (%s)\n", s.Address, s.Type)
		for _, need := range s.Needs {
			fmt.Fprintf(w, "  <- %s\n", need)
		}
		for _, block := range s.After {
			if !slices.Contains(s.Needs, block) {
				fmt.Fprintf(w, "  <- a value of %s\n", block)
			}
		}
	}
}

// drawDot dashes the edges that carry only a small value.
func drawDot(w io.Writer, stages []engine.StageRecord) {
	fmt.Fprintln(w, "digraph workflow {\n  rankdir=LR\n  node [shape=box]")
	for _, s := range stages {
		fmt.Fprintf(w, "  %q [label=%q]\n", s.Address, s.Address+"\n"+s.Type)
	}
	for _, edge := range engine.Edges(stages) {
		style := ""
		if edge.ValueOnly {
			style = " [style=dashed]"
		}
		fmt.Fprintf(w, "  %q -> %q%s\n", stages[edge.From].Address, stages[edge.To].Address, style)
	}
	fmt.Fprintln(w, "}")
}

func drawMermaid(w io.Writer, stages []engine.StageRecord) {
	escape := strings.NewReplacer(`"`, "#quot;", "#", "#35;", "<", "#lt;", ">", "#gt;", "&", "#amp;")
	fmt.Fprintln(w, "flowchart LR")
	for i, s := range stages {
		fmt.Fprintf(w, "  s%d[\"%s<br>%s\"]\n", i, escape.Replace(s.Address), s.Type)
	}
	for _, edge := range engine.Edges(stages) {
		arrow := "-->"
		if edge.ValueOnly {
			arrow = "-.->"
		}
		fmt.Fprintf(w, "  s%d %s s%d\n", edge.From, arrow, edge.To)
	}
}
