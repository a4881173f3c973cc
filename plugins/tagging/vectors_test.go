package tagging

import (
	"fmt"
	"strings"
	"testing"

	"github.com/etymon-nlp/etymon/sdk/data"
	"github.com/etymon-nlp/etymon/sdk/sdktest"
)

// Neither spelling nor context tells these loans from other words, and those of the text are all new.
func TestPretrainedVectorsTellWordsThatTrainingLacks(t *testing.T) {
	var sentences []string
	var vectors strings.Builder
	for i := range 240 {
		word := string([]byte{'w', 'a' + byte(i/20), 'a' + byte(i%20)})
		isLoan := i * i % 7 % 2
		fmt.Fprintf(&vectors, "%s %d 1\n", strings.ToUpper(word), 2*isLoan-1)
		sentences = append(sentences, "the "+word+strings.Repeat("/B-eng", isLoan)+" .")
	}
	in := networkInputs{
		Train:   []data.Tagged{conll(t, sentences[:200]...)},
		Text:    conll(t, sentences[200:]...),
		Vectors: sdktest.File[data.Vectors](t, vectors.String()),
	}
	in.Dev = in.Train
	s := Network.Defaults()
	s.Features, s.Epochs, s.Rate = "words", 8, 0.02
	out, err := sdktest.Run(t, Network, s, in)
	if err != nil {
		t.Fatal(err)
	}
	if got, want := sdktest.Content(t, out.Tagged), sdktest.Content(t, in.Text); got != want {
		t.Errorf("got\n%s\nwant\n%s", got, want)
	}
}
