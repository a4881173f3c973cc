package channel

import (
	"math"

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
	// Vowels says which of the alphabet's segments are.
	Vowels []bool `json:"vowels"`
	// Length is the mean number of segments in a word, and Entropy the mean cost of one in nats.
	Length  float64 `json:"length"`
	Entropy float64 `json:"entropy"`
}

// chanceOrder is the longest n-gram that a list of a thousand words can estimate.
const chanceOrder = 3

// NewRecipient learns from distinct words, each with its fold.
func NewRecipient(words [][]string, folds []int) *Recipient {
	r := &Recipient{Alphabet: NewAlphabet(words)}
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
	r.countBigrams(symbols)
	for _, segment := range r.Alphabet {
		r.Vowels = append(r.Vowels, IsVowel(segment))
	}
	for i, word := range symbols {
		r.Length += float64(len(word)) / float64(len(words))
		r.Entropy -= r.Chance.For(folds[i]).LogProb(word) / float64((len(word)+1)*len(words))
	}
	return r
}

// Skeleton returns a word's vowels, and the word with all its consonants alike.
func (r *Recipient) Skeleton(word Coded) (vowels, pattern Coded) {
	var own []byte
	all := []byte(word)
	for i, code := range all {
		if int(code) < len(r.Vowels) && r.Vowels[code] {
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

// countBigrams smooths each row with one observation, spread as the segments are overall.
func (r *Recipient) countBigrams(words [][]int32) {
	overall := make([]float64, r.outcomes())
	r.Bigrams = make([][]float64, r.outcomes())
	for i := range r.Bigrams {
		r.Bigrams[i], overall[i] = make([]float64, r.outcomes()), 0.1
	}
	for _, word := range words {
		previous := r.nothing()
		for _, next := range append(word, int32(r.nothing())) {
			r.Bigrams[previous][next]++
			overall[next]++
			previous = int(next)
		}
	}
	normalise(overall)
	for _, row := range r.Bigrams {
		for next := range row {
			row[next] += overall[next]
		}
		normalise(row)
	}
}

// Fits reports whether a recipient that was read from a file is whole.
func (r *Recipient) Fits() bool {
	if r == nil || r.Chance.Whole == nil || len(r.Alphabet) > MaxSegments || len(r.Bigrams) != r.outcomes() {
		return false
	}
	for _, row := range r.Bigrams {
		if len(row) != r.outcomes() {
			return false
		}
	}
	return true
}

// A Word is a word of the recipient, with its probability by chance.
type Word struct {
	Coded Coded
	Fold  int
	// prefixes[j] is the probability that a word begins with Coded[:j]. One more
	// follows for the whole word and its end.
	prefixes []float64
}

// Word scores a word with the model of chance that has not seen its fold.
func (r *Recipient) Word(coded Coded, fold int) Word {
	w := Word{Coded: coded, Fold: fold, prefixes: make([]float64, 1, len(coded)+2)}
	w.prefixes[0] = 1
	model := r.Chance.For(fold)
	state, sum := model.Start(), 0.0
	for _, symbol := range append(coded.Symbols(), ngram.End) {
		var score float32
		score, state = model.Score(state, symbol)
		sum += float64(score)
		w.prefixes = append(w.prefixes, math.Exp(sum))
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
