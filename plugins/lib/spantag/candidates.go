package spantag

import (
	"cmp"
	"math"
	"slices"
)

// An extractor proposes the spans that may be loans, and gives their features.
type extractor struct {
	*Corpus
	// By word:
	shapes  []shape
	lexemes []*lexeme
	records []*stemStats
	joiners []bool // no word, but seen within a span, as a hyphen is

	blockOf   []int // by training sentence
	longest   int
	sentences int // of training
}

func newExtractor(c *Corpus, lexemes []*lexeme) *extractor {
	const longestSpan = 8
	d := &extractor{Corpus: c, lexemes: lexemes, sentences: len(c.Train), shapes: c.shapes(), joiners: make([]bool, len(c.Words))}
	d.blockOf = c.blocks()
	d.records = countStems(c, d.shapes, d.blockOf)
	for _, s := range c.Train {
		for _, span := range Spans(s.Labels) {
			d.longest = max(d.longest, min(span.End-span.Start, longestSpan))
			for _, word := range s.Words[span.Start:span.End] {
				d.joiners[word] = true
			}
		}
	}
	return d
}

// odds returns the log-odds that the token at i is a loan, by its spelling alone.
func (d *extractor) odds(s Sentence, i int) float64 {
	if i < 0 || i >= len(s.Words) || d.lexemes[s.Words[i]] == nil {
		return math.NaN()
	}
	native := min(max(d.lexemes[s.Words[i]].classes[0], 1e-6), 1-1e-6)
	return math.Log((1 - native) / native)
}

// candidates returns the spans with a word that looks borrowed, and whose first
// and last words might be, unless quotation marks set them off.
func (d *extractor) candidates(s Sentence, block int) []Span {
	const possible, likely = -7, -4 // log-odds
	v := view{s, d.shapes}
	odds := make([]float64, len(s.Words))
	for i, word := range s.Words {
		odds[i] = d.odds(s, i)
		if d.records[word].labelled(v.named(i)).rate(block) > 0.3 {
			odds[i] = max(odds[i], 0)
		}
		if d.isShared(word, block) {
			odds[i] = max(odds[i], (possible+likely)/2)
		}
	}
	var spans []Span
	for start := range s.Words {
		if !d.Words[s.Words[start]].Lexical {
			continue
		}
		promising := false
		for end := start + 1; end <= min(start+d.longest, len(s.Words)); end++ {
			if last := s.Words[end-1]; !d.Words[last].Lexical {
				if d.joiners[last] {
					continue
				}
				break
			}
			promising = promising || odds[end-1] > likely
			quoted := v.shape(start-1) == quote && v.shape(end) == quote
			if promising && (quoted || odds[start] > possible && odds[end-1] > possible) {
				spans = append(spans, Span{Start: start, End: end})
			}
			if v.shape(start-1) != quote && end-start > 1 && odds[end-1] < possible && odds[end-2] < possible {
				break
			}
		}
	}
	return spans
}

// isShared reports whether a word is a donor's too, and is no function word of
// the recipient, which would have been seen more often.
func (d *extractor) isShared(word int32, block int) bool {
	const sentencesPerUse = 100
	l := d.lexemes[word]
	if l == nil || !l.inDonor {
		return false
	}
	seen, _ := d.records[word].next.without(block)
	return seen*sentencesPerUse <= float64(d.sentences)
}

// offset is the log-odds of a span before the trees correct them: half the
// mean of its words', by their spelling and their labels elsewhere, and less for
// a longer span. It decides when there are too few examples to grow trees.
func (d *extractor) offset(s Sentence, span Span, block int, masked bool) float64 {
	const bound = 5
	v := view{s, d.shapes}
	sum, words := 0.0, 0.0
	for i := span.Start; i < span.End; i++ {
		if l := d.lexemes[s.Words[i]]; l != nil {
			seen, loans := d.records[s.Words[i]].labelled(v.named(i)).without(block)
			if masked {
				seen, loans = 0, 0
			}
			odds := math.Log((loans + (1-l.classes[0])/2) / (seen - loans + l.classes[0]/2))
			sum, words = sum+min(max(odds, -bound), bound), words+1
		}
	}
	return sum/words/2 - (words - 1)
}

// A row is the features of a span. NaN is a value that is not known.
type row []float32

func (r *row) add(values ...float64) {
	for _, value := range values {
		*r = append(*r, float32(value))
	}
}

// addRange adds the least, the greatest and the mean of the values that are known.
func (r *row) addRange(words []int, value func(i int) float64) {
	least, most, sum, n := math.Inf(1), math.Inf(-1), 0.0, 0.0
	for _, i := range words {
		if x := value(i); !math.IsNaN(x) {
			least, most, sum, n = min(least, x), max(most, x), sum+x, n+1
		}
	}
	if n == 0 {
		least, most = math.NaN(), math.NaN()
	}
	r.add(least, most, sum/n)
}

// describe gives a span's features. If masked, it hides the labels that its
// words have elsewhere, so that the classifier also learns to judge new words.
func (d *extractor) describe(s Sentence, span Span, block int, masked bool) row {
	v := view{s, d.shapes}
	var words []int
	for i := span.Start; i < span.End; i++ {
		if d.Words[s.Words[i]].Lexical {
			words = append(words, i)
		}
	}
	r := make(row, 0, 112)
	r.add(float64(len(words)), float64(span.End-span.Start-len(words)))
	d.describeWords(&r, v, words, block, masked)
	d.describeNeighbour(&r, v, span.Start-1, -1, block)
	d.describeNeighbour(&r, v, span.End, 1, block)
	d.describeSetting(&r, v, span)
	d.describeDonorFit(&r, v, span, words, block)
	return r
}

