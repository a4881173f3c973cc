package main

import (
	"fmt"
	"io"
	"maps"
	"os"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/etymon-nlp/etymon/sdk/data"
	"github.com/etymon-nlp/etymon/sdk/lang"
)

// wordReading is how a language reads one word.
type wordReading struct {
	Word     string     `json:"word"`
	Normal   string     `json:"normal"`
	Standard string     `json:"standard"`
	Roman    string     `json:"roman"`
	Sounds   [][]string `json:"sounds"`
	Stem     string     `json:"stem"`
	// Unknown has the letters that the language lacks.
	Unknown string      `json:"unknown,omitempty"`
	Steps   []lang.Step `json:"steps,omitempty"`
}

func (a *app) langCommand() *cobra.Command {
	var workflow string
	var trace bool
	cmd := a.reporting(&cobra.Command{
		Use:   "lang CODE WORD...",
		Short: "Show how a language reads words",
		Long: `Show how a language reads words: their normal spelling, romanisation, sounds and stem.

CODE is an ISO 639 code or an English name. With no words, they are read from
standard input, one a line. V stands for a short vowel that is not written.`,
		Example: "  etymon lang uig كىتابلىرىم --trace",
		Args:    cobra.MinimumNArgs(1),
		RunE: func(cmd *cobra.Command, args []string) error {
			ref, err := a.engine.Reference(cmd.Context(), workflow)
			if err != nil {
				return err
			}
			defer ref.Close()
			a.warn(ref.Warnings...)
			language, warning, err := ref.Language(cmd.Context(), args[0])
			if err != nil {
				return usageError{err}
			}
			if warning != "" {
				a.warn(warning)
			}
			words := args[1:]
			if len(words) == 0 {
				words, err = readLines(os.Stdin)
				if err != nil {
					return err
				}
			}
			readings, err := readWords(language, words, trace)
			if err != nil {
				return err
			}
			defer a.warnOfUnknown(language.Info(), readings)
			return present(a, readings, printReadings)
		},
	})
	workflowFlag(cmd, &workflow)
	cmd.Flags().BoolVar(&trace, "trace", false, "show each step, with the rule that made it")
	return cmd
}

func readLines(in *os.File) (lines []string, err error) {
	if isTerminal(in) {
		return nil, usagef("name the words to read")
	}
	for line, err := range data.DocumentFrom(in, "standard input").Lines() {
		if err != nil {
			return nil, err
		}
		if word := strings.TrimSpace(line.Text); word != "" {
			lines = append(lines, word)
		}
	}
	return lines, nil
}

func readWords(language lang.Language, words []string, trace bool) ([]wordReading, error) {
	readings, err := language.Read(words)
	if err != nil {
		return nil, err
	}
	stems, err := language.Stem(words, nil)
	if err != nil {
		return nil, err
	}
	all := make([]wordReading, len(words))
	for i, r := range readings {
		all[i] = wordReading{Word: words[i], Normal: r.Normal, Standard: r.Standard, Roman: r.Roman, Sounds: r.Sounds, Stem: stems[i], Unknown: string(r.Unknown)}
		if r.Romanised() {
			all[i].Unknown = ""
		}
		if tracer, ok := language.(lang.Tracer); ok && trace {
			all[i].Steps, err = tracer.Trace(words[i])
			if err != nil {
				return nil, err
			}
		}
	}
	return all, nil
}

func printReadings(w io.Writer, readings []wordReading) {
	rows := [][]string{{"WORD", "NORMAL", "ROMAN", "SOUNDS", "STEM"}}
	for _, r := range readings {
		var sounds []string
		for _, segments := range r.Sounds {
			sounds = append(sounds, strings.Join(segments, " "))
		}
		rows = append(rows, []string{r.Word, r.Normal, r.Roman, strings.Join(sounds, " | "), r.Stem})
	}
	printColumns(w, "", rows)
	for _, r := range readings {
		var steps [][]string
		for _, step := range r.Steps {
			steps = append(steps, []string{step.Stage, step.Result, step.Rule})
		}
		if steps != nil {
			fmt.Fprintf(w, "\n%s\n", r.Word)
			printColumns(w, "  ", steps)
		}
	}
}

func (a *app) warnOfUnknown(info lang.Info, readings []wordReading) {
	counts := map[rune]int{}
	for _, r := range readings {
		for _, letter := range r.Unknown {
			counts[letter]++
		}
	}
	var letters []string
	for _, letter := range slices.Sorted(maps.Keys(counts)) {
		letters = append(letters, fmt.Sprintf("%#U (%s)", letter, count(counts[letter], "time")))
	}
	if letters != nil {
		a.warn(fmt.Sprintf("%s has no letter %s.", info.Name, strings.Join(letters, ", ")))
	}
}
