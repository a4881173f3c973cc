// Package translit learns from pairs of words to convert new words from one
// script or language to another, by any of several methods.
package translit

import (
	"context"
	"fmt"
	"maps"
	"math/rand/v2"
	"slices"

	"github.com/etymon-nlp/etymon/plugins/lib/align"
	"github.com/etymon-nlp/etymon/plugins/lib/graphone"
)

// Method is a way to learn.
type Method string

const (
	// Ensemble is Quick with a second pass, in which recurrent networks rescore the
	// close candidates. It is the most accurate.
	Ensemble Method = "ensemble"
	// Quick reranks joint n-grams and feed-forward networks.
	Quick Method = "quick"
	// Neural is encoder-decoders with hard monotonic attention.
	Neural Method = "neural"
	// Joint is a joint-sequence n-gram model in both directions.
	Joint Method = "joint"
	// Compact is one of the networks of Quick, which gives one answer. It is the
	// smallest and fastest, for a language pack to carry.
	Compact Method = "compact"
	// Mapping converts each symbol by itself (Mi et al. 2014).
	Mapping Method = "mapping"
	// Phrase is phrase-based translation of characters (Mi et al. 2018).
	Phrase Method = "phrase"
	// Factored is Phrase with [Phonetics.Factors] (Sharma and Singh 2017).
	Factored Method = "factored"
	// Rules is weighted rewrites of chunks (Sharma and Singh 2017).
	Rules Method = "rules"
)

// Pair is a word and its conversion.
type Pair struct{ Source, Target string }

// Options control [Train].
type Options struct {
	Method Method
	// Dev holds pairs to tune weights on, besides or instead of held-out ones.
	Dev []Pair
	// Lexicons list words of the target language.
	Lexicons  [][]Word
	Phonetics Phonetics
	Seed      uint64
	// Threads does not change the result.
	Threads int
	// Progress, which may be nil, follows the longest part of the work.
	Progress func(done, total int)
}

// Report tells what training could not use.
type Report struct {
	// Unaligned holds the indexes of the pairs that were left out, because their
	// sides are too long, too unequal in length or unrelated, or their target is
	// still in the source's script.
	Unaligned []int
	// ForeignDev counts the development pairs with a symbol that no training pair has.
	ForeignDev int
	LexiconReport
}

type training struct {
	*corpus
	Options
	dev        []align.Pair
	words      [][]int32 // the distinct words of the lexicon
	wordCounts tally
	roman      [2][]string // of each symbol, as a source and as a target
}

// Train learns a model. With no pairs, the model leaves every word as it is.
func Train(ctx context.Context, pairs []Pair, options Options) (*Model, Report, error) {
	// The papers' methods, whose tables and rules people read, keep each letter whole.
	whole := slices.Contains([]Method{Mapping, Phrase, Factored, Rules}, options.Method)
	t := &training{corpus: newCorpus(pairs, options.Phonetics, whole), Options: options, wordCounts: tally{}}
	t.dev = t.encode(options.Dev)
	report := Report{ForeignDev: len(options.Dev) - len(t.dev), LexiconReport: t.readLexicons()}

	var spellings []align.Pair
	if slices.Contains([]Method{Ensemble, Quick, Neural}, options.Method) {
		spellings = t.romanise()
	}
	inventory := t.inventory()
	paths, seeds, unaligned := t.align(inventory, spellings)
	report.Unaligned = unaligned

	m := newModel(t.corpus)
	// Within one script the lexicon is asked about sources too, which gaps would disguise.
	if (options.Method == Ensemble || options.Method == Quick) && (!m.stored.Copies || len(t.words) == 0) {
		inventory, paths, seeds = t.openGaps(inventory, paths, seeds)
		m = newModel(t.corpus)
	}
	var err error
	m.stored.StandIns, err = t.standIns(m.stored.Writing)
	if err != nil {
		return nil, report, err
	}
	switch options.Method {
	case Ensemble, Quick:
		m.stored.Ensemble, err = t.trainEnsemble(ctx, inventory, paths, seeds)
	case Neural:
		m.stored.Neural, err = t.trainNeural(ctx, inventory, slices.Concat(paths, seeds))
	case Joint:
		m.stored.Joint = graphone.Train(inventory, paths, jointOrder)
	case Compact:
		m.stored.Compact, err = graphone.TrainCompact(ctx, inventory, paths, rand.New(rand.NewPCG(options.Seed, 0)))
	case Mapping:
		m.stored.Joint = t.trainMapping()
	case Phrase:
		m.stored.Phrase, err = t.trainPhrase(ctx, nil)
	case Factored:
		m.stored.Phrase, err = t.trainPhrase(ctx, t.Factors)
	case Rules:
		m.stored.Rules = &ruleSet{learnRules(inventory, paths, DefaultRules())}
	default:
		err = fmt.Errorf("there is no method %q", options.Method)
	}
	if m.stored.Phrase != nil {
		m.stored.Strays = t.strays(m.stored.Writing)
	}
	m.stored.Method = options.Method
	return m, report, err
}

