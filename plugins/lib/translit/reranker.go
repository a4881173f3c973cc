package translit

import (
	"context"
	"math"
	"slices"

	"github.com/etymon-nlp/etymon/plugins/lib/graphone"
	"github.com/etymon-nlp/etymon/plugins/lib/ngram"
)

// trainReranker learns from the ranked proposals for held-out pairs to tell the right
// one from its nearest rivals. It returns nil if no list has both.
func (c *crossFit) trainReranker(ctx context.Context, lists [][]proposal, progress func(share float64)) (*graphone.Reranker, error) {
	const rivals = 7
	var examples [][]graphone.UnitFeatures
	for _, list := range lists {
		if right := slices.IndexFunc(list, isRight); right >= 0 && len(list) > 1 {
			paths := pathsIn(slices.Concat(list[right:right+1], list[:right], list[right+1:]))
			examples = append(examples, c.lexicon.unitFeatures(c.inventory, paths[:min(len(paths), 1+rivals)]))
		}
	}
	if len(examples) == 0 {
		return nil, nil
	}
	return graphone.TrainReranker(ctx, examples, c.random(3*folds+1).Uint64(), progress)
}

// Kinds of feature. Their numbers are part of the stored form.
const (
	unitKey = iota + 1
	actionKey
	symbolKey
	copyKey
	traitKey
	sourceKey
	targetKey
	forwardKey
	backwardKey
	aloneKey
	undoneKey
)

// unitFeatures describes each unit of some paths by itself, and by what the lexicon says:
// how common the source and the target are, how surprising the unit's chunk is from
// each side, and how common the word would be with only this change, or all but it.
func (l *lexicon) unitFeatures(inventory *graphone.Inventory, paths [][]int32) []graphone.UnitFeatures {
	all := make([]graphone.UnitFeatures, len(paths))
	for n, path := range paths {
		source, target, chunks := inventory.Source(path), inventory.Target(path), inventory.Chunks(path)
		reversed := graphone.Reversed(chunks)
		slices.Reverse(reversed)
		forward, backward := surprises(l.Model, chunks), surprises(l.Reversed, reversed)
		sourceKey := graphone.Mix(sourceKey, min(l.commonness(source), 2))
		targetKey := graphone.Mix(targetKey, min(l.commonness(target), 3), flag(slices.Equal(source, target)))
		done := 0
		for i, unit := range path {
			u := inventory.Units[unit]
			keys := []uint64{
				graphone.Mix(unitKey, unit), graphone.Mix(actionKey, u.Action), graphone.Mix(symbolKey, u.Source), graphone.Mix(copyKey, flag(u.Copies())),
				sourceKey, targetKey, graphone.Mix(forwardKey, forward[i]), graphone.Mix(backwardKey, backward[len(path)-1-i]),
			}
			for _, trait := range inventory.Traits[u.Source] {
				keys = append(keys, graphone.Mix(traitKey, trait))
			}
			if !u.Copies() {
				alone, undone := slices.Concat(source[:i], u.Target, source[i+1:]), slices.Concat(target[:done], source[i:i+1], target[done+len(u.Target):])
				keys = append(keys, graphone.Mix(aloneKey, l.commonness(alone)), graphone.Mix(undoneKey, l.commonness(undone)))
			}
			all[n], done = append(all[n], keys), done+len(u.Target)
		}
	}
	return all
}

// commonness is 0 for a word that is not listed, and grows with the logarithm of its count.
func (l *lexicon) commonness(word []int32) int32 {
	count := l.Counts[hashOf(word)]
	return max(min(count, 1), int32(math.Log1p(2*float64(count))/1.3))
}

// surprises returns how unlikely each chunk is after the others, in steps of two nats.
func surprises(model *ngram.Model, chunks [][]int32) []int32 {
	steps, state := make([]int32, len(chunks)), model.Start()
	for i, chunk := range chunks {
		var sum, logProb float32
		for _, symbol := range chunk {
			logProb, state = model.Score(state, symbol)
			sum += logProb
		}
		steps[i] = int32(-sum / 2)
	}
	return steps
}

func flag(on bool) int32 {
	if on {
		return 1
	}
	return 0
}
