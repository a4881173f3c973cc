package main

import (
	"embed"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/etymon-nlp/etymon/engine"
	"github.com/etymon-nlp/etymon/examples"
	"github.com/etymon-nlp/etymon/plugins/languages"
	"github.com/etymon-nlp/etymon/sdk/lang"
	"github.com/etymon-nlp/etymon/sdk/lang/iso"
	"github.com/etymon-nlp/etymon/workflows"
)

// packsFolder is where a workflow looks for language packs.
const packsFolder = "languages"

//go:embed starters
var templates embed.FS

// starter is the content of a new folder, by slashed path.
type starter map[string][]byte

func (a *app) newCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "new",
		Short: "Start a workflow, a language or a stage from a working example",
		Long:  "Start a workflow, a language or a stage from a working example.\n\nEach gets a folder that is new or empty, so nothing is overwritten.",
		Args:  cobra.NoArgs,
		RunE: func(*cobra.Command, []string) error {
			return usagef("say what to start: `etymon new workflow NAME`, `etymon new language NAME` or `etymon new stage NAME`")
		},
	}
	cmd.AddCommand(a.newWorkflowCommand(), a.newLanguageCommand(), a.newStageCommand())
	return cmd
}

func (a *app) newWorkflowCommand() *cobra.Command {
	var from string
	cmd := &cobra.Command{
		Use:     "workflow NAME",
		Short:   "Make a workflow that finds loanwords, or with --from a copy of a built-in one",
		Example: "  etymon new workflow my_study\n  etymon new workflow my_tagger --from builtin/tag",
		Args:    cobra.ExactArgs(1),
		RunE: func(cmd *cobra.Command, args []string) error {
			if cmd.Flags().Changed("from") {
				return a.copyWorkflow(from, args[0])
			}
			files := starter{}
			if err := errors.Join(files.add(examples.Sample, "quickstart"), files.add(templates, "starters/workflow")); err != nil {
				return err
			}
			if err := files.write(args[0]); err != nil {
				return err
			}
			_, err := fmt.Fprintf(a.out, "Made a workflow in %s; main.hcl says where your own files go. Next:\n\n  cd %s\n  etymon run\n", args[0], shellWord(args[0]))
			return err
		},
	}
	cmd.Flags().StringVar(&from, "from", "", "copy the workflow `builtin/X`, to edit it")
	return cmd
}

func (a *app) copyWorkflow(from, dir string) error {
	var names []string
	entries, _ := workflows.FS.ReadDir(".") // embedded, so it cannot fail
	for _, entry := range entries {
		if entry.IsDir() {
			names = append(names, "builtin/"+entry.Name())
		}
	}
	if !slices.Contains(names, from) {
		return usagef("%q is not a built-in workflow; there are %s", from, strings.Join(names, ", "))
	}
	files := starter{}
	if err := files.add(workflows.FS, path.Base(from)); err != nil {
		return err
	}
	if err := files.write(dir); err != nil {
		return err
	}
	_, err := fmt.Fprintf(a.out, "Copied %s to %s. It takes the same variables, and shares the results of the stages that you leave as they are.\nGive the folder to `etymon run`, or as a module's source.\n", from, dir)
	return err
}

func (a *app) newStageCommand() *cobra.Command {
	var sdkDir string
	cmd := &cobra.Command{
		Use:     "stage NAME",
		Short:   "Make a Go plugin with a stage, its test and a workflow that uses it",
		Example: "  etymon new stage long_words",
		Args:    cobra.ExactArgs(1),
		RunE: func(cmd *cobra.Command, args []string) error {
			p, err := newPlugin(args[0])
			if err != nil {
				return err
			}
			// Any built-in workflow will do; that of the working directory may not load.
			ref, err := a.engine.Reference(cmd.Context(), "builtin/loanwords")
			if err != nil {
				return err
			}
			defer ref.Close()
			if slices.ContainsFunc(ref.Stages, func(s *engine.StageType) bool { return s.Name == p.Name }) {
				return usagef("there is a built-in stage called %s; choose another name", p.Name)
			}
			return a.writePlugin(p, "stage", sdkDir, starter{})
		},
	}
	sdkFlag(cmd, &sdkDir)
	return cmd
}

func (a *app) newLanguageCommand() *cobra.Command {
	var inGo bool
	var sdkDir string
	cmd := &cobra.Command{
		Use:   "language NAME",
		Short: "Make a language pack, or with --go a Go plugin that extends one",
		Long: `Make a language pack, or with --go a Go plugin that extends one.

NAME is an ISO 639 code or an English name. A pack goes in languages/NAME, where
a workflow in the working directory finds it. If NAME is a path, or the working
directory is itself called languages, it goes in NAME.`,
		Example: "  etymon new language kaz\n  etymon new language Kazakh --go",
		Args:    cobra.ExactArgs(1),
		RunE: func(_ *cobra.Command, args []string) error {
			switch {
			case inGo:
				return a.newGoLanguage(args[0], sdkDir)
			case sdkDir != "":
				return usagef("--sdk is for a plugin in Go; add --go, or leave it out")
			}
			return a.newPack(args[0])
		},
	}
	cmd.Flags().BoolVar(&inGo, "go", false, "make a Go plugin, for what tables cannot say")
	sdkFlag(cmd, &sdkDir)
	return cmd
}

