package detect

import (
	"hash/crc32"
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/etymon-nlp/etymon/plugins/languages"
	"github.com/etymon-nlp/etymon/sdk/data"
	"github.com/etymon-nlp/etymon/sdk/lang"
	"github.com/etymon-nlp/etymon/sdk/sdktest"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func uyghur() lang.Language { return must(languages.Open("uig")) }

func TestScores(t *testing.T) {
	var notes []string
	out := must(sdktest.Run(t, Score, Score.Defaults(), scoreInputs{
		Recipient: uyghur(),
		Gold: []data.Labels{sdktest.File[data.Labels](t, `word,origin,etymon
radio,rus,Радио
kino,rus,кино
kitab,ara,
qelem,ara,
su,native,
tagh,native,
`)},
		Labels: []data.Labels{sdktest.File[data.Labels](t, "word,origin\nسۇ,native\n")},
		Pairs:  []data.Pairs{sdktest.File[data.Pairs](t, "source,target\nрадио,radio\nкино,Kino\nпоезд,poyiz\n")},
		Origins: sdktest.File[data.Origins](t, `word,origin,probability,etymon
radio,rus,0.95,ра́дио
kino,other,0.55,
kitab,ara,0.95,
qelem,unknown,,
su,ara,0.55,
tagh,native,0.95,
`),
	}, sdktest.Notes(&notes)))
	for name, want := range map[string]float64{
		"rus_f1": 2.0 / 3, "ara_precision": 0.5, "macro_f1": 7.0 / 12, "loan_f1": 0.75, "etymon_accuracy": 0.5,
		"calibration_error": (3*0.05 + 2*0.55) / 5,
	} {
		if got := out.Values[name]; math.Abs(got-want) > 1e-9 {
			t.Errorf("%s = %v, want %v", name, got, want)
		}
	}
	for _, want := range []string{"1 of the 6 gold words are also among the labels", "2 of the 6 gold words are also among the pairs"} {
		if !strings.Contains(strings.Join(notes, "\n"), want) {
			t.Errorf("the notes %q lack %q", notes, want)
		}
	}
}

func prepared(t *testing.T, labels string, donors ...string) prepareOutputs {
	t.Helper()
	s := Prepare.Defaults()
	s.Donors = donors
	return must(sdktest.Run(t, Prepare, s, prepareInputs{
		Recipient: uyghur(),
		Words:     sdktest.File[data.Words](t, "kitab\nkitablar\nalma\nbesey\n"),
		Labels:    []data.Labels{sdktest.File[data.Labels](t, "word,origin\nradio,rus\nsu,native\n"+labels)},
	}))
}

func TestANewDonorsLabelsChangeNothingThatOthersRead(t *testing.T) {
	before, after := prepared(t, "", "rus"), prepared(t, "besey,cmn\nlaza,cmn\n", "cmn", "rus")
	for name, pair := range map[string][2]Forms{
		"targets": {before.Targets, after.Targets}, "natives": {before.Natives, after.Natives},
		"background": {before.Background, after.Background}, "slice": {before.Slices["rus"], after.Slices["rus"]},
	} {
		if sdktest.Content(t, pair[0]) != sdktest.Content(t, pair[1]) {
			t.Errorf("the %s changed", name)
		}
	}
	if n := len(must(after.Slices["cmn"].read())); n != 2 {
		t.Errorf("the new slice has %d words", n)
	}
}

func TestUnreadableAndUnknownLabelsAreNotLearnedFrom(t *testing.T) {
	out := prepared(t, "радиоʘ,rus\nalma,unknown\n", "rus")
	if out.Labelled["rus"] != 1 || len(out.Labelled) != 2 {
		t.Errorf("labelled: %v", out.Labelled)
	}
	if r := must(out.Readings.read())[2]; r.reason != "labelled as unknown" {
		t.Errorf("got %+v", r)
	}
}

func TestAStemLabelledUnknownTakesItsInflectionsAlong(t *testing.T) {
	for labels, want := range map[string]string{"kitab,unknown\n": "labelled as unknown", "kitab,unknown\nkitablar,ara\n": ""} {
		if r := must(prepared(t, labels, "rus").Readings.read())[1]; r.reason != want {
			t.Errorf("%q: got %+v", labels, r)
		}
	}
}

func TestTheRecipientAsAnOriginIsNative(t *testing.T) {
	if out := prepared(t, "tagh,Uyghur\nköz,ug\n", "rus"); out.Labelled[data.Native] != 3 || len(out.Labelled) != 2 {
		t.Errorf("labelled: %v", out.Labelled)
	}
}

// Were a word judged by a model that had seen it, origins drawn by lot would be
// told as well as real ones.
func TestShapeDoesNotSeeTheLabelOfTheWordThatItJudges(t *testing.T) {
	var labels strings.Builder
	syllables := strings.Fields("ba ki lu mo se tü ra")
	for i := range 343 {
		word := syllables[i%7] + syllables[i/7%7] + syllables[i/49]
		// Only its first two syllables tell a word's origin, and they choose its fold.
		labels.WriteString(word + "," + []string{"native", "rus"}[crc32.ChecksumIEEE([]byte(syllables[i%7]+syllables[i/7%7]))>>7%2] + "\n")
	}
	p := prepared(t, labels.String(), "rus")
	out := must(sdktest.Run(t, Shape, Shape.Defaults(), shapeInputs{Recipient: uyghur(), Forms: p.Forms, Background: p.Background}))
	applied := must(sdktest.Run(t, Shape, Shape.Defaults(), shapeInputs{Recipient: uyghur(), Forms: p.Forms, Background: p.Background, Model: out.Model}))
	accuracy := func(file data.Evidence) (right float64) {
		e, labelled := must(readEvidence([]data.Evidence{file}, nil)), labelledOnly(must(p.Forms.read()))
		for _, f := range labelled {
			right += indicator(e.get(f.word, f.origin, "shape") > math.Log(0.5)) / float64(len(labelled))
		}
		return right
	}
	if held, seen := accuracy(out.Evidence), accuracy(applied.Evidence); held > 0.75 || seen < 0.95 {
		t.Errorf("%.2f are right when held out, and %.2f when seen", held, seen)
	}
}

func TestReviewPutsCommonDoubtfulStemsFirst(t *testing.T) {
	out := must(sdktest.Run(t, Review, Review.Defaults(), reviewInputs{Origins: sdktest.File[data.Origins](t, `word,origin,probability,stem,count,evidence
rare,rus,0.5,rare,1,
sure,rus,0.99,sure,900,
common,ara,0.6,common,50,
commons,ara,0.6,common,50,
told,ara,1,told,900,label
junk,unknown,,,900,
`)}))
	var got []string
	for _, row := range must(data.Collect(out.Sheet.Rows(data.Column{Name: "word"}, data.Column{Name: "count"}, data.Column{Name: "origin"}))) {
		got = append(got, row.Get("word")+row.Get("count")+row.Get("origin"))
	}
	if want := []string{"common100", "rare1", "sure900"}; !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestEtymonIsALemmaAndCredible(t *testing.T) {
	b := bench{etymons: map[string][]etymon{
		"kniga": {
			{source: "книги", score: 9},
			{source: "интрига", score: 8, headword: true},
			{source: "книга", score: 7, headword: true},
		},
		"lemma": {{source: "كتاب", score: 9, headword: true}, {source: "كتاك", score: 5, headword: true, gloss: "glossed"}},
		"stray": {{source: "строй", score: -4}},
		"short": {{source: "ход", score: 0}},
		"loose": {{source: "сингапур", score: 0}},
		"alike": {{source: "命", score: 3}, {source: "名", score: 3}, {source: "明", score: 3}, {source: "鸣", score: 3}},
	}}
	b.Rules, b.evidence = defaultRules(), evidence{columns: []string{"." + misfitColumn}, rows: map[string][]float64{"loose": {1.9}}}
	for word, want := range map[string]string{"kniga": "книга", "lemma": "كتاب", "stray": "", "short": "ход", "loose": "", "alike": ""} {
		if sources := b.sources(&form{word: word}, ""); b.Rules.likeliest(sources).source != want {
			t.Errorf("%s: got %q of %v, want %q", word, b.Rules.likeliest(sources).source, sources, want)
		}
	}
}

func TestAHeadwordIsNotCutDownToAChanceMatch(t *testing.T) {
	b := bench{forms: map[string]*form{}, etymons: map[string][]etymon{"xo": {{score: 5}}, "radio": {{score: 9}}}}
	b.Rules = defaultRules()
	readings := []reading{{normal: "xosa", stem: "xo"}, {normal: "radioda", stem: "radio"}}
	for range 30 {
		readings = append(readings, reading{normal: "su", stem: "su"})
	}
	for _, r := range readings {
		b.forms[r.normal], b.forms[r.stem] = &form{sounds: strings.Split(r.normal, "")}, &form{sounds: strings.Split(r.stem, "")}
	}
	if b.chooseStems(readings); readings[0].stem != "xosa" || readings[1].stem != "radio" {
		t.Errorf("got %v", readings[:2])
	}
}
