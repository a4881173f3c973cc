package seq2seq

import (
	"math"
	"slices"
)

// A Phrase is a known translation of the source symbols from From up to To.
//
// A target may not end until it has every phrase (Hokamp and Liu 2017). The model
// chooses their order and what stands between them. As in Arthur et al. (2016), the
// phrases make a second distribution, which is mixed with the model's:
//
//	p(begin j) = bias · q(j) + (1 − bias) · p(first symbol of j)
//	q(j) = (1 − monotone) · a(j) / Σ a(k) + monotone · [j is next in the source]
//
// where a is the attention on a phrase's source, and k runs over those not yet begun.
type Phrase struct {
	From, To int
	Symbols  []int32 // at least one
}

// monotone is the weight of the source's order against attention.
const monotone = 0.5

// require takes phrases in the order of the source.
func (b *beam) require(phrases []Phrase, bias, maxRatio float64) {
	b.bias, b.longest = bias, int(maxRatio*float64(b.source))
	for i, phrase := range phrases {
		b.open[0].owed = append(b.open[0].owed, &phrases[i])
		b.spare += len(phrase.Symbols)
	}
}

// beginPhrases offers each phrase that is owed. It takes those of one symbol out of
// the model's scores, so that writing the symbol always counts as the phrase.
func (b *beam) beginPhrases(child node, scores []float32, total float32, attention []float32) {
	owed := child.parent.owed
	weights, sum := make([]float64, len(owed)), 0.0
	for i, phrase := range owed {
		weights[i] = math.SmallestNonzeroFloat32
		for _, a := range attention[phrase.From:phrase.To] {
			weights[i] += float64(a)
		}
		sum += weights[i]
	}
	next := max(slices.IndexFunc(owed, func(p *Phrase) bool { return p.From >= int(child.parent.reached) }), 0)
	for i, phrase := range owed {
		share := (1 - monotone) * weights[i] / sum
		if i == next {
			share += monotone
		}
		child.reached = int32(phrase.To)
		p := b.bias*share + (1-b.bias)*math.Exp(float64(scores[phrase.Symbols[0]]-total))
		child.logProb = child.parent.logProb + float32(math.Log(p))
		if b.admits(child.logProb) {
			child.symbol, child.rest, child.owed = phrase.Symbols[0], phrase.Symbols[1:], slices.Concat(owed[:i], owed[i+1:])
			b.insert(child)
		}
	}
	for _, phrase := range owed {
		if len(phrase.Symbols) == 1 {
			scores[phrase.Symbols[0]] = float32(math.Inf(-1))
		}
	}
}

// isFull reports whether the phrases that are owed leave the model no room for symbols of its own.
func (b *beam) isFull(parent *node, step int) bool {
	for _, phrase := range parent.owed {
		step += len(phrase.Symbols)
	}
	return step >= b.longest
}

// continuePhrase charges the next symbol the mean of those so far, so that long
// phrases are neither favoured nor avoided.
func (b *beam) continuePhrase(child node, step int) {
	parent := child.parent
	child.symbol, child.rest, child.logProb = parent.rest[0], parent.rest[1:], parent.logProb*float32(step+1)/float32(step)
	if b.admits(child.logProb) {
		b.insert(child)
	}
}
