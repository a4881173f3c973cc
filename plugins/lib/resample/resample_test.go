package resample

import (
	"math"
	"math/rand/v2"
	"slices"
	"strconv"
	"testing"
)

func seeded() *rand.Rand { return rand.New(rand.NewPCG(1, 2)) }

func mean(sum []float64) map[string]float64 { return map[string]float64{"mean": sum[0] / sum[1]} }

func repeat(right float64, n int) Tallies { return slices.Repeat(Tallies{{right, 1}}, n) }

func TestIntervalOfAProportion(t *testing.T) {
	// 0.5 ± 1.96 × √(0.25/400)
	got := Intervals(slices.Concat(repeat(1, 200), repeat(0, 200)), mean, 4000, seeded())["mean"]
	if math.Abs(got[0]-0.451) > 0.005 || math.Abs(got[1]-0.549) > 0.005 {
		t.Errorf("interval = %v, want 0.451 to 0.549", got)
	}
}

func TestPairAgreesWithTheSignTest(t *testing.T) {
	// The system wins 9 words and loses 3. Of the 2¹² swaps, 2 × (1+12+66+220) are as uneven.
	same := slices.Concat(repeat(1, 44), repeat(0, 44))
	p := Pair{slices.Concat(same, repeat(0, 9), repeat(1, 3)), slices.Concat(same, repeat(1, 9), repeat(0, 3)), mean}
	if got := p.Differences()["mean"]; math.Abs(got-0.06) > 1e-12 {
		t.Errorf("difference = %v, want 0.06", got)
	}
	if got := p.PValues(20000, seeded())["mean"]; math.Abs(got-598.0/4096) > 0.01 {
		t.Errorf("p = %v, want 0.146", got)
	}
	// 0.06 ± 1.96 × √((0.12-0.06²)/100); unpaired, it would be twice as wide.
	if got := p.Intervals(4000, seeded())["mean"]; math.Abs(got[0]+0.007) > 0.011 || math.Abs(got[1]-0.127) > 0.011 {
		t.Errorf("interval = %v, want -0.007 to 0.127", got)
	}
	p.Baseline = p.System
	if got := p.PValues(100, seeded())["mean"]; got != 1 {
		t.Errorf("p of a system against itself = %v, want 1", got)
	}
}

func TestFoldsAreEven(t *testing.T) {
	sizes := map[string]int{"large": 10, "middling": 6}
	for i := range 14 {
		sizes[strconv.Itoa(i)] = 1
	}
	filled := make([]int, 3)
	for group, fold := range Folds(sizes, 3, seeded()) {
		filled[fold] += sizes[group]
	}
	if !slices.Equal(filled, []int{10, 10, 10}) {
		t.Errorf("sizes of the folds = %v, want 10 each", filled)
	}
}
