package spantag

import (
	"cmp"
	"slices"

	"github.com/etymon-nlp/etymon/plugins/lib/metric"
)

// Rule tags each word that sounds enough like a donor's word, as McCoy and
// Frank (2018) rank cognates by edit distance. For each type, the donor and the
// least similarity are those with the best F1 on the distinct stems of training.
func Rule(c *Corpus) [][]Span {
	rules := make([]rule, len(c.Types))
	stems := c.labelledStems()
	for kind := range rules {
		rules[kind] = fitRule(stems, kind)
	}
	return c.tagWords(func(w *Word) (class int) {
		widest := 0.0
		for kind, r := range rules {
			if r.f1 == 0 {
				continue
			}
			if margin := w.Matches[r.donor].Similarity - r.least; margin > widest || margin == 0 && class == 0 {
				class, widest = kind+1, margin
			}
		}
		return class
	})
}

// Verdicts tags each word as the word-level detector judged it.
func Verdicts(c *Corpus) [][]Scored {
	spans := WithoutScores(c.tagWords(func(w *Word) int { return w.Verdict.Class }))
	for n, s := range c.Text {
		for i, span := range spans[n] {
			spans[n][i].Probability = c.Words[s.Words[span.Start]].Verdict.Probability
		}
	}
	return spans
}

// tagWords makes a span of each word of the text whose class is not 0.
func (c *Corpus) tagWords(class func(*Word) int) [][]Span {
	spans := make([][]Span, len(c.Text))
	for n, s := range c.Text {
		for i, word := range s.Words {
			if w := &c.Words[word]; w.Lexical && class(w) > 0 {
				spans[n] = append(spans[n], Span{i, i + 1, class(w) - 1})
			}
		}
	}
	return spans
}

type rule struct {
	donor     int
	least, f1 float64
}

type labelledStem struct {
	*Word
	class int
}

// labelledStems returns each pair of a stem and a class that training has.
func (c *Corpus) labelledStems() []labelledStem {
	type pair struct {
		stem  string
		class int
	}
	var stems []labelledStem
	seen := map[pair]bool{}
	for _, s := range c.Train {
		for i, word := range s.Words {
			w, label := &c.Words[word], s.Labels[i]
			if key := (pair{w.Stem, label.Class()}); w.Lexical && label != Unlabelled && !seen[key] {
				seen[key], stems = true, append(stems, labelledStem{w, key.class})
			}
		}
	}
	return stems
}

func fitRule(stems []labelledStem, kind int) (best rule) {
	wanted := 0.0
	for _, s := range stems {
		wanted += indicator(s.class == kind+1)
	}
	for donor := 0; len(stems) > 0 && donor < len(stems[0].Matches); donor++ {
		similarity := func(s labelledStem) float64 { return s.Matches[donor].Similarity }
		slices.SortFunc(stems, func(a, b labelledStem) int { return cmp.Compare(similarity(b), similarity(a)) })
		right := 0.0
		for i, s := range stems {
			right += indicator(s.class == kind+1)
			if i+1 < len(stems) && similarity(stems[i+1]) == similarity(s) {
				continue
			}
			if _, _, f1 := metric.Detection(right, float64(i+1), wanted); f1 > best.f1 {
				best = rule{donor, similarity(s), f1}
			}
		}
	}
	return best
}
