package main

import (
	"context"
	"fmt"
	"io"
	"os"
	"slices"
	"strings"

	"github.com/mitchellh/go-wordwrap"
	"github.com/spf13/cobra"

	"github.com/etymon-nlp/etymon/engine"
	"github.com/etymon-nlp/etymon/sdk/lang"
)

const docWidth = 80

func workflowFlag(cmd *cobra.Command, workflow *string) {
	cmd.Flags().StringVar(workflow, "workflow", "", "take plugins and language packs from this `WORKFLOW` (default the working directory)")
}

func (a *app) docCommand() *cobra.Command {
	var workflow string
	cmd := a.reporting(&cobra.Command{
		Use:     "doc [NAME]",
		Short:   "Describe a stage, a language or a workflow; or list them all",
		Example: "  etymon doc pos_tag\n  etymon doc builtin/loanwords\n  etymon doc uig\n  etymon doc functions",
		Args:    cobra.MaximumNArgs(1),
		RunE: func(cmd *cobra.Command, args []string) error {
			ref, err := a.engine.Reference(cmd.Context(), workflow)
			if err != nil {
				return err
			}
			defer ref.Close()
			a.warn(ref.Warnings...)
			if len(args) == 0 {
				return a.docIndex(cmd.Context(), ref)
			}
			return a.docPage(cmd.Context(), ref, args[0])
		},
	})
	workflowFlag(cmd, &workflow)
	return cmd
}

type docEntry struct {
	Name    string `json:"name"`
	Summary string `json:"summary"`
	Job     string `json:"job,omitempty"`
}

// firstSentence returns the start of a description, on one line.
func firstSentence(doc string) string {
	paragraph, _, _ := strings.Cut(doc, "\n\n")
	text := strings.Join(strings.Fields(paragraph), " ")
	for i := range text {
		if strings.HasPrefix(text[i:], ". ") && !strings.HasSuffix(text[:i], " et al") {
			return text[:i]
		}
	}
	return strings.TrimSuffix(text, ".")
}

func (a *app) docIndex(ctx context.Context, ref *engine.Reference) error {
	index := map[string][]docEntry{}
	for _, name := range ref.Workflows {
		doc, err := ref.Workflow("builtin/" + name)
		if err != nil {
			return err
		}
		index["workflows"] = append(index["workflows"], docEntry{Name: "builtin/" + name, Summary: firstSentence(doc.Doc)})
	}
	for _, stage := range ref.Stages {
		index["stages"] = append(index["stages"], docEntry{stage.Name, firstSentence(stage.Doc), jobOf(stage.Name)})
	}
	for _, code := range ref.Languages {
		language, _, err := ref.Language(ctx, code)
		if err != nil {
			return err
		}
		index["languages"] = append(index["languages"], docEntry{Name: code, Summary: language.Info().Name})
	}
	return present(a, index, func(w io.Writer, index map[string][]docEntry) {
		printSection(w, "Workflows", index["workflows"])
		printStages(w, index["stages"])
		printSection(w, "Languages", index["languages"])
		fmt.Fprintln(w, "`etymon doc NAME` says more, and `etymon doc functions` lists the functions.")
	})
}

func printSection(w io.Writer, title string, entries []docEntry) {
	var rows [][]string
	for _, entry := range entries {
		rows = append(rows, []string{entry.Name, entry.Summary})
	}
	fmt.Fprintln(w, title)
	printColumns(w, "  ", rows)
	fmt.Fprintln(w)
}

func (a *app) docPage(ctx context.Context, ref *engine.Reference, name string) error {
	names := slices.Concat(ref.Languages, ref.Workflows, []string{"functions"})
	for _, stage := range ref.Stages {
		names = append(names, stage.Name)
		if stage.Name != name {
			continue
		}
		if slices.Contains(ref.Workflows, name) {
			defer fmt.Fprintf(a.log, "\nFor the workflow of this name, see `etymon doc builtin/%s`.\n", name)
		}
		return present(a, stage, printStageType)
	}
	if name == "functions" {
		return present(a, ref.Functions, func(w io.Writer, all []string) { fmt.Fprintln(w, wrap(strings.Join(all, ", "), "")) })
	}
	if slices.Contains(ref.Workflows, name) {
		name = "builtin/" + name
	}
	language, warning, unknown := ref.Language(ctx, name)
	if _, err := os.Stat(name); strings.HasPrefix(name, "builtin/") || (err == nil && (unknown != nil || warning != "")) {
		doc, err := ref.Workflow(name)
		if err != nil {
			return err
		}
		return present(a, doc, func(w io.Writer, doc *engine.WorkflowDoc) { printWorkflow(w, name, doc) })
	}
	if unknown != nil {
		return usagef("there is no stage, language or workflow %q.%s", name, engine.Hint(name, names))
	}
	return present(a, language.Info(), printLanguage)
}

