package translit

import (
	"math"
	"slices"

	"github.com/etymon-nlp/etymon/plugins/lib/align"
	"github.com/etymon-nlp/etymon/plugins/lib/graphone"
)

// Phonetics tells what symbols sound like. Each function may be nil.
type Phonetics struct {
	// Traits gives the classes of a source symbol's sound, the broadest
	// first, such as "vowel" and "front".
	Traits func(symbol string) []string
	// Similarity is from 0 for unrelated or unknown sounds to 1 for the same.
	Similarity func(source, target string) float64
	// Roman spells a source or target symbol in Latin letters.
	Roman func(symbol string, target bool) string
	// Factors each give a class of a source or target symbol, for [Factored].
	Factors []func(symbol string, target bool) string
}

// alphabet numbers strings from 0.
type alphabet struct {
	names []string
	ids   map[string]int32
}

func (a *alphabet) add(name string) int32 {
	id, ok := a.ids[name]
	if !ok {
		if a.ids == nil {
			a.ids = map[string]int32{}
		}
		id = int32(len(a.names))
		a.ids[name], a.names = id, append(a.names, name)
	}
	return id
}

func (a *alphabet) addAll(names []string) []int32 {
	ids := make([]int32, len(names))
	for i, name := range names {
		ids[i] = a.add(name)
	}
	return ids
}

// find returns the numbers of names, or nil if one is missing.
func (a *alphabet) find(names []string) []int32 {
	ids := make([]int32, len(names))
	for i, name := range names {
		id, ok := a.ids[name]
		if !ok {
			return nil
		}
		ids[i] = id
	}
	return ids
}

func (a *alphabet) spell(ids []int32) []string {
	names := make([]string, len(ids))
	for i, id := range ids {
		names[i] = a.names[id]
	}
	return names
}

// corpus is pairs as numbers. The sides share an alphabet, so that a copy shows.
type corpus struct {
	Spelling
	alphabet
	Phonetics
	pairs   []align.Pair
	similar map[[2]int32]float64
}

func newCorpus(pairs []Pair, phonetics Phonetics) *corpus {
	clean := make([]Pair, len(pairs))
	for i, pair := range pairs {
		clean[i] = Pair{Clean(pair.Source), Clean(pair.Target)}
	}
	c := &corpus{Spelling: detectSpelling(clean), Phonetics: phonetics, similar: map[[2]int32]float64{}}
	for _, pair := range clean {
		c.pairs = append(c.pairs, align.Pair{
			Source: c.addAll(c.split(c.Source, pair.Source)),
			Target: c.addAll(c.split(c.Target, pair.Target)),
		})
	}
	return c
}

// split returns the symbols of a clean word on one side.
func (s Spelling) split(side Script, word string) []string {
	word, _ = s.Fold(word)
	return side.Split(word)
}

// encode returns the pairs whose symbols all occur in the corpus.
func (c *corpus) encode(pairs []Pair) []align.Pair {
	var encoded []align.Pair
	for _, pair := range pairs {
		source, target := c.find(c.split(c.Source, Clean(pair.Source))), c.find(c.split(c.Target, Clean(pair.Target)))
		if len(source) > 0 && len(source) <= align.MaxMonotone && len(target) > 0 {
			encoded = append(encoded, align.Pair{Source: source, Target: target})
		}
	}
	return encoded
}

func (c *corpus) similarity(source, target int32) float64 {
	if source == target {
		return 1
	}
	value, ok := c.similar[[2]int32{source, target}]
	if !ok {
		s, t := c.names[source], c.names[target]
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

// prior favours chunks that are short and sound alike.
func (c *corpus) prior(ratio float64) func(source, target []int32) float64 {
	return func(source, target []int32) float64 {
		best := 0.0
		for _, s := range source {
			for _, t := range target {
				best = max(best, c.similarity(s, t))
			}
		}
		return math.Pow(0.3, math.Abs(float64(len(target))-ratio*float64(len(source)))) * (0.1 + 0.9*best*best*best)
	}
}

// chunking cuts each target into one chunk for each source symbol.
func (c *corpus) chunking() align.MonotoneOptions {
	sources, targets := 1, 1
	for _, pair := range c.pairs {
		sources, targets = sources+len(pair.Source), targets+len(pair.Target)
	}
	ratio := max(1, math.Round(float64(targets)/float64(sources)-0.2))
	options := align.MonotoneOptions{Prior: c.prior(ratio), Rounds: 6, Noise: 0.02}
	for n := range min(2*int(ratio)+2, 10) + 1 {
		options.Shapes = append(options.Shapes, align.Shape{Source: 1, Target: uint8(n)})
	}
	return options
}

// inventory returns an empty inventory with the traits of the corpus's symbols.
func (c *corpus) inventory() *graphone.Inventory {
	var traits alphabet
	v, variants := &graphone.Inventory{}, map[string]int{}
	for _, symbol := range c.names {
		variants[plain(symbol)]++
	}
	for _, symbol := range c.names {
		names := []string{""}
		if c.Traits != nil {
			if sound := c.Traits(symbol); len(sound) > 0 {
				names = sound
			}
		}
		if base := plain(symbol); base != "" && variants[base] > 1 { // é is like e
			names = append(slices.Clip(names), "letter "+base)
		}
		v.Traits = append(v.Traits, traits.addAll(names))
	}
	return v
}

// path numbers the units of a pair that is cut into the given shapes.
func path(v *graphone.Inventory, pair align.Pair, shapes []align.Shape) []int32 {
	units, rest := make([]int32, len(shapes)), pair.Target
	for i, shape := range shapes {
		units[i], rest = v.Add(pair.Source[i], rest[:shape.Target]), rest[shape.Target:]
	}
	return units
}

// align returns the pairs and some more as units. It removes from the corpus the
// pairs that cannot be aligned, and returns their indexes.
func (c *corpus) align(inventory *graphone.Inventory, more []align.Pair) (paths, morePaths [][]int32, unaligned []int) {
	all, own := slices.Concat(c.pairs, more), len(c.pairs)
	chunkings := align.Monotone(all, c.chunking())
	c.pairs = c.pairs[:0]
	for i, chunking := range chunkings {
		switch {
		case i < own && chunking.Related >= leastRelated:
			paths, c.pairs = append(paths, path(inventory, all[i], chunking.Shapes)), append(c.pairs, all[i])
		case i < own:
			unaligned = append(unaligned, i)
		case chunking.Shapes != nil:
			morePaths = append(morePaths, path(inventory, all[i], chunking.Shapes))
		}
	}
	return paths, morePaths, unaligned
}

// leastRelated is low because a pair that the user gave has the benefit of the doubt.
const leastRelated = 0.05
