package spantag

import (
	"cmp"
	"context"
	"math/rand/v2"
	"slices"

	"golang.org/x/sync/errgroup"

	"github.com/etymon-nlp/etymon/plugins/lib/boost"
	"github.com/etymon-nlp/etymon/plugins/lib/loan/classify"
)

// StackOptions control [Stack].
type StackOptions struct {
	Lexicons []*Lexicon
	// Threshold is the least probability of a span that is tagged.
	Threshold float64
	// Trust is the weight of [Word.Verdict] against the stack's own word model.
	Trust   float64
	Threads int
}

// Stack tags the text by stacked generalisation (Wolpert 1992). A word model
// judges each word by its spelling, and boosted trees then judge whole spans by
// those judgements, the labels that the words had in training, case and context.
func Stack(ctx context.Context, c *Corpus, o StackOptions, random *rand.Rand) ([][]Span, *Saved, error) {
	all, byWord := lexemes(c, o.Lexicons, o.Threads)
	words, err := classifyWords(ctx, all, len(c.Types)+1, o.Threads)
	if err != nil {
		return nil, nil, err
	}
	for _, l := range all {
		l.heed(o.Trust)
	}
	j, err := newDescriber(c, byWord).train(ctx, o.Threads, random)
	if err != nil {
		return nil, nil, err
	}
	spans, err := j.tag(ctx, o)
	return Unscored(spans), j.save(o.Lexicons, words), err
}

// Scored is a span with the probability that it is exactly a loan.
type Scored struct {
	Span
	Probability float64
}

// Unscored returns the bare spans of each sentence.
func Unscored(sentences [][]Scored) [][]Span {
	spans := make([][]Span, len(sentences))
	for n, scored := range sentences {
		for _, s := range scored {
			spans[n] = append(spans[n], s.Span)
		}
	}
	return spans
}

func (j judge) tag(ctx context.Context, o StackOptions) ([][]Scored, error) {
	guesses, err := j.guess(ctx, j.Text, o.Threads)
	spans := make([][]Scored, len(guesses))
	for n := range guesses {
		spans[n] = choose(guesses[n], o.Threshold)
	}
	return spans, err
}

// A judge gives candidates their probabilities.
type judge struct {
	*describer
	forests []*boost.Model
	share   float64 // of loans, among the new spans of training
}

// train fits each forest to another sample of the candidates.
func (d *describer) train(ctx context.Context, threads int, random *rand.Rand) (judge, error) {
	const forests = 3
	j := judge{describer: d, forests: make([]*boost.Model, forests)}
	var group errgroup.Group
	group.SetLimit(max(threads, 1))
	for i := range j.forests {
		random := rand.New(rand.NewPCG(random.Uint64(), 0))
		group.Go(func() error {
			if err := ctx.Err(); err != nil {
				return err
			}
			s := d.sample(random)
			j.forests[i] = boost.Train(s.rows, s.loans, boost.Options{Trees: 150, Rate: 0.08, Offsets: s.offsets}, random)
			if i == 0 {
				j.share = (s.newLoans + 1) / (s.newSpans + 2)
			}
			return nil
		})
	}
	err := group.Wait()
	return j, err
}

func (j judge) guess(ctx context.Context, text []Sentence, threads int) ([][]guess, error) {
	guesses := make([][]guess, len(text))
	var group errgroup.Group
	group.SetLimit(max(threads, 1))
	for n, s := range text {
		group.Go(func() error {
			for _, span := range j.candidates(s, blocks) {
				features, odds := j.describe(s, span, blocks, false), j.offset(s, span, blocks, false)
				for _, forest := range j.forests {
					odds += forest.Score(features) / float64(len(j.forests))
				}
				// The trees never met the detector, and trust a word's odds no more
				// than those of the word model deserved.
				if span.End-span.Start == 1 && j.lexemes[s.Words[span.Start]].heeded {
					odds = (odds + j.odds(s, span.Start)) / 2
				}
				span.Type = j.kind(s, span)
				guesses[n] = append(guesses[n], guess{span, boost.Sigmoid(odds), j.isNew(s, span, blocks)})
			}
			return ctx.Err()
		})
	}
	if err := group.Wait(); err != nil {
		return nil, err
	}
	shift(guesses, j.share)
	return guesses, nil
}

// A guess is a candidate with the probability that it is exactly a loan.
type guess struct {
	Span
	probability float64
	isNew       bool
}

// isNew reports whether a span has a word that training never labelled.
func (d *describer) isNew(s Sentence, span Span, block int) bool {
	v := view{s, d.shapes}
	for i := span.Start; i < span.End; i++ {
		if seen, _ := d.records[s.Words[i]].labelled(v.named(i)).without(block); seen == 0 {
			return true
		}
	}
	return false
}

// shift adapts the probabilities of new spans to how often such spans are loans
// in this text, which differs widely between, say, politics and fashion.
func shift(guesses [][]guess, trained float64) {
	const trust = 200 // candidates' worth, in the share that training had
	var fresh []*guess
	var probabilities [][]float64
	for n := range guesses {
		for i := range guesses[n] {
			if g := &guesses[n][i]; g.isNew {
				fresh, probabilities = append(fresh, g), append(probabilities, []float64{1 - g.probability, g.probability})
			}
		}
	}
	classify.Shift(probabilities, []float64{1 - trained, trained}, trust)
	for i, g := range fresh {
		g.probability = probabilities[i][1]
	}
}

// choose takes the likeliest guesses that do not overlap, in order of place.
func choose(guesses []guess, threshold float64) []Scored {
	guesses = slices.DeleteFunc(slices.Clone(guesses), func(g guess) bool { return g.probability < threshold })
	slices.SortStableFunc(guesses, func(a, b guess) int { return cmp.Compare(b.probability, a.probability) })
	var spans []Scored
	taken := map[int]bool{}
	for _, g := range guesses {
		free := true
		for i := g.Start; i < g.End; i++ {
			free = free && !taken[i]
		}
		if !free {
			continue
		}
		for i := g.Start; i < g.End; i++ {
			taken[i] = true
		}
		spans = append(spans, Scored{g.Span, g.probability})
	}
	slices.SortFunc(spans, func(a, b Scored) int { return a.Start - b.Start })
	return spans
}
