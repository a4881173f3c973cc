package detect

import (
	"math"
	"slices"

	"github.com/etymon-nlp/etymon/plugins/lib/adapt"
	"github.com/etymon-nlp/etymon/plugins/lib/loglinear"
	"github.com/etymon-nlp/etymon/sdk"
	"github.com/etymon-nlp/etymon/sdk/text"
)

// A view is a log-linear model of a word's origin, over one kind of its traits.
// Views are learned apart and weighed by the classifier: in one model, the many
// runs of sounds would drown the rest.
type view struct {
	Traits  traitNumbers     `json:"traits"`
	Weights *loglinear.Model `json:"weights"`
}

// trainViews returns the view that leaves out each fold, and last the whole one.
func trainViews(ctx *sdk.Context, labelled []form, traits [][]string, origins []string, l2 float64) (views [adapt.All + 1]view, err error) {
	numbers := traitNumbers{}
	features := each(traits, numbers.learn)
	err = text.Share(len(views), ctx.Threads(), func(from, to int) (err error) {
		for fold := from; fold < to; fold++ {
			var examples []loglinear.Example
			for i, f := range labelled {
				if f.heldOut() != fold {
					examples = append(examples, loglinear.Example{Features: features[i], Class: slices.Index(origins, f.origin)})
				}
			}
			if views[fold].Traits = numbers; len(examples) == 0 {
				continue
			}
			weights, err := loglinear.Train(examples, len(origins), loglinear.Options{L2: l2, Iterations: 40})
			if err != nil {
				return err
			}
			weights.Weights, views[fold].Weights = each(weights.Weights, round), weights
		}
		return ctx.Err()
	})
	return views, err
}

func (v view) logProbabilities(traits []string, origins int) []float64 {
	if v.Weights == nil {
		return make([]float64, origins)
	}
	return each(v.Weights.Probabilities(v.Traits.features(traits)), func(p float64) float64 { return max(hopeless, math.Log(p)) })
}

func (v view) fits(origins int) bool {
	for _, number := range v.Traits {
		if number < 0 {
			return false
		}
	}
	return v.Weights == nil || v.Weights.Fits(origins, 0)
}

// traitNumbers gives each trait that a model knows its place among the weights.
type traitNumbers map[string]int32

// learn returns the features of traits, and numbers those that are new.
func (n traitNumbers) learn(traits []string) loglinear.Features {
	for _, trait := range traits {
		if _, ok := n[trait]; !ok {
			n[trait] = int32(len(n))
		}
	}
	return n.features(traits)
}

func (n traitNumbers) features(traits []string) (f loglinear.Features) {
	for _, trait := range traits {
		if number, ok := n[trait]; ok {
			f.Sparse = append(f.Sparse, number)
		}
	}
	return f
}
