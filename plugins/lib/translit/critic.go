package translit

import (
	"context"
	"math"
	"slices"

	"golang.org/x/sync/errgroup"

	"github.com/etymon-nlp/etymon/plugins/lib/graphone"
	"github.com/etymon-nlp/etymon/plugins/lib/ngram"
	"github.com/etymon-nlp/etymon/plugins/lib/nn"
)

// criticFolds is how many critics there are. Without a lexicon they gain nothing, so
// there are none.
const criticFolds = 5

// trainCritics cross-validates once more, on the proposals for held-out pairs: each
// critic learns from the other parts, and adds its score to the proposals of its own.
func (c *crossFit) trainCritics(ctx context.Context, lists [][]proposal, progress func(share float64)) ([]*graphone.Critic, error) {
	remarks := make([][]graphone.Remarks, len(lists))
	for n, list := range lists {
		if right := slices.IndexFunc(list, func(p proposal) bool { return p.Right }); right > 0 {
			list[0], list[right] = list[right], list[0]
		}
		remarks[n] = c.lexicon.remarks(c.inventory, pathsIn(list))
	}
	critics := make([]*graphone.Critic, criticFolds)
	group, ctx := errgroup.WithContext(ctx)
	group.SetLimit(max(1, c.Threads))
	for fold := range critics {
		var lessons [][]graphone.Remarks
		for n, list := range lists {
			if n%criticFolds != fold && len(list) > 1 && list[0].Right {
				lessons = append(lessons, remarks[n])
			}
		}
		group.Go(func() (err error) {
			critics[fold], err = graphone.TrainCritic(ctx, lessons, c.random(3*folds+1+fold).Uint64(), func(share float64) { progress(share / criticFolds) })
			return err
		})
	}
	if err := group.Wait(); err != nil {
		return nil, err
	}
	tape := nn.NewTape(1)
	for n, list := range lists {
		for i, score := range critics[n%criticFolds].Score(tape, remarks[n]) {
			list[i].Dense = append(list[i].Dense, score)
		}
	}
	return critics, nil
}

// Kinds of remark. Their numbers are part of the stored form.
const (
	unitRemark = iota + 1
	actionRemark
	symbolRemark
	copyRemark
	traitRemark
	sourceRemark
	targetRemark
	forwardRemark
	backwardRemark
	aloneRemark
	undoneRemark
)

// remarks describes each unit of some paths by itself, and by what the lexicon says:
// how common the source and the target are, how surprising the unit's chunk is from
// each side, and how common the word would be with only this change, or all but it.
func (l *lexicon) remarks(inventory *graphone.Inventory, paths [][]int32) []graphone.Remarks {
	all := make([]graphone.Remarks, len(paths))
	for n, path := range paths {
		source, target, chunks := inventory.Source(path), inventory.Target(path), inventory.Chunks(path)
		reversed := graphone.Reversed(chunks)
		slices.Reverse(reversed)
		forward, backward := surprises(l.Model, chunks), surprises(l.Reversed, reversed)
		sourceKey := graphone.Mix(sourceRemark, min(l.commonness(source), 2))
		targetKey := graphone.Mix(targetRemark, min(l.commonness(target), 3), flag(slices.Equal(source, target)))
		done := 0
		for i, unit := range path {
			u := inventory.Units[unit]
			keys := []uint64{
				graphone.Mix(unitRemark, unit), graphone.Mix(actionRemark, u.Action), graphone.Mix(symbolRemark, u.Source), graphone.Mix(copyRemark, flag(u.Copies())),
				sourceKey, targetKey, graphone.Mix(forwardRemark, forward[i]), graphone.Mix(backwardRemark, backward[len(path)-1-i]),
			}
			for _, trait := range inventory.Traits[u.Source] {
				keys = append(keys, graphone.Mix(traitRemark, trait))
			}
			if !u.Copies() {
				alone, undone := slices.Concat(source[:i], u.Target, source[i+1:]), slices.Concat(target[:done], source[i:i+1], target[done+len(u.Target):])
				keys = append(keys, graphone.Mix(aloneRemark, l.commonness(alone)), graphone.Mix(undoneRemark, l.commonness(undone)))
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
