package spantag

import (
	"slices"
	"strings"
)

// StemClasses returns the class that most training tokens of each stem have. A
// capitalised word outside a span may be a foreign name, and is passed over.
func (c *Corpus) StemClasses() map[string]int {
	votes := map[string][]int{}
	for _, s := range c.Train {
		for i, word := range s.Words {
			w, label := c.Words[word], s.Labels[i]
			if !w.Lexical || label == Unlabelled || label == Outside && w.Form != strings.ToLower(w.Form) {
				continue
			}
			if votes[w.Stem] == nil {
				votes[w.Stem] = make([]int, len(c.Types)+1)
			}
			votes[w.Stem][label.Class()]++
		}
	}
	classes := make(map[string]int, len(votes))
	for stem, counts := range votes {
		classes[stem] = slices.Index(counts, slices.Max(counts))
	}
	return classes
}

// HoldOut moves the last tenth of the written training sentences to Dev, if they are enough.
func (c *Corpus) HoldOut() {
	const enough = 200
	isGenerated := func(s Sentence) bool { return s.Generated }
	written := slices.DeleteFunc(slices.Clone(c.Train), isGenerated)
	if len(written) < enough {
		return
	}
	cut := len(written) * 9 / 10
	generated := slices.DeleteFunc(c.Train, func(s Sentence) bool { return !isGenerated(s) })
	c.Train, c.Dev = slices.Concat(written[:cut], generated), written[cut:]
}
