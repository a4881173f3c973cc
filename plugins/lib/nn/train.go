package nn

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"time"

	"github.com/etymon-nlp/etymon/plugins/lib/vec"
)

// Objective puts on the tape the loss of a batch of examples, given by number.
// For training to resume exactly, it must draw only from the tape's Rand and
// carry nothing from batch to batch.
type Objective func(t *Tape, batch []int)

// Training says how [Train] fits a model. Examples, Epochs and Loss are required.
type Training struct {
	Examples int
	Epochs   int // at most
	Loss     Objective
	// Then holds further objectives. Each makes an update of its own from every
	// batch, in turn, as adversarial training needs.
	Then []Objective

	Batch int // examples in a batch; 0 means 32
	// Length, if set, gathers examples of like length into a batch, for speed.
	Length func(example int) int

	Rate        float64 // Adam's; 0 means 0.001
	Anneal      bool    // lowers the rate in a straight line, to 0 after Epochs
	Clip        float64 // the greatest norm of the gradient; 0 means 5
	WeightDecay float64 // decoupled (Loshchilov and Hutter 2019)

	// Dev, if set, judges the model after each epoch, on a tape that does not
	// train. Lower is better, and the best weights are kept.
	Dev func(t *Tape) float64
	// Patience is how many epochs may pass without a better Dev; 0 means any.
	Patience int

	Seed    uint64
	Threads int

	// Checkpoint, if set, is a file where training is saved every SaveEvery (0
	// means 20 s, or 4 s for each million weights if that is longer), when it is
	// cancelled and when it ends. Training resumes from it to the same bytes.
	// Each training needs a file of its own.
	Checkpoint string
	SaveEvery  time.Duration

	Report   func(Epoch)           // optional; called after each epoch
	Progress func(done, total int) // optional; called after each batch
}

// Epoch is the record of one pass over the examples.
type Epoch struct {
	Number int     // from 1
	Loss   float64 // the mean over its batches, of Training.Loss
	Dev    float64 // 0 without Training.Dev
}

func (e Epoch) String() string {
	if e.Dev == 0 {
		return fmt.Sprintf("epoch %d: loss %.4f", e.Number, e.Loss)
	}
	return fmt.Sprintf("epoch %d: loss %.4f, development %.4f", e.Number, e.Loss, e.Dev)
}

// Result is the course of a training.
type Result struct {
	Epochs []Epoch
	Kept   Epoch // the one whose weights the model has
}

// ErrDiverged is the error of a training whose loss or gradient is not finite.
var ErrDiverged = errors.New("training diverged; try a lower learning rate")

type trainer struct {
	Training
	progress
	params *Params
	tape   *Tape
	saved  time.Time
}

// Train fits the parameters with Adam.
func Train(ctx context.Context, p *Params, how Training) (Result, error) {
	if how.Examples < 1 {
		return Result{}, errors.New("there are no examples to train on")
	}
	how.Batch, how.Rate, how.Clip = cmp.Or(how.Batch, 32), cmp.Or(how.Rate, 0.001), cmp.Or(how.Clip, 5)
	how.SaveEvery = cmp.Or(how.SaveEvery, max(20*time.Second, time.Duration(p.Len())*4*time.Microsecond))
	r := &trainer{Training: how, params: p, tape: NewTape(how.Threads), saved: time.Now()}
	r.Moments = make([]moments, len(p.list))
	defer func() {
		for _, w := range p.list {
			w.Grad, w.dense, w.touched = vec.Matrix{}, false, nil
		}
	}()
	if err := r.resume(); err != nil {
		return Result{}, err
	}
	for !r.finished() {
		if err := r.epoch(ctx); err != nil {
			return Result{}, err
		}
	}
	if err := r.save(); err != nil || r.best == nil {
		return r.Result, err
	}
	return r.Result, p.UnmarshalBinary(r.best)
}

func (r *trainer) finished() bool {
	done := len(r.Result.Epochs)
	return done >= r.Epochs || r.Patience > 0 && done-r.Result.Kept.Number >= r.Patience
}

func (r *trainer) epoch(ctx context.Context) error {
	past := len(r.Result.Epochs)
	batches := r.batches(r.random(past, 0))
	for r.Done < len(batches) {
		if ctx.Err() != nil || time.Since(r.saved) >= r.SaveEvery {
			if err := cmp.Or(r.save(), ctx.Err()); err != nil {
				return err
			}
		}
		done, total, rate := past*len(batches)+r.Done, r.Epochs*len(batches), r.Rate
		if r.Anneal {
			rate *= 1 - float64(done)/float64(total)
		}
		r.tape.Rand = r.random(past, 1+r.Done)
		for i, objective := range append([]Objective{r.Loss}, r.Then...) {
			if err := r.learn(objective, batches[r.Done], rate); err != nil {
				return err
			}
			if i == 0 {
				r.LossSum += r.tape.Loss()
			}
		}
		r.Done++
		if r.Progress != nil {
			r.Progress(done+1, total)
		}
	}
	record := Epoch{Number: past + 1, Loss: r.LossSum / float64(len(batches))}
	r.judge(&record)
	r.Result.Epochs, r.Done, r.LossSum = append(r.Result.Epochs, record), 0, 0
	if r.Report != nil {
		r.Report(record)
	}
	return nil
}

// random gives each batch a stream of its own, so that none has to be saved.
func (r *trainer) random(epoch, stream int) *rand.Rand {
	return rand.New(rand.NewPCG(r.Seed, uint64(epoch+1)<<32|uint64(stream)))
}

func (r *trainer) batches(random *rand.Rand) [][]int {
	const pool = 16 // batches whose examples are sorted together
	order := random.Perm(r.Examples)
	if r.Length != nil {
		for part := range slices.Chunk(order, pool*r.Batch) {
			slices.SortStableFunc(part, func(a, b int) int { return cmp.Compare(r.Length(a), r.Length(b)) })
		}
	}
	batches := slices.Collect(slices.Chunk(order, r.Batch))
	random.Shuffle(len(batches), func(i, j int) { batches[i], batches[j] = batches[j], batches[i] })
	return batches
}

func (r *trainer) learn(objective Objective, batch []int, rate float64) error {
	r.tape.Reset()
	objective(r.tape, batch)
	r.tape.propagate(0)
	norm := r.params.gradientNorm(r.tape)
	if sum := norm + r.tape.Loss(); math.IsNaN(sum) || math.IsInf(sum, 0) {
		return ErrDiverged
	}
	for i, w := range r.params.list {
		w.update(r.tape, &r.Moments[i], rate, r.Clip/max(norm, r.Clip), r.WeightDecay)
	}
	return nil
}

func (r *trainer) judge(record *Epoch) {
	if r.Dev == nil {
		r.Result.Kept = *record
		return
	}
	r.tape.Rand = nil
	r.tape.Reset()
	record.Dev = r.Dev(r.tape)
	if r.best == nil || record.Dev < r.Result.Kept.Dev {
		r.Result.Kept, r.best = *record, r.params.bytes()
	}
}
