package tagging

import (
	"maps"
	"slices"
	"strings"

	"github.com/etymon-nlp/etymon/sdk/data"
	"github.com/etymon-nlp/etymon/sdk/lang"
	"github.com/etymon-nlp/etymon/sdk/text"
)

// tokeniser cuts text without spaces by the words of the lexicons and of train, and
// reports whether there are any. It writes them to vocabulary, so that a saved model cuts alike.
func (in readInputs) tokeniser(vocabulary data.Words, threads int) (_ *text.Tokeniser, segments bool, err error) {
	counts := map[string]int{}
	add := func(word string, count int) {
		if lang.HasUnspacedScript(word) && text.IsWord(word) {
			counts[word] += max(count, 1)
		}
	}
	for _, lexicon := range in.Lexicon {
		for entry, err := range lexicon.All() {
			if err != nil {
				return nil, false, err
			}
			add(entry.Word, entry.Count)
		}
	}
	taught, err := readAll(in.Train)
	if err != nil {
		return nil, false, err
	}
	for _, s := range taught {
		for _, token := range s.Tokens {
			add(token, 1)
		}
	}
	var words []data.Word
	for _, word := range slices.Sorted(maps.Keys(counts)) {
		words = append(words, data.Word{Word: word, Count: counts[word]})
	}
	if err := vocabulary.Write(words); err != nil {
		return nil, false, err
	}
	tokeniser, err := tokeniserOf(orGeneric(in.Language), vocabulary, len(words) > 0, threads)
	return tokeniser, len(words) > 0, err
}

func tokeniserOf(language lang.Language, vocabulary data.Words, segments bool, threads int) (*text.Tokeniser, error) {
	if !segments {
		return text.NewTokeniser(language, nil, threads)
	}
	return text.NewTokeniser(language, []data.Lexicon{{File: vocabulary.File}}, threads)
}

func mostlyUnspaced(words []data.Word) bool {
	balance := 0
	for _, w := range words {
		if lang.HasUnspacedScript(w.Word) {
			balance += w.Count
		} else {
			balance -= w.Count
		}
	}
	return balance > 0
}

// hasPhrases tells short lines without spaces, as subtitles have, from a column of tokens:
// none of the first lines has a tab or a tag, and most have several words.
func hasPhrases(tokeniser *text.Tokeniser, file data.File) bool {
	const sample = 200
	var lines []string
	for line, err := range (data.Text{File: file}).Lines() {
		if err != nil || len(lines) == sample {
			break // reading the whole file will report it
		}
		if strings.Contains(line.Text, "\t") || strings.HasSuffix(line.Text, " "+data.Outside) {
			return false
		}
		if lang.HasUnspacedScript(line.Text) {
			lines = append(lines, line.Text)
		}
	}
	cut, err := tokeniser.Tokenise(lines)
	phrases := slices.DeleteFunc(cut, func(line text.Line) bool { return len(line.Tokens) < 2 })
	return err == nil && 2*len(phrases) > len(lines)
}
