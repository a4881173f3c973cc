package tagging

import (
	"encoding/json"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/etymon-nlp/etymon/plugins/lib/boost"
	"github.com/etymon-nlp/etymon/plugins/lib/spantag"
	"github.com/etymon-nlp/etymon/sdk/data"
	"github.com/etymon-nlp/etymon/sdk/sdktest"
)

// conll takes sentences of token/tag, where a bare token is O.
func conll(t testing.TB, sentences ...string) data.Tagged {
	var b strings.Builder
	for _, sentence := range sentences {
		for _, item := range strings.Fields(sentence) {
			token, tag, ok := strings.Cut(item, "/")
			if !ok {
				tag = data.Outside
			}
			fmt.Fprintf(&b, "%s\t%s\n", token, tag)
		}
		b.WriteString("\n")
	}
	return sdktest.File[data.Tagged](t, b.String())
}

// invent writes a language whose loans have other syllables than its own words.
// Loans have one or two words, and foreign names look like them but for a capital.
func invent(t testing.TB, seed uint64, n int) data.Tagged {
	random := rand.New(rand.NewPCG(seed, 0))
	word := func(syllables ...string) (w string) {
		for range 3 {
			w += syllables[random.IntN(len(syllables))]
		}
		return w
	}
	native := func() string { return word("ma", "lo", "ni", "tu", "ra", "pe", "do") }
	foreign := func() string { return word("sk", "wh", "ing", "oo", "ck", "th", "ey") }
	sentences := make([]string, n)
	for i := range sentences {
		middle := []string{foreign() + "/B-eng", foreign() + "/B-eng " + foreign() + "/I-eng", "W" + foreign()}[i%3]
		sentences[i] = strings.Join([]string{native(), native(), middle, native(), native() + "/_", "."}, " ")
	}
	return conll(t, sentences...)
}

func f1(t *testing.T, tagged, gold data.Tagged) float64 {
	t.Helper()
	out, err := sdktest.Run(t, Score, Score.Defaults(), scoreInputs{Tagged: tagged, Gold: []data.Tagged{gold}})
	if err != nil {
		t.Fatal(err)
	}
	return out.F1
}

func TestMethodsFindNewLoansAlikeAtAnyThreadCount(t *testing.T) {
	train, gold := []data.Tagged{invent(t, 1, 150)}, invent(t, 2, 60)
	for _, method := range []string{"default", "crf", "fusion", "bilstm_cnn"} {
		run := func(threads int) data.Tagged {
			var out tagOutputs
			var err error
			if method == "default" || method == "crf" {
				s := Tag.Defaults()
				s.Method = method
				var learned learnedOutputs
				learned, err = sdktest.Run(t, Tag, s, tagInputs{Train: train, Text: gold}, sdktest.Threads(threads))
				out.Tagged = learned.Tagged
			} else {
				s := Network.Defaults()
				s.Method, s.Epochs, s.Rate = method, 8, 0.01
				out, err = sdktest.Run(t, Network, s, networkInputs{Train: train, Text: gold}, sdktest.Threads(threads))
			}
			if err != nil {
				t.Fatal(method, err)
			}
			return out.Tagged
		}
		one := run(1)
		if got := f1(t, one, gold); got < 0.9 {
			t.Errorf("%s: F1 is %.2f", method, got)
		}
		if sdktest.Content(t, one) != sdktest.Content(t, run(3)) {
			t.Errorf("%s depends on the number of threads", method)
		}
	}
}

func TestASavedStackTagsNewTextAndRefusesDamage(t *testing.T) {
	text, fresh := invent(t, 2, 60), invent(t, 3, 60)
	lexicons := map[string][]data.Lexicon{"eng": {sdktest.File[data.Lexicon](t, "skwhing\noockth\nWheyck\n")}}
	learned, err := sdktest.Run(t, Tag, Tag.Defaults(), tagInputs{Train: []data.Tagged{invent(t, 1, 150)}, Text: text, Lexicons: lexicons})
	if err != nil {
		t.Fatal(err)
	}
	again, err := sdktest.Run(t, Apply, Apply.Defaults(), applyInputs{Stack: learned.Stack, Text: text})
	if err != nil || sdktest.Content(t, again.Tagged) != sdktest.Content(t, learned.Tagged) {
		t.Errorf("the text of training gets other tags, or the error %v", err)
	}
	if out, err := sdktest.Run(t, Apply, Apply.Defaults(), applyInputs{Stack: learned.Stack, Text: fresh}); err != nil || f1(t, out.Tagged, fresh) < 0.9 {
		t.Errorf("new text gets poor tags, or the error %v", err)
	}
	var wide *boost.Model
	if err := json.Unmarshal([]byte(`[[{"column":999,"left":1},{},{}]]`), &wide); err != nil {
		t.Fatal(err)
	}
	for damaged, damage := range map[string]func(*spantag.Saved){
		"another type":    func(s *spantag.Saved) { s.Types = append(s.Types, "rus") },
		"a stray joiner":  func(s *spantag.Saved) { s.Joiners = append(s.Joiners, 99999) },
		"another lexicon": func(s *spantag.Saved) { s.Lists = [][]string{{"more"}} },
		"a stray count":   func(s *spantag.Saved) { s.Lexicons[0].Counts = []int{1} },
		"no letter model": func(s *spantag.Saved) { s.Lexicons[0].Long = nil },
		"a stray column":  func(s *spantag.Saved) { s.Forests[0] = wide },
	} {
		saved, err := learned.Stack.read()
		if err != nil {
			t.Fatal(err)
		}
		damage(saved)
		stack := sdktest.File[Stack](t, "")
		if err := stack.write(saved); err != nil {
			t.Fatal(err)
		}
		if _, err := sdktest.Run(t, Apply, Apply.Defaults(), applyInputs{Stack: stack, Text: fresh}); err == nil || strings.Contains(err.Error(), "panic") {
			t.Errorf("with %s: got %v, want a refusal", damaged, err)
		}
	}
}

