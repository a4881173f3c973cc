package translit

import (
	"context"
	"slices"

	"golang.org/x/text/unicode/norm"

	"github.com/etymon-nlp/etymon/plugins/lib/graphone"
	"github.com/etymon-nlp/etymon/plugins/lib/intern"
	"github.com/etymon-nlp/etymon/plugins/lib/seq2seq"
)

// largestAlphabet is the most target symbols for which the ensemble has spellers,
// whose every step weighs them all.
const largestAlphabet = 300

// spellerDesign describes a symbol by itself, its traits, and its letter and marks.
// It reports whether the targets have few enough symbols.
func (c *corpus) spellerDesign(inventory *graphone.Inventory) (d seq2seq.SpellerDesign, ok bool) {
	var written []int32
	for _, unit := range inventory.Units {
		written = append(written, unit.Target...)
	}
	written = slices.Compact(slices.Sorted(slices.Values(written)))

	describe := func(symbol string, target bool) []string {
		names := []string{"symbol " + symbol}
		if c.Traits != nil {
			names = append(names, c.Traits(symbol, target)...)
		}
		for _, character := range norm.NFD.String(symbol) {
			names = append(names, "character "+string(character))
		}
		return names
	}
	d = seq2seq.SpellerDesign{Targets: make([][]int32, len(c.Names)), Width: 64}
	var sources, targets intern.Table
	for _, symbol := range c.Names {
		d.Sources = append(d.Sources, sources.AddAll(describe(symbol, false)))
	}
	for _, symbol := range written {
		d.Targets[symbol] = targets.AddAll(describe(c.Names[symbol], true))
	}
	return d, len(written) <= largestAlphabet
}

func (c *crossFit) trainSpeller(ctx context.Context, design seq2seq.SpellerDesign, paths [][]int32, fold int, progress func(share float64)) (*seq2seq.Speller, error) {
	paths, dropout, how := schedule(paths, c.random(2*folds+1+fold), progress)
	return seq2seq.TrainSpeller(ctx, design, c.lexicon.spellings(c.inventory, paths), c.lexicon.language(), dropout, how)
}

// spellings marks the paths whose source is in the lexicon, which may be nil.
// Between related languages, such a word is the likelier to stay as it is.
func (l *lexicon) spellings(inventory *graphone.Inventory, paths [][]int32) []seq2seq.Spelling {
	spellings := make([]seq2seq.Spelling, len(paths))
	for i, path := range paths {
		s := seq2seq.Spelling{Source: inventory.Source(path), Chunks: inventory.Chunks(path)}
		s.Marked = l != nil && l.Counts[hashOf(s.Source)] > 0
		spellings[i] = s
	}
	return spellings
}

func (l *lexicon) language() seq2seq.Language {
	if l == nil {
		return seq2seq.Language{}
	}
	return seq2seq.Language{l.Model, l.Reversed}
}
