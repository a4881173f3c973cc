package channel

import (
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
)

// A pair of small languages, with a model that has learned a few changes and affixes.
type pair struct {
	model   *Model
	words   []Word
	sources []Source
}

func newPair() pair {
	random := rand.New(rand.NewPCG(1, 2))
	invent := func(n int, segments string, longest int) (words [][]string) {
		choices := strings.Fields(segments)
		for range n {
			word := make([]string, 1+random.IntN(longest))
			for i := range word {
				word[i] = choices[random.IntN(len(choices))]
			}
			words = append(words, word)
		}
		return words
	}
	own, foreign := invent(40, "p k l n a u", 5), invent(150, "b k r s e a o", 4)
	recipient := NewRecipient(own, make([]int, len(own)))
	c := New(recipient, NewAlphabet(foreign), PhoneticSubstitutions())
	var p pair
	for _, word := range own {
		p.words = append(p.words, recipient.Word(recipient.Alphabet.Coder()(word), 1))
	}
	for i, word := range foreign {
		p.sources = append(p.sources, Source{Coded: c.Donor.Coder()(word), Weight: (0.5 + random.Float32()) / float32(len(foreign)), Entry: int32(i)})
	}
	counts := c.Counts()
	for i, w := range p.words {
		new(Target).Aim(c.Model(nil), w).Expect(p.sources[i].Coded, 1, counts)
	}
	clear(counts.Endings) // they are no edits, and have a test of their own
	p.model = c.Model(counts)
	return p
}

// eachPath visits every way in which a source can become the target's word: where its
// stem starts and ends, each slot's outcome, and its part of the ratio.
func eachPath(t *Target, source Coded, visit func(start, end int, rows, outcomes []int, ratio float64)) {
	m, word := t.model, t.word.Coded
	rows := m.appendRows(nil, source)
	var walk func(start, at int, outcomes []int, p float64)
	walk = func(start, at int, outcomes []int, p float64) {
		if len(outcomes) == len(rows) {
			visit(start, at, rows, outcomes, p*t.after[at])
			return
		}
		row := m.row(m.table, rows[len(outcomes)])
		walk(start, at, append(outcomes, m.Recipient.nothing()), p*float64(row[m.Recipient.nothing()]))
		if at < len(word) {
			walk(start, at+1, append(outcomes, int(word[at])), p*float64(row[word[at]]))
		}
	}
	for start, p := range t.before {
		walk(start, start, nil, p)
	}
}

func near(a, b, share float64) bool { return math.Abs(a-b) <= share*max(math.Abs(a), math.Abs(b)) }

func TestEachSlotHasADistribution(t *testing.T) {
	m := newPair().model
	for r := range len(m.table) / m.Recipient.outcomes() {
		sum := 0.0
		for _, p := range m.row(m.table, r) {
			sum += float64(p)
		}
		if !near(sum, 1, 1e-4) {
			t.Fatalf("the outcomes of %+v sum to %v", situationOf(r), sum)
		}
	}
}

func TestRatioIsTheSumOverAllAlignments(t *testing.T) {
	p := newPair()
	for _, w := range p.words {
		target := new(Target).Aim(p.model, w)
		for _, source := range p.sources[:10] {
			want := 0.0
			eachPath(target, source.Coded, func(_, _ int, _, _ []int, ratio float64) { want += ratio })
			if got := target.Ratio(source.Coded); !near(got, want, 1e-9) {
				t.Fatalf("the ratio of %q from %q is %v, want %v", w.Coded, source.Coded, got, want)
			}
		}
	}
}

func TestExpectCountsEachAlignmentByItsPosterior(t *testing.T) {
	const weight = 3
	p := newPair()
	for i, w := range p.words {
		target, source := new(Target).Aim(p.model, w), p.sources[i].Coded
		got, want, total := p.model.Counts(), p.model.Counts(), target.Ratio(source)
		target.Expect(source, weight, got)
		eachPath(target, source, func(start, end int, rows, outcomes []int, ratio float64) {
			n := float32(weight * ratio / total)
			for slot, outcome := range outcomes {
				p.model.row(want.Edits, rows[slot])[outcome] += n
			}
			want.Prefixes[w.Coded[:start]] += n
			want.Suffixes[w.Coded[end:]] += n
		})
		if got.Loans != weight || !slices.EqualFunc(got.Edits, want.Edits, func(a, b float32) bool { return math.Abs(float64(a-b)) < 1e-4 }) {
			t.Fatalf("the edits of %q from %q differ", w.Coded, source)
		}
		for _, side := range [][2]map[Coded]float32{{got.Prefixes, want.Prefixes}, {got.Suffixes, want.Suffixes}} {
			for affix, n := range side[1] {
				const uncounted = 0.011 // Expect leaves out the unlikeliest affixes
				if math.Abs(float64(side[0][affix]-n)) > uncounted {
					t.Fatalf("the affix %q of %q is counted %v times, want %v", affix, w.Coded, side[0][affix], n)
				}
			}
		}
	}
}