// All words here are spelt alike, so only the evidence tells the loans.
func TestEvidenceDecidesWhereSpellingCannot(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 0))
	var sentences []string
	matches, nouns, origins, lexicon := "word,similarity,noun\n", "word,similarity,noun\n", "word,origin,probability\n", ""
	for _, number := range random.Perm(400) {
		word := strings.Map(func(digit rune) rune { return digit - '0' + 'a' }, fmt.Sprintf("%04d", number))
		if random.IntN(2) == 0 {
			sentences, lexicon = append(sentences, word+"/B-rus ."), lexicon+word+"\n"
			matches, nouns, origins = matches+word+",0.9,0\n", nouns+word+",0.5,1\n", origins+word+",rus,0.95\n"
		} else {
			sentences = append(sentences, word+" .")
			matches, nouns, origins = matches+word+",0.5,0\n", nouns+word+",0.5,0\n", origins+word+",native,0.95\n"
		}
	}
	train, gold := []data.Tagged{conll(t, sentences[:300]...)}, conll(t, sentences[300:]...)
	evidence := func(table string) map[string]data.Evidence {
		return map[string]data.Evidence{"rus": sdktest.File[data.Evidence](t, table)}
	}
	check := func(name string, tagged data.Tagged, err error, informed bool) {
		if err != nil {
			t.Fatal(name, err)
		}
		if got := f1(t, tagged, gold); informed != (got > 0.9) {
			t.Errorf("%s: F1 is %.2f", name, got)
		}
	}
	for name, in := range map[string]tagInputs{
		"default nothing": {},
		"default lexicon": {Lexicons: map[string][]data.Lexicon{"rus": {sdktest.File[data.Lexicon](t, lexicon)}}},
		"default origins": {Origins: sdktest.File[data.Origins](t, origins)},
		"origins origins": {Origins: sdktest.File[data.Origins](t, origins)},
		"rule matches":    {Matches: evidence(matches)},
		"crf matches":     {Matches: evidence(matches)},
	} {
		s := Tag.Defaults()
		s.Method, in.Train, in.Text = strings.Fields(name)[0], train, gold
		out, err := sdktest.Run(t, Tag, s, in)
		check(name, out.Tagged, err, name != "default nothing")
	}
	for _, c := range []struct {
		features, table string
		informed        bool
	}{{"pronunciation", matches, true}, {"pos", nouns, true}, {"pos", matches, false}} {
		s := Network.Defaults()
		s.Features, s.Epochs, s.Rate = c.features, 5, 0.01
		out, err := sdktest.Run(t, Network, s, networkInputs{Train: train, Text: gold, Matches: evidence(c.table)})
		check(c.features, out.Tagged, err, c.informed)
	}
}

func TestTheTagsOfTheTextAreNotRead(t *testing.T) {
	train := []data.Tagged{conll(t, "el software/B-ENG falla", "la casa")}
	long := strings.Repeat("la casa ", maxTokens) + "software"
	out, err := sdktest.Run(t, Tag, Tag.Defaults(), tagInputs{Train: train, Text: conll(t, "la casa/B-ENG falla/NOUN", long)})
	if err != nil {
		t.Fatal(err)
	}
	want := []string{strings.Repeat("la/O casa/O ", maxTokens) + "software/B-ENG", "la/O casa/O falla/O"}
	if got := inline(t, out.Tagged); !slices.Equal(got, slices.Sorted(slices.Values(want))) {
		t.Errorf("got %q", got)
	}
}

