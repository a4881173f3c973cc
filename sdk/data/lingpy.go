package data

import (
	"errors"
	"io"
	"slices"
	"strings"
)

// A word list of LingPy or EDICTOR is a table among #comments, @key:value
// lines, and blocks from <name …> to </name>, which may be thousands of lines long.

// lingPyBlock returns the name of the block that a line opens, or "".
func lingPyBlock(line string) string {
	rest, opens := strings.CutPrefix(strings.TrimPrefix(line, `"`), "<")
	name := rest[:max(strings.IndexAny(rest, " >"), 0)]
	if opens && slices.Contains([]string{"scorer", "json", "tre", "nwk", "csv", "msa", "dst", "taxa"}, name) {
		return name
	}
	return ""
}

func isLingPyMetadata(line string) bool {
	key, _, found := strings.Cut(strings.TrimPrefix(line, `"`), ":")
	return found && strings.HasPrefix(key, "@") && !strings.ContainsAny(key, "\t,;")
}

// isLingPy tells such a list by a block, or by its header's column of languages.
func isLingPy(lines []Line) bool {
	for _, line := range lines {
		if isComment(line.Text) || isLingPyMetadata(line.Text) {
			continue
		}
		headings := foldAll(strings.SplitN(line.Text, "\t", maxColumns))
		return lingPyBlock(line.Text) != "" || len(headings) > 2 && headings[0] == "id" &&
			slices.ContainsFunc(headings, func(h string) bool { return slices.Contains([]string{"doculect", "taxon", "taxa", "language"}, h) })
	}
	return false
}

// lingPyTable passes on the lines of the table alone.
func (f File) lingPyTable(next func() (Line, error)) func() (Line, error) {
	return func() (Line, error) {
		for {
			line, err := next()
			if block := lingPyBlock(line.Text); err == nil && block != "" {
				err = f.skipLingPyBlock(next, block, line.Number)
			} else if !strings.HasPrefix(line.Text, "#") && !isLingPyMetadata(line.Text) {
				return line, err
			}
			if err != nil {
				return Line{}, err
			}
		}
	}
}

func (f File) skipLingPyBlock(next func() (Line, error), block string, start int) error {
	for {
		line, err := next()
		if errors.Is(err, io.EOF) {
			return f.Errorf(start, "the block <%s> is never closed by </%[1]s>", block)
		}
		if err != nil || strings.HasPrefix(line.Text, "</"+block+">") {
			return err
		}
	}
}
