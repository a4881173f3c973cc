package seq2seq

import (
	"math"
	"slices"
)

// Constraints make each target hold some phrases (Hokamp and Liu 2017). The model
// chooses their order and what stands between them. A target scores
//
//	Σ over phrases       fit · max(log p(first symbol) − log p₀(first symbol), leastFit) − jump
//	Σ over other symbols log p(symbol) + its bonus
//
// where p₀ is a symbol's share of the training text. A phrase that does not follow the
// one before it in the source makes a jump, of 1 nat plus the distance in phrases. Every
// target has the same phrases, so p₀ hardly bears on the ranking, but it lets the beam
// compare hypotheses that have written different ones.
type Constraints struct {
	// Phrases has for each source the symbols of its phrases, in the source's order.
	// None is empty.
	Phrases [][][]int32
	// Bonus has for each target symbol what it earns, in nats, outside a phrase.
	Bonus []float32
	// Ratio is the expected length of a target over that of its source. The model adds
	// at most one symbol beyond it.
	Ratio float64
}

// These were chosen on development data in ten directions.
const (
	fit, leastFit = 0.5, -3.0
	// window is how many phrases past the first that is owed may be written.
	window = 6
	// lead is by how many symbols of phrases the model's own may run ahead.
	lead = 3
)

// coverage is what a hypothesis has written of its phrases.
type coverage struct {
	owed    []int   // the phrases that are not yet begun
	rest    []int32 // what remains of the last that was
	next    int     // the phrase that follows that one in the source
	symbols int     // in all that are begun
}

// constraint is the part of [Constraints] that bears on one source.
type constraint struct {
	phrases      [][]int32
	bonus, prior []float32
	symbols      int     // in the phrases
	room         float64 // for the model's own symbols
}

func (b *beam) require(c *Constraints, source int, prior []float32) {
	b.constraint = constraint{phrases: c.Phrases[source], bonus: c.Bonus, prior: prior}
	for i, phrase := range b.phrases {
		b.open[0].owed = append(b.open[0].owed, i)
		b.symbols += len(phrase)
	}
	b.room = max(0, c.Ratio*float64(b.source)-float64(b.symbols))
}

// extendConstrained is [beam.extend] for a search with constraints. It changes scores.
func (b *beam) extendConstrained(child node, scores []float32, total float32, step int, edge int32) {
	parent := child.parent
	child.coverage = parent.coverage
	switch {
	case len(parent.rest) > 0:
		child.symbol, child.rest, child.logProb = parent.rest[0], parent.rest[1:], parent.logProb
		b.insert(child)
		return
	case len(parent.owed) > 0:
		b.beginPhrases(child, scores, total)
	case step > 0:
		b.offer(child, parent.logProb-total, edge, scores[edge:edge+1])
	}
	// The room is shared out along the phrases, so that a weak model cannot spend it
	// all on one remembered sentence.
	covered := (float64(parent.symbols) + lead) / (float64(b.symbols) + lead)
	if own := step - parent.symbols; float64(own) > covered*b.room {
		return
	}
	for symbol, bonus := range b.bonus {
		scores[symbol] += bonus
	}
	for _, i := range parent.owed { // or the word would be written twice
		if phrase := b.phrases[i]; len(phrase) == 1 {
			scores[phrase[0]] = float32(math.Inf(-1))
		}
	}
	b.offer(child, parent.logProb-total, 0, scores[:edge])
}

func (b *beam) beginPhrases(child node, scores []float32, total float32) {
	parent := child.parent
	for place, i := range parent.owed {
		if i > parent.owed[0]+window {
			break
		}
		phrase := b.phrases[i]
		gain := fit * max(float64(scores[phrase[0]]-total-b.prior[phrase[0]]), leastFit)
		if i != parent.next {
			gain -= 1 + math.Abs(float64(i-parent.next))
		}
		child.symbol, child.logProb = phrase[0], parent.logProb+float32(gain)
		if b.admits(child.logProb) {
			owed := slices.Concat(parent.owed[:place], parent.owed[place+1:])
			child.coverage = coverage{owed: owed, rest: phrase[1:], next: i + 1, symbols: parent.symbols + len(phrase)}
			b.insert(child)
		}
	}
}