func (d *extractor) describeWords(r *row, v view, words []int, block int, masked bool) {
	record := func(i int) *stemStats { return d.records[v.Words[i]] }
	recalled := func(t *tally) float64 {
		if masked {
			return math.NaN()
		}
		return t.rate(block)
	}
	first, last := words[0], words[len(words)-1]
	r.add(d.odds(v.Sentence, first), d.odds(v.Sentence, last), float64(v.shape(first)), float64(v.shape(last)), indicator(v.opens(first)))
	r.addRange(words, func(i int) float64 { return d.odds(v.Sentence, i) })
	r.addRange(words, func(i int) float64 { return recalled(record(i).labelled(v.named(i))) })
	r.addRange(words, func(i int) float64 { return recalled(&record(i).small) })
	r.addRange(words, func(i int) float64 { return indicator(v.named(i)) })
	r.addRange(words, func(i int) float64 {
		c := d.capitalsAt(v, i)
		return c.named / c.tokens
	})
	r.addRange(words, func(i int) float64 { return float64(len(d.lexemes[v.Words[i]].stem)) })
	r.addRange(words, func(i int) float64 {
		seen, _ := record(i).next.without(block)
		return seen
	})
	weakest := slices.MinFunc(words, func(a, b int) int { return cmp.Compare(d.odds(v.Sentence, a), d.odds(v.Sentence, b)) })
	r.add(d.lexemes[v.Words[weakest]].measures...)
}

// describeNeighbour describes the token at i, and the next word beyond it.
func (d *extractor) describeNeighbour(r *row, v view, i, step, block int) {
	shape := v.shape(i)
	r.add(float64(shape), indicator(shape == quote), indicator(shape == hyphen), d.odds(v.Sentence, i))
	r.add(float64(v.shape(i+step)), d.odds(v.Sentence, i+step))
	joined := i
	if shape == hyphen {
		joined += step
	}
	r.add(d.odds(v.Sentence, joined))
	if shape == quote {
		i += step
	}
	if v.shape(i) == edge {
		r.add(math.NaN(), math.NaN(), math.NaN(), math.NaN())
		return
	}
	record := d.records[v.Words[i]]
	facing := &record.next
	if step > 0 {
		facing = &record.previous
	}
	seen, loans := facing.without(block)
	c := d.capitalsAt(v, i)
	r.add(seen, (loans+0.2)/(seen+30), record.small.rate(block), (c.beforeName+1)/(c.tokens+10))
}

// describeSetting tells a loan from a title or a foreign quotation around it.
func (d *extractor) describeSetting(r *row, v view, span Span) {
	const window = 4
	if inner, ok := v.quotation(span); ok {
		r.add(float64(inner.End-inner.Start-(span.End-span.Start)), float64(v.shape(inner.Start)))
	} else {
		r.add(math.NaN(), math.NaN())
	}
	foreign, names := 0.0, 0.0
	for i := span.Start - window; i < span.End+window; i++ {
		if i < span.Start || i >= span.End {
			foreign += indicator(d.odds(v.Sentence, i) > -2)
			names += indicator(v.shape(i) >= title)
		}
	}
	r.add(foreign, names, d.foreignRun(v, span.Start-1, -1)+d.foreignRun(v, span.End, 1))
}

// describeDonorFit tells where a loan ends when a word at its edge could be native.
func (d *extractor) describeDonorFit(r *row, v view, span Span, words []int, block int) {
	fit := func(i int) float64 {
		if v.shape(i) < lower {
			return math.NaN()
		}
		return d.lexemes[v.Words[i]].donorFit
	}
	r.addRange(words, fit)
	r.addRange(words, func(i int) float64 { return indicator(d.lexemes[v.Words[i]].inDonor) })
	for _, i := range []int{span.Start - 1, span.Start, span.End - 1, span.End} {
		r.add(fit(i), indicator(v.shape(i) >= lower && d.isShared(v.Words[i], block)))
	}
	r.add(indicator(v.shape(span.Start-1) == quote) + indicator(v.shape(span.End) == quote))
}

// foreignRun returns how much foreign text goes on from i without a break.
func (d *extractor) foreignRun(v view, i, step int) float64 {
	const reach = 10
	run, weight := 0.0, 1.0
	for n := 0; n < reach && v.shape(i) > quote; n, i = n+1, i+step {
		if odds := d.odds(v.Sentence, i); odds > -3 {
			run += weight * min((odds+3)/3, 1)
		} else {
			weight /= 2
		}
	}
	return run
}

// kind returns the likeliest type of a span, given that it is a loan.
func (d *extractor) kind(s Sentence, span Span) int {
	scores := make([]float64, len(d.Types))
	for _, word := range s.Words[span.Start:span.End] {
		if l := d.lexemes[word]; l != nil {
			loan := max(1-l.classes[0], 1e-9)
			for kind := range scores {
				scores[kind] += math.Log(d.records[word].classes[kind+1] + l.classes[kind+1]/loan + 1e-3)
			}
		}
	}
	return slices.Index(scores, slices.Max(scores))
}
