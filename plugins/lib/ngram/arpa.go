package ngram

import (
	"bufio"
	"errors"
	"fmt"
	"io"
	"math"
	"slices"
	"strconv"
	"strings"
)

const ln10 = math.Ln10

// arpaNames holds the names of Unknown, End and begin, in that order.
var arpaNames = [...]string{"<unk>", "</s>", "<s>"}

// WriteARPA writes the model in ARPA format. name spells the caller's symbols,
// and must give distinct names without white space.
func (m *Model) WriteARPA(w io.Writer, name func(symbol int32) string) error {
	byLength := make([][]int32, m.order+1)
	for i, length := range m.lengths() {
		byLength[length] = append(byLength[length], int32(i))
	}
	out := bufio.NewWriter(w)
	fmt.Fprintln(out, `\data\`)
	for length := 1; length <= m.order; length++ {
		fmt.Fprintf(out, "ngram %d=%d\n", length, len(byLength[length]))
	}
	for length := 1; length <= m.order; length++ {
		fmt.Fprintf(out, "\n\\%d-grams:\n", length)
		words := make([]string, length)
		for _, index := range byLength[length] {
			for i, at := length-1, index; i >= 0; i, at = i-1, m.grams[at].prefix {
				if symbol := m.grams[at].symbol; symbol < 0 {
					words[i] = arpaNames[-symbol-1]
				} else {
					words[i] = name(symbol)
				}
			}
			g := m.grams[index]
			fmt.Fprintf(out, "%.7g\t%s", float64(g.logProb)/ln10, strings.Join(words, " "))
			if g.backoff != 0 {
				fmt.Fprintf(out, "\t%.7g", float64(g.backoff)/ln10)
			}
			fmt.Fprintln(out)
		}
	}
	fmt.Fprint(out, "\n\\end\\\n")
	return out.Flush()
}

// SyntaxError is a fault at a line of an ARPA file.
type SyntaxError struct {
	Line int
	Err  error
}

func (e *SyntaxError) Error() string { return fmt.Sprintf("line %d: %v", e.Line, e.Err) }
func (e *SyntaxError) Unwrap() error { return e.Err }

// ReadARPA reads a model in ARPA format. symbol numbers its words, other than
// <s>, </s> and <unk>. A model without <unk> gives it a log10 probability of -99.
func ReadARPA(r io.Reader, symbol func(word string) int32) (*Model, error) {
	reader := arpaReader{symbol: symbol}
	lines := bufio.NewScanner(r)
	line := 0
	for !reader.ended && lines.Scan() {
		line++
		if err := reader.take(strings.Trim(lines.Text(), " \t\r")); err != nil {
			return nil, &SyntaxError{line, err}
		}
	}
	switch {
	case lines.Err() != nil:
		return nil, &SyntaxError{line + 1, lines.Err()}
	case !reader.begun:
		return nil, &SyntaxError{1, errors.New(`not an ARPA model: there is no \data\ line`)}
	case !reader.ended:
		return nil, &SyntaxError{line, errors.New(`the model is cut short: there is no \end\ line`)}
	}
	return reader.model.seal(), nil
}

type arpaReader struct {
	symbol       func(string) int32
	model        *Model
	declared     []int // n-grams of each length, by the header
	length, seen int   // of the current section
	begun, ended bool
}

func (r *arpaReader) take(line string) error {
	switch {
	case line == "" || !r.begun:
		r.begun = r.begun || line == `\data\`
		return nil
	case line[0] == '\\':
		return r.section(line)
	case r.length > 0:
		return r.entry(line)
	}
	var length, count int
	_, err := fmt.Sscanf(strings.Join(strings.Fields(line), ""), "ngram%d=%d", &length, &count)
	if err != nil || length != len(r.declared)+1 {
		return fmt.Errorf(`expected "ngram %d=COUNT", found %q`, len(r.declared)+1, line)
	}
	if length > MaxOrder {
		return fmt.Errorf("the order is over the limit of %d", MaxOrder)
	}
	r.declared = append(r.declared, count)
	return nil
}

func (r *arpaReader) section(line string) error {
	switch {
	case len(r.declared) == 0:
		return errors.New("the header declares no n-grams")
	case r.length == 0:
		r.model = newModel(len(r.declared), 0)
	case r.seen != r.declared[r.length-1]:
		return fmt.Errorf("the header declares %d %d-grams, but there are %d", r.declared[r.length-1], r.length, r.seen)
	}
	r.length, r.seen = r.length+1, 0
	want := fmt.Sprintf(`\%d-grams:`, r.length)
	if r.length > len(r.declared) {
		want, r.ended = `\end\`, true
	}
	if line != want {
		return fmt.Errorf("expected %s, found %s", want, line)
	}
	return nil
}

func (r *arpaReader) entry(line string) error {
	// Only ASCII space separates: a no-break space may be a word.
	fields := strings.FieldsFunc(line, func(c rune) bool { return c == ' ' || c == '\t' })
	if len(fields) != r.length+1 && len(fields) != r.length+2 {
		return fmt.Errorf("expected a score, %d words and perhaps a back-off weight", r.length)
	}
	var index int32
	for _, word := range fields[1 : r.length+1] {
		symbol := int32(-1 - slices.Index(arpaNames[:], word))
		if symbol == 0 {
			symbol = r.symbol(word)
		}
		index = r.model.extend(index, symbol)
	}
	r.seen++
	g := &r.model.grams[index]
	var err error
	g.logProb, err = parseLog10(fields[0])
	if err == nil && len(fields) == r.length+2 && r.length < len(r.declared) {
		g.backoff, err = parseLog10(fields[r.length+1])
	}
	return err
}

func parseLog10(field string) (float32, error) {
	value, err := strconv.ParseFloat(field, 32)
	if err != nil || math.IsNaN(value) || value > 99 {
		return 0, fmt.Errorf("%q is not a log10 score", field)
	}
	return float32(max(value, -99) * ln10), nil
}
