package host

import (
	"slices"
	"testing"

	"github.com/etymon-nlp/etymon/internal/wire"
)

func TestWhichStageIsStoppedForMemory(t *testing.T) {
	const budget = 200
	for _, c := range []struct {
		name           string
		declared, used []int64 // oldest first
		stopped        []int
	}{
		{"all fit", []int64{0, 0}, []int64{100, 100}, nil},
		{"the youngest", []int64{0, 0}, []int64{150, 100}, []int{1}},
		{"beyond its reservation", []int64{0, 60}, []int64{150, 100}, []int{1}},
		{"the youngest without a reservation", []int64{0, 0, 60}, []int64{100, 100, 20}, []int{1}},
		{"the oldest, which fits alone", []int64{0, 100}, []int64{150, 100}, []int{0}},
		{"not the oldest, which never fits", []int64{0, 60}, []int64{300, 20}, nil},
		{"all within their reservations", []int64{150, 100}, []int64{150, 100}, nil},
		{"alone", []int64{60}, []int64{300}, nil},
	} {
		p := NewPool(len(c.used), nil, nil)
		var stopped []int
		for i, memory := range c.declared {
			p.running = append(p.running, &allocation{
				Need: Need{Resources: Resources{Memory: memory}}, pool: p, process: &wire.Process{},
				evict: func() { stopped = append(stopped, i) },
			})
		}
		// A stage takes a while to die, and no other may be stopped in its place meanwhile.
		for range 2 {
			p.account(p.running, c.used, budget)
		}
		stopped = slices.Compact(stopped)
		if !slices.Equal(stopped, c.stopped) {
			t.Errorf("%s: stopped %v, want %v", c.name, stopped, c.stopped)
		}
	}
}
