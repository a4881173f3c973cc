package unknown

import (
	"fmt"
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"
)

// What Apertium and Moses write before a source word that they cannot translate,
// and Moses after it for each factor.
const Star, mosesPrefix, mosesFactor = "*", "UNK", "|UNK"

// Markers are what a system writes in place of a word that it does not know.
type Markers struct{ pattern *regexp.Regexp }

// NewMarkers lets a marker that is a plain word, as UNK is, match only a whole word.
func NewMarkers(markers []string) Markers {
	patterns := make([]string, len(markers))
	for i, marker := range markers {
		patterns[i] = regexp.QuoteMeta(marker)
		if regexp.MustCompile(`^\w+$`).MatchString(marker) {
			patterns[i] = `\b` + marker + `\b`
		}
	}
	pattern := regexp.MustCompile(strings.Join(patterns, "|"))
	pattern.Longest()
	return Markers{pattern}
}

// Blank turns the markers of a line to spaces, byte for byte.
func (m Markers) Blank(line string) string {
	blank := func(piece string) string { return strings.Repeat(" ", len(piece)) }
	return strings.ReplaceAll(m.pattern.ReplaceAllStringFunc(line, blank), mosesPrefix, blank(mosesPrefix))
}

func (m Markers) find(line string) (spans []Span) {
	for _, match := range m.pattern.FindAllStringIndex(line, -1) {
		spans = append(spans, Span{match[0], match[1]})
	}
	return spans
}

// unplaced is the token of a marker for which the source has no word left.
const unplaced = -1

// A gap is a piece of a system's output that stands for a token of the source.
type gap struct {
	Span
	token int32 // or unplaced
}

// A Link joins a word of the source to one of the output.
type Link struct{ source, output Span }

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

// withMarks widens a word of a line over what marks it as untranslated.
func withMarks(word Span, line string) Span {
	for strings.HasPrefix(line[word.To:], mosesFactor) {
		word.To += len(mosesFactor)
	}
	for _, prefix := range []string{Star, mosesPrefix} {
		if strings.HasSuffix(line[:word.From], prefix) {
			return Span{word.From - len(prefix), word.To}
		}
	}
	return word
}

// A candidate is a token that a marker may stand for.
type candidate struct {
	Span
	token int32
	cost  float64 // the lower, the likelier that the system did not know it
	taken bool
}

// containsWord lets the word have an ending, but not start within one of its script.
func containsWord(line, word string) bool {
	at := strings.Index(line, word)
	if at < 0 {
		return false
	}
	before, _ := utf8.DecodeLastRuneInString(line[:at])
	return !IsAlphanumeric(before) || unicode.Is(unicode.Ideographic, before)
}

// linked returns the cheapest candidate that is aligned with a marker, or -1.
func linked(candidates []candidate, marker Span, links []Link) int {
	best := -1
	for _, l := range links {
		if !l.output.Overlaps(marker) {
			continue
		}
		for i, c := range candidates {
			if l.source.Overlaps(c.Span) && (best < 0 || c.cost < candidates[best].cost) {
				best = i
			}
		}
	}
	return best
}

// inOrder gives the markers the cheapest candidates that keep their order, with
// a further cost for distance within the sentence. Spare markers stay unplaced.
func inOrder(candidates []candidate, markers []Span, sourceLength, outputLength int) []gap {
	gaps := make([]gap, len(markers))
	for m, marker := range markers {
		gaps[m] = gap{marker, unplaced}
	}
	// least[m][c] is the cost of placing the first m markers among the first c candidates.
	least := [][]float64{make([]float64, len(candidates)+1)}
	for m, marker := range markers[:min(len(markers), len(candidates))] {
		row := slices.Repeat([]float64{math.Inf(1)}, len(candidates)+1)
		for c, next := range candidates {
			distance := math.Abs(float64(next.From)/float64(sourceLength) - float64(marker.From)/float64(outputLength))
			row[c+1] = min(row[c], least[m][c]+next.cost+distance)
		}
		least = append(least, row)
	}
	for m, c := len(least)-1, len(candidates); m > 0; c-- {
		if least[m][c] < least[m][c-1] {
			m--
			gaps[m].token = candidates[c-1].token
		}
	}
	return gaps
}
