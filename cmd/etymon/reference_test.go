package main

import (
	"bytes"
	"flag"
	"fmt"
	"os"
	"os/exec"
	"strings"
	"testing"

	"github.com/spf13/cobra"

	"github.com/etymon-nlp/etymon/engine"
	"github.com/etymon-nlp/etymon/workflows"
)

var update = flag.Bool("update", false, "rewrite docs/reference.md")

const referenceHead = `# Reference

What ` + "`etymon doc NAME` and `etymon COMMAND --help`" + ` print. This page is generated; to change
it, edit the descriptions in the source and run ` + "`go test ./cmd/etymon -run TestReference -update`" + `.
`

func TestReference(t *testing.T) {
	const path = "../../docs/reference.md"
	want := referencePage(t)
	if *update {
		if err := os.WriteFile(path, want, 0o666); err != nil {
			t.Fatal(err)
		}
	}
	if got, err := os.ReadFile(path); err != nil || !bytes.Equal(got, want) {
		t.Errorf("docs/reference.md is out of date (%v); run go test ./cmd/etymon -run TestReference -update", err)
	}
}

// referenceSection is a list of names, and what is printed for each.
type referenceSection struct{ index, entries strings.Builder }

func (s *referenceSection) add(name, text string) {
	fmt.Fprintf(&s.index, "[%s](#%s)\n", name, strings.NewReplacer(" ", "-", "/", "").Replace(name))
	fmt.Fprintf(&s.entries, "\n### %s\n\n```text\n%s\n```\n", name, strings.TrimSpace(text))
}

func (s *referenceSection) addCommands(parent *cobra.Command) {
	for _, cmd := range parent.Commands() {
		var help strings.Builder
		cmd.SetOut(&help)
		if cmd.IsAvailableCommand() && cmd.Help() == nil {
			s.add(cmd.CommandPath(), help.String())
			s.addCommands(cmd)
		}
	}
}

func referencePage(t *testing.T) []byte {
	check := func(err error) {
		t.Helper()
		if err != nil {
			t.Fatal(err)
		}
	}
	etymon, err := exec.LookPath("etymon") // TestMain has put it first
	check(err)
	e, err := engine.Open(engine.Options{Executable: etymon, CacheDir: t.TempDir(), Workflows: workflows.FS})
	check(err)
	defer e.Close()
	ref, err := e.Reference(t.Context(), t.TempDir())
	check(err)
	defer ref.Close()

	var commands, builtins, stages, languages referenceSection
	commands.addCommands(new(app).command())
	for _, name := range ref.Workflows {
		doc, err := ref.Workflow("builtin/" + name)
		check(err)
		var text strings.Builder
		printWorkflow(&text, "builtin/"+name, doc)
		builtins.add("builtin/"+name, text.String())
	}
	for _, stage := range ref.Stages {
		var text strings.Builder
		printStageType(&text, stage)
		stages.add(stage.Name, text.String())
	}
	for _, code := range ref.Languages {
		language, _, err := ref.Language(t.Context(), code)
		check(err)
		var text strings.Builder
		printLanguage(&text, language.Info())
		languages.add(code, text.String())
	}

	var index, entries []byte
	for i, section := range []*referenceSection{&builtins, &stages, &languages, &commands} {
		title := []string{"Workflows", "Stages", "Languages", "Commands"}[i]
		index = fmt.Appendf(index, "\n**%s:**\n%s", title, section.index.String())
		entries = fmt.Appendf(entries, "\n## %s\n%s", title, section.entries.String())
	}
	return fmt.Appendf(nil, "%s%s%s\n## Functions\n\n%s\n", referenceHead, index, entries, wrap(strings.Join(ref.Functions, ", "), ""))
}
