// Etymon runs workflows for loanword and cognate research.
package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/signal"
	"slices"
	"sync/atomic"
	"syscall"
	"time"

	"github.com/spf13/cobra"
	"golang.org/x/term"

	"github.com/etymon-nlp/etymon"
	"github.com/etymon-nlp/etymon/engine"
	_ "github.com/etymon-nlp/etymon/internal/heap/early"
	"github.com/etymon-nlp/etymon/internal/printable"
	"github.com/etymon-nlp/etymon/plugins"
	"github.com/etymon-nlp/etymon/plugins/languages"
	"github.com/etymon-nlp/etymon/sdk"
	"github.com/etymon-nlp/etymon/workflows"
)

const (
	exitFailed = 1
	exitUsage  = 2
)

func main() {
	if sdk.IsPlugin() {
		sdk.Serve(plugins.Builtin()...)
	}
	os.Exit(execute(os.Args[1:]))
}

// app is what the commands share.
type app struct {
	cacheDir string
	remote   string
	json     bool
	engine   *engine.Engine
	// out and log are standard output and error, where users' text cannot act on a terminal.
	out, log io.Writer
	// began is set once the command line has been understood.
	began bool
	// display is set while a run's progress is shown.
	display atomic.Pointer[progress]
}

// usageError is a mistake in what the user asked for, rather than a failure to do it.
type usageError struct{ error }

func usagef(format string, args ...any) error { return usageError{fmt.Errorf(format, args...)} }

// isUsage reports whether an error is a [usageError], or one of the engine's that count as such.
func isUsage(err error) bool {
	_, misused := errors.AsType[usageError](err)
	mistakes := []error{engine.ErrNoRun, engine.ErrUnknownInput, engine.ErrRemoteName, engine.ErrNoRemote, engine.ErrNoRemoteRun}
	return misused || slices.ContainsFunc(mistakes, func(mistake error) bool { return errors.Is(err, mistake) })
}

func execute(args []string) int {
	signals := []os.Signal{os.Interrupt, syscall.SIGTERM}
	if !signal.Ignored(syscall.SIGHUP) { // as it is under nohup
		signals = append(signals, syscall.SIGHUP)
	}
	ctx, stop := signal.NotifyContext(context.Background(), signals...)
	defer stop()
	// A later interrupt ends the process at once. Programs such as timeout send the first one twice.
	context.AfterFunc(ctx, func() { time.AfterFunc(time.Second, stop) })

	a := &app{out: printable.Writer{To: os.Stdout}, log: printable.Writer{To: os.Stderr}}
	root := a.command()
	root.SetArgs(args)
	cmd, err := root.ExecuteContextC(ctx)
	if a.engine != nil {
		if closing := a.engine.Close(); err == nil {
			err = closing
		}
	}
	if err == nil {
		return 0
	}
	if problems, ok := errors.AsType[*engine.Problems](err); ok {
		fmt.Fprintln(os.Stderr, problems.Format(isTerminal(os.Stderr) && os.Getenv("NO_COLOR") == ""))
		if problems.Invalid {
			return exitUsage
		}
		return exitFailed
	}
	fmt.Fprintln(a.log, "Error:", err)
	if !a.began {
		fmt.Fprintf(a.log, "See `%s --help`.\n", cmd.CommandPath())
	}
	if !a.began || isUsage(err) {
		return exitUsage
	}
	return exitFailed
}

func (a *app) command() *cobra.Command {
	root := &cobra.Command{
		Use:   "etymon",
		Short: "Find which words are borrowed, from which language and from which word",
		Long: `Etymon runs workflows for loanword and cognate research.

A WORKFLOW is a folder of .hcl files, one file, or builtin/NAME; the default is
the working directory. A RUN is an id from "etymon runs", "latest" or "latest~1".`,
		Example: `  etymon run builtin/loanwords --var recipient=Swahili --var words=words.xlsx \
    --var donors=Arabic,English
  etymon doc builtin/loanwords
  etymon new workflow my_study`,
		Version:       version(),
		SilenceErrors: true,
		SilenceUsage:  true,
		PersistentPreRunE: func(cmd *cobra.Command, _ []string) (err error) {
			a.began = true
			a.engine, err = engine.Open(engine.Options{
				CacheDir: a.cacheDir, Remote: a.remote, Parts: plugins.Builtin(), Source: etymon.Source, Workflows: workflows.FS, Languages: languages.Folders(),
				Models: languages.ReadModel, Version: cmd.Root().Version, Say: a.say, Interrupt: cmd.Context().Done(),
			})
			return err
		},
	}
	root.PersistentFlags().StringVar(&a.cacheDir, "cache", "", "keep the cache in `DIR` (default $ETYMON_CACHE, or the user's cache directory)")
	a.remoteFlag(root)
	root.AddCommand(a.cacheCommand(), a.exportCommand(), a.importCommand(), jobCommand())
	root.AddCommand(
		a.runCommand(), a.reviewCommand(), a.rerunCommand(), a.checkCommand(), a.planCommand(), a.graphCommand(), a.fmtCommand(),
		a.showCommand(), a.runsCommand(), a.diffCommand(), a.reportCommand(), a.newCommand(), a.docCommand(), a.langCommand(), a.applyCommand(), a.lexiconsCommand(), a.versionCommand(),
	)
	return root
}

// reporting gives a command the --json flag.
func (a *app) reporting(cmd *cobra.Command) *cobra.Command {
	cmd.Flags().BoolVar(&a.json, "json", false, "print JSON")
	return cmd
}

// say logs a line, above the progress bars if there are any.
func (a *app) say(line string) {
	if display := a.display.Load(); display != nil {
		display.say(line)
		return
	}
	fmt.Fprintln(a.log, line)
}

func (a *app) warn(warnings ...string) {
	for _, warning := range warnings {
		fmt.Fprintln(a.log, "Warning:", warning)
	}
}

func isTerminal(f *os.File) bool { return term.IsTerminal(int(f.Fd())) && os.Getenv("TERM") != "dumb" }
