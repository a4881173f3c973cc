package translit

import (
	"math"
	"slices"

	"github.com/etymon-nlp/etymon/plugins/lib/align"
	"github.com/etymon-nlp/etymon/plugins/lib/editdist"
	"github.com/etymon-nlp/etymon/plugins/lib/graphone"
)

func (c *corpus) similarity(source, target int32) float64 {
	if source == target {
		return 1
	}
	value, ok := c.similar[[2]int32{source, target}]
	if !ok {
		s, t := c.Names[source], c.Names[target]
		if c.Similarity != nil {
			value = 0.9 * c.Similarity(s, t)
		}
		if p := plain(s); p != "" && p == plain(t) {
			value = max(value, 0.8)
		}
		c.similar[[2]int32{source, target}] = value
	}
	return value
}

// prior favours chunks that sound alike, and whose lengths differ by about excess.
func (c *corpus) prior(excess int) func(source, target []int32) float64 {
	return func(source, target []int32) float64 {
		best := 0.0
		for _, s := range source {
			for _, t := range target {
				best = max(best, c.similarity(s, t))
			}
		}
		alike := 0.1 + 0.9*best*best*best
		// One sound says little about a syllable, so compare whole spellings.
		if excess != 0 && c.Roman != nil {
			if a, b := c.romanised(source, false), c.romanised(target, true); len(a) > 0 && len(b) > 0 {
				alike *= math.Pow(0.3, float64(editdist.Levenshtein(a, b)))
			}
		}
		return alike * math.Pow(0.3, math.Abs(float64(len(target)-len(source)-excess)))
	}
}

func (c *corpus) romanised(symbols []int32, target bool) (letters []rune) {
	for _, symbol := range symbols {
		letters = append(letters, []rune(plain(c.Roman(c.Names[symbol], target)))...)
	}
	return letters
}

// excess returns by how many symbols a target's chunk is longer than a source's,
// where one side writes syllables and the other letters. It is 0 otherwise.
func (c *corpus) excess() int {
	sources, targets := 1.0, 1.0
	for _, pair := range c.pairs {
		sources, targets = sources+float64(len(pair.Source)), targets+float64(len(pair.Target))
	}
	return max(1, int(targets/sources+0.3)) - max(1, int(sources/targets+0.3))
}

// chunking gives each symbol of the shorter side a chunk of the other. Of equal
// sides, the source counts as the shorter.
func (c *corpus) chunking() align.MonotoneOptions {
	excess := c.excess()
	options := align.MonotoneOptions{Prior: c.prior(excess), Rounds: 6, Noise: 0.02}
	for n := range uint8(min(2*max(excess, -excess)+4, 10) + 1) {
		shape := align.Shape{Source: 1, Target: n}
		if excess < 0 {
			shape = align.Shape{Source: n, Target: 1}
		}
		options.Shapes = append(options.Shapes, shape)
	}
	if excess < 0 {
		options.Shapes[0] = align.Shape{Source: 1, Target: 2} // every unit needs a source
	}
	return options
}

// path numbers the units of a pair that is cut into the given shapes. The first
// symbol of a chunk gets all of its target.
func path(v *graphone.Inventory, pair align.Pair, shapes []align.Shape) []int32 {
	units, rest := make([]int32, 0, len(pair.Source)), pair.Target
	for _, shape := range shapes {
		target := rest[:shape.Target]
		for range shape.Source {
			units, target = append(units, v.Add(pair.Source[len(units)], target)), nil
		}
		rest = rest[shape.Target:]
	}
	return units
}

// align returns the pairs and some more as units. It removes from the corpus the
// pairs that are unconverted or cannot be aligned, and returns their indexes.
func (c *corpus) align(inventory *graphone.Inventory, more []align.Pair) (paths, morePaths [][]int32, unaligned []int) {
	aligned := make([]bool, len(c.pairs))
	places := c.dropUnconverted()
	all, own := slices.Concat(c.pairs, more), len(c.pairs)
	chunkings := align.Monotone(all, c.chunking())
	c.pairs = c.pairs[:0]
	for i, chunking := range chunkings {
		switch {
		case i < own && chunking.Related >= leastRelated:
			paths, c.pairs = append(paths, path(inventory, all[i], chunking.Shapes)), append(c.pairs, all[i])
			aligned[places[i]] = true
		case i >= own && chunking.Shapes != nil:
			morePaths = append(morePaths, path(inventory, all[i], chunking.Shapes))
		}
	}
	for i, ok := range aligned {
		if !ok {
			unaligned = append(unaligned, i)
		}
	}
	return paths, morePaths, unaligned
}

// leastRelated is low because a pair that the user gave has the benefit of the doubt.
const leastRelated = 0.05
