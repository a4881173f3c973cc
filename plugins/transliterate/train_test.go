package transliterate

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/etymon-nlp/etymon/sdk/data"
	"github.com/etymon-nlp/etymon/sdk/sdktest"
)

// cyrillic is the truth that the tests learn: it has digraphs, a letter that
// becomes two, and one that depends on the next.
var cyrillic = strings.NewReplacer("sh", "ш", "ci", "си", "c", "к", "x", "кс", "a", "а", "i", "и", "o", "о",
	"m", "м", "n", "н", "r", "р", "s", "с", "t", "т")

func inventedWords(n int, seed uint64) []string {
	random, words := rand.New(rand.NewPCG(seed, 0)), make([]string, n)
	onsets, vowels := strings.Fields("sh c x m n r s t"), strings.Fields("a i o")
	for i := range words {
		for range 2 + random.IntN(3) {
			words[i] += onsets[random.IntN(len(onsets))] + vowels[random.IntN(len(vowels))]
		}
	}
	return words
}

func invented(n int, seed uint64) string {
	var table strings.Builder
	for _, word := range inventedWords(n, seed) {
		fmt.Fprintf(&table, "%s\t%s\n", word, cyrillic.Replace(word))
	}
	return table.String()
}

func must[T any](value T, err error) func(*testing.T) T {
	return func(t *testing.T) T {
		t.Helper()
		if err != nil {
			t.Fatal(err)
		}
		return value
	}
}

func pairFiles(t *testing.T, table string) []data.Pairs {
	return []data.Pairs{sdktest.File[data.Pairs](t, table)}
}

func trained(t *testing.T, method, table string, options ...sdktest.Option) Model {
	t.Helper()
	settings := Train.Defaults()
	settings.Method = method
	return must(sdktest.Run(t, Train, settings, trainInputs{Pairs: pairFiles(t, table)}, options...))(t).Model
}

// best returns the first candidate of each word, joined by commas.
func best(t *testing.T, predictions data.Predictions) string {
	var targets []string
	for _, p := range must(predictions.Read())(t) {
		if p.Rank == 1 {
			targets = append(targets, p.Target)
		}
	}
	return strings.Join(targets, ",")
}

func converted(t *testing.T, model Model, words string, options ...sdktest.Option) string {
	t.Helper()
	in := convertInputs{Model: model, Words: sdktest.File[data.Words](t, "word\n"+words)}
	return best(t, must(sdktest.Run(t, Transliterate, Transliterate.Defaults(), in, options...))(t).Predictions)
}

var methods = []string{"ensemble", "joint", "mapping", "phrase", "factored", "rules"}

func TestEveryMethodLearnsFromAHundredPairs(t *testing.T) {
	gold := sdktest.File[data.Pairs](t, invented(100, 2))
	for _, method := range methods {
		least := 0.9
		if method == "mapping" { // it sees no context
			least = 0.4
		}
		out := must(sdktest.Run(t, Transliterate, Transliterate.Defaults(), convertInputs{Model: trained(t, method, invented(100, 1)), Pairs: gold}))(t)
		scores := must(sdktest.Run(t, Score, Score.Defaults(), scoreInputs{Predictions: out.Predictions, Gold: gold}))(t)
		if scores.Accuracy < least || scores.Top10 < 0.9 {
			t.Errorf("%s: accuracy %v, top 10 %v", method, scores.Accuracy, scores.Top10)
		}
	}
}

func TestTinyTrainingSetsWarn(t *testing.T) {
	for _, method := range methods {
		for table, want := range map[string]string{"source\ttarget\n": "mama", "source\ttarget\nma\tма\n": "мама"} {
			var notes []string
			if got := converted(t, trained(t, method, table, sdktest.Notes(&notes)), "mama"); got != want || len(notes) != 1 {
				t.Errorf("%s from %q: got %s, notes %q", method, table, got, notes)
			}
		}
	}
}
