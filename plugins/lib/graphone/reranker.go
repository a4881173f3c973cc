package graphone

import (
	"context"
	"encoding/json"
	"errors"
	"maps"
	"slices"

	"github.com/etymon-nlp/etymon/plugins/lib/loglinear"
	"github.com/etymon-nlp/etymon/plugins/lib/nn"
)

// UnitFeatures holds the hashes of some features for each unit of a path.
type UnitFeatures [][]uint64

// Reranker scores whole paths with a bidirectional LSTM. It learns to tell the right
// path from the others that a search found (Collins and Koo 2005), so unlike a
// [Network] it can weigh a unit by what follows it, and by facts about the finished
// word. It can be stored as JSON, and is safe for concurrent use.
type Reranker struct {
	keys           []uint64 // of the features, sorted, by row of their embedding
	params         *nn.Params
	features       nn.Embedding
	reader         nn.BiLSTM
	hidden, output nn.Linear
}

// rerankerWidth is that of a feature's vector and of each LSTM. Stored rerankers rely on it.
const rerankerWidth = 32

func newReranker(keys []uint64, seed uint64) *Reranker {
	p := nn.NewParams(seed)
	return &Reranker{
		keys: keys, params: p,
		features: p.Embedding("features", max(len(keys), 1), rerankerWidth),
		reader:   p.BiLSTM("reader", rerankerWidth, rerankerWidth),
		hidden:   p.Linear("hidden", 3*rerankerWidth, 2*rerankerWidth),
		output:   p.Linear("output", 2*rerankerWidth, 1),
	}
}

// TrainReranker maximises the probability of the first path of each list. With no
// lists, the reranker's scores are noise. It tells progress what share of the work it
// has just done.
func TrainReranker(ctx context.Context, lists [][]UnitFeatures, seed uint64, progress func(share float64)) (*Reranker, error) {
	met := map[uint64]bool{}
	for _, path := range slices.Concat(lists...) {
		for _, key := range slices.Concat(path...) {
			met[key] = true
		}
	}
	r := newReranker(slices.Sorted(maps.Keys(met)), seed)
	if len(lists) == 0 {
		return r, nil
	}
	rows, lengths := make([][][]int32, len(lists)), make([][]int, len(lists))
	for n, list := range lists {
		rows[n], lengths[n] = r.lookUp(list)
	}
	how := nn.Training{Examples: len(lists), Epochs: 14, Batch: 16, Rate: 0.005, Anneal: true, WeightDecay: 0.1, Seed: seed}
	how.Progress = func(_, total int) { progress(1 / float64(total)) }
	how.Loss = func(t *nn.Tape, batch []int) {
		var batchRows [][]int32
		var batchLengths []int
		for _, n := range batch {
			batchRows, batchLengths = append(batchRows, rows[n]...), append(batchLengths, lengths[n]...)
		}
		unitScores, scores := r.read(t, batchRows, batchLengths)
		row := 0
		for _, n := range batch {
			slopes, right := scores[:len(lengths[n])], scores[0]
			t.AddLoss((loglinear.Softmax(slopes) - right) / float64(len(batch)))
			slopes[0]--
			for path, slope := range slopes {
				for end := row + lengths[n][path]; row < end; row++ {
					unitScores.Grad.Row(row)[0] = float32(slope) / float32(len(batch))
				}
			}
			scores = scores[len(slopes):]
		}
	}
	_, err := nn.Train(ctx, r.params, how)
	return r, err
}

// lookUp returns the rows of the known features of every unit, and each path's length.
func (r *Reranker) lookUp(paths []UnitFeatures) (rows [][]int32, lengths []int) {
	for _, path := range paths {
		for _, keys := range path {
			known := make([]int32, 0, len(keys))
			for _, key := range keys {
				if row, ok := slices.BinarySearch(r.keys, key); ok {
					known = append(known, int32(row))
				}
			}
			rows = append(rows, known)
		}
		lengths = append(lengths, len(path))
	}
	return rows, lengths
}

// read returns a score for each unit, and their sum for each path.
func (r *Reranker) read(t *nn.Tape, rows [][]int32, lengths []int) (unitScores *nn.Tensor, scores []float64) {
	units := t.Dropout(t.Scale(r.features.Sums(t, rows), 2), 0.2)
	seen := t.Dropout(t.Concat(units, r.reader.Run(t, units, lengths)), 0.3)
	unitScores, scores = r.output.Apply(t, t.ReLU(r.hidden.Apply(t, seen))), make([]float64, len(lengths))
	starts := nn.Starts(lengths)
	for path := range scores {
		for row := starts[path]; row < starts[path+1]; row++ {
			scores[path] += float64(unitScores.Row(row)[0])
		}
	}
	return unitScores, scores
}

// Score returns each path's log probability among those of its word, plus a
// constant. The tape must not train.
func (r *Reranker) Score(t *nn.Tape, paths []UnitFeatures) (scores []float64) {
	rows, lengths := r.lookUp(paths)
	t.Scope(func() { _, scores = r.read(t, rows, lengths) })
	return scores
}

type storedReranker struct {
	Keys    []uint64 `json:"keys"`
	Weights []byte   `json:"weights"`
}

// MarshalJSON implements [json.Marshaler].
func (r *Reranker) MarshalJSON() ([]byte, error) {
	weights, err := r.params.MarshalBinary()
	if err != nil {
		return nil, err
	}
	return json.Marshal(storedReranker{r.keys, weights})
}

// UnmarshalJSON implements [json.Unmarshaler].
func (r *Reranker) UnmarshalJSON(data []byte) error {
	var s storedReranker
	if err := json.Unmarshal(data, &s); err != nil {
		return err
	}
	if rerankerWidth*len(s.Keys) > len(s.Weights) || !slices.IsSorted(s.Keys) {
		return errors.New("a reranker is damaged")
	}
	*r = *newReranker(s.Keys, 0)
	return r.params.UnmarshalBinary(s.Weights)
}
