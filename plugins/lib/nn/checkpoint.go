package nn

import (
	"bytes"
	"cmp"
	"crypto/sha256"
	"encoding/gob"
	"errors"
	"io/fs"
	"os"
	"time"
)

// progress is all that a training must remember, besides the weights.
type progress struct {
	Result  Result
	Done    int     // batches of the epoch under way
	LossSum float64 // over them
	Best    []byte  // the weights of Result.Kept, if there is a judge
	Moments []moments
}

// checkpoint is stored as a gob and its SHA-256. Only the build that wrote it
// could resume to the same bytes, so it has no version.
type checkpoint struct {
	Progress progress
	Weights  []byte
}

func (r *trainer) save() error {
	if r.Checkpoint == "" {
		return nil
	}
	var b bytes.Buffer
	if err := gob.NewEncoder(&b).Encode(checkpoint{r.progress, r.params.bytes()}); err != nil {
		return err
	}
	sum, partial := sha256.Sum256(b.Bytes()), r.Checkpoint+".partial"
	if err := os.WriteFile(partial, append(b.Bytes(), sum[:]...), 0o600); err != nil {
		return err
	}
	r.saved = time.Now()
	return os.Rename(partial, r.Checkpoint)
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
	var saved checkpoint
	err = gob.NewDecoder(bytes.NewReader(data[:end])).Decode(&saved)
	r.progress = saved.Progress
	return cmp.Or(err, r.params.UnmarshalBinary(saved.Weights))
}
