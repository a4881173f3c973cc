package grow

import (
	"fmt"
	"math"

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
	var inputs, targets []int32
	var lengths []int
	for target, sequences := range [...][][]int32{written, generated} {
		for _, sequence := range sequences {
			inputs, lengths, targets = append(inputs, sequence...), append(lengths, len(sequence)), append(targets, int32(target))
		}
	}
	x := d.embedding.Lookup(t, inputs)
	pooled := make([]*nn.Tensor, len(d.filters))
	for i, filters := range d.filters {
		pooled[i] = filters.Pool(t, x, lengths)
	}
	right := t.CrossEntropy(d.verdict.Apply(t, t.Concat(pooled...)), targets, nil)
	for i, logProb := range right {
		right[i] = float32(math.Exp(float64(logProb)))
	}
	return right[:len(written)], right[len(written):]
}
