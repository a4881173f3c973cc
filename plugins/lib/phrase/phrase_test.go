package phrase

import (
	"math"
	"slices"
	"testing"

	"gonum.org/v1/gonum/floats"

	"github.com/etymon-nlp/etymon/plugins/lib/align"
)

var (
	pairs = []align.Pair{{Source: []rune("abc"), Target: []rune("xyz")}, {Source: []rune("a"), Target: []rune("w")}}
	// b and c both give z, and y has no link.
	links = [][]align.Link{{{Source: 0, Target: 0}, {Source: 1, Target: 2}, {Source: 2, Target: 2}}, {{}}}
)

func TestExtractByHand(t *testing.T) {
	var got []string
	for _, e := range Extract(pairs, links, 3) {
		got = append(got, string(e.Source)+":"+string(e.Target))
		// bc has two translations, and z has two links.
		if want := [4]float32{0.5, 0.25, 0.25, 1}; got[len(got)-1] == "bc:z" && e.Probs != want {
			t.Errorf("bc:z has %v, want %v", e.Probs, want)
		}
	}
	if want := []string{"a:w", "a:x", "a:xy", "abc:xyz", "bc:yz", "bc:z"}; !slices.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}

func TestDecodeFindsEveryCutAndScoresByItsFeatures(t *testing.T) {
	class := make([]int32, 'z'+1)
	class['y'] = 1
	m := Train(pairs, links, Options{Factors: []Factor{{Source: class, Target: class}}})
	m.Weights[Features], m.Weights[Features+1] = 0.1, 0.2
	var got []string
	for _, h := range m.Decoder().Decode([]rune("abc"), 10) {
		got = append(got, string(h.Target))
		if want := floats.Dot(h.Features, m.Weights); math.Abs(h.Score-want) > 1e-4 {
			t.Errorf("%s scores %v, but its features give %v", string(h.Target), h.Score, want)
		}
	}
	if want := []string{"wyz", "wz", "xyyz", "xyz", "xz"}; got[0] != "xyz" || !slices.Equal(slices.Sorted(slices.Values(got)), want) {
		t.Errorf("got %v", got)
	}
}
