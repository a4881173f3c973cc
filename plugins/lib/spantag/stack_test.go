package spantag

import (
	"math"
	"math/rand/v2"
	"reflect"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/etymon-nlp/etymon/plugins/lib/compact"
)

// build numbers sentences of tokens. A + starts a loan, and a ~ continues it.
func build(train, text []string) *Corpus {
	c, numbers := &Corpus{Types: []string{"eng"}}, map[string]int32{}
	read := func(lines []string) (sentences []Sentence) {
		for _, line := range lines {
			var s Sentence
			for token := range strings.FieldsSeq(line) {
				form := strings.TrimLeft(token, "+~")
				if _, ok := numbers[form]; !ok {
					small := strings.ToLower(form)
					numbers[form], c.Words = int32(len(c.Words)), append(c.Words, Word{Form: form, Normal: small, Stem: small, Lexical: small != strings.ToUpper(form)})
				}
				s.Words, s.Labels = append(s.Words, numbers[form]), append(s.Labels, map[byte]Label{'+': Begin(0), '~': Inside(0)}[token[0]])
			}
			sentences = append(sentences, s)
		}
		return sentences
	}
	c.Train, c.Text = read(train), read(text)
	return c
}

// invent writes a language whose loans have other syllables than its own words.
// Foreign names look like loans but for a capital.
func invent(seed uint64, n int, kinds ...string) (lines []string) {
	random := rand.New(rand.NewPCG(seed, 0))
	word := func(syllables ...string) (w string) {
		for range 3 {
			w += syllables[random.IntN(len(syllables))]
		}
		return w
	}
	for i := range n {
		var tokens []string
		for kind := range strings.FieldsSeq("n n " + kinds[i%len(kinds)] + " n") {
			if kind == "n" {
				tokens = append(tokens, word("ma", "lo", "ni", "tu", "ra", "pe", "do"))
			} else {
				tokens = append(tokens, strings.TrimSuffix(kind, "f")+word("sk", "wh", "ing", "oo", "ck", "th", "ey"))
			}
		}
		lines = append(lines, strings.Join(tokens, " ")+" .")
	}
	return lines
}

var (
	mixedText = []string{"+f", "+f ~f", "Wf", "f", "+f"}
	options   = StackOptions{Threshold: 0.05}
)

// learn returns what Stack finds in a text, and its tagger as it is read from a file.
func learn(t *testing.T, text []string) ([][]Scored, *Tagger) {
	t.Helper()
	lexicons := []*Lexicon{
		NewLexicon(Source{"eng", true}, []string{"skwhing", "oockth", "skskoo", "whwhck", "ingingth", "maloni"}, nil),
		NewLexicon(Source{}, []string{"mama", "malo", "lolo", "nitu", "rado", "dodo", "tutu"}, map[string]int{"mama": 9, "malo": 2}),
	}
	spans, saved, err := Stack(t.Context(), build(invent(1, 150, mixedText...), text), lexicons, options, rand.New(rand.NewPCG(1, 1)))
	if err != nil {
		t.Fatal(err)
	}
	stored, err := compact.Marshal(saved)
	saved = &Saved{}
	if err != nil || compact.Unmarshal(stored, saved) != nil {
		t.Fatal("the model cannot be stored", err)
	}
	tagger, err := saved.Tagger()
	if err != nil {
		t.Fatal(err)
	}
	return spans, tagger
}

func tag(t *testing.T, tagger *Tagger, text []string) [][]Scored {
	t.Helper()
	spans, err := tagger.Tag(t.Context(), build(nil, text), options)
	if err != nil {
		t.Fatal(err)
	}
	return spans
}

func TestASavedTaggerRepeatsTheProbabilitiesOfItsRun(t *testing.T) {
	text := invent(2, 60, mixedText...)
	spans, tagger := learn(t, text)
	if again := tag(t, tagger, text); !reflect.DeepEqual(again, spans) {
		t.Errorf("got %v, want %v", again, spans)
	}
	if want := (Span{Start: 2, End: 4}); len(spans[1]) != 1 || spans[1][0].Span != want {
		t.Errorf("in %q it finds %v", text[1], spans[1])
	}
}

func TestASentenceIsTaggedAsIfAlone(t *testing.T) {
	_, tagger := learn(t, invent(2, 20, mixedText...))
	text := invent(3, 20, mixedText...)
	// The same words again as names, and much text with no loans.
	among := tag(t, tagger, slices.Concat(text, []string{strings.ToUpper(strings.Join(text, " "))}, invent(4, 200, "Wf", "n")))
	for n, line := range text {
		if alone := tag(t, tagger, []string{line}); !reflect.DeepEqual(alone[0], among[n]) {
			t.Errorf("%q has %v alone, and %v among others", line, alone[0], among[n])
		}
	}
}

