package channel

import (
	"slices"
	"strings"
)

// Endings are seldom borrowed sound by sound: Latin -us is dropped, and French -er is
// -ieren in German. So a model remembers what the last few segments of its sources became,
// and backs off from the longest ending to the slots (Ney, Essen and Kneser 1994):
//
//	P(suffix | ending) = max(0, n(ending, suffix) − endingDiscount) / (n(ending) + endingWeight) + rest × P(suffix | one segment less)
const (
	maxEnding      = 4   // segments
	endingDiscount = 1.2 // loans, so that no single one is remembered
	endingWeight   = 10  // loans
)

// leastStem is the fewest segments that affixes and endings leave of a word.
const leastStem = 2

// becameMark parts an ending from what it became, in the keys of [Counts.Endings].
// An ending alone counts the loans whose source has it.
const becameMark = "\x7f"

// An ending holds the usual outcomes of one, and the probability of any other.
type ending struct {
	outcomes []endingOutcome
	rest     float64
}

type endingOutcome struct {
	suffix      string
	probability float64
}

func newEndings(counts map[Coded]float32) map[Coded]ending {
	var usual []Coded
	for key, n := range counts {
		if n > endingDiscount && strings.Contains(string(key), becameMark) {
			usual = append(usual, key)
		}
	}
	slices.Sort(usual) // so that sums come out the same
	endings := map[Coded]ending{}
	for _, key := range usual {
		from, to, _ := strings.Cut(string(key), becameMark)
		e, ok := endings[Coded(from)]
		if !ok {
			e.rest = 1
		}
		p := float64((counts[key] - endingDiscount) / (max(counts[Coded(from)], counts[key]) + endingWeight))
		endings[Coded(from)] = ending{append(e.outcomes, endingOutcome{to, p}), max(0, e.rest-p)}
	}
	return endings
}

// endingAt returns the ending that starts at a slot of a source, or "" if none does.
func endingAt(source Coded, slot int) Coded {
	if at := slot / slots; slot%slots == 1 && at >= max(leastStem, len(source)-maxEnding) {
		return source[at:]
	}
	return ""
}

// finish returns the ratio of the ways in which an ending's usual outcomes complete the word.
func (t *Target) finish(column []float64, e ending) (ratio float64) {
	word := string(t.word.Coded)
	for _, o := range e.outcomes {
		if strings.HasSuffix(word, o.suffix) {
			ratio += column[len(word)-len(o.suffix)] * o.probability
		}
	}
	return ratio / t.word.prefixes[len(word)+1]
}

// countEnding adds what an ending is expected to have become.
func (c *Counts) countEnding(from, word Coded, forward, backward []float64) {
	const least = 0.05
	for j, reached := range forward {
		n := float32(reached * backward[j])
		c.Endings[from] += n
		if n > least && j >= leastStem {
			c.Endings[from+becameMark+word[j:]] += n
		}
	}
}
