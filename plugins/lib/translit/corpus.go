package translit

import (
	"slices"
	"strings"

	"golang.org/x/text/unicode/norm"

	"github.com/etymon-nlp/etymon/plugins/lib/align"
	"github.com/etymon-nlp/etymon/plugins/lib/graphone"
	"github.com/etymon-nlp/etymon/plugins/lib/intern"
)

// Phonetics tells what symbols sound like. Each function may be nil.
type Phonetics struct {
	// Traits gives the classes of a source or target symbol's sound, the broadest
	// first, such as "vowel" and "front".
	Traits func(symbol string, target bool) []string
	// Similarity is from 0 for unrelated or unknown sounds to 1 for the same.
	Similarity func(source, target string) float64
	// Roman spells a source or target symbol in Latin letters.
	Roman func(symbol string, target bool) string
	// StandIns spells the letters of some scripts with other known source symbols, by their sounds.
	StandIns func(scripts, known []string) (map[string]string, error)
	// Factors each give a class of a source or target symbol, for [Factored].
	Factors []func(symbol string, target bool) string
}

// corpus is pairs as numbers. The sides share an alphabet, so that a copy shows.
type corpus struct {
	Spelling
	intern.Table
	Phonetics
	pairs   []align.Pair
	similar map[[2]int32]float64
}

// newCorpus takes letters apart where that helps, unless whole is set.
func newCorpus(pairs []Pair, phonetics Phonetics, whole bool) *corpus {
	clean := make([]Pair, len(pairs))
	for i, pair := range pairs {
		clean[i] = Pair{Clean(pair.Source), Clean(pair.Target)}
	}
	c := &corpus{Spelling: detectSpelling(clean), Phonetics: phonetics, similar: map[[2]int32]float64{}}
	c.Decomposed = !whole && c.decomposes(clean)
	c.Syllables = !whole && slices.ContainsFunc(clean, func(p Pair) bool { return strings.ContainsFunc(p.Source+p.Target, isEthiopic) })
	for _, pair := range clean {
		c.pairs = append(c.pairs, align.Pair{
			Source: c.AddAll(c.split(c.Source, pair.Source)),
			Target: c.AddAll(c.split(c.Target, pair.Target)),
		})
	}
	return c
}

// decomposes reports whether a side has far fewer letters once they are taken apart, as
// Hangul, voiced kana and vowels with marks of tone can be. A short list shows every part,
// but not every whole. Where few letters have marks, they are better learned whole.
func (s Spelling) decomposes(pairs []Pair) bool {
	const mostParts = 0.75 // for each whole
	var wholes, parts [2]intern.Table
	for _, pair := range pairs {
		for side, word := range [2]string{pair.Source, pair.Target} {
			word = strings.ToLower(word)
			wholes[side].AddAll(Script{}.Split(word))
			parts[side].AddAll(Script{}.Split(norm.NFD.String(word)))
		}
	}
	shrinks := func(side int) bool {
		return float64(len(parts[side].Names)) < mostParts*float64(len(wholes[side].Names))
	}
	return !s.Source.Spaced && shrinks(0) || !s.Target.Spaced && shrinks(1)
}

// split returns the symbols of a clean word on one side.
func (s Spelling) split(side Script, word string) []string {
	word, _ = s.Fold(side, word)
	if s.Decomposed && !side.Spaced {
		word = norm.NFD.String(word)
	}
	if s.Syllables && !side.Spaced {
		word = SplitSyllables(word)
	}
	return side.Split(word)
}

func (c *corpus) spell(pair align.Pair) Pair {
	return Pair{c.Source.Join(c.Spell(pair.Source)), c.Target.Join(c.Spell(pair.Target))}
}

// encode returns the pairs whose symbols all occur in the corpus.
func (c *corpus) encode(pairs []Pair) []align.Pair {
	var encoded []align.Pair
	for _, pair := range pairs {
		source, target := c.FindAll(c.split(c.Source, Clean(pair.Source))), c.FindAll(c.split(c.Target, Clean(pair.Target)))
		if len(source) > 0 && len(source) <= align.MaxMonotone && len(target) > 0 {
			encoded = append(encoded, align.Pair{Source: source, Target: target})
		}
	}
	return encoded
}

// inventory returns an empty inventory with the traits of the corpus's symbols.
func (c *corpus) inventory() *graphone.Inventory {
	var traits intern.Table
	v, variants := &graphone.Inventory{}, map[string]int{}
	for _, symbol := range c.Names {
		variants[plain(symbol)]++
	}
	for _, symbol := range c.Names {
		names := []string{""}
		if c.Traits != nil {
			if sound := c.Traits(symbol, false); len(sound) > 0 {
				names = sound
			}
		}
		if base := plain(symbol); base != "" && variants[base] > 1 { // é is like e
			names = append(slices.Clip(names), "letter "+base)
		}
		v.Traits = append(v.Traits, traits.AddAll(names))
	}
	return v
}
