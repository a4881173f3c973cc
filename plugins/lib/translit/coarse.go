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
	Quotas        []quota      `json:"quotas,omitempty"`
}

func newCoarseModels(inventory *graphone.Inventory, paths, targets [][]int32, seeds int) *coarseModels {
	done, edited := make([][]int32, len(paths)), make([][]int32, len(paths))
	for i, path := range paths {
		done[i], edited[i] = actions(inventory, path), edits(inventory, path)
	}
	return &coarseModels{
		Actions:       ngram.Train(done, ngram.Options{Order: 5}),
		Edits:         ngram.Train(edited, ngram.Options{Order: 3}),
		UnitBigrams:   ngram.Train(paths, ngram.Options{Order: 2}),
		TargetBigrams: ngram.Train(targets, ngram.Options{Order: 2}),
		Quotas:        findQuotas(targets[:len(targets)-seeds]),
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
	for _, q := range m.Quotas {
		if occurrences(target, q.Symbol) != q.Count {
			dense[missedQuotas]++
		}
	}
}

// A quota is a symbol that most targets have equally often, as they have one mark of stress.
// The n-grams see too little of a word to keep it.
type quota struct {
	Symbol int32 `json:"symbol"`
	Count  int   `json:"count"`
}

func findQuotas(targets [][]int32) (quotas []quota) {
	// The doubt counts as so many targets against, lest a short list show quotas by chance.
	const most, doubt = 0.75, 10
	met := map[quota]int{}
	for _, target := range targets {
		for i, symbol := range target {
			if slices.Index(target, symbol) < i {
				continue
			}
			q := quota{symbol, occurrences(target, symbol)}
			met[q]++
			if met[q] == int(most*float64(len(targets)+doubt)) {
				quotas = append(quotas, q)
			}
		}
	}
	return quotas
}

func occurrences(word []int32, symbol int32) (n int) {
	for _, s := range word {
		if s == symbol {
			n++
		}
	}
	return n
}
