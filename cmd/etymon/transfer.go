package main

import (
	"fmt"
	"io"
	"maps"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/etymon-nlp/etymon/engine"
)

func (a *app) exportCommand() *cobra.Command {
	var omit []string
	cmd := a.reporting(&cobra.Command{
		Use:     "export RUN FILE",
		Short:   "Write one file that reproduces a run elsewhere",
		Example: "  etymon export latest study.zip --omit corpus.txt",
		Args:    cobra.ExactArgs(2),
		RunE: func(_ *cobra.Command, args []string) error {
			contents, err := a.engine.Export(args[0], args[1], omit)
			if err != nil {
				return err
			}
			defer a.warn(contents.Warnings...)
			return present(a, contents, func(w io.Writer, contents *engine.Contents) {
				printContents(w, contents)
				fmt.Fprintf(w, "Exported run %s of %s to %s.\n", engine.ShortID(contents.Run), contents.Workflow, args[1])
			})
		},
	})
	omitFlag(cmd, &omit)
	return cmd
}

func omitFlag(cmd *cobra.Command, omit *[]string) {
	cmd.Flags().StringArrayVar(omit, "omit", nil, "leave out an `INPUT` (a file, folder or data block) and all that was made from it, scores aside")
}

func (a *app) importCommand() *cobra.Command {
	var into string
	cmd := a.reporting(&cobra.Command{
		Use:     "import FILE",
		Short:   "Add an exported run to the cache, and with --into make a project of it",
		Example: "  etymon import study.zip --into study",
		Args:    cobra.ExactArgs(1),
		RunE: func(cmd *cobra.Command, args []string) error {
			contents, err := a.engine.Import(args[0])
			if err != nil {
				return err
			}
			if into != "" {
				project, err := a.engine.Unpack(cmd.Context(), contents.Run, into)
				if err != nil {
					return err
				}
				contents.Project, contents.Warnings = project.Workflow, append(contents.Warnings, project.Warnings...)
			}
			defer a.warn(contents.Warnings...)
			return present(a, contents, func(w io.Writer, contents *engine.Contents) {
				printContents(w, contents)
				fmt.Fprintf(w, "Imported run %s of %s. `etymon rerun %[1]s` writes its outputs.\n", engine.ShortID(contents.Run), contents.Workflow)
				if into != "" {
					fmt.Fprintf(w, "Its workflow and inputs are in %s, to be edited. Next:\n\n  cd %s\n  etymon run\n", into, shellWord(contents.Project))
				}
			})
		},
	})
	cmd.Flags().StringVar(&into, "into", "", "also write its workflow and inputs to the new folder `DIR`")
	return cmd
}

// printContents lists the files that a person gave or asked for, and counts the rest.
func printContents(w io.Writer, contents *engine.Contents) {
	var rows [][]string
	var kept, leftOut int
	var keptBytes int64
	reasons := map[string]bool{}
	for _, item := range contents.Items {
		switch {
		case item.Role == "manifest":
		case item.Role == "artefact" && item.LeftOut != "":
			leftOut++
			reasons[item.LeftOut] = true
		case item.Role == "artefact":
			kept, keptBytes = kept+1, keptBytes+item.Bytes
		case item.LeftOut != "":
			rows = append(rows, []string{item.Role, item.Name, "digest only: " + item.LeftOut})
		default:
			rows = append(rows, []string{item.Role, item.Name, size(item.Bytes)})
		}
	}
	results := []string{"results", count(contents.Results, "stage") + ", " + count(kept, "artefact"), size(keptBytes)}
	if leftOut > 0 {
		results[2] += fmt.Sprintf("; %d more by digest only: %s", leftOut, strings.Join(slices.Sorted(maps.Keys(reasons)), "; "))
	}
	printColumns(w, "", append(rows, results))
}
