package crf

import (
	"bytes"
	"math"
	"math/rand/v2"
	"reflect"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"
)

// letters makes each letter the only feature of its position.
func letters(features *Features, text string) Sequence {
	var s Sequence
	for i := range len(text) {
		s.Add(features.Learn([]byte{text[i]}))
		s.Next()
	}
	return s
}

func TestInferenceMatchesEnumeration(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		features := NewFeatures(0)
		s := letters(features, rapid.StringMatching("[a-c]{1,5}").Draw(t, "text"))
		m := newModel([]string{"x", "y", "z"}, features)
		rng := rand.New(rand.NewPCG(rapid.Uint64().Draw(t, "seed"), 0))
		for label := range 3 {
			for row := range m.weights.Rows {
				m.weights.Row(row)[label] = 4 * rng.Float32()
			}
			for row := range 3 {
				m.transitions.Row(row)[label] = 4 * rng.Float32()
			}
		}
		weight := func(path []int) float64 {
			var score float64
			for i, label := range path {
				score += float64(m.weights.Row(int(s.at(i)[0]))[label])
				if i > 0 {
					score += float64(m.transitions.Row(path[i-1])[label])
				}
			}
			return math.Exp(score)
		}
		var total, best float64
		want, path := make([][3]float64, s.Len()), make([]int, s.Len())
		for code := range int(math.Pow(3, float64(s.Len()))) {
			for i := range path {
				path[i], code = code%3, code/3
			}
			w := weight(path)
			total, best = total+w, max(best, w)
			for i, label := range path {
				want[i][label] += w
			}
		}
		tagger := m.Tagger()
		if got := weight(tagger.Best(&s)); got < best*(1-1e-4) {
			t.Fatalf("Best has weight %v, want %v", got, best)
		}
		got := tagger.Marginals(&s)
		for i := range want {
			for label, w := range want[i] {
				if p := float64(got.Row(i)[label]); math.Abs(p-w/total) > 1e-5 {
					t.Fatalf("P(%d at %d) = %v, want %v", label, i, p, w/total)
				}
			}
		}
	})
}

// spanModel learns that "(" begins a span and ")" is the first letter outside
// it. Only the transitions can tell what "a" is.
func spanModel(t *testing.T) *Model {
	features := NewFeatures(0)
	var examples []Example
	for _, e := range [][2]string{{")a(aa)a", "OOBIIOO"}, {"(a)aa", "BIOOO"}, {")aa(aaa", "OOOBIII"}, {"((a))", "BBIOO"}} {
		example := Example{Sequence: letters(features, e[0])}
		for _, label := range e[1] {
			example.Labels = append(example.Labels, strings.IndexRune("OBI", label))
		}
		examples = append(examples, example)
	}
	m, err := Train(t.Context(), []string{"O", "B", "I"}, features, examples, Options{Epochs: 100, Rate: 0.5}, rand.New(rand.NewPCG(1, 1)))
	if err != nil {
		t.Fatal(err)
	}
	return m
}

func TestTrainingLearnsTransitions(t *testing.T) {
	m := spanModel(t)
	s := letters(m.Features, "(aaa)aaa(a")
	if got, want := m.Tagger().Best(&s), []int{1, 2, 2, 2, 0, 0, 0, 0, 1, 2}; !slices.Equal(got, want) {
		t.Errorf("labels = %v, want %v", got, want)
	}
	long := letters(m.Features, strings.Repeat("(aa)a", 5000))
	if p := m.Tagger().Marginals(&long).Row(10_001)[2]; !(p > 0.9) {
		t.Errorf("in a long sequence P(I) = %v", p)
	}
}

func TestFile(t *testing.T) {
	m := spanModel(t)
	m.Scheme = "letters"
	var file bytes.Buffer
	if err := m.Write(&file); err != nil {
		t.Fatal(err)
	}
	whole := file.String()
	if got, err := Read(&file); err != nil || !reflect.DeepEqual(got, m) {
		t.Errorf("the model changed in its file (err = %v)", err)
	}
	for content, want := range map[string]string{
		"word\ttag\n":        "not a CRF model",
		"etymon-crf 2\n":     "version 2",
		whole[:len(whole)-1]: "damaged",
		whole[:20]:           "damaged",
	} {
		if _, err := Read(strings.NewReader(content)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("err = %v, want %q", err, want)
		}
	}
}
