package ngram

import (
	"encoding/base64"
	"encoding/binary"
	"errors"
	"fmt"
	"math"
)

// The binary form is a version byte, the order, and then each n-gram after its
// prefix and suffix: the distance back to its prefix, with a low bit that tells
// whether it has a back-off weight; its last symbol; and its scores as
// little-endian float32.
const binaryVersion = 1

// maxScore is far beyond any logarithm of a probability, and keeps sums finite.
const maxScore = 1e9

var errDamaged = errors.New("the n-gram model is damaged")

// MarshalBinary returns the model exactly, in about ten bytes an n-gram.
func (m *Model) MarshalBinary() ([]byte, error) {
	out := append(make([]byte, 0, 12*len(m.grams)), binaryVersion, byte(m.order))
	for i := 1; i < len(m.grams); i++ {
		g := m.grams[i]
		head := uint64(i-int(g.prefix)) << 1
		if g.backoff != 0 {
			head |= 1
		}
		out = binary.AppendUvarint(out, head)
		out = binary.AppendVarint(out, int64(g.symbol))
		out = binary.LittleEndian.AppendUint32(out, math.Float32bits(g.logProb))
		if g.backoff != 0 {
			out = binary.LittleEndian.AppendUint32(out, math.Float32bits(g.backoff))
		}
	}
	return out, nil
}

// UnmarshalBinary replaces m by a model that [Model.MarshalBinary] wrote.
func (m *Model) UnmarshalBinary(data []byte) error {
	if len(data) < 2 || data[1] == 0 || data[1] > MaxOrder {
		return errDamaged
	}
	if data[0] != binaryVersion {
		return fmt.Errorf("the n-gram model has format %d, and this release reads format %d", data[0], binaryVersion)
	}
	read := &Model{order: int(data[1]), grams: make([]gram, 1, 1+len(data)/7)}
	lengths := make([]uint8, 1, cap(read.grams))
	for data = data[2:]; len(data) > 0; {
		head, n := binary.Uvarint(data)
		if n <= 0 || head>>1 == 0 || head>>1 > uint64(len(lengths)) {
			return errDamaged
		}
		symbol, k := binary.Varint(data[n:])
		size := 4 + 4*int(head&1)
		if k <= 0 || len(data) < n+k+size {
			return errDamaged
		}
		g, scores := gram{prefix: int32(len(lengths) - int(head>>1)), symbol: int32(symbol)}, data[n+k:]
		g.logProb = math.Float32frombits(binary.LittleEndian.Uint32(scores))
		if size == 8 {
			g.backoff = math.Float32frombits(binary.LittleEndian.Uint32(scores[4:]))
		}
		if int(lengths[g.prefix]) == read.order || !(math.Abs(float64(g.logProb))+math.Abs(float64(g.backoff)) < maxScore) {
			return errDamaged
		}
		read.grams, lengths, data = append(read.grams, g), append(lengths, lengths[g.prefix]+1), scores[size:]
	}
	if !read.link() {
		return errDamaged
	}
	*m = *read.seal()
	return nil
}

// link indexes n-grams that were read, and finds their suffixes. That is quicker for all at once
// than for each in turn, since the misses of the processor's cache then overlap. It reports whether
// the special unigrams come first, each n-gram comes once, and its suffix before it.
func (m *Model) link() bool {
	if len(m.grams) <= len(specials) {
		return false
	}
	for i, symbol := range specials {
		if g := m.grams[1+i]; g.prefix != 0 || g.symbol != symbol {
			return false
		}
	}
	if !m.resize(len(m.grams)) {
		return false
	}
	for i := range m.grams {
		if g := &m.grams[i]; g.prefix != 0 {
			g.suffix = m.find(keyOf(m.grams[g.prefix].suffix, g.symbol)).target
			if g.suffix == 0 || int(g.suffix) >= i {
				return false
			}
		}
	}
	return true
}

// MarshalText returns the binary form in base 64, for models stored in JSON.
func (m *Model) MarshalText() ([]byte, error) {
	data, err := m.MarshalBinary()
	return base64.StdEncoding.AppendEncode(nil, data), err
}

// UnmarshalText is the inverse of [Model.MarshalText].
func (m *Model) UnmarshalText(text []byte) error {
	data, err := base64.StdEncoding.AppendDecode(nil, text)
	if err != nil {
		return errDamaged
	}
	return m.UnmarshalBinary(data)
}
