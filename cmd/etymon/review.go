package main

import (
	"context"
	"errors"
	"fmt"
	"html"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/cli/browser"
	"github.com/spf13/cobra"

	"github.com/etymon-nlp/etymon/engine"
	"github.com/etymon-nlp/etymon/internal/review"
	"github.com/etymon-nlp/etymon/plugins/answers"
	"github.com/etymon-nlp/etymon/sdk/lang/iso"
)

// labelsVariable is the list to which a workflow's decisions are added.
const labelsVariable = "labels"

// decisionsFile says where a workflow's decisions are kept, or "" if it has no place for
// them. The built-in workflow serves any language, and each must have its own.
func decisionsFile(req engine.Request) string {
	const name = "decisions.tsv"
	besideFile := func(path string) string { return strings.TrimSuffix(path, filepath.Ext(path)) + "-" + name }
	if !strings.HasPrefix(filepath.ToSlash(req.Workflow), "builtin/") {
		if filepath.Base(req.Workflow) == "main.hcl" {
			return filepath.Join(filepath.Dir(req.Workflow), name)
		}
		if info, err := os.Stat(req.Workflow); err == nil && !info.IsDir() {
			return besideFile(req.Workflow)
		}
		return filepath.Join(req.Workflow, name)
	}
	if filepath.Base(req.Workflow) != "loanwords" {
		return ""
	}
	for _, assignment := range slices.Backward(req.Vars) {
		if recipient, ok := strings.CutPrefix(assignment, "recipient="); ok {
			if code, known := iso.Code(recipient); known {
				recipient = code
			}
			return filepath.Base(strings.ToLower(recipient)) + "-" + name
		}
	}
	if len(req.VarFiles) > 0 {
		return besideFile(req.VarFiles[len(req.VarFiles)-1])
	}
	return ""
}

// addDecisions gives a workflow its decisions, once there are some.
func addDecisions(req *engine.Request) {
	path := decisionsFile(*req)
	if _, err := os.Stat(path); err == nil {
		req.Append = map[string]string{labelsVariable: path}
	}
}

// readsDecisions reports whether a run read a file of that name.
func readsDecisions(r *engine.Record, path string) bool {
	for _, source := range r.Sources {
		if filepath.Base(source.Name) == filepath.Base(path) {
			return true
		}
	}
	return false
}

func (a *app) reviewCommand() *cobra.Command {
	var req engine.Request
	var where placement
	var port int
	var open bool
	cmd := &cobra.Command{
		Use:   "review [WORKFLOW]",
		Short: "Run a workflow, and review its loanwords in the browser",
		Long: `Run a workflow, and review its loanwords in the browser.

Each decision is saved at once in a table of labels, and the model relearns in the
background. The table is decisions.tsv in the workflow's folder, NAME-decisions.tsv
for the file NAME.hcl, or CODE-decisions.tsv for builtin/loanwords and the recipient
CODE. Every later run adds it to the workflow's variable "labels".`,
		Example: `  etymon review examples/quickstart
  etymon review builtin/loanwords --var recipient=Swahili --var words=words.xlsx \
    --var donors=Arabic,English`,
		RunE: func(cmd *cobra.Command, _ []string) error { return a.review(cmd.Context(), req, where, port, open) },
	}
	workflowFlags(cmd, &req)
	runFlags(cmd, &req)
	where.flags(cmd)
	cmd.Flags().IntVar(&port, "port", 0, "listen on port `N` of this machine (default any that is free)")
	cmd.Flags().BoolVar(&open, "open", true, "open the page in a browser, if run from a terminal")
	return cmd
}

func (a *app) review(ctx context.Context, req engine.Request, where placement, port int, open bool) error {
	server, err := review.Listen(port)
	if err != nil {
		return err
	}
	defer server.Close()
	var result *engine.Result
	if err := a.follow(&req, where, func() (*engine.Result, error) {
		result, err = a.engine.Run(ctx, req)
		return result, err
	}); err != nil {
		return err
	}
	first, err := a.edition(result.Record)
	if err != nil {
		return err
	}
	path := decisionsFile(req)
	table, err := review.OpenTable(path)
	if err != nil {
		return err
	}
	defer table.Close()
	if !readsDecisions(result.Record, path) && !strings.HasPrefix(string(result.Variables[labelsVariable]), "[") {
		return errors.Join(table.Create(), usagef("the workflow would not learn from your decisions; add %q as the last of its labels, and start again", filepath.Base(path)))
	}

	// What was forced or verified once need not be again, and a decision always needs a stage to run.
	req.Observer, req.Force, req.Verify, req.Cached = nil, nil, false, false
	session := review.NewSession(table, first, func(ctx context.Context) (review.Edition, error) {
		req.Append = nil
		addDecisions(&req)
		result, err := a.engine.Run(ctx, req)
		if err != nil {
			return review.Edition{}, err
		}
		if req.Append != nil && !readsDecisions(result.Record, path) {
			return review.Edition{}, fmt.Errorf("the workflow does not use its variable %s, so it cannot learn from %s", labelsVariable, path)
		}
		return a.edition(result.Record)
	})
	fmt.Fprintf(a.out, "review: %s\n", server.URL())
	fmt.Fprintf(a.log, "Open that address to review. Each decision is saved in %s, and later runs use it. Ctrl-C stops.\n", path)
	if open && isTerminal(os.Stdout) {
		launcher := table.Beside("html")
		defer os.Remove(launcher)
		go openBrowser(launcher, server.URL())
	}
	err = server.Serve(ctx, session)
	if session.Behind() {
		fmt.Fprintln(a.log, "The decisions are saved, but the results lack the last of them. `etymon run` with the same arguments adds those.")
	}
	return err
}

// openBrowser goes through a private file, since other users can read a command line
// and would see the token there. If it fails, the user has the printed address.
func openBrowser(launcher, url string) {
	browser.Stdout, browser.Stderr = io.Discard, io.Discard
	redirect := `<!doctype html><meta http-equiv="refresh" content="0; url=` + html.EscapeString(url) + `">`
	if os.WriteFile(launcher, []byte(redirect), 0o600) == nil {
		_ = browser.OpenFile(launcher)
	}
}

// edition finds a run's page of answers, and the dictionary that the same module made.
func (a *app) edition(r *engine.Record) (review.Edition, error) {
	pages := slices.DeleteFunc(slices.Clone(r.Stages), func(s engine.StageRecord) bool { return s.Type != "loan_page" || !s.HasResult() })
	switch {
	case len(pages) == 0:
		return review.Edition{}, usagef("there is nothing to review, as the run has no stage of type loan_page; builtin/loanwords has one")
	case len(pages) > 1:
		return review.Edition{}, usagef("the run has %d sets of answers, such as %s; choose a module with --target", len(pages), pages[0].Address)
	}
	open := func(address string) (io.ReadCloser, error) {
		shown, err := a.engine.Show(r.ID, address)
		return shown.Content, err
	}
	file, err := open(pages[0].Address + ".page")
	if err != nil {
		return review.Edition{}, err
	}
	defer file.Close()
	document, err := io.ReadAll(file)
	module := pages[0].Block[:strings.LastIndex(pages[0].Block, "stage.")]
	dictionaries := map[string]string{"tsv": "stage.extended.dictionary", "xlsx": "stage.dictionary_workbook.workbook", "lift": "stage.lift.lift"}
	return review.Edition{
		Content:    answers.ContentOf(document),
		Dictionary: func(format string) (io.ReadCloser, error) { return open(module + dictionaries[format]) },
	}, err
}
