package ngram

import "math"

// MaxOrder is the length of the longest n-gram that a model may hold.
const MaxOrder = 32

// Options control [Train]. The zero value is a 5-gram model.
type Options struct {
	// Order is the length of the longest n-grams, at most [MaxOrder].
	Order int
	// Weights, if not nil, gives each sequence a count, which may be a fraction.
	// Sequences of weight 0 are left out, which makes folds cheap.
	Weights []float64
	// Vocabulary is how many symbols there are, seen or not. Models whose scores
	// are compared should share it. It is at least the number seen plus two, for
	// End and Unknown.
	Vocabulary int
	// Smoothing scales the estimated discounts; 0 means 1. Up to about 1.2 often
	// suits lists of distinct words better than the estimate.
	Smoothing float64
}

// Train estimates an interpolated modified Kneser-Ney model (Chen and Goodman
// 1998) in time linear in the number of symbols. It accepts any amount of data,
// none included: where counts of counts are too few, discounts are fixed.
func Train(sequences [][]int32, options Options) *Model {
	if options.Order <= 0 {
		options.Order = 5
	}
	if options.Smoothing == 0 {
		options.Smoothing = 1
	}
	m := newModel(min(options.Order, MaxOrder), len(sequences))
	counts := m.count(sequences, options.Weights)
	m.estimate(counts, options)
	return m.seal()
}

// count adds the n-grams of the sequences and returns their Kneser-Ney counts:
// occurrences for those that cannot grow leftwards, else distinct left contexts.
func (m *Model) count(sequences [][]int32, weights []float64) []float32 {
	var counts []float32
	for i, sequence := range sequences {
		weight := float32(1)
		if weights != nil {
			weight = float32(weights[i])
		}
		if weight <= 0 {
			continue
		}
		last, length := int32(beginGram), 1
		for j := 0; j <= len(sequence); j++ {
			symbol := End
			if j < len(sequence) {
				symbol = sequence[j]
			}
			if length == m.order {
				last = m.grams[last].suffix
			} else {
				length++
			}
			last = m.extend(last, symbol)
			for len(counts) < len(m.grams) {
				counts = append(counts, 0)
			}
			counts[last] += weight
		}
	}
	counts = append(counts, make([]float32, len(m.grams)-len(counts))...)
	for i := len(m.grams) - 1; i > 0; i-- {
		counts[m.grams[i].suffix] += min(counts[i], 1)
	}
	return counts
}

// discounts holds what is taken from counts of 0, 1, 2, and 3 or more.
type discounts [4]float32

// of interpolates between whole counts, so that fractions are discounted too.
func (d *discounts) of(count float32) float32 {
	if count >= 3 {
		return d[3]
	}
	whole := int(count)
	return d[whole] + (count-float32(whole))*(d[whole+1]-d[whole])
}

// estimateDiscounts applies Chen and Goodman's equation 26 to n, the numbers of
// n-grams seen 1 to 4 times.
func estimateDiscounts(n [5]float64, scale float64) discounts {
	d := discounts{0, 0.5, 1, 1.5}
	y := n[1] / (n[1] + 2*n[2])
	for k := 1; k <= 3; k++ {
		value := float64(d[k])
		if n[1] > 0 && n[2] > 0 && n[k] > 0 && n[k+1] > 0 {
			if estimate := float64(k) - float64(k+1)*y*n[k+1]/n[k]; estimate > 0 {
				value = estimate
			}
		}
		d[k] = float32(min(value*scale, float64(k)))
	}
	return d
}

func (m *Model) estimate(counts []float32, options Options) {
	lengths := m.lengths()
	countsOfCounts := make([][5]float64, m.order+1)
	unigrams := -1 // begin is never predicted
	for i := 1; i < len(m.grams); i++ {
		if c := int(counts[i] + 0.5); c <= 4 {
			countsOfCounts[lengths[i]][c]++
		}
		if lengths[i] == 1 {
			unigrams++
		}
	}
	byLength := make([]discounts, m.order+1)
	for length, n := range countsOfCounts {
		byLength[length] = estimateDiscounts(n, options.Smoothing)
	}

	type context struct{ total, freed float64 }
	contexts := make([]context, len(m.grams))
	for i := 1; i < len(m.grams); i++ {
		c := &contexts[m.grams[i].prefix]
		c.total += float64(counts[i])
		c.freed += float64(byLength[lengths[i]].of(counts[i]))
	}
	if contexts[0].total == 0 {
		contexts[0] = context{1, 1}
	}

	probs := make([]float64, len(m.grams))
	probs[0] = 1 / float64(max(options.Vocabulary, unigrams))
	for i := 1; i < len(m.grams); i++ {
		g := &m.grams[i]
		c := contexts[g.prefix]
		kept := float64(counts[i] - byLength[lengths[i]].of(counts[i]))
		probs[i] = (kept + c.freed*probs[g.suffix]) / c.total
		g.logProb = float32(math.Log(probs[i]))
		if own := contexts[i]; own.total > 0 {
			g.backoff = float32(math.Log(own.freed / own.total))
		}
	}
	m.grams[beginGram].logProb = impossible
}
