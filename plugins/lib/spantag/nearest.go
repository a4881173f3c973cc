package spantag

import (
	"context"
	"math"
	"slices"
	"sync"

	"github.com/etymon-nlp/etymon/plugins/lib/editdist"
	"github.com/etymon-nlp/etymon/sdk/lang/ipa"
)

// A SoundIndex finds the word of a donor that sounds most like a word, for the
// pronunciation feature of Mi et al. (2021). It learns nothing.
type SoundIndex struct {
	entries *editdist.Lexicon
	model   *editdist.Model
	// searchers are kept, since each grows its own trie.
	searchers sync.Pool
}

// NewSoundIndex takes the pronunciations of a donor's words, and those of some
// words of the recipient, which show what sounds it has.
func NewSoundIndex(donor *editdist.Lexicon, recipient [][]string) *SoundIndex {
	const nats = 7 // what a whole edit costs the search
	x := &SoundIndex{entries: donor}
	prior := func(from, to string) float64 { return nats * editCost(from, to) }
	x.model = editdist.New(slices.Concat(recipient...), prior, editdist.Options{ContextWeight: math.Inf(1)})
	index := x.model.Index(x.entries)
	x.searchers.New = func() any { return index.Searcher() }
	return x
}

// Neighbour is a pronunciation of the donor's, by its place. With a Similarity of 0 there is none.
type Neighbour struct {
	Entry int
	// Similarity is 1 less the edit distance over the length of the longer word.
	Similarity float64
}

// Nearest searches for a few candidates for each word, and measures them.
func (x *SoundIndex) Nearest(ctx context.Context, words [][]string) ([]Neighbour, error) {
	const (
		candidates = 3
		longest    = 40 // sounds in a word that could be a loan
	)
	found := make([]Neighbour, len(words))
	searcher, _ := x.searchers.Get().(*editdist.Searcher)
	defer x.searchers.Put(searcher)
	for i, word := range words {
		if ctx.Err() != nil || len(word) == 0 || len(word) > longest {
			continue
		}
		for _, candidate := range searcher.Search(word, candidates).Matches {
			if s := similarity(x.model.Align(x.entries.Segments(candidate.Entry), word)); s > found[i].Similarity {
				found[i] = Neighbour{candidate.Entry, s}
			}
		}
	}
	return found, ctx.Err()
}

// similarity leaves out the edits that are free, such as a lost tone.
func similarity(edits []editdist.Edit) float64 {
	distance, from, to := 0.0, 0.0, 0.0
	for _, edit := range edits {
		cost := editCost(edit.From, edit.To)
		distance += cost
		if edit.To != editdist.Gap {
			to++
		}
		if edit.From != editdist.Gap && (edit.To != editdist.Gap || cost > 0) {
			from++
		}
	}
	return max(1-distance/max(from, to), 0)
}

// editCost lies between 0 and 1. What spellings do not show costs little or
// nothing to lose: a tone, an unwritten vowel, a glottal stop.
func editCost(from, to string) float64 {
	switch {
	case from == to:
		return 0
	case from != editdist.Gap && to != editdist.Gap:
		return min(0.1+2*ipa.Distance(from, to), 1)
	}
	switch features, _ := ipa.Describe(from + to); {
	case to == editdist.Gap && (features.Type == ipa.Tone || from == ipa.OpenVowel):
		return 0
	case features.Place == ipa.Glottal && features.Manner == ipa.Stop:
		return 0.2
	}
	return 1
}
