package nmt

import (
	"slices"

	"github.com/etymon-nlp/etymon/plugins/lib/align"
	"github.com/etymon-nlp/etymon/plugins/lib/seq2seq"
	"github.com/etymon-nlp/etymon/plugins/lib/unknown"
)

// A Text is sentences, and the forms that their tokens number.
type Text struct {
	Forms []unknown.Form
	Lines []unknown.Line
}

func (t Text) texts() []string {
	texts := make([]string, len(t.Lines))
	for n, line := range t.Lines {
		texts[n] = line.Text
	}
	return texts
}

// A Bitext is sentences with their translations.
type Bitext struct{ Source, Target Text }

// Align links the tokens of each pair. The forms of a stem count as one.
func (b Bitext) Align(heuristic align.Heuristic) [][]align.Link {
	sources, targets := b.Source.numberStems(), b.Target.numberStems()
	pairs := make([]align.Pair, len(sources))
	for i := range pairs {
		pairs[i] = align.Pair{Source: sources[i], Target: targets[i]}
	}
	return align.Symmetric(pairs, align.Options{Model1: 4, HMM: 2, Smoothing: 30}, heuristic)
}

func (t Text) numberStems() [][]int32 {
	numbers, numbered := map[string]int32{}, make([][]int32, len(t.Lines))
	for i, line := range t.Lines {
		for _, token := range line.Tokens {
			stem := t.Forms[token].Stem
			if _, ok := numbers[stem]; !ok {
				numbers[stem] = int32(len(numbers))
			}
			numbered[i] = append(numbered[i], numbers[stem])
		}
	}
	return numbered
}

// asSource returns the tokens in their normal spelling.
func (t Text) asSource() [][]string {
	return t.tokens(func(line unknown.Line, i int) string { return space + t.Forms[line.Tokens[i]].Key })
}

// asTarget keeps the tokens' spelling and spacing, so that joining them gives text.
func (t Text) asTarget() [][]string {
	return t.tokens(withSpacing)
}

func withSpacing(line unknown.Line, i int) string {
	if i == 0 || line.SpaceBefore(i) {
		return space + line.Token(i)
	}
	return line.Token(i)
}

func (t Text) tokens(spell func(line unknown.Line, i int) string) [][]string {
	sentences := make([][]string, len(t.Lines))
	for n, line := range t.Lines {
		sentences[n] = make([]string, len(line.Tokens))
		for i := range line.Tokens {
			sentences[n][i] = spell(line, i)
		}
	}
	return sentences
}

// Examples numbers and aligns the pairs for training, and sets what the system keeps
// of them. There must be some. With Pointers, a source word is rare if it occurs at
// most rare times.
func (s *System) Examples(b Bitext, rare int) []seq2seq.Pair {
	sources, targets := b.Source.asSource(), b.Target.asTarget()
	s.countWords(sources, targets, rare)
	counts := map[string]int{}
	for _, line := range b.Target.Lines {
		for _, token := range line.Tokens {
			counts[b.Target.Forms[token].Key]++
		}
	}
	pairs := make([]seq2seq.Pair, len(sources))
	var ratios []float64
	alignments := b.Align(align.GrowDiagFinalAnd)
	s.Conventions = learnConventions(b, alignments)
	for n, links := range alignments {
		// A rare word's translation is the rarest of those that it is linked to.
		frequency := func(l align.Link) int { return counts[b.Target.Forms[b.Target.Lines[n].Tokens[l.Target]].Key] }
		slices.SortStableFunc(links, func(x, y align.Link) int { return frequency(x) - frequency(y) })
		pairs[n] = s.example(sources[n], targets[n], links)
		ratios = append(ratios, float64(len(pairs[n].Target))/float64(max(len(pairs[n].Source), 1)))
	}
	slices.Sort(ratios)
	s.Ratio = ratios[len(ratios)/2]
	return pairs
}
