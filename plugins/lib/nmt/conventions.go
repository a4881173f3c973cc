package nmt

import (
	"cmp"
	"maps"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/width"

	"github.com/etymon-nlp/etymon/plugins/lib/align"
	"github.com/etymon-nlp/etymon/plugins/lib/translit"
	"github.com/etymon-nlp/etymon/plugins/lib/unknown"
)

// conventions are how the target is written, where a dictionary does not say.
type conventions struct {
	// Marks gives the target's punctuation for the source's, both with their spacing.
	Marks map[string]string `json:"marks,omitempty"`
	// Capitals is set if most sentences start with one.
	Capitals bool            `json:"capitals"`
	Script   translit.Script `json:"script"`
}

// markKinds are the kinds of punctuation that differ between languages. A mark is translated
// only by one of its kind, since word alignment would link a quote to a colon.
var markKinds = []*unicode.RangeTable{unicode.Quotation_Mark, unicode.Pd, unicode.Terminal_Punctuation}

// markKind returns nil for any other token.
func markKind(token string) *unicode.RangeTable {
	last, _ := utf8.DecodeLastRuneInString(token)
	for _, kind := range markKinds {
		if unicode.Is(kind, last) {
			return kind
		}
	}
	return nil
}

// mark translates the token at i, which is one. An apostrophe that closes no quote has no translation.
func (c conventions) mark(line unknown.Line, i int) string {
	const apostrophes = "'’"
	mark, before := withSpacing(line, i), line.Text[:line.Spans[i].From]
	previous, _ := utf8.DecodeLastRuneInString(before)
	switch narrow := width.Fold.String(line.Token(i)); {
	case unicode.Is(unicode.Ps, previous):
		mark = space + line.Token(i) // a quote opens here as after a space
	case strings.Contains(apostrophes, mark) && !strings.Contains(" "+before, " '") && !strings.Contains(before, "‘"):
		return ""
	case markKind(mark) == nil && narrow != line.Token(i) && strings.ContainsAny(narrow, "(["):
		return space + narrow // a wide bracket holds its own space
	}
	return cmp.Or(c.Marks[mark], width.Fold.String(mark))
}

func learnConventions(b Bitext, alignments [][]align.Link) conventions {
	linked := map[string]map[string]int{}
	for n, links := range alignments {
		source, target := b.Source.Lines[n], b.Target.Lines[n]
		for _, l := range links {
			from, to := withSpacing(source, int(l.Source)), withSpacing(target, int(l.Target))
			if kind := markKind(from); kind == nil || kind != markKind(to) {
				continue
			}
			if linked[from] == nil {
				linked[from] = map[string]int{}
			}
			linked[from][to]++
		}
	}
	words := make([]string, len(b.Target.Forms))
	for i, form := range b.Target.Forms {
		words[i] = form.Text
	}
	c := conventions{Marks: map[string]string{}, Capitals: unknown.StartWithCapitals(b.Target.texts()), Script: translit.DetectScript(words)}
	for from, counts := range linked {
		c.Marks[from] = slices.MaxFunc(slices.Sorted(maps.Keys(counts)), func(x, y string) int { return cmp.Compare(counts[x], counts[y]) })
	}
	return c
}
