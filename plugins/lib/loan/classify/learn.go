package classify

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"

	"github.com/etymon-nlp/etymon/plugins/lib/loglinear"
)

// A spread holds the standard deviations, in log-odds, of a shared weight and of an origin's own.
type spread struct{ shared, own float64 }

// How far each kind of weight is expected to lie from 0. The shared bias is nearly
// free here, and is held back afterwards by [Correction.keepShare].
var (
	biasSpread   = spread{5, 0.5}
	priorSpread  = spread{0.3, 0.2}
	columnSpread = spread{0.15, 0.1}
	givenSpread  = spread{1.5, 0.7}
	batchSpread  = spread{0.5, 0.3}
)

// Correct learns from labels. Freedom multiplies the spread of the columns' weights; 1 is usual.
func Correct(in Case, labels []Label, freedom float64) (*Correction, error) {
	if len(labels) == 0 {
		return &Correction{}, nil
	}
	words, batches := make([]int, len(labels)), 0
	for i, l := range labels {
		words[i], batches = l.Word, max(batches, l.Batch+1)
	}
	c := &Correction{Columns: scales(in.Evidence, in.Typical), Given: scales(in.Given, slices.Concat(in.Typical, words))}
	f := fitter{labels: labels, items: make([]item, len(labels)), origins: len(in.Evidence), columns: c.width()}
	itemOf := c.items(in)
	for i, l := range labels {
		itemOf(&f.items[i], l.Word)
	}
	free := spread{freedom * columnSpread.shared, freedom * columnSpread.own}
	f.spreads = slices.Concat([]spread{biasSpread, priorSpread}, slices.Repeat([]spread{free}, len(c.Columns)),
		slices.Repeat([]spread{givenSpread}, len(c.Given)), slices.Repeat([]spread{batchSpread}, batches))
	weights, err := f.fit()
	if err != nil {
		return nil, err
	}
	information, p := 1e-9, make([]float64, f.origins) // Fisher's, of the shared bias
	for i := range labels {
		f.probabilities(p, i, weights)
		information += p[0] * (1 - p[0])
	}
	for _, row := range weights {
		for _, l := range labels { // a word to judge is in no batch, so it gets their mean
			row[0] += row[f.columns+l.Batch] / float64(len(labels))
		}
		c.Weights = append(c.Weights, row[:f.columns])
	}
	c.keepShare(in, labels, information)
	return c, nil
}

// A fitter's weights have a row that is shared, and one for each origin but native.
// After the columns, a row has a bias for each batch.
type fitter struct {
	labels           []Label
	items            []item
	spreads          []spread // of each place in a row
	origins, columns int
}

func (f *fitter) rows(flat []float64) [][]float64 {
	return slices.Collect(slices.Chunk(flat, len(f.spreads)))
}

// probabilities overwrites p with those of a labelled word.
func (f *fitter) probabilities(p []float64, i int, weights [][]float64) {
	f.items[i].scores(p, weights)
	for origin, row := range weights {
		p[1+origin] += row[f.columns+f.labels[i].Batch]
	}
	loglinear.Softmax(p)
}

// fit returns each origin's weights of greatest posterior probability, with the shared
// ones added. The optimiser counts each in units of its posterior spread, roughly.
func (f *fitter) fit() ([][]float64, error) {
	width := len(f.spreads)
	units, precision := f.curvatures(), make([]float64, f.origins*width)
	for i, curvature := range units {
		s := f.spreads[i%width].own
		if i < width {
			s = f.spreads[i].shared
		}
		units[i] = 1 / math.Sqrt(1/(s*s)+curvature)
		precision[i] = units[i] * units[i] / (s * s)
	}
	flat, slopes, p := make([]float64, len(units)), make([]float64, len(units)), make([]float64, f.origins)
	weightsAt := func(x []float64) [][]float64 {
		rows := f.rows(floats.MulTo(flat, x, units))
		for _, row := range rows[1:] {
			floats.Add(row, rows[0])
		}
		return rows[1:]
	}
	loss := func(x, gradient []float64) (total float64) {
		weights, rows := weightsAt(x), f.rows(slopes)
		clear(slopes)
		for i, l := range f.labels {
			f.probabilities(p, i, weights)
			total -= math.Log(max(p[l.Origin], math.SmallestNonzeroFloat64))
			p[l.Origin]--
			for origin, row := range rows[1:] {
				floats.AddScaled(row[:f.columns], p[1+origin], f.items[i].dense[origin])
				row[f.columns+l.Batch] += p[1+origin]
			}
		}
		for _, row := range rows[1:] {
			floats.Add(rows[0], row)
		}
		floats.Mul(slopes, units)
		floats.Add(gradient, slopes)
		return total
	}
	const iterations = 60
	x, err := loglinear.Minimise(loss, precision, iterations)
	if err != nil {
		return nil, err
	}
	return weightsAt(x), nil
}

// curvatures estimates the second derivative of the loss in each weight, at the prior.
func (f *fitter) curvatures() []float64 {
	flat := make([]float64, f.origins*len(f.spreads))
	rows := f.rows(flat)
	for i, it := range f.items {
		for origin, x := range it.dense {
			p := min(1, math.Exp(it.offsets[1+origin]))
			for column, value := range x {
				rows[1+origin][column] += p * (1 - p) * value * value
			}
			rows[1+origin][f.columns+f.labels[i].Batch] += p * (1 - p)
		}
	}
	for _, row := range rows[1:] {
		floats.Add(rows[0], row)
	}
	return flat
}
