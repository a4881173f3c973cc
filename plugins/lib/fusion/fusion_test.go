package fusion

import (
	"context"
	"errors"
	"math"
	"path/filepath"
	"reflect"
	"slices"
	"testing"

	"github.com/etymon-nlp/etymon/plugins/lib/nn"
	"github.com/etymon-nlp/etymon/plugins/lib/spantag"
)

// small has five native tokens and two loans, and is its own text.
func small() (*spantag.Corpus, Options) {
	c := &spantag.Corpus{Types: []string{"eng"}}
	for i, form := range []string{"el", "pan", "show"} {
		matches := []spantag.Match{{Similarity: 0.3 * float64(i+1), Noun: true}}
		c.Words = append(c.Words, spantag.Word{Form: form, Normal: form, Lexical: true, Matches: matches})
	}
	c.Train = []spantag.Sentence{
		{Words: []int32{0, 2, 1}, Labels: []spantag.Label{0, 1, 0}, Nouns: []bool{false, true, true}},
		{Words: []int32{2, 0, 1, 0, 1}, Labels: []spantag.Label{1, 0, 0, 0, spantag.Unlabelled}, Nouns: []bool{true, false, true, false, true}},
	}
	c.Dev, c.Text = c.Train, c.Train
	return c, Options{
		Features: Features{true, true, true, true}, Fused: true,
		WordDimensions: 4, LetterDimensions: 4, Filters: 4, Hidden: 4, Dropout: 0.1, WordDropout: 0.2,
		Training: nn.Training{Epochs: 40, Batch: 1, Rate: 0.02, Seed: 1, Threads: 1},
	}
}

func TestGivenFeatures(t *testing.T) {
	c, o := small()
	in := newInput(c)
	// The mean similarity is 0.6, and the first token is no noun.
	for i, want := range [][]float32{{-2, 0}, {2, 1}, {0, 1}} {
		got := make([]float32, 2)
		in.fill(got, c.Train[0], i, o.Features)
		if !near(got, want) {
			t.Errorf("token %d has %v, want %v", i, got, want)
		}
	}
}

func TestBackgroundIsEachLabelsSmoothedShare(t *testing.T) {
	c, o := small()
	want := []float32{float32(math.Log(0.6)), float32(math.Log(0.3)), float32(math.Log(0.1))}
	if got := newNetwork(newInput(c), o).background; !near(got, want) {
		t.Errorf("the background is %v, want %v", got, want)
	}
}

func TestASentenceIsScoredWithoutTheRestOfItsBatch(t *testing.T) {
	c, o := small()
	n := newNetwork(newInput(c), o)
	alone, together := n.scores(nn.NewTape(1), c.Text[1:]), n.scores(nn.NewTape(1), c.Text)
	for i := range c.Text[1].Words {
		if a, b := alone.Values(i), together.Values(len(c.Text[0].Words)+i); !near(a, b) {
			t.Errorf("token %d scores %v alone, and %v in a batch", i, a, b)
		}
	}
}

func TestInterruptedTrainingResumes(t *testing.T) {
	c, o := small()
	_, want, err := Tag(t.Context(), c, o)
	if err != nil {
		t.Fatal(err)
	}
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	passes := 0
	o.Checkpoint, o.Report = filepath.Join(t.TempDir(), "tagger"), func(nn.Epoch) {
		passes++
		if passes == 5 {
			cancel()
		}
	}
	if _, _, err := Tag(ctx, c, o); !errors.Is(err, context.Canceled) {
		t.Fatalf("the error is %v", err)
	}
	spans, got, err := Tag(t.Context(), c, o)
	if err != nil || !reflect.DeepEqual(got, want) || passes != o.Epochs {
		t.Fatalf("after %d passes the result is %v, want %v; error %v", passes, got, want, err)
	}
	if want := [][]spantag.Span{{{Start: 1, End: 2}}, {{Start: 0, End: 1}}}; !reflect.DeepEqual(spans, want) {
		t.Errorf("the spans are %v, want %v", spans, want)
	}
}

func near(a, b []float32) bool {
	return slices.EqualFunc(a, b, func(x, y float32) bool { return math.Abs(float64(x-y)) < 1e-5 })
}
