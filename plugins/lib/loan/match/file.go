package match

import (
	"encoding/binary"
	"errors"
	"math"

	"github.com/etymon-nlp/etymon/plugins/lib/compact"
	"github.com/etymon-nlp/etymon/plugins/lib/loan/channel"
)

// A header is the small part of a stored donor. The entries and candidates follow
// in binary, since they are read again after every new label.
type header struct {
	Adaptation
	Stated []Change
	Pairs  []Pair
}

func (c *Candidate) numbers() [8]*float32 {
	return [8]*float32{&c.Ratios[Speech], &c.Ratios[Print], &c.Plain, &c.Weight, &c.Meant, &c.Agreement, &c.Relatedness, &c.Foreign}
}

// Encode returns the donor as bytes.
func (d *Donor) Encode() ([]byte, error) {
	head, err := compact.Marshal(header{d.Adaptation, d.Stated, d.Pairs})
	var out []byte
	count := func(n int) { out = binary.AppendUvarint(out, uint64(n)) }
	text := func(s string) { out = appendText(out, s) }
	number := func(x float32) { out = binary.LittleEndian.AppendUint32(out, math.Float32bits(x)) }
	text(string(head))
	count(len(d.Entries))
	for _, e := range d.Entries {
		text(e.Word)
		text(e.Gloss)
		count(e.Count)
		count(int(e.flags()))
	}
	count(len(d.Words))
	for _, m := range d.Words {
		number(m.Synonyms)
		number(m.Respelt)
		count(len(m.Candidates))
		for _, c := range m.Candidates {
			count(int(c.Entry))
			for _, form := range c.Forms {
				text(string(form))
			}
			for _, x := range c.numbers() {
				number(*x)
			}
		}
	}
	return out, err
}

// ErrDamaged is the error of bytes that are not what [Donor.Encode] wrote for this list.
var ErrDamaged = errors.New("these are not the matches of these words")

// A decoder yields zeros once its bytes have run out.
type decoder struct {
	rest   []byte
	failed bool
}

func (r *decoder) number() float32 {
	if len(r.rest) < 4 {
		r.failed = true
		return 0
	}
	x := math.Float32frombits(binary.LittleEndian.Uint32(r.rest))
	r.rest = r.rest[4:]
	return x
}

// below reads a whole number that is less than limit.
func (r *decoder) below(limit int) int {
	n, size := binary.Uvarint(r.rest)
	if size <= 0 || n >= uint64(limit) {
		r.failed, r.rest = true, nil
		return 0
	}
	r.rest = r.rest[size:]
	return int(n)
}

// length reads the number of some items, each of which takes at least a byte.
func (r *decoder) length() int {
	n := r.below(len(r.rest))
	return min(n, len(r.rest))
}

func (r *decoder) bytes() []byte {
	n := r.length()
	content := r.rest[:n]
	r.rest = r.rest[n:]
	return content
}

func (r *decoder) text() string { return string(r.bytes()) }

// Decode reads the matches of a list.
func Decode(content []byte, l *List) (*Donor, error) {
	r := decoder{rest: content}
	var h header
	if compact.Unmarshal(r.bytes(), &h) != nil || !h.Fits() {
		return nil, ErrDamaged
	}
	d := &Donor{Adaptation: h.Adaptation, Stated: h.Stated, Pairs: h.Pairs, Entries: make([]Entry, r.length())}
	for i := range d.Entries {
		d.Entries[i] = Entry{Word: r.text(), Gloss: r.text(), Count: r.below(math.MaxInt)}.withFlags(uint8(r.below(math.MaxUint8)))
	}
	d.Words = make([]Matches, r.length())
	for i := range d.Words {
		m := Matches{Synonyms: r.number(), Respelt: r.number(), Candidates: make([]Candidate, r.below(maxCandidates+1))}
		for c := range m.Candidates {
			candidate := &m.Candidates[c]
			candidate.Entry = int32(r.below(len(d.Entries)))
			for medium := range candidate.Forms {
				candidate.Forms[medium] = channel.Coded(r.text())
				r.failed = r.failed || !d.Alphabets[medium].Holds(candidate.Forms[medium])
			}
			for _, x := range candidate.numbers() {
				*x = r.number()
			}
		}
		d.Words[i] = m
	}
	if r.failed || len(d.Words) != len(l.Words) {
		return nil, ErrDamaged
	}
	return d, nil
}

// Fits reports whether an adaptation that was read from a file is whole.
func (a *Adaptation) Fits() bool {
	return a.Respelt != nil && a.Counts[Speech] != nil && a.Share > 0 && a.Share < 1 &&
		max(len(a.Alphabets[Speech]), len(a.Alphabets[Print])) <= channel.MaxSegments
}

// Pruned returns the adaptation without what single words taught.
func (a Adaptation) Pruned() Adaptation {
	for medium := range a.media() {
		a.Counts[medium] = a.Counts[medium].Pruned()
	}
	return a
}
