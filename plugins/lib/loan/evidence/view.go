package evidence

import (
	"math"

	"github.com/etymon-nlp/etymon/plugins/lib/loan/crossfit"
	"github.com/etymon-nlp/etymon/plugins/lib/loan/match"
	"github.com/etymon-nlp/etymon/plugins/lib/loglinear"
)

// A Trait is a property of a word, such as a run of its sounds. Its key is a hash.
type Trait struct {
	Key   uint64
	Value float32
}

// Traits appends those of one kind for a word.
type Traits func(traits []Trait, l *match.List, word int) []Trait

// Key hashes a kind of trait and its text, by FNV-1a.
func Key(kind byte, text string) uint64 {
	const offset, prime = 14695981039346656037, 1099511628211
	hash := (offset ^ uint64(kind)) * prime
	for i := range len(text) {
		hash = (hash ^ uint64(text[i])) * prime
	}
	return hash
}

// ShapeTraits are the runs of a word's sounds and letters, and its pattern of vowels.
func ShapeTraits(traits []Trait, l *match.List, word int) []Trait {
	const edge = "\x7f"
	runs := func(kind byte, text string, shortest, longest int) {
		text = edge + text + edge
		for from := range text {
			length := 0
			for to := range text[from:] + edge {
				if length > longest {
					break
				}
				if length >= shortest && text[from:from+to] != edge {
					traits = append(traits, Trait{Key(kind, text[from:from+to]), 1})
				}
				length++
			}
		}
	}
	sounds := l.Forms[match.Speech][word].Coded
	vowels, pattern := l.Recipient[match.Speech].Skeleton(sounds)
	runs('s', string(sounds), 1, 3)
	runs('l', l.Words[word].Spelling, 1, 4)
	runs('v', string(vowels), 2, 3)
	runs('p', string(pattern), 3, 4)
	return append(traits, Trait{Key('t', string(pattern)), 1}, Trait{Key('n', string(rune(len(vowels)))), 1})
}

// MeaningTraits are the parts of the vector of a word's meaning. A word without one has none.
func MeaningTraits(traits []Trait, l *match.List, word int) []Trait {
	const scale = 3 // brings the parts of a unit vector nearer to the size of an indicator
	if centre, known := l.Meanings[word].Centre(); known {
		for i, x := range centre {
			traits = append(traits, Trait{Key('m', string(rune(i))), scale * x})
		}
	}
	return traits
}

// A View is a log-linear model of a word's origin over one kind of traits.
type View struct {
	Keys []uint64 `json:"keys"`
	// Weights has a number for each key and origin.
	Weights crossfit.Models[[]float32] `json:"weights"`
}

// leastWords is how many words must have a trait for it to be learned. Rarer ones
// teach little, and could name a word.
const leastWords = 3

// A feature is a trait by its place among a model's keys.
type feature struct {
	place int32
	value float32
}

// commonKeys lists the traits that enough of some words have.
func commonKeys(l *match.List, words []int, traits Traits) (keys []uint64) {
	type tally struct{ words, last int }
	counts := map[uint64]tally{}
	var own []Trait
	for _, i := range words {
		own = traits(own[:0], l, i)
		for _, t := range own {
			count := counts[t.Key]
			if count.words > 0 && count.last == i {
				continue
			}
			counts[t.Key] = tally{count.words + 1, i}
			if count.words+1 == leastWords {
				keys = append(keys, t.Key)
			}
		}
	}
	return keys
}

func (v *View) fits(origins int) bool { return len(v.Weights.Whole) == origins*len(v.Keys) }

// features returns a function that gives a word's, and whether it has any traits at all.
func (v *View) features(l *match.List, traits Traits) func(word int) ([]feature, bool) {
	places := make(map[uint64]int32, len(v.Keys))
	for place, key := range v.Keys {
		places[key] = int32(place)
	}
	var own []Trait
	return func(word int) ([]feature, bool) {
		own = traits(own[:0], l, word)
		features := make([]feature, 0, len(own))
		for _, t := range own {
			if place, ok := places[t.Key]; ok {
				features = append(features, feature{place, t.Value})
			}
		}
		return features, len(own) > 0
	}
}

// fitView learns to predict the probabilities of some words, by AdaGrad (Duchi,
// Hazan and Singer 2011). Its few passes are what holds the weights near zero.
func fitView(l *match.List, words []int, traits Traits, probabilities [][]float64, shares []float64) View {
	const passes, rate, damping = 2, 0.14, 1
	v := View{Keys: commonKeys(l, words, traits)}
	featuresOf, features := v.features(l, traits), make([][]feature, len(words))
	for at, i := range words {
		features[at], _ = featuresOf(i)
	}
	origins, bias := len(shares), logs(shares)
	v.Weights = crossfit.Fit(func(without int) []float32 {
		weights, squares, p := make([]float32, len(v.Keys)*origins), make([]float32, len(v.Keys)), make([]float64, origins)
		for range passes {
			for at, i := range words {
				if l.Fold(i) == without {
					continue
				}
				predict(p, bias, weights, features[at])
				size := float32(0)
				for origin := range p {
					p[origin] -= probabilities[i][origin]
					size += float32(p[origin] * p[origin])
				}
				for _, f := range features[at] {
					squares[f.place] += size * f.value * f.value
					step := rate * f.value / float32(math.Sqrt(float64(damping+squares[f.place])))
					row := weights[int(f.place)*origins:][:origins]
					for origin, gradient := range p {
						row[origin] -= step * float32(gradient)
					}
				}
			}
		}
		return weights
	})
	return v
}

func logs(shares []float64) []float64 {
	bias := make([]float64, len(shares))
	for origin, share := range shares {
		bias[origin] = LogRatio(share)
	}
	return bias
}

func predict(p, bias []float64, weights []float32, features []feature) {
	copy(p, bias)
	for _, f := range features {
		for origin, weight := range weights[int(f.place)*len(p):][:len(p)] {
			p[origin] += float64(weight * f.value)
		}
	}
	loglinear.Softmax(p)
}

// probabilities returns those of each word's origins, or nil for a word without traits.
func (v *View) probabilities(l *match.List, traits Traits, shares []float64, foldOf func(word int) int) [][]float64 {
	all, bias, featuresOf := make([][]float64, len(l.Words)), logs(shares), v.features(l, traits)
	for i := range all {
		if features, ok := featuresOf(i); ok {
			all[i] = make([]float64, len(shares))
			predict(all[i], bias, v.Weights.For(foldOf(i)), features)
		}
	}
	return all
}
