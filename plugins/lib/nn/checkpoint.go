package nn

import (
	"bufio"
	"bytes"
	"cmp"
	"crypto/sha256"
	"encoding/gob"
	"errors"
	"io"
	"io/fs"
	"os"
	"slices"
	"time"
)

// A checkpoint is a gob of progress; the values of the weights and moments; the
// best weights; and the SHA-256 of it all. Only the build that wrote it could
// resume to the same bytes, so it has no version.

// progress is all that a training must remember, besides the weights.
type progress struct {
	Result  Result
	Done    int     // batches of the epoch under way
	LossSum float64 // over them
	Moments []moments
	Values  int    // in the model, to tell another's checkpoint
	best    []byte // the weights of Result.Kept, if there is a judge
}

func (r *trainer) arrays() [][]float32 {
	var arrays [][]float32
	for i, w := range r.params.list {
		arrays = append(arrays, w.Data, r.Moments[i].mean, r.Moments[i].square)
	}
	return arrays
}

func (r *trainer) save() error {
	if r.Checkpoint == "" {
		return nil
	}
	file, err := os.Create(r.Checkpoint + ".partial")
	if err != nil {
		return err
	}
	if err := cmp.Or(r.write(file), file.Close()); err != nil {
		return err
	}
	r.saved = time.Now()
	return os.Rename(file.Name(), r.Checkpoint)
}

func (r *trainer) write(file io.Writer) error {
	sum := sha256.New()
	w := bufio.NewWriterSize(io.MultiWriter(file, sum), 1<<16) // keeps its first error for Flush
	r.Values = r.params.Len()
	if err := gob.NewEncoder(w).Encode(r.progress); err != nil {
		return err
	}
	var b []byte
	for _, array := range r.arrays() {
		for part := range slices.Chunk(array, 1<<14) {
			b = appendValues(b[:0], part)
			_, _ = w.Write(b)
		}
	}
	_, _ = w.Write(r.best)
	if err := w.Flush(); err != nil {
		return err
	}
	_, err := file.Write(sum.Sum(nil))
	return err
}

// resume loads the checkpoint. Without a whole one, training starts afresh,
// which leads to the same bytes.
func (r *trainer) resume() error {
	if r.Checkpoint == "" {
		return nil
	}
	data, err := os.ReadFile(r.Checkpoint)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	end := len(data) - sha256.Size
	if end < 0 || sha256.Sum256(data[:end]) != [sha256.Size]byte(data[end:]) {
		return nil
	}
	rest := bytes.NewBuffer(data[:end])
	if err := gob.NewDecoder(rest).Decode(&r.progress); err != nil {
		return err
	}
	if r.Values != r.params.Len() || len(r.Moments) != len(r.params.list) {
		return errors.New("the checkpoint is of another network")
	}
	for i, w := range r.params.list {
		if r.Moments[i].Updates > 0 {
			r.Moments[i].allocate(w)
		}
	}
	data = rest.Bytes()
	for _, array := range r.arrays() {
		data = cutValues(data, array)
	}
	if len(data) > 0 {
		r.best = bytes.Clone(data)
	}
	return nil
}
