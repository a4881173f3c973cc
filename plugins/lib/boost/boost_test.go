package boost_test

import (
	"math"
	"math/rand/v2"
	"testing"

	"github.com/etymon-nlp/etymon/plugins/lib/boost"
)

func seeded() *rand.Rand { return rand.New(rand.NewPCG(1, 2)) }

func TestOneStepIsNewtons(t *testing.T) {
	// At p = 0.5, eight rows have a gradient of ±4 and a curvature of 2.
	var rows [][]float32
	var labels []bool
	for i := range 16 {
		rows, labels = append(rows, []float32{float32(i)}), append(labels, i >= 8)
	}
	m := boost.Train(rows, labels, boost.Options{Trees: 1, Depth: 1, Rate: 1, Rows: 1, L2: 1}, seeded())
	if low, high := m.Score([]float32{7}), m.Score([]float32{8}); low != -4.0/3 || high != 4.0/3 {
		t.Errorf("scores are %v and %v, want ∓4/3", low, high)
	}
}

func TestLearnsInteractionsAndMissingValues(t *testing.T) {
	random, nan := seeded(), float32(math.NaN())
	var rows [][]float32
	var labels []bool
	for i := range 2000 {
		x, y := random.Float32(), random.Float32()
		if i%10 == 0 {
			x = nan
		}
		rows, labels = append(rows, []float32{x, y}), append(labels, i%10 == 0 || (x > 0.5) != (y > 0.5))
	}
	m := boost.Train(rows, labels, boost.Options{Columns: 1}, random)
	for row, want := range map[[2]float32]float64{{0.2, 0.2}: 0, {0.2, 0.8}: 1, {0.8, 0.2}: 1, {0.8, 0.8}: 0, {nan, 0.2}: 1} {
		if p := boost.Sigmoid(m.Score(row[:])); math.Abs(p-want) > 0.1 {
			t.Errorf("P(%v) = %.2f, want %v", row, p, want)
		}
	}
}

func TestCorrectsOffsets(t *testing.T) {
	// Half are true, so the trees must undo the offset.
	rows, labels, offsets := make([][]float32, 400), make([]bool, 400), make([]float64, 400)
	for i := range rows {
		rows[i], labels[i], offsets[i] = []float32{1}, i%2 == 0, 2
	}
	m := boost.Train(rows, labels, boost.Options{Offsets: offsets, Rows: 1}, seeded())
	if got := m.Score(rows[0]); math.Abs(got+2) > 0.01 {
		t.Errorf("score is %v, want -2", got)
	}
}

func TestGroupsShareASoftmax(t *testing.T) {
	// Of ten pairs of rows, the first is true in six, the second in three, and neither in one.
	var rows [][]float32
	var labels []bool
	var groups []int
	for i := range 400 {
		rows, labels, groups = append(rows, []float32{0}, []float32{1}), append(labels, i%10 < 6, i%10 > 6), append(groups, 2)
	}
	m := boost.Train(rows, labels, boost.Options{Groups: groups, Rows: 1, Columns: 1, Rate: 0.3}, seeded())
	for row, want := range []float64{6, 3} {
		if odds := math.Exp(m.Score([]float32{float32(row)})); math.Abs(odds-want) > 0.1 {
			t.Errorf("the odds of row %d against neither are %.2f, want %v", row, odds, want)
		}
	}
}

func TestATreeWithABranchToNowhereIsRefused(t *testing.T) {
	var m boost.Model
	if err := m.UnmarshalJSON([]byte(`[[{"left":1},{},{}]]`)); err != nil {
		t.Error(err)
	}
	for _, damaged := range []string{`[[{"left":2},{},{}]]`, `[[{"left":1},{"left":1},{}]]`, `[[]]`} {
		if m.UnmarshalJSON([]byte(damaged)) == nil {
			t.Errorf("%s is read", damaged)
		}
	}
}
