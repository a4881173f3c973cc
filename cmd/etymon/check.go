package main

import (
	"errors"
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"github.com/etymon-nlp/etymon/engine"
)

func (a *app) checkCommand() *cobra.Command {
	var req engine.Request
	cmd := a.reporting(&cobra.Command{
		Use:   "check [WORKFLOW]",
		Short: "Find the mistakes in a workflow or a language pack, without running it",
		RunE: func(cmd *cobra.Command, _ []string) error {
			outline, err := a.engine.Check(cmd.Context(), req)
			if a.json {
				verdict := struct {
					Valid    bool             `json:"valid"`
					Problems []engine.Problem `json:"problems,omitempty"`
					*engine.Outline
				}{Valid: err == nil, Outline: outline}
				if problems, ok := errors.AsType[*engine.Problems](err); ok {
					verdict.Problems = problems.List
				}
				return errors.Join(err, printJSON(a.out, verdict))
			}
			if err != nil {
				return err
			}
			a.warn(outline.Warnings...)
			if len(outline.Packs) > 0 {
				fmt.Fprintf(a.out, "The examples of %s pass.\n", strings.Join(outline.Packs, ", "))
			}
			a.printAccuracy(outline)
			if len(outline.Stages) > 0 || len(outline.Packs) == 0 {
				fmt.Fprintf(a.out, "The workflow is valid: %s.\n", count(len(outline.Stages), "stage"))
			}
			return nil
		},
	})
	workflowFlags(cmd, &req)
	targetFlags(cmd, &req)
	return cmd
}

func (a *app) printAccuracy(outline *engine.Outline) {
	for _, code := range outline.Packs {
		accuracy, ok := outline.Accuracy[code]
		if !ok {
			continue
		}
		fmt.Fprintf(a.out, "When %s reads its listed words without the list, %v\n", code, accuracy)
		if accuracy.NotIPA > 0 {
			a.warn(fmt.Sprintf("The list of %s has %s not in the IPA, which it leaves out.", code, count(accuracy.NotIPA, "transcription")))
		}
	}
}

func (a *app) planCommand() *cobra.Command {
	var req engine.Request
	cmd := a.reporting(&cobra.Command{
		Use:   "plan [WORKFLOW]",
		Short: "Say which stages would run, and why",
		RunE: func(cmd *cobra.Command, _ []string) error {
			plan, err := a.engine.Plan(cmd.Context(), req)
			if err != nil {
				return err
			}
			if a.json {
				return printJSON(a.out, plan)
			}
			a.warn(plan.Warnings...)
			counts := map[engine.Action]int{}
			for _, step := range plan.Stages {
				counts[step.Action]++
				if step.Action == engine.WillRun || step.Action == engine.MayRun {
					fmt.Fprintf(a.out, "%-9s %s\n", step.Action, strings.Join(append([]string{step.Address}, step.Reasons...), "\n            "))
				}
			}
			if counts[engine.IsCached] == len(plan.Stages) {
				fmt.Fprintf(a.out, "Nothing to run: %d cached.\n", len(plan.Stages))
				return nil
			}
			shared := ""
			if n := counts[engine.Shared]; n > 0 {
				shared = fmt.Sprintf(" (and %d more of the same work)", n)
			}
			fmt.Fprintf(a.out, "%d to run%s, %d undecided, %d cached.\n", counts[engine.WillRun], shared, counts[engine.MayRun], counts[engine.IsCached])
			return nil
		},
	})
	workflowFlags(cmd, &req)
	targetFlags(cmd, &req)
	return cmd
}

func (a *app) fmtCommand() *cobra.Command {
	var checkOnly bool
	cmd := &cobra.Command{
		Use:   "fmt [FILE or FOLDER]...",
		Short: "Lay out HCL files in the standard way, and list those that changed",
		RunE: func(_ *cobra.Command, paths []string) error {
			if len(paths) == 0 {
				paths = []string{"."}
			}
			total := 0
			for _, path := range paths {
				changed, err := engine.Format(path, !checkOnly)
				if err != nil {
					return err
				}
				for _, file := range changed {
					fmt.Fprintln(a.out, file)
				}
				total += len(changed)
			}
			if checkOnly && total > 0 {
				return fmt.Errorf("%s to format", count(total, "file"))
			}
			return nil
		},
	}
	cmd.Flags().BoolVar(&checkOnly, "check", false, "change nothing, and fail if a file would change")
	return cmd
}
