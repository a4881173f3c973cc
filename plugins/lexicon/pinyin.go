package lexicon

import (
	"strings"
	"unicode"

	"github.com/etymon-nlp/etymon/sdk/data"
	"github.com/etymon-nlp/etymon/sdk/lang"
)

// syllables has the sounds of each piece of pinyin that was met, or nil if the language cannot
// read it. A dictionary has a hundred times as many words as syllables, so each is read once.
type syllables map[string][][]string

// learn reads the syllables that are new in some entries.
func (s syllables) learn(language lang.Language, entries []data.Entry) error {
	var fresh []string
	for _, e := range entries {
		if !e.Pinyin {
			continue
		}
		for syllable := range strings.FieldsSeq(e.Pronunciation) {
			if _, known := s[syllable]; !known {
				s[syllable], fresh = nil, append(fresh, syllable)
			}
		}
	}
	if fresh == nil {
		return nil
	}
	readings, err := language.Read(fresh)
	for i, r := range readings {
		s[fresh[i]] = wholeSounds(r)
	}
	return err
}

// pronounce returns the sounds of pinyin that was learned, or nil if a part of it has none.
func (s syllables) pronounce(pinyin string) [][]string {
	var parts [][][]string
	for syllable := range strings.FieldsSeq(pinyin) {
		if !strings.ContainsFunc(syllable, unicode.IsLetter) {
			continue // punctuation
		}
		if s[syllable] == nil {
			return nil
		}
		parts = append(parts, s[syllable])
	}
	return lang.Combine(parts)
}
