package graphone

// Mix extends the hash of a feature by its parts. Stored models hold these
// hashes, so it must never change.
func Mix(hash uint64, parts ...int32) uint64 {
	for _, part := range parts {
		hash = (hash ^ hash>>31 ^ uint64(uint32(part))<<8) * 0x9E3779B97F4A7C15
	}
	return hash
}

// Kinds of feature. Their numbers are part of the stored form.
const (
	symbolFeature = iota + 1
	traitFeature
	pairFeature
	startFeature
	endFeature
	shapeFeature
	wordFeature
	tailFeature
	unitFeature
	actionFeature
	emittedFeature
)

// outside stands beyond the ends of a word, for symbols and units alike.
const outside = -1

func at(word []int32, i int) int32 {
	if i < 0 || i >= len(word) {
		return outside
	}
	return word[i]
}

// How far the features of a position look to each side. Stored networks rely on these.
const (
	symbolReach = 4
	traitReach  = 2
)

// positionFeatures appends what the source says about position i.
func (v *Inventory) positionFeatures(keys []uint64, word []int32, i int) []uint64 {
	for offset := -symbolReach; offset <= symbolReach; offset++ {
		symbol := at(word, i+offset)
		keys = append(keys, Mix(symbolFeature, int32(offset), symbol))
		if symbol != outside && offset >= -traitReach && offset <= traitReach {
			for _, trait := range v.Traits[symbol] {
				keys = append(keys, Mix(traitFeature, int32(offset), trait))
			}
		}
	}
	keys = append(keys, Mix(pairFeature, 0, word[i], at(word, i+1)), Mix(pairFeature, 1, at(word, i-1), word[i]))
	// The first trait is the broadest, so it tells the shape of the nearest
	// syllables, and how many there are to each edge.
	for _, step := range [...]int{-1, 1} {
		shape, runs, last := Mix(shapeFeature, int32(step)), int32(0), int32(outside)
		for j, n := i, 0; at(word, j) != outside; j, n = j+step, n+1 {
			class := at(v.Traits[word[j]], 0)
			if n < symbolReach {
				shape = Mix(shape, class)
			}
			if class != last {
				runs, last = runs+1, class
			}
		}
		keys = append(keys, shape, Mix(shapeFeature, int32(2*step), min(runs, 7), at(v.Traits[word[i]], 0)))
	}
	return append(keys, Mix(startFeature, int32(min(i, 8))), Mix(endFeature, int32(min(len(word)-1-i, 8))))
}

// wordScale damps the features of the whole word, which are many and say little.
const wordScale = 0.3

// wordFeatures appends what holds at every position. It betrays such things as
// the language that a name comes from.
func wordFeatures(keys []uint64, word []int32) []uint64 {
	for i := 0; i <= len(word); i++ {
		keys = append(keys, Mix(wordFeature, at(word, i-1), at(word, i)))
	}
	tail := uint64(tailFeature)
	for i := range 3 {
		tail = Mix(tail, at(word, len(word)-1-i))
		keys = append(keys, tail)
	}
	return keys
}

// history is the two units before a position in the order of reading, the nearer first.
type history [2]int32

// historyFeatures appends what the units already chosen say.
func (v *Inventory) historyFeatures(keys []uint64, direction int, h history) []uint64 {
	d, emitted := int32(direction), int32(outside)
	for back, unit := range h {
		action := int32(outside)
		if unit != outside {
			u := v.Units[unit]
			action = u.Action
			if emitted == outside && len(u.Target) > 0 {
				emitted = u.Target[position(1-direction, 0, len(u.Target))]
			}
		}
		keys = append(keys, Mix(actionFeature, d, int32(back), action))
	}
	return append(keys, Mix(unitFeature, d, h[0]), Mix(emittedFeature, d, emitted))
}

// historyAt returns the history of position i of a path.
func historyAt(path []int32, direction, i int) history {
	back := 2*direction - 1
	return history{at(path, i+back), at(path, i+2*back)}
}
