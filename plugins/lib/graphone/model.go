// Package graphone converts a word symbol by symbol. A graphone, here a unit, is
// a source symbol with the target symbols that it becomes (Bisani and Ney 2008).
// Sequences of units are scored by joint n-gram models and by small neural
// networks, each reading the word in both directions.
package graphone

import (
	"slices"

	"github.com/etymon-nlp/etymon/plugins/lib/ngram"
)

// The directions in which a word is read.
const (
	Forward = iota
	Backward
	directions
)

// Unit is a source symbol and what it becomes.
type Unit struct {
	Source int32   `json:"source"`
	Target []int32 `json:"target"`
	// Action numbers Target with the source symbol itself abstracted, so that
	// "copy" and "copy and add a" are learned once for all symbols.
	Action int32 `json:"action"`
}

// Copies reports whether the unit leaves its symbol as it is.
func (u Unit) Copies() bool { return len(u.Target) == 1 && u.Target[0] == u.Source }

// Inventory numbers the units of a corpus. Both sides share one numbering of
// symbols, from 0.
type Inventory struct {
	Units []Unit `json:"units"`
	// Traits lists, for each symbol, classes that it shares with others, such as
	// those of its sound. The networks generalise by them.
	Traits [][]int32 `json:"traits"`

	units, actions map[string]int32
}

// Add returns the number of a unit.
func (v *Inventory) Add(source int32, target []int32) int32 {
	if v.units == nil {
		v.units, v.actions = map[string]int32{}, map[string]int32{}
	}
	key := make([]byte, 0, 32)
	for _, symbol := range target {
		if symbol == source {
			symbol = -1
		}
		key = appendSymbol(key, symbol)
	}
	whole := appendSymbol(key, source)
	if unit, ok := v.units[string(whole)]; ok {
		return unit
	}
	action, ok := v.actions[string(key)]
	if !ok {
		action = int32(len(v.actions))
		v.actions[string(key)] = action
	}
	v.units[string(whole)] = int32(len(v.Units))
	v.Units = append(v.Units, Unit{source, slices.Clone(target), action})
	return int32(len(v.Units) - 1)
}

func appendSymbol(key []byte, s int32) []byte { return append(key, byte(s), byte(s>>8), byte(s>>16)) }

// Source returns the source side of a sequence of units.
func (v *Inventory) Source(path []int32) []int32 {
	source := make([]int32, len(path))
	for i, unit := range path {
		source[i] = v.Units[unit].Source
	}
	return source
}

// Target returns the target side of a sequence of units.
func (v *Inventory) Target(path []int32) []int32 {
	target := make([]int32, 0, len(path)+4)
	for _, unit := range path {
		target = append(target, v.Units[unit].Target...)
	}
	return target
}

// Chunks returns the target of each of a sequence of units.
func (v *Inventory) Chunks(path []int32) [][]int32 {
	chunks := make([][]int32, len(path))
	for i, unit := range path {
		chunks[i] = v.Units[unit].Target
	}
	return chunks
}

// Choices lists, for each source symbol, the units worth trying: those of the
// paths, without the rarest of a common symbol, which are mostly noise.
func (v *Inventory) Choices(paths [][]int32) [][]int32 {
	counts, totals := make([]int, len(v.Units)), make([]int, len(v.Traits))
	for _, path := range paths {
		for _, unit := range path {
			counts[unit]++
			totals[v.Units[unit].Source]++
		}
	}
	choices := make([][]int32, len(v.Traits))
	for unit, u := range v.Units {
		if counts[unit] > 0 && (counts[unit] >= 20 || counts[unit]*4000 >= totals[u.Source]) {
			choices[u.Source] = append(choices[u.Source], int32(unit))
		}
	}
	return choices
}

// Model scores sequences of units. It can be stored as JSON, and is safe for
// concurrent use through one [Decoder] for each goroutine.
type Model struct {
	*Inventory
	// Choices is from [Inventory.Choices].
	Choices [][]int32                `json:"choices"`
	Grams   [directions]*ngram.Model `json:"grams"`
	// Networks may be empty. Their log probabilities are averaged.
	Networks []*Network `json:"networks,omitempty"`
}

// Train returns a model that has only the joint n-grams of the paths.
func Train(inventory *Inventory, paths [][]int32, order int) *Model {
	m := &Model{Inventory: inventory, Choices: inventory.Choices(paths)}
	options := ngram.Options{Order: order, Vocabulary: len(inventory.Units) + 2, Smoothing: 1.1}
	m.Grams[Forward] = ngram.Train(paths, options)
	m.Grams[Backward] = ngram.Train(Reversed(paths), options)
	return m
}

// Reversed returns each sequence from its end.
func Reversed(sequences [][]int32) [][]int32 {
	reversed := make([][]int32, len(sequences))
	for i, sequence := range sequences {
		reversed[i] = slices.Clone(sequence)
		slices.Reverse(reversed[i])
	}
	return reversed
}

// position returns where a word of n symbols is read at a step.
func position(direction, step, n int) int {
	if direction == Backward {
		return n - 1 - step
	}
	return step
}
