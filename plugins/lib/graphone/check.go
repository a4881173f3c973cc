package graphone

import "slices"

// maxTraits keeps the features of a position within one group.
const maxTraits = (maxGroup - 32) / (2*traitReach + 1)

// Fits reports whether a model that was read from a file is whole, and refers
// only to symbols below a number. Decoding any other may panic.
func (m *Model) Fits(symbols int) bool {
	return m != nil && m.Grams[Forward] != nil && m.Grams[Backward] != nil && m.fits(symbols, Forward) && m.fits(symbols, Backward)
}

// FitsCompact is [Model.Fits] for what [TrainCompact] gives.
func (m *Model) FitsCompact(symbols int) bool { return m.fits(symbols, Backward) }

func (m *Model) fits(symbols, direction int) bool {
	if !m.Inventory.Fits(symbols) || len(m.Choices) < symbols {
		return false
	}
	outputs := 0
	for _, u := range m.Units {
		outputs = max(outputs, len(m.Units)+int(u.Action)+1)
	}
	return !slices.ContainsFunc(m.Choices, func(units []int32) bool { return !Below(len(m.Units), units...) || !slices.IsSorted(units) }) &&
		!slices.ContainsFunc(m.Traits, func(traits []int32) bool { return len(traits) > maxTraits }) &&
		!slices.ContainsFunc(m.Networks, func(n *Network) bool {
			return n == nil || n.input.Cols > maxGroup || n.input.Cols != m.Networks[0].input.Cols ||
				n.output[direction].Rows < outputs
		})
}

// Fits is [Model.Fits] for an inventory.
func (v *Inventory) Fits(symbols int) bool {
	return v != nil && len(v.Traits) >= symbols && !slices.ContainsFunc(v.Units, func(u Unit) bool {
		return !Below(symbols, u.Source) || !Below(symbols, u.Target...) || !Below(len(v.Units), u.Action)
	})
}

// Below reports whether all the numbers lie from 0 up to limit.
func Below(limit int, numbers ...int32) bool {
	return !slices.ContainsFunc(numbers, func(n int32) bool { return n < 0 || int(n) >= limit })
}
