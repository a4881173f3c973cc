package graphone

import (
	"context"
	"math"
	"math/rand/v2"
	"slices"

	"github.com/etymon-nlp/etymon/plugins/lib/vec"
)

// weightStep is the precision of a quantised network's weights. Few distinct values
// compress well, and this costs no accuracy on English pronunciations.
const weightStep = 1.0 / 32

// TrainCompact returns a model that is small and quick to decode: one network
// that reads backward, since endings decide stress, and no n-grams. Only
// [Decoder.Greedy] can decode it.
func TrainCompact(ctx context.Context, all *Inventory, paths [][]int32, random *rand.Rand) (*Model, error) {
	m := &Model{Inventory: &Inventory{Traits: all.Traits}}
	paths = m.adopt(all, paths)
	m.Choices = m.Inventory.Choices(paths)
	network, err := TrainNetwork(ctx, m.Inventory, m.Choices, paths, random, func(float64) {})
	if err != nil {
		return nil, err
	}
	network.output[Forward] = vec.Matrix{}
	network.Quantise()
	m.Networks = []*Network{network}
	return m, nil
}

// Quantise rounds the weights to [weightStep].
func (n *Network) Quantise() {
	for _, m := range []vec.Matrix{n.input, n.output[Forward], n.output[Backward]} {
		for i, w := range m.Data {
			m.Data[i] = float32(math.Round(float64(w)/weightStep) * weightStep)
		}
		round(m)
	}
}

// adopt renumbers the paths whose units are all worth trying, and drops the
// others, so that no weights are kept for units that are never chosen.
func (v *Inventory) adopt(all *Inventory, paths [][]int32) (kept [][]int32) {
	choices := all.Choices(paths)
	for _, path := range paths {
		if slices.ContainsFunc(path, func(unit int32) bool { return !slices.Contains(choices[all.Units[unit].Source], unit) }) {
			continue
		}
		renumbered := make([]int32, len(path))
		for i, unit := range path {
			renumbered[i] = v.Add(all.Units[unit].Source, all.Units[unit].Target)
		}
		kept = append(kept, renumbered)
	}
	return kept
}

// Greedy returns the path of the networks' likeliest unit at each step backward,
// or nil if a symbol of the word has no choices.
func (d *Decoder) Greedy(word []int32) []int32 {
	if !d.canRead(word) {
		return nil
	}
	d.read(word)
	path := make([]int32, len(word))
	for i := len(word) - 1; i >= 0; i-- {
		logProbs := d.predict(Backward, i, historyAt(path, Backward, i))
		best := 0
		for c, logProb := range logProbs {
			if logProb > logProbs[best] {
				best = c
			}
		}
		path[i] = d.Choices[word[i]][best]
	}
	return path
}
