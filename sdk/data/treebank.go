package data

import (
	"bufio"
	"cmp"
	"fmt"
	"iter"
	"slices"
	"strings"
)

// Treebank is annotated text in CoNLL-U.
type Treebank struct{ File }

// Kind implements [Artefact].
func (Treebank) Kind() Kind { return Kind{Name: "treebank", Version: 1, Ext: ".conllu"} }

// Sentence is a sentence of a [Treebank].
type Sentence struct {
	Line     int      // where it starts; not written
	Comments []string // without the "#"
	// Tokens has every line, ranges and empty nodes included.
	Tokens []Token
}

// Token is a line of CoNLL-U. A field that is "_" in the file is empty here,
// except Form, which may be an underscore.
type Token struct {
	ID, Form, Lemma, UPOS, XPOS, Feats, Head, Deprel, Deps, Misc string
}

// IsRange reports whether the token is a written form of several words, as
// with the ID "1-2".
func (t Token) IsRange() bool { return strings.Contains(t.ID, "-") }

// IsEmpty reports whether the token is an empty node, as with the ID "1.1".
func (t Token) IsEmpty() bool { return strings.Contains(t.ID, ".") }

// Words returns the syntactic words: the tokens but for ranges and empty nodes.
func (s Sentence) Words() []Token {
	return slices.DeleteFunc(slices.Clone(s.Tokens), func(t Token) bool { return t.IsRange() || t.IsEmpty() })
}

func (t *Token) fields() [10]*string {
	return [...]*string{&t.ID, &t.Form, &t.Lemma, &t.UPOS, &t.XPOS, &t.Feats, &t.Head, &t.Deprel, &t.Deps, &t.Misc}
}

// All streams the sentences.
func (t Treebank) All() iter.Seq2[Sentence, error] {
	return sequence(func(yield func(Sentence) bool) error {
		var s Sentence
		for line, err := range t.Lines() {
			if err != nil {
				return err
			}
			text := trim(line.Text)
			if text == "" {
				if len(s.Tokens) == 0 {
					continue
				}
				if !yield(s) {
					return nil
				}
				s = Sentence{Tokens: make([]Token, 0, len(s.Tokens))}
				continue
			}
			s.Line = cmp.Or(s.Line, line.Number)
			if comment, ok := strings.CutPrefix(text, "#"); ok {
				s.Comments = append(s.Comments, trim(comment))
				continue
			}
			token, err := parseToken(text)
			if err = cmp.Or(err, CheckWord("form", token.Form)); err != nil {
				return t.Errorf(line.Number, "%w", err)
			}
			s.Tokens = append(s.Tokens, token)
		}
		if len(s.Tokens) > 0 {
			yield(s)
		}
		return nil
	})
}

func parseToken(line string) (Token, error) {
	var token Token
	fields := token.fields()
	if n := strings.Count(line, "\t") + 1; n != len(fields) {
		return token, fmt.Errorf("a line of CoNLL-U has 10 fields parted by tabs, but this has %d", n)
	}
	for _, field := range fields {
		*field, line, _ = strings.Cut(line, "\t")
		*field = trim(*field)
		if *field == "_" && field != &token.Form {
			*field = ""
		}
	}
	if token.ID == "" || strings.Trim(token.ID, "0123456789-.") != "" {
		return token, fmt.Errorf("the ID is %.40q, but should look like 1, 1-2 or 1.1", token.ID)
	}
	return token, nil
}

// isTreebank tells CoNLL-U from a table of ten columns by an empty field.
func isTreebank(lines []Line) bool {
	first := firstEntry(lines)
	return isCoNLLU(first) && strings.Contains(first, "\t_\t")
}

// Read returns all the sentences, of which there must be some.
func (t Treebank) Read() ([]Sentence, error) { return someSentences(t.File, t.All()) }

func someSentences[S Sentence | TaggedSentence](f File, all iter.Seq2[S, error]) ([]S, error) {
	sentences, err := Collect(all)
	if err == nil && len(sentences) == 0 {
		err = f.Errorf(0, "has no sentences")
	}
	return sentences, err
}

// Write writes the sentences. A token without an ID is numbered by its place.
func (t Treebank) Write(sentences iter.Seq[Sentence]) error {
	return t.create(func(w *bufio.Writer) error {
		var text []byte
		for s := range sentences {
			text = text[:0]
			for _, comment := range s.Comments {
				text = fmt.Appendf(text, "# %s\n", comment)
			}
			for i, token := range s.Tokens {
				if token.ID == "" {
					token.ID = fmt.Sprint(i + 1)
				}
				for _, field := range token.fields() {
					text = append(append(text, cmp.Or(*field, "_")...), '\t')
				}
				text[len(text)-1] = '\n'
			}
			text = append(text, '\n')
			if _, err := w.Write(text); err != nil {
				return err
			}
		}
		return nil
	})
}
