package corpus

import (
	"bufio"
	"os"
	"path/filepath"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/etymon-nlp/etymon/sdk/text"
)

// A sentence makes a good example if its tokens number between these.
const shortExample, longExample = 5, 30

// examples keeps for each word the first good sentence that holds it or, until there is one,
// the first of any length. The sentences take far more room than the words, so they are kept
// in a file.
//
// A reader takes a capital within the example for the mark of a name. So the example has one
// only if the corpus writes the word so more often than with a small letter.
type examples struct {
	tokeniser *text.Tokeniser
	file      *os.File
	buffer    *bufio.Writer // keeps its first error for Flush
	size      int64
	byWord    []usage
}

type usage struct {
	plain, named example // the latter with a capital within the sentence
	lead         int32   // of such uses over those with a small letter
}

type example struct {
	offset int64
	length int32
	good   bool
}

func newExamples(t *text.Tokeniser, dir string) (*examples, error) {
	file, err := os.Create(filepath.Join(dir, "examples"))
	return &examples{tokeniser: t, file: file, buffer: bufio.NewWriter(file)}, err
}

// of returns a word's example, once the buffer is flushed.
func (e *examples) of(word int32) (string, error) {
	if int(word) >= len(e.byWord) {
		return "", nil
	}
	chosen := e.byWord[word].plain
	if e.byWord[word].lead > 0 {
		chosen = e.byWord[word].named
	}
	sentence := make([]byte, chosen.length)
	_, err := e.file.ReadAt(sentence, chosen.offset)
	return string(sentence), err
}

func (e *examples) collect(batch []text.Line) {
	e.byWord = append(e.byWord, make([]usage, len(e.tokeniser.Words)-len(e.byWord))...)
	for _, line := range batch {
		e.collectLine(line)
	}
}

func (e *examples) collectLine(line text.Line) {
	var starts []int // of the tokens in the line; most lines never need them
	quote := func(from, to int, good bool) example {
		if starts == nil {
			line.Text, starts = e.locate(line)
		}
		end := min(starts[to-1]+len(e.tokeniser.Forms[line.Tokens[to-1]].Text), len(line.Text))
		length, _ := e.buffer.WriteString(strings.Join(strings.Fields(line.Text[starts[from]:end]), " "))
		e.size += int64(length)
		return example{e.size - int64(length), int32(length), good}
	}
	for start, sentence := range e.tokeniser.Sentences(line.Tokens) {
		good := shortExample <= len(sentence) && len(sentence) <= longExample
		var whole example
		within := false
		for i, form := range sentence {
			token := &e.tokeniser.Forms[form]
			if token.Word == text.NoWord {
				within = within && token.Text != ":" // speech may follow
				continue
			}
			kept := e.byWord[token.Word].count(token.Text, within)
			within = true
			if kept.good || !good && kept.length > 0 {
				continue
			}
			if len(sentence) > longExample {
				*kept = quote(start+max(0, i-longExample/3), start+min(len(sentence), i+longExample/3), false)
				continue
			}
			if whole.length == 0 {
				whole = quote(start, start+len(sentence), good)
			}
			*kept = whole
		}
	}
}

// count notes how a use is written, and returns the example that it could be.
func (u *usage) count(token string, within bool) *example {
	switch first, _ := utf8.DecodeRuneInString(token); {
	case unicode.IsLower(first):
		u.lead--
	case within && unicode.IsUpper(first):
		u.lead++
		return &u.named
	}
	return &u.plain
}

// locate returns the text of a line and where each token starts in it. A line
// that has only its tokens gets a space after each.
func (e *examples) locate(line text.Line) (string, []int) {
	if line.Text == "" {
		var spaced strings.Builder
		for _, form := range line.Tokens {
			spaced.WriteString(e.tokeniser.Forms[form].Text + " ")
		}
		line.Text = spaced.String()
	}
	starts, at := make([]int, len(line.Tokens)), 0
	for i, form := range line.Tokens {
		token := e.tokeniser.Forms[form].Text
		starts[i] = at
		if skip := strings.Index(line.Text[at:], token); skip >= 0 {
			starts[i], at = at+skip, at+skip+len(token)
		}
	}
	return line.Text, starts
}
