// Command text measures the libraries behind the text stages, and scores the
// candidates that the workflow beside it writes. See docs/text.md.
package main

import (
	"errors"
	"fmt"
	"os"
)

const usage = `usage:
  text crf LANGUAGE TRAIN.conllu GOLD.conllu
  text skipgram TEXT VECTORS
  text etymons ETYMONS CANDIDATES [CANDIDATES]`

func main() {
	if err := run(os.Args[1:]); err != nil {
		fmt.Fprintln(os.Stderr, err)
		os.Exit(1)
	}
}

func run(args []string) error {
	switch {
	case len(args) == 4 && args[0] == "crf":
		return tagging(args[1], args[2], args[3])
	case len(args) == 3 && args[0] == "skipgram":
		return skipGram(args[1], args[2])
	case len(args) >= 3 && args[0] == "etymons":
		return etymons(args[1], args[2:])
	}
	return errors.New(usage)
}
