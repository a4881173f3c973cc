// Package sgns learns word vectors by skip-gram with negative sampling
// (Mikolov et al. 2013), in parallel and with the same bits on any number of
// threads.
//
// Training goes in rounds. Each round splits the vocabulary anew into 8 parts
// and files its pairs in 8 × 8 cells, by the parts of word and context. Cells
// on one diagonal share no rows, so they run side by side (Gemulla et al.
// 2011). Noise comes from the context's part, weighted so that over a round it
// follows the usual distribution.
package sgns

import (
	"cmp"
	"context"
	"errors"
	"math"
	"math/rand/v2"
	"slices"

	"golang.org/x/sync/errgroup"

	"github.com/etymon-nlp/etymon/plugins/lib/vec"
)

const (
	roundPairs = 1 << 20 // enough to make waiting for the other threads cheap
	minRounds  = 200     // so that a small text meets many splits and rates

	maxNoiseWeight = 4   // keeps steps sane when a part has few pairs
	maxValue       = 1e3 // sound vectors stay far below this
)

// ErrNoWords means that no word is as frequent as Options.MinCount.
var ErrNoWords = errors.New("no word is frequent enough to learn a vector for")

// ErrDiverged means that Options.Rate is too high for the text.
var ErrDiverged = errors.New("the vectors grew without bound")

// Options are the settings of word2vec. Zero gives the default in brackets.
type Options struct {
	Dimensions int     // [100]
	Window     int     // the farthest that a context may be [5]
	Negatives  int     // noise words for each pair [5]
	Epochs     int     // [5]
	Rate       float64 // the first learning rate, which falls linearly [0.025]
	MinCount   int     // rarer words are left out [1]
	Sample     float64 // words above this relative frequency are thinned [none]
	Threads    int     // [1]
	// Rename, if set, gives for each word of the text the word to count it as.
	Rename   []int32
	Progress func(done, total int)
}

// Model holds two vectors for each word that was frequent enough.
type Model struct {
	Words   []int32 // the word of each row, commonest first
	In, Out vec.Matrix
}

type trainer struct {
	Options
	Model
	text       *Text
	vocabulary vocabulary

	split    split
	samplers [parts]sampler
	learners [parts]learner
}

// learner owns one part of the Out matrix for a round.
type learner struct {
	noise       []int32
	next        int // in noise
	pairs       []pair
	noiseWeight float32
	steps       [2]vec.Contrast // one is fetched while the other is applied
}

// Train learns vectors from text. Memory grows with the vocabulary, not with
// the text.
func Train(ctx context.Context, text *Text, o Options, rng *rand.Rand) (Model, error) {
	o.Dimensions, o.Window, o.Negatives = cmp.Or(o.Dimensions, 100), cmp.Or(o.Window, 5), cmp.Or(o.Negatives, 5)
	o.Epochs, o.Rate, o.Threads = cmp.Or(o.Epochs, 5), cmp.Or(o.Rate, 0.025), cmp.Or(o.Threads, 1)
	if err := text.flush(); err != nil {
		return Model{}, err
	}
	t := &trainer{Options: o, text: text, vocabulary: renamedVocabulary(text.counts, o)}
	if len(t.vocabulary.words) == 0 {
		return Model{}, ErrNoWords
	}
	t.initialise(rng)

	pairs := t.vocabulary.kept * float64(o.Window+1)
	rounds := max(math.Ceil(pairs/roundPairs), math.Ceil(minRounds/float64(o.Epochs)))
	size := int(math.Ceil(float64(text.blocks()) / rounds))
	done, total := 0, o.Epochs*text.blocks()
	for range o.Epochs {
		for blocks := range slices.Chunk(rng.Perm(text.blocks()), size) {
			t.split = split(rng.Uint64())
			rate := o.Rate * (1 - float64(done)/float64(total))
			if err := cmp.Or(ctx.Err(), t.round(blocks, float32(rate))); err != nil {
				return Model{}, err
			}
			done += len(blocks)
			if o.Progress != nil {
				o.Progress(done, total)
			}
		}
	}
	if slices.ContainsFunc(t.In.Data, func(v float32) bool { return !(-maxValue < v && v < maxValue) }) {
		return Model{}, ErrDiverged
	}
	return Model{t.Words, t.In.Narrow(t.Dimensions), t.Out.Narrow(t.Dimensions)}, nil
}

