package translate

import (
	"fmt"
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/etymon-nlp/etymon/sdk/lang"
	"github.com/etymon-nlp/etymon/sdk/text"
)

// What Apertium and Moses write before a source word that they cannot translate,
// and Moses after it for each factor.
const star, mosesPrefix, mosesFactor = "*", "UNK", "|UNK"

const unplaced = -1

// A gap is a piece of a system's output that stands for a token of the source.
type gap struct {
	span
	token int32 // or unplaced
}

// A link joins a word of the source to one of the output.
type link struct{ source, output span }

func (s span) overlaps(other span) bool { return s.from < other.to && other.from < s.to }

// parseLinks reads the Pharaoh format, in which "2-1" links two positions.
func parseLinks(line, source, output string) (links []link, err error) {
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
		links = append(links, link{sources[i], outputs[j]})
	}
	return links, nil
}

func fieldSpans(line string) (spans []span) {
	at := 0
	for field := range strings.FieldsSeq(line) {
		at += strings.Index(line[at:], field) + len(field)
		spans = append(spans, span{at - len(field), at})
	}
	return spans
}

// finder finds the gaps in a system's output.
type finder struct {
	replacer
	markers *regexp.Regexp
	outputs []text.Line // read as the source is, to find its words there
	foreign []bool      // for each token, that the target language cannot spell it
}

func newFinder(r replacer, to lang.Language, outputs, markers []string) (f finder, err error) {
	patterns := make([]string, len(markers))
	for i, marker := range markers {
		patterns[i] = regexp.QuoteMeta(marker)
		if regexp.MustCompile(`^\w+$`).MatchString(marker) {
			patterns[i] = `\b` + marker + `\b`
		}
	}
	f = finder{replacer: r, markers: regexp.MustCompile(strings.Join(patterns, "|"))}
	f.markers.Longest()
	unmarked, inScript := make([]string, len(outputs)), make([]string, len(outputs))
	for i, output := range outputs {
		unmarked[i] = strings.ReplaceAll(f.markers.ReplaceAllStringFunc(output, blank), mosesPrefix, blank(mosesPrefix))
		inScript[i] = onlyScript(r.script, unmarked[i])
	}
	if f.outputs, err = r.Tokenise(inScript); err != nil {
		return f, err
	}
	readings, err := to.Read(text.Texts(r.Forms))
	otherScript := mainScript(unmarked) != r.script
	for _, reading := range readings {
		f.foreign = append(f.foreign, otherScript || len(reading.Unknown) > 0)
	}
	return f, err
}

func blank(piece string) string { return strings.Repeat(" ", len(piece)) }

// gaps returns those of a line, in order.
func (f finder) gaps(line int, output string, links []link) []gap {
	source := f.lines[line]
	gaps := f.copies(source, f.outputs[line], output)
	free := f.candidates(source, output, gaps)
	var loose []span
	for _, match := range f.markers.FindAllStringIndex(output, -1) {
		marker := span{match[0], match[1]}
		if slices.ContainsFunc(gaps, func(g gap) bool { return g.overlaps(marker) }) {
			continue
		}
		if i := linked(free, marker, links); i >= 0 {
			gaps, free[i].taken = append(gaps, gap{marker, free[i].token}), true
		} else {
			loose = append(loose, marker)
		}
	}
	free = slices.DeleteFunc(free, func(c candidate) bool { return c.taken || !isContent(f.Forms[c.token].Text) })
	gaps = append(gaps, inOrder(free, loose, len(source.Text), len(output))...)
	slices.SortFunc(gaps, func(a, b gap) int { return a.from - b.from })
	return gaps
}

