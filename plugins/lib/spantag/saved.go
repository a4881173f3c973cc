package spantag

import (
	"errors"

	"github.com/etymon-nlp/etymon/plugins/lib/boost"
	"github.com/etymon-nlp/etymon/plugins/lib/loglinear"
)

// Saved is what [Stack] learned, in the form in which it is stored as JSON. It
// holds words and counts, but no sentence. Stored models are read with the
// features of this package, so a change to those needs a new version of them.
type Saved struct {
	Types []string `json:"types"`
	// Words are those of training and of its text, which show what is regular.
	Words    []Word     `json:"words"`
	Lexicons [][]string `json:"lexicons"`

	Taught    map[string]taught `json:"taught"` // by normal spelling
	WordModel *loglinear.Model  `json:"word_model"`

	Stems   map[string]stemCounts `json:"stems"`
	Joiners []int                 `json:"joiners"` // places in Words
	Longest int                   `json:"longest"`
	Forests []*boost.Model        `json:"forests"`
	Share   float64               `json:"share"`
}

type taught struct {
	Shares  []float64 `json:"shares"`
	Classes []float64 `json:"classes"`
}

// stemCounts is a stemRecord of training, summed over the blocks.
type stemCounts struct {
	Tallies [4][2]float64 `json:"tallies"`
	Classes []float64     `json:"classes"`
	Tokens  [3]float64    `json:"tokens"`
}

func (r *stemRecord) tallies() [4]*tally {
	return [...]*tally{&r.small, &r.capital, &r.next, &r.previous}
}

// ErrDamaged is the error for a [Saved] whose parts do not fit together.
var ErrDamaged = errors.New("the model's parts do not fit together")

func (j judge) save(lexicons []*Lexicon, words *loglinear.Model) *Saved {
	s := &Saved{
		Types: j.Types, Words: j.Words, Taught: map[string]taught{}, WordModel: words,
		Stems: map[string]stemCounts{}, Longest: j.longest, Forests: j.forests, Share: j.share,
	}
	for _, l := range lexicons {
		s.Lexicons = append(s.Lexicons, l.given)
	}
	training := *j.Corpus
	training.Text = nil
	for i, r := range remember(&training, j.shapes, j.blockOf) {
		if l := j.lexemes[i]; l != nil && l.shares != nil {
			s.Taught[l.word.Normal] = taught{l.shares, l.classes}
		}
		if j.joiners[i] {
			s.Joiners = append(s.Joiners, i)
		}
		if r.tokens > 0 {
			counts := stemCounts{Classes: r.classes, Tokens: [3]float64{r.tokens, r.named, r.beforeName}}
			for t, tally := range r.tallies() {
				counts.Tallies[t][0], counts.Tallies[t][1] = tally.without(blocks)
			}
			s.Stems[j.Words[i].Stem] = counts
		}
	}
	return s
}
