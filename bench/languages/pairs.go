package main

import (
	"fmt"
	"maps"
	"math"
	"regexp"
	"slices"
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"

	"github.com/etymon-nlp/etymon/plugins/lib/editdist"
	"github.com/etymon-nlp/etymon/sdk/data"
	"github.com/etymon-nlp/etymon/sdk/lang"
	"github.com/etymon-nlp/etymon/sdk/lang/ipa"
)

// pairs prints what a pack's model learns from: the phonemic transcriptions of
// a language's lexicon, without the scored words and abbreviations.
func (b *bench) pairs() error {
	scored, err := b.scoredWords(b.codes[0])
	if err != nil {
		return err
	}
	gold, err := b.otherWords(b.codes[0], scored)
	if err != nil {
		return err
	}
	ranks, err := b.ranks(b.codes[0])
	if err != nil {
		return err
	}
	language, err := b.open(b.codes[0])
	if err != nil {
		return err
	}
	// The model to be replaced must have no say.
	language.(*lang.Pack).UseModels(func(data.Document) (lang.Model, error) {
		return func(words []string) ([]string, error) { return make([]string, len(words)), nil }, nil
	})
	words := slices.DeleteFunc(slices.Sorted(maps.Keys(gold)), func(word string) bool { return !plainWord.MatchString(word) })
	readings, err := language.Read(words)
	if err != nil {
		return err
	}
	fmt.Println("source\ttarget")
	for i, word := range words {
		all := phonemes(gold[word])
		if rank := ranks[strings.ToLower(word)]; rank > 0 && all != nil && readings[i].Sounds != nil {
			// Of several transcriptions, the most regular is seldom that of a dialect or a rare homograph.
			distance := func(sounds []string) int { return editdist.Levenshtein(sounds, readings[i].Sounds[0]) }
			regular := slices.MinFunc(all, func(a, b []string) int { return distance(a) - distance(b) })
			all = append(all, slices.Repeat([][]string{regular}, int(commonestShare*float64(len(words))/math.Sqrt(float64(rank))))...)
		}
		for _, sounds := range all {
			fmt.Printf("%s\t%s\n", strings.ToLower(word), strings.Join(sounds, " "))
		}
	}
	return nil
}

// commonestShare is how often the commonest word is repeated, for each word of the lexicon; the
// word of rank r is repeated 1/√r as often. Everyday words are the least regular, and a model
// that sees each word once reads them by analogy with rare ones.
const commonestShare = 1.0 / 60

var plainWord = regexp.MustCompile(`^\p{Latin}[\p{Ll}']+$`)

// ranks gives the place of each word in a language's frequency list, from 1.
func (b *bench) ranks(code string) (map[string]int, error) {
	names, err := b.lexicons(code, "frequency")
	if names == nil || err != nil {
		return nil, err
	}
	entries, err := data.Lexicon{File: b.file(names[0])}.Read()
	ranks := map[string]int{}
	for i, e := range entries {
		ranks[e.Word] = i + 1
	}
	return ranks, err
}

// phonemes cuts the distinct phonemic transcriptions into segments.
func phonemes(transcriptions []string) (all [][]string) {
	for _, transcription := range transcriptions {
		segments, unknown := ipa.Segment(strings.Map(phonemic, norm.NFD.String(transcription)))
		seen := slices.ContainsFunc(all, func(other []string) bool { return slices.Equal(other, segments) })
		if transcription[0] != '[' && unknown == nil && len(segments) > 0 && !seen {
			all = append(all, segments)
		}
	}
	return all
}

// phonemic drops stress, tone and the diacritics that only some transcribers
// write. Length, nasality, syllabicity, ties and the cedilla of ç stay.
func phonemic(r rune) rune {
	if unicode.In(r, unicode.Mn, unicode.Lm, unicode.No) && !strings.ContainsRune("ː\u0303\u0329\u032F\u0361\u0327", r) {
		return -1
	}
	return r
}
