package langproxy

import (
	"encoding/binary"
	"strings"

	"github.com/etymon-nlp/etymon/sdk/lang"
)

// packedReadings is a batch of readings as it travels. Unpacking it takes a few
// allocations; one for each segment would cost more than reading the words did.
type packedReadings struct {
	// Text is all the strings, end to end.
	Text string
	// Lengths has that of each string and list, as varints.
	Lengths                         []byte
	Words, Pronunciations, Segments int
	// Transcribed has the places of the readings that are.
	Transcribed []int
}

func pack(readings []lang.Reading) packedReadings {
	const usualText, usualLengths = 64, 24 // bytes a word
	p := packedReadings{Words: len(readings), Lengths: make([]byte, 0, usualLengths*len(readings))}
	var text strings.Builder
	text.Grow(usualText * len(readings))
	length := func(n int) { p.Lengths = binary.AppendUvarint(p.Lengths, uint64(n)) }
	add := func(parts ...string) {
		for _, part := range parts {
			length(len(part))
			text.WriteString(part)
		}
	}
	for i, r := range readings {
		if r.Transcribed {
			p.Transcribed = append(p.Transcribed, i)
		}
		add(r.Normal, r.Standard, r.Roman, r.Script, string(r.Unknown))
		length(len(r.Sounds))
		p.Pronunciations += len(r.Sounds)
		for _, segments := range r.Sounds {
			length(len(segments))
			p.Segments += len(segments)
			add(segments...)
		}
	}
	p.Text = text.String()
	return p
}

func (p packedReadings) unpack() []lang.Reading {
	length := func() int {
		n, size := binary.Uvarint(p.Lengths)
		p.Lengths = p.Lengths[size:]
		return int(n)
	}
	next := func() (s string) {
		n := length()
		s, p.Text = p.Text[:n], p.Text[n:]
		return s
	}
	readings, pronunciations, segments := make([]lang.Reading, p.Words), make([][]string, p.Pronunciations), make([]string, p.Segments)
	for i := range readings {
		r := &readings[i]
		r.Normal, r.Standard, r.Roman, r.Script = next(), next(), next(), next()
		if unknown := next(); unknown != "" {
			r.Unknown = []rune(unknown)
		}
		r.Sounds = take(&pronunciations, length())
		for j := range r.Sounds {
			r.Sounds[j] = take(&segments, length())
			for k := range r.Sounds[j] {
				r.Sounds[j][k] = next()
			}
		}
	}
	for _, i := range p.Transcribed {
		readings[i].Transcribed = true
	}
	return readings
}

// take cuts n elements from the start of a slice. Appending to them copies.
func take[T any](from *[]T, n int) (taken []T) {
	if n > 0 {
		taken, *from = (*from)[:n:n], (*from)[n:]
	}
	return taken
}
