package loglinear

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/optimize"
)

// An Example is an item whose class is known.
type Example struct {
	Features
	Class int
	// Weight is how many observations the example is worth; 0 means 1.
	Weight float64
}

// Options say how to fit. The zero value holds the defaults.
type Options struct {
	// L2 is the precision of the prior on each weight: the loss is the negative
	// log-likelihood of all examples plus L2/2 times the squared weights. It is
	// 1/C in scikit-learn's terms. The default is 1.
	L2 float64
	// SparseL2 replaces L2 for sparse features.
	SparseL2 float64
	// Ties share weights among dense features, and TieL2 replaces L2 for those.
	Ties  []Tie
	TieL2 float64
	// LeastSpread is the least standard deviation that a dense feature is divided
	// by, so that one that hardly varies stays small and is held near zero.
	LeastSpread float64
	// Iterations limits the steps of L-BFGS. The default is 100.
	Iterations int
}

// biasL2 keeps the bias of a class without examples finite.
const biasL2 = 0.01

// Train fits a model of classes numbered from 0.
func Train(examples []Example, classes int, options Options) (*Model, error) {
	if len(examples) == 0 {
		return nil, errors.New("no examples to learn from")
	}
	width, sparse := len(examples[0].Dense), 0
	for i, e := range examples {
		if len(e.Dense) != width || e.Class < 0 || e.Class >= classes {
			return nil, fmt.Errorf("example %d has %d dense features and class %d; want %d, and a class below %d", i, len(e.Dense), e.Class, width, classes)
		}
		for _, feature := range e.Sparse {
			sparse = max(sparse, int(feature)+1)
		}
	}
	m := &Model{Classes: classes}
	m.Mean, m.Scale = moments(examples, width, options.LeastSpread)
	l := &likelihood{examples: examples, classes: classes, width: 1 + width}
	for _, e := range examples {
		l.dense = append(l.dense, 1)
		for i, x := range e.Dense {
			l.dense = append(l.dense, m.standard(i, x))
		}
	}
	l2 := cmp.Or(options.L2, 1)
	precision := slices.Concat(
		slices.Repeat([]float64{biasL2}, classes),
		slices.Repeat([]float64{l2}, classes*width),
		slices.Repeat([]float64{cmp.Or(options.SparseL2, l2)}, classes*sparse),
		slices.Repeat([]float64{cmp.Or(options.TieL2, l2)}, len(options.Ties)))
	t := newTied(options.Ties, m)
	all, err := Minimise(t.around(l.loss), precision, cmp.Or(options.Iterations, 100))
	if err != nil {
		return nil, err
	}
	m.Weights = t.weights(nil, all)
	return m, nil
}

// moments returns the mean of each dense feature and the inverse of its
// standard deviation, which is 0 for a constant feature.
func moments(examples []Example, width int, leastSpread float64) (mean, scale []float64) {
	mean, scale = make([]float64, width), make([]float64, width)
	for i := range width {
		n, squares := 0.0, 0.0
		for _, e := range examples {
			if x := e.Dense[i]; !math.IsNaN(x) {
				n++
				step := x - mean[i]
				mean[i] += step / n
				squares += step * (x - mean[i])
			}
		}
		if squares > 1e-12 {
			scale[i] = min(math.Sqrt(n/squares), 1/leastSpread)
		}
	}
	return mean, scale
}

type likelihood struct {
	examples       []Example
	dense          []float64 // for each example, 1 and its standardised features
	classes, width int
}

// loss returns the negative log-likelihood, and adds its gradient to gradient.
func (l *likelihood) loss(weights, gradient []float64) float64 {
	k := l.classes
	// The dense weights are turned class by class, so that their products are
	// long enough for vector instructions.
	turned, turnedGradient := make([]float64, k*l.width), make([]float64, k*l.width)
	for i := range turned {
		turned[i] = weights[i%l.width*k+i/l.width]
	}
	loss, p := 0.0, make([]float64, k)
	for n, e := range l.examples {
		x := l.dense[n*l.width:][:l.width]
		for c := range p {
			p[c] = floats.Dot(x, turned[c*l.width:][:l.width])
		}
		for i, feature := range e.Sparse {
			addScaled(p, e.value(i), weights[(l.width+int(feature))*k:])
		}
		weight, right := cmp.Or(e.Weight, 1), p[e.Class]
		loss += weight * (Softmax(p) - right)
		p[e.Class]--
		for c := range p {
			floats.AddScaled(turnedGradient[c*l.width:][:l.width], weight*p[c], x)
		}
		for i, feature := range e.Sparse {
			addScaled(gradient[(l.width+int(feature))*k:][:k], weight*e.value(i), p)
		}
	}
	for i, g := range turnedGradient {
		gradient[i%l.width*k+i/l.width] += g
	}
	return loss
}

// Minimise finds the weights with the least loss under a Gaussian prior of the
// given precisions. loss must add its gradient to its second argument.
func Minimise(loss func(weights, gradient []float64) float64, precision []float64, iterations int) ([]float64, error) {
	// gonum asks for the value and the gradient apart, but one pass gives both.
	var at []float64
	value, gradient := 0.0, make([]float64, len(precision))
	evaluate := func(weights []float64) float64 {
		if !slices.Equal(at, weights) {
			at = append(at[:0], weights...)
			floats.MulTo(gradient, precision, weights)
			value = floats.Dot(gradient, weights) / 2
			value += loss(weights, gradient)
		}
		return value
	}
	problem := optimize.Problem{Func: evaluate, Grad: func(to, weights []float64) {
		evaluate(weights)
		copy(to, gradient)
	}}
	settings := &optimize.Settings{
		MajorIterations:   iterations,
		GradientThreshold: 1e-4,
		Converger:         &optimize.FunctionConverge{Relative: 1e-5, Iterations: 3},
	}
	method := &optimize.LBFGS{Store: 6, Linesearcher: &optimize.Backtracking{}}
	result, err := optimize.Minimize(problem, make([]float64, len(precision)), settings, method)
	// A line search that can gain no more has still left the best point found.
	if err != nil && !errors.Is(err, optimize.ErrLinesearcherFailure) && !errors.Is(err, optimize.ErrNoProgress) {
		return nil, fmt.Errorf("fitting a log-linear model: %w", err)
	}
	return result.X, nil
}
