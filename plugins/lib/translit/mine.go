package translit

import (
	"github.com/etymon-nlp/etymon/plugins/lib/align"
	"github.com/etymon-nlp/etymon/plugins/lib/intern"
)

// Mine returns the probability that each pair is a transliteration, without
// labels. The pairs are a mixture of a learned edit model and of unrelated words
// (Sajjad, Fraser and Schmid 2012). A target that is still in the source's script has 0.
func Mine(pairs []Pair, phonetics Phonetics) []float64 {
	c, probabilities := newCorpus(pairs, phonetics, false), make([]float64, len(pairs))
	places := c.dropUnconverted()
	for i, chunking := range align.Monotone(c.pairs, align.MonotoneOptions{
		Shapes: []align.Shape{{Source: 1, Target: 1}, {Source: 1}, {Target: 1}},
		Prior:  c.prior(0), Rounds: 15, Noise: 0.5, LeaveOut: true,
	}) {
		probabilities[places[i]] = chunking.Related
	}
	return probabilities
}

// Translations returns a pair of words for each link of a word alignment. Each
// sentence is a list of words.
func Translations(sources, targets [][]string) (pairs []Pair) {
	var words intern.Table
	sentences := make([]align.Pair, len(sources))
	for i := range sentences {
		sentences[i] = align.Pair{Source: words.AddAll(sources[i]), Target: words.AddAll(targets[i])}
	}
	for n, links := range align.Symmetric(sentences, align.Options{HMM: 3, Smoothing: 1}, align.GrowDiagFinalAnd) {
		for _, link := range links {
			pairs = append(pairs, Pair{sources[n][link.Source], targets[n][link.Target]})
		}
	}
	return pairs
}
