// Command bilstm trains the same BiLSTM tagger with plugins/lib/nn and with
// PyTorch, in turns, and prints how much faster the first is.
//
//	go run ./bench/bilstm [-env DIR] [-threads 2]
//
// The first run installs conda-forge's pytorch-cpu in DIR with micromamba.
package main

import (
	"context"
	_ "embed"
	"flag"
	"fmt"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"
	"time"

	"github.com/etymon-nlp/etymon/plugins/lib/nn"
)

//go:embed peer.py
var peerScript string

// Each step embeds a batch, runs the BiLSTM and an output layer, takes the
// cross-entropy, passes it back, clips the gradient and updates with Adam.
const (
	batch, length, width, hidden = 32, 20, 64, 128
	words, tags                  = 1000, 9
)

func main() {
	env := flag.String("env", filepath.Join(os.TempDir(), "pytorch-cpu"), "where PyTorch is, or will be installed")
	threads := flag.Int("threads", 2, "threads for each")
	rounds := flag.Int("rounds", 9, "turns for each")
	steps := flag.Int("steps", 100, "training steps in a turn")
	flag.Parse()
	if err := compare(*env, *threads, max(*rounds, 1), *steps); err != nil {
		fmt.Fprintln(os.Stderr, err)
		os.Exit(1)
	}
}

func compare(env string, threads, rounds, steps int) error {
	python := filepath.Join(env, "bin", "python")
	if _, err := os.Stat(python); err != nil {
		install := exec.Command("micromamba", "create", "-y", "-p", env, "-c", "conda-forge", "pytorch-cpu")
		install.Stdout, install.Stderr = os.Stderr, os.Stderr
		if err := install.Run(); err != nil {
			return fmt.Errorf("installing PyTorch: %w", err)
		}
	}
	peer := exec.Command(python, "-c", peerScript)
	for _, n := range []int{threads, batch, length, width, hidden, words, tags} {
		peer.Args = append(peer.Args, strconv.Itoa(n))
	}
	peer.Stderr = os.Stderr
	ask, err := peer.StdinPipe()
	if err != nil {
		return err
	}
	answer, err := peer.StdoutPipe()
	if err != nil {
		return err
	}
	if err := peer.Start(); err != nil {
		return err
	}
	defer func() {
		ask.Close()
		_ = peer.Wait() // a failure has shown as a missing answer
	}()
	var version string
	if _, err := fmt.Fscan(answer, &version); err != nil {
		return fmt.Errorf("starting PyTorch: %w", err)
	}
	var ours, theirs, ratios []float64
	for round := range rounds + 1 {
		var seconds, peerLoss float64
		fmt.Fprintln(ask, steps)
		if _, err := fmt.Fscan(answer, &seconds, &peerLoss); err != nil {
			return fmt.Errorf("PyTorch: %w", err)
		}
		time.Sleep(300 * time.Millisecond) // for its idle threads to stop spinning
		start := time.Now()
		loss, err := train(threads, steps)
		if err != nil {
			return err
		}
		if round == 0 {
			fmt.Printf("warm-up, mean loss: etymon %.3f, PyTorch %.3f\n", loss, peerLoss)
			continue
		}
		a, b := float64(steps)/time.Since(start).Seconds(), float64(steps)/seconds
		ours, theirs, ratios = append(ours, a), append(theirs, b), append(ratios, a/b)
	}
	fmt.Printf("batch %d, length %d, %d → %d, %d threads; median (range) of %d rounds\n", batch, length, width, hidden, threads, rounds)
	fmt.Printf("etymon: %s steps/s\nPyTorch %s: %s steps/s\nratio: %s\n", summary(ours), version, summary(theirs), summary(ratios))
	return nil
}

func summary(x []float64) string {
	slices.Sort(x)
	return fmt.Sprintf("%.2f (%.2f–%.2f)", x[len(x)/2], x[0], x[len(x)-1])
}

// train returns the mean loss of a new model, which learns each word's tag.
func train(threads, steps int) (float64, error) {
	p := nn.NewParams(1)
	embedding, reader, out := p.Embedding("words", words, width), p.BiLSTM("reader", width, hidden), p.Linear("out", 2*hidden, tags)
	lengths := slices.Repeat([]int{length}, batch)
	inputs, targets := make([]int32, batch*length), make([]int32, batch*length)
	random := rand.New(rand.NewPCG(1, 1))
	result, err := nn.Train(context.Background(), p, nn.Training{
		Examples: steps * batch, Batch: batch, Epochs: 1, Threads: threads,
		Loss: func(t *nn.Tape, _ []int) {
			for i := range inputs {
				inputs[i] = random.Int32N(words)
				targets[i] = inputs[i] % tags
			}
			t.CrossEntropy(out.Apply(t, reader.Run(t, embedding.Lookup(t, inputs), lengths)), targets, nil)
		},
	})
	return result.Kept.Loss, err
}
