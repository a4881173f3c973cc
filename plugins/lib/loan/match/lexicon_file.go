package match

import (
	"encoding/binary"
	"errors"
	"slices"
	"strings"

	"github.com/etymon-nlp/etymon/plugins/lib/loan/channel"
)

// Encode returns the lexicon as its columns, each after its length.
func (x *Lexicon) Encode() []byte {
	out := appendText(make([]byte, 0, 2*len(x.text)+64*x.Len()), x.text)
	out = appendColumn(out, x.bounds)
	out = appendColumn(out, x.counts)
	out = appendColumn(out, x.flags)
	out = appendColumn(out, x.weights)
	for medium, s := range x.sources {
		out = appendText(out, strings.Join(x.Alphabets[medium], "\n"))
		out = appendText(out, string(s.Codes))
		out = appendColumn(out, s.Bounds)
		out = appendColumn(out, s.Weights)
		out = appendColumn(out, s.Entries)
	}
	return out
}

// DecodeLexicon reads what [Lexicon.Encode] wrote.
func DecodeLexicon(content []byte) (*Lexicon, error) {
	r := &decoder{rest: content}
	x := &Lexicon{text: string(r.bytes()), bounds: column[uint32](r), counts: column[int64](r), flags: column[uint8](r), weights: column[float32](r)}
	n := x.Len()
	whole := n > 0 && len(x.counts) == n && len(x.flags) == n && parts(x.bounds, 2*n, len(x.text))
	for medium := range x.sources {
		if alphabet := string(r.bytes()); alphabet != "" {
			x.Alphabets[medium] = strings.Split(alphabet, "\n")
		}
		x.sources[medium] = channel.Sources{Codes: channel.Coded(r.bytes()), Bounds: column[uint32](r), Weights: column[float32](r), Entries: column[int32](r)}
		whole = whole && (medium == Print && x.Alphabets[medium] == nil || x.fits(medium))
	}
	if r.failed || !whole {
		return nil, errors.New("is not the index of a lexicon, or is damaged")
	}
	x.index()
	return x, nil
}

// fits reports whether the columns of a medium agree, and give every entry a form.
func (x *Lexicon) fits(medium int) bool {
	s, last := &x.sources[medium], int32(-1)
	for _, entry := range s.Entries {
		if entry < 0 || entry != last && entry != last+1 {
			return false
		}
		last = entry
	}
	return int(last) == x.Len()-1 && len(s.Weights) == len(s.Entries) && parts(s.Bounds, len(s.Entries), len(s.Codes)) &&
		len(x.Alphabets[medium]) <= channel.MaxSegments && x.Alphabets[medium].Holds(s.Codes)
}

// parts reports whether bounds part a text of some length into n.
func parts(bounds []uint32, n, length int) bool {
	return len(bounds) == n+1 && slices.IsSorted(bounds) && int(bounds[n]) == length
}

type number interface {
	uint8 | int32 | uint32 | int64 | float32
}

func appendText(out []byte, text string) []byte {
	return append(binary.AppendUvarint(out, uint64(len(text))), text...)
}

func appendColumn[T number](out []byte, values []T) []byte {
	out, _ = binary.Append(binary.AppendUvarint(out, uint64(binary.Size(values))), binary.LittleEndian, values) // numbers have a size
	return out
}

func column[T number](r *decoder) []T {
	content := r.bytes()
	values := make([]T, len(content)/binary.Size(T(0)))
	_, _ = binary.Decode(content, binary.LittleEndian, values) // they fit, by their number
	return values
}
