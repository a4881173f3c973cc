package seq2seq

import (
	"github.com/etymon-nlp/etymon/plugins/lib/ngram"
	"github.com/etymon-nlp/etymon/plugins/lib/vec"
)

// Language models the words of the target language, and then the same words
// reversed. Either may be nil. A model that has seen the targets of training, as a
// rule rather than by chance, would be trusted too much.
type Language [directions]*ngram.Model

// adviser tells a speller what a language expects next. It serves one goroutine.
type adviser struct {
	language Language
	alphabet []int32
	known    [directions]map[ngram.State][]float32
}

func newAdviser(language Language, alphabet []int32) *adviser {
	return &adviser{language, alphabet, [directions]map[ngram.State][]float32{{}, {}}}
}

// along returns the advice after each start of a target, from the empty one to the
// whole. Without a language each is nil.
func (a *adviser) along(direction int, target []int32) [][]float32 {
	advice, model := make([][]float32, len(target)+1), a.language[direction]
	if model == nil {
		return advice
	}
	state := model.Start()
	advice[0] = a.after(direction, state)
	for j, symbol := range target {
		_, state = model.Score(state, symbol)
		advice[j+1] = a.after(direction, state)
	}
	return advice
}

// after returns a value for each column of a speller's output. That of moving on is 0,
// and a symbol's is its log probability, brought near to it.
func (a *adviser) after(direction int, state ngram.State) []float32 {
	const floor, usual, scale = -10, -3, 0.3
	const mostValues = 1 << 20 // that are remembered
	known := a.known[direction]
	if known[state] == nil {
		if len(known)*len(a.alphabet) > mostValues {
			clear(known)
		}
		advice := make([]float32, vec.Padded(len(a.alphabet)+1))
		for column, symbol := range a.alphabet {
			logProb, _ := a.language[direction].Score(state, symbol)
			advice[column] = scale * (max(logProb, floor) - usual)
		}
		known[state] = advice
	}
	return known[state]
}