func (t *trainer) initialise(rng *rand.Rand) {
	rows := len(t.vocabulary.words)
	cols := (t.Dimensions + vec.WideLanes - 1) / vec.WideLanes * vec.WideLanes // the extra ones stay zero
	t.Model = Model{Words: t.vocabulary.words, In: vec.NewMatrix(rows, cols), Out: vec.NewMatrix(rows, cols)}
	for row := range rows {
		values := t.In.Row(row)[:t.Dimensions]
		for i := range values {
			values[i] = (2*rng.Float32() - 1) / float32(t.Dimensions)
		}
	}
	for i := range parts {
		t.samplers[i].random.Seed(rng.Uint64(), rng.Uint64())
		for j := range t.learners[i].steps {
			t.learners[i].steps[j].Noise = make([]int32, t.Negatives)
		}
	}
}

func (t *trainer) round(blocks []int, rate float32) error {
	err := t.eachPart(func(i int) error {
		return t.samplers[i].sample(t, blocks[i*len(blocks)/parts:(i+1)*len(blocks)/parts])
	})
	t.shareNoise()
	for diagonal := 0; diagonal < parts && err == nil; diagonal++ {
		err = t.eachPart(func(i int) error {
			t.learn((i+diagonal)%parts, i, rate)
			return nil
		})
	}
	return err
}

func (t *trainer) eachPart(do func(part int) error) error {
	var group errgroup.Group
	group.SetLimit(t.Threads)
	for i := range parts {
		group.Go(func() error { return do(i) })
	}
	return group.Wait()
}

// shareNoise hands each learner the noise of its part, weighted by how far
// that exceeds what its pairs will use.
func (t *trainer) shareNoise() {
	for part := range parts {
		l := &t.learners[part]
		l.noise, l.next = l.noise[:0], 0
		pairs := 0
		for i := range parts {
			l.noise = append(l.noise, t.samplers[i].noise[part]...)
			for j := range parts {
				pairs += len(t.samplers[i].pairs[j][part])
			}
		}
		l.noiseWeight = min(float32(len(l.noise)*vec.Lanes)/float32(max(pairs, 1)*t.Negatives), maxNoiseWeight)
	}
}

func (t *trainer) learn(wordPart, contextPart int, rate float32) {
	l := &t.learners[contextPart]
	if len(l.noise) == 0 {
		return
	}
	l.pairs = l.pairs[:0]
	for i := range parts {
		l.pairs = append(l.pairs, t.samplers[i].pairs[wordPart][contextPart]...)
	}
	steps := (len(l.pairs) + vec.Lanes - 1) / vec.Lanes
	for step := range steps + 1 {
		if step < steps {
			l.fill(&l.steps[step%2], step, steps, rate)
			l.steps[step%2].Aim(t.In, t.Out)
		}
		if step > 0 {
			l.steps[(step-1)%2].Apply(&l.steps[min(step, steps-1)%2])
		}
	}
}

// fill takes pairs from far apart, since those seldom repeat a row, which would
// add up their steps.
func (l *learner) fill(c *vec.Contrast, step, steps int, rate float32) {
	for lane := range vec.Lanes {
		at := step + lane*steps
		c.Rate[lane] = rate
		if at >= len(l.pairs) {
			at, c.Rate[lane] = step, 0
		}
		c.In[lane], c.Out[lane] = l.pairs[at].word, l.pairs[at].context
	}
	c.NoiseWeight = l.noiseWeight
	for i := range c.Noise {
		if l.next == len(l.noise) {
			l.next = 0
		}
		c.Noise[i] = l.noise[l.next]
		l.next++
	}
}
