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

// A sentence has a value for each token of a source in each of its slices.
type sentence struct {
	tokens       []string // as in training
	copies       []string // what to write where the network points at a token
	translations []string // from a dictionary, or ""
}

// sentences copies numbers, and names in another script. With a glossary, a run of
// them such as 27:37 or New York is one token, which cannot then be torn apart.
func (t Text) sentences(glossary *unknown.Glossary) []sentence {
	texts := make([]string, len(t.Lines))
	for n, line := range t.Lines {
		texts[n] = line.Text
	}
	script, sentences := unknown.MainScript(texts), make([]sentence, len(t.Lines))
	for n, tokens := range t.asSource() {
		line, s := t.Lines[n], &sentences[n]
		for i := 0; i < len(tokens); i++ {
			token, word, translation := tokens[i], line.Token(i), ""
			if glossary != nil {
				translation, _ = glossary.LookUp(t.Forms[line.Tokens[i]])
			}
			switch {
			case unknown.IsWordIn(script, word):
				word = unknown.Star + word
			case unknown.IsContent(word):
				if last := line.EndOfCopy(script, i); glossary != nil && last > i {
					word = line.Text[line.Spans[i].From:line.Spans[last].To]
					token, i = space+word, last
				}
				translation = word
			}
			s.tokens, s.copies, s.translations = append(s.tokens, token), append(s.copies, word), append(s.translations, translation)
		}
	}
	return sentences
}

// Translate gives each sentence's best translation. With a glossary, that holds
// every pointer, and the glossary's translation of every other token. The search's
// ratios are shares of the length that training leads one to expect.
func (s *System) Translate(ctx context.Context, source Text, glossary *unknown.Glossary, search seq2seq.Search) ([]string, error) {
	sentences := source.sentences(glossary)
	symbols, pointed := make([][]int32, len(sentences)), make([][pointers]string, len(sentences))
	phrases := make([][]seq2seq.Phrase, len(sentences))
	for n, sentence := range sentences {
		pointerOf := s.point(sentence.tokens)
		var spans []span
		symbols[n], spans = s.Source.encodeAll(sentence.tokens, pointerOf)
		for i, at := range spans {
			phrase := s.encodeTarget(sentence.translations[i])
			if pointer, ok := pointerOf[i]; ok {
				phrase, pointed[n][pointer] = []int32{pointer}, sentence.copies[i]
			}
			if len(phrase) > 0 {
				phrases[n] = append(phrases[n], seq2seq.Phrase{From: at.from, To: at.to, Symbols: phrase})
			}
		}
	}
	search.MinRatio, search.MaxRatio = search.MinRatio*s.Ratio, search.MaxRatio*s.Ratio
	if glossary != nil {
		search.Phrases = phrases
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
			word = space + word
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
			line.WriteString(strings.ReplaceAll(piece, space, " "))
			afterPointer = false
		}
	}
	return strings.Join(strings.Fields(line.String()), " ")
}
