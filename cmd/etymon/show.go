package main

import (
	"bufio"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"maps"
	"os"
	"slices"
	"strings"
	"time"

	"github.com/spf13/cobra"
	"golang.org/x/term"

	"github.com/etymon-nlp/etymon/engine"
)

// runOrLatest returns the run that a command's optional argument names.
func runOrLatest(args []string) string { return cmp.Or(strings.Join(args, ""), engine.Latest) }

func (a *app) showCommand() *cobra.Command {
	var run string
	cmd := a.reporting(&cobra.Command{
		Use:   "show ADDRESS",
		Short: "Print an output, a stage, or a stage's artefact, value or log",
		Example: `  etymon show origins
  etymon show stage.tagged
  etymon show stage.tagged.words
  etymon show 'module.trial["donor=ara,rho=0.7"].stage.train.log' --run latest~1`,
		Args: cobra.ExactArgs(1),
		RunE: func(_ *cobra.Command, args []string) error {
			shown, err := a.engine.Show(run, args[0])
			switch {
			case err != nil:
				return err
			case shown.Content != nil:
				defer shown.Content.Close()
				return a.printFile(shown.Content)
			case shown.Stage == nil:
				return printJSON(a.out, shown.Value)
			case a.json:
				return printJSON(a.out, shown.Stage)
			}
			return a.printStage(run, shown.Stage)
		},
	})
	cmd.Flags().StringVar(&run, "run", engine.Latest, "look in this `RUN`")
	return cmd
}

func (a *app) printStage(run string, s *engine.StageRecord) error {
	rows := [][]string{{"type", s.Type}, {"status", string(s.Status)}, {"time", seconds(s.Seconds)}, {"key", string(s.Key)}}
	addValues := func(what string, values map[string]json.RawMessage) {
		for _, name := range slices.Sorted(maps.Keys(values)) {
			rows = append(rows, []string{what, name + " = " + string(values[name])})
		}
	}
	addValues("setting", s.Settings)
	addValues("value", s.Values)
	for _, slot := range slices.Sorted(maps.Keys(s.Files)) {
		rows = append(rows, []string{"file", s.Address + "." + slot})
	}
	if s.Error != "" {
		rows = append(rows, []string{"error", s.Error})
	}
	printColumns(a.out, "", rows)
	log, err := a.engine.Show(run, s.Address+".log")
	if err != nil || log.Content == nil {
		return nil // it never started, or the log was not exported
	}
	defer log.Content.Close()
	fmt.Fprintln(a.out, "log")
	return a.printLines(log.Content)
}

// printFile gives a pipe the exact bytes, and a terminal only text.
func (a *app) printFile(content io.Reader) error {
	if term.IsTerminal(int(os.Stdout.Fd())) {
		return a.printLines(content)
	}
	_, err := io.Copy(os.Stdout, content)
	return err
}

// printLines writes a line at a time, so that no character is cut in two.
func (a *app) printLines(content io.Reader) error {
	lines := bufio.NewReader(content)
	for {
		line, unread := lines.ReadString('\n')
		if _, err := io.WriteString(a.out, line); err != nil || errors.Is(unread, io.EOF) {
			return err
		}
		if unread != nil {
			return unread
		}
	}
}

func (a *app) runsCommand() *cobra.Command {
	var here bool
	cmd := a.reporting(&cobra.Command{
		Use:   "runs",
		Short: "List the recorded runs, newest first",
		Args:  cobra.NoArgs,
		RunE: func(*cobra.Command, []string) error {
			runs, err := a.engine.Runs(!here)
			if err != nil {
				return err
			}
			if a.json {
				return printJSON(a.out, append([]engine.RunSummary{}, runs...))
			}
			rows := [][]string{{"RUN", "STARTED", "WORKFLOW", "STATUS", "RAN", "CACHED", "TIME", "FOLDER"}}
			for _, r := range runs {
				rows = append(rows, []string{
					engine.ShortID(r.ID), r.Started.Local().Format(time.DateTime), r.Workflow, r.Status,
					fmt.Sprint(r.Ran), fmt.Sprint(r.Cached), seconds(r.Seconds), r.Project,
				})
			}
			printColumns(a.out, "", rows)
			return nil
		},
	})
	cmd.Flags().BoolVar(&here, "here", false, "list only the runs of the working directory")
	return cmd
}
