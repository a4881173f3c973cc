package tagging

import (
	"regexp"

	"github.com/etymon-nlp/etymon/sdk"
	"github.com/etymon-nlp/etymon/sdk/data"
	"github.com/etymon-nlp/etymon/sdk/lang"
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
	Known     data.Words          `etymon:",optional" doc:"The words that a saved tagger has met. They then guide the stemming and show the recipient's sounds, in place of those of the sentences."`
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
	known, err := readKnown(in.Known, forms)
	if err != nil {
		return err
	}
	sounds, stemOf, err := stemSounds(orGeneric(in.Language), forms, known)
	if err != nil {
		return err
	}
	inventory := sounds
	if in.Known.Given() {
		if inventory, err = sampleSounds(orGeneric(in.Language), known); err != nil {
			return err
		}
	}
	donor, err := readPronunciations(in.Lexicon, in.POS, notNoun)
	if err != nil {
		return err
	}
	m, err := donor.matcher(inventory)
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

// readKnown returns the known words if there are any, and else the forms.
func readKnown(known data.Words, forms []string) ([]string, error) {
	if !known.Given() {
		return forms, nil
	}
	words, err := known.Read()
	forms = make([]string, len(words))
	for i, word := range words {
		forms[i] = word.Word
	}
	return forms, err
}

// sampleSounds reads enough of some words to show which sounds their language has.
func sampleSounds(language lang.Language, words []string) ([][]string, error) {
	const enough = 2000
	var sample []string
	for i := 0; i < len(words); i += 1 + len(words)/enough {
		sample = append(sample, words[i])
	}
	return likeliestSounds(language, sample)
}

// stemSounds returns the sounds of each distinct stem, and which each form has.
func stemSounds(language lang.Language, forms, known []string) (sounds [][]string, stemOf []int, err error) {
	vocabulary, err := vocabularyOf(language, known)
	if err != nil {
		return nil, nil, err
	}
	words, err := describe(language, forms, vocabulary)
	if err != nil {
		return nil, nil, err
	}
	var stems []string
	places := map[string]int{}
	for _, word := range words {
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
