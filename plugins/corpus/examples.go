package corpus

import (
	"bufio"
	"os"
	"path/filepath"
	"strings"

	"github.com/etymon-nlp/etymon/sdk/text"
)

// A sentence makes a good example if its tokens number between these.
const shortExample, longExample = 5, 30

// examples keeps for each word the first good sentence that holds it or, until there is one,
// the first of any length. The sentences take far more room than the words, so they are kept
// in a file.
type examples struct {
	tokeniser *text.Tokeniser
	file      *os.File
	buffer    *bufio.Writer // keeps its first error for Flush
	size      int64
	byWord    []example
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
	sentence := make([]byte, e.byWord[word].length)
	_, err := e.file.ReadAt(sentence, e.byWord[word].offset)
	return string(sentence), err
}

func (e *examples) collect(batch []text.Line) {
	e.byWord = append(e.byWord, make([]example, len(e.tokeniser.Words)-len(e.byWord))...)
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
		for i, form := range sentence {
			word := e.tokeniser.Forms[form].Word
			if word == text.NoWord || e.byWord[word].good || !good && e.byWord[word].length > 0 {
				continue
			}
			if len(sentence) > longExample {
				e.byWord[word] = quote(start+max(0, i-longExample/3), start+min(len(sentence), i+longExample/3), false)
				continue
			}
			if whole.length == 0 {
				whole = quote(start, start+len(sentence), good)
			}
			e.byWord[word] = whole
		}
	}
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
