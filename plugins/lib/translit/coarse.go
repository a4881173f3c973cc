package translit

import (
	"slices"

	"github.com/etymon-nlp/etymon/plugins/lib/graphone"
	"github.com/etymon-nlp/etymon/plugins/lib/ngram"
)

// coarseModels are n-gram models that see less than the joint model does, and so
// need fewer pairs. Their scores are features.
type coarseModels struct {
	// Actions models what is done to each symbol, knowing only its broadest class.
	Actions *ngram.Model `json:"actions"`
	// Edits models the units that change something, and so which changes go together.
	Edits         *ngram.Model `json:"edits"`
	UnitBigrams   *ngram.Model `json:"unit_bigrams"`
	TargetBigrams *ngram.Model `json:"target_bigrams"`
}

func newCoarseModels(inventory *graphone.Inventory, paths, targets [][]int32) *coarseModels {
	done, edited := make([][]int32, len(paths)), make([][]int32, len(paths))
	for i, path := range paths {
		done[i], edited[i] = actions(inventory, path), edits(inventory, path)
	}
	return &coarseModels{
		Actions:       ngram.Train(done, ngram.Options{Order: 5}),
		Edits:         ngram.Train(edited, ngram.Options{Order: 3}),
		UnitBigrams:   ngram.Train(paths, ngram.Options{Order: 2}),
		TargetBigrams: ngram.Train(targets, ngram.Options{Order: 2}),
	}
}

func actions(inventory *graphone.Inventory, path []int32) []int32 {
	symbols := make([]int32, len(path))
	for i, unit := range path {
		u := inventory.Units[unit]
		symbols[i] = u.Action<<8 | inventory.Traits[u.Source][0]&0xFF
	}
	return symbols
}

func edits(inventory *graphone.Inventory, path []int32) []int32 {
	return slices.DeleteFunc(slices.Clone(path), func(unit int32) bool { return inventory.Units[unit].Copies() })
}

// measure sets the models' features of a candidate.
func (m *coarseModels) measure(dense []float64, inventory *graphone.Inventory, path, target []int32) {
	dense[actionModel], dense[editModel] = m.Actions.LogProb(actions(inventory, path)), m.Edits.LogProb(edits(inventory, path))
	dense[unitBigrams], dense[targetBigrams] = m.UnitBigrams.LogProb(path), m.TargetBigrams.LogProb(target)
}
