package detect

import (
	"maps"
	"math"
	"math/rand/v2"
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

func TestWordsWithACandidateAreScoredApart(t *testing.T) {
	out := must(sdktest.Run(t, Score, Score.Defaults(), scoreInputs{
		Recipient: uyghur(),
		Gold:      []data.Labels{sdktest.File[data.Labels](t, "word,origin\nradiolar,rus\nkino,rus\npoyiz,rus\nzawut,rus\nsu,native\ntagh,native\n")},
		Origins: sdktest.File[data.Origins](t, `word,origin,probability,stem
radiolar,rus,0.9,radio
kino,native,0.9,kino
poyiz,native,0.9,poyiz
zawut,unknown,,
su,rus,0.9,su
tagh,rus,0.9,tagh
`),
		Candidates: map[string]data.Candidates{
			"rus": sdktest.File[data.Candidates](t, "word,candidate,rank,score\nradio,радио,1,1\nkino,кино,1,1\nzawut,завод,1,1\nsu,вода,1,1\n"),
			"ara": sdktest.File[data.Candidates](t, "word,candidate,rank,score\nkitab,كتاب,1,1\n"),
		},
	}))
	for name, want := range map[string]float64{"rus_f1": 2.0 / 7, "rus_f1_with_candidate": 0.5, "rus_coverage": 0.5, "ara_f1_with_candidate": 0} {
		if got, ok := out.Values[name]; !ok || math.Abs(got-want) > 1e-9 {
			t.Errorf("%s = %v, want %v", name, got, want)
		}
	}
}

func TestMoreRecallMakesTheClassifierFindMoreLoans(t *testing.T) {
	j := tableJudge{classifier: classifier{Origins: []string{"ara", data.Native, "rus"}, Shares: []float64{0.2, 0.6, 0.2}}}
	for recall, want := range map[float64]string{0.5: data.Native, 1.4: data.Native, 1.6: "rus", 10: "rus"} {
		j.classifySettings = classifySettings{Recall: recall, Together: true}
		if got := j.Origins[j.choose([]float64{0.1, 0.6, 0.3})]; got != want {
			t.Errorf("with a recall of %v the origin is %s, want %s", recall, got, want)
		}
	}
}

func TestOnlyACredibleEtymonIsShown(t *testing.T) {
	for want, v := range map[string]verdict{
		"clear":  {sources: []source{{word: "clear", probability: 0.6}, {word: "rival", probability: 0.2}}},
		"":       {sources: []source{{word: "chance", probability: 0.6}}, byChance: true},
		"lonely": {sources: []source{{word: "lonely", probability: 0.15}}},
	} {
		if got := v.etymon().word; got != want {
			t.Errorf("%+v shows %q, want %q", v, got, want)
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

func TestALabelForAListedWordChangesNothingThatIsMatched(t *testing.T) {
	before, after := prepared(t, "", "rus"), prepared(t, "besey,cmn\nalma,native\n", "cmn", "rus")
	for name, pair := range map[string][2]Forms{"targets": {before.Targets, after.Targets}, "background": {before.Background, after.Background}} {
		if sdktest.Content(t, pair[0]) != sdktest.Content(t, pair[1]) {
			t.Errorf("the %s changed", name)
		}
	}
	if after.Labelled["cmn"] != 1 || after.Labelled[data.Native] != 2 {
		t.Errorf("labelled: %v", after.Labelled)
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

func TestPerfectCalibrationLiesWithinItsInterval(t *testing.T) {
	var marks []mark
	for _, right := range []int{5, 6, 7, 8, 9} { // of ten answers, at as many tenths
		for n := range 10 {
			m := mark{gold: "ara", answer: "ara", probability: float64(right) / 10}
			if n >= right {
				m.gold = data.Native
			}
			marks = append(marks, m)
		}
	}
	scores, intervals := bootstrap(marks, rand.New(rand.NewPCG(1, 1)))
	if got, interval := scores["calibration_error"], intervals["calibration_error"]; got > 1e-9 || interval[0] != 0 || interval[1] < 0.05 {
		t.Errorf("the error is %v, in %v; want 0, in an interval from 0 that 50 words leave wide", got, interval)
	}
}

func TestALabelReachesAHeadwordWithHyphensOrPunctuation(t *testing.T) {
	out := must(sdktest.Run(t, Prepare, Prepare.Defaults(), prepareInputs{
		Recipient: must(languages.Open("tgl")),
		Words:     sdktest.File[data.Words](t, "word\tgloss\n-bili\tbuy\nkanta-\tsing\nluto\tcook\nkumusta?\thow are you\nka\tyou\n-ka\ta suffix\n"),
		Labels:    []data.Labels{sdktest.File[data.Labels](t, "word,origin\nbili,native\nkanta,spa\nluto-,native\nkumusta?,spa\nka,native\n")},
	}))
	got := map[string]string{}
	for _, f := range must(out.Forms.read()) {
		got[f.word] = f.origin
	}
	if want := map[string]string{"-bili": "native", "kanta-": "spa", "luto": "native", "kumusta": "spa", "ka": "native", "-ka": ""}; !maps.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}

func TestOnlyAHeadwordIsGlossedAfterATab(t *testing.T) {
	for line, want := range map[string]bool{
		"doktor\tphysician": true, "doktor\t": true, "hava alanı\tairport": true, "doktor": false,
		"12\tDoktor geldi.": false, "\tDoktor geldi.": false, "Doktor geldi.\t": false, "Doktor yeni televizyon aldı.\tHe bought one.": false,
	} {
		if _, _, got := cutGloss(line); got != want {
			t.Errorf("%q: got %v", line, got)
		}
	}
}
