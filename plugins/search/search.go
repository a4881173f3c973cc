// Package search holds the stages that find each word's nearest neighbours, in
// spelling or in a space of vectors. Every search is exact.
package search

import (
	"math"

	"github.com/etymon-nlp/etymon/sdk"
	"github.com/etymon-nlp/etymon/sdk/data"
)

// Stages returns the stages of this package.
func Stages() []sdk.Part { return []sdk.Part{Words, Vectors} }

type outputs struct {
	Candidates data.Candidates `doc:"Each word's neighbours, the nearest first."`
}

// readWords returns the distinct words that no filter has removed.
func readWords(ctx *sdk.Context, list data.Words) (words []string, err error) {
	seen, filtered := map[string]bool{}, 0
	for word, err := range list.All() {
		switch {
		case err != nil:
			return nil, err
		case word.Filtered != "":
			filtered++
		case !seen[word.Word]:
			seen[word.Word], words = true, append(words, word.Word)
		}
	}
	if filtered > 0 {
		ctx.Notef("%d words were removed by a filter, and get no neighbours", filtered)
	}
	return words, nil
}

// write lists the neighbours that were found for each word.
func write[T any](ctx *sdk.Context, out *outputs, words []string, found [][]T, describe func(T) (string, float64)) error {
	total, alone := 0, 0
	for _, neighbours := range found {
		total += len(neighbours)
		if len(neighbours) == 0 {
			alone++
		}
	}
	if alone > 0 {
		ctx.Notef("%d of %d words got no neighbour", alone, len(words))
	}
	rows := make([]data.Candidate, 0, total)
	for i, neighbours := range found {
		for rank, neighbour := range neighbours {
			name, score := describe(neighbour)
			rows = append(rows, data.Candidate{Word: words[i], Candidate: name, Rank: rank + 1, Score: math.Round(score*1e4) / 1e4})
		}
	}
	return out.Candidates.Write(rows)
}
