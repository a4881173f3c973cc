package translit

import (
	"slices"

	"github.com/etymon-nlp/etymon/plugins/lib/align"
)

// convertWholly returns the endings for some known symbols, with no letter left in the sources' script.
//
// Few pairs may show a letter only where it is not written, or only within a phrase. The model
// then writes nothing, or passes the letter through, so it is given one of like sound instead.
func (m *Model) convertWholly(convert converter, piece []int32, n int) []partial {
	candidates := convert(piece, n)
	if m.stored.StandIns == nil {
		return m.endings(candidates)
	}
	sortByScore(candidates, func(c scored) float64 { return c.score })
	failed := piece
	if best := slices.IndexFunc(candidates, func(c scored) bool { return !m.isBlank(c.target) }); best >= 0 {
		failed = slices.DeleteFunc(slices.Clone(candidates[best].target), func(id int32) bool { return !m.isStray(id) })
	}
	if len(failed) > 0 {
		if others := m.withStandIns(piece, failed); len(others) <= align.MaxMonotone {
			candidates = convert(others, n)
		}
	}
	for i, c := range candidates {
		if slices.ContainsFunc(c.target, m.isStray) {
			candidates[i].target = slices.DeleteFunc(slices.Clone(c.target), m.isStray)
		}
	}
	return m.endings(candidates)
}

func (m *Model) isStray(id int32) bool { return slices.Contains(m.stored.Strays, id) }

// strays returns the symbols that no target has, in a script that the targets lack. Others
// may be borrowed, as θ is by the IPA.
func (c *corpus) strays(writing Writing) (strays []int32) {
	written := make([]bool, len(c.Names))
	for _, pair := range c.pairs {
		for _, symbol := range pair.Target {
			written[symbol] = true
		}
	}
	for symbol, name := range c.Names {
		if !written[symbol] && writing.leaves(scriptOf(name)) {
			strays = append(strays, int32(symbol))
		}
	}
	return strays
}

func (m *Model) withStandIns(piece, failed []int32) (others []int32) {
	for _, id := range piece {
		standIn, ok := m.known(m.stored.Spelling.Source.Split(m.stored.StandIns[m.alphabet.Names[id]])...)
		if !ok || len(standIn) == 0 || !slices.Contains(failed, id) {
			standIn = []int32{id}
		}
		others = append(others, standIn...)
	}
	return others
}
