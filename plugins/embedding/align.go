package embedding

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"github.com/etymon-nlp/etymon/plugins/lib/align"
	"github.com/etymon-nlp/etymon/sdk"
	"github.com/etymon-nlp/etymon/sdk/data"
	"github.com/etymon-nlp/etymon/sdk/lang"
	"github.com/etymon-nlp/etymon/sdk/text"
)

type alignSettings struct {
	K         int     `min:"1" max:"1000" doc:"The most translations for one word."`
	Threshold float64 `min:"0" max:"1" doc:"The least probability of a translation."`
	Stem      string  `choices:"both,recipient,donor,none" doc:"On which sides the forms of a stem count as one word."`
	MaxLength int     `min:"1" max:"1000" doc:"Pairs with more words than this on a side are left out, and so whole documents are."`
	MaxCells  int     `min:"1000000" doc:"Limits time and memory, at about 15 bytes each. A pair takes the product of its lengths; of a larger text an even sample is aligned."`
}

type alignInputs struct {
	Recipient lang.Language `doc:"The borrowing language."`
	Donor     lang.Language `doc:"The other language."`
	Bitexts   []text.Bitext `doc:"Sentence-aligned text, from bitext stages."`
	Words     []data.Words  `etymon:",optional" doc:"The words to translate. Without it, all those of the text."`
}

// Align is the stage "word_align".
var Align = sdk.Define("word_align", `Induce a dictionary by aligning the words of parallel sentences.

IBM Model 1 and an HMM align each pair in both directions. A translation's score
is the share of the word's occurrences that are linked to it, with a link that
only one direction finds counting half.`,
	alignSettings{K: 10, Threshold: 0.05, Stem: "both", MaxLength: 120, MaxCells: 30_000_000}, alignWords)

func alignWords(ctx *sdk.Context, s alignSettings, in alignInputs, out *candidatesOutputs) error {
	p, err := newParallel([2]lang.Language{in.Recipient, in.Donor})
	if err != nil {
		return err
	}
	chosen := sample{limits: s, stride: 1}
	if err := p.read(ctx, in.Bitexts, chosen.offer); err != nil {
		return err
	}
	if long := p.pairs - chosen.offered; long > 0 {
		ctx.Notef("%d of %d pairs are longer than %d words, and are not aligned", long, p.pairs, s.MaxLength)
	}
	if chosen.stride > 1 {
		ctx.Notef("aligned one pair in %d, to stay within max_cells", chosen.stride)
	}
	pairs := make([]align.Pair, len(chosen.pairs))
	for n, pair := range chosen.pairs {
		pairs[n] = align.Pair{Source: p.number(recipient, pair[recipient], nil), Target: p.number(donor, pair[donor], nil)}
	}
	chosen.pairs = nil
	terms, termOf, err := p.terms(stemmedSides(s.Stem))
	if err != nil {
		return err
	}
	occurrences := make([]int, len(terms))
	for _, pair := range pairs {
		for _, words := range [][]int32{pair.Source, pair.Target} {
			for i, word := range words {
				words[i] = termOf[word]
				occurrences[words[i]]++
			}
		}
	}
	links := countLinks(pairs, len(terms))
	q, err := in.queries(terms)
	if err != nil {
		return err
	}
	return q.answer(ctx, out, func(place int) (candidates []data.Candidate) {
		word := q.terms[place]
		counts := links[word]
		ranked := slices.SortedFunc(maps.Keys(counts), func(a, b int32) int {
			return cmp.Or(cmp.Compare(counts[b], counts[a]), cmp.Compare(occurrences[a], occurrences[b]), cmp.Compare(a, b))
		})
		// Add one unlinked occurrence, so that a word seen once does not get a probability of 1.
		total := 2 * (occurrences[word] + 1)
		for _, translation := range ranked[:min(len(ranked), s.K)] {
			if score := min(float64(counts[translation])/float64(total), 1); score >= s.Threshold {
				candidates = append(candidates, data.Candidate{Candidate: terms[translation].citation, Score: score})
			}
		}
		return candidates
	})
}

func (in alignInputs) queries(terms []term) (queries, error) {
	var all queries
	known := map[string]int{}
	for number, t := range terms {
		if t.side == recipient {
			known[t.key] = number
			all.words, all.places, all.terms = append(all.words, t.citation), append(all.places, len(all.terms)), append(all.terms, number)
		}
	}
	if len(in.Words) == 0 {
		return all, nil
	}
	return readQueries(in.Recipient, in.Words, known)
}

// countLinks gives, for each recipient term, its links to each donor term in
// the two directions together.
func countLinks(pairs []align.Pair, terms int) []map[int32]int {
	directions := [2][]align.Pair{pairs, make([]align.Pair, len(pairs))}
	for n, pair := range pairs {
		directions[1][n] = align.Pair{Source: pair.Target, Target: pair.Source}
	}
	var links [2][][]align.Link
	for d, pairs := range directions { // in turn, since a model is most of the memory
		links[d] = align.Train(pairs, align.Options{Model1: 4, HMM: 2, Smoothing: 30}).Links()
	}
	counts := make([]map[int32]int, terms)
	count := func(word, translation int32) {
		if counts[word] == nil {
			counts[word] = map[int32]int{}
		}
		counts[word][translation]++
	}
	for n, pair := range pairs {
		for _, link := range links[0][n] {
			count(pair.Source[link.Source], pair.Target[link.Target])
		}
		for _, link := range links[1][n] {
			count(pair.Source[link.Target], pair.Target[link.Source])
		}
	}
	return counts
}

// sample keeps every stride-th pair that is short enough, and doubles the
// stride whenever it holds too much.
type sample struct {
	limits                 alignSettings
	pairs                  [][2]string
	offered, stride, cells int
}

func length(passage string) int { return strings.Count(passage, " ") + 1 }

func (s *sample) offer(pair [2]string) error {
	if max(length(pair[recipient]), length(pair[donor])) > s.limits.MaxLength {
		return nil
	}
	if s.offered%s.stride == 0 {
		s.keep(pair)
	}
	s.offered++
	for s.cells > s.limits.MaxCells {
		all := s.pairs
		s.pairs, s.cells, s.stride = nil, 0, 2*s.stride
		for i := 0; i < len(all); i += 2 {
			s.keep(all[i])
		}
	}
	return nil
}

func (s *sample) keep(pair [2]string) {
	s.pairs = append(s.pairs, pair)
	s.cells += length(pair[recipient]) * length(pair[donor])
}
