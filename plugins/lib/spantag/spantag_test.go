package spantag

import (
	"slices"
	"testing"
)

func TestSpansFollowTheCoNLLScorer(t *testing.T) {
	labels := []Label{Inside(0), Inside(0), Begin(0), Inside(1), Unlabelled, Inside(1), Outside}
	if got, want := Spans(labels), []Span{{0, 2, 0}, {2, 3, 0}, {3, 4, 1}, {5, 6, 1}}; !slices.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}

