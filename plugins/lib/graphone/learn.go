package graphone

import (
	"context"
	"math"
	"math/rand/v2"
	"slices"

	"github.com/etymon-nlp/etymon/plugins/lib/vec"
)

const (
	width        = 128
	learningRate = 0.025
	// featureDrop is how many features in 256 a step leaves out.
	featureDrop = 51
)

// TrainNetwork fits a network to the paths by stochastic gradient descent with
// dropout, choosing among choices, which should cover all the data. It tells
// progress what share of the work it has just done.
func TrainNetwork(ctx context.Context, inventory *Inventory, choices, paths [][]int32, random *rand.Rand, progress func(share float64)) (*Network, error) {
	l := learner{Inventory: inventory, choices: choices, outputRows: inventory.outputRows(choices), random: random}
	symbols := l.encode(paths)
	l.initialise(symbols)
	// More data needs fewer passes.
	epochs := int(min(max(1400/math.Sqrt(float64(symbols)), 6), 40))
	order, step := random.Perm(len(paths)), 0
	for range epochs {
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		random.Shuffle(len(order), func(i, j int) { order[i], order[j] = order[j], order[i] })
		for _, n := range order {
			l.learn(paths[n], l.encoded[n], learningRate*(1-float32(step)/float32(epochs*len(paths))))
			step++
		}
		progress(1 / float64(epochs))
	}
	network := l.Network // a copy lets the learner be freed
	for _, m := range []vec.Matrix{network.input, network.output[Forward], network.output[Backward]} {
		round(m)
	}
	return &network, nil
}

type learner struct {
	Network
	*Inventory
	choices, outputRows [][]int32
	random              *rand.Rand
	// encoded holds each path's groups of rows of input, each after its length:
	// the word's, and then for each position its own and each direction's.
	encoded [][]uint16

	softmax                       softmax
	dropout                       []float32 // a mask is any stretch of it
	word, shared, hidden          []float32
	toWord, toShared, toHidden    []float32
	wordRows, sharedRows, ownRows []int32
	wrongRows                     []int32
	errors, kept, wordWeights     []float32
}

// groups visits the features of a path in the order of learner.encoded.
func (l *learner) groups(path []int32, keys []uint64, visit func([]uint64)) {
	word := l.Source(path)
	visit(wordFeatures(keys[:0], word))
	for i := range path {
		visit(l.positionFeatures(keys[:0], word, i))
		for direction := range directions {
			visit(l.historyFeatures(keys[:0], direction, historyAt(path, direction, i)))
		}
	}
}

// encode gives a row to each feature that is common enough, and returns the
// number of source symbols.
func (l *learner) encode(paths [][]int32) (symbols int) {
	counts, keys := map[uint64]int32{}, make([]uint64, 0, 256)
	for _, path := range paths {
		symbols += len(path)
		l.groups(path, keys, func(keys []uint64) {
			for _, key := range keys {
				counts[key]++
			}
		})
	}
	for least := int32(2 + symbols/50_000); l.keys == nil || len(l.keys) > math.MaxUint16; least *= 2 {
		l.keys = []uint64{}
		for key, count := range counts {
			if count >= least {
				l.keys = append(l.keys, key)
			}
		}
	}
	slices.Sort(l.keys)
	l.index()
	var encoded []uint16
	for _, path := range paths {
		encoded = encoded[:0]
		l.groups(path, keys, func(keys []uint64) {
			l.ownRows = l.lookUp(l.ownRows[:0], keys)
			encoded = append(encoded, uint16(len(l.ownRows)))
			for _, row := range l.ownRows {
				encoded = append(encoded, uint16(row))
			}
		})
		l.encoded = append(l.encoded, slices.Clone(encoded))
	}
	return symbols
}

// maxGroup is more than the features of any group.
const maxGroup = 512

