package main

import (
	"errors"
	"fmt"
	"io"
	"math"
	"strconv"
	"strings"
	"time"

	"github.com/dustin/go-humanize"
	"github.com/spf13/cobra"

	"github.com/etymon-nlp/etymon/engine"
)

func (a *app) cacheCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "cache",
		Short: "Inspect, verify, shrink or share the cache",
		Args:  cobra.NoArgs,
		RunE:  func(cmd *cobra.Command, _ []string) error { return cmd.Help() },
	}
	cmd.AddCommand(a.cacheInfoCommand(), a.cacheVerifyCommand(), a.gcCommand(), a.pushCommand(), a.pullCommand())
	return cmd
}

func (a *app) cacheInfoCommand() *cobra.Command {
	return a.reporting(&cobra.Command{
		Use:   "info",
		Short: "Say where the cache is and what it holds",
		Args:  cobra.NoArgs,
		RunE: func(*cobra.Command, []string) error {
			info, err := a.engine.CacheInfo()
			if err != nil {
				return err
			}
			return present(a, info, func(w io.Writer, info engine.CacheInfo) {
				printColumns(w, "", [][]string{
					{"folder", info.Dir}, {"size", size(info.Bytes)},
					{"runs", strconv.Itoa(info.Runs)}, {"results", strconv.Itoa(info.Results)}, {"files", strconv.Itoa(info.Files)},
				})
			})
		},
	})
}

func (a *app) cacheVerifyCommand() *cobra.Command {
	return a.reporting(&cobra.Command{
		Use:   "verify",
		Short: "Compare every cached file with its digest, and repair what is damaged",
		Args:  cobra.NoArgs,
		RunE: func(*cobra.Command, []string) error {
			health, err := a.engine.VerifyCache()
			if err != nil {
				return err
			}
			err = present(a, health, func(w io.Writer, health engine.CacheHealth) {
				if health.Salvaged != "" {
					fmt.Fprintf(w, "The database was damaged: %s. It has been rebuilt, and has %s.\n", health.Salvaged, count(health.Runs, "run"))
				}
				for _, digest := range health.Damaged {
					fmt.Fprintln(w, "damaged", digest)
				}
				fmt.Fprintf(w, "Checked %s: %d damaged.\n", count(health.Files, "file"), len(health.Damaged))
				if health.Incomplete > 0 {
					fmt.Fprintf(w, "Files are missing from %s, which will be made again when needed.\n", count(health.Incomplete, "result"))
				}
			})
			if err == nil && len(health.Damaged) > 0 {
				err = fmt.Errorf("deleted %s; the next run makes again what it needs", count(len(health.Damaged), "damaged file"))
			}
			if err == nil && health.Salvaged != "" {
				err = errors.New("repaired the database; the next run makes again what was lost")
			}
			return err
		},
	})
}

func (a *app) gcCommand() *cobra.Command {
	var o engine.CollectOptions
	cmd := a.reporting(&cobra.Command{
		Use:   "gc",
		Short: "Forget old runs, and delete what no other run needs",
		Long: `Forget old runs, and delete what no other run needs.

Only the runs of the working directory are forgotten, unless --all is given.
It is safe while other runs are going on.`,
		Example: "  etymon cache gc --older-than 30d --dry-run\n  etymon cache gc --max-size 20GB --all",
		Args:    cobra.NoArgs,
		RunE: func(*cobra.Command, []string) error {
			done, err := a.engine.Collect(o)
			if err != nil {
				return err
			}
			return present(a, done, func(w io.Writer, done engine.Collection) {
				forget, free := "Forgot", "Freed"
				if o.DryRun {
					forget, free = "Would forget", "Would free"
				}
				for _, run := range done.Runs {
					fmt.Fprintf(w, "%s run %s of %s (%s)\n", forget, engine.ShortID(run.ID), run.Workflow, run.Started.Local().Format(time.DateTime))
				}
				fmt.Fprintf(w, "%s %s in %s, leaving %s.\n", free, size(done.Freed), count(done.Files, "file"), size(done.Kept))
				if done.Spared > 0 {
					fmt.Fprintf(w, "Kept %s of other folders; --all includes them.\n", count(done.Spared, "run"))
				}
			})
		},
	})
	cmd.Flags().Func("older-than", "forget the runs of at least this `AGE`, such as 12h or 30d", func(text string) error {
		age, err := parseAge(text)
		o.OlderThan = &age
		return err
	})
	cmd.Flags().Func("max-size", "forget the oldest runs until the cache fits in `SIZE`, such as 20GB", func(text string) error {
		bytes, err := humanize.ParseBytes(text)
		o.MaxSize = new(int64(min(bytes, math.MaxInt64)))
		return err
	})
	cmd.Flags().BoolVar(&o.AllProjects, "all", false, "forget the runs of other folders too")
	cmd.Flags().BoolVar(&o.DryRun, "dry-run", false, "say what would go, and delete nothing")
	return cmd
}

// parseAge adds days to Go's units.
func parseAge(text string) (time.Duration, error) {
	scale := time.Duration(1)
	if days, ok := strings.CutSuffix(text, "d"); ok {
		text, scale = days+"h", 24
	}
	age, err := time.ParseDuration(text)
	if err != nil || age < 0 || age > math.MaxInt64/scale {
		return 0, fmt.Errorf("give an age such as 12h or 30d")
	}
	return age * scale, nil
}
