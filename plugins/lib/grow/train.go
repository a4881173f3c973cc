package grow

import (
	"context"
	"fmt"
	"math"
	"math/rand/v2"
	"path/filepath"
	"slices"

	"github.com/etymon-nlp/etymon/plugins/lib/nn"
)

// Options are the sizes of a [Model] and how it is trained. Only those whose
// comments say so may be zero.
type Options struct {
	Characters bool // as the units, in place of words
	Vocabulary int  // the most words with a unit of their own

	Dimensions, Hidden, Layers int
	Filters                    int   // of the discriminator, for each window
	Windows                    []int // its filters' widths

	Epochs  int // of pretraining, at most; 0 chooses by the size of the text
	Steps   int // of adversarial training; may be 0
	Batch   int
	Rate    float64
	Dropout float64 // may be 0

	Seed        uint64
	Threads     int
	Checkpoints string // a directory; may be empty

	Logf     func(format string, args ...any)
	Progress func(done, total int)
}

// MinSentences is the least that [Train] can divide and learn from.
const MinSentences = 20

// The parts of training, in order.
const (
	backwardPhase = iota
	forwardPhase
	discriminatorPhase
	adversarialPhase
	phases
)

var phaseNames = [phases]string{"backward", "forward", "discriminator", "adversarial"}

type trainer struct {
	*Model
	fit     []Sentence
	anchors []Word
}

// Train fits a model to distinct sentences, none of them empty, to write around
// words like the anchors. It holds some out to stop pretraining, and others to
// measure the result.
func Train(ctx context.Context, sentences []Sentence, anchors []Word, o Options) (*Model, Fit, error) {
	const heldShare, heldMost = 16, 1000
	random := rand.New(rand.NewPCG(o.Seed, 1))
	sentences = slices.Clone(sentences)
	random.Shuffle(len(sentences), func(i, j int) { sentences[i], sentences[j] = sentences[j], sentences[i] })
	held := min(len(sentences)/heldShare, heldMost)
	r := trainer{newModel(sentences[2*held:], o), sentences[2*held:], anchors}
	dev, test := r.examples(sentences[:held], random), r.examples(sentences[held:2*held], random)
	if r.Epochs == 0 {
		const budget = 1_200_000 // units for each generator to read
		r.Epochs = min(max(budget/r.size, 4), 24)
	}
	o.Logf("%d sentences to fit, %d to stop by and %d to measure on; %d units, %d weights",
		len(r.fit), held, held, r.units.len(), r.params.Len())

	var fit Fit
	for side, g := range r.generators() {
		if err := r.pretrain(ctx, side, dev[side]); err != nil {
			return nil, fit, err
		}
		fit.Perplexity[side].Pretrained = g.perplexity(r.sampler, test[side])
	}
	if o.Steps > 0 {
		if err := r.compete(ctx); err != nil {
			return nil, fit, err
		}
		fit.Detected = r.detected(unitsOf(test[forwardPhase]), random)
	}
	for side, g := range r.generators() {
		fit.Perplexity[side].Final = g.perplexity(r.sampler, test[side])
		fit.Perplexity[side].Trigram = r.trigramPerplexity(side, test[side])
	}
	return r.Model, fit, nil
}

func (r trainer) run(ctx context.Context, phase int, how nn.Training) error {
	const scale, mostLines = 1000, 40
	how.Seed, how.Threads = r.Seed+uint64(phase), r.Threads
	// Weights fade over about a sixth of pretraining, however long that is.
	how.WeightDecay = 6 / (r.Rate * float64(max(r.Epochs*len(r.fit)/r.Batch, 1000)))
	if r.Checkpoints != "" {
		how.Checkpoint = filepath.Join(r.Checkpoints, phaseNames[phase])
	}
	how.Progress = func(done, total int) { r.Progress(phase*scale+done*scale/total, phases*scale) }
	how.Report = func(e nn.Epoch) {
		if e.Number%(1+how.Epochs/mostLines) == 0 {
			r.Logf("%s: %v", phaseNames[phase], e)
		}
	}
	if _, err := nn.Train(ctx, r.params, how); err != nil {
		return fmt.Errorf("%s: %w", phaseNames[phase], err)
	}
	return nil
}

