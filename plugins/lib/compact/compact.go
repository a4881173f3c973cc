// Package compact stores large models as CBOR (RFC 8949), which is read several times as fast
// as JSON. Fields are named by their json tags, and equal values give equal bytes.
package compact

import (
	"encoding/binary"
	"errors"
	"math"
	"os"
	"slices"

	"github.com/fxamacker/cbor/v2"
)

// Constant options cannot be wrong. As in JSON, every number is finite.
var (
	encoder, _ = cbor.EncOptions{Sort: cbor.SortBytewiseLexical, NaNConvert: cbor.NaNConvertReject, InfConvert: cbor.InfConvertReject, ShortestFloat: cbor.ShortestFloat16}.EncMode()
	decoder, _ = cbor.DecOptions{MaxArrayElements: math.MaxInt32, MaxMapPairs: math.MaxInt32, NaN: cbor.NaNDecodeForbidden, Inf: cbor.InfDecodeForbidden}.DecMode()
)

// Marshal returns a value as bytes.
func Marshal(value any) ([]byte, error) { return encoder.Marshal(value) }

// WriteFile stores a value.
func WriteFile(path string, value any) error {
	content, err := Marshal(value)
	if err != nil {
		return err
	}
	return os.WriteFile(path, content, 0o666)
}

// Unmarshal is the inverse of [Marshal].
func Unmarshal(content []byte, into any) error { return decoder.Unmarshal(content, into) }

// Floats are stored as one string of bytes, which is read many times as fast as an array.
type Floats []float32

// MarshalBinary implements [encoding.BinaryMarshaler].
func (f Floats) MarshalBinary() ([]byte, error) {
	return binary.Append(nil, binary.LittleEndian, []float32(f))
}

// UnmarshalBinary implements [encoding.BinaryUnmarshaler].
func (f *Floats) UnmarshalBinary(content []byte) error {
	*f = make(Floats, len(content)/4)
	_, err := binary.Decode(content, binary.LittleEndian, []float32(*f))
	if slices.ContainsFunc(*f, func(x float32) bool { return !(math.Abs(float64(x)) <= math.MaxFloat32) }) {
		return errors.New("a number is not finite")
	}
	return err
}
