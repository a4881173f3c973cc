package nn

import "github.com/etymon-nlp/etymon/plugins/lib/vec"

// Sums returns for each list of symbols the sum of their vectors. Unlike
// [Embedding.Lookup], it has an update move the whole table.
func (e Embedding) Sums(t *Tape, lists [][]int32) *Tensor {
	table := t.Use(e.Table)
	y := t.New(len(lists), table.Cols)
	for i, symbols := range lists {
		table.AddRows(y.Row(i), symbols)
	}
	t.OnBackward(func() {
		for i, symbols := range lists {
			for _, symbol := range symbols {
				vec.AddScaled(table.Grad.Row(int(symbol)), 1, y.Grad.Row(i))
			}
		}
	})
	return y
}
