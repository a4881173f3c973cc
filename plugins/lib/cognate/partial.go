package cognate

import (
	"context"
	"fmt"
	"math"
	"slices"
	"strings"
)

// A morphology is the analysis of a list's morphemes, each as a word by itself.
type morphology struct {
	*Analysis
	of [][]int // the morphemes of each word
}

// analyseMorphemes returns nil if no word has two.
func (p *Prior) analyseMorphemes(ctx context.Context, t Task) (*morphology, error) {
	m, parts := &morphology{of: make([][]int, len(t.Words))}, Task{Families: t.Families, Threshold: t.Threshold, Threads: t.Threads}
	for i, w := range t.Words {
		morphemes := w.morphemes()
		known := make([]string, len(morphemes))
		switch {
		case t.KnownParts != nil && len(t.KnownParts[i]) == len(morphemes):
			known = t.KnownParts[i]
		case t.KnownParts == nil && t.Known != nil && len(morphemes) == 1:
			known[0] = t.Known[i]
		}
		for k := range morphemes {
			m.of[i] = append(m.of[i], len(parts.Words)+k)
		}
		parts.Words, parts.Known = append(parts.Words, morphemes...), append(parts.Known, known...)
	}
	if !slices.ContainsFunc(m.of, func(morphemes []int) bool { return len(morphemes) > 1 }) {
		return nil, nil
	}
	var err error
	m.Analysis, err = p.newAnalysis(ctx, parts, true)
	if err != nil {
		return nil, fmt.Errorf("with each morpheme as a word, %w", err)
	}
	m.findSets()
	return m, nil
}

// sets returns the set of each morpheme of each word.
func (m *morphology) sets() [][]int {
	sets := make([][]int, len(m.of))
	for i, morphemes := range m.of {
		for _, k := range morphemes {
			sets[i] = append(sets[i], m.Sets[k])
		}
	}
	return sets
}

// relink judges two words by their morphemes too, if the list marks those of either.
// Linguists call such words cognate by the whole word, by the root, or by how much
// they share, so the link is the mean of the three.
func (m *morphology) relink(a *Analysis) {
	salience := m.salience()
	for concept, links := range a.compared.links {
		words := a.wordsOf(concept)
		roots, marked := m.roots(words, salience), make([]bool, len(words))
		for x, i := range words {
			marked[x] = slices.Contains(a.task.Words[i].Segments, Boundary) && len(m.of[i]) > 1
			for y, j := range words[:x] {
				settled := a.task.Known[i] != "" && a.task.Known[j] != ""
				if (marked[x] || marked[y]) && !settled {
					shared := (m.covered(i, j, salience) + m.covered(j, i, salience)) / 2
					links.set(x, y, (links.at(x, y)+m.Link(roots[x], roots[y])+shared)/3)
				}
			}
		}
	}
}

// covered returns the share of a word's morphemes, by salience, that have a cognate in another word.
func (m *morphology) covered(word, other int, salience []float64) float32 {
	var found, all float32
	for _, k := range m.of[word] {
		best := float32(0)
		for _, l := range m.of[other] {
			best = max(best, m.Link(k, l))
		}
		found, all = found+best*float32(salience[k]), all+float32(salience[k])
	}
	return found / all
}

// salience is 1 for a morpheme that its language has for one concept, and less
// for one that recurs, as affixes do.
func (m *morphology) salience() []float64 {
	type morpheme struct{ language, sounds string }
	names, concepts := make([]morpheme, len(m.task.Words)), map[morpheme][]string{}
	for k, w := range m.task.Words {
		names[k] = morpheme{w.Language, strings.Join(w.Segments, " ")}
		concepts[names[k]] = append(concepts[names[k]], w.Concept)
	}
	for name, all := range concepts {
		slices.Sort(all)
		concepts[name] = slices.Compact(all)
	}
	salience := make([]float64, len(names))
	for k, name := range names {
		salience[k] = 1 / math.Sqrt(float64(len(concepts[name])))
	}
	return salience
}

// isAffix reports whether a morpheme serves over four times as many concepts as another of
// its word. It is then no root, however many languages have it, as Bantu ku- is none.
func (m *morphology) isAffix(word, morpheme int, salience []float64) bool {
	return slices.ContainsFunc(m.of[word], func(other int) bool { return salience[other] > 2*salience[morpheme] })
}

// roots picks a morpheme of each of a concept's words. The most salient set gives
// its words their root, then the most salient among the rest, and so on, after the
// common morphemes of List and Forkel (2022).
func (m *morphology) roots(words []int, salience []float64) []int {
	roots := slices.Repeat([]int{-1}, len(words))
	for slices.Contains(roots, -1) {
		totals, best := map[int]float64{}, 0
		for x, i := range words {
			for n, k := range m.of[i] {
				repeated := slices.ContainsFunc(m.of[i][:n], func(earlier int) bool { return m.Sets[earlier] == m.Sets[k] && !m.isAffix(i, earlier, salience) })
				if roots[x] >= 0 || repeated || m.isAffix(i, k, salience) {
					continue
				}
				totals[m.Sets[k]] += salience[k]
				if totals[m.Sets[k]] > totals[best] {
					best = m.Sets[k]
				}
			}
		}
		for x, i := range words {
			if n := slices.IndexFunc(m.of[i], func(k int) bool { return m.Sets[k] == best && !m.isAffix(i, k, salience) }); n >= 0 && roots[x] < 0 {
				roots[x] = m.of[i][n]
			}
		}
	}
	return roots
}
