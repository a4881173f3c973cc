package loglinear

import (
	"math"
	"testing"
)

func TestRankerLearnsTheOdds(t *testing.T) {
	// The first candidate is right three times in four, so its lead is ln 3.
	var lists [][]Candidate
	for i := range 4 {
		lists = append(lists, []Candidate{{Dense: []float64{1}, Right: i > 0}, {Dense: []float64{0}, Right: i == 0}})
	}
	r, err := TrainRanker(lists, []float64{5}, Options{L2: 1e-6})
	if err != nil || math.Abs(r.Dense[0]-math.Log(3)) > 0.02 {
		t.Errorf("got %v, %v", r, err)
	}
	r, err = TrainRanker(nil, []float64{5}, Options{})
	if err != nil || r.Dense[0] != 5 {
		t.Errorf("without lists: got %v, %v", r, err)
	}
}
