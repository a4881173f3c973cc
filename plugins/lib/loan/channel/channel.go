// Package channel gives the probability that a donor's word comes out as a word of
// the recipient, relative to the probability of that word by chance.
//
// A loan is a native prefix, the etymon rewritten, and a native suffix. Each of the
// etymon's segments has two slots: what it becomes, and what is added after it. A
// slot writes one segment or none, with a probability that depends on the classes
// of the neighbours:
//
//	P(word | etymon) = Σ P(prefix) P(suffix) Π P(outcome | slot, left, segment, right)
//
// The sum is over all alignments, as in Ristad and Yianilos (1998). Unlike their
// model, a slot cannot repeat, so that an added vowel can be certain: Hawaiian
// follows every consonant with one.
package channel

import (
	"math"
	"slices"

	"github.com/etymon-nlp/etymon/plugins/lib/loglinear"
)

// The slots of a segment.
const (
	becomes = iota
	follows
	slots
)

// contexts is the number of settings that one segment can be in.
const contexts = int(kinds) * rightClasses

// A Channel is a donor's and a recipient's alphabet, and what is expected of the
// pair before any loan has been seen. It is safe for concurrent use.
type Channel struct {
	Recipient *Recipient
	Donor     Alphabet

	sounds *phonotactics
	right  []uint8   // the class of each donor segment, as a right neighbour
	prior  []float32 // by context, slot and outcome
}

// New returns the channel between two alphabets.
func New(recipient *Recipient, donor Alphabet, substitutions Substitutions) *Channel {
	c := &Channel{Recipient: recipient, Donor: donor, sounds: newPhonotactics(recipient, donor)}
	for _, s := range c.sounds.from[:c.edge()] {
		c.right = append(c.right, rightClass(s.features))
	}
	c.right = append(c.right, edge)
	c.prior = make([]float32, (c.edge()+1)*contexts*slots*recipient.outcomes())
	var features loglinear.Candidate
	scores := make([]float64, recipient.outcomes())
	for r := range len(c.prior) / len(scores) {
		s, row := situationOf(r), c.row(c.prior, r)
		switch right := r / slots % rightClasses; {
		case s.segment == c.edge() && s.slot == becomes:
			row[recipient.nothing()] = 1
		case right > 0 && kindOfRight[right-1] == s.right:
			copy(row, c.row(c.prior, r-slots))
		default:
			for outcome := range scores {
				c.sounds.describe(&features, s, outcome)
				scores[outcome] = substitutions.Score(features)
			}
			loglinear.Softmax(scores)
			for outcome, p := range scores {
				row[outcome] = float32(p)
			}
		}
	}
	return c
}

// edge is the segment that stands before a source. It can only be followed by something.
func (c *Channel) edge() int { return len(c.Donor) + 1 }

// rowOf returns the number of the first slot of a segment between two neighbours.
func rowOf(segment int, left kind, right uint8) int {
	return (segment*contexts + int(left)*rightClasses + int(right)) * slots
}

func situationOf(row int) situation {
	context := row / slots
	return situation{context / contexts, kind(context % contexts / rightClasses), kindOfRight[context%rightClasses], row % slots}
}

func (c *Channel) row(table []float32, r int) []float32 {
	n := c.Recipient.outcomes()
	return table[r*n : (r+1)*n]
}

// appendRows appends the rows of a source's slots, in order.
func (c *Channel) appendRows(rows []int, source Coded) []int {
	segment, left := c.edge(), edge
	for i := 0; i <= len(source); i++ {
		next := c.edge()
		if i < len(source) {
			next = int(source[i])
		}
		first := rowOf(segment, left, c.right[next])
		if i > 0 {
			rows = append(rows, first+becomes)
		}
		rows = append(rows, first+follows)
		segment, left = next, kindOfRight[c.right[segment]]
	}
	return rows
}

// A Model is a channel that has adapted to some loans. It is safe for concurrent use.
type Model struct {
	*Channel
	table              []float32
	prefixes, suffixes map[Coded]float32
	endings            map[Coded]ending
	loans              float32
}

// A grouping pools the counts of rows that are alike in some way. Its weight is
// how many observations the estimate so far is worth beside them.
type grouping struct {
	weight float32
	key    func(c *Channel, row int) int
}

// groupings lead from the habits of all sounds to those of one sound in one setting.
var groupings = []grouping{
	{100, func(c *Channel, row int) int {
		s := situationOf(row)
		return int(c.sounds.from[s.segment].kind*kinds+s.right)*slots + s.slot
	}},
	{20, func(_ *Channel, row int) int { return row/slots/contexts*slots + row%slots }},
	{25, func(_ *Channel, row int) int {
		return (row/slots/contexts*rightClasses+row/slots%rightClasses)*slots + row%slots
	}},
	{40, func(_ *Channel, row int) int { return row/slots/rightClasses*slots + row%slots }},
}

