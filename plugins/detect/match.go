package detect

import (
	"cmp"
	"errors"
	"maps"
	"math"
	"slices"
	"sync"

	"github.com/etymon-nlp/etymon/plugins/lib/adapt"
	"github.com/etymon-nlp/etymon/plugins/lib/editdist"
	"github.com/etymon-nlp/etymon/sdk"
	"github.com/etymon-nlp/etymon/sdk/data"
	"github.com/etymon-nlp/etymon/sdk/lang"
)

type matchSettings struct {
	K    int     `min:"1" max:"100" doc:"The most candidates to list for one word and donor."`
	Beam float64 `min:"1" max:"50" doc:"How far behind the best a path of the search may fall, in nats. More is slower and misses less."`
	Seed sdk.Seed
}

type matchInputs struct {
	Lexicons    map[string]data.SoundedLexicon `doc:"Each donor's words, by its code."`
	Adaptations map[string]Adaptation          `doc:"Each donor's sound changes, from loan_sounds."`
	Forms       []Forms                        `doc:"The words to match. Labelled ones are judged by models that have not seen them."`
	Glosses     data.Candidates                `etymon:",optional" doc:"What the words mean, from loan_glosses."`
}

type matchOutputs struct {
	Evidence data.Evidence `doc:"For each word and donor, how much likelier the word is as a loan than by chance."`
	Etymons  Etymons       `doc:"The nearest donor words, with the alignment of their sounds."`
}

// Match is the stage "loan_match".
var Match = sdk.Define("loan_match", `Find the donor words nearest in sound to each word.

It searches the whole lexicon under the learned sound changes. A match is weighed
against how easily that lexicon matches by chance: against a model of all its
words, respelt as the recipient would. A match whose gloss agrees with the word's
meaning counts for more.`,
	matchSettings{K: 5, Beam: 10}, match).Parallel()

// matchColumns follow the donor's code and a dot.
var matchColumns = []string{
	listedColumn, respeltColumn, labelsColumn, "lexicon_or_look", "lexicon_beyond_chance", misfitColumn, "lexicon_start", "lexicon_rest", "lexicon_count", "lexicon_name", "meaning_gloss",
	"lexicon_headword", "lexicon_vocalised", "lexicon_proper", "lexicon_per_sound",
}

func match(ctx *sdk.Context, s matchSettings, in matchInputs, out *matchOutputs) error {
	forms, err := readForms(in.Forms...)
	if err != nil {
		return err
	}
	meanings, err := readMeanings(in.Glosses, byWord(forms))
	if err != nil {
		return err
	}
	evidence := data.Features{Rows: each(forms, func(f form) data.FeatureRow { return data.FeatureRow{Word: f.word} })}
	var etymons []etymon
	for _, code := range slices.Sorted(maps.Keys(in.Lexicons)) {
		if !in.Adaptations[code].Given() {
			return sdk.ArgErrorf("adaptations", "there is none for %s", code)
		}
		m := matcher{matchSettings: s, code: code, meanings: meanings}
		found, err := m.matchAll(ctx, in.Lexicons[code], in.Adaptations[code], forms)
		if err != nil {
			return err
		}
		evidence.Names = append(evidence.Names, columnsOf(code, matchColumns)...)
		for i, f := range found {
			evidence.Rows[i].Values = append(evidence.Rows[i].Values, each(f.values, round)...)
			etymons = append(etymons, f.etymons...)
		}
	}
	return errors.Join(out.Evidence.Write(evidence), out.Etymons.write(etymons))
}

func columnsOf(donor string, names []string) []string {
	return each(names, func(name string) string { return donor + "." + name })
}

type matcher struct {
	matchSettings
	code     string
	lexicon  *donorLexicon
	meanings meanings
	taste    taste
}

type finding struct {
	values  []float64
	etymons []etymon
}

func (m matcher) matchAll(ctx *sdk.Context, lexicon data.SoundedLexicon, adaptation Adaptation, forms []form) (found []finding, err error) {
	if len(forms) == 0 {
		return nil, nil
	}
	donor, err := adaptation.read()
	if err != nil {
		return nil, err
	}
	// For a short list, getting ready is nearly all the work, so its parts go side by side.
	learned := aside(func() func(int) *editdist.Model { return donor.Channels(phoneticCost) })
	if m.lexicon, err = openLexicon(lexicon, donor.Lending); err != nil {
		return nil, err
	}
	parts := byFold(forms, func(f form) int {
		if donor.Mined {
			return adapt.Fold(f.word)
		}
		return f.heldOut()
	})
	lent := sync.OnceValue(func() map[string]*data.SoundedEntry { return m.lexicon.find(donor.Examples) })
	channels, done := learned(), 0
	found = make([]finding, len(forms))
	for fold, part := range parts {
		if len(part) == 0 {
			continue
		}
		judging := aside(func() *adapt.Judge {
			return donor.Judge(channels(fold), m.lexicon.trie, fold, m.Seed.Rand(uint64(fold)))
		})
		if !donor.Mined { // only labelled loans show a taste
			if m.taste, err = learnTaste(m.lexicon, donor.Examples, lent(), fold, m.Seed.Rand(uint64(fold))); err != nil {
				return nil, err
			}
		}
		judge := judging()
		err := shareOut(ctx, part, func() func(int) {
			searcher := judge.Index.Searcher()
			searcher.Beam, searcher.Width = m.Beam, int(2*m.Beam*m.Beam)
			return func(i int) { found[i] = m.weigh(judge, searcher, forms[i]) }
		})
		if err != nil {
			return nil, err
		}
		done += len(part)
		ctx.Progress(done, len(forms))
	}
	return found, nil
}

