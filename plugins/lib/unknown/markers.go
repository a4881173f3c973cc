// Package unknown finds which word of the source a translation system left
// untranslated, where its output has a marker such as <unk> or a copy.
package unknown

import (
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"
)

// A Span is some bytes of a line.
type Span struct{ From, To int }

// What Apertium and Moses write before a source word that they cannot translate,
// and Moses after it for each factor.
const Star, MosesPrefix, mosesFactor = "*", "UNK", "|UNK"

// Unplaced is the token of a marker for which the source has no word left.
const Unplaced = -1

// A Gap is a piece of a system's output that stands for a token of the source.
type Gap struct {
	Span
	Token int32 // or [Unplaced]
}

// A Link joins a word of the source to one of the output.
type Link struct{ source, output Span }

// Overlaps reports whether two spans share a byte.
func (s Span) Overlaps(other Span) bool { return s.From < other.To && other.From < s.To }

// ParseLinks reads the Pharaoh format, in which "2-1" links two positions.
func ParseLinks(line, source, output string) (links []Link, err error) {
	sources, outputs := fieldSpans(source), fieldSpans(output)
	for written := range strings.FieldsSeq(line) {
		left, right, _ := strings.Cut(written, "-")
		i, leftErr := strconv.ParseUint(left, 10, 31)
		j, rightErr := strconv.ParseUint(right, 10, 31)
		if leftErr != nil || rightErr != nil {
			return nil, fmt.Errorf("%.20q is not a link, such as 2-1", written)
		}
		if int(i) >= len(sources) || int(j) >= len(outputs) {
			return nil, fmt.Errorf("the link %s does not fit a source of %d words and an output of %d; the source comes first, and words count from 0",
				written, len(sources), len(outputs))
		}
		links = append(links, Link{sources[i], outputs[j]})
	}
	return links, nil
}

func fieldSpans(line string) (spans []Span) {
	at := 0
	for field := range strings.FieldsSeq(line) {
		at += strings.Index(line[at:], field) + len(field)
		spans = append(spans, Span{at - len(field), at})
	}
	return spans
}

// WithMarks widens a word of a line over what marks it as untranslated.
func WithMarks(word Span, line string) Span {
	for strings.HasPrefix(line[word.To:], mosesFactor) {
		word.To += len(mosesFactor)
	}
	for _, prefix := range []string{Star, MosesPrefix} {
		if strings.HasSuffix(line[:word.From], prefix) {
			return Span{word.From - len(prefix), word.To}
		}
	}
	return word
}

// A Candidate is a token that a marker may stand for.
type Candidate struct {
	Span
	Token int32
	Cost  float64 // the lower, the likelier that the system did not know it
	Taken bool
}

// ContainsWord lets the word have an ending, but not start within one of its script.
func ContainsWord(line, word string) bool {
	at := strings.Index(line, word)
	if at < 0 {
		return false
	}
	before, _ := utf8.DecodeLastRuneInString(line[:at])
	return !IsAlphanumeric(before) || unicode.Is(unicode.Ideographic, before)
}

// Linked returns the cheapest candidate that is aligned with a marker, or -1.
func Linked(candidates []Candidate, marker Span, links []Link) int {
	best := -1
	for _, l := range links {
		if !l.output.Overlaps(marker) {
			continue
		}
		for i, c := range candidates {
			if l.source.Overlaps(c.Span) && (best < 0 || c.Cost < candidates[best].Cost) {
				best = i
			}
		}
	}
	return best
}

// InOrder gives the markers the cheapest candidates that keep their order, with
// a further cost for distance within the sentence. Spare markers stay unplaced.
func InOrder(candidates []Candidate, markers []Span, sourceLength, outputLength int) []Gap {
	gaps := make([]Gap, len(markers))
	for m, marker := range markers {
		gaps[m] = Gap{marker, Unplaced}
	}
	// least[m][c] is the cost of placing the first m markers among the first c candidates.
	least := [][]float64{make([]float64, len(candidates)+1)}
	for m, marker := range markers[:min(len(markers), len(candidates))] {
		row := slices.Repeat([]float64{math.Inf(1)}, len(candidates)+1)
		for c, next := range candidates {
			distance := math.Abs(float64(next.From)/float64(sourceLength) - float64(marker.From)/float64(outputLength))
			row[c+1] = min(row[c], least[m][c]+next.Cost+distance)
		}
		least = append(least, row)
	}
	for m, c := len(least)-1, len(candidates); m > 0; c-- {
		if least[m][c] < least[m][c-1] {
			m--
			gaps[m].Token = candidates[c-1].Token
		}
	}
	return gaps
}
