package nn

import (
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"hash/crc32"
	"math"
	"math/rand/v2"
	"slices"

	"github.com/etymon-nlp/etymon/plugins/lib/vec"
)

// Params holds the weights of a model, by name.
type Params struct {
	random *rand.Rand
	list   []*Param
}

// Param is a matrix of weights. Compute with it through [Tape.Use].
type Param struct {
	Tensor
	name    string
	dense   bool    // whether any row may have a gradient
	touched []int32 // the rows that have one otherwise
	seen    []bool  // scratch, by row
}

// NewParams returns an empty set, whose first values will be drawn from seed.
func NewParams(seed uint64) *Params { return &Params{random: rand.New(rand.NewPCG(seed, 0))} }

// New adds a matrix with values uniform between -bound and bound.
func (p *Params) New(name string, rows, cols int, bound float32) *Param {
	if cols < 1 || slices.ContainsFunc(p.list, func(w *Param) bool { return w.name == name }) {
		panic("nn: the parameter " + name + " has no columns or exists already")
	}
	w := &Param{name: name, Tensor: Tensor{Matrix: vec.NewMatrix(rows, cols)}}
	for i := range rows {
		for j := range cols {
			w.Row(i)[j] = bound * (2*p.random.Float32() - 1)
		}
	}
	p.list = append(p.list, w)
	return w
}

// Fill sets every weight to value, and returns w.
func (w *Param) Fill(value float32) *Param {
	for i := range w.Rows {
		fill(w.Values(i), value)
	}
	return w
}

func fill(x []float32, value float32) {
	for i := range x {
		x[i] = value
	}
}

// Len returns the number of weights.
func (p *Params) Len() int {
	n := 0
	for _, w := range p.list {
		n += w.Rows * w.Cols
	}
	return n
}

// Use returns w as a tensor, and in training has the next update include it.
func (t *Tape) Use(w *Param) *Tensor {
	if t.Training() {
		w.needGradient()
		w.dense = true
	}
	return &w.Tensor
}

func (w *Param) needGradient() {
	if w.Grad.Data == nil {
		w.Grad = vec.NewMatrix(w.Rows, w.Cols)
	}
}

// The stored form is the magic and a version byte; then for each parameter the
// length of its name, the name, rows, columns and values; then a CRC-32 of it
// all. Numbers take 32 bits, little-endian.
const (
	magic   = "etymon-nn\n"
	version = 1
)

func (w *Param) header() []byte {
	b := binary.LittleEndian.AppendUint32(nil, uint32(len(w.name)))
	b = binary.LittleEndian.AppendUint32(append(b, w.name...), uint32(w.Rows))
	return binary.LittleEndian.AppendUint32(b, uint32(w.Cols))
}

func appendValues(b []byte, values []float32) []byte {
	for _, v := range values {
		b = binary.LittleEndian.AppendUint32(b, math.Float32bits(v))
	}
	return b
}

// cutValues fills values from the start of b, and returns the rest.
func cutValues(b []byte, values []float32) []byte {
	for i := range values {
		values[i] = math.Float32frombits(binary.LittleEndian.Uint32(b[4*i:]))
	}
	return b[4*len(values):]
}

// MarshalBinary returns the weights exactly.
func (p *Params) MarshalBinary() ([]byte, error) { return p.bytes(), nil }

func (p *Params) bytes() []byte {
	const headerLen = 64 // a guess
	b := slices.Grow(append([]byte(magic), version), 4*p.Len()+headerLen*len(p.list))
	for _, w := range p.list {
		b = append(b, w.header()...)
		for i := range w.Rows {
			b = appendValues(b, w.Values(i))
		}
	}
	return binary.LittleEndian.AppendUint32(b, crc32.ChecksumIEEE(b))
}

// UnmarshalBinary loads stored weights into p, to which the same layers must
// have been added in the same order.
func (p *Params) UnmarshalBinary(data []byte) error {
	end := len(data) - crc32.Size
	switch {
	case end <= len(magic) || !bytes.HasPrefix(data, []byte(magic)):
		return errors.New("these are not the weights of a network")
	case data[len(magic)] != version:
		return fmt.Errorf("the weights have format %d, and this release reads format %d", data[len(magic)], version)
	case crc32.ChecksumIEEE(data[:end]) != binary.LittleEndian.Uint32(data[end:]):
		return errors.New("the weights are damaged or cut short")
	}
	data = data[len(magic)+1 : end]
	for _, w := range p.list {
		var ok bool
		data, ok = bytes.CutPrefix(data, w.header())
		if !ok || len(data) < 4*w.Rows*w.Cols {
			return fmt.Errorf("the weights are of another network: %s (%d × %d) is not among them", w.name, w.Rows, w.Cols)
		}
		for i := range w.Rows {
			data = cutValues(data, w.Values(i))
		}
	}
	if len(data) > 0 {
		return errors.New("the weights are of another network, with more layers")
	}
	return nil
}
