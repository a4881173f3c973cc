package spantag

import (
	"errors"

	"github.com/etymon-nlp/etymon/plugins/lib/boost"
	"github.com/etymon-nlp/etymon/plugins/lib/loglinear"
)

// Saved is what [Stack] learned, in the form in which it is stored. It
// holds words and counts, but no sentence. Stored models are read with the
// features of this package, so a new feature goes after those that they know.
type Saved struct {
	Types []string `json:"types"`
	// Words are those of training and of its text, which show what is regular.
	Words    []Word          `json:"words"`
	Lexicons []*lexiconModel `json:"indexed"`
	// Lists stand for the lexicons in models of version 1.
	Lists [][]string `json:"lexicons,omitempty"`

	Trained   map[string]trainedWord `json:"taught"` // by normal spelling
	WordModel *loglinear.Model       `json:"word_model"`

	Stems     map[string]stemCounts `json:"stems"`
	Joiners   []int                 `json:"joiners"` // places in Words
	Longest   int                   `json:"longest"`
	Sentences int                   `json:"sentences"`
	Forests   []*boost.Model        `json:"forests"`
	// Shift is added to the log-odds of a span with a word that training lacked.
	Shift float64 `json:"shift"`
}

type trainedWord struct {
	Shares  []float64 `json:"shares"`
	Classes []float64 `json:"classes"`
}

// stemCounts is a stemStats of training, summed over the blocks.
type stemCounts struct {
	Tallies [4][2]float64 `json:"tallies"`
	Classes []float64     `json:"classes"`
	Tokens  [3]float64    `json:"tokens"`
}

func (r *stemStats) tallies() [4]*tally {
	return [...]*tally{&r.small, &r.capital, &r.next, &r.previous}
}

// stats puts all the counts in the first block. Without any, it is a stem that was never met.
func (c stemCounts) stats(classes int) *stemStats {
	r := &stemStats{classes: make([]float64, classes), capitals: capitals{c.Tokens[0], c.Tokens[1], c.Tokens[2]}}
	copy(r.classes, c.Classes)
	for n, tally := range r.tallies() {
		tally[0].seen, tally[0].loans = float32(c.Tallies[n][0]), float32(c.Tallies[n][1])
	}
	return r
}

// ErrDamaged is the error for a [Saved] whose parts do not fit together.
var ErrDamaged = errors.New("the model's parts do not fit together")

func (m spanModel) save(lexicons []*lexiconModel, words *loglinear.Model) *Saved {
	s := &Saved{
		Types: m.Types, Words: m.Words, Lexicons: lexicons, Trained: map[string]trainedWord{}, WordModel: words,
		Stems: map[string]stemCounts{}, Longest: m.longest, Sentences: m.sentences, Forests: m.forests, Shift: m.shift,
	}
	for i, r := range m.records {
		if l := m.lexemes[i]; l != nil && l.shares != nil {
			s.Trained[l.word.Normal] = trainedWord{l.shares, l.classes}
		}
		if m.joiners[i] {
			s.Joiners = append(s.Joiners, i)
		}
		if r.tokens > 0 {
			counts := stemCounts{Classes: r.classes, Tokens: [3]float64{r.tokens, r.named, r.beforeName}}
			for t, tally := range r.tallies() {
				counts.Tallies[t][0], counts.Tallies[t][1] = tally.without(blocks)
			}
			s.Stems[m.Words[i].Stem] = counts
		}
	}
	return s
}
