package grow

import (
	"fmt"
	"math"
	"slices"

	"github.com/etymon-nlp/etymon/plugins/lib/nn"
)

// discriminator is a Text-CNN (Kim 2014) that tells real sentences from
// generated ones.
type discriminator struct {
	embedding nn.Embedding
	filters   []nn.Conv
	verdict   nn.Linear
}

func newDiscriminator(p *nn.Params, units int, o Options) *discriminator {
	d := &discriminator{
		embedding: p.Embedding("discriminator.embedding", units, o.Dimensions),
		verdict:   p.Linear("discriminator.verdict", len(o.Windows)*o.Filters, 2),
	}
	for i, width := range o.Windows {
		d.filters = append(d.filters, p.Conv(fmt.Sprint("discriminator.filters", i), o.Dimensions, o.Filters, width))
	}
	return d
}

// judge adds the cross-entropy of its verdicts to the loss. It returns for each
// sequence the probability of the right verdict.
func (d *discriminator) judge(t *nn.Tape, written, generated [][]int32) (onWritten, onGenerated []float32) {
	weight := 1 / float32(len(written)+len(generated))
	var right [2][]float32
	for target, sequences := range [...][][]int32{written, generated} {
		for part := range slices.Chunk(sequences, partLen) {
			t.Scope(func() {
				targets, weights := slices.Repeat([]int32{int32(target)}, len(part)), slices.Repeat([]float32{weight}, len(part))
				for _, logProb := range t.CrossEntropy(d.scores(t, part), targets, weights) {
					right[target] = append(right[target], float32(math.Exp(float64(logProb))))
				}
			})
		}
	}
	return right[0], right[1]
}

func (d *discriminator) scores(t *nn.Tape, sequences [][]int32) *nn.Tensor {
	lengths := make([]int, len(sequences))
	for i, sequence := range sequences {
		lengths[i] = len(sequence)
	}
	x := d.embedding.Lookup(t, slices.Concat(sequences...))
	pooled := make([]*nn.Tensor, len(d.filters))
	for i, filters := range d.filters {
		pooled[i] = filters.Pool(t, x, lengths)
	}
	return d.verdict.Apply(t, t.Concat(pooled...))
}
