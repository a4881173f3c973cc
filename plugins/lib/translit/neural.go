package translit

import (
	"context"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"sync/atomic"

	"golang.org/x/sync/errgroup"

	"github.com/etymon-nlp/etymon/plugins/lib/graphone"
	"github.com/etymon-nlp/etymon/plugins/lib/intern"
	"github.com/etymon-nlp/etymon/plugins/lib/nn"
	"github.com/etymon-nlp/etymon/plugins/lib/seq2seq"
)

// neural is the model of [Neural]: transducers whose edits are the inventory's units.
type neural struct {
	Inventory   *graphone.Inventory   `json:"inventory"`
	Transducers []*seq2seq.Transducer `json:"transducers"`
}

// trainNeural averages several transducers where they are cheap, which is also
// where they differ most.
func (t *training) trainNeural(ctx context.Context, inventory *graphone.Inventory, paths [][]int32) (*neural, error) {
	if len(paths) == 0 {
		return &neural{Inventory: inventory}, nil
	}
	const mostMembers, enoughPairs = 5, 20_000
	n := &neural{inventory, make([]*seq2seq.Transducer, min(mostMembers, 1+enoughPairs/len(paths)))}
	design, progress := t.design(inventory, paths), t.progress(len(n.Transducers))
	group, ctx := errgroup.WithContext(ctx)
	group.SetLimit(max(1, t.Threads))
	for i := range n.Transducers {
		group.Go(func() (err error) {
			n.Transducers[i], err = t.trainTransducer(ctx, inventory, design, paths, i, progress)
			return err
		})
	}
	return n, group.Wait()
}

// progress returns a function that is told what share of one of some jobs has just been done.
func (t *training) progress(jobs int) func(share float64) {
	const ticks = 1 << 24 // for each job
	var done atomic.Int64
	return func(share float64) {
		if t.Progress != nil {
			t.Progress(int(done.Add(int64(share*ticks))), jobs*ticks)
		}
	}
}

// scaled returns a setting for so many source symbols. More data calls for a larger
// network and less restraint, so it goes from small to large with their logarithm.
func scaled(symbols int, small, large float64) float64 {
	const few, many = 40_000, 200_000
	share := math.Log(float64(min(max(symbols, few), many))/few) / math.Log(many/few)
	return small + share*(large-small)
}

func symbolsIn(paths [][]int32) (n int) {
	for _, path := range paths {
		n += len(path)
	}
	return n
}

// design describes a symbol by itself and its traits, and a unit by itself, its
// action, and the symbols and characters that it writes.
func (c *corpus) design(inventory *graphone.Inventory, paths [][]int32) seq2seq.Design {
	symbols := symbolsIn(paths)
	d := seq2seq.Design{
		Choices: inventory.Choices(paths), Edits: make([][]int32, len(inventory.Units)),
		Width: 16 * int(math.Round(scaled(symbols, 4, 6))), Layers: int(math.Round(scaled(symbols, 1, 2))),
	}
	for symbol, traits := range inventory.Traits {
		features := []int32{int32(symbol)}
		for _, trait := range traits {
			features = append(features, int32(len(inventory.Traits))+trait)
		}
		d.Symbols = append(d.Symbols, features)
	}
	var features intern.Table
	for _, unit := range slices.Concat(d.Choices...) {
		u := inventory.Units[unit]
		names := []string{fmt.Sprint("unit ", unit), fmt.Sprint("action ", u.Action), fmt.Sprint("length ", len(u.Target))}
		if slices.Contains(u.Target, u.Source) {
			names = append(names, "copy")
		}
		for _, symbol := range c.Spell(u.Target) {
			names = append(names, "symbol "+symbol)
			for _, character := range symbol { // such as a mark of length or tone
				names = append(names, "character "+string(character))
			}
		}
		d.Edits[unit] = features.AddAll(names)
	}
	return d
}

func (t *training) trainTransducer(ctx context.Context, inventory *graphone.Inventory, design seq2seq.Design, paths [][]int32, member int, progress func(share float64)) (*seq2seq.Transducer, error) {
	paths, dropout, how := schedule(paths, transducerWork, t.random(folds+1+member), progress)
	pairs := make([]seq2seq.Pair, len(paths))
	for i, path := range paths {
		pairs[i] = seq2seq.Pair{Source: inventory.Source(path), Target: path}
	}
	return seq2seq.TrainTransducer(ctx, design, pairs, dropout, how)
}

// transducerWork is the most source symbols that a transducer reads, in all epochs together.
const transducerWork = 3_500_000

// schedule plans the training of an encoder-decoder, which reads at most so many
// symbols, however many the paths.
func schedule(paths [][]int32, mostSymbols int, random *rand.Rand, progress func(share float64)) (sample [][]int32, dropout float64, how nn.Training) {
	symbols := symbolsIn(paths)
	for _, n := range random.Perm(len(paths))[:min(len(paths), len(paths)*mostSymbols/symbols)] {
		sample = append(sample, paths[n])
	}
	how = nn.Training{Batch: int(math.Round(scaled(symbols, 16, 32))), Rate: scaled(symbols, 0.008, 0.005), Anneal: true, Seed: random.Uint64()}
	how.Epochs = max(1, min(int(100/math.Pow(float64(symbols), 0.17)), 30, mostSymbols/symbols))
	// Decay works by the step, so its sum over the training is what is held fixed.
	how.WeightDecay = min(0.5, 450*float64(how.Batch)/float64(how.Epochs*len(sample)))
	how.Progress = func(_, total int) { progress(1 / float64(total)) }
	return sample, scaled(symbols, 0.3, 0.15), how
}

func (n *neural) converter() converter {
	transducers := seq2seq.NewEnsemble(n.Transducers)
	return func(word []int32, count int) (results []scored) {
		for _, path := range transducers.Search(word, nil, max(count, searchBeam)) {
			results = append(results, scored{n.Inventory.Target(path.Edits), bothWays(path.LogProb)[0]})
		}
		return results
	}
}
