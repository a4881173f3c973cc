package grow

import (
	"context"
	"math"
	"math/rand/v2"
	"slices"

	"github.com/etymon-nlp/etymon/plugins/lib/nn"
	"github.com/etymon-nlp/etymon/plugins/lib/vec"
)

// Model grows sentences as Liu et al.'s BFGAN does in Mi et al. (2021): one
// generator writes backwards from a word to the start of the sentence, and
// another reads that half and writes on to the end.
type Model struct {
	Options
	units             units
	size              int // of the text that it learns from, in units
	params            *nn.Params
	backward, forward *generator
	discriminator     *discriminator
	sampler           *nn.Tape // never trains
}

func newModel(sentences []Sentence, o Options) *Model {
	m := &Model{Options: o, params: nn.NewParams(o.Seed), sampler: nn.NewTape(o.Threads)}
	if o.Characters {
		m.units = newCharacterUnits(sentences)
	} else {
		m.units = newWordUnits(sentences, o.Vocabulary)
	}
	counts, longest := make([]int, m.units.len()), 0
	for _, s := range sentences {
		sequence := m.units.encode(s...)
		longest, m.size = max(longest, len(sequence)), m.size+len(sequence)
		for _, unit := range append(sequence, edge) {
			counts[unit]++
		}
	}
	const discount = 0.9 // rare units are rarer still in new text
	unigrams := make([]float32, vec.Padded(len(counts)))
	for unit, count := range counts {
		unigrams[unit] = float32(math.Log(float64(count) - discount))
	}
	m.backward = newGenerator(m.params, "backward", m.units, unigrams, longest, o)
	m.forward = newGenerator(m.params, "forward", m.units, unigrams, longest+longest/2, o)
	m.discriminator = newDiscriminator(m.params, m.units.len(), o)
	return m
}

func reversed(sequence []int32) []int32 {
	sequence = slices.Clone(sequence)
	slices.Reverse(sequence)
	return sequence
}

// sample returns what each generator wrote around each anchor. The forward
// drafts are the whole sentences.
func (m *Model) sample(anchors []Word, temperature float64, random *rand.Rand) (backward, forward []draft) {
	starts := make([][]int32, len(anchors))
	for i, anchor := range anchors {
		starts[i] = reversed(m.units.encode(anchor))
	}
	backward = m.backward.write(m.sampler, starts, temperature, random)
	for i, d := range backward {
		starts[i] = reversed(d.units)
	}
	return backward, m.forward.write(m.sampler, starts, temperature, random)
}

// Grow returns a sentence around each anchor. A temperature below 1 favours
// likely words.
func (m *Model) Grow(ctx context.Context, anchors []Word, temperature float64, random *rand.Rand) ([]Sentence, error) {
	var made []Sentence
	for batch := range slices.Chunk(anchors, m.Batch) {
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		backward, forward := m.sample(batch, temperature, random)
		for i, d := range forward {
			before, after := d.units[:d.given-backward[i].given], d.units[d.given:]
			made = append(made, slices.Concat(m.units.decode(before, random), batch[i:i+1], m.units.decode(after, random)))
		}
	}
	return made, nil
}

// example returns what each generator should write for a real sentence. The
// backward one starts from one of its loanwords, or any word if it has none.
func (m *Model) example(s Sentence, random *rand.Rand) (backward, forward draft) {
	var loans []int
	for i, word := range s {
		if word.Loan {
			loans = append(loans, i)
		}
	}
	anchor := random.IntN(len(s))
	if len(loans) > 0 {
		anchor = pick(random, loans)
	}
	return draft{reversed(m.units.encode(s[:anchor+1]...)), len(m.units.encode(s[anchor])), true},
		draft{m.units.encode(s...), 0, true}
}

// examples holds drafts for the backward and the forward generator.
type examples [2][]draft

func (m *Model) generators() [2]*generator { return [...]*generator{m.backward, m.forward} }

func (m *Model) examples(sentences []Sentence, random *rand.Rand) examples {
	var e examples
	for _, s := range sentences {
		backward, forward := m.example(s, random)
		e[0], e[1] = append(e[0], backward), append(e[1], forward)
	}
	return e
}

func unitsOf(drafts []draft) [][]int32 {
	sequences := make([][]int32, len(drafts))
	for i, d := range drafts {
		sequences[i] = d.units
	}
	return sequences
}
