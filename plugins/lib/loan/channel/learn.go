package channel

import (
	"maps"
	"math"
	"math/rand/v2"
	"slices"

	"github.com/etymon-nlp/etymon/plugins/lib/compact"
	"github.com/etymon-nlp/etymon/plugins/lib/loglinear"
)

// Counts holds how often each outcome and each affix is expected to have occurred
// in some loans. They are all that a [Model] needs, and name no word.
type Counts struct {
	Edits    compact.Floats    `json:"edits"`
	Prefixes map[Coded]float32 `json:"prefixes"`
	Suffixes map[Coded]float32 `json:"suffixes"`
	Endings  map[Coded]float32 `json:"endings"`
	Loans    float32           `json:"loans"`
}

// Counts returns empty ones.
func (c *Channel) Counts() *Counts {
	return &Counts{Edits: make([]float32, len(c.prior)), Prefixes: map[Coded]float32{}, Suffixes: map[Coded]float32{}, Endings: map[Coded]float32{}}
}

// Add adds the counts of the same channel.
func (c *Counts) Add(more *Counts) {
	for i, n := range more.Edits {
		c.Edits[i] += n
	}
	for affix, n := range more.Prefixes {
		c.Prefixes[affix] += n
	}
	for affix, n := range more.Suffixes {
		c.Suffixes[affix] += n
	}
	for key, n := range more.Endings {
		c.Endings[key] += n
	}
	c.Loans += more.Loans
}

// Pruned returns the counts rounded, and without the affixes of single words, which could name them.
func (c *Counts) Pruned() *Counts {
	const leastAffix = 2.5
	pruned := &Counts{slices.Clone(c.Edits), maps.Clone(c.Prefixes), maps.Clone(c.Suffixes), maps.Clone(c.Endings), c.Loans}
	for i, n := range c.Edits {
		pruned.Edits[i] = float32(math.Round(float64(n)*1000) / 1000)
	}
	rare := func(affix Coded, n float32) bool { return affix != "" && n < leastAffix }
	maps.DeleteFunc(pruned.Prefixes, rare)
	maps.DeleteFunc(pruned.Suffixes, rare)
	maps.DeleteFunc(pruned.Endings, rare)
	return pruned
}

// forward returns the forward probabilities before the first slot of a source and after each.
func (t *Target) forward(source Coded) func(slot int) []float64 {
	width := len(t.before)
	t.rows = t.model.appendRows(t.rows[:0], source)
	t.columns = append(append(t.columns[:0], t.before...), make([]float64, width*len(t.rows))...)
	column := func(slot int) []float64 { return t.columns[slot*width:][:width] }
	for i, r := range t.rows {
		t.step(column(i+1), column(i), t.model.row(t.model.table, r))
	}
	return column
}

// Expect adds what the model expects to have happened, if the word came from the
// source, as so many observations.
func (t *Target) Expect(source Coded, weight float64, counts *Counts) {
	word, forward := t.word.Coded, t.forward(source)
	total := dot(forward(len(t.rows)), t.after)
	if total == 0 {
		return
	}
	const leastAffix = 0.01
	backward := slices.Clone(t.after)
	for j := range backward {
		backward[j] *= weight / total
		if n := forward(len(t.rows))[j] * backward[j]; n > leastAffix {
			counts.Suffixes[word[j:]] += float32(n)
		}
	}
	for i, r := range slices.Backward(t.rows) {
		row, seen := t.model.row(t.model.table, r), t.model.row(counts.Edits, r)
		nothing := len(row) - 1
		for j, reached := range forward(i) {
			backward[j] *= float64(row[nothing])
			seen[nothing] += float32(reached * backward[j])
			if j < len(word) {
				written := float64(row[word[j]]) * backward[j+1]
				seen[word[j]] += float32(reached * written)
				backward[j] += written
			}
		}
		if from := endingAt(source, i); from != "" {
			counts.countEnding(from, word, forward(i), backward)
		}
	}
	for j, reached := range t.before {
		if n := reached * backward[j]; n > leastAffix {
			counts.Prefixes[word[:j]] += float32(n)
		}
	}
	counts.Loans += float32(weight)
}

// State adds a change that is known to be usual, as so many observations in each setting.
func (c *Channel) State(from, to Coded, weight float64, counts *Counts) {
	if len(from) == 0 || len(to) > slots*len(from) {
		return
	}
	var t Target
	t.Aim(c.Model(nil), Word{Coded: to, prefixes: slices.Repeat([]float64{1}, len(to)+2)})
	clear(t.before[1:])
	clear(t.after[:len(to)])
	seen := c.Counts()
	t.Expect(from, weight, seen)
	// The change was stated alone, and holds beside any neighbour.
	for _, r := range t.rows[1:] {
		first := rowOf(situationOf(r).segment, edge, edge) + r%slots
		for context := range contexts {
			row := c.row(counts.Edits, first+context*slots)
			for outcome, n := range c.row(seen.Edits, r) {
				if r%slots == becomes || outcome != c.Recipient.nothing() {
					row[outcome] += n / float32(contexts)
				}
			}
		}
	}
}

