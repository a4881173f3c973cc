package channel

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"

	"github.com/etymon-nlp/etymon/plugins/lib/loan/crossfit"
	"github.com/etymon-nlp/etymon/plugins/lib/ngram"
)

// A Recipient is what is usual in the borrowing language's words.
type Recipient struct {
	Alphabet Alphabet `json:"alphabet"`
	// Chance gives the probability of a word in the language at large.
	Chance crossfit.Models[*ngram.Model] `json:"chance"`
	// Bigrams holds P(next | previous). After the alphabet come an unlisted
	// segment and the edge of the word.
	Bigrams [][]float64 `json:"bigrams"`
	// After holds P(next | previous is a vowel, a consonant or the edge).
	After [kinds][]float64 `json:"after"`
	// Vowels says which of the alphabet's segments are.
	Vowels []bool `json:"vowels"`
	// Words is how many all this was learned from.
	Words int `json:"words"`
	// Length is the mean number of segments in a word, and Entropy the mean cost of one in nats.
	Length  float64 `json:"length"`
	Entropy float64 `json:"entropy"`
}

// chanceOrder is the longest n-gram that a list of a thousand words can estimate.
const chanceOrder = 3

// NewRecipient learns from distinct words, each with its fold.
func NewRecipient(words [][]string, folds []int) *Recipient {
	r := &Recipient{Alphabet: NewAlphabet(words), Words: len(words)}
	code, symbols := r.Alphabet.Coder(), make([][]int32, len(words))
	for i, word := range words {
		symbols[i] = code(word).Symbols()
	}
	r.Chance = crossfit.Fit(func(without int) *ngram.Model {
		weights := make([]float64, len(words))
		for i, fold := range folds {
			if fold != without {
				weights[i] = 1
			}
		}
		return r.CharacterModel(symbols, weights, chanceOrder)
	})
	for _, segment := range r.Alphabet {
		r.Vowels = append(r.Vowels, IsVowel(segment))
	}
	r.countBigrams(symbols)
	for i, word := range symbols {
		r.Length += float64(len(word)) / float64(len(words))
		r.Entropy -= r.Word(code(words[i]), folds[i]).Chance() / float64((len(word)+1)*len(words))
	}
	return r
}

// Skeleton returns a word's vowels, and the word with all its consonants alike.
func (r *Recipient) Skeleton(word Coded) (vowels, pattern Coded) {
	var own []byte
	all := []byte(word)
	for i, code := range all {
		if r.kindOf(int(code)) == vowel {
			own = append(own, code)
		} else {
			all[i] = byte(len(r.Alphabet))
		}
	}
	return Coded(own), Coded(all)
}

// CharacterModel trains a model of words in the recipient's alphabet. The
// probabilities of all such models can be compared.
func (r *Recipient) CharacterModel(words [][]int32, weights []float64, order int) *ngram.Model {
	return ngram.Train(words, ngram.Options{Order: order, Weights: weights, Vocabulary: len(r.Alphabet) + 3, Smoothing: 1.1})
}

// nothing is the outcome that writes no segment. It is also the edge of a word.
func (r *Recipient) nothing() int  { return len(r.Alphabet) + 1 }
func (r *Recipient) outcomes() int { return len(r.Alphabet) + 2 }

func (r *Recipient) kindOf(outcome int) kind {
	switch {
	case outcome == r.nothing():
		return edge
	case outcome < len(r.Vowels) && r.Vowels[outcome]:
		return vowel
	}
	return consonant
}

// rows returns those of Bigrams and After.
func (r *Recipient) rows() [][]float64 { return slices.Concat(r.Bigrams, r.After[:]) }

// countBigrams smooths each row with one observation, spread as the segments are overall.
func (r *Recipient) countBigrams(words [][]int32) {
	overall := slices.Repeat([]float64{0.1}, r.outcomes())
	for range overall {
		r.Bigrams = append(r.Bigrams, make([]float64, r.outcomes()))
	}
	for k := range r.After {
		r.After[k] = make([]float64, r.outcomes())
	}
	for _, word := range words {
		previous := r.nothing()
		for _, next := range append(word, int32(r.nothing())) {
			r.Bigrams[previous][next]++
			r.After[r.kindOf(previous)][next]++
			overall[next]++
			previous = int(next)
		}
	}
	normalise(overall)
	for _, row := range r.rows() {
		floats.Add(row, overall)
		normalise(row)
	}
}

// Fits reports whether a recipient that was read from a file is whole.
func (r *Recipient) Fits() bool {
	return r != nil && r.Chance.Whole != nil && r.Words > 0 && len(r.Alphabet) <= MaxSegments && len(r.Bigrams) == r.outcomes() &&
		!slices.ContainsFunc(r.rows(), func(row []float64) bool { return len(row) != r.outcomes() })
}

// A Word is a word of the recipient, with its probability by chance.
type Word struct {
	Coded Coded
	Fold  int
	// prefixes[j] is the probability that a word begins with Coded[:j]. One more
	// follows for the whole word and its end.
	prefixes []float64
}

// Word scores a word with the n-grams that have not seen its fold. Those of a short list lack
// most pairs of sounds, and any lexicon would seem to explain a word better by the mere
// alternation of vowels and consonants. So they are interpolated with After.
func (r *Recipient) Word(coded Coded, fold int) Word {
	const afterWeight = 300 // words
	w := Word{Coded: coded, Fold: fold, prefixes: make([]float64, 1, len(coded)+2)}
	w.prefixes[0] = 1
	model, share := r.Chance.For(fold), afterWeight/(afterWeight+float64(r.Words))
	state, previous := model.Start(), edge
	for i, symbol := range append(coded.Symbols(), ngram.End) {
		var score float32
		score, state = model.Score(state, symbol)
		next := int(symbol)
		if i == len(coded) {
			next = r.nothing()
		}
		w.prefixes = append(w.prefixes, w.prefixes[i]*((1-share)*math.Exp(float64(score))+share*r.After[previous][next]))
		previous = r.kindOf(next)
	}
	return w
}

// Chance returns the log-probability of the word in the language at large.
func (w Word) Chance() float64 { return math.Log(w.prefixes[len(w.Coded)+1]) }

// Surprise returns the cost in nats of the word's least expected segment, or of its end.
func (w Word) Surprise() float64 {
	least := 1.0
	for j, p := range w.prefixes[1:] {
		least = min(least, p/w.prefixes[j])
	}
	return -math.Log(least)
}

func normalise[F float32 | float64](p []F) {
	var total F
	for _, x := range p {
		total += x
	}
	scale := 1 / total
	for i := range p {
		p[i] *= scale
	}
}
