package metric_test

import (
	"math"
	"testing"

	"github.com/etymon-nlp/etymon/plugins/lib/metric"
	"github.com/etymon-nlp/etymon/plugins/lib/resample"
)

func expect(t *testing.T, got, want map[string]float64) {
	t.Helper()
	for name, value := range want {
		if score, ok := got[name]; !ok || math.Abs(score-value) > 1e-12 {
			t.Errorf("%s = %v, want %v", name, score, value)
		}
	}
}

func TestOrigins(t *testing.T) {
	m := metric.Origins{Donors: []string{"ara", "cmn", "rus"}, NotLoans: []string{"native", "unknown"}}
	var tallies resample.Tallies
	for _, word := range [][2]string{
		{"ara", "ara"}, {"ara", "other"}, {"ara", "unknown"}, {"rus", "rus"}, {"native", "rus"}, {"native", "native"},
	} {
		tallies = append(tallies, m.Tally(word[0], word[1]))
	}
	scores := m.Measure(tallies.Sum())
	expect(t, scores, map[string]float64{
		"ara_precision": 1, "ara_recall": 1.0 / 3, "ara_f1": 0.5, "rus_precision": 0.5, "rus_f1": 2.0 / 3,
		"macro_f1": 7.0 / 12, "loan_f1": 0.75, "accuracy": 0.5,
	})
	if _, ok := scores["cmn_f1"]; ok {
		t.Error("a donor with no gold words has a score")
	}
}