func (l *learner) initialise(symbols int) {
	noise := func(rows int, scale float32) vec.Matrix {
		m := vec.NewMatrix(rows, width)
		for i := range m.Data {
			m.Data[i] = scale * (2*l.random.Float32() - 1)
		}
		return m
	}
	l.input = noise(len(l.keys), 0.03)
	for direction := range directions {
		l.output[direction] = noise(2*len(l.Units), 0.1) // there are no more actions than units
	}
	hiddenDrop := 0.5
	if symbols > 100_000 { // so much data needs less restraint
		hiddenDrop = 0.2
	}
	l.dropout = make([]float32, 4096+width)
	for i := range l.dropout {
		if l.random.Float64() >= hiddenDrop {
			l.dropout[i] = float32(1 / (1 - hiddenDrop))
		}
	}
	for _, v := range []*[]float32{&l.word, &l.shared, &l.hidden, &l.toWord, &l.toShared, &l.toHidden} {
		*v = make([]float32, width)
	}
	l.kept = slices.Repeat([]float32{256.0 / (256 - featureDrop)}, maxGroup)
	l.wordWeights = slices.Repeat([]float32{wordScale * l.kept[0]}, maxGroup)
}

// next takes a group from encoded, and returns the rows that dropout spares.
func (l *learner) next(rows []int32, encoded *[]uint16) []int32 {
	group := (*encoded)[1 : 1+(*encoded)[0]]
	*encoded = (*encoded)[1+len(group):]
	rows = slices.Grow(rows[:0], len(group))[:len(group)]
	var bits uint64
	kept := 0
	for i, row := range group {
		if i%8 == 0 {
			bits = l.random.Uint64()
		}
		rows[kept] = int32(row)
		if uint8(bits) >= featureDrop {
			kept++
		}
		bits >>= 8
	}
	return rows[:kept]
}

// learn takes a step for each position of a path.
func (l *learner) learn(path []int32, encoded []uint16, rate float32) {
	l.wordRows = l.next(l.wordRows, &encoded)
	clear(l.word)
	clear(l.toWord)
	l.input.Gather(l.word, l.wordRows, l.wordWeights)
	for _, unit := range path {
		l.sharedRows = l.next(l.sharedRows, &encoded)
		copy(l.shared, l.word)
		clear(l.toShared)
		l.input.Gather(l.shared, l.sharedRows, l.kept)
		moved := false
		for direction := range directions {
			l.ownRows = l.next(l.ownRows, &encoded)
			moved = l.predict(direction, unit, rate) || moved
		}
		if moved {
			l.input.Scatter(l.toShared, l.sharedRows, l.kept)
			vec.AddScaled(l.toWord, 1, l.toShared)
		}
	}
	l.input.Scatter(l.toWord, l.wordRows, l.wordWeights)
}

// predict learns to choose unit in one direction, adds the step of the shared
// features to toShared, and reports whether there was anything to learn.
func (l *learner) predict(direction int, unit int32, rate float32) bool {
	source := l.Units[unit].Source
	rows, right := l.outputRows[source], slices.Index(l.choices[source], unit)
	if right < 0 || len(l.choices[source]) == 1 {
		return false
	}
	mask := l.dropout[l.random.Uint64()%4096:][:width]
	copy(l.hidden, l.shared)
	l.input.Gather(l.hidden, l.ownRows, l.kept)
	vec.Gate(l.hidden, l.hidden, mask)
	_, odds, sum := l.softmax.compute(l.output[direction], rows, l.hidden)

	// Most choices are already near their due, and skipping them halves the work.
	l.wrongRows, l.errors = l.wrongRows[:0], l.errors[:0]
	odds[right] -= sum
	for i, o := range odds {
		if o > 0.002*sum || o < -0.002*sum {
			step := -rate * o / sum
			l.wrongRows, l.errors = append(l.wrongRows, rows[i], rows[len(odds)+i]), append(l.errors, step, step)
		}
	}
	if len(l.errors) == 0 {
		return false
	}
	clear(l.toHidden)
	l.output[direction].Gather(l.toHidden, l.wrongRows, l.errors)
	l.output[direction].Scatter(l.hidden, l.wrongRows, l.errors)
	vec.Gate(l.toHidden, l.hidden, mask)
	l.input.Scatter(l.toHidden, l.ownRows, l.kept)
	vec.AddScaled(l.toShared, 1, l.toHidden)
	return true
}