// pretrain fits one generator by maximum likelihood.
func (r trainer) pretrain(ctx context.Context, side int, dev []draft) error {
	// The backward generator would otherwise see only half of the text.
	const wholeShare = 0.7
	g := r.generators()[side]
	r.Logf("%s: a trigram model has development %.4f", phaseNames[side], math.Log(r.trigramPerplexity(side, dev)))
	return r.run(ctx, side, nn.Training{
		Examples: len(r.fit), Batch: r.Batch, Epochs: r.Epochs, Patience: max(r.Epochs/3, 3), Rate: r.Rate, Anneal: true,
		Loss: func(t *nn.Tape, batch []int) {
			sentences := make([]Sentence, len(batch))
			for i, number := range batch {
				sentences[i] = r.fit[number]
			}
			drafts := r.examples(sentences, t.Rand)[side]
			for i, s := range sentences {
				if side == backwardPhase && t.Rand.Float64() < wholeShare {
					drafts[i] = draft{reversed(r.units.encode(s...)), 1, true}
				}
			}
			g.score(t, drafts, nil, r.Dropout)
		},
		Dev: func(t *nn.Tape) float64 { return math.Log(g.perplexity(t, dev)) },
	})
}

// compete pretrains the discriminator, and then has it and the generators take
// turns. Each step is an epoch of one example, and draws its own batch.
func (r trainer) compete(ctx context.Context) error {
	const generatorRate = 0.1 // of that of pretraining, so as not to undo it
	game := &round{trainer: r}
	err := r.run(ctx, discriminatorPhase, nn.Training{Examples: 1, Epochs: r.Steps, Rate: r.Rate, Loss: game.discriminate})
	if err != nil {
		return err
	}
	return r.run(ctx, adversarialPhase, nn.Training{
		Examples: 1, Epochs: r.Steps, Rate: generatorRate * r.Rate, Anneal: true,
		Loss: game.discriminate, Then: []nn.Objective{game.followPolicy, game.followTeacher},
	})
}

// round is what the three updates of an adversarial step share.
type round struct {
	trainer
	written, generated examples
	caught             []float32 // the chance that each generated sentence is seen through
}

func (r *round) discriminate(t *nn.Tape, _ []int) {
	r.written = r.examples(picks(t.Rand, r.fit, r.Batch), t.Rand)
	backward, forward := r.sample(picks(t.Rand, r.anchors, r.Batch), 1, t.Rand)
	r.generated = examples{backward, forward}
	_, r.caught = r.discriminator.judge(t, unitsOf(r.written[forwardPhase]), unitsOf(forward))
}

// followPolicy is REINFORCE (Williams 1992). The reward is the chance of passing
// for real, less its mean over the batch.
func (r *round) followPolicy(t *nn.Tape, _ []int) {
	rewards, baseline := make([]float32, len(r.caught)), float32(mean(r.caught))
	for i, chance := range r.caught {
		rewards[i] = baseline - chance
	}
	for side, g := range r.generators() {
		g.score(t, r.generated[side], rewards, 0)
	}
}

func (r *round) followTeacher(t *nn.Tape, _ []int) {
	for side, g := range r.generators() {
		g.score(t, r.written[side], nil, r.Dropout)
	}
}

func picks[T any](random *rand.Rand, items []T, n int) []T {
	picked := make([]T, n)
	for i := range picked {
		picked[i] = pick(random, items)
	}
	return picked
}

func mean(x []float32) float64 {
	var sum float64
	for _, v := range x {
		sum += float64(v)
	}
	return sum / float64(len(x))
}
