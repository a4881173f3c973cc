package evidence

import (
	"math"
	"slices"

	"github.com/etymon-nlp/etymon/plugins/lib/loan/channel"
	"github.com/etymon-nlp/etymon/plugins/lib/loan/match"
)

// A Morphology is how a list's words are built on each other, as the list itself shows.
type Morphology struct {
	list *match.List
	// splits holds, for each word, every way to read it as another word and an affix.
	splits [][]split
	// affixes counts the words that each affix is found on.
	affixes map[affix]int
	// derivatives lists the words that are built on each word.
	derivatives [][]int
}

type affix struct {
	text     string
	isPrefix bool
}

type split struct {
	base int // a place in the list, or −1 in its background
	affix
	letters  int  // of the base
	compound bool // the affix is a word too
}

// sharedSounds is how many sounds at one end make two words kin.
const sharedSounds = 4

// shortestBase is the fewest letters that are seldom inside another word by chance.
const shortestBase = 3

// NewMorphology finds the words that begin or end with another word of the list or
// its background. It finds none for words that are judged alone.
func NewMorphology(l *match.List) *Morphology {
	m := &Morphology{list: l, splits: make([][]split, len(l.Words)), affixes: map[affix]int{}, derivatives: make([][]int, len(l.Words))}
	if l.Alone {
		return m
	}
	known := make(map[string]int, len(l.Words)+len(l.Background))
	for _, w := range l.Background {
		if w.Count != 1 { // a corpus's single words are mostly slips and fragments
			known[w.Spelling] = -1
		}
	}
	for i, w := range slices.Backward(l.Words) {
		known[w.Spelling] = i
	}
	for i, w := range l.Words {
		m.splits[i] = splitsOf(w.Spelling, known)
		for _, s := range m.splits[i] {
			if s.base >= 0 {
				m.derivatives[s.base] = append(m.derivatives[s.base], i)
			}
		}
	}
	for word := range known {
		for _, s := range splitsOf(word, known) {
			m.affixes[s.affix]++
		}
	}
	return m
}

func splitsOf(word string, known map[string]int) (splits []split) {
	length, before := len([]rune(word)), 0
	for at := range word {
		head, isHead := known[word[:at]]
		tail, isTail := known[word[at:]]
		isHead, isTail = isHead && before >= shortestBase, isTail && at > 0 && length-before >= shortestBase
		if isHead {
			splits = append(splits, split{head, affix{word[at:], false}, before, isTail})
		}
		if isTail {
			splits = append(splits, split{tail, affix{word[:at], true}, length - before, isHead})
		}
		before++
	}
	return splits
}

// Columns says how surely each word is derived within the language. A derivative
// is native, even if its base is a loan.
func (m *Morphology) Columns() (t Table) {
	l := m.list
	if l.Alone {
		return nil
	}
	most := func(name string, none float64, value func(word int, s split) float64) {
		t.add(name, len(l.Words), func(i int) float64 {
			best := none
			for _, s := range m.splits[i] {
				if x := value(i, s); x > best {
					best = x
				}
			}
			return best
		})
	}
	most("shape_base", 0, func(_ int, s split) float64 { return float64(s.letters) })
	most("shape_compound", 0, func(_ int, s split) float64 {
		return indicator(s.compound) * float64(min(s.letters, len([]rune(s.text))))
	})
	most("shape_affix", 0, func(_ int, s split) float64 {
		return math.Log(float64(m.affixes[s.affix])) * float64(min(3, len([]rune(s.text))))
	})
	most("meaning_base", -1, func(i int, s split) float64 {
		if s.base < 0 {
			return missing
		}
		return float64(l.Meanings[i].Relatedness(l.Meanings[s.base]))
	})
	t.add("shape_derivatives", len(l.Words), func(i int) float64 { return float64(len(m.derivatives[i])) })
	return t
}

// Kin returns how probably the words that share a stem with each word are loans:
// its bases, its derivatives, and the words that begin or end as it does.
func (m *Morphology) Kin(probabilities [][]float64) (t Table) {
	l := m.list
	if l.Alone {
		return nil
	}
	loan := make([]float64, len(probabilities))
	for i, p := range probabilities {
		loan[i] = 1 - p[0]
	}
	mean := func(words []int) float64 {
		sum := 0.0
		for _, i := range words {
			sum += loan[i]
		}
		return sum / float64(len(words))
	}
	t.add("shape_kin_base", len(l.Words), func(i int) float64 {
		var bases []int
		for _, s := range m.splits[i] {
			if s.base >= 0 {
				bases = append(bases, s.base)
			}
		}
		return mean(bases)
	})
	t.add("shape_kin_derivatives", len(l.Words), func(i int) float64 { return mean(m.derivatives[i]) })
	for _, end := range []bool{false, true} {
		key := func(i int) string {
			word := string(l.Forms[match.Speech][i].Coded)
			if end {
				return word[max(0, len(word)-sharedSounds):]
			}
			return word[:min(len(word), sharedSounds)]
		}
		type tally struct{ loans, words float64 }
		groups := map[string]tally{}
		for i, p := range loan {
			group := groups[key(i)]
			groups[key(i)] = tally{group.loans + p, group.words + 1}
		}
		name := map[bool]string{false: "shape_kin_start", true: "shape_kin_end"}[end]
		t.add(name, len(l.Words), func(i int) float64 {
			if group := groups[key(i)]; group.words > 1 {
				return (group.loans - loan[i]) / (group.words - 1)
			}
			return missing
		})
		t.add(name+"_words", len(l.Words), func(i int) float64 { return math.Log(groups[key(i)].words) })
	}
	return t
}

// Traits are the affixes that build a word on another, and what else is known of it.
func (m *Morphology) Traits(traits []Trait, l *match.List, word int) []Trait {
	if l.Alone {
		return traits
	}
	side := map[bool]byte{false: 'x', true: 'y'}
	for _, s := range m.splits[word] {
		traits = append(traits, Trait{Key(side[s.isPrefix], s.text), 1})
	}
	for _, trait := range l.Words[word].Traits {
		traits = append(traits, Trait{Key('w', trait), 1})
	}
	return traits
}

// Base returns the word that a word seems to be built on with a productive affix, or "".
func (m *Morphology) Base(word int) string {
	const productive, shortest = 5, 2 // words that have the affix, and its letters
	base, spelling := "", m.list.Words[word].Spelling
	for _, s := range m.splits[word] {
		rest := spelling[:len(spelling)-len(s.text)]
		if s.isPrefix {
			rest = spelling[len(s.text):]
		}
		if m.affixes[s.affix] >= productive && len([]rune(s.text)) >= shortest && s.letters > shortestBase && len(rest) > len(base) {
			base = rest
		}
	}
	return base
}

// Stems groups the words that share their first sounds. Homographs are in no group,
// since their likeness says nothing.
func Stems(l *match.List) (groups [][]int) {
	spellings, places := map[string]int{}, map[channel.Coded]int{}
	for _, w := range l.Words {
		spellings[w.Spelling]++
	}
	for i, w := range l.Forms[match.Speech] {
		stem := w.Coded[:min(len(w.Coded), sharedSounds)]
		if spellings[l.Words[i].Spelling] > 1 {
			continue
		}
		if _, ok := places[stem]; !ok {
			places[stem], groups = len(groups), append(groups, nil)
		}
		groups[places[stem]] = append(groups[places[stem]], i)
	}
	return slices.DeleteFunc(groups, func(group []int) bool { return len(group) < 2 })
}