// An Edit is one column of an alignment. A side that has no sound is "".
type Edit struct{ From, To string }

// An Alignment shows how a source became a word.
type Alignment struct {
	Prefix, Suffix []string
	Edits          []Edit
}

// trace follows the likeliest way back through the lattice, and returns the outcome
// of each slot and where in the word they start and end.
func (t *Target) trace(source Coded) (outcomes []int, start, end int) {
	word, forward := t.word.Coded, t.forward(source)
	last := forward(len(t.rows))
	for j := range last {
		if last[j]*t.after[j] > last[end]*t.after[end] {
			end = j
		}
	}
	outcomes, start = make([]int, len(t.rows)), end
	for i, r := range slices.Backward(t.rows) {
		row := t.model.row(t.model.table, r)
		outcomes[i] = len(row) - 1
		if start > 0 && forward(i)[start-1]*float64(row[word[start-1]]) > forward(i)[start]*float64(row[len(row)-1]) {
			start--
			outcomes[i] = int(word[start])
		}
	}
	return outcomes, start, end
}

// Align returns the likeliest alignment of a source with the word.
func (t *Target) Align(source Coded) Alignment {
	outcomes, start, end := t.trace(source)
	recipient := t.model.Recipient
	a := Alignment{Prefix: recipient.Alphabet.Segments(t.word.Coded[:start]), Suffix: recipient.Alphabet.Segments(t.word.Coded[end:])}
	for i, outcome := range outcomes {
		var e Edit
		if s := situationOf(t.rows[i]); s.slot == becomes {
			e.From = t.model.Donor.Segment(byte(s.segment))
		}
		if outcome != recipient.nothing() {
			e.To = recipient.Alphabet.Segment(byte(outcome))
		}
		if e != (Edit{}) {
			a.Edits = append(a.Edits, e)
		}
	}
	return a
}

// Choices returns, for each slot of the likeliest alignment, all the outcomes that
// it could have had, with the one that it had marked. [LearnSubstitutions] takes them.
func (t *Target) Choices(source Coded) (choices [][]loglinear.Candidate) {
	outcomes, _, _ := t.trace(source)
	for i, r := range t.rows {
		list := make([]loglinear.Candidate, t.model.Recipient.outcomes())
		for outcome := range list {
			t.model.sounds.describe(&list[outcome], situationOf(r), outcome)
		}
		list[outcomes[i]].Right = true
		choices = append(choices, list)
	}
	return choices
}

// LearnSubstitutions fits the prior to what happened in the loans of many languages.
func LearnSubstitutions(choices [][]loglinear.Candidate) (Substitutions, error) {
	ranker, err := loglinear.TrainRanker(choices, PhoneticSubstitutions().Dense, loglinear.Options{L2: 1, SparseL2: 2, Iterations: 40})
	for i, weight := range ranker.Sparse {
		ranker.Sparse[i] = math.Round(weight*100) / 100
	}
	return Substitutions{ranker}, err
}

// Sample appends what a source might become, without affixes.
func (m *Model) Sample(word []int32, source Coded, random *rand.Rand) []int32 {
	var rows [128]int
	for _, r := range m.appendRows(rows[:0], source) {
		row := m.row(m.table, r)
		left := random.Float32() - row[len(row)-1]
		for outcome := 0; left >= 0 && outcome < len(row)-1; outcome++ {
			left -= row[outcome]
			if left < 0 {
				word = append(word, int32(outcome))
			}
		}
	}
	return word
}

// A Correspondence is how often a donor's sound became one of the recipient's,
// and in what share of its occurrences.
type Correspondence struct {
	Edit
	Count, Share float64
}

// Correspondences lists what each of the donor's sounds became, in any setting.
func (c *Channel) Correspondences(counts *Counts) (list []Correspondence) {
	for segment, from := range c.Donor {
		totals, sum := make([]float64, c.Recipient.outcomes()), 0.0
		for context := range contexts {
			for outcome, n := range c.row(counts.Edits, rowOf(segment, edge, edge)+context*slots) {
				totals[outcome] += float64(n)
				sum += float64(n)
			}
		}
		for outcome, n := range totals {
			if n > 0 {
				list = append(list, Correspondence{Edit{from, c.sounds.to[outcome].segment}, n, n / sum})
			}
		}
	}
	return list
}