// Model adapts the prior to counts, which may be nil. For each grouping in turn, an
// outcome's probability p is multiplied by (observed + wp) / (expected + wp). If a
// group has one row, that is the posterior mean under a Dirichlet prior of weight w.
func (c *Channel) Model(counts *Counts) *Model {
	if counts == nil || len(counts.Edits) != len(c.prior) {
		return &Model{Channel: c, table: c.prior}
	}
	m := &Model{Channel: c, table: slices.Clone(c.prior), prefixes: counts.Prefixes, suffixes: counts.Suffixes, endings: newEndings(counts.Endings), loans: counts.Loans}
	rows := len(c.prior) / c.Recipient.outcomes()
	totals := make([]float32, rows)
	for r := range totals {
		for _, n := range c.row(counts.Edits, r) {
			totals[r] += n
		}
	}
	observed, expected, seen := make([]float32, len(c.prior)/3), make([]float32, len(c.prior)/3), make([]bool, rows)
	for _, g := range groupings {
		clear(observed)
		clear(expected)
		clear(seen)
		for r, total := range totals {
			if total == 0 {
				continue
			}
			key := g.key(c, r)
			o, e, p := c.row(observed, key), c.row(expected, key), c.row(m.table, r)
			for outcome, n := range c.row(counts.Edits, r) {
				o[outcome] += n
				e[outcome] += total * p[outcome]
			}
			seen[key] = true
		}
		for r := range totals {
			if key := g.key(c, r); seen[key] {
				rescale(c.row(m.table, r), c.row(observed, key), c.row(expected, key), g.weight)
			}
		}
	}
	return m
}

func rescale(row, observed, expected []float32, weight float32) {
	const least = 1e-12 // keeps the ratio defined, and the numbers normal
	for outcome, p := range row {
		p = max(p, least)
		row[outcome] = p * ((observed[outcome] + weight*p) / (expected[outcome] + weight*p))
	}
	normalise(row)
}

// An affix has at most maxAffix segments. Before any loan is seen, one in
// plainStart has no prefix and one in plainEnd no suffix; an affix is as likely as
// it is by chance, and rarer by affixDecay for each further segment. That prior is
// worth affixWeight loans.
const (
	maxAffix             = 6
	plainStart, plainEnd = 0.88, 0.8
	affixDecay           = 0.6
	affixWeight          = 30
)

// A Target is a word under a model, ready to be compared with many sources. Use
// one in each goroutine.
type Target struct {
	model *Model
	word  Word
	// before[j] is the probability of the prefix that ends at j; after[j] is that of the
	// suffix that starts there, over the probability of the word by chance.
	before, after []float64
	rows          []int
	columns       []float64
}

// Aim makes t the target for a word, and keeps its memory.
func (t *Target) Aim(m *Model, w Word) *Target {
	n := len(w.Coded)
	t.model, t.word = m, w
	t.before, t.after = append(t.before[:0], make([]float64, n+1)...), append(t.after[:0], make([]float64, n+1)...)
	estimate := func(counts map[Coded]float32, affix Coded, prior float64) float64 {
		return (float64(counts[affix]) + affixWeight*prior) / (float64(m.loans) + affixWeight)
	}
	whole := w.prefixes[n+1]
	t.before[0], t.after[n] = estimate(m.prefixes, "", plainStart), estimate(m.suffixes, "", plainEnd)/whole
	for length, decay := 1, 1.0; length <= min(maxAffix, n-leastStem); length, decay = length+1, decay*affixDecay {
		t.before[length] = estimate(m.prefixes, w.Coded[:length], (1-plainStart)*(1-affixDecay)*decay*w.prefixes[length])
		t.after[n-length] = estimate(m.suffixes, w.Coded[n-length:], (1-plainEnd)*math.Sqrt(decay)*whole/w.prefixes[n-length]) / whole
	}
	return t
}

// step writes to next the forward probabilities after one more slot. They may be one slice.
func (t *Target) step(next, column []float64, row []float32) {
	word, nothing := t.word.Coded, float64(row[len(row)-1])
	column, next = column[:len(word)+1], next[:len(word)+1]
	for j := len(word); j > 0; j-- {
		next[j] = column[j]*nothing + column[j-1]*float64(row[word[j-1]])
	}
	next[0] = column[0] * nothing
}

// Ratio returns P(word | source) over the probability of the word by chance.
func (t *Target) Ratio(source Coded) float64 {
	t.rows, t.columns = t.model.appendRows(t.rows[:0], source), append(t.columns[:0], t.before...)
	ratio, rest := 0.0, 1.0
	for slot, r := range t.rows {
		if from := endingAt(source, slot); from != "" {
			if e, ok := t.model.endings[from]; ok {
				ratio, rest = ratio+rest*t.finish(t.columns, e), rest*e.rest
			}
		}
		t.step(t.columns, t.columns, t.model.row(t.model.table, r))
	}
	return ratio + rest*dot(t.columns, t.after)
}

func dot(a, b []float64) (sum float64) {
	for j, x := range b {
		sum += a[j] * x
	}
	return sum
}
