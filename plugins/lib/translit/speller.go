package translit

import (
	"context"
	"maps"
	"slices"

	"golang.org/x/text/unicode/norm"

	"github.com/etymon-nlp/etymon/plugins/lib/graphone"
	"github.com/etymon-nlp/etymon/plugins/lib/intern"
	"github.com/etymon-nlp/etymon/plugins/lib/seq2seq"
)

// largestAlphabet is how many target symbols a speller tells apart, since its every
// step weighs them all. It takes the rarer ones, as of Chinese, for one.
const largestAlphabet = 300

// spellerDesign describes a symbol by itself, its traits, and its letter and marks.
func (c *corpus) spellerDesign(inventory *graphone.Inventory, paths [][]int32) seq2seq.SpellerDesign {
	counts := map[int32]int{}
	for _, path := range paths {
		for _, symbol := range inventory.Target(path) {
			counts[symbol]++
		}
	}
	written := slices.Sorted(maps.Keys(counts))
	sortByScore(written, func(symbol int32) float64 { return float64(counts[symbol]) })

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
	d := seq2seq.SpellerDesign{Targets: make([][]int32, len(c.Names)), Width: 64}
	var sources, targets intern.Table
	for _, symbol := range c.Names {
		d.Sources = append(d.Sources, sources.AddAll(describe(symbol, false)))
	}
	for rank, symbol := range written {
		names := []string{"rare"}
		if rank < largestAlphabet {
			names = describe(c.Names[symbol], true)
		}
		d.Targets[symbol] = targets.AddAll(names)
	}
	return d
}

// spellerWork is the most source symbols that a speller reads, in all epochs together.
// It has learned what it can by then.
const spellerWork = 500_000

func (c *crossFit) trainSpeller(ctx context.Context, paths [][]int32, progress func(share float64)) (*seq2seq.Speller, error) {
	sample, dropout, how := schedule(paths, spellerWork, c.random(2*folds+1), progress)
	return seq2seq.TrainSpeller(ctx, c.spellerDesign(c.inventory, paths), c.lexicon.spellings(c.inventory, sample), c.lexicon.language(), dropout, how)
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
