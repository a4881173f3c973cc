// Package compact stores large models as CBOR (RFC 8949), which is read several times as fast
// as JSON. Fields are named by their json tags, and equal values give equal bytes.
package compact

import (
	"math"

	"github.com/fxamacker/cbor/v2"
)

// Constant options cannot be wrong. As in JSON, every number is finite.
var (
	encoding, _ = cbor.EncOptions{Sort: cbor.SortBytewiseLexical, NaNConvert: cbor.NaNConvertReject, InfConvert: cbor.InfConvertReject, ShortestFloat: cbor.ShortestFloat16}.EncMode()
	decoding, _ = cbor.DecOptions{MaxArrayElements: math.MaxInt32, MaxMapPairs: math.MaxInt32, NaN: cbor.NaNDecodeForbidden, Inf: cbor.InfDecodeForbidden}.DecMode()
)

// Marshal returns a value as bytes.
func Marshal(value any) ([]byte, error) { return encoding.Marshal(value) }

// Unmarshal is the inverse of [Marshal].
func Unmarshal(content []byte, into any) error { return decoding.Unmarshal(content, into) }
