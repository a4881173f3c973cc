package tagging

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/etymon-nlp/etymon/sdk/data"
	"github.com/etymon-nlp/etymon/sdk/lang"
	"github.com/etymon-nlp/etymon/sdk/text"
)

// tokeniser cuts text without spaces by the words of the lexicons and of train, and
// reports whether there are any. It writes them to vocabulary, so that a saved model cuts alike.
func (in readInputs) tokeniser(vocabulary data.Words, threads int) (_ *text.Tokeniser, segments bool, err error) {
	list := text.WordList{}
	taught, err := readAll(in.Train)
	if err != nil {
		return nil, false, err
	}
	for _, s := range taught {
		for _, token := range s.Tokens {
			list.Add(token, 1)
		}
	}
	// Sentences that are tagged by characters teach nothing of whole words.
	byCharacters := len(list) > 0
	for word := range list {
		byCharacters = byCharacters && utf8.RuneCountInString(word) == 1
	}
	if !byCharacters {
		if err := list.AddLexicons(in.Lexicon); err != nil {
			return nil, false, err
		}
	}
	if err := list.Write(vocabulary); err != nil {
		return nil, false, err
	}
	tokeniser, err := text.NewTokeniser(orGeneric(in.Language), text.Lexicons(vocabulary, len(list) > 0), threads)
	return tokeniser, len(list) > 0, err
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
// none of the first lines has a tab or a tag, and most have several words. With no words to cut by,
// only a line's length or its full stop shows that.
func hasPhrases(tokeniser *text.Tokeniser, segments bool, file data.File) bool {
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
	phrases := slices.DeleteFunc(cut, func(line text.Line) bool {
		if segments {
			return len(line.Tokens) < 2
		}
		last, _ := utf8.DecodeLastRuneInString(line.Text)
		return !text.IsLongRun(line.Text) && !unicode.Is(unicode.Sentence_Terminal, last)
	})
	return err == nil && 2*len(phrases) > len(lines)
}