func (a *app) newGoLanguage(dir, sdkDir string) error {
	p, err := newPlugin(dir)
	if err != nil {
		return err
	}
	code, name, err := a.identify(folderName(dir), nil)
	if err != nil {
		return err
	}
	p.Code = code
	// In a folder of its own, since every .hcl file beside main.hcl is part of the workflow.
	files := starter{}
	for file, content := range lang.Starter(code, name) {
		files["pack/"+file] = content
	}
	return a.writePlugin(p, "language", sdkDir, files)
}

func (a *app) newPack(dir string) error {
	if filepath.Base(dir) == dir && dir != "." && folderName(".") != packsFolder {
		dir = filepath.Join(packsFolder, dir)
	}
	dir = filepath.Clean(dir)
	parent := filepath.Join(dir, "..")
	taken := packsIn(parent)
	code, name, err := a.identify(folderName(dir), taken)
	if err != nil {
		return err
	}
	if other, ok := taken[code]; ok {
		return usagef("%s is already a pack for %s; edit it, or move it away first", other, name)
	}
	if err := starter(lang.Starter(code, name)).write(dir); err != nil {
		return err
	}
	fmt.Fprintf(a.out, "Made a pack for %s (%s) in %s.\nPut your alphabet in letters.tsv and some words in examples.tsv. The folder sample,\nwhich is not read, shows how to add rules, suffixes and exceptions. Then:\n\n  etymon check %s\n", name, code, dir, shellWord(dir))
	workflow := " --workflow " + shellWord(dir)
	if parent == packsFolder {
		workflow = ""
	}
	fmt.Fprintf(a.out, "  etymon lang %s kitab --trace%s\n", code, workflow)
	return nil
}

// packsIn returns the folders of the working packs in dir, by code.
func packsIn(dir string) map[string]string {
	found := map[string]string{}
	entries, _ := os.ReadDir(dir) // it need not exist yet
	for _, entry := range entries {
		path := filepath.Join(dir, entry.Name())
		if pack, err := lang.LoadPack(os.DirFS(path)); err == nil {
			found[pack.Info().Code] = path
		}
	}
	return found
}

// identify returns a language's code and name. One that ISO 639 does not know
// gets the first code for local use that is not taken.
func (a *app) identify(given string, taken map[string]string) (code, name string, err error) {
	code, err = iso.Resolve(given)
	if _, ambiguous := errors.AsType[*iso.AmbiguousError](err); ambiguous {
		return "", "", usageError{err}
	}
	if err == nil {
		if slices.Contains(languages.Codes(), code) {
			a.warn(fmt.Sprintf("%s is built in; a workflow that finds this one will use it instead.", iso.Name(code)))
		}
		return code, iso.Name(code), nil
	}
	for i := 0; code == "" || taken[code] != ""; i++ {
		code = string([]byte{'q', 'a' + byte(i/26), 'a' + byte(i%26)})
	}
	a.warn(fmt.Sprintf("%q is no ISO 639 code or English name that etymon knows, so it gets the code %s, which is for local use. If it has a code, start again with that.", given, code))
	return code, given, nil
}

// folderName returns the name of a folder, also when its path is "." or "..".
func folderName(dir string) string {
	if absolute, err := filepath.Abs(dir); err == nil {
		dir = absolute
	}
	return filepath.Base(dir)
}

// add takes in the files under root.
func (s starter) add(fsys fs.FS, root string) error {
	return fs.WalkDir(fsys, root, func(path string, entry fs.DirEntry, err error) error {
		if err == nil && !entry.IsDir() {
			s[strings.TrimPrefix(path, root+"/")], err = fs.ReadFile(fsys, path)
		}
		return err
	})
}

// write fills a folder that is new or empty.
func (s starter) write(dir string) error {
	if entries, err := os.ReadDir(dir); len(entries) > 0 || (err != nil && !errors.Is(err, fs.ErrNotExist)) {
		return usagef("%s exists and is not an empty folder; choose another name", dir)
	}
	for name, content := range s {
		path := filepath.Join(dir, filepath.FromSlash(name))
		if err := os.MkdirAll(filepath.Dir(path), 0o777); err != nil {
			return err
		}
		if err := os.WriteFile(path, content, 0o666); err != nil {
			return err
		}
	}
	return nil
}

// shellWord quotes a path for pasting into a shell.
func shellWord(path string) string {
	if !strings.ContainsAny(path, " \t'\"$&;()<>|*?#`![]{}") {
		return path
	}
	return "'" + strings.ReplaceAll(path, "'", `'\''`) + "'"
}
