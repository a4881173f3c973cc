package translate

import (
	"golang.org/x/text/unicode/norm"

	"github.com/etymon-nlp/etymon/plugins/lib/unknown"
	"github.com/etymon-nlp/etymon/sdk/data"
	"github.com/etymon-nlp/etymon/sdk/lang"
)

func readEntries(language lang.Language, dictionaries []data.Dictionary) ([]unknown.Entry, error) {
	var words, translations []string
	for _, dictionary := range dictionaries {
		read, err := dictionary.Read()
		if err != nil {
			return nil, err
		}
		for _, e := range read.Entries {
			if sense := firstSense(e.Translation); e.Word != "" && sense != "" {
				words, translations = append(words, e.Word), append(translations, sense)
			}
		}
	}
	words, err := language.Normalise(words)
	entries := make([]unknown.Entry, len(words))
	for i, word := range words {
		entries[i] = unknown.Entry{Word: word, Translation: translations[i]}
	}
	return entries, err
}

func firstSense(translation string) string {
	if senses := data.Senses(translation); senses != nil {
		return norm.NFC.String(senses[0])
	}
	return ""
}

func newGlossary(language lang.Language, entries []unknown.Entry, known *lang.Vocabulary) (unknown.Glossary, error) {
	words := make([]string, len(entries))
	for i, e := range entries {
		words[i] = e.Word
	}
	stems, err := language.Stem(words, known)
	if err != nil {
		return unknown.Glossary{}, err
	}
	return unknown.NewGlossary(entries, stems), nil
}
