package data

import (
	"bufio"
	"cmp"
	"iter"
	"slices"
	"strings"
	"unicode/utf8"
)

// Tagged is running text whose loanwords are marked: a token and its BIO tag
// on each line, parted by a tab, with an empty line after each sentence.
//
// It is also read from CoNLL with more columns (the token first or after its
// number, and the tag last), parted by spaces, or in the IOB1, BIOES or BILOU scheme; and from
// CoNLL-U, where MISC holds Loan=B-rus or OrigLang=ru.
type Tagged struct{ File }

// Kind implements [Artefact].
func (Tagged) Kind() Kind { return Kind{Name: "tagged", Version: 1, Ext: ".conll"} }

// The tags that belong to no span.
const (
	Outside    = "O" // not a loanword
	Unlabelled = "_" // not judged: it is context, and neither taught nor scored
)

// generatedMark stands before a sentence that nobody wrote.
const generatedMark = "# generated = true"

// TaggedSentence is a sentence of [Tagged].
type TaggedSentence struct {
	Tokens []string
	// Tags has one for each token: [Outside], [Unlabelled], or "B-" or "I-" and
	// a type. As read, every span starts with "B-".
	Tags      []string
	Generated bool
	Line      int // where it starts; not written
}

// Span is the tokens from Start up to End, which make one borrowing.
type Span struct {
	Start, End int
	Type       string
}

// Spans returns the borrowings in order. As in the CoNLL scorer, an "I-" that
// continues nothing starts a span.
func (s TaggedSentence) Spans() []Span {
	var spans []Span
	for i, tag := range s.Tags {
		place, kind, ok := strings.Cut(tag, "-")
		if !ok {
			continue
		}
		if n := len(spans) - 1; place == "I" && n >= 0 && spans[n].End == i && spans[n].Type == kind {
			spans[n].End++
		} else {
			spans = append(spans, Span{i, i + 1, kind})
		}
	}
	return spans
}

// Mark sets the tags of a span.
func (s TaggedSentence) Mark(span Span) {
	s.Tags[span.Start] = "B-" + span.Type
	for i := span.Start + 1; i < span.End; i++ {
		s.Tags[i] = "I-" + span.Type
	}
}

// All streams the sentences.
func (t Tagged) All() iter.Seq2[TaggedSentence, error] { return t.sentences(true) }

// Untagged streams the sentences with every token [Unlabelled], whatever
// follows it on its line.
func (t Tagged) Untagged() iter.Seq2[TaggedSentence, error] { return t.sentences(false) }

// Read returns all the sentences, of which there must be some.
func (t Tagged) Read() ([]TaggedSentence, error) { return someSentences(t.File, t.All()) }

// Write writes the sentences. One without Tags is all [Unlabelled].
func (t Tagged) Write(sentences iter.Seq[TaggedSentence]) error {
	return t.create(func(w *bufio.Writer) error {
		var text []byte
		for s := range sentences {
			text = text[:0]
			if s.Generated {
				text = append(text, generatedMark+"\n"...)
			}
			for i, token := range s.Tokens {
				tag := Unlabelled
				if s.Tags != nil {
					tag = s.Tags[i]
				}
				text = append(append(append(append(text, token...), '\t'), tag...), '\n')
			}
			if _, err := w.Write(append(text, '\n')); err != nil {
				return err
			}
		}
		return nil
	})
}

func (t Tagged) sentences(withTags bool) iter.Seq2[TaggedSentence, error] {
	return sequence(func(yield func(TaggedSentence) bool) error {
		head := slices.DeleteFunc(t.head(), isComment)
		header := ""
		if len(head) > 0 && isTagHeader(head[0]) {
			header, head = head[0], head[1:]
		}
		parse, remark, types := columnParser(tokenColumn(head)), isRemark, typeSpellings{}
		if len(head) > 0 && isCoNLLU(head[0]) {
			parse, remark = conlluParser(), isComment
		}
		var s TaggedSentence
		flush := func() bool {
			done := s
			s = TaggedSentence{}
			types.unify(done)
			for _, span := range done.Spans() {
				done.Mark(span)
			}
			return len(done.Tokens) == 0 || yield(done)
		}
		for line, err := range t.Lines() {
			if err != nil {
				return err
			}
			switch text := trim(line.Text); {
			case text == "" || strings.HasPrefix(text, "-DOCSTART-"):
				if !flush() {
					return nil
				}
			case text == header:
			case remark(text):
				s.Generated = s.Generated || text == generatedMark
			default:
				token, tag, err := parse(line.Text, withTags)
				if err != nil {
					return t.Errorf(line.Number, "%w", err)
				}
				if token != "" {
					s.Tokens, s.Tags, s.Line = append(s.Tokens, token), append(s.Tags, tag), cmp.Or(s.Line, line.Number)
				}
			}
		}
		flush()
		return nil
	})
}

// isRemark tells a comment from a hash sign or a hashtag that is a token.
func isRemark(line string) bool {
	if !strings.HasPrefix(line, "#") || strings.Contains(line, "\t") && !strings.HasPrefix(line, "# ") {
		return false
	}
	fields := strings.Fields(line)
	_, tagged := readTag(fields[len(fields)-1])
	return slices.Contains(fields[1:], "=") || len(fields) > 1 && (!tagged || len(fields) > 4)
}

func isCoNLLU(line string) bool {
	_, err := parseToken(line)
	return err == nil
}

// head returns the first lines that hold tokens. It leaves any error to the
// reader, which meets it too.
func (t Tagged) head() []string {
	const enough = 200
	var head []string
	for line, err := range t.Lines() {
		if err != nil || len(head) == enough {
			break
		}
		if text := trim(line.Text); text != "" && !isRemark(text) {
			head = append(head, text)
		}
	}
	return head
}

// HasColumns reports whether the file has a token on each line, with or
// without further columns. If not, it is plain text that needs tokenising.
func (t Tagged) HasColumns() bool {
	const longWord = 20 // a longer run of letters is a sentence written without spaces
	head := t.head()
	columns := 0
	for _, line := range head {
		fields := splitColumns(line)
		_, tagged := readTag(trim(fields[len(fields)-1]))
		spaced := strings.Contains(line, " ")
		if len(head) == 1 && len(fields) > 2 && !strings.Contains(line, "\t") {
			return false // A lone sentence may end in what looks like a tag, as U-Bahn does.
		}
		if tagged || isCoNLLU(line) || !spaced && utf8.RuneCountInString(fields[0]) <= longWord {
			columns++
		}
	}
	return len(head) > 0 && columns*10 >= len(head)*8
}