// standIns spells each letter by others, if they would be out of place in a target.
func (t *training) standIns(writing Writing) (map[string]string, error) {
	counts, targets := map[string]int{}, make([]string, len(t.pairs))
	for i, pair := range t.pairs {
		for _, symbol := range t.Spell(pair.Source) {
			counts[symbol]++
		}
		targets[i] = t.spell(pair).Target
	}
	if t.StandIns == nil || t.Source.Spaced || !writing.leaves(writing.Sources...) && !t.Target.Transcribes(targets) {
		return nil, nil
	}
	known := slices.DeleteFunc(slices.Sorted(maps.Keys(counts)), writing.Foreign)
	sortByScore(known, func(symbol string) float64 { return float64(counts[symbol]) })
	return t.StandIns(writing.Sources, known)
}

// romanise spells the symbols in Latin letters. If one side is written in those, it
// returns the other's letters with their spellings, such as "sh" and "ш", as pairs.
// They stand in for letters and digraphs that a short list lacks.
func (t *training) romanise() (seeds []align.Pair) {
	t.roman = [2][]string{make([]string, len(t.Names)), make([]string, len(t.Names))}
	if t.Roman == nil {
		return nil
	}
	used := [2][]bool{make([]bool, len(t.Names)), make([]bool, len(t.Names))}
	for _, pair := range t.pairs {
		for side, word := range [2][]int32{pair.Source, pair.Target} {
			for _, symbol := range word {
				used[side][symbol] = true
			}
		}
	}
	for side := range 2 {
		for symbol, name := range t.Names {
			t.roman[side][symbol] = t.Roman(name, side == 1)
			spelt := t.FindAll(Script{}.Split(t.roman[side][symbol]))
			if len(spelt) == 0 || !used[side][symbol] || slices.ContainsFunc(spelt, func(s int32) bool { return !used[1-side][s] || int(s) == symbol }) {
				continue
			}
			seed := align.Pair{Source: []int32{int32(symbol)}, Target: spelt}
			if side == 1 {
				seed.Source, seed.Target = seed.Target, seed.Source
			}
			if !t.contradicts(seed, side) {
				seeds = append(seeds, seed, seed) // once would be discounted away
			}
		}
	}
	return seeds
}

// contradicts reports whether the pairs have the letter on one side of a seed often enough
// to show that it is spelt otherwise, as Serbian ч is č and not ch.
func (t *training) contradicts(seed align.Pair, side int) bool {
	const enough, seldom = 5, 10 // pairs, and one in so many
	sides := func(p align.Pair) [2][]int32 { return [2][]int32{p.Source, p.Target} }
	letter, spelling := sides(seed)[side][0], sides(seed)[1-side]
	have, agree := 0, 0
	for _, pair := range t.pairs {
		if !slices.Contains(sides(pair)[side], letter) {
			continue
		}
		have++
		for other := sides(pair)[1-side]; len(other) >= len(spelling); other = other[1:] {
			if slices.Equal(other[:len(spelling)], spelling) {
				agree++
				break
			}
		}
	}
	return have >= enough && seldom*agree < have
}

// trainMapping gives each source symbol the target symbols that Model 1 and the
// HMM link to it. A target symbol without a link goes with the one before it.
func (t *training) trainMapping() *graphone.Model {
	inventory := t.inventory()
	paths := make([][]int32, len(t.pairs))
	for n, links := range align.Train(t.pairs, align.Options{}).Links() {
		pair := t.pairs[n]
		chunks, owner := make([][]int32, len(pair.Source)), int32(0)
		for j, symbol := range pair.Target {
			if len(links) > 0 && int(links[0].Target) == j {
				owner, links = links[0].Source, links[1:]
			}
			chunks[owner] = append(chunks[owner], symbol)
		}
		for i, chunk := range chunks {
			paths[n] = append(paths[n], inventory.Add(pair.Source[i], chunk))
		}
	}
	return graphone.Train(inventory, paths, 1)
}