func TestALearnedEndingTakesProbabilityFromTheOtherOutcomes(t *testing.T) {
	p := newPair()
	source := p.sources[slices.IndexFunc(p.sources, func(s Source) bool { return len(s.Coded) == 4 })].Coded
	from, to := source[3:], p.words[slices.IndexFunc(p.words, func(w Word) bool { return len(w.Coded) == 5 })].Coded[4:]
	learned := *p.model
	learned.endings = newEndings(map[Coded]float32{from: 100, from + becameMark + to: 90})
	for _, w := range p.words {
		before, after := new(Target).Aim(p.model, w).Ratio(source), new(Target).Aim(&learned, w).Ratio(source)
		switch ends := strings.HasSuffix(string(w.Coded), string(to)); {
		case before == 0:
		case !ends && !near(after, before*learned.endings[from].rest, 1e-9), !ends && after > before/2:
			t.Errorf("%q lacks the usual outcome, and its ratio went from %v to %v", w.Coded, before, after)
		case ends && after <= before*learned.endings[from].rest:
			t.Errorf("%q has the usual outcome, and gains nothing by it", w.Coded)
		}
	}
}

func TestSearchAgreesWithScoringEverySource(t *testing.T) {
	const floor = 1e-3
	p := newPair()
	columns := &Sources{Bounds: []uint32{0}}
	for _, s := range p.sources {
		columns.Codes += s.Coded
		columns.Bounds, columns.Weights, columns.Entries = append(columns.Bounds, uint32(len(columns.Codes))), append(columns.Weights, s.Weight), append(columns.Entries, s.Entry)
	}
	searcher := NewTrie(columns).Searcher(p.model)
	clearly, missed := 0, 0
	for _, w := range p.words {
		target := new(Target).Aim(p.model, w)
		all := slices.Clone(searcher.Search(w, 0))
		pruned := searcher.Search(w, floor)
		for _, source := range p.sources {
			is, want := func(m Match) bool { return m.Source == source }, target.Ratio(source.Coded)
			if at := slices.IndexFunc(all, is); want > 0 && (at < 0 || !near(all[at].Ratio, want, 1e-9)) {
				t.Fatalf("without a floor, %q from %q is not found with the ratio %v", w.Coded, source.Coded, want)
			}
			switch found, worth := slices.ContainsFunc(pruned, is), want*float64(source.Weight); {
			case found && worth < floor:
				t.Fatalf("%q is found for %q below the floor, at %v", source.Coded, w.Coded, worth)
			case worth > 30*floor:
				clearly++
				if !found {
					missed++
				}
			}
		}
	}
	if clearly < 20 || 20*missed > clearly {
		t.Errorf("%d of the %d sources that are far above the floor are missed", missed, clearly)
	}
}

func TestBroadKeepsWhatABorrowerHears(t *testing.T) {
	for narrow, want := range map[string]string{"k a m j ɔ̃": "k a m j ɔ ⁿ", "t ʃ aː": "tʃ a", "s a l l a": "s a l a", "ʔ ɓ a": "ɓ a"} {
		if got := strings.Join(new(Broadener).Broad(nil, strings.Fields(narrow)), " "); got != want {
			t.Errorf("%s is %s, want %s", narrow, got, want)
		}
	}
}

func TestAnEndingIsReplacedAsAWhole(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	var own, foreign [][]string
	for range 60 {
		var stem []string
		for _, choices := range []string{"pkln", "au", "pkln"} {
			stem = append(stem, string(choices[random.IntN(len(choices))]))
		}
		if len(own)%2 == 0 {
			own, foreign = append(own, slices.Concat(stem, strings.Split("ulana", ""))), append(foreign, slices.Concat(stem, []string{"e", "r"}))
		} else {
			own, foreign = append(own, stem), append(foreign, stem)
		}
	}
	recipient := NewRecipient(own, make([]int, len(own)))
	c := New(recipient, NewAlphabet(foreign), PhoneticSubstitutions())
	word := func(i int) Word { return recipient.Word(recipient.Alphabet.Coder()(own[i]), 1) }
	var counts *Counts
	for range 5 {
		model := c.Model(counts)
		counts = c.Counts()
		for i := 1; i < len(own); i++ {
			new(Target).Aim(model, word(i)).Expect(c.Donor.Coder()(foreign[i]), 1, counts)
		}
	}
	// How much likelier the new loan is from a source with the ending than from its bare stem.
	lead := func() float64 {
		target, source := new(Target).Aim(c.Model(counts), word(0)), c.Donor.Coder()(foreign[0])
		return target.Ratio(source) / target.Ratio(source[:3])
	}
	with := lead()
	counts.Endings = nil
	if without := lead(); with < 2*without || with < 2 {
		t.Errorf("the source with the ending leads by %.1f times, and by %.1f under the slots alone", with, without)
	}
}
