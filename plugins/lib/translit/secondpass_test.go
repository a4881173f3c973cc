package translit

import (
	"slices"
	"testing"
)

func TestNetworksScoreOnlyWhatCanWin(t *testing.T) {
	s := secondPass{Scale: 1, Weights: [secondPassNetworks]float64{byTransducer: 0.25, bySpeller: 0.25}}
	for _, test := range []struct {
		name                  string
		firstPass, transducer []float64
		asked                 [][]int32 // the proposals that the transducer gets, and then the speller
		order                 []int32
		scores                []float64
	}{
		{"a clear winner", []float64{0, -3}, nil, nil, []int32{0, 1}, []float64{0, -3}},
		{"settled by the transducer", []float64{0, -1, -5}, []float64{-1, -6}, [][]int32{{0, 1}}, []int32{0, 1, 2}, []float64{0, -2, -5}},
		// The transducer lifts the second by 1.5, and the speller, to which all are alike, by a quarter of its lag in the first pass.
		{"overturned", []float64{0, -1, -5}, []float64{-6, -1}, [][]int32{{0, 1}, {1, 0}}, []int32{1, 0, 2}, []float64{0.5, -0.25, -5}},
	} {
		var ranked []proposal
		for i, score := range test.firstPass {
			ranked = append(ranked, proposal{path: []int32{int32(i)}, firstPass: score})
		}
		var asked [][]int32
		giving := func(scores []float64) scorer {
			return func(_ []int32, paths [][]int32) []float64 {
				asked = append(asked, slices.Concat(paths...))
				return scores
			}
		}
		s.rescore([secondPassNetworks]scorer{byTransducer: giving(test.transducer), bySpeller: giving([]float64{0, 0})}, nil, ranked)
		var scores []float64
		for _, p := range ranked {
			scores = append(scores, p.score)
		}
		if order := slices.Concat(pathsIn(ranked)...); !slices.EqualFunc(asked, test.asked, slices.Equal) || !slices.Equal(order, test.order) || !slices.Equal(scores, test.scores) {
			t.Errorf("%s: asked about %v, and got %v with %v", test.name, asked, order, scores)
		}
	}
}
