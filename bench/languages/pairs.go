package main

import (
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"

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
	plainWord := regexp.MustCompile(`^\p{Latin}[\p{Ll}']+$`)
	fmt.Println("source\ttarget")
	for _, word := range slices.Sorted(maps.Keys(gold)) {
		var seen []string
		for _, transcription := range gold[word] {
			segments, unknown := ipa.Segment(strings.Map(phonemic, norm.NFD.String(transcription)))
			sounds := strings.Join(segments, " ")
			if plainWord.MatchString(word) && transcription[0] != '[' && unknown == nil && sounds != "" && !slices.Contains(seen, sounds) {
				seen = append(seen, sounds)
				fmt.Printf("%s\t%s\n", strings.ToLower(word), sounds)
			}
		}
	}
	return nil
}

// phonemic drops stress, tone and the diacritics that only some transcribers
// write. Length, nasality, syllabicity, ties and the cedilla of ç stay.
func phonemic(r rune) rune {
	if unicode.In(r, unicode.Mn, unicode.Lm, unicode.No) && !strings.ContainsRune("ː\u0303\u0329\u032F\u0361\u0327", r) {
		return -1
	}
	return r
}
