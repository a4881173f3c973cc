package graphone

import (
	"encoding/json"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/etymon-nlp/etymon/plugins/lib/nn"
)

// The right path ends as it starts, so no unit is good or bad by itself.
func agreeing(seed uint64, n int) (lists [][]UnitFeatures) {
	random := rand.New(rand.NewPCG(seed, 0))
	for range n {
		first := random.Uint64N(2)
		start := append(UnitFeatures{{first}}, slices.Repeat(UnitFeatures{{2, 3 + random.Uint64N(3)}}, random.IntN(3))...)
		lists = append(lists, []UnitFeatures{slices.Concat(start, UnitFeatures{{first}}), slices.Concat(start, UnitFeatures{{1 - first}})})
	}
	return lists
}

func TestRerankerLearnsAgreementAndIsStored(t *testing.T) {
	c, err := TrainReranker(t.Context(), agreeing(1, 200), 1, func(float64) {})
	if err != nil {
		t.Fatal(err)
	}
	stored, err := json.Marshal(c)
	loaded := new(Reranker)
	if err != nil || json.Unmarshal(stored, loaded) != nil {
		t.Fatal("the reranker is not stored", err)
	}
	tape := nn.NewTape(1)
	for _, list := range agreeing(2, 20) {
		scores := c.Score(tape, list)
		list[0][0] = append(list[0][0], 99) // a feature that it has not met changes nothing
		if again := loaded.Score(tape, list[:1]); scores[0] < scores[1]+1 || again[0] != scores[0] {
			t.Errorf("%v: got %v, and %v once stored", list, scores, again)
		}
	}
}

func TestRerankerWithoutLists(t *testing.T) {
	c, err := TrainReranker(t.Context(), nil, 1, nil)
	if err != nil {
		t.Fatal(err)
	}
	if scores := c.Score(nn.NewTape(1), []UnitFeatures{{{1}}, {{2}}}); scores[0] != scores[1] {
		t.Errorf("got %v for two unknown features", scores)
	}
}
