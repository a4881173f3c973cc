// Package nn trains small neural networks on the CPU, by reverse-mode
// differentiation in float32.
//
// A model is a set of layers that keep their weights in one [Params]. It
// computes on a [Tape], which records how to pass gradients back, and [Train]
// fits it.
//
// Every value is a matrix with a row for each item. A batch of sequences is
// their rows one after another, with a slice of their lengths beside it, so
// there is no padding to mask or to pay for. A sequence may be empty.
// The tape keeps the slices that it is given, so leave them unchanged.
//
// Threads divide only work that has no sum in common, so results have the same
// bits at any thread count. Shapes that do not fit are a bug, and panic.
package nn

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"sync"
	"sync/atomic"

	"github.com/etymon-nlp/etymon/plugins/lib/vec"
)

// Tensor is a matrix and, in training, the gradient of the loss with respect to
// it. Read and write its rows with Values: the padding must stay zero.
type Tensor struct {
	vec.Matrix
	Grad vec.Matrix
}

// Tape computes tensors, and owns their memory until [Tape.Reset]. It serves one
// goroutine; tapes that do not train may share a model.
type Tape struct {
	// Rand drives dropout, and whatever else an [Objective] draws.
	// It is nil on a tape that does not train.
	Rand *rand.Rand

	threads        int
	workers        *workerPool
	loss           float64
	backward       []func()
	packs          map[packKey]func() vec.Packed
	values, panels arena // the second holds packs, which outlive a scope
}

// NewTape returns a tape that applies a model: no gradients and no dropout.
func NewTape(threads int) *Tape {
	threads = max(threads, 1)
	return &Tape{threads: threads, workers: &workerPool{present: make([]atomic.Bool, threads)}, packs: map[packKey]func() vec.Packed{}}
}

// Training reports whether the tape records gradients.
func (t *Tape) Training() bool { return t.Rand != nil }

// Loss returns the sum of the losses since the last reset.
func (t *Tape) Loss() float64 { return t.loss }

// Reset takes back the memory of every tensor. Call it between batches, and
// whenever the parameters have changed.
func (t *Tape) Reset() {
	clear(t.packs)
	clear(t.backward)
	t.backward, t.loss, t.values.place, t.panels.place = t.backward[:0], 0, place{}, place{}
}

// Scope calls compute, passes back the gradients of the losses that it adds, and
// takes back the tensors that it made. Memory then stays bounded while a large
// batch is taken in parts, or a long sequence is decoded.
func (t *Tape) Scope(compute func()) {
	recorded, place := len(t.backward), t.values.place
	compute()
	t.propagate(recorded)
	t.values.place = place
}

// New returns a tensor of zeros, for the caller to fill with inputs.
func (t *Tape) New(rows, cols int) *Tensor { return t.tensor(t.zeros(rows, cols)) }

func (t *Tape) tensor(values vec.Matrix) *Tensor {
	x := &Tensor{Matrix: values}
	if t.Training() {
		x.Grad = t.zeros(x.Rows, x.Cols)
	}
	return x
}

// OnBackward defines an operation: in training, pass is called once the gradient
// of its result is complete, and must add to the gradients of its arguments.
func (t *Tape) OnBackward(pass func()) {
	if t.Training() {
		t.backward = append(t.backward, pass)
	}
}

// propagate runs and forgets the passes from the first on.
func (t *Tape) propagate(first int) {
	for _, pass := range slices.Backward(t.backward[first:]) {
		pass()
	}
	t.backward = slices.Delete(t.backward, first, len(t.backward))
}

// space returns memory that may hold anything.
func (t *Tape) space(n int) []float32 { return t.values.take(n) }

func (t *Tape) scratch(rows, cols int) vec.Matrix {
	return vec.Matrix{Rows: rows, Cols: cols, Data: t.space(rows * vec.Padded(cols))}
}

func (t *Tape) zeros(rows, cols int) vec.Matrix {
	m := t.scratch(rows, cols)
	t.split(len(m.Data), cacheLine, len(m.Data)*vectorWork, func(from, to int) { clear(m.Data[from:to]) })
	return m
}

type packKey struct {
	x          *Tensor
	transposed bool
}

// packed gives x as the right factor of a product. The first thread that needs
// it packs it, once.
func (t *Tape) packed(x *Tensor, transposed bool) func() vec.Packed {
	key := packKey{x, transposed}
	if t.packs[key] == nil {
		pack, size := vec.Pack, vec.PackedLen(x.Rows, x.Cols)
		if transposed {
			pack, size = vec.PackTransposed, vec.PackedLen(x.Cols, x.Rows)
		}
		space := t.panels.take(size)
		t.packs[key] = sync.OnceValue(func() vec.Packed { return pack(space, x.Matrix) })
	}
	return t.packs[key]
}

func mustEqual(what string, got, want int) {
	if got != want {
		panic(fmt.Sprintf("nn: %s: got %d, want %d", what, got, want))
	}
}

// addScaled adds a·x to dst, whose length need not suit the kernels.
func addScaled(dst []float32, a float32, x []float32) {
	whole := len(dst) / vec.Lanes * vec.Lanes
	if whole > 0 {
		vec.AddScaled(dst[:whole], a, x[:whole])
	}
	for i := whole; i < len(dst); i++ {
		dst[i] += a * x[i]
	}
}

func add(dst, x []float32) { addScaled(dst, 1, x) }
