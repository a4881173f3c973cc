package translate

import (
	"golang.org/x/text/unicode/norm"

	"github.com/etymon-nlp/etymon/sdk/data"
	"github.com/etymon-nlp/etymon/sdk/lang"
)

// How a word was translated.
const (
	byEntry    = "dictionary"
	byStem     = "stem"
	bySpelling = "spelling"
	byCopy     = "copy"
)

// entry is a normalised headword with its first sense.
type entry struct{ word, translation string }

func readEntries(language lang.Language, dictionaries []data.Dictionary) ([]entry, error) {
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
	entries := make([]entry, len(words))
	for i, word := range words {
		entries[i] = entry{word, translations[i]}
	}
	return entries, err
}

func firstSense(translation string) string {
	if senses := data.Senses(translation); senses != nil {
		return norm.NFC.String(senses[0])
	}
	return ""
}

// glossary translates a word by its own first entry, or else by one with its stem.
type glossary struct{ ofWord, ofStem map[string]string }

func newGlossary(language lang.Language, entries []entry, known *lang.Vocabulary) (glossary, error) {
	g := glossary{map[string]string{}, map[string]string{}}
	stems, err := language.Stem(headwords(entries), known)
	if err != nil {
		return g, err
	}
	for i := len(entries) - 1; i >= 0; i-- {
		g.ofWord[entries[i].word], g.ofStem[stems[i]] = entries[i].translation, entries[i].translation
	}
	return g, nil
}

// lookUp returns no method if it finds nothing.
func (g glossary) lookUp(word, stem string) (translation, method string) {
	switch {
	case g.ofWord[word] != "":
		return g.ofWord[word], byEntry
	case g.ofWord[stem] != "":
		return g.ofWord[stem], byStem
	case g.ofStem[stem] != "":
		return g.ofStem[stem], byStem
	}
	return "", ""
}

func headwords(entries []entry) []string {
	words := make([]string, len(entries))
	for i, e := range entries {
		words[i] = e.word
	}
	return words
}
