package tagging

import (
	"context"
	"math"
	"regexp"
	"slices"
	"strings"

	"github.com/etymon-nlp/etymon/plugins/lib/editdist"
	"github.com/etymon-nlp/etymon/plugins/lib/spantag"
	"github.com/etymon-nlp/etymon/sdk"
	"github.com/etymon-nlp/etymon/sdk/data"
	"github.com/etymon-nlp/etymon/sdk/lang"
	"github.com/etymon-nlp/etymon/sdk/lang/ipa"
	"github.com/etymon-nlp/etymon/sdk/text"
)

type matchSettings struct {
	NotNoun string `doc:"A regular expression for the first sense of a gloss. A donor's word with a gloss that does not match is taken for a noun."`
}

type matchInputs struct {
	Language  lang.Language       `etymon:",optional" doc:"The recipient."`
	Sentences []data.Tagged       `doc:"The sentences whose words are matched. Tags are not read."`
	Lexicon   data.SoundedLexicon `doc:"One donor's words, from the stage lexicon."`
	POS       []data.Words        `etymon:"pos,optional" doc:"The donor's words with a pos column, from pos_tag or a dictionary. They override the glosses."`
	Known     data.Words          `etymon:",optional" doc:"More words of the recipient, which help to stem those of the sentences."`
}

type matchOutputs struct {
	Evidence data.Evidence `doc:"For each word, the nearest donor word as etymon, its similarity from 0 to 1, and noun, which is 1 if that is a noun."`
}

var matchColumns = []string{"similarity", "noun"}

var matchDefaults = matchSettings{NotNoun: `^to |^\S+(ly|ous|ful|ive|ic|ical|able|less|ed)$`}

// Match is the stage "tag_match".
var Match = sdk.Define("tag_match", `Find the donor word that sounds most like each word's stem.

Similarity is 1 less the edit distance over the length of the longer word, in IPA
segments. A near sound costs less than a far one. Nothing is learned from labels.`,
	matchDefaults, match).Parallel()

func match(ctx *sdk.Context, s matchSettings, in matchInputs, out *matchOutputs) error {
	notNoun, err := regexp.Compile(s.NotNoun)
	if err != nil {
		return sdk.ArgErrorf("not_noun", "%w", err)
	}
	forms, err := distinctWords(in.Sentences)
	if err != nil {
		return err
	}
	sounds, stemOf, err := stemSounds(orGeneric(in.Language), forms, in.Known)
	if err != nil {
		return err
	}
	m, err := newMatcher(in.Lexicon, in.POS, notNoun, sounds)
	if err != nil {
		return err
	}
	found, err := m.nearest(ctx, sounds, ctx.Threads())
	if err != nil {
		return err
	}
	evidence := data.Features{Names: matchColumns, Rows: make([]data.FeatureRow, len(forms))}
	for i, form := range forms {
		best := found[stemOf[i]]
		evidence.Rows[i] = data.FeatureRow{Word: form, Etymon: best.etymon, Values: []float64{best.Similarity, 0}}
		if best.Noun {
			evidence.Rows[i].Values[1] = 1
		}
	}
	return out.Evidence.Write(evidence)
}

func distinctWords(files []data.Tagged) ([]string, error) {
	var forms []string
	seen := map[string]bool{}
	for _, file := range files {
		for sentence, err := range file.Untagged() {
			if err != nil {
				return nil, err
			}
			for _, token := range sentence.Tokens {
				if !seen[token] && text.IsWord(token) {
					seen[token], forms = true, append(forms, token)
				}
			}
		}
	}
	return forms, nil
}

// withKnown returns the forms, and then the known words that are not among them.
func withKnown(forms []string, known data.Words) ([]string, error) {
	if !known.Given() {
		return forms, nil
	}
	words, err := known.Read()
	sorted, all := slices.Sorted(slices.Values(forms)), slices.Clone(forms)
	for _, word := range words {
		if _, found := slices.BinarySearch(sorted, word.Word); !found {
			all = append(all, word.Word)
		}
	}
	return all, err
}

// stemSounds returns the sounds of each distinct stem, and which each form has.
func stemSounds(language lang.Language, forms []string, known data.Words) (sounds [][]string, stemOf []int, err error) {
	all, err := withKnown(forms, known)
	if err != nil {
		return nil, nil, err
	}
	words, err := describe(language, all)
	if err != nil {
		return nil, nil, err
	}
	var stems []string
	places := map[string]int{}
	for _, word := range words[:len(forms)] {
		if _, ok := places[word.Stem]; !ok {
			places[word.Stem], stems = len(stems), append(stems, word.Stem)
		}
		stemOf = append(stemOf, places[word.Stem])
	}
	sounds, err = likeliestSounds(language, stems)
	return sounds, stemOf, err
}

