package graphone

import (
	"encoding/binary"
	"encoding/json"
	"errors"
	"math"
	"math/bits"
	"slices"

	"github.com/etymon-nlp/etymon/plugins/lib/vec"
)

// Network gives the probability of each unit at a position, from the symbols on
// both sides and the units before it. It is a feed-forward language model (Bengio
// et al. 2003) whose hidden layer is the rectified sum of its features' vectors.
// The two directions share the vectors of the source, which are most of the work.
type Network struct {
	keys []uint64 // of the features, by row of input
	// slots is the inverse, as an open-addressed table of rows plus one. The keys
	// are hashes already, which makes this several times as fast as a map.
	slots []int32
	input vec.Matrix
	// output has a row for each unit and then for each action. A unit's score is
	// the sum of the two products with the hidden layer.
	output [directions]vec.Matrix
}

// lookUp appends the rows of the features that the network knows.
func (n *Network) lookUp(rows []int32, keys []uint64) []int32 {
	for _, key := range keys {
		if row := *n.slot(key); row > 0 {
			rows = append(rows, row-1)
		}
	}
	return rows
}

// slot returns the place of a key, which holds 0 if the key is not there.
func (n *Network) slot(key uint64) *int32 {
	for i := int(key >> 33); ; i++ {
		if slot := &n.slots[i&(len(n.slots)-1)]; *slot == 0 || n.keys[*slot-1] == key {
			return slot
		}
	}
}

// index fills the slots, of which at least three in four stay empty.
func (n *Network) index() {
	n.slots = make([]int32, 4<<bits.Len(uint(len(n.keys))))
	for row, key := range n.keys {
		*n.slot(key) = int32(row + 1)
	}
}

// outputRows returns, for each source symbol, the rows of output that score its
// choices: first of their units, then of their actions.
func (v *Inventory) outputRows(choices [][]int32) [][]int32 {
	rows := make([][]int32, len(choices))
	for symbol, units := range choices {
		rows[symbol] = slices.Clone(units)
		for _, unit := range units {
			rows[symbol] = append(rows[symbol], int32(len(v.Units))+v.Units[unit].Action)
		}
	}
	return rows
}

// softmax is the working memory of the output layer.
type softmax struct{ scores, odds []float32 }

// compute returns each choice's score and its exponential, both relative to the
// best choice, and the sum of the exponentials.
func (s *softmax) compute(output vec.Matrix, rows []int32, hidden []float32) (scores, odds []float32, sum float32) {
	n := len(rows) / 2
	if len(s.scores) < len(rows) {
		s.scores, s.odds = make([]float32, len(rows)), make([]float32, vec.Padded(n))
	}
	output.DotRows(s.scores, rows, hidden)
	scores, best := s.scores[:n], float32(-math.MaxFloat32)
	for i, shared := range s.scores[n:][:n] {
		scores[i] += shared
		if scores[i] > best {
			best = scores[i]
		}
	}
	odds = s.odds[:n]
	for i := range scores {
		scores[i] -= best
		odds[i] = scores[i]
	}
	vec.Exp(s.odds[:vec.Padded(n)])
	for _, o := range odds {
		sum += o
	}
	return scores, odds, sum
}

// storedNetwork holds matrices row by row, as little-endian bfloat16.
type storedNetwork struct {
	Width  int                `json:"width"`
	Keys   []uint64           `json:"keys"`
	Input  []byte             `json:"input"`
	Output [directions][]byte `json:"output"`
}

// round drops the precision that storing would, so that a loaded network gives
// the answers of the one that was saved.
func round(m vec.Matrix) {
	for i, v := range m.Data {
		m.Data[i] = math.Float32frombits((math.Float32bits(v) + 1<<15) &^ (1<<16 - 1))
	}
}

func pack(m vec.Matrix) []byte {
	packed := make([]byte, 0, 2*len(m.Data))
	for _, v := range m.Data {
		packed = binary.LittleEndian.AppendUint16(packed, uint16(math.Float32bits(v)>>16))
	}
	return packed
}

func unpack(packed []byte, width int) vec.Matrix {
	m := vec.NewMatrix(len(packed)/2/width, width)
	for i := range m.Data {
		m.Data[i] = math.Float32frombits(uint32(binary.LittleEndian.Uint16(packed[2*i:])) << 16)
	}
	return m
}

// MarshalJSON implements [json.Marshaler].
func (n *Network) MarshalJSON() ([]byte, error) {
	return json.Marshal(storedNetwork{n.input.Cols, n.keys, pack(n.input), [directions][]byte{pack(n.output[Forward]), pack(n.output[Backward])}})
}

// UnmarshalJSON implements [json.Unmarshaler].
func (n *Network) UnmarshalJSON(data []byte) error {
	var s storedNetwork
	if err := json.Unmarshal(data, &s); err != nil {
		return err
	}
	if s.Width <= 0 || s.Width%vec.LayerLanes != 0 || len(s.Input) != 2*s.Width*len(s.Keys) {
		return errors.New("a network is damaged")
	}
	*n = Network{keys: s.Keys, input: unpack(s.Input, s.Width)}
	n.index()
	for direction, packed := range s.Output {
		n.output[direction] = unpack(packed, s.Width)
	}
	return nil
}
