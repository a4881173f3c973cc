package nmt

import (
	"context"
	"math"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/etymon-nlp/etymon/plugins/lib/seq2seq"
	"github.com/etymon-nlp/etymon/plugins/lib/unknown"
)

// A Guide holds a translation to a dictionary. The translation must then have every
// pointer, the source's punctuation, and the glossary's translation of every other token.
type Guide struct {
	Glossary unknown.Glossary
	// WordBonus is what the network earns for each word of its own, in nats.
	WordBonus float64
}

// A token is one of a source.
type token struct {
	normal string // as in training
	copy   string // what to write where the network points at it
	// translation is what a guide requires for it, with [space] for spaces, or "".
	translation string
}

// sentences copies numbers, and names in another script. With a guide, a run of
// them such as 27:37 or New York is one token, which cannot then be torn apart.
func (s *System) sentences(t Text, guide *Guide) [][]token {
	script, sentences := unknown.MainScript(t.texts()), make([][]token, len(t.Lines))
	for n, normal := range t.asSource() {
		line, roles := t.Lines[n], t.Lines[n].Roles(script)
		for i := 0; i < len(normal); i++ {
			next, form := token{normal: normal[i], copy: line.Token(i)}, t.Forms[line.Tokens[i]]
			switch {
			case roles[i] == unknown.Word:
				next.copy = unknown.Star + next.copy
				if guide != nil {
					translation, _ := guide.Glossary.LookUp(form)
					next.translation = s.spaced(form.Recase(translation, s.Conventions.Script))
				}
			case guide == nil:
			case roles[i] == unknown.Literal:
				if last := line.EndOfCopy(roles, i); last > i {
					next.copy = line.Text[line.Spans[i].From:line.Spans[last].To]
					next.normal, i = space+next.copy, last
				}
				next.translation = s.spaced(next.copy)
			default:
				next.translation = s.Conventions.mark(line, i)
			}
			sentences[n] = append(sentences[n], next)
		}
	}
	return sentences
}

// spaced puts before each of some words what the target has there.
func (s *System) spaced(words string) string {
	var b strings.Builder
	for word := range strings.FieldsSeq(words) {
		if s.Spaced {
			b.WriteString(space)
		}
		b.WriteString(word)
	}
	return b.String()
}

// Translate gives each sentence's best translation. The guide may be nil. The search's
// MinRatio is a share of the length that training leads one to expect.
func (s *System) Translate(ctx context.Context, source Text, guide *Guide, search seq2seq.Search) ([]string, error) {
	sentences := s.sentences(source, guide)
	symbols, phrases := make([][]int32, len(sentences)), make([][][]int32, len(sentences))
	pointed := make([][pointers][]string, len(sentences))
	for n, sentence := range sentences {
		normal, required := make([]string, len(sentence)), make([][]int32, len(sentence))
		for i, t := range sentence {
			normal[i], required[i] = t.normal, s.encodeTarget(t.translation)
		}
		// What the target's pieces cannot spell is pointed at too, or it would be lost.
		pointerOf := point(len(sentence), func(i int) bool { return s.isRare(normal[i]) || slices.Contains(required[i], unseen) })
		symbols[n], _ = s.Source.encodeAll(normal, pointerOf)
		for i, phrase := range required {
			if pointer, ok := pointerOf[i]; ok {
				phrase, pointed[n][pointer] = []int32{pointer}, append(pointed[n][pointer], sentence[i].copy)
			}
			if len(phrase) > 0 {
				phrases[n] = append(phrases[n], phrase)
			}
		}
	}
	search.MinRatio *= s.Ratio
	if guide != nil {
		search.Constraints = &seq2seq.Constraints{Phrases: phrases, Bonus: s.bonuses(guide.WordBonus), Ratio: s.Ratio}
		search.LengthPower = 0 // the bonus sees to the length
	}
	found, err := s.Network.Search(ctx, symbols, search)
	if err != nil {
		return nil, err
	}
	translations := make([]string, len(sentences))
	for n, hypotheses := range found {
		translations[n] = s.spell(hypotheses[0].Target, pointed[n])
		if guide != nil && s.Conventions.Capitals {
			translations[n] = unknown.SentenceCase(translations[n], s.Conventions.Script)
		}
	}
	return translations, nil
}

func (s *System) encodeTarget(words string) (symbols []int32) {
	for i, word := range strings.Split(words, space) {
		if i > 0 {
			word = space + word
		}
		if word != "" {
			symbols = append(symbols, s.Target.encode(word)...)
		}
	}
	return symbols
}

// bonuses rewards the pieces that start a word. Pointers, numbers and punctuation
// come only from the source.
func (s *System) bonuses(word float64) []float32 {
	bonuses := slices.Repeat([]float32{float32(math.Inf(-1))}, s.Target.size())
	for i, piece := range s.Target.Pieces {
		switch {
		case !strings.ContainsFunc(piece, func(r rune) bool { return unicode.IsLetter(r) || unicode.IsMark(r) }):
		case !s.Spaced || strings.HasPrefix(piece, space):
			bonuses[reserved+i] = float32(word)
		default:
			bonuses[reserved+i] = 0
		}
	}
	return bonuses
}

// spell joins symbols into text. A pointer gives each of its words once.
func (s *System) spell(symbols []int32, pointed [pointers][]string) string {
	var line strings.Builder
	pointer := "" // the word that the last symbol gave, if it was one
	for _, symbol := range symbols {
		before, piece := pointer, ""
		switch {
		case symbol < pointers && len(pointed[symbol]) > 0:
			pointer, pointed[symbol] = pointed[symbol][0], pointed[symbol][1:]
			piece = pointer
			if s.Spaced {
				piece = space + piece
			}
		case symbol >= reserved:
			pointer, piece = "", s.Target.Pieces[symbol-reserved]
		}
		if s.wouldJoin(before, piece) {
			piece = space + piece
		}
		if opensOnto(line.String()) {
			piece = strings.TrimPrefix(piece, space)
		}
		line.WriteString(strings.ReplaceAll(piece, space, " "))
	}
	return strings.Join(strings.Fields(line.String()), " ")
}

// wouldJoin reports whether a piece would read as part of a word that was pointed at. In
// a text without spaces, only a number or a copy in that word's own script would.
func (s *System) wouldJoin(word, piece string) bool {
	last, _ := utf8.DecodeLastRuneInString(word)
	first, _ := utf8.DecodeRuneInString(piece)
	return unknown.IsAlphanumeric(last) && unknown.IsAlphanumeric(first) &&
		(s.Spaced || unicode.IsDigit(first) || unknown.MainScript([]string{word}) == unknown.MainScript([]string{piece}))
}

// opensOnto reports whether a line ends with a mark that takes no space after it: an
// opening bracket or quote, or a hyphen after a number.
func opensOnto(line string) bool {
	last, size := utf8.DecodeLastRuneInString(line)
	previous, _ := utf8.DecodeLastRuneInString(line[:len(line)-size])
	if unicode.Is(unicode.Quotation_Mark, last) && !unicode.In(last, unicode.Ps, unicode.Pf) {
		return len(line) == size || previous == ' ' || unicode.Is(unicode.Ps, previous)
	}
	return unicode.Is(unicode.Ps, last) || last == '-' && unicode.IsDigit(previous)
}