func likeliestSounds(language lang.Language, words []string) ([][]string, error) {
	readings, err := language.Read(words)
	sounds := make([][]string, len(readings))
	for i, reading := range readings {
		if len(reading.Sounds) > 0 {
			sounds[i] = reading.Sounds[0]
		}
	}
	return sounds, err
}

func readPOS(files []data.Words) (map[string]string, error) {
	tags := map[string]string{}
	for _, file := range files {
		words, err := file.Read()
		if err != nil {
			return nil, err
		}
		if !slices.ContainsFunc(words, func(w data.Word) bool { return w.POS != "" }) {
			return nil, file.Errorf(0, "gives no part of speech; head a column with pos")
		}
		for _, word := range words {
			tags[strings.ToLower(word.Word)] = word.POS
		}
	}
	return tags, nil
}

func isNoun(tag string) bool {
	return slices.Contains([]string{"NOUN", "PROPN", "N"}, strings.ToUpper(strings.TrimSuffix(tag, ".")))
}

func isNounEntry(entry data.SoundedEntry, tags map[string]string, notNoun *regexp.Regexp) bool {
	if tag := tags[strings.ToLower(entry.Word)]; tag != "" {
		return isNoun(tag)
	}
	sense := entry.Gloss
	if end := strings.IndexAny(sense, ",;("); end > 0 {
		sense = strings.TrimSpace(sense[:end])
	}
	return entry.Name || sense != "" && !notNoun.MatchString(sense)
}

// A matcher finds a donor's nearest words.
type matcher struct {
	lexicon []data.SoundedEntry
	tags    map[string]string
	notNoun *regexp.Regexp

	entries []editdist.Entry
	wordOf  []int // by entry
	model   *editdist.Model
	index   *editdist.Index
}

// newMatcher takes the recipient's sounds from some of its words.
func newMatcher(lexicon data.SoundedLexicon, pos []data.Words, notNoun *regexp.Regexp, words [][]string) (m *matcher, err error) {
	const nats = 7 // what a whole edit costs the search
	m = &matcher{notNoun: notNoun}
	if m.lexicon, err = lexicon.Read(); err != nil {
		return nil, err
	}
	if m.tags, err = readPOS(pos); err != nil {
		return nil, err
	}
	for i, word := range m.lexicon {
		for _, sounds := range word.Sounds {
			m.entries, m.wordOf = append(m.entries, editdist.Entry{Segments: sounds, Weight: 1}), append(m.wordOf, i)
		}
	}
	prior := func(from, to string) float64 { return nats * editCost(from, to) }
	m.model = editdist.New(slices.Concat(words...), prior, editdist.Options{ContextWeight: math.Inf(1)})
	m.index = m.model.Index(editdist.NewLexicon(m.entries))
	return m, nil
}

type neighbour struct {
	spantag.Match
	etymon string
}

// nearest searches the lexicon for a few candidates, and measures each.
func (m *matcher) nearest(ctx context.Context, words [][]string, threads int) ([]neighbour, error) {
	const (
		candidates = 3
		longest    = 40 // sounds in a word that could be a loan
	)
	found := make([]neighbour, len(words))
	err := text.Share(len(words), threads, func(from, to int) error {
		searcher := m.index.Searcher()
		for i := from; i < to && ctx.Err() == nil; i++ {
			if len(words[i]) == 0 || len(words[i]) > longest {
				continue
			}
			best := 0.0
			for _, candidate := range searcher.Search(words[i], candidates).Matches {
				s := similarity(m.model.Align(m.entries[candidate.Entry].Segments, words[i]))
				if s > best {
					entry := m.lexicon[m.wordOf[candidate.Entry]]
					best, found[i] = s, neighbour{spantag.Match{Similarity: math.Round(s*1000) / 1000, Noun: isNounEntry(entry, m.tags, m.notNoun)}, entry.Word}
				}
			}
		}
		return ctx.Err()
	})
	return found, err
}

// similarity leaves out the edits that are free, such as a lost tone.
func similarity(edits []editdist.Edit) float64 {
	distance, from, to := 0.0, 0.0, 0.0
	for _, edit := range edits {
		cost := editCost(edit.From, edit.To)
		if distance += cost; edit.To != editdist.Gap {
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
