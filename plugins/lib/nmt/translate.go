package nmt

import (
	"context"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/etymon-nlp/etymon/plugins/lib/seq2seq"
	"github.com/etymon-nlp/etymon/plugins/lib/unknown"
)

// A Sentence has a value for each token of a source in each of its slices.
type Sentence struct {
	Tokens []string // as in training
	// Copies has what to write where the network points at a token.
	Copies []string
	// Translations has what a dictionary gives for a token, or "".
	Translations []string
}

// Translate gives each sentence's best translation. If the search has a Bias, that
// holds every pointer, and the dictionary's translation of every other token.
func (s *System) Translate(ctx context.Context, sentences []Sentence, search seq2seq.Search) ([]string, error) {
	symbols, pointed := make([][]int32, len(sentences)), make([][pointers]string, len(sentences))
	search.Phrases = make([][]seq2seq.Phrase, len(sentences))
	for n, sentence := range sentences {
		pointerOf := s.point(sentence.Tokens)
		var spans []span
		symbols[n], spans = s.Source.encodeAll(sentence.Tokens, pointerOf)
		for i, at := range spans {
			phrase := s.encodeTarget(sentence.Translations[i])
			if pointer, ok := pointerOf[i]; ok {
				phrase, pointed[n][pointer] = []int32{pointer}, sentence.Copies[i]
			}
			if len(phrase) > 0 {
				search.Phrases[n] = append(search.Phrases[n], seq2seq.Phrase{From: at.from, To: at.to, Symbols: phrase})
			}
		}
	}
	found, err := s.Network.Search(ctx, symbols, search)
	if err != nil {
		return nil, err
	}
	translations := make([]string, len(sentences))
	for n, hypotheses := range found {
		translations[n] = s.spell(hypotheses[0].Target, pointed[n])
	}
	return translations, nil
}

// encodeTarget returns nothing for words that the target's pieces cannot spell.
func (s *System) encodeTarget(words string) (symbols []int32) {
	for word := range strings.FieldsSeq(words) {
		if s.Spaced {
			word = Space + word
		}
		symbols = append(symbols, s.Target.encode(word)...)
	}
	if slices.Contains(symbols, unseen) {
		return nil
	}
	return symbols
}

// spell joins symbols into text. A pointer gives its word once.
func (s *System) spell(symbols []int32, pointed [pointers]string) string {
	var line strings.Builder
	afterPointer := false
	for _, symbol := range symbols {
		switch {
		case symbol < pointers && pointed[symbol] != "":
			if last, _ := utf8.DecodeLastRuneInString(line.String()); s.Spaced && !unicode.In(last, unicode.Ps, unicode.Pi) {
				line.WriteByte(' ')
			}
			line.WriteString(pointed[symbol])
			pointed[symbol], afterPointer = "", true
		case symbol >= reserved:
			piece := s.Target.Pieces[symbol-reserved]
			if first, _ := utf8.DecodeRuneInString(piece); afterPointer && s.Spaced && unknown.IsAlphanumeric(first) {
				line.WriteByte(' ')
			}
			line.WriteString(strings.ReplaceAll(piece, Space, " "))
			afterPointer = false
		}
	}
	return strings.Join(strings.Fields(line.String()), " ")
}
