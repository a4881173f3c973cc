package main

import (
	"bufio"
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/spf13/cobra"

	"github.com/etymon-nlp/etymon/engine"
	"github.com/etymon-nlp/etymon/plugins"
	"github.com/etymon-nlp/etymon/plugins/languages"
	"github.com/etymon-nlp/etymon/plugins/lib/filter"
	"github.com/etymon-nlp/etymon/sdk/data"
	"github.com/etymon-nlp/etymon/sdk/lang"
)

func (a *app) applyCommand() *cobra.Command {
	var workflow string
	cmd := a.reporting(&cobra.Command{
		Use:   "apply MODEL",
		Short: "Answer each line of standard input with a saved model",
		Long: `Answer each line of standard input with a saved detector, tagger or transliterator.

A line is answered as soon as it is read, and nothing is stored. With --json, each
line gets one line of JSON, with probabilities, etymons and character offsets.`,
		Example: "  etymon apply results/transliterate/model.etymon < words.txt",
		Args:    cobra.ExactArgs(1),
		RunE: func(cmd *cobra.Command, args []string) error {
			var ref *engine.Reference
			answer, err := plugins.OpenFilter(cmd.Context(), data.File{Path: args[0], Name: args[0]}, func(code string) (_ lang.Language, err error) {
				if ref == nil {
					ref, err = a.engine.Reference(cmd.Context(), workflow)
					if err != nil {
						return nil, err
					}
				}
				return a.openLanguage(cmd.Context(), ref, code)
			})
			if ref != nil {
				defer ref.Close()
			}
			if err != nil {
				return err
			}
			// A read cannot be interrupted, so it is left behind.
			ended := make(chan error, 1)
			go func() { ended <- a.answerLines(cmd.Context(), os.Stdin, answer) }()
			select {
			case err := <-ended:
				return err
			case <-cmd.Context().Done():
				return errors.New("interrupted")
			}
		},
	})
	workflowFlag(cmd, &workflow)
	return cmd
}

// openLanguage opens a built-in language in this process, which is quicker than starting the plugin.
func (a *app) openLanguage(ctx context.Context, ref *engine.Reference, name string) (lang.Language, error) {
	if code, ok := ref.BuiltIn(name); ok {
		return languages.Open(code)
	}
	language, warning, err := ref.Language(ctx, name)
	if warning != "" {
		a.warn(warning + " If the model was trained with a pack of yours, name the folder that holds languages/ with --workflow.")
	}
	return language, err
}

// reply is what --json prints for a line.
type reply struct {
	Text string `json:"text"`
	filter.Answer
	Error string `json:"error,omitempty"`
}

// maxBatch is the most lines that are answered together.
const maxBatch = 1024

// answerLines takes together the lines that are waiting, and never waits for more.
func (a *app) answerLines(ctx context.Context, in io.Reader, answer filter.Filter) error {
	scanner, waiting := bufio.NewScanner(in), make(chan string, maxBatch)
	scanner.Buffer(nil, data.MaxLineBytes)
	go func() {
		defer close(waiting)
		for prefix := "\uFEFF"; scanner.Scan(); prefix = "" {
			waiting <- strings.TrimPrefix(scanner.Text(), prefix)
		}
	}()
	out, answered, failed := bufio.NewWriter(os.Stdout), 0, 0
	warned := false
	encoder := json.NewEncoder(out)
	encoder.SetEscapeHTML(false)
	for line := range waiting {
		// Batches grow from one line, so that the first answer comes at once.
		lines := []string{line}
		for len(waiting) > 0 && len(lines) < min(answered, maxBatch) {
			lines = append(lines, <-waiting)
		}
		for _, r := range replies(ctx, lines, answer) {
			answered++
			if r.Error != "" && ctx.Err() == nil {
				failed++
				a.warn(fmt.Sprintf("line %d: %s", answered, r.Error))
			}
			if r.Warning != "" && !warned {
				warned = true
				a.warn(r.Warning)
			}
			r.Spans = append([]filter.Span{}, r.Spans...) // never null
			if !a.json {
				fmt.Fprintln(out, r.Plain)
			} else if err := encoder.Encode(r); err != nil {
				return err
			}
		}
		if err := cmp.Or(ctx.Err(), out.Flush()); err != nil {
			return err
		}
	}
	switch err := scanner.Err(); {
	case errors.Is(err, bufio.ErrTooLong):
		return fmt.Errorf("line %d is longer than the limit of %d MiB", answered+1, data.MaxLineBytes>>20)
	case err == nil && failed > 0:
		return fmt.Errorf("%s had no answer", count(failed, "line"))
	default:
		return err
	}
}

// replies has one for each line, also for one that cannot be answered, so that answers stay in step with lines.
func replies(ctx context.Context, lines []string, answer filter.Filter) (all []reply) {
	var answers []filter.Answer
	err := errors.New("it is not UTF-8; convert the text, as with iconv")
	if !slices.ContainsFunc(lines, func(line string) bool { return !utf8.ValidString(line) || strings.ContainsRune(line, 0) }) {
		answers, err = answer(ctx, lines)
	}
	for i, line := range lines {
		switch {
		case err == nil:
			all = append(all, reply{Text: line, Answer: answers[i]})
		case len(lines) == 1:
			all = append(all, reply{Text: line, Error: err.Error()})
		default: // which line was it?
			all = append(all, replies(ctx, lines[i:i+1], answer)...)
		}
	}
	return all
}