func TestTrainingWithoutNativeWordsIsWarnedOf(t *testing.T) {
	for sentence, want := range map[string]bool{"el/_ software/B-ENG .": true, "el software/B-ENG .": false} {
		var notes []string
		_, err := sdktest.Run(t, Tag, Tag.Defaults(), tagInputs{Train: []data.Tagged{conll(t, sentence)}, Text: conll(t, "la casa")}, sdktest.Notes(&notes))
		if err != nil || strings.Contains(strings.Join(notes, "\n"), "no word of train is tagged O") != want {
			t.Errorf("%s: notes %q, error %v", sentence, notes, err)
		}
	}
}

func TestScoreCountsExactSpans(t *testing.T) {
	// Right: a b. Wrong bounds: c. Wrong type: e. Not judged: f. Missed: g.
	gold := conll(t, "a/B-x b/I-x c/B-x d/I-x", "e/B-y f/_ g/B-x")
	tagged := conll(t, "a/B-x b/I-x c/B-x d e/B-x f/B-y g")
	out, err := sdktest.Run(t, Score, Score.Defaults(), scoreInputs{Tagged: tagged, Gold: []data.Tagged{gold}})
	if err != nil {
		t.Fatal(err)
	}
	for name, want := range map[string]float64{"precision": 1. / 3, "recall": 1. / 4, "f1": 2. / 7, "x_f1": 1. / 3, "y_f1": 0, "macro_f1": 1. / 6} {
		if got, ok := out.Values[name]; !ok || math.Abs(got-want) > 1e-9 {
			t.Errorf("%s is %v, want %v", name, got, want)
		}
	}
	e, err := out.Scores.Read()
	if got := fmt.Sprint(e.Confusion.Counts); err != nil || got != "[[1 0 2] [1 0 0] [1 0 0]]" {
		t.Errorf("the confusion matrix is %s (%v)", got, err)
	}
}

func TestGoldWithoutLoansScoresZero(t *testing.T) {
	for _, tagged := range []string{"a b", "a/B-x b"} {
		var notes []string
		out, err := sdktest.Run(t, Score, Score.Defaults(), scoreInputs{Tagged: conll(t, tagged), Gold: []data.Tagged{conll(t, "a b")}}, sdktest.Notes(&notes))
		if err != nil || out.F1 != 0 || !strings.Contains(strings.Join(notes, "\n"), "no token of gold") {
			t.Errorf("%s: F1 %v, notes %q, error %v", tagged, out.F1, notes, err)
		}
	}
}

func TestMatchFindsTheStemsSource(t *testing.T) {
	lexicon := sdktest.File[data.SoundedLexicon](t, "word\tsounds\tcount\theadword\tname\tgloss\n"+
		"كتاب\tk i t a p\t\t1\t\tbook; letter\nسكن\ts V k V n\t\t1\t\tto dwell\n")
	in := matchInputs{Language: open(t, "tur"), Lexicon: lexicon, Sentences: []data.Tagged{conll(t, "Kitaplar , sakin ev")}}
	rows := func() []data.FeatureRow {
		out, err := sdktest.Run(t, Match, Match.Defaults(), in)
		if err != nil {
			t.Fatal(err)
		}
		features, err := out.Evidence.Read()
		if err != nil || len(features.Rows) != 3 {
			t.Fatal(features, err)
		}
		return features.Rows
	}
	got := rows()
	if got[0].Etymon != "كتاب" || got[0].Values[0] < 0.9 || got[0].Values[1] != 1 || got[1].Etymon != "سكن" || got[1].Values[1] != 0 {
		t.Errorf("got %v", got)
	}
	in.POS = []data.Words{sdktest.File[data.Words](t, "word,pos\nسكن,noun\nكتاب,VERB\n")}
	if got := rows(); got[0].Values[1] != 0 || got[1].Values[1] != 1 {
		t.Errorf("the given parts of speech do not override the glosses: %v", got)
	}
}

func TestLabelsTellWhichDonorsAreUnadapted(t *testing.T) {
	out, err := sdktest.Run(t, Labels, Labels.Defaults(), labelsInputs{
		Train: []data.Tagged{conll(t, "app/B-ENG app/B-ENG app zar/B-Russian sushi/B-X Paris casa mesa/_")},
		Lexicons: map[string][]data.Lexicon{
			"eng": {sdktest.File[data.Lexicon](t, "app\ncat\n")},
			"rus": {sdktest.File[data.Lexicon](t, "царь\nкот\n")},
		},
	})
	if err != nil {
		t.Fatal(err)
	}
	if got := sdktest.Content(t, out.Labels); got != "word\torigin\napp\teng\ncasa\tnative\nsushi\tother\nzar\trus\n" {
		t.Errorf("the labels are %q", got)
	}
	if !slices.Equal(out.Donors, []string{"eng", "rus"}) || !slices.Equal(out.Unadapted, []string{"eng"}) {
		t.Errorf("the donors are %q, and unadapted %q", out.Donors, out.Unadapted)
	}
}
