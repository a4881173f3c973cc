package text

import (
	"bufio"
	"bytes"
	"context"
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"math"
	"os"
	"strings"

	"github.com/etymon-nlp/etymon/sdk/data"
)

// Tokens is text that has been cut into tokens already. [Tokeniser.Batches]
// takes it in place of the text, and is then several times as fast.
//
// After a line with [tokensMagic], the version and the language's code come
// blocks, each led by its size. A block has a count of new forms, each form as
// its length and its bytes, and then lines: each token as its form's number
// plus one, and 0 at the end. All numbers are unsigned varints.
type Tokens struct{ data.File }

const (
	tokensMagic   = "\x00etymon tokens "
	tokensVersion = 1
)

// Kind implements [data.Artefact].
func (Tokens) Kind() data.Kind {
	return data.Kind{Name: "tokens", Version: tokensVersion, Ext: ".bin", Also: []data.Kind{data.Text{}.Kind()}}
}

func (t *Tokeniser) header() string {
	return fmt.Sprintf("%s%d %s\n", tokensMagic, tokensVersion, t.language.Info().Code)
}

// TokenWriter writes the lines of one tokeniser.
type TokenWriter struct {
	tokeniser *Tokeniser
	file      *os.File
	w         *bufio.Writer // keeps its first error for Close
	forms     int           // how many are written
	block     []byte
}

// Create starts the file.
func (f Tokens) Create(t *Tokeniser) (*TokenWriter, error) {
	file, err := os.Create(f.Path)
	if err != nil {
		return nil, err
	}
	w := &TokenWriter{tokeniser: t, file: file, w: bufio.NewWriter(file)}
	_, _ = w.w.WriteString(t.header())
	return w, nil
}

// Write adds lines. [TokenWriter.Close] reports any error.
func (w *TokenWriter) Write(lines []Line) {
	fresh := w.tokeniser.Forms[w.forms:]
	block := binary.AppendUvarint(w.block[:0], uint64(len(fresh)))
	for _, form := range fresh {
		block = append(binary.AppendUvarint(block, uint64(len(form.Text))), form.Text...)
	}
	for _, line := range lines {
		for _, form := range line.Tokens {
			block = binary.AppendUvarint(block, uint64(form)+1)
		}
		block = append(block, 0)
	}
	w.block, w.forms = block, w.forms+len(fresh)
	_, _ = w.w.Write(binary.AppendUvarint(nil, uint64(len(block))))
	_, _ = w.w.Write(block)
}

// WriteText adds the lines of a text, or of other [Tokens]. It leaves the tokeniser
// without counts and words, and so good for nothing else.
func (w *TokenWriter) WriteText(ctx context.Context, text data.Text) error {
	use := func(batch []Line) error {
		w.Write(batch)
		return ctx.Err()
	}
	if replayed, err := w.tokeniser.replay(text, use); replayed || err != nil {
		return err
	}
	return read(text, w.tokeniser.cut, use)
}

// Close finishes the file, and returns the first error in writing it.
func (w *TokenWriter) Close() error { return errors.Join(w.w.Flush(), w.file.Close()) }

// replay passes the batches of a corpus to use if it holds [Tokens], and reports
// whether it does.
func (t *Tokeniser) replay(corpus data.Text, use func([]Line) error) (bool, error) {
	if corpus.Folder {
		return false, nil
	}
	file, err := corpus.Open()
	if err != nil {
		return false, err
	}
	defer file.Close()
	r := bufio.NewReader(file)
	if magic, _ := r.Peek(len(tokensMagic)); string(magic) != tokensMagic {
		return false, nil
	}
	if header, _ := r.ReadSlice('\n'); string(header) != t.header() {
		return true, corpus.Errorf(0, "holds tokens of version and language %q, and %q are wanted",
			strings.TrimSpace(string(header[len(tokensMagic):])), strings.TrimSpace(t.header()[len(tokensMagic):]))
	}
	var block bytes.Buffer
	var numbers []int32 // the tokeniser's, by the file's
	for {
		size, err := binary.ReadUvarint(r)
		if errors.Is(err, io.EOF) {
			return true, nil
		}
		block.Reset()
		if err == nil {
			_, err = io.CopyN(&block, r, int64(min(size, math.MaxInt64)))
		}
		firstNew := len(t.Forms)
		batch, ok := t.decode(block.Bytes(), &numbers)
		if err != nil || !ok {
			return true, corpus.Errorf(0, "is damaged or cut short")
		}
		if err := t.count(batch, firstNew); err != nil {
			return true, err
		}
		if err := use(batch); err != nil {
			return true, err
		}
	}
}

func (t *Tokeniser) decode(block []byte, numbers *[]int32) (batch []Line, ok bool) {
	next := func(most int) int {
		n, size := binary.Uvarint(block)
		if size <= 0 || n > uint64(most) {
			block, ok = nil, false
			return 0
		}
		block = block[size:]
		return int(n)
	}
	ok = true
	for range next(len(block)) {
		length := next(len(block))
		if !ok || length > len(block) {
			return nil, false
		}
		*numbers, block = append(*numbers, t.addForm(string(block[:length]))), block[length:]
	}
	tokens := make([]int32, 0, len(block))
	for len(block) > 0 {
		if code := next(len(*numbers)); code > 0 {
			tokens = append(tokens, (*numbers)[code-1])
		} else {
			batch, tokens = append(batch, Line{Tokens: tokens[:len(tokens):len(tokens)]}), tokens[len(tokens):]
		}
	}
	return batch, ok && len(tokens) == 0
}
