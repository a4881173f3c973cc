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
	"github.com/etymon-nlp/etymon/plugins/lib/seq2seq"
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
)

// crossFit trains an ensemble.
type crossFit struct {
	*training
	inventory *graphone.Inventory
	// seeds are in every fold, and never held out.
	examples, seeds []example
	lexicon         *lexicon
}

// members are the parts of an ensemble that folds train, in the order of the folds.
type members struct {
	networks    []*graphone.Network
	transducers []*seq2seq.Transducer
	spellers    []*seq2seq.Speller
	critics     []*graphone.Critic
}

// trainEnsemble trains members for each fold, and keeps them all.
func (t *training) trainEnsemble(ctx context.Context, inventory *graphone.Inventory, paths, seeds [][]int32) (*ensemble, error) {
	c := crossFit{training: t, inventory: inventory}
	c.prepare(paths, seeds)
	dev := t.dev[:min(len(t.dev), enoughLists)]
	size := min(len(paths)/folds, enoughLists)
	runs := min(folds, (enoughLists+size-1)/max(size, 1))
	if size == 0 || size == enoughLists && len(dev) == enoughLists {
		size, runs = 0, 1
	}

	p := c.plan(slices.Concat(paths, seeds), runs, size > 0)
	own, heldOut := make([]members, runs), make([][][]proposal, runs)
	group, groupCtx := errgroup.WithContext(ctx)
	group.SetLimit(max(1, t.Threads))
	for fold := range runs {
		group.Go(func() (err error) {
			rest := slices.Concat(c.examples[:fold*size], c.examples[(fold+1)*size:], c.seeds)
			if own[fold], err = c.trainFold(groupCtx, p, pathsOf(rest), fold); err == nil && size > 0 {
				heldOut[fold] = c.count(rest, own[fold]).lists(pairsOf(c.examples[fold*size:][:size]))
			}
			return err
		})
	}
	err := group.Wait()
	lists := slices.Concat(heldOut...)
	if err == nil && p.criticises {
		own[0].critics, err = c.trainCritics(ctx, lists, p.progress)
	}
	if err != nil {
		return nil, err
	}
	e := c.count(slices.Concat(c.examples, c.seeds), own...)
	all := candidatesIn(append(lists, e.lists(dev)...))
	// A few lists mislead more than their number suggests, so the prior holds harder.
	options := loglinear.Options{L2: max(10, 8000/float64(len(all)+1)), SparseL2: 20, Iterations: 60}
	e.Ranker, err = loglinear.TrainRanker(all, e.Ranker.Dense, options)
	return e, err
}

// plan says which members there are besides the networks, and what the folds share.
type plan struct {
	transduces, spells, criticises bool

	choices       [][]int32
	design        seq2seq.Design
	spellerDesign seq2seq.SpellerDesign
	progress      func(share float64)
}

func (c *crossFit) plan(paths [][]int32, runs int, holdsOut bool) plan {
	p := plan{choices: c.inventory.Choices(paths), transduces: c.Method == Ensemble && len(c.examples) > 0}
	if p.transduces {
		p.design = c.design(c.inventory, paths)
	}
	if p.transduces && len(c.examples) <= panelLimit {
		p.spellerDesign, p.spells = c.spellerDesign(c.inventory)
	}
	if p.spells && c.lexicon != nil {
		p.criticises, c.lexicon.Reversed = holdsOut, c.characterModel(graphone.Reversed(c.words))
	}
	p.progress = c.progress(runs*int(1+flag(p.transduces)+flag(p.spells)) + int(1+flag(p.criticises)))
	return p
}

func (c *crossFit) trainFold(ctx context.Context, p plan, paths [][]int32, fold int) (m members, err error) {
	network, err := graphone.TrainNetwork(ctx, c.inventory, p.choices, paths, c.random(fold+1), p.progress)
	if m.networks = append(m.networks, network); err != nil || !p.transduces {
		return m, err
	}
	transducer, err := c.trainTransducer(ctx, c.inventory, p.design, paths, fold, p.progress)
	if m.transducers = append(m.transducers, transducer); err != nil || !p.spells {
		return m, err
	}
	speller, err := c.trainSpeller(ctx, p.spellerDesign, paths, fold, p.progress)
	m.spellers = append(m.spellers, speller)
	return m, err
}

func (t *training) random(stream int) *rand.Rand {
	return rand.New(rand.NewPCG(t.Seed, uint64(stream)))
}

// prepare does what all folds share.
func (c *crossFit) prepare(paths, seeds [][]int32) {
	all := make([]example, 0, len(paths)+len(seeds))
	for i, path := range paths {
		all = append(all, example{Pair: c.pairs[i], path: path})
	}
	for _, path := range seeds {
		all = append(all, example{Pair: align.Pair{Source: c.inventory.Source(path), Target: c.inventory.Target(path)}, path: path})
	}
	if len(paths) <= panelLimit {
		for i, links := range align.Symmetric(pairsOf(all), align.Options{}, align.GrowDiagFinalAnd) {
			all[i].links = links
		}
	}
	c.examples, c.seeds = all[:len(paths)], all[len(paths):]
	c.random(0).Shuffle(len(paths), func(i, j int) { all[i], all[j] = all[j], all[i] })
	if len(c.words) > 0 {
		c.lexicon = &lexicon{Counts: c.wordCounts, Model: c.characterModel(c.words)}
		if c.Method == Ensemble {
			c.lexicon.Extensions = c.extensions()
		}
	}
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

// count fits the parts of an ensemble that are only counted. Its ranker is the prior.
func (c *crossFit) count(examples []example, trained ...members) *ensemble {
	e := &ensemble{Joint: graphone.Train(c.inventory, pathsOf(examples), jointOrder), Roman: c.roman, Lexicon: c.lexicon, TargetCounts: tally{}, PairCounts: tally{}}
	for _, m := range trained {
		e.Joint.Networks = append(e.Joint.Networks, m.networks...)
		e.Transducers, e.Spellers = append(e.Transducers, m.transducers...), append(e.Spellers, m.spellers...)
		e.Critics = append(e.Critics, m.critics...)
	}
	e.Ranker.Dense = e.priorWeights()
	targets := make([][]int32, len(examples))
	for i, x := range examples {
		if targets[i] = x.Target; i < len(examples)-len(c.seeds) {
			e.TargetCounts[hashOf(x.Target)]++
			e.PairCounts[hashOf(x.Source, x.Target)]++
		}
	}
	e.Targets = c.characterModel(targets)
	if len(c.examples) <= panelLimit {
		e.Panel = newPanel(c.inventory, examples)
	}
	return e
}

// lists returns the proposals for held-out pairs, with the right ones marked.
func (e *ensemble) lists(pairs []align.Pair) [][]proposal {
	propose, lists := e.proposers()(), make([][]proposal, len(pairs))
	for i, pair := range pairs {
		lists[i] = propose(pair.Source, 0)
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

func pathsOf(examples []example) [][]int32 {
	paths := make([][]int32, len(examples))
	for i, x := range examples {
		paths[i] = x.path
	}
	return paths
}

func pairsOf(examples []example) []align.Pair {
	pairs := make([]align.Pair, len(examples))
	for i, x := range examples {
		pairs[i] = x.Pair
	}
	return pairs
}
