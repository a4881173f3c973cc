package translit

import (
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
	word, _ = s.Fold(side, word)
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
