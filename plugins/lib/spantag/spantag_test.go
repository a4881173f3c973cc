package spantag

import (
	"slices"
	"testing"

	"pgregory.net/rapid"
)

func TestSpansFollowTheCoNLLScorer(t *testing.T) {
	labels := []Label{Inside(0), Inside(0), Begin(0), Inside(1), Unlabelled, Inside(1), Outside}
	if got, want := Spans(labels), []Span{{0, 2, 0}, {2, 3, 0}, {3, 4, 1}, {5, 6, 1}}; !slices.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}

func TestRegularEndingsCountForMore(t *testing.T) {
	lexicon := NewLexicon([]string{"cantar", "bailar", "saltar", "carta", "Madrid"})
	words := []string{"cantando", "bailando", "saltando", "cartoon", "weekend"}
	fitter := lexicon.fitter(words[:2]) // the others are unmet
	fits := fitter.inflections(words, fitter.count(words[2:]))
	if !(fits[0].share > fits[3].share && fits[3].share > 0 && fits[4].share == 0) {
		t.Errorf("the fits are %v", fits)
	}
	if !lexicon.Has("Carta") || lexicon.Has("madrid") || !NewLexicon([]string{"CAT"}).Has("cat") {
		t.Error("names are not told from common words")
	}
}

func TestChosenSpansNeverOverlap(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		guesses := rapid.SliceOfN(rapid.Custom(func(t *rapid.T) guess {
			start := rapid.IntRange(0, 8).Draw(t, "start")
			span := Span{Start: start, End: start + rapid.IntRange(1, 3).Draw(t, "length")}
			return guess{Span: span, probability: rapid.Float64Range(0, 1).Draw(t, "p")}
		}), 0, 12).Draw(t, "guesses")
		spans := choose(guesses, 0.4)
		for i := 1; i < len(spans); i++ {
			if spans[i].Start < spans[i-1].End {
				t.Fatalf("%v overlap", spans)
			}
		}
		for _, g := range guesses {
			if g.probability >= 0.4 && !slices.ContainsFunc(spans, func(s Span) bool { return s.Start < g.End && g.Start < s.End }) {
				t.Fatalf("%v had room, and was left out", g)
			}
		}
	})
}
