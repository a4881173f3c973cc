package spantag

import (
	"slices"
	"testing"
)

func TestSpansFollowTheCoNLLScorer(t *testing.T) {
	labels := []Label{Inside(0), Inside(0), Begin(0), Inside(1), Unlabelled, Inside(1), Outside}
	if got, want := Spans(labels), []Span{{0, 2, 0}, {2, 3, 0}, {3, 4, 1}, {5, 6, 1}}; !slices.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}
func TestRegularEndingsCountForMore(t *testing.T) {
	lexicon := NewLexicon(Source{}, []string{"cantar", "bailar", "saltar", "carta", "Madrid"}, nil)
	model := lexicon.model([]string{"cantando", "bailando"})
	// A new word counts itself: all of 3 in -ndo have -r, and 10 more are assumed not to.
	for word, want := range map[string]float64{"saltando": 3.0 / 13, "cartoon": 1.0 / 11, "weekend": 0} {
		if got := model.inflection(word, false).share; got != want {
			t.Errorf("%s has the share %v, want %v", word, got, want)
		}
	}
	if got := model.inflection("cantando", true).share; got != 2.0/12 {
		t.Errorf("a word that was counted has the share %v", got)
	}
	if !lexicon.Has("Carta") || lexicon.Has("madrid") || !NewLexicon(Source{}, []string{"CAT"}, nil).Has("cat") {
		t.Error("names are not told from common words")
	}
}

func TestACapitalMarksANameOnlyWithinASentence(t *testing.T) {
	c := build(nil, []string{`" Casa de Madrid . Dijo : " No a la OTAN`})
	v := view{c.Text[0], c.shapes()}
	var names []string
	for i, word := range v.Words {
		if v.named(i) {
			names = append(names, c.Words[word].Form)
		}
	}
	if !slices.Equal(names, []string{"Madrid", "OTAN"}) {
		t.Errorf("the names are %q", names)
	}
}

func TestRuleTakesTheThresholdWithTheBestF1(t *testing.T) {
	c := build([]string{"+a +b c +d e f g +h"}, []string{"c d e"})
	for i, similarity := range []float64{0.9, 0.8, 0.7, 0.6, 0.5, 0.4, 0.3, 0.2} {
		c.Words[i].Matches = []Match{{Similarity: similarity}}
	}
	// Down to 0.6, F1 is 6/8. At 0.8 it is 4/6, and at 0.2 it is 8/12.
	if got, want := Rule(c)[0], []Span{{0, 1, 0}, {1, 2, 0}}; !slices.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}

func TestNearestCountsEditsOverTheLongerWord(t *testing.T) {
	words := [][]string{{"k", "i", "t", "a"}, {}}
	index := NewSoundIndex([][][]string{{{"m", "u"}}, {{"s", "o"}, {"k", "i", "t", "a", "p"}}}, words)
	got, err := index.Nearest(t.Context(), words)
	if want := []Neighbour{{1, 0.8}, {}}; err != nil || !slices.Equal(got, want) {
		t.Errorf("got %v (%v), want %v", got, err, want)
	}
}
