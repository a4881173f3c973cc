package main

import (
	"context"
	"fmt"
	"math/rand/v2"
	"os"
	"runtime"
	"strings"
	"time"

	"github.com/etymon-nlp/etymon/plugins/lib/sgns"
	"github.com/etymon-nlp/etymon/sdk/data"
)

// skipGram trains with gensim's default settings on words parted by spaces.
func skipGram(textPath, vectorsPath string) error {
	store, err := os.CreateTemp("", "tokens")
	if err != nil {
		return err
	}
	defer os.Remove(store.Name())
	defer store.Close()
	text, numbers := sgns.NewText(store), map[string]int32{}
	var words []string
	for line, err := range (data.File{Path: textPath}).Lines() {
		if err != nil {
			return err
		}
		var sentence []int32
		for word := range strings.FieldsSeq(line.Text) {
			if _, ok := numbers[word]; !ok {
				numbers[word], words = int32(len(words)), append(words, word)
			}
			sentence = append(sentence, numbers[word])
		}
		if err := text.Add(sentence); err != nil {
			return err
		}
	}
	start := time.Now()
	model, err := sgns.Train(context.Background(), text, sgns.Options{MinCount: 5, Sample: 1e-3, Threads: runtime.GOMAXPROCS(0)}, rand.New(rand.NewPCG(1, 1)))
	if err != nil {
		return err
	}
	fmt.Printf("trained in %.1f s\n", time.Since(start).Seconds())
	embedding := data.Embedding{Dim: model.In.Cols}
	for row, word := range model.Words {
		embedding.Words, embedding.Values = append(embedding.Words, words[word]), append(embedding.Values, model.In.Values(row)...)
	}
	return data.Vectors{File: data.File{Path: vectorsPath}}.WriteBinary(embedding)
}
