package sgns

import (
	"bufio"
	"encoding/binary"
	"io"
	"slices"
)

const (
	blockTokens = 256  // a block ends with the sentence that takes it past this
	maxSentence = 4096 // longer sentences are cut, so that blocks stay small
)

// Store is where a [Text] keeps its tokens: an empty temporary file.
type Store interface {
	io.Writer
	io.ReaderAt
}

// Text is a corpus of numbered words. Its tokens stay on disk, in blocks that
// training reads in a new order each epoch.
type Text struct {
	store  Store
	writer *bufio.Writer
	bounds []int64 // where each block starts, and where the last ends
	block  []byte  // varints: each word plus one, and 0 after a sentence
	filled int     // tokens in block
	counts []int
}

// NewText returns an empty text.
func NewText(store Store) *Text {
	return &Text{store: store, writer: bufio.NewWriterSize(store, 1<<16), bounds: []int64{0}}
}

// Add appends a sentence. Words are numbered from 0, with few gaps.
func (t *Text) Add(sentence []int32) error {
	for piece := range slices.Chunk(sentence, maxSentence) {
		for _, word := range piece {
			for int(word) >= len(t.counts) {
				t.counts = append(t.counts, 0)
			}
			t.counts[word]++
			t.block = binary.AppendUvarint(t.block, uint64(word)+1)
		}
		t.block = append(t.block, 0)
		t.filled += len(piece)
		if t.filled >= blockTokens {
			if err := t.endBlock(); err != nil {
				return err
			}
		}
	}
	return nil
}

func (t *Text) blocks() int { return len(t.bounds) - 1 }

func (t *Text) endBlock() error {
	if t.filled == 0 {
		return nil
	}
	t.bounds = append(t.bounds, t.bounds[t.blocks()]+int64(len(t.block)))
	_, err := t.writer.Write(t.block)
	t.block, t.filled = t.block[:0], 0
	return err
}

func (t *Text) flush() error {
	if err := t.endBlock(); err != nil {
		return err
	}
	return t.writer.Flush()
}

// read returns block i, reusing buffer.
func (t *Text) read(i int, buffer []byte) ([]byte, error) {
	size := int(t.bounds[i+1] - t.bounds[i])
	buffer = slices.Grow(buffer[:0], size)[:size]
	_, err := t.store.ReadAt(buffer, t.bounds[i])
	return buffer, err
}
