package search

import (
	"math"
	"slices"

	"golang.org/x/text/unicode/norm"

	"github.com/etymon-nlp/etymon/plugins/lib/vec"
	"github.com/etymon-nlp/etymon/sdk"
	"github.com/etymon-nlp/etymon/sdk/data"
)

type vectorsSettings struct {
	K int `min:"1" max:"1000" doc:"How many neighbours to list for each word."`
}

type vectorsInputs struct {
	Vectors data.Vectors `doc:"Word vectors in word2vec's text or binary format, or GloVe's."`
	Words   data.Words   `etymon:",optional" doc:"The words to find neighbours for, spelt as in vectors. Without it, all of those."`
	Among   data.Vectors `etymon:",optional" doc:"Other vectors in the same space to search among, such as those of another language. Without it, each word's fellows in vectors."`
}

// Vectors is the stage "nearest_vectors".
var Vectors = sdk.Define("nearest_vectors", `List the words whose vectors are nearest to each word's.

The score is the cosine, so higher is nearer.`,
	vectorsSettings{K: 10}, nearestVectors).Parallel()

func nearestVectors(ctx *sdk.Context, s vectorsSettings, in vectorsInputs, out *outputs) error {
	own, err := in.Vectors.Read()
	if err != nil {
		return err
	}
	words, rows, err := in.queries(ctx, own)
	if err != nil {
		return err
	}
	among, search := own, vec.Search{K: s.K + 1, Above: float32(math.Inf(-1)), Threads: ctx.Threads()}
	if in.Among.Given() {
		among, err = in.Among.Read()
		if err != nil {
			return err
		}
		search.K = s.K
		if among.Dim != own.Dim {
			return sdk.ArgErrorf("among", "these vectors have %d dimensions, and the words' have %d", among.Dim, own.Dim)
		}
	}
	found, err := vec.Nearest(ctx, vec.MatrixOf(own.Values, own.Dim, rows), vec.MatrixOf(among.Values, among.Dim, vec.AllRows(len(among.Words))), search)
	if err != nil {
		return err
	}
	for i := 0; i < len(found) && !in.Among.Given(); i++ {
		others := slices.DeleteFunc(found[i], func(n vec.Neighbour) bool { return n.Row == rows[i] })
		found[i] = others[:min(len(others), s.K)]
	}
	return write(ctx, out, words, found, func(n vec.Neighbour) (string, float64) { return among.Words[n.Row], float64(n.Cosine) })
}

// queries returns the words that have a vector, and their rows.
func (in vectorsInputs) queries(ctx *sdk.Context, e data.Embedding) (words []string, rows []int, err error) {
	if !in.Words.Given() {
		return e.Words, vec.AllRows(len(e.Words)), nil
	}
	asked, err := readWords(ctx, in.Words)
	if err != nil {
		return nil, nil, err
	}
	known := make(map[string]int, len(e.Words))
	for row, word := range slices.Backward(e.Words) {
		known[norm.NFC.String(word)] = row
	}
	var missing []string
	for _, word := range asked {
		if row, ok := known[norm.NFC.String(word)]; ok {
			words, rows = append(words, word), append(rows, row)
		} else {
			missing = append(missing, word)
		}
	}
	if len(missing) > 0 {
		ctx.Warnf("%d of %d words have no vector, such as %q", len(missing), len(asked), missing[0])
	}
	return words, rows, nil
}
