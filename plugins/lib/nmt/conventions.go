package nmt

import (
	"cmp"
	"maps"
	"slices"
	"unicode"
	"unicode/utf8"

	"github.com/etymon-nlp/etymon/plugins/lib/align"
	"github.com/etymon-nlp/etymon/plugins/lib/translit"
)

// conventions are how the target is written, where a dictionary does not say.
type conventions struct {
	// Marks gives the target's punctuation for the source's, both with their spacing.
	Marks map[string]string `json:"marks,omitempty"`
	// Capitals is set if most sentences start with one.
	Capitals bool            `json:"capitals"`
	Script   translit.Script `json:"script"`
}

// markKinds are the kinds of punctuation. A mark is translated only by one of its kind,
// since word alignment would link the brackets of a gloss to commas.
var markKinds = []*unicode.RangeTable{unicode.Quotation_Mark, unicode.Ps, unicode.Pe, unicode.Pd, unicode.Terminal_Punctuation}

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

func learnConventions(b Bitext, alignments [][]align.Link) conventions {
	linked, capitals := map[string]map[string]int{}, 0
	for n, links := range alignments {
		source, target := b.Source.Lines[n], b.Target.Lines[n]
		if first, _ := utf8.DecodeRuneInString(target.Text); unicode.IsUpper(first) {
			capitals++
		}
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
	c := conventions{Marks: map[string]string{}, Capitals: 2*capitals > len(alignments), Script: translit.DetectScript(words)}
	for from, counts := range linked {
		c.Marks[from] = slices.MaxFunc(slices.Sorted(maps.Keys(counts)), func(x, y string) int { return cmp.Compare(counts[x], counts[y]) })
	}
	return c
}
