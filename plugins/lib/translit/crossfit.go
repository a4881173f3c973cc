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

const (
	// jointOrder is the length of the joint n-grams.
	jointOrder = 5
	// folds is into how many parts the pairs are cut, so that the ranker learns
	// from the proposals of models that have not seen them.
	folds = 10
	// enoughLists is how many such pairs the ranker needs. With more data, fewer
	// folds are run.
	enoughLists = 4000
	// firstPassNetworks is how many of the folds' feed-forward networks are worth
	// their time and size once there is a second pass.
	firstPassNetworks = 2
)

// crossFit trains an ensemble.
type crossFit struct {
	*training
	inventory *graphone.Inventory
	// paths are the aligned pairs, shuffled. The seeds are in every fold, and never held out.
	paths, seeds [][]int32
	lexicon      *lexicon
}

// trainEnsemble trains the two passes side by side.
func (t *training) trainEnsemble(ctx context.Context, inventory *graphone.Inventory, paths, seeds [][]int32) (*ensemble, error) {
	c := crossFit{training: t, inventory: inventory, paths: slices.Clone(paths), seeds: seeds}
	c.random(0).Shuffle(len(paths), func(i, j int) { c.paths[i], c.paths[j] = c.paths[j], c.paths[i] })
	if len(c.words) > 0 {
		c.lexicon = &lexicon{Counts: c.wordCounts, Model: c.characterModel(c.words), Extensions: c.extensions()}
	}
	if c.Method == Quick || len(paths) == 0 {
		e, _, _, err := c.trainFirstPass(ctx, c.Threads, c.progress(1))
		return e, err
	}
	if c.lexicon != nil {
		c.lexicon.Reversed = c.characterModel(graphone.Reversed(c.words))
	}

	var e *ensemble
	var dev [][]proposal
	second, all, progress := &secondPass{}, slices.Concat(c.paths, seeds), c.progress(3+int(flag(c.lexicon != nil)))
	group, ctx := errgroup.WithContext(ctx)
	group.SetLimit(max(1, c.Threads))
	group.Go(func() (err error) {
		second.Speller, err = c.trainSpeller(ctx, all, progress)
		return err
	})
	group.Go(func() (err error) {
		second.Transducer, err = c.trainTransducer(ctx, inventory, c.design(inventory, all), all, 0, progress)
		return err
	})
	group.Go(func() (err error) {
		var heldOut [][]proposal
		e, heldOut, dev, err = c.trainFirstPass(ctx, c.Threads-2, progress)
		if err != nil || c.lexicon == nil {
			return err
		}
		for _, list := range heldOut {
			e.rank(list)
		}
		second.Reranker, err = c.trainReranker(ctx, heldOut, progress)
		return err
	})
	if err := group.Wait(); err != nil {
		return nil, err
	}
	e.SecondPass = second
	return e, e.tuneSecondPass(dev, symbolsIn(all))
}

// trainFirstPass trains a feed-forward network for each fold, and fits the ranker to the
// proposals for held-out and for development pairs, which it also returns.
func (c *crossFit) trainFirstPass(ctx context.Context, threads int, progress func(share float64)) (e *ensemble, heldOut, dev [][]proposal, err error) {
	size := min(len(c.paths)/folds, enoughLists)
	runs := min(folds, (enoughLists+size-1)/max(size, 1))
	if size == 0 || size == enoughLists && len(c.dev) >= enoughLists {
		size, runs = 0, 1
	}
	choices := c.inventory.Choices(slices.Concat(c.paths, c.seeds))
	networks, lists := make([]*graphone.Network, runs), make([][][]proposal, runs)
	group, ctx := errgroup.WithContext(ctx)
	group.SetLimit(max(1, threads))
	for fold := range runs {
		group.Go(func() (err error) {
			rest := slices.Concat(c.paths[:fold*size], c.paths[(fold+1)*size:], c.seeds)
			networks[fold], err = graphone.TrainNetwork(ctx, c.inventory, choices, rest, c.random(fold+1), func(share float64) { progress(share / float64(runs)) })
			if err == nil && size > 0 {
				lists[fold] = c.count(rest, networks[fold]).lists(c.pairsOf(c.paths[fold*size:][:size]))
			}
			return err
		})
	}
	if err := group.Wait(); err != nil {
		return nil, nil, nil, err
	}
	if c.Method == Ensemble {
		networks = networks[:min(runs, firstPassNetworks)]
		for _, network := range networks {
			network.Quantise()
		}
	}
	e = c.count(slices.Concat(c.paths, c.seeds), networks...)
	heldOut, dev = slices.Concat(lists...), e.lists(c.dev[:min(len(c.dev), enoughLists)])
	all := candidatesIn(slices.Concat(heldOut, dev))
	// A few lists mislead more than their number suggests, so the prior holds harder.
	options := loglinear.Options{L2: max(10, 8000/float64(len(all)+1)), SparseL2: 20, Iterations: 60}
	e.Ranker, err = loglinear.TrainRanker(all, priorWeights[:], options)
	return e, heldOut, dev, err
}

func (t *training) random(stream int) *rand.Rand {
	return rand.New(rand.NewPCG(t.Seed, uint64(stream)))
}

func (c *crossFit) extensions() tally {
	counts := tally{}
	for _, word := range c.words {
		for end := 1; end < min(len(word), align.MaxMonotone); end++ {
			if start := hashOf(word[:end]); c.wordCounts[start] > 0 {
				counts[start]++
			}
		}
	}
	return counts
}

func (c *crossFit) characterModel(words [][]int32) *ngram.Model {
	return ngram.Train(words, ngram.Options{Order: 5, Vocabulary: len(c.Names) + 2, Smoothing: 1.1})
}

// count fits the parts of an ensemble that are only counted, to paths that end with the seeds.
func (c *crossFit) count(paths [][]int32, networks ...*graphone.Network) *ensemble {
	e := &ensemble{Joint: graphone.Train(c.inventory, paths, jointOrder), Roman: c.roman, Lexicon: c.lexicon, TargetCounts: tally{}, PairCounts: tally{}}
	e.Joint.Networks = networks
	targets := make([][]int32, len(paths))
	for i, pair := range c.pairsOf(paths) {
		targets[i] = pair.Target
		if i < len(paths)-len(c.seeds) {
			e.TargetCounts[hashOf(pair.Target)]++
			e.PairCounts[hashOf(pair.Source, pair.Target)]++
		}
	}
	e.Targets, e.Coarse = c.characterModel(targets), newCoarseModels(c.inventory, paths, targets, len(c.seeds))
	return e
}

// lists returns the proposals for held-out pairs, with the right ones marked.
func (e *ensemble) lists(pairs []align.Pair) [][]proposal {
	decoder, lists := e.Joint.Decoder(), make([][]proposal, len(pairs))
	for i, pair := range pairs {
		lists[i] = e.pool(pair.Source, search(decoder, pair.Source, 0))
		for k, p := range lists[i] {
			lists[i][k].Right = slices.Equal(p.target, pair.Target)
		}
	}
	return lists
}

func candidatesIn(lists [][]proposal) [][]loglinear.Candidate {
	candidates := make([][]loglinear.Candidate, len(lists))
	for i, list := range lists {
		for _, p := range list {
			candidates[i] = append(candidates[i], p.Candidate)
		}
	}
	return candidates
}

func (c *crossFit) pairsOf(paths [][]int32) []align.Pair {
	pairs := make([]align.Pair, len(paths))
	for i, path := range paths {
		pairs[i] = align.Pair{Source: c.inventory.Source(path), Target: c.inventory.Target(path)}
	}
	return pairs
}