// copies finds the words of the source in the output. One that the target
// language can spell may well be right, so it counts only if it is marked, or if
// the system cannot have known it and the dictionary does.
func (f finder) copies(source, output text.Line, written string) (gaps []gap) {
	for i, at := range f.spans(output) {
		form := f.Forms[output.Tokens[i]]
		place := slices.Index(source.Tokens, output.Tokens[i])
		if place < 0 { // the system may have changed its case
			place = slices.IndexFunc(source.Tokens, func(token int32) bool { return f.Forms[token].Word == form.Word })
		}
		if form.Word == text.NoWord || place < 0 {
			continue
		}
		token := source.Tokens[place]
		_, method := f.glossary.lookUp(f.key(token), f.stemOf[token])
		marked := withMarks(at, written)
		if strings.Contains(source.Text, written[marked.from:marked.to]) {
			marked = at
		}
		if marked != at || f.foreign[token] || len(f.trained) > 0 && f.trained[f.key(token)] == 0 && method != "" {
			gaps = append(gaps, gap{marked, token})
		}
	}
	return gaps
}

// withMarks widens a word of a line over what marks it as untranslated.
func withMarks(word span, line string) span {
	for strings.HasPrefix(line[word.to:], mosesFactor) {
		word.to += len(mosesFactor)
	}
	for _, prefix := range []string{star, mosesPrefix} {
		if strings.HasSuffix(line[:word.from], prefix) {
			return span{word.from - len(prefix), word.to}
		}
	}
	return word
}

// A candidate is a token that a marker may stand for.
type candidate struct {
	span
	token int32
	cost  float64 // the lower, the likelier that the system did not know it
	taken bool
}

func (f finder) candidates(source text.Line, output string, copies []gap) (candidates []candidate) {
	const accountedFor = 100
	output = strings.ToLower(output)
	for i, at := range f.spans(source) {
		c := candidate{span: at, token: source.Tokens[i]}
		written := f.Forms[c.token].Text
		translation, method := f.translate(c.token)
		switch {
		case len(f.trained) > 0:
			c.cost = 4 * math.Log1p(float64(f.trained[f.key(c.token)]))
		case method == byEntry || method == byStem:
			c.cost = math.Log1p(float64(f.known.Counts[f.key(c.token)]-1)) - 1
		default:
			// Words that are short, or that this text repeats, are common ones.
			c.cost = math.Log1p(float64(f.known.Counts[f.key(c.token)])) + 2/float64(utf8.RuneCountInString(written))
		}
		if !isContent(written) || containsWord(output, strings.ToLower(translation)) || slices.ContainsFunc(copies, func(g gap) bool { return g.token == c.token }) {
			c.cost += accountedFor
		}
		candidates = append(candidates, c)
	}
	return candidates
}

// containsWord lets the word have an ending, but not start within one of its script.
func containsWord(line, word string) bool {
	at := strings.Index(line, word)
	if at < 0 {
		return false
	}
	before, _ := utf8.DecodeLastRuneInString(line[:at])
	return !isAlphanumeric(before) || unicode.Is(unicode.Ideographic, before)
}

// linked returns the cheapest candidate that is aligned with a marker, or -1.
func linked(candidates []candidate, marker span, links []link) int {
	best := -1
	for _, l := range links {
		if !l.output.overlaps(marker) {
			continue
		}
		for i, c := range candidates {
			if l.source.overlaps(c.span) && (best < 0 || c.cost < candidates[best].cost) {
				best = i
			}
		}
	}
	return best
}

// inOrder gives the markers the cheapest candidates that keep their order, with
// a further cost for distance within the sentence. Spare markers stay unplaced.
func inOrder(candidates []candidate, markers []span, sourceLength, outputLength int) []gap {
	gaps := make([]gap, len(markers))
	for m, marker := range markers {
		gaps[m] = gap{marker, unplaced}
	}
	// least[m][c] is the cost of placing the first m markers among the first c candidates.
	least := [][]float64{make([]float64, len(candidates)+1)}
	for m, marker := range markers[:min(len(markers), len(candidates))] {
		row := slices.Repeat([]float64{math.Inf(1)}, len(candidates)+1)
		for c, candidate := range candidates {
			distance := math.Abs(float64(candidate.from)/float64(sourceLength) - float64(marker.from)/float64(outputLength))
			row[c+1] = min(row[c], least[m][c]+candidate.cost+distance)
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
