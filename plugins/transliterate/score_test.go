package transliterate

import (
	"math"
	"os"
	"testing"

	"github.com/etymon-nlp/etymon/sdk/data"
	"github.com/etymon-nlp/etymon/sdk/sdktest"
)

func checkScores(t *testing.T, settings scoreSettings, predictions, gold string, want map[string]float64) {
	t.Helper()
	in := scoreInputs{Predictions: sdktest.File[data.Predictions](t, predictions), Gold: sdktest.File[data.Pairs](t, gold)}
	got := must(must(sdktest.Run(t, Score, settings, in))(t).Scores.Read())(t).Scores
	for name, value := range want {
		if math.Abs(got[name]-value) > 1e-6 {
			t.Errorf("%s = %v, want %v", name, got[name], value)
		}
	}
}

func TestScoresByHand(t *testing.T) {
	const predictions = "source\ttarget\trank\nA\tabcde\t1\nB\tvwxyz\t2\nB\tvwxy\t1\n"
	checkScores(t, scoreSettings{}, predictions, "source\ttarget\nA\tabc\u200bde\nB\tvwxyz\nC\tq\n", map[string]float64{
		"accuracy": 1.0 / 3, "top_2": 2.0 / 3, "mrr": 0.5, "cer": 2.0 / 11, "mean_f": (1 + 8.0/9) / 3,
		"phonetic_distance": (0.2 + 1) / 3,
		"bleu":              math.Exp(1 - 11.0/9), // every n-gram is right, but there are too few
	})
	const variants = "source\ttarget\nA\tabcde\nA\tabcdf\n"
	checkScores(t, scoreSettings{}, predictions, variants, map[string]float64{"accuracy": 0.5})
	checkScores(t, scoreSettings{Alternatives: true}, predictions, variants, map[string]float64{"accuracy": 1, "map": 0.75})
}

func TestNearSoundsCostLess(t *testing.T) {
	distanceTo := func(target string) float64 {
		return must(sdktest.Run(t, Score, Score.Defaults(), scoreInputs{
			Predictions: sdktest.File[data.Predictions](t, "source\ttarget\nx\t"+target),
			Gold:        sdktest.File[data.Pairs](t, "source\ttarget\nx\tпар"),
		}))(t).PhoneticDistance
	}
	if near, far := distanceTo("бар"), distanceTo("шар"); near <= 0 || near >= far {
		t.Errorf("near %v, far %v", near, far)
	}
}

func TestNEWSReferencesAreAlternatives(t *testing.T) {
	const gold = `<TransliterationCorpus><Name ID="1"><SourceName>ANN</SourceName>
		<TargetName ID="1">Анн</TargetName><TargetName ID="2">Энн</TargetName></Name></TransliterationCorpus>`
	checkScores(t, scoreSettings{}, "source\ttarget\nann\tэнн\n", gold, map[string]float64{"accuracy": 1})
}

func TestAgreesWithTheNEWSScorer(t *testing.T) {
	const folder = "../../../shared/data/formats/news/"
	results, err := os.ReadFile(folder + "news_results.xml")
	if err != nil {
		t.Skip("needs the NEWS sample")
	}
	checkScores(t, scoreSettings{}, string(results), string(must(os.ReadFile(folder+"news_test.xml"))(t)),
		map[string]float64{"accuracy": 0.25, "mean_f": 0.845238, "mrr": 0.458333, "map": 0.25})
}
