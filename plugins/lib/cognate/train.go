package cognate

import (
	"context"
	"math"
	"math/rand/v2"
	"slices"
	"strconv"

	"github.com/etymon-nlp/etymon/plugins/lib/nn"
)

// Judged is the word list of one family, with an expert's cognate sets.
type Judged struct {
	Words []Word
	Sets  []string   // of each word
	Parts [][]string // of each morpheme of each word, where they are known
}

// Effort says how long each part learns.
type Effort struct{ AlignmentSteps, CognacySteps, Epochs int }

// FullEffort is that of the embedded prior.
var FullEffort = Effort{AlignmentSteps: 25000, CognacySteps: 50000, Epochs: 4}

// These were chosen with each training family left out in turn.
const (
	alignmentRate, cognacyRate, networkRate = 0.15, 0.05, 0.004

	alignedEvery = 6     // steps of cognacy, to keep its alignments true
	plantedLoans = 0.05  // of the words of a mixture's second family, and again of its sets
	pairsPerList = 20000 // about how many the networks learn from
)

// Train learns a prior from two or more judged lists and from multiple
// alignments. The same data give the same weights.
func Train(ctx context.Context, lists []Judged, alignments [][][]string, effort Effort) (*Prior, error) {
	t := trainer{Prior: newPrior(), Effort: effort, random: rand.New(rand.NewPCG(1, 2)), alignments: alignments}
	t.alignment = trainEdits(t.AlignmentSteps, alignmentRate, alignedPairs(alignments, true, t.random))
	var whole []*trainingList
	for _, judged := range lists {
		whole = append(whole, newTrainingList(judged))
	}
	t.cognacy = t.trainCognacy(whole)
	for k, judged := range lists {
		// Each list's features come from edit weights trained on the other lists, so that the networks
		// learn from scores like those of an unseen family.
		blind := *t.Prior
		blind.cognacy = t.trainCognacy(slices.Delete(slices.Clone(whole), k, k+1))
		variants := []*trainingList{
			whole[k], newTrainingList(t.sample(judged, 4, "")), newTrainingList(t.mixture(judged, 5, lists[(k+2)%len(lists)], 3)),
			// Neighbouring families sound alike, so a list is mixed with itself too.
			newTrainingList(t.mixture(judged, 10, judged, 10)),
		}
		if parts := judged.morphemes(); parts.Words != nil {
			l := newTrainingList(parts)
			l.morphemes, variants = true, append(variants, l)
		}
		for _, l := range variants {
			var err error
			l.compared, err = l.compare(ctx, &blind)
			if err != nil {
				return nil, err
			}
			l.compared.summarise()
		}
		t.lists = append(t.lists, variants...)
	}
	if err := t.trainPairs(ctx); err != nil {
		return nil, err
	}
	return t.Prior, t.trainGraph(ctx)
}

type trainer struct {
	*Prior
	Effort
	random     *rand.Rand
	alignments [][][]string
	lists      []*trainingList
}

// A trainingList is a list with its true sets.
type trainingList struct {
	*list
	sets     [][]string  // by concept and place
	sizes    [][]float32 // of those sets
	compared *comparison
}

func newTrainingList(judged Judged) *trainingList {
	l := &trainingList{list: newList(judged.Words, 1)}
	for _, words := range l.concepts {
		sets, sizes, counts := make([]string, len(words)), make([]float32, len(words)), map[string]float32{}
		for k, i := range words {
			sets[k] = judged.Sets[i]
			counts[sets[k]]++
		}
		for k, set := range sets {
			sizes[k] = counts[set]
		}
		l.sets, l.sizes = append(l.sets, sets), append(l.sizes, sizes)
	}
	return l
}

func (l *trainingList) cognate(p pair) bool {
	return l.sets[p.a.concept][p.a.place] == l.sets[p.b.concept][p.b.place]
}

func (j Judged) morphemes() (parts Judged) {
	for i, sets := range j.Parts {
		if morphemes := j.Words[i].morphemes(); len(morphemes) == len(sets) {
			parts.Words, parts.Sets = append(parts.Words, morphemes...), append(parts.Sets, sets...)
		}
	}
	return parts
}

// sample keeps a few of a list's languages, as many users' lists are small. It
// numbers the concepts, and adds a mark to the other names.
func (t *trainer) sample(j Judged, languages int, mark string) (few Judged) {
	var chosen []string
	for range languages {
		chosen = append(chosen, j.Words[t.random.IntN(len(j.Words))].Language)
	}
	concepts := map[string]string{}
	for i, w := range j.Words {
		if slices.Contains(chosen, w.Language) {
			if concepts[w.Concept] == "" {
				concepts[w.Concept] = strconv.Itoa(len(concepts))
			}
			few.Words = append(few.Words, Word{mark + w.Language, concepts[w.Concept], w.Segments})
			few.Sets = append(few.Sets, mark+j.Sets[i])
		}
	}
	return few
}

