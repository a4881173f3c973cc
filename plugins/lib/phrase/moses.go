package phrase

import (
	"bufio"
	"errors"
	"fmt"
	"io"
	"strconv"
	"strings"
)

// WriteMoses writes a phrase table in the text format of Moses. name spells
// symbols, without spaces or bars.
func WriteMoses(w io.Writer, entries []Entry, name func(symbol int32) string) error {
	out := bufio.NewWriter(w)
	for _, e := range entries {
		for _, side := range [][]int32{e.Source, e.Target} {
			for _, symbol := range side {
				fmt.Fprint(out, name(symbol), " ")
			}
			fmt.Fprint(out, "||| ")
		}
		fmt.Fprintf(out, "%g %g %g %g\n", e.Probs[0], e.Probs[1], e.Probs[2], e.Probs[3])
	}
	return out.Flush()
}

// ParseMoses reads a line of a Moses phrase table, with four scores or the older
// five, whose last is constant. It ignores alignments and counts.
func ParseMoses(line string, symbol func(word string) int32) (Entry, error) {
	fields := strings.Split(line, "|||")
	if len(fields) < 3 {
		return Entry{}, errors.New("expected source ||| target ||| scores")
	}
	var e Entry
	for word := range strings.FieldsSeq(fields[0]) {
		e.Source = append(e.Source, symbol(word))
	}
	for word := range strings.FieldsSeq(fields[1]) {
		e.Target = append(e.Target, symbol(word))
	}
	if e.Source == nil {
		return Entry{}, errors.New("the source phrase is empty")
	}
	scores := strings.Fields(fields[2])
	if len(scores) != 4 && len(scores) != 5 {
		return Entry{}, fmt.Errorf("expected four or five scores, found %d", len(scores))
	}
	for i := range e.Probs {
		p, err := strconv.ParseFloat(scores[i], 32)
		if err != nil || !(p >= 0 && p <= 1.001) {
			return Entry{}, fmt.Errorf("the score %q is not a probability", scores[i])
		}
		e.Probs[i] = float32(p)
	}
	return e, nil
}
