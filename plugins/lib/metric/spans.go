package metric

import "slices"

// Span is the tokens from Start up to End, and their type.
type Span = struct {
	Start, End int
	Type       string
}

// Spans scores tagged spans as the CoNLL scorer does: one is right if its bounds and its type are.
type Spans[S ~Span] struct {
	// Types has that of every span that is tallied.
	Types []string
}

// Tally counts one sentence: right, given and wanted spans for each type in turn.
func (m Spans[S]) Tally(gold, answers []S) []float64 {
	counts := make([]float64, 3*len(m.Types))
	m.Pair(gold, answers, func(wanted, given int) {
		if given < len(m.Types) {
			counts[3*given+1]++
		}
		if wanted < len(m.Types) {
			counts[3*wanted] += count(given == wanted)
			counts[3*wanted+2]++
		}
	})
	return counts
}

// Pair visits the types of each gold span and of the answer with the same
// bounds, as indices of Types. Where one of the two is lacking, its index is len(Types).
func (m Spans[S]) Pair(gold, answers []S, visit func(wanted, given int)) {
	none, unmatched := len(m.Types), map[[2]int]int{}
	for _, s := range answers {
		span := Span(s)
		unmatched[[2]int{span.Start, span.End}] = slices.Index(m.Types, span.Type)
	}
	for _, s := range gold {
		span := Span(s)
		bounds := [2]int{span.Start, span.End}
		given, found := unmatched[bounds]
		if !found {
			given = none
		}
		delete(unmatched, bounds)
		visit(slices.Index(m.Types, span.Type), given)
	}
	for _, given := range unmatched {
		visit(none, given)
	}
}

// Measure returns precision, recall and f1 of all spans; X_precision, X_recall
// and X_f1 for each type X that has gold spans; and their mean macro_f1.
func (m Spans[S]) Measure(sum []float64) map[string]float64 {
	scores := map[string]float64{}
	detect := func(prefix string, right, given, wanted float64) float64 {
		scores[prefix+"precision"], scores[prefix+"recall"], scores[prefix+"f1"] = Detection(right, given, wanted)
		return scores[prefix+"f1"]
	}
	var right, given, wanted, total, present float64
	for kind, name := range m.Types {
		counts := sum[3*kind:]
		right, given, wanted = right+counts[0], given+counts[1], wanted+counts[2]
		if counts[2] > 0 {
			total, present = total+detect(name+"_", counts[0], counts[1], counts[2]), present+1
		}
	}
	detect("", right, given, wanted)
	if present > 0 {
		scores["macro_f1"] = total / present
	}
	return scores
}