func TestPriorShiftFollowsTheText(t *testing.T) {
	sure := func(loans, others int, unseen bool) [][]candidate {
		return [][]candidate{slices.Repeat([]candidate{{odds: 20, unseen: unseen}}, loans), slices.Repeat([]candidate{{odds: -20, unseen: unseen}}, others)}
	}
	// The share is (200·0.2 + 160) / (200 + 200), so the odds go from 1:4 to 1:1.
	if got := priorShift(sure(160, 40, true), 0.2); math.Abs(got-math.Log(4)) > 1e-6 {
		t.Errorf("the shift is %v, want ln 4", got)
	}
	if got := priorShift(sure(160, 40, false), 0.2); got != 0 {
		t.Errorf("spans that training had give the shift %v", got)
	}
	spans := spanModel{shift: math.Log(3)}.decode([][]candidate{{{Span{0, 1, 0}, 0, true}, {Span{1, 2, 0}, 0, false}}}, 0.1)[0]
	if math.Abs(spans[0].Probability-0.75) > 1e-9 || spans[1].Probability != 0.5 {
		t.Errorf("got %v, want 0.75 for the unseen span and 0.5 for the other", spans)
	}
}

func TestNoLabelReachesItsOwnWord(t *testing.T) {
	classes := func(word string) []float64 {
		c := build(slices.Concat([]string{"la " + word}, invent(1, 60, mixedText...)), nil)
		all, byWord, _ := trainingLexemes(c, nil)
		if _, err := classifyWords(t.Context(), all, 2); err != nil {
			t.Fatal(err)
		}
		return byWord[1].classes
	}
	// The label still reaches the character models that describe the other folds.
	if loan, native := classes("+zyzzyx"), classes("zyzzyx"); math.Abs(loan[1]-native[1]) > 0.1 {
		t.Errorf("as a loan it gets %v, and as native %v", loan, native)
	}
}

func TestCountsLeaveOutTheirOwnBlock(t *testing.T) {
	c := build(slices.Concat([]string{"la +app", "la app", "la App"}, slices.Repeat([]string{"la casa"}, blocks-3)), nil)
	app := countStems(c, c.shapes(), c.blocks())[1]
	for block, want := range map[int][2]float64{0: {1, 0}, 1: {1, 1}, blocks: {2, 1}} {
		if seen, loans := app.small.without(block); [2]float64{seen, loans} != want {
			t.Errorf("without block %d: %v seen and %v loans, want %v", block, seen, loans, want)
		}
	}
	if app.capitals != (capitals{tokens: 3, named: 1}) {
		t.Errorf("the capitals are %+v", app.capitals)
	}
}

func TestVerdictsMoveOnlyWordsThatTrainingLacks(t *testing.T) {
	even, verdict := []float64{0.5, 0.5}, Word{Verdict: Verdict{1, 0.9}}
	fresh := &lexeme{classes: even}
	got := withVerdicts([]*lexeme{fresh, fresh, {classes: even, shares: even}}, []Word{verdict, {}, verdict}, 0.5)
	// √(0.5·0.9) : √(0.5·0.1) is 3 : 1.
	if math.Abs(got[0].classes[1]-0.75) > 1e-9 || got[1].classes[1] != 0.5 || got[2].classes[1] != 0.5 {
		t.Errorf("got %v, %v and %v", got[0].classes, got[1].classes, got[2].classes)
	}
}

func TestALoanMayEndInAWordThatTheDonorShares(t *testing.T) {
	c := build(slices.Concat([]string{"+smart ~phone"}, slices.Repeat([]string{"de casa"}, 200)), []string{"smart tv", "smart de", "smart casa"})
	_, byWord, _ := trainingLexemes(c, []*Lexicon{NewLexicon(Source{"eng", true}, []string{"tv", "de"}, nil), NewLexicon(Source{}, []string{"casa"}, nil)})
	for _, l := range byWord {
		l.classes = []float64{1, 0}
	}
	d := newExtractor(c, byWord)
	for n, want := range []bool{true, false, false} {
		if got := d.candidates(c.Text[n], blocks); slices.Contains(got, Span{End: 2}) != want {
			t.Errorf("sentence %d has the candidates %v", n, got)
		}
	}
}

func TestChosenSpansAreTheLikeliestThatFit(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		all := rapid.SliceOfN(rapid.Custom(func(t *rapid.T) Scored {
			start := rapid.IntRange(0, 8).Draw(t, "start")
			return Scored{Span{Start: start, End: start + rapid.IntRange(1, 3).Draw(t, "length")}, rapid.Float64Range(0, 1).Draw(t, "p")}
		}), 0, 12).Draw(t, "spans")
		chosen := choose(all, 0.4)
		for i, s := range chosen {
			if s.Probability < 0.4 || i > 0 && s.Start < chosen[i-1].End {
				t.Fatalf("%v overlap, or are too unlikely", chosen)
			}
		}
		for _, s := range all {
			beaten := func(c Scored) bool { return c.Start < s.End && s.Start < c.End && c.Probability >= s.Probability }
			if s.Probability >= 0.4 && !slices.ContainsFunc(chosen, beaten) {
				t.Fatalf("%v was left out for nothing likelier", s)
			}
		}
	})
}