// mixture sets up to m and n languages of two lists side by side, under concepts that
// are paired at random, to show what chance does between families. A few loans show
// what it does not.
func (t *trainer) mixture(first Judged, m int, second Judged, n int) Judged {
	a, b := t.sample(first, m, "a"), t.sample(second, n, "b")
	slices.Reverse(b.Words)
	slices.Reverse(b.Sets)
	b = t.sample(b, 3*n, "") // Numbered from the other end, no concept meets its like.
	lenders := map[string][]int{}
	for i, w := range a.Words {
		lenders[w.Concept] = append(lenders[w.Concept], i)
	}
	lend := func(concept string) int {
		if words := lenders[concept]; words != nil && t.random.Float64() < plantedLoans {
			return words[t.random.IntN(len(words))]
		}
		return -1
	}
	// A loan may enter one language, or spread over all that had one word.
	spread := map[[2]string]int{}
	for i, w := range b.Words {
		set := [2]string{w.Concept, b.Sets[i]}
		if _, drawn := spread[set]; !drawn {
			spread[set] = lend(w.Concept)
		}
		source := spread[set]
		if source < 0 {
			source = lend(w.Concept)
		}
		if source >= 0 {
			b.Words[i].Segments, b.Sets[i] = t.borrow(a.Words[source].Segments, w.Segments), a.Sets[source]
		}
	}
	return Judged{Words: slices.Concat(a.Words, b.Words), Sets: slices.Concat(a.Sets, b.Sets)}
}

// borrow copies a word, with now and then a sound of the word that it replaces for one of the same kind.
func (t *trainer) borrow(source, replaced []string) []string {
	loan := slices.Clone(source)
	for i, segment := range loan {
		other := replaced[t.random.IntN(len(replaced))]
		if describe(other).Type == describe(segment).Type && t.random.IntN(3) == 0 {
			loan[i] = other
		}
	}
	return loan
}

func (t *trainer) trainCognacy(lists []*trainingList) edits {
	aligned, drawn := alignedPairs(t.alignments, false, t.random), 0
	return trainEdits(t.CognacySteps, cognacyRate, func() editExample {
		drawn++
		if drawn%alignedEvery == 0 {
			return aligned()
		}
		l := lists[t.random.IntN(len(lists))]
		for {
			a := &l.words[t.random.IntN(len(l.words))]
			words := l.concepts[a.concept]
			if b := &l.words[words[t.random.IntN(len(words))]]; a != b {
				return editExample{inventory: l.inventory, a: a.form, b: b.form, cognate: l.cognate(pair{a, b})}
			}
		}
	})
}

func (t *trainer) trainPairs(ctx context.Context) error {
	var e examples
	for _, l := range t.lists {
		m := &extractor{comparison: l.compared}
		for first := range l.languages {
			for second := range first + 1 {
				pairs := l.pairs(nil, first, second)
				rows := m.measure(first, second, pairs)
				for k, p := range pairs {
					e.offer(l, p, rows[k*pairColumns:][:pairColumns], t.random)
				}
			}
		}
	}
	return e.fit(ctx, t.pairs, t.Epochs)
}

func (t *trainer) trainGraph(ctx context.Context) error {
	var e examples
	var row []float32
	for _, l := range t.lists {
		logits, err := l.compared.judgePairs(ctx, t.pairs)
		if err != nil {
			return err
		}
		for concept, words := range l.concepts {
			g := l.compared.newGraph(concept, logits[concept])
			for i := range words {
				for j := range i {
					row = g.row(row[:0], i, j)
					e.offer(l, pair{&l.words[words[i]], &l.words[words[j]]}, row, t.random)
				}
			}
		}
	}
	return e.fit(ctx, t.graph, t.Epochs)
}

// examples are rows of evidence with their answers.
type examples struct {
	rows    []float32
	targets []int32
	weights []float32
}

// offer keeps some of a list's pairs. As in B-cubed scores, a pair weighs more in
// a small set than in a large one.
func (e *examples) offer(l *trainingList, p pair, row []float32, random *rand.Rand) {
	pairs := len(l.words) * len(l.words) / len(l.concepts) / 2
	if random.IntN(pairs+1) > pairsPerList {
		return
	}
	sizes := l.sizes[p.a.concept]
	weight := math.Sqrt(float64(1/sizes[p.a.place] + 1/sizes[p.b.place]))
	e.rows, e.weights = append(e.rows, row...), append(e.weights, float32(weight))
	e.targets = append(e.targets, int32(indicator(l.cognate(p))))
}

func (e *examples) fit(ctx context.Context, n *network, epochs int) error {
	_, err := nn.Train(ctx, n.params, nn.Training{
		Examples: len(e.targets), Epochs: epochs, Batch: 128, Rate: networkRate, Anneal: true, WeightDecay: 0.1, Threads: 1,
		Loss: func(t *nn.Tape, batch []int) {
			x, targets, weights := t.New(len(batch), n.columns), make([]int32, len(batch)), make([]float32, len(batch))
			for k, i := range batch {
				copy(x.Values(k), e.rows[i*n.columns:])
				targets[k], weights[k] = e.targets[i], e.weights[i]/float32(len(batch))
			}
			t.CrossEntropy(n.scores(t, x), targets, weights)
		},
	})
	return err
}
