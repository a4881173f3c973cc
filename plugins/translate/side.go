package translate

import (
	"context"
	"strings"

	"github.com/etymon-nlp/etymon/plugins/lib/unknown"
	"github.com/etymon-nlp/etymon/sdk/data"
	"github.com/etymon-nlp/etymon/sdk/lang"
	"github.com/etymon-nlp/etymon/sdk/text"
)

// side numbers the tokens of one language.
type side struct {
	*text.Tokeniser
	language lang.Language
}

func newSide(language lang.Language, lexicons []data.Lexicon) (side, error) {
	tokeniser, err := text.NewTokeniser(language, lexicons, 1)
	return side{tokeniser, language}, err
}

// count reads texts only for their words.
func (s side) count(ctx context.Context, texts []data.Text) error {
	for _, err := range s.Batches(ctx, texts) {
		if err != nil {
			return err
		}
	}
	return nil
}

// key is a word's normal spelling, and any other token as it is written.
func (s side) key(token int32) string {
	if word := s.Forms[token].Word; word != text.NoWord {
		return s.Words[word].Normal
	}
	return s.Forms[token].Text
}

// counts returns how often each key has occurred so far.
func (s side) counts() map[string]int {
	counts := make(map[string]int, len(s.Forms))
	for token, form := range s.Forms {
		counts[s.key(int32(token))] += form.Count
	}
	return counts
}

// vocabulary returns the words so far, to guide stemming.
func (s side) vocabulary() *lang.Vocabulary {
	counts := make(map[string]int, len(s.Words))
	for _, word := range s.Words {
		counts[word.Normal] = word.Count
	}
	return &lang.Vocabulary{Counts: counts}
}

// vocabularyWith counts each headword once more.
func (s side) vocabularyWith(entries []unknown.Entry) *lang.Vocabulary {
	known := s.vocabulary()
	for _, e := range entries {
		known.Counts[e.Word]++
	}
	return known
}

// forms describes each token so far.
func (s side) forms(known *lang.Vocabulary) ([]unknown.Form, error) {
	words := make([]string, len(s.Words))
	for i, word := range s.Words {
		words[i] = word.Normal
	}
	stems, err := s.language.Stem(words, known)
	if err != nil {
		return nil, err
	}
	forms := make([]unknown.Form, len(s.Forms))
	for token, form := range s.Forms {
		forms[token] = unknown.Form{Text: form.Text, Key: form.Text, Stem: form.Text}
		if form.Word != text.NoWord {
			forms[token] = unknown.Form{Text: form.Text, Key: words[form.Word], Stem: stems[form.Word], IsWord: true}
		}
	}
	return forms, nil
}

// tokenise also finds where each token stands in its line.
func (s side) tokenise(texts []string) ([]unknown.Line, error) {
	tokenised, err := s.Tokenise(texts)
	lines := make([]unknown.Line, len(tokenised))
	for n, line := range tokenised {
		spans, at := make([]unknown.Span, len(line.Tokens)), 0
		var addresses []int
		for i, token := range line.Tokens {
			written := s.Forms[token].Text
			at += strings.Index(line.Text[at:], written)
			spans[i] = unknown.Span{From: at, To: at + len(written)}
			at = spans[i].To
			if lang.IsAddress(written) {
				addresses = append(addresses, i)
			}
		}
		lines[n] = unknown.Line{Text: line.Text, Tokens: line.Tokens, Spans: spans, Addresses: addresses}
	}
	return lines, err
}

// maxTokens bounds a sentence, since work on one grows with the square of its length.
const maxTokens = 2000

func checkLengths(file data.Text, lines []unknown.Line) error {
	for i, line := range lines {
		if len(line.Tokens) > maxTokens {
			return file.Errorf(i+1, "the line has %d tokens, over the limit of %d; put each sentence on a line of its own", len(line.Tokens), maxTokens)
		}
	}
	return nil
}
