package spantag

import (
	"cmp"
	"context"
	"math"
	"math/rand/v2"
	"slices"

	"golang.org/x/sync/errgroup"

	"github.com/etymon-nlp/etymon/plugins/lib/boost"
	"github.com/etymon-nlp/etymon/plugins/lib/loan/classify"
	"github.com/etymon-nlp/etymon/plugins/lib/loan/crossfit"
)

// StackOptions control [Stack] and [Tagger.Tag].
type StackOptions struct {
	// Threshold is the least probability of a span that is tagged.
	Threshold float64
	// Trust is the weight of [Word.Verdict] against the stack's own word model.
	Trust   float64
	Threads int
}

// Stack tags the text by stacked generalisation (Wolpert 1992). A word model
// scores each word by its spelling, and boosted trees then score whole spans by
// those scores, the labels that the words had in training, case and context.
//
// The text is unlabelled training data too: it shows which endings are regular,
// which words are names, and how common new loans are. All of that is saved.
func Stack(ctx context.Context, c *Corpus, lexicons []*Lexicon, o StackOptions, random *rand.Rand) ([][]Scored, *Saved, error) {
	all, byWord, models := trainingLexemes(c, lexicons)
	words, err := classifyWords(ctx, all, len(c.Types)+1)
	if err != nil {
		return nil, nil, err
	}
	m, trainedShare := newExtractor(c, withVerdicts(byWord, c.Words, o.Trust)).train(ctx, random)
	candidates, err := m.score(ctx, o.Threads)
	if err != nil {
		return nil, nil, err
	}
	m.shift = priorShift(candidates, trainedShare)
	return m.decode(candidates, o.Threshold), m.save(models, words), nil
}

// A spanModel gives candidates their probabilities.
type spanModel struct {
	*extractor
	forests []*boost.Model
	shift   float64 // added to the log-odds of unseen spans
}

// train fits each forest to another sample of the candidates. It also returns
// the share of loans among the unseen spans of training.
func (d *extractor) train(ctx context.Context, random *rand.Rand) (m spanModel, share float64) {
	const forests = 3
	m = spanModel{extractor: d, forests: make([]*boost.Model, forests)}
	seed := random.Uint64()
	crossfit.Each(len(m.forests), func(i int) {
		if ctx.Err() != nil {
			return
		}
		random := rand.New(rand.NewPCG(seed, uint64(i)))
		s := d.sample(random)
		m.forests[i] = boost.Train(s.rows, s.loans, boost.Options{Trees: 150, Rate: 0.08, Offsets: s.offsets}, random)
		if i == 0 {
			share = (s.unseenLoans + 1) / (s.unseenSpans + 2)
		}
	})
	return m, share
}

// A candidate is a span with the log-odds that it is exactly a loan.
type candidate struct {
	Span
	odds   float64
	unseen bool
}

// score returns the candidates of each sentence of the text.
func (m spanModel) score(ctx context.Context, threads int) ([][]candidate, error) {
	candidates := make([][]candidate, len(m.Text))
	var group errgroup.Group
	group.SetLimit(max(threads, 1))
	for n, s := range m.Text {
		group.Go(func() error {
			if err := ctx.Err(); err != nil {
				return err
			}
			for _, span := range m.candidates(s, blocks) {
				span.Type = m.kind(s, span)
				candidates[n] = append(candidates[n], candidate{span, m.spanOdds(s, span), m.isUnseen(s, span, blocks)})
			}
			return nil
		})
	}
	return candidates, group.Wait()
}

func (m spanModel) spanOdds(s Sentence, span Span) float64 {
	features, odds := m.describe(s, span, blocks, false), m.offset(s, span, blocks, false)
	for _, forest := range m.forests {
		odds += forest.Score(features) / float64(len(m.forests))
	}
	// The trees were trained without the detector, and would give a word's odds
	// only the weight that those of the word model deserved.
	if span.End-span.Start == 1 && m.lexemes[s.Words[span.Start]].interpolated {
		return (odds + m.odds(s, span.Start)) / 2
	}
	return odds
}

// isUnseen reports whether a span has a word that no other block has labelled.
func (d *extractor) isUnseen(s Sentence, span Span, block int) bool {
	v := view{s, d.shapes}
	for i := span.Start; i < span.End; i++ {
		if seen, _ := d.records[s.Words[i]].labelled(v.named(i)).without(block); seen == 0 {
			return true
		}
	}
	return false
}

// priorShift returns the log-odds by which unseen spans are loans more often in
// the text than in training. That differs widely between, say, politics and fashion.
func priorShift(candidates [][]candidate, trained float64) float64 {
	const priorWeight = 200 // in candidates
	var probabilities [][]float64
	first := 0.0
	for _, c := range slices.Concat(candidates...) {
		if !c.unseen {
			continue
		}
		if probabilities == nil {
			first = c.odds
		}
		probabilities = append(probabilities, []float64{boost.Sigmoid(-c.odds), boost.Sigmoid(c.odds)})
	}
	if probabilities == nil {
		return 0
	}
	// Every candidate is shifted alike, so any one shows by how much.
	classify.Shift(probabilities, []float64{1 - trained, trained}, priorWeight)
	return math.Log(probabilities[0][1]/probabilities[0][0]) - first
}

func (m spanModel) decode(candidates [][]candidate, threshold float64) [][]Scored {
	spans := make([][]Scored, len(candidates))
	for n := range candidates {
		var scored []Scored
		for _, c := range candidates[n] {
			scored = append(scored, Scored{c.Span, boost.Sigmoid(c.odds + m.shift*indicator(c.unseen))})
		}
		spans[n] = choose(scored, threshold)
	}
	return spans
}

// choose takes the likeliest spans that do not overlap, in order of place.
func choose(spans []Scored, threshold float64) (chosen []Scored) {
	spans = slices.DeleteFunc(slices.Clone(spans), func(s Scored) bool { return s.Probability < threshold })
	slices.SortStableFunc(spans, func(a, b Scored) int { return cmp.Compare(b.Probability, a.Probability) })
	for _, s := range spans {
		if !slices.ContainsFunc(chosen, func(c Scored) bool { return c.Start < s.End && s.Start < c.End }) {
			chosen = append(chosen, s)
		}
	}
	slices.SortFunc(chosen, func(a, b Scored) int { return a.Start - b.Start })
	return chosen
}
