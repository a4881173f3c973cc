package classify

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/stat/distuv"

	"github.com/etymon-nlp/etymon/plugins/lib/loan/evidence"
	"github.com/etymon-nlp/etymon/plugins/lib/loglinear"
)

// A spread holds the standard deviations, in log-odds, of a shared weight and of an origin's own.
type spread struct{ shared, own float64 }

// How far each kind of weight is expected to lie from 0. The shared bias is nearly
// free here, and is held back afterwards by [Correction.keepShare].
var (
	biasSpread   = spread{5, Env("B1", 1)}
	priorSpread  = spread{Env("P0", 0.3), Env("P1", 0.3)}
	columnSpread = spread{Env("C0", 0.1), Env("C1", 0.1)}
	givenSpread  = spread{1.5, 0.7}
	traitSpread  = spread{Env("T0", 0.15), Env("T1", 0.2)}
	batchSpread  = spread{Env("G0", 0.7), Env("G1", 0.5)}
)

// Correct learns from labels. Freedom multiplies the spread of the weights of columns and traits; 1 is usual.
func Correct(in Case, labels []Label, freedom float64) (*Correction, error) {
	if len(labels) == 0 {
		return &Correction{}, nil
	}
	words, batches := make([]int, len(labels)), 0
	for i, l := range labels {
		words[i], batches = l.Word, max(batches, l.Batch+1)
	}
	c := &Correction{Columns: scales(in.Evidence, in.Typical), Given: scales(in.Given, slices.Concat(in.Typical, words)), Traits: evidence.CommonKeys(words, in.Traits)}
	known := c.width() + len(c.Traits)
	items, itemOf := make([]item, len(labels)), c.items(in)
	for i, l := range labels {
		it := &items[i]
		itemOf(it, l.Word)
		it.places, it.values = append(it.places, int32(known+l.Batch)), append(it.values, 1)
	}
	times := func(s spread, n int, by float64) []spread {
		return slices.Repeat([]spread{{s.shared * by, s.own * by}}, n)
	}
	spreads := slices.Concat([]spread{biasSpread, priorSpread}, times(columnSpread, len(c.Columns), freedom), times(givenSpread, len(c.Given), 1),
		times(traitSpread, len(c.Traits), freedom), times(batchSpread, batches, 1))
	weights, err := fit(items, labels, spreads)
	if err != nil {
		return nil, err
	}
	for _, row := range weights {
		for _, l := range labels { // a word to judge is in no batch, so it gets their mean
			row[0] += row[known+l.Batch] / float64(len(labels))
		}
		c.Weights = append(c.Weights, row[:known])
	}
	c.keepShare(in, words)
	return c, nil
}

// fit finds the weights of greatest posterior probability. The optimiser counts each
// in units of its spread, or of less where the labels pin it down more tightly.
func fit(items []item, labels []Label, spreads []spread) ([][]float64, error) {
	origins, width := len(items[0].offsets), len(spreads)
	units, precision := make([]float64, origins*width), make([]float64, origins*width)
	rowsOf := func(flat []float64) [][]float64 { return slices.Collect(slices.Chunk(flat, width)) }
	curvature := curvatures(items, origins, width)
	for i := range units {
		s := spreads[i%width].own
		if i < width {
			s = spreads[i].shared
		}
		units[i] = 1 / math.Sqrt(1/(s*s)+curvature[i])
		precision[i] = units[i] * units[i] / (s * s)
	}
	flat, slopes, p := make([]float64, len(units)), make([]float64, len(units)), make([]float64, origins)
	weights, gradients := rowsOf(flat), rowsOf(slopes)
	loss := func(x, gradient []float64) (total float64) {
		floats.MulTo(flat, x, units)
		clear(slopes)
		for i := range items {
			items[i].scores(p, weights)
			right := p[labels[i].Origin]
			total += loglinear.Softmax(p) - right
			p[labels[i].Origin]--
			items[i].add(gradients, p)
		}
		for i, slope := range slopes {
			gradient[i] += slope * units[i]
		}
		return total
	}
	const iterations = 60
	x, err := loglinear.Minimise(loss, precision, int(Env("ITER", iterations)))
	if err != nil {
		return nil, err
	}
	return rowsOf(floats.MulTo(flat, x, units)), nil
}

// add adds the item's features to each origin's row, and to the shared one, times that origin's slope.
func (it *item) add(rows [][]float64, slopes []float64) {
	const negligible = 1e-4
	all := 0.0
	for i, x := range it.dense {
		slope, own := slopes[1+i], rows[1+i]
		if math.Abs(slope) < negligible {
			continue
		}
		floats.AddScaled(rows[0][:len(x)], slope, x)
		floats.AddScaled(own[:len(x)], slope, x)
		for k, place := range it.places {
			own[place] += slope * it.values[k]
		}
		all += slope
	}
	for k, place := range it.places {
		rows[0][place] += all * it.values[k]
	}
}

// curvatures estimates the second derivative of the loss in each weight, at the prior.
func curvatures(items []item, origins, width int) []float64 {
	flat := make([]float64, origins*width)
	rows, p := slices.Collect(slices.Chunk(flat, width)), make([]float64, origins)
	for _, it := range items {
		squared := item{places: it.places, values: floats.MulTo(make([]float64, len(it.values)), it.values, it.values)}
		for _, x := range it.dense {
			squared.dense = append(squared.dense, floats.MulTo(make([]float64, len(x)), x, x))
		}
		for origin, offset := range it.offsets {
			p[origin] = math.Exp(offset) * max(0, 1-math.Exp(offset))
		}
		squared.add(rows, p)
	}
	return flat
}

// keepShare takes back a change in the number of loans that is better explained by
// how the words were chosen. Someone who labels only loans, or only the mistakes,
// shifts the bias and no other weight (Prentice and Pyke 1979). A language's true
// shift from the prior is small, and that of such a choice is large, so the shift
// that is kept is its posterior mean under a mixture of the two.
func (c *Correction) keepShare(in Case, labelled []int) {
	const trueSpread, chosenSpread, chosenOdds = 0.7, 4, 0.15
	corrected, loans := c.Apply(in, in.Typical), 0.0
	for _, word := range in.Typical {
		loans += 1 - in.Prior[word][0]
	}
	// shift is by how much the log-odds of a loan must fall to give the prior's number again.
	shift := 0.0
	for step := 16.0; step > 1e-3; step /= 2 {
		found := 0.0
		for _, p := range corrected {
			found += (1 - p[0]) / (1 - p[0] + p[0]*math.Exp(shift))
		}
		shift += math.Copysign(step, found-loans)
	}
	information := 1e-9
	for _, p := range c.Apply(in, labelled) {
		information += p[0] * (1 - p[0])
	}
	variance := 1 / information
	fair := distuv.Normal{Sigma: math.Sqrt(trueSpread*trueSpread + variance)}.LogProb(shift)
	chosen := distuv.Normal{Sigma: math.Sqrt(chosenSpread*chosenSpread + variance)}.LogProb(shift)
	kept := trueSpread * trueSpread / (trueSpread*trueSpread + variance) / (1 + chosenOdds*math.Exp(chosen-fair))
	c.Weights[0][0] -= (1 - kept) * shift
}
