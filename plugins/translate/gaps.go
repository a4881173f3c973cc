package translate

import (
	"math"
	"regexp"
	"slices"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"

	"github.com/etymon-nlp/etymon/plugins/lib/unknown"
	"github.com/etymon-nlp/etymon/sdk/lang"
	"github.com/etymon-nlp/etymon/sdk/text"
)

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
		unmarked[i] = strings.ReplaceAll(f.markers.ReplaceAllStringFunc(output, blank), unknown.MosesPrefix, blank(unknown.MosesPrefix))
		inScript[i] = unknown.OnlyScript(r.script, unmarked[i])
	}
	if f.outputs, err = r.Tokenise(inScript); err != nil {
		return f, err
	}
	readings, err := to.Read(text.Texts(r.Forms))
	otherScript := unknown.MainScript(unmarked) != r.script
	for _, reading := range readings {
		f.foreign = append(f.foreign, otherScript || len(reading.Unknown) > 0)
	}
	return f, err
}

func blank(piece string) string { return strings.Repeat(" ", len(piece)) }

// gaps returns those of a line, in order.
func (f finder) gaps(line int, output string, links []unknown.Link) []unknown.Gap {
	source := f.lines[line]
	gaps := f.copies(source, f.outputs[line], output)
	free := f.candidates(source, output, gaps)
	var loose []unknown.Span
	for _, match := range f.markers.FindAllStringIndex(output, -1) {
		marker := unknown.Span{From: match[0], To: match[1]}
		if slices.ContainsFunc(gaps, func(g unknown.Gap) bool { return g.Overlaps(marker) }) {
			continue
		}
		if i := unknown.Linked(free, marker, links); i >= 0 {
			gaps, free[i].Taken = append(gaps, unknown.Gap{Span: marker, Token: free[i].Token}), true
		} else {
			loose = append(loose, marker)
		}
	}
	free = slices.DeleteFunc(free, func(c unknown.Candidate) bool { return c.Taken || !unknown.IsContent(f.Forms[c.Token].Text) })
	gaps = append(gaps, unknown.InOrder(free, loose, len(source.Text), len(output))...)
	slices.SortFunc(gaps, func(a, b unknown.Gap) int { return a.From - b.From })
	return gaps
}

// copies finds the words of the source in the output. One that the target
// language can spell may well be right, so it counts only if it is marked, or if
// the system cannot have known it and the dictionary does.
func (f finder) copies(source, output text.Line, written string) (gaps []unknown.Gap) {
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
		marked := unknown.WithMarks(at, written)
		if strings.Contains(source.Text, written[marked.From:marked.To]) {
			marked = at
		}
		if marked != at || f.foreign[token] || len(f.trained) > 0 && f.trained[f.key(token)] == 0 && method != "" {
			gaps = append(gaps, unknown.Gap{Span: marked, Token: token})
		}
	}
	return gaps
}

func (f finder) candidates(source text.Line, output string, copies []unknown.Gap) (candidates []unknown.Candidate) {
	const accountedFor = 100
	output = strings.ToLower(norm.NFC.String(output))
	for i, at := range f.spans(source) {
		c := unknown.Candidate{Span: at, Token: source.Tokens[i]}
		written := f.Forms[c.Token].Text
		translation, method := f.translate(c.Token)
		switch {
		case len(f.trained) > 0:
			c.Cost = 4 * math.Log1p(float64(f.trained[f.key(c.Token)]))
		case method == byEntry || method == byStem:
			c.Cost = math.Log1p(float64(f.known.Counts[f.key(c.Token)]-1)) - 1
		default:
			// Words that are short, or that this text repeats, are common ones.
			c.Cost = math.Log1p(float64(f.known.Counts[f.key(c.Token)])) + 2/float64(utf8.RuneCountInString(written))
		}
		if !unknown.IsContent(written) || unknown.ContainsWord(output, strings.ToLower(norm.NFC.String(translation))) || slices.ContainsFunc(copies, func(g unknown.Gap) bool { return g.Token == c.Token }) {
			c.Cost += accountedFor
		}
		candidates = append(candidates, c)
	}
	return candidates
}