func wrap(text, indent string) string {
	return indent + strings.ReplaceAll(wordwrap.WrapString(strings.TrimSpace(text), uint(docWidth-len(indent))), "\n", "\n"+indent)
}

// reflow wraps a description anew, whatever its lines were in the source. A
// paragraph with an indented line or a list is an example, and keeps its lines.
func reflow(doc string) string {
	paragraphs := strings.Split(strings.TrimSpace(doc), "\n\n")
	for i, p := range paragraphs {
		laidOut := slices.ContainsFunc(strings.Split(p, "\n"), func(line string) bool { return strings.IndexAny(line, " \t-*") == 0 })
		if !laidOut {
			paragraphs[i] = wrap(strings.ReplaceAll(p, "\n", " "), "")
		}
	}
	return strings.Join(paragraphs, "\n\n")
}

func printEntry(w io.Writer, name string, facts []string, doc string) {
	facts = slices.DeleteFunc(facts, func(s string) bool { return s == "" })
	if len(facts) > 0 {
		name += " (" + strings.Join(facts, "; ") + ")"
	}
	fmt.Fprintf(w, "  %s\n", name)
	if doc != "" {
		fmt.Fprintln(w, wrap(doc, "      "))
	}
}

func printStageType(w io.Writer, stage *engine.StageType) {
	fmt.Fprintf(w, "stage %q\n\n%s\n", stage.Name, reflow(stage.Doc))
	if stage.Seeded {
		fmt.Fprintln(w, "\nIt uses random numbers, so its result depends on the seed.")
	}
	for i, fields := range [][]engine.Field{stage.Inputs, stage.Settings, stage.Outputs} {
		if len(fields) > 0 {
			fmt.Fprintf(w, "\n%s\n", []string{"Inputs", "Settings", "Outputs"}[i])
		}
		for _, f := range fields {
			printEntry(w, f.Name, fieldFacts(f), f.Doc)
		}
	}
}

func fieldFacts(f engine.Field) []string {
	facts := []string{f.Type.String()}
	if f.Choices != nil {
		facts = append(facts, "one of "+strings.Join(f.Choices, ", "))
	}
	if f.Min != nil {
		facts = append(facts, fmt.Sprintf("at least %g", *f.Min))
	}
	if f.Max != nil {
		facts = append(facts, fmt.Sprintf("at most %g", *f.Max))
	}
	if f.Required {
		return append(facts, "required")
	}
	if f.Default != nil {
		facts = append(facts, "default "+string(f.Default))
	}
	return facts
}

func printWorkflow(w io.Writer, name string, doc *engine.WorkflowDoc) {
	fmt.Fprintf(w, "%s\n\n%s\n\nVariables\n", name, reflow(doc.Doc))
	for _, v := range doc.Variables {
		need := "default " + strings.Join(strings.Fields(v.Default), " ")
		switch v.Default {
		case "":
			need = "required"
		case "null":
			need = "optional"
		}
		printEntry(w, v.Name, []string{v.Type, need}, v.Description)
	}
	fmt.Fprintln(w, "\nOutputs")
	for _, out := range doc.Outputs {
		printEntry(w, out.Name, nil, out.Description)
	}
}

func printLanguage(w io.Writer, info lang.Info) {
	fmt.Fprintf(w, "%s (%s)\n\n%s\n\n", info.Name, info.Code, wrap(info.Description, ""))
	rows := [][]string{{"Scripts", strings.Join(info.Scripts, ", ")}, {"Family", info.Family}, {"Relatives", strings.Join(info.Relatives, ", ")}, {"Lenders", strings.Join(info.Lenders, ", ")}}
	printColumns(w, "", slices.DeleteFunc(rows, func(row []string) bool { return row[1] == "" }))
}
