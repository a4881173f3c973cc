package seq2seq

import (
	"cmp"
	"context"
	"slices"
	"sync"
	"sync/atomic"

	"golang.org/x/sync/errgroup"

	"github.com/etymon-nlp/etymon/plugins/lib/nn"
)

// Search controls [Model.Search].
type Search struct {
	// Beam is how many hypotheses are kept and returned; 0 means 4.
	Beam int
	// LengthPower ranks finished hypotheses by their log probability over their
	// length to this power. 1 suits translation, and 0 ranks by probability.
	LengthPower float64
	// MinRatio is the least length of a target over that of its source, and
	// NoRepeat, if not 0, the length of the runs that a target may hold only once
	// (Paulus et al. 2018). A weak model otherwise stops early, or loops.
	MinRatio float64
	NoRepeat int
	// Constraints may be nil. With them, MinRatio does not apply, and a
	// hypothesis's LogProb is its score by them.
	Constraints *Constraints
	Threads     int
	// Progress, which may be nil, is told how many sources are done.
	Progress func(done, total int)
}

// Hypothesis is a target that a search found.
type Hypothesis struct {
	Target []int32
	// Attended gives for each target symbol the position of the source symbol that
	// had the most attention.
	Attended []int32
	// LogProb is in nats, and includes that of ending.
	LogProb float64
}

// Search returns for each source at least one hypothesis, the best first. A target
// is empty only if its source is. Without constraints it has at most twice its symbols plus ten.
func (m *Model) Search(ctx context.Context, sources [][]int32, s Search) ([][]Hypothesis, error) {
	results := make([][]Hypothesis, len(sources))
	var progress sync.Mutex
	done := 0
	return results, m.eachBatch(ctx, sources, s.Threads, func(t *nn.Tape, from memory, batch []int) {
		beams := make([]beam, len(batch))
		for i, n := range batch {
			beams[i] = beam{width: cmp.Or(s.Beam, 4), source: len(sources[n]), open: []*node{{symbol: m.edge()}}}
			beams[i].shortest, beams[i].noRepeat = max(1, int(s.MinRatio*float64(len(sources[n])))), s.NoRepeat
			if s.Constraints != nil {
				beams[i].require(s.Constraints, n, m.prior.Data)
			}
		}
		m.search(t, from, beams)
		for i, n := range batch {
			results[n] = beams[i].ranked(s.LengthPower)
		}
		progress.Lock()
		defer progress.Unlock()
		done += len(batch)
		if s.Progress != nil {
			s.Progress(done, len(sources))
		}
	})
}

// batchLen is how many sources a trained model takes at once.
const batchLen = 32

// eachBatch encodes sources of like length together, and calls do with their
// indexes, from as many goroutines as there are threads.
func (m *Model) eachBatch(ctx context.Context, sources [][]int32, threads int, do func(t *nn.Tape, from memory, batch []int)) error {
	if err := checkSymbols("source", m.shape.Sources, sources...); err != nil {
		return err
	}
	order := make([]int, len(sources))
	for i := range order {
		order[i] = i
	}
	slices.SortStableFunc(order, func(a, b int) int { return cmp.Compare(len(sources[b]), len(sources[a])) })
	batches := slices.Collect(slices.Chunk(order, batchLen))
	var group errgroup.Group
	var next atomic.Int64
	for range max(threads, 1) {
		group.Go(func() error {
			t := nn.NewTape(1)
			for i := int(next.Add(1)); i <= len(batches) && ctx.Err() == nil; i = int(next.Add(1)) {
				t.Reset()
				do(t, m.encode(t, pick(sources, batches[i-1]), 0), batches[i-1])
			}
			return ctx.Err()
		})
	}
	return group.Wait()
}

func (m *Model) search(t *nn.Tape, from memory, beams []beam) {
	rows := len(beams) * beams[0].width
	// The states outlive the scope of a step.
	kept := nn.State{Output: t.New(rows, m.shape.Hidden), Memory: t.New(rows, m.shape.Hidden)}
	for step := 0; ; step++ {
		var s steps
		var parents []int32
		for i, b := range beams {
			for _, n := range b.open {
				s.previous, s.spans, s.lengths = append(s.previous, n.symbol), append(s.spans, from.spans[i]), append(s.lengths, 1)
				parents = append(parents, n.row)
			}
		}
		if len(parents) == 0 {
			return
		}
		t.Scope(func() {
			start := nn.State{Output: t.Gather(kept.Output, parents), Memory: t.Gather(kept.Memory, parents)}
			outputs, attention, end := m.decode(t, from, s, start, 0)
			copy(kept.Output.Data, end.Output.Data)
			copy(kept.Memory.Data, end.Memory.Data)
			all, row := m.allScores(t, outputs), 0
			for i := range beams {
				b := &beams[i]
				for _, parent := range b.open {
					child := node{parent: parent, row: int32(row), attended: argmax(attention.Row(row)[:b.source])}
					b.extend(child, all.Values(row), t.LogSumExp(all.Values(row)), step, m.edge())
					row++
				}
				b.advance(m.edge())
			}
		})
	}
}
