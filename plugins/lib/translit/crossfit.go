package translit

import (
	"context"
	"math/rand/v2"
	"slices"

	"golang.org/x/sync/errgroup"

	"github.com/etymon-nlp/etymon/plugins/lib/align"
	"github.com/etymon-nlp/etymon/plugins/lib/graphone"
	"github.com/etymon-nlp/etymon/plugins/lib/loglinear"
	"github.com/etymon-nlp/etymon/plugins/lib/ngram"
)

var (
	// jointOrder is the length of the joint n-grams.
	jointOrder = 6
	// folds is into how many parts the pairs are cut, so that the ranker learns
	// from the proposals of models that have not seen them.
	folds = 5
	// enoughLists is how many such pairs the ranker needs. With more data, fewer
	// folds are run.
	enoughLists = 4000
)

// list is the proposals for a held-out pair.
type list struct {
	proposals []proposal
	right     []int32
}

// newEnsemble fits all that is only counted.
func newEnsemble(inventory *graphone.Inventory, paths [][]int32, words *lexicon) *ensemble {
	e := &ensemble{Joint: graphone.Train(inventory, paths, jointOrder), Lexicon: words, TargetCounts: tally{}, PairCounts: tally{}}
	targets := make([][]int32, len(paths))
	for i, path := range paths {
		targets[i] = inventory.Target(path)
		e.TargetCounts[hashOf(targets[i])]++
		e.PairCounts[hashOf(inventory.Source(path), targets[i])]++
	}
	e.Targets = ngram.Train(targets, ngram.Options{Order: 5, Vocabulary: len(inventory.Traits) + 2, Smoothing: 1.1})
	return e
}

func (e *ensemble) lists(pairs []align.Pair) []list {
	decoder, lists := e.Joint.Decoder(), make([]list, len(pairs))
	for i, pair := range pairs {
		lists[i] = list{e.propose(decoder, pair.Source, 0), pair.Target}
	}
	return lists
}

// trainEnsemble trains a network for each fold, and keeps them all.
func (t *training) trainEnsemble(ctx context.Context, inventory *graphone.Inventory, paths [][]int32) (*ensemble, error) {
	t.random(0).Shuffle(len(paths), func(i, j int) { paths[i], paths[j] = paths[j], paths[i] })
	dev := t.dev[:min(len(t.dev), enoughLists)]
	size := min(len(paths)/folds, enoughLists)
	runs := min(folds, (enoughLists+size-1)/max(size, 1))
	if size == 0 || size == enoughLists && len(dev) == enoughLists {
		size, runs = 0, 1
	}
	var words *lexicon
	if len(t.words) > 0 {
		words = &lexicon{t.wordCounts, ngram.Train(t.words, ngram.Options{Order: 6, Vocabulary: len(t.names) + 2, Smoothing: 1.1})}
	}

	choices := inventory.Choices(paths)
	networks, lists := make([]*graphone.Network, runs), make([][]list, runs+1)
	group, ctx := errgroup.WithContext(ctx)
	group.SetLimit(max(1, t.Threads))
	for fold := range runs {
		group.Go(func() (err error) {
			rest := slices.Concat(paths[:fold*size], paths[(fold+1)*size:])
			if networks[fold], err = graphone.TrainNetwork(ctx, inventory, choices, rest, t.random(fold+1)); err != nil || size == 0 {
				return err
			}
			held := make([]align.Pair, size)
			for i, path := range paths[fold*size:][:size] {
				held[i] = align.Pair{Source: inventory.Source(path), Target: inventory.Target(path)}
			}
			e := newEnsemble(inventory, rest, words)
			e.Joint.Networks = networks[fold : fold+1]
			lists[fold] = e.lists(held)
			return nil
		})
	}
	if err := group.Wait(); err != nil {
		return nil, err
	}
	e := newEnsemble(inventory, paths, words)
	e.Joint.Networks = networks
	lists[runs] = e.lists(dev)
	return e, e.trainRanker(slices.Concat(lists...))
}

func (t *training) random(stream int) *rand.Rand {
	return rand.New(rand.NewPCG(t.Seed, uint64(stream)))
}

func (e *ensemble) trainRanker(lists []list) (err error) {
	// A feature must turn up in a few lists to be worth a weight.
	e.Features = tally{}
	type sighting struct{ lists, last int }
	seen := map[uint64]sighting{}
	for n, l := range lists {
		for _, p := range l.proposals {
			for _, key := range p.sparse {
				if s := seen[key]; s.last != n+1 {
					if seen[key] = (sighting{s.lists + 1, n + 1}); s.lists+1 == 3 {
						e.Features[key] = int32(len(e.Features))
					}
				}
			}
		}
	}
	candidates := make([][]loglinear.Candidate, len(lists))
	for n, l := range lists {
		for _, p := range l.proposals {
			c := e.candidate(p)
			c.Right = slices.Equal(p.target, l.right)
			candidates[n] = append(candidates[n], c)
		}
	}
	e.Ranker, err = loglinear.TrainRanker(candidates, priorWeights(), loglinear.Options{L2: 10, SparseL2: 10, Iterations: 40})
	return err
}
