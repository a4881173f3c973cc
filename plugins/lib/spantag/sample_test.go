package spantag

import (
	"errors"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
)

// extract takes every word with a k in it for a loan by its spelling.
func extract(c *Corpus) *extractor {
	_, byWord, _ := trainingLexemes(c, nil)
	for _, l := range byWord {
		if l == nil {
			continue
		}
		l.classes = []float64{1, 0}
		if strings.Contains(l.word.Stem, "k") {
			l.classes = []float64{0.1, 0.9}
		}
	}
	return newExtractor(c, byWord)
}

func TestOnlyAnExactSpanIsAPositiveExample(t *testing.T) {
	// Words of two letters are never put in another loan's place.
	c := build(slices.Concat(slices.Repeat([]string{"+ok ~ko"}, 20), []string{"ka"}), nil)
	c.Train[20].Labels[0] = Unlabelled
	got := extract(c).sample(rand.New(rand.NewPCG(1, 1)))
	// Eight of each of "ok", "ok ko" and "ko", and nothing of the word that has no label.
	if want := slices.Repeat([]bool{false, true, false}, 8); !slices.Equal(got.loans, want) {
		t.Errorf("the examples are %v, want %v", got.loans, want)
	}
}

func TestQuotationMarksAreDroppedAroundLoansOnly(t *testing.T) {
	c := build([]string{`" +kit " y " casa "`}, nil)
	got := extract(c).unquoted(c.Train[0])
	if want := c.Train[0].Words; !slices.Equal(got.Words, slices.Concat(want[1:2], want[3:])) || got.Labels[0] != Begin(0) {
		t.Errorf("got %v", got)
	}
}

func TestAMaskedSpanShowsNoLabelOfItsWord(t *testing.T) {
	describe := func(train string, masked bool) row {
		c := build([]string{"+ok", train}, []string{"kit"})
		return extract(c).describe(c.Text[0], Span{End: 1}, blocks, masked)
	}
	same := func(a, b float32) bool { return a == b || math.IsNaN(float64(a)) && math.IsNaN(float64(b)) }
	for _, masked := range []bool{true, false} {
		if slices.EqualFunc(describe("+kit", masked), describe("kit", masked), same) != masked {
			t.Errorf("masked is %v, and the features do not follow that", masked)
		}
	}
}

func TestASpanCrossesOnlyMarksThatLoansOfTrainingHave(t *testing.T) {
	c := build([]string{"+ok ~- ~ko"}, []string{"kit - kat", "kit , kat"})
	for n, want := range []bool{true, false} {
		if got := extract(c).candidates(c.Text[n], blocks); slices.Contains(got, Span{End: 3}) != want {
			t.Errorf("sentence %d has the candidates %v", n, got)
		}
	}
}

func TestASpanHasTheTypeThatItsWordsHadInTraining(t *testing.T) {
	c := build([]string{"+kit +kiwi"}, []string{"kit kiwi"})
	c.Types, c.Train[0].Labels[1] = []string{"eng", "mri"}, Begin(1)
	d := extract(c)
	for _, l := range d.lexemes {
		l.classes = []float64{0.2, 0.4, 0.4}
	}
	for i := range 2 {
		if got := d.kind(c.Text[0], Span{Start: i, End: i + 1}); got != i {
			t.Errorf("word %d has the type %d", i, got)
		}
	}
}

func TestNeighboursAreCountedInWrittenSentencesOnly(t *testing.T) {
	c := build([]string{"un +kit", "+kit un", "un +kit"}, nil)
	c.Train[2].Generated = true
	stems := countStems(c, c.shapes(), c.blocks())
	if seen, loans := stems[0].next.without(blocks); seen != 2 || loans != 1 {
		t.Errorf("a loan follows un %v times of %v, want 1 of 2", loans, seen)
	}
}

func TestNamesAndTitlesDoNotTeachWhatIsNative(t *testing.T) {
	c := build([]string{`la Kodak y " kick " y +kit`}, nil)
	_, byWord, _ := trainingLexemes(c, nil)
	for i, l := range byWord {
		if form := c.Words[i].Form; l != nil && (l.shares == nil) != (form == "Kodak" || form == "kick") {
			t.Errorf("%s has the shares %v", form, l.shares)
		}
	}
}

func TestADamagedModelIsRefused(t *testing.T) {
	_, tagger := learn(t, nil)
	tagger.saved.Types = append(tagger.saved.Types, "fra")
	if _, err := tagger.saved.Tagger(); !errors.Is(err, ErrDamaged) {
		t.Errorf("got %v", err)
	}
}
