package main

import (
	"cmp"
	"context"
	"fmt"
	"math/rand/v2"
	"runtime"
	"time"

	"github.com/etymon-nlp/etymon/plugins/languages"
	"github.com/etymon-nlp/etymon/plugins/lib/crf"
	"github.com/etymon-nlp/etymon/plugins/lib/postag"
	"github.com/etymon-nlp/etymon/sdk/data"
	"github.com/etymon-nlp/etymon/sdk/lang"
)

// tagging times training and tagging on one thread, for several numbers of epochs.
func tagging(code, trainPath, goldPath string) error {
	language, err := languages.Open(code)
	if err != nil {
		return err
	}
	train, err := readTreebank(language, trainPath)
	if err != nil {
		return err
	}
	gold, err := readTreebank(language, goldPath)
	if err != nil {
		return err
	}
	for _, epochs := range []int{1, 2, 6} {
		start := time.Now()
		model, err := postag.Train(context.Background(), train, crf.Options{Epochs: epochs, Rate: 0.15, Dropout: 0.4}, rand.New(rand.NewPCG(1, 0)))
		if err != nil {
			return err
		}
		fmt.Printf("%d epochs: %.2f s; ", epochs, time.Since(start).Seconds())
		score(model, gold)
	}
	return nil
}

func score(model *crf.Model, gold [][]postag.Token) {
	tagger, entries := postag.NewTagger(model), map[postag.Token]*postag.Entry{}
	var sentence []*postag.Entry
	var right, total, rightAlone float64
	var speeds [2]float64 // the second pass meets no new word, as in a large corpus
	runtime.GC()
	for pass := range speeds {
		right, total = 0, 0
		start := time.Now()
		for _, tokens := range gold {
			sentence = sentence[:0]
			for _, token := range tokens {
				entry := entries[token]
				if entry == nil {
					entry = tagger.Entry(token.Word)
					entries[token] = entry
				}
				sentence = append(sentence, entry)
			}
			probabilities := tagger.Sentence(sentence)
			for i, token := range tokens {
				if total++; model.Labels[crf.Likeliest(probabilities.Values(i))] == token.Tag {
					right++
				}
			}
		}
		speeds[pass] = total / time.Since(start).Seconds()
	}
	for token := range entries {
		if model.Labels[crf.Likeliest(tagger.Alone(token.Word))] == token.Tag {
			rightAlone++
		}
	}
	fmt.Printf("%.2f%% of tokens, %.0f tokens/s and then %.0f; %.2f%% of distinct tokens out of context\n",
		100*right/total, speeds[0], speeds[1], 100*rightAlone/float64(len(entries)))
}

func readTreebank(language lang.Language, path string) ([][]postag.Token, error) {
	treebank, err := data.Treebank{File: data.File{Path: path}}.Read()
	sentences := make([][]postag.Token, len(treebank))
	for i, sentence := range treebank {
		for _, token := range sentence.Words() {
			normal, normalErr := language.Normalise([]string{token.Form})
			stem, stemErr := language.Stem([]string{token.Form}, nil)
			if err := cmp.Or(normalErr, stemErr); err != nil {
				return nil, err
			}
			word := postag.Word{Form: token.Form, Normal: cmp.Or(normal[0], token.Form), Stem: stem[0]}
			sentences[i] = append(sentences[i], postag.Token{Word: word, Tag: token.UPOS})
		}
	}
	return sentences, err
}
