package data

import (
	"bufio"
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"math"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"
)

// Vectors is word vectors in word2vec's text or binary format. Text may lack
// the first line, as GloVe's does.
type Vectors struct{ File }

// Kind implements [Artefact].
func (Vectors) Kind() Kind { return Kind{Name: "vectors", Version: 1, Ext: ".vec"} }

// Embedding is the content of [Vectors].
type Embedding struct {
	Words  []string
	Dim    int
	Values []float32 // a row of Dim for each word
}

// Vector returns the row of the i-th word.
func (e Embedding) Vector(i int) []float32 { return e.Values[i*e.Dim : (i+1)*e.Dim] }

// Read returns the vectors in the file's order.
func (v Vectors) Read() (Embedding, error) {
	s, err := v.open()
	if err != nil {
		return Embedding{}, err
	}
	defer s.Close()
	head, _ := s.Peek(bufferSize) // A read error comes again at the next read.
	first, rest, _ := bytes.Cut(head, []byte("\n"))
	if count, dim, ok := parseShape(string(first)); ok && isBinary(rest, dim) {
		if _, err := s.Discard(len(first) + 1); err != nil {
			return Embedding{}, err
		}
		return v.readBinary(s, count, dim)
	}
	return v.readText()
}

func parseShape(line string) (count, dim int, ok bool) {
	countText, dimText, _ := strings.Cut(trim(line), " ")
	count, countErr := strconv.Atoi(countText)
	dim, dimErr := strconv.Atoi(dimText)
	return count, dim, countErr == nil && dimErr == nil && count >= 0 && dim > 0 && dim <= maxDimensions
}

// isBinary reports whether what follows the first word cannot be numbers in
// text.
func isBinary(body []byte, dim int) bool {
	_, vector, _ := bytes.Cut(body, []byte(" "))
	line, _, _ := bytes.Cut(vector, []byte("\n"))
	if fields := strings.Fields(string(line)); len(fields) >= dim && isNumber(fields[len(fields)-1]) {
		return false
	}
	return slices.ContainsFunc(vector[:min(len(vector), 4*dim)], func(b byte) bool {
		return b > '~' || b < ' ' && b != '\n' && b != '\r'
	})
}

func (v Vectors) readBinary(s *stream, count, dim int) (Embedding, error) {
	e, raw := Embedding{Dim: dim}, make([]byte, 4*dim)
	for i := range count {
		word, err := s.ReadSlice(' ')
		if err == nil {
			// word2vec cuts long words in the middle of a character.
			e.Words = append(e.Words, strings.ToValidUTF8(strings.Trim(string(word), "\n "), "\uFFFD"))
			_, err = io.ReadFull(s, raw)
		}
		if errors.Is(err, errExpansion) {
			return Embedding{}, v.unreadable(err)
		}
		if err != nil {
			return Embedding{}, v.Errorf(0, "ends at vector %d, but its first line promises %d", i+1, count)
		}
		for b := range slices.Chunk(raw, 4) {
			x := math.Float32frombits(binary.LittleEndian.Uint32(b))
			if !isFinite(float64(x)) {
				return Embedding{}, v.Errorf(0, "the vector of %q holds %v", e.Words[i], x)
			}
			e.Values = append(e.Values, x)
		}
	}
	if rest, _ := s.Peek(2); len(rest) > 1 {
		return Embedding{}, v.Errorf(0, "goes on after the %d vectors that its first line promises", count)
	}
	return e, nil
}

func isFinite(x float64) bool { return !math.IsNaN(x) && !math.IsInf(x, 0) }

func (v Vectors) readText() (Embedding, error) {
	var e Embedding
	promised := -1
	v.cutWords = true
	for line, err := range v.Lines() {
		if err != nil {
			return Embedding{}, err
		}
		text := strings.TrimRight(line.Text, " \t")
		if text == "" {
			continue
		}
		if e.Dim == 0 {
			if count, dim, ok := parseShape(text); ok {
				promised, e.Dim = count, dim
				continue
			}
			e.Dim = min(max(len(strings.Fields(text))-1, 1), maxDimensions)
		}
		if err := e.add(text); err != nil {
			return Embedding{}, v.Errorf(line.Number, "%w", err)
		}
	}
	switch {
	case e.Dim == 0:
		return Embedding{}, v.Errorf(0, "is empty")
	case promised >= 0 && promised != len(e.Words):
		return Embedding{}, v.Errorf(1, "promises %d vectors, but the file has %d", promised, len(e.Words))
	}
	return e, nil
}

// withoutCutCharacter mends a line whose word ends within a character, where
// word2vec cut it for its length. Text in another encoding still fails elsewhere.
func withoutCutCharacter(line string) string {
	word, _, _ := strings.Cut(line, " ")
	for i := max(len(word)-utf8.UTFMax+1, 0); i < len(word); i++ {
		if !utf8.FullRuneInString(word[i:]) {
			return word[:i] + "\uFFFD" + line[len(word):]
		}
	}
	return line
}

// add reads a line from its end, since the word may hold spaces.
func (e *Embedding) add(line string) error {
	e.Values = append(e.Values, make([]float32, e.Dim)...)
	vector := e.Vector(len(e.Words))
	for i := e.Dim - 1; i >= 0; i-- {
		cut := len(line) - 1
		for cut >= 0 && line[cut] != ' ' && line[cut] != '\t' {
			cut--
		}
		x, err := strconv.ParseFloat(line[cut+1:], 32)
		if cut <= 0 || err != nil || !isFinite(x) {
			return fmt.Errorf("expected a word and %d numbers", e.Dim)
		}
		vector[i], line = float32(x), line[:cut]
	}
	if cut := strings.LastIndexAny(line, " \t"); cut >= 0 && strings.Contains(line[cut:], ".") && isNumber(line[cut:]) {
		return fmt.Errorf("expected a word and %d numbers, but there are more; the limit is %d", e.Dim, maxDimensions)
	}
	e.Words = append(e.Words, strings.Clone(line))
	return nil
}

// Write writes word2vec text, which reads back exactly.
func (v Vectors) Write(e Embedding) error {
	return v.write(e, func(line []byte, vector []float32) []byte {
		for _, x := range vector {
			line = strconv.AppendFloat(append(line, ' '), float64(x), 'g', -1, 32)
		}
		return line
	})
}

// WriteBinary writes word2vec's binary format, which is smaller and much
// faster. It cannot hold spaces in words, so they become underscores.
func (v Vectors) WriteBinary(e Embedding) error {
	return v.write(e, func(word []byte, vector []float32) []byte {
		line := append(bytes.ReplaceAll(word, []byte(" "), []byte("_")), ' ')
		for _, x := range vector {
			line = binary.LittleEndian.AppendUint32(line, math.Float32bits(x))
		}
		return line
	})
}

func (v Vectors) write(e Embedding, appendVector func(word []byte, vector []float32) []byte) error {
	if e.Dim < 1 || len(e.Values) != e.Dim*len(e.Words) {
		return errors.New("an embedding needs Dim values for each word")
	}
	return v.create(func(w *bufio.Writer) error {
		_, err := fmt.Fprintln(w, len(e.Words), e.Dim)
		var line []byte
		for i := 0; i < len(e.Words) && err == nil; i++ {
			line = append(appendVector(append(line[:0], e.Words[i]...), e.Vector(i)), '\n')
			_, err = w.Write(line)
		}
		return err
	})
}
