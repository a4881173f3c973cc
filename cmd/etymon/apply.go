package main

import (
	"bufio"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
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
			answer, err := plugins.OpenFilter(data.File{Path: args[0], Name: args[0]}, func(code string) (_ lang.Language, err error) {
				if ref == nil {
					if ref, err = a.engine.Reference(cmd.Context(), workflow); err != nil {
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
		a.warn(warning)
	}
	return language, err
}

// answerLines goes on past a line that it cannot answer, so that answers stay in step with lines.
func (a *app) answerLines(ctx context.Context, in io.Reader, answer filter.Filter) error {
	lines, failed := bufio.NewScanner(in), 0
	lines.Buffer(nil, data.MaxLineBytes)
	encoder := json.NewEncoder(a.out)
	encoder.SetEscapeHTML(false)
	number := 1
	for ; lines.Scan(); number++ {
		reply := struct {
			Text string `json:"text"`
			filter.Answer
			Error string `json:"error,omitempty"`
		}{Text: lines.Text()}
		if number == 1 {
			reply.Text = strings.TrimPrefix(reply.Text, "\uFEFF")
		}
		err := errors.New("it is not UTF-8; convert the text, as with iconv")
		if utf8.ValidString(reply.Text) && !strings.ContainsRune(reply.Text, 0) {
			reply.Answer, err = answer(ctx, reply.Text)
		}
		if err != nil {
			failed++
			reply.Answer, reply.Error = filter.Answer{}, err.Error()
			a.warn(fmt.Sprintf("line %d: %v", number, err))
		}
		if a.json {
			reply.Spans = append([]filter.Span{}, reply.Spans...) // never null
			err = encoder.Encode(reply)
		} else {
			_, err = fmt.Fprintln(a.out, reply.Plain)
		}
		if err != nil {
			return err
		}
	}
	switch err := lines.Err(); {
	case errors.Is(err, bufio.ErrTooLong):
		return fmt.Errorf("line %d is longer than the limit of %d MiB", number, data.MaxLineBytes>>20)
	case err == nil && failed > 0:
		return fmt.Errorf("%s had no answer", count(failed, "line"))
	default:
		return err
	}
}
