package main

import (
	"bufio"
	"bytes"
	"encoding/json"
	"fmt"
	"maps"
	"os"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/etymon-nlp/etymon/engine"
)

// workflowFlags adds the flags that say what a workflow is given.
func workflowFlags(cmd *cobra.Command, req *engine.Request) {
	cmd.Args = func(_ *cobra.Command, args []string) error {
		if len(args) > 1 {
			return fmt.Errorf("give one workflow; %q is one argument too many. Set a variable as --var NAME=VALUE, and put a value with spaces in quotation marks", args[1])
		}
		return nil
	}
	cmd.PreRun = func(_ *cobra.Command, args []string) {
		req.Workflow = strings.Join(args, "")
		addDecisions(req)
	}
	cmd.Flags().StringArrayVar(&req.Vars, "var", nil, "set a variable, as `NAME=VALUE`, or a map's entry, as NAME.KEY=VALUE")
	cmd.Flags().StringArrayVar(&req.VarFiles, "var-file", nil, "set variables from an HCL `FILE`")
}

// targetFlags adds the flags that run and plan share.
func targetFlags(cmd *cobra.Command, req *engine.Request) {
	cmd.Flags().StringArrayVar(&req.Targets, "target", nil, "only what the stage, module or output at `ADDRESS` needs")
	cmd.Flags().StringArrayVar(&req.Force, "force", nil, "compute the stage or module at `ADDRESS` anew, and replace its results")
	cmd.Flags().StringVar(&req.Mirror, "mirror", "", "look for downloads in `DIR` first, by their digests")
}

func runFlags(cmd *cobra.Command, req *engine.Request) {
	targetFlags(cmd, req)
	cmd.Flags().IntVarP(&req.Jobs, "jobs", "j", 0, "use `N` cores (default all)")
	cmd.Flags().StringVar(&req.Memory, "memory", "", "run only as many stages at once as fit in `SIZE`, such as 8GB (default what is free)")
	cmd.Flags().StringVar(&req.Out, "out", "", "write the outputs to `DIR` (default results/NAME)")
	cmd.Flags().BoolVar(&req.Cached, "cached", false, "run nothing, and fail if a result is not in the cache")
	cmd.Flags().BoolVar(&req.Verify, "verify", false, "run every stage again, and fail if a result differs from the cache's")
	cmd.Flags().BoolVar(&req.Push, "push", false, "upload the results to the shared cache that --remote names")
}

func (a *app) runCommand() *cobra.Command {
	var req engine.Request
	var where placement
	cmd := a.reporting(&cobra.Command{
		Use:   "run [WORKFLOW]",
		Short: "Run a workflow, taking from the cache what has not changed",
		Example: `  etymon run examples/quickstart
  etymon run builtin/loanwords --var recipient=uig --var words=words.txt \
    --var lexicons.rus=ru.txt --var labels=labels.tsv`,
		RunE: func(cmd *cobra.Command, _ []string) error {
			return a.follow(&req, where, func() (*engine.Result, error) { return a.engine.Run(cmd.Context(), req) })
		},
	})
	workflowFlags(cmd, &req)
	runFlags(cmd, &req)
	where.flags(cmd)
	return cmd
}

func (a *app) rerunCommand() *cobra.Command {
	var req engine.Request
	var where placement
	cmd := a.reporting(&cobra.Command{
		Use:   "rerun RUN",
		Short: "Replay a run, even if its workflow and inputs have changed or are gone",
		Args:  cobra.ExactArgs(1),
		RunE: func(cmd *cobra.Command, args []string) error {
			return a.follow(&req, where, func() (*engine.Result, error) { return a.engine.Rerun(cmd.Context(), args[0], req) })
		},
	})
	runFlags(cmd, &req)
	where.flags(cmd)
	return cmd
}

// follow shows a run's progress, and then its results.
func (a *app) follow(req *engine.Request, where placement, run func() (*engine.Result, error)) error {
	if req.Jobs < 0 {
		return usagef("-j takes a number of cores, not %d", req.Jobs)
	}
	display := newProgress(os.Stderr)
	if err := where.apply(req, display.say); err != nil {
		return err
	}
	req.Observer = display
	a.display.Store(display)
	result, err := run()
	a.display.Store(nil)
	display.close()
	if result == nil {
		return err
	}
	a.warn(result.Warnings...)
	if path := req.Append[labelsVariable]; path != "" && readsDecisions(result.Record, path) {
		fmt.Fprintf(a.log, "The labels include the decisions in %s.\n", path)
	}
	a.logTraffic(result.Traffic)
	fmt.Fprintln(a.log, summary(result, req.Verify))
	if a.json {
		if failed := printJSON(a.out, result.Record); failed != nil {
			return failed
		}
		return err
	}
	a.printOutputs(result)
	return err
}

func summary(result *engine.Result, verified bool) string {
	line := fmt.Sprintf("Run %s %s in %s: %d ran, %d cached", engine.ShortID(result.ID), result.Status, seconds(result.Seconds), result.Count(engine.Ran), result.Count(engine.Cached))
	for _, status := range []engine.Status{engine.Failed, engine.Skipped} {
		if n := result.Count(status); n > 0 {
			line += fmt.Sprintf(", %d %s", n, status)
		}
	}
	if verified {
		line += fmt.Sprintf("; %d gave the same bytes as before", result.Compared)
	}
	return line + "."
}

// A longer table is left to its file, and a longer value to the record.
const (
	maxPrintedRows  = 50
	maxPrintedValue = 300
)

func (a *app) printOutputs(result *engine.Result) {
	w := bufio.NewWriter(a.out)
	defer w.Flush()
	for _, out := range result.Outputs {
		if out.Files == nil {
			var compact bytes.Buffer
			_ = json.Compact(&compact, out.Value)
			if compact.Len() > maxPrintedValue {
				fmt.Fprintf(w, "%s: `etymon show %[1]s` prints it\n", out.Name)
			} else {
				fmt.Fprintf(w, "%s = %s\n", out.Name, &compact)
			}
		}
		for _, file := range out.Files {
			if path, ok := result.Paths[file.Name]; ok {
				fmt.Fprintf(w, "%s: %s\n", out.Name, path)
			}
			if evaluation, ok := a.engine.Evaluation(file); ok && out.Value == nil {
				var rows [][]string
				for _, name := range slices.Sorted(maps.Keys(evaluation.Scores)) {
					row := []string{name, number(evaluation.Scores[name])}
					if interval, ok := evaluation.Intervals[name]; ok {
						row = append(row, fmt.Sprintf("(%s to %s)", number(interval[0]), number(interval[1])))
					}
					rows = append(rows, row)
				}
				printColumns(w, "  ", rows)
			}
		}
		for _, table := range out.Tables {
			if len(table.Rows) <= maxPrintedRows {
				printColumns(w, "  ", table.Printed())
			}
		}
	}
	if path, ok := result.Paths["report.html"]; ok {
		fmt.Fprintf(w, "report: %s\n", path)
	}
}
