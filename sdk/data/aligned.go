package data

import (
	"iter"
	"slices"
	"strings"
)

// InStep streams texts that are aligned by line, a line of each at a time. One
// may go on after the others only with blank lines.
func InStep(texts ...Text) iter.Seq2[[]string, error] {
	return func(yield func([]string, error) bool) {
		readers := make([]func() (Line, error, bool), len(texts))
		for i, text := range texts {
			var stop func()
			text.running = true
			readers[i], stop = iter.Pull2(text.File.Lines())
			defer stop()
		}
		lengths, lastFilled := make([]int, len(texts)), make([]int, len(texts))
		for number := 1; slices.Max(lengths) == number-1; number++ {
			lines := make([]string, len(texts))
			for i, next := range readers {
				line, err, ok := next()
				if err != nil {
					yield(nil, err)
					return
				}
				if ok {
					lines[i], lengths[i] = line.Text, number
				}
				if strings.TrimSpace(line.Text) != "" {
					lastFilled[i] = number
				}
			}
			if slices.Min(lengths) == number && !yield(lines, nil) {
				return
			}
		}
		short, long := slices.Index(lengths, slices.Min(lengths)), slices.Index(lastFilled, slices.Max(lastFilled))
		if lastFilled[long] > lengths[short] {
			yield(nil, texts[long].Errorf(lengths[short]+1, "this has %d lines, but %s has %d; texts that are aligned by line must have equally many",
				lengths[long], texts[short].Name, lengths[short]))
		}
	}
}
