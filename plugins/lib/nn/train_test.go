package nn

import (
	"bytes"
	"context"
	"errors"
	"math"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"
	"time"
)

// tagger learns to name each symbol's left neighbour, or for the first symbol
// its right one. It is large enough for threads to share its work.
func tagger() (*Params, Training) {
	const symbols, train = 4, 128
	random := rand.New(rand.NewPCG(1, 1))
	sentences := make([][]int32, train+32)
	for i := range sentences {
		for range 2 + random.IntN(10) {
			sentences[i] = append(sentences[i], random.Int32N(symbols))
		}
	}
	p := NewParams(1)
	embedding, reader, out := p.Embedding("e", symbols+1, 20), p.BiLSTM("r", 20, 50), p.Linear("o", 100, symbols)
	wide := p.Linear("w", 100, 100)
	loss := func(t *Tape, batch []int) {
		var inputs, targets []int32
		var lengths []int
		for _, i := range batch {
			s := sentences[i]
			inputs, lengths = append(inputs, s...), append(lengths, len(s))
			targets = append(append(targets, s[1]), s[:len(s)-1]...)
		}
		hidden := wide.Apply(t, t.Dropout(reader.Run(t, embedding.Lookup(t, inputs), lengths), 0.1))
		t.CrossEntropy(out.Apply(t, hidden), targets, nil)
	}
	return p, Training{
		Examples: train, Epochs: 3, Loss: loss, Rate: 0.02, Anneal: true, WeightDecay: 0.01, Seed: 7,
		Dev: func(t *Tape) float64 {
			loss(t, []int{train, train + 1, train + 2, train + 3, train + 4, train + 5})
			return t.Loss()
		},
	}
}

func train(t *testing.T, change func(*Training)) ([]byte, Result) {
	t.Helper()
	p, how := tagger()
	change(&how)
	result, err := Train(t.Context(), p, how)
	if err != nil {
		t.Fatal(err)
	}
	return p.bytes(), result
}

func TestLearnsFromBothSides(t *testing.T) {
	_, result := train(t, func(how *Training) { how.Epochs, how.Batch = 10, 16 })
	if result.Kept.Dev > 0.05 {
		t.Errorf("the loss on new sentences is %.3f, where guessing has %.3f", result.Kept.Dev, math.Log(4))
	}
}

func TestOnlyTheSeedChangesTheBytes(t *testing.T) {
	want, _ := train(t, func(*Training) {})
	for _, threads := range []int{2, 3, 8} {
		if got, _ := train(t, func(how *Training) { how.Threads = threads }); !bytes.Equal(got, want) {
			t.Errorf("%d threads give other weights", threads)
		}
	}
	if got, _ := train(t, func(how *Training) { how.Seed++ }); bytes.Equal(got, want) {
		t.Error("another seed gives the same weights")
	}
}

func TestResumesAfterAKill(t *testing.T) {
	const variable = "NN_TEST_CHECKPOINT"
	if file := os.Getenv(variable); file != "" {
		train(t, func(how *Training) {
			how.Checkpoint, how.SaveEvery = file, time.Nanosecond
			how.Progress = func(done, _ int) {
				if self, _ := os.FindProcess(os.Getpid()); done == 7 {
					_ = self.Kill()
					select {}
				}
			}
		})
	}
	file := filepath.Join(t.TempDir(), "checkpoint")
	child := exec.Command(os.Args[0], "-test.run=^"+t.Name()+"$")
	child.Env = append(os.Environ(), variable+"="+file)
	if child.Run() == nil {
		t.Fatal("the child was not killed")
	}
	want, wantResult := train(t, func(*Training) {})
	resume := func(from string, wantBatches int) {
		batches := 0
		got, result := train(t, func(how *Training) {
			how.Checkpoint, how.Threads, how.Progress = file, 2, func(int, int) { batches++ }
		})
		if !bytes.Equal(got, want) || !reflect.DeepEqual(result, wantResult) || batches != wantBatches {
			t.Errorf("from %s: %d batches (want %d) give %v, want %v and the same bytes", from, batches, wantBatches, result, wantResult)
		}
	}
	resume("the kill", 6)
	resume("the end", 0)
	if err := os.Truncate(file, 1000); err != nil {
		t.Fatal(err)
	}
	resume("a torn file", 12)
}

func TestStopsEarlyAndKeepsTheBest(t *testing.T) {
	p, how := tagger()
	var seen [][]byte
	how.Epochs, how.Patience = 9, 2
	how.Dev = func(*Tape) float64 {
		seen = append(seen, p.bytes())
		return []float64{3, 1, 2, 1, 0}[len(seen)-1]
	}
	result, err := Train(t.Context(), p, how)
	if err != nil || len(result.Epochs) != 4 || result.Kept.Number != 2 || !bytes.Equal(p.bytes(), seen[1]) {
		t.Errorf("got %v, %v; want four epochs, and the weights of the second", result, err)
	}
}

func TestFailures(t *testing.T) {
	p, how := tagger()
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if _, err := Train(ctx, p, how); !errors.Is(err, context.Canceled) {
		t.Errorf("cancelled: %v", err)
	}
	how.Rate = 1e30
	if _, err := Train(t.Context(), p, how); !errors.Is(err, ErrDiverged) {
		t.Errorf("a huge rate: %v", err)
	}
}

// Under a steady gradient, Adam moves each weight by the rate at each update.
func TestUpdatesOnlyWhatWasUsed(t *testing.T) {
	p := NewParams(1)
	e, idle := Embedding{p.New("e", 3, 1, 0)}, p.New("idle", 1, 1, 0)
	pull := func(row int32, gradient float32) Objective {
		return func(t *Tape, _ []int) { e.Lookup(t, []int32{row, row, -1}).Grad.Data[0] = gradient }
	}
	how := Training{Examples: 1, Epochs: 1, Rate: 0.1, Loss: pull(1, 1000), Then: []Objective{pull(1, 5), pull(2, 0)}}
	if _, err := Train(t.Context(), p, how); err != nil {
		t.Fatal(err)
	}
	if rows := e.Table; rows.Row(0)[0] != 0 || math.Abs(float64(rows.Row(1)[0])+0.2) > 1e-5 || idle.Data[0] != 0 {
		t.Errorf("got %v, want two clipped steps of 0.1 in the second row", rows.Data)
	}
}

func TestStoredWeights(t *testing.T) {
	const stored = "etymon-nn\n\x01" + "\x01\x00\x00\x00w\x01\x00\x00\x00\x02\x00\x00\x00" + "\x00\x00\x80\x3f\x00\x00\x20\xc0" + "\xe3\x46\x1d\x3f"
	p := NewParams(1)
	w := p.New("w", 1, 2, 1)
	if err := p.UnmarshalBinary([]byte(stored)); err != nil || !slices.Equal(w.Values(0), []float32{1, -2.5}) {
		t.Fatalf("got %v, %v", w.Values(0), err)
	}
	if data, _ := p.MarshalBinary(); string(data) != stored {
		t.Errorf("wrote %q", data)
	}
	other, _ := tagger()
	for want, data := range map[string]string{
		"not the weights": "",
		"format 2":        strings.Replace(stored, "\x01", "\x02", 1),
		"damaged":         stored[:len(stored)-1],
		"another network": string(other.bytes()),
	} {
		if err := p.UnmarshalBinary([]byte(data)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}
