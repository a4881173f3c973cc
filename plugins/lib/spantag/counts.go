package spantag

import "math"

// blocks is the number of runs of sentences that training is cut into. A
// sentence is described by the counts of the other blocks, as new text would be.
const blocks = 10

// A tally counts, by block, the times that something was seen and was a loan.
// The block numbered blocks is that of new text, and stays empty.
type tally [blocks + 1]struct{ seen, loans float32 }

func (t *tally) add(block int, loan bool) {
	t[block].seen++
	t[block].loans += float32(indicator(loan))
}

// without returns the counts outside a block. A nil tally is empty.
func (t *tally) without(block int) (seen, loans float64) {
	if t == nil {
		return 0, 0
	}
	for b, counts := range t {
		if b != block {
			seen, loans = seen+float64(counts.seen), loans+float64(counts.loans)
		}
	}
	return seen, loans
}

// rate is the share of loans outside a block, or NaN with nothing to go by.
func (t *tally) rate(block int) float64 {
	seen, loans := t.without(block)
	if seen == 0 {
		return math.NaN()
	}
	return (loans + 0.25) / (seen + 0.5)
}

// A stemStats is what the sentences show of one stem.
type stemStats struct {
	// Its labelled tokens, in small letters and with capitals.
	small, capital tally
	// Whether a loan came next, and came before.
	next, previous tally
	classes        []float64
	// Its tokens in training and in the text of training, labelled or not.
	capitals
}

// capitals counts tokens, those that look like names, and those before a capital.
type capitals struct{ tokens, named, beforeName float64 }

func (c *capitals) add(v view, i int) {
	c.tokens++
	c.named += indicator(v.named(i))
	c.beforeName += indicator(v.shape(i+1) >= title)
}

// capitalsAt returns the counts of the stem at i. One that the tagger has never
// met has only this token, so that no other sentence bears on it.
func (d *extractor) capitalsAt(v view, i int) capitals {
	c := d.records[v.Words[i]].capitals
	if c.tokens == 0 {
		c.add(v, i)
	}
	return c
}

// countStems returns the record of each word's stem.
func countStems(c *Corpus, shapes []shape, blockOf []int) []*stemStats {
	byStem := map[string]*stemStats{}
	records := make([]*stemStats, len(c.Words))
	for i, w := range c.Words {
		if byStem[w.Stem] == nil {
			byStem[w.Stem] = &stemStats{classes: make([]float64, len(c.Types)+1)}
		}
		records[i] = byStem[w.Stem]
	}
	for n, s := range c.Train {
		if s.Generated {
			continue
		}
		v, block := view{s, shapes}, blockOf[n]
		for i, word := range s.Words {
			r := records[word]
			if label := s.Labels[i]; label != Unlabelled {
				r.labelled(v.named(i)).add(block, label != Outside)
				r.classes[label.Class()]++
			}
			r.next.add(block, i+1 < len(s.Words) && s.Labels[i+1] > Outside)
			r.previous.add(block, i > 0 && s.Labels[i-1] > Outside)
		}
	}
	for _, sentences := range [][]Sentence{c.Train, c.Text} {
		for _, s := range sentences {
			if s.Generated {
				continue
			}
			v := view{s, shapes}
			for i, word := range s.Words {
				records[word].add(v, i)
			}
		}
	}
	return records
}

func (r *stemStats) labelled(named bool) *tally {
	if named {
		return &r.capital
	}
	return &r.small
}

// blocks returns the block of each training sentence. Generated sentences are
// not counted, and are spread over all blocks.
func (c *Corpus) blocks() []int {
	var written []int
	blockOf := make([]int, len(c.Train))
	for n, s := range c.Train {
		blockOf[n] = n % blocks
		if !s.Generated {
			written = append(written, n)
		}
	}
	for place, n := range written {
		blockOf[n] = place * blocks / len(written)
	}
	return blockOf
}

// A view is a sentence with the shapes of the vocabulary.
type view struct {
	Sentence
	shapes []shape
}

func (v view) shape(i int) shape {
	if i < 0 || i >= len(v.Words) {
		return edge
	}
	return v.shapes[v.Words[i]]
}

// opens reports whether a capital at i would be expected of any word.
func (v view) opens(i int) bool {
	for i--; v.shape(i) == quote || v.shape(i) == bracket || v.shape(i) == hyphen; i-- {
	}
	return v.shape(i) == edge || v.shape(i) == stop
}

// named reports whether the token at i has capitals that its place does not explain.
func (v view) named(i int) bool {
	return v.shape(i) == upper || v.shape(i) == title && !v.opens(i)
}

// quotation returns the tokens between the quotation marks that enclose a span.
// It cannot tell a mark that opens from one that closes.
func (v view) quotation(span Span) (inner Span, ok bool) {
	const reach = 12
	inner = span
	for v.shape(inner.Start-1) > quote && span.Start-inner.Start < reach {
		inner.Start--
	}
	for v.shape(inner.End) > quote && inner.End-span.End < reach {
		inner.End++
	}
	return inner, v.shape(inner.Start-1) == quote && v.shape(inner.End) == quote
}