// Below these log-ratios differences mean nothing: for a word's look, and for its
// match with a lexicon.
const hopeless, noMatch = -12, -3

func (m matcher) weigh(judge *adapt.Judge, searcher *editdist.Searcher, f form) finding {
	const considered = 30 // a match far down the list may be the one with the right meaning
	v := judge.Weigh(searcher, f.sounds, max(m.K, considered))
	ranked, glossed := m.rank(v.Matches, f)
	misfit, count, name := 4.0, 0.0, 0.0
	if len(ranked) > 0 {
		entry := m.lexicon.word(ranked[0].entry)
		cost := judge.Channel.Cost(m.lexicon.trie.Segments(ranked[0].entry), f.sounds)
		misfit, count, name = min(misfit, cost/float64(len(f.sounds))), math.Log1p(float64(entry.Count)), indicator(entry.Name)
	}
	headword, vocalised, proper := m.kinds(ranked)
	// A small lexicon matches by chance more easily than its own model expects.
	const unusual = 2
	const usualLength = 6 // keeps the column for each sound on the scale of the rest
	either := adapt.LogAdd(v.Listed, adapt.LogAdd(v.Respelt, v.Loans)-math.Ln2)
	ratio := func(logProbability float64) float64 { return max(hopeless, logProbability-f.chance) }
	return finding{etymons: m.etymons(judge.Channel, f, ranked), values: []float64{
		max(noMatch, ratio(v.Listed)), ratio(v.Respelt), ratio(v.Loans), ratio(either), adapt.LogAdd(0, v.Listed-max(v.Respelt, f.chance-unusual)), misfit,
		adapt.LogAdd(0, v.Start), float64(v.Rest), count, name, adapt.LogAdd(0, glossed), headword, vocalised, proper,
		headword * usualLength / float64(len(f.sounds)),
	}}
}

// kinds sums the scores of three kinds of match. Those with a dictionary's
// headwords, and with words whose vowels are known, are least likely to be accidents.
// Names, and the words for peoples and languages, are seldom counted as loans.
func (m matcher) kinds(ranked []rankedMatch) (headword, vocalised, proper float64) {
	headword, vocalised = noMatch, noMatch
	for _, r := range ranked {
		entry := m.lexicon.word(r.entry)
		if entry.Name || isCapital(entry.Gloss) {
			proper = adapt.LogAdd(proper, r.score)
		}
		if entry.Headword {
			headword = adapt.LogAdd(headword, r.score)
		}
		if !slices.Contains(m.lexicon.trie.Segments(r.entry), lang.OpenVowel) {
			vocalised = adapt.LogAdd(vocalised, r.score)
		}
	}
	return headword, vocalised, proper
}

type rankedMatch struct {
	entry int
	score float64
}

// rank merges the matches of one word's pronunciations, and favours those with
// the right meaning. It also returns the score of all those together.
func (m matcher) rank(matches []editdist.Match, f form) (ranked []rankedMatch, glossed float64) {
	glossed = math.Inf(-1)
	for _, match := range matches {
		score := -match.Cost - f.chance
		if agreement := m.meanings.agreement(f.word, m.lexicon.word(match.Entry)); agreement > 0 {
			// About one word in a thousand has the right meaning by chance.
			score += math.Log1p(1000 * agreement)
			glossed = adapt.LogAdd(glossed, score)
		}
		same := func(r rankedMatch) bool { return m.lexicon.wordOf[r.entry] == m.lexicon.wordOf[match.Entry] }
		if i := slices.IndexFunc(ranked, same); i >= 0 {
			ranked[i].score = adapt.LogAdd(ranked[i].score, score)
		} else if score > hopeless {
			ranked = append(ranked, rankedMatch{match.Entry, score})
		}
	}
	slices.SortStableFunc(ranked, rankedMatch.before)
	return ranked, glossed
}

func (r rankedMatch) before(other rankedMatch) int { return cmp.Compare(other.score, r.score) }

// etymons lists the best sources. The recipient's taste helps to choose among
// them, though not to tell loans from other words, and so is left out of the columns.
func (m matcher) etymons(channel *editdist.Model, f form, ranked []rankedMatch) (etymons []etymon) {
	const unlikely, farBehind = -6, 6
	ranked = slices.DeleteFunc(slices.Clone(ranked), func(r rankedMatch) bool { return r.score < max(unlikely, ranked[0].score-farBehind) })
	for i, r := range ranked {
		ranked[i].score += m.taste.lift(m.lexicon.word(r.entry))
	}
	slices.SortStableFunc(ranked, rankedMatch.before)
	for i, r := range ranked[:min(len(ranked), m.K)] {
		entry := m.lexicon.word(r.entry)
		e := etymon{word: f.word, donor: m.code, source: entry.Word, score: r.score, name: entry.Name, headword: entry.Headword}
		if i == 0 || r.score > 0 {
			e.alignment, e.gloss = showAlignment(channel.Align(m.lexicon.trie.Segments(r.entry), f.sounds)), entry.Gloss
		}
		etymons = append(etymons, e)
	}
	return etymons
}
