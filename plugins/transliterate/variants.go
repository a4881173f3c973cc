package transliterate

import (
	"slices"
	"strings"

	"github.com/etymon-nlp/etymon/plugins/lib/translit"
	"github.com/etymon-nlp/etymon/sdk"
	"github.com/etymon-nlp/etymon/sdk/data"
)

// splitVariants makes a pair of each form in a cell, and leaves out remarks. A model would
// otherwise learn to write them. It also returns how many pairs it has changed.
func splitVariants(pairs []translit.Pair) (split []translit.Pair, changed int) {
	sources, targets := make([]string, len(pairs)), make([]string, len(pairs))
	for i, pair := range pairs {
		sources[i], targets[i] = pair.Source, pair.Target
	}
	if spellsWithSigns(sources) || spellsWithSigns(targets) {
		return pairs, 0
	}
	for _, pair := range pairs {
		split = append(split, splitPair(pair)...)
		if split[len(split)-1] != pair {
			changed++
		}
	}
	return split, changed
}

// spellsWithSigns reports whether commas and brackets may be letters of some cells. They may among
// spaced symbols, and in legacy fonts and ASCII transcriptions, where they stand as no punctuation does.
func spellsWithSigns(cells []string) bool {
	const oneIn = 100 // cells; fewer are slips
	odd := 0
	for _, cell := range cells {
		unpaired := strings.Count(cell, "(")+strings.Count(cell, "[") != strings.Count(cell, ")")+strings.Count(cell, "]")
		if unpaired || strings.IndexAny(cell, ",;") == 0 {
			odd++
		}
	}
	return odd > max(1, len(cells)/oneIn) || translit.DetectScript(cells).Spaced
}

// splitPair matches the forms in order if both cells have equally many.
func splitPair(pair translit.Pair) (split []translit.Pair) {
	sources, targets := data.Forms(pair.Source), data.Forms(pair.Target)
	if len(sources) > 1 && slices.EqualFunc(sources, targets, equallyManyWords) {
		for i, source := range sources {
			split = append(split, translit.Pair{Source: source, Target: targets[i]})
		}
		return split
	}
	for _, source := range variants(pair.Source, pair.Target) {
		for _, target := range variants(pair.Target, pair.Source) {
			split = append(split, translit.Pair{Source: source, Target: target})
		}
	}
	return split
}

func equallyManyWords(a, b string) bool {
	return a != "" && len(strings.Fields(a)) == len(strings.Fields(b))
}

// variants returns the forms in a cell. Each must have as many words as the other side,
// since brackets and commas may also belong to a name, as in Smith, John.
func variants(cell, other string) []string {
	forms := data.Forms(cell)
	for _, form := range forms {
		if !equallyManyWords(form, other) {
			return []string{cell}
		}
	}
	return forms
}

// readExamples reads pairs to learn from.
func readExamples(ctx *sdk.Context, files []data.Pairs) ([]translit.Pair, error) {
	pairs, err := readPairs(files...)
	split, changed := splitVariants(pairs)
	if changed > 0 {
		ctx.Notef("%d of %d pairs have several forms or a remark in a cell; each form is learned by itself", changed, len(pairs))
	}
	return split, err
}
