package spantag

import (
	"maps"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/etymon-nlp/etymon/plugins/lib/editdist"

	"github.com/etymon-nlp/etymon/plugins/lib/crf"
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
	donor := []editdist.Entry{{Segments: []string{"m", "u"}, Weight: 1}, {Segments: []string{"k", "i", "t", "a", "p"}, Weight: 1}}
	index := NewSoundIndex(editdist.NewLexicon(donor), words)
	got, err := index.Nearest(t.Context(), words)
	if want := []Neighbour{{1, 0.8}, {}}; err != nil || !slices.Equal(got, want) {
		t.Errorf("got %v (%v), want %v", got, err, want)
	}
}

func TestAWordIsMeasuredAgainstALexicon(t *testing.T) {
	model := NewLexicon(Source{}, []string{"week", "end", "weekly", "Kendal"}, map[string]int{"week": 70, "end": 10}).model(nil)
	// "weekend" is week + end, ends in an entry of 3 of its 7 letters, and parts from "weekly" after 4.
	if f := model.measure("weekend", false); f.entry || f.compound != 3 || f.tail != 3.0/7 || f.unmatched != 3 {
		t.Errorf("weekend has %+v", f)
	}
	if f := model.measure("kendal", false); f.entry || !f.name || f.compound != 0 {
		t.Errorf("kendal has %+v", f)
	}
	if got := model.frequency("week"); math.Abs(got-math.Log(8)) > 1e-12 || model.frequency("weekly") != 0 {
		t.Errorf("a word seven times as common as the rarest has the frequency %v, want ln 8", got)
	}
}

func TestALexiconInOtherLettersIsNotComparedBySpelling(t *testing.T) {
	words := build(nil, []string{"la casa alta"}).Words
	if !SharesScript([]string{"Cat", "дом"}, words) || SharesScript([]string{"кот", "дом"}, words) {
		t.Error("the scripts are not told apart")
	}
}

func TestAStemHasTheClassOfMostOfItsTokens(t *testing.T) {
	got := build([]string{"+app +app app casa", "App App App Madrid ."}, nil).StemClasses()
	if want := map[string]int{"app": 1, "casa": 0}; !maps.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}

func TestOnlyWrittenSentencesAreHeldOut(t *testing.T) {
	c := &Corpus{Train: slices.Concat(make([]Sentence, 200), slices.Repeat([]Sentence{{Generated: true}}, 50))}
	c.HoldOut()
	if len(c.Train) != 230 || len(c.Dev) != 20 || slices.ContainsFunc(c.Dev, func(s Sentence) bool { return s.Generated }) {
		t.Errorf("%d sentences are left and %d held out", len(c.Train), len(c.Dev))
	}
}

func TestTheCRFFindsLoansThatTrainingLacks(t *testing.T) {
	c := build(invent(1, 100, "+f", "n"), invent(2, 2, "+f", "n"))
	got, err := CRF(t.Context(), c, nil, crf.Options{Epochs: 5, Rate: 0.15}, rand.New(rand.NewPCG(1, 1)))
	if err != nil || !slices.Equal(got[0], []Span{{2, 3, 0}}) || len(got[1]) > 0 {
		t.Errorf("got %v (%v)", got, err)
	}
}

func TestNoTestStemIsProjectedIntoTraining(t *testing.T) {
	c := build(nil, []string{"casa app .", "casa chats", "chat chat chat", "casa bank", "app"})
	c.Words[slices.IndexFunc(c.Words, func(w Word) bool { return w.Form == "chats" })].Stem = "chat"
	head := func(word string, label Label, part Part) Headword {
		return Headword{Word{Normal: word, Stem: word}, label, part}
	}
	p := NewProjector(c.Words, []Headword{
		head("casa", Outside, TrainPart), head("app", Begin(0), TrainPart), head("chat", Begin(0), TestPart),
		head("bank", Outside, TrainPart), head("bank", Begin(0), TrainPart),
	})
	p.PerStem, p.Skip = 3, func(sentence []int32) []bool { return make([]bool, len(sentence)) }
	var rest [][]int32
	for _, s := range c.Text {
		rest = append(rest, s.Words)
	}
	const loan, none = Label(1), Unlabelled
	for part, want := range [][][]Label{
		TrainPart: {{Outside, loan, Outside}, {Outside, none}, {loan}},
		TestPart:  {{none, loan}, {loan, loan, none}},
	} {
		var chosen []Sentence
		chosen, rest = p.Choose(Part(part), rest, 10)
		if !slices.EqualFunc(chosen, want, func(s Sentence, labels []Label) bool { return slices.Equal(s.Labels, labels) }) {
			t.Errorf("part %d has %v, want the labels %v", part, chosen, want)
		}
	}
}
