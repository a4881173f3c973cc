package seq2seq

import (
	"github.com/etymon-nlp/etymon/plugins/lib/ngram"
	"github.com/etymon-nlp/etymon/plugins/lib/vec"
)

// Language models the words of the target language, and then the same words
// reversed. Either may be nil. A model that has seen the targets of training, as a
// rule rather than by chance, would be trusted too much.
type Language [directions]*ngram.Model

// fusion biases a speller towards the symbols that a language expects next. It serves one goroutine.
type fusion struct {
	language Language
	alphabet []int32
	known    [directions]map[ngram.State][]float32
}

func newFusion(language Language, alphabet []int32) *fusion {
	return &fusion{language, alphabet, [directions]map[ngram.State][]float32{{}, {}}}
}

// along returns the bias after each start of a target, from the empty one to the
// whole. Without a language each is nil.
func (f *fusion) along(direction int, target []int32) [][]float32 {
	bias, model := make([][]float32, len(target)+1), f.language[direction]
	if model == nil {
		return bias
	}
	state := model.Start()
	bias[0] = f.after(direction, state)
	for j, symbol := range target {
		_, state = model.Score(state, symbol)
		bias[j+1] = f.after(direction, state)
	}
	return bias
}

// after returns a value for each column of a speller's output. That of moving on is 0,
// and a symbol's is its log probability, brought near to it.
func (f *fusion) after(direction int, state ngram.State) []float32 {
	const floor, usual, scale = -10, -3, 0.3
	const mostValues = 1 << 20 // that are remembered
	known := f.known[direction]
	if known[state] == nil {
		if len(known)*len(f.alphabet) > mostValues {
			clear(known)
		}
		bias := make([]float32, vec.Padded(len(f.alphabet)+1))
		for column, symbol := range f.alphabet {
			logProb, _ := f.language[direction].Score(state, symbol)
			bias[column] = scale * (max(logProb, floor) - usual)
		}
		known[state] = bias
	}
	return known[state]
}
