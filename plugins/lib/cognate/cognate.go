// Package cognate finds the cognate sets of a comparative word list, aligns
// them, gathers their correspondence patterns, and tells which words break the
// pattern of inheritance, as loans do.
//
// Every two words for a concept are compared, first under a prior that was
// learned across families, and then under the sound correspondences of their two
// languages, as in LexStat (List 2012). A small network weighs that evidence, a
// second weighs it against the other words for the concept, and average linkage
// makes the sets.
package cognate

import (
	"cmp"
	"context"
	"fmt"
	"slices"
)

// Word is a row of a word list. It holds no answer.
type Word struct {
	Language, Concept string
	Segments          []string // in IPA, with [Boundary] between morphemes
}

// MaxSegments is the length of the longest word that is compared.
const MaxSegments = 50

// Comparable reports whether a word has a concept, and sounds but not too many.
func (w Word) Comparable() bool {
	return w.Concept != "" && len(w.Segments) <= MaxSegments && slices.ContainsFunc(w.Segments, func(s string) bool { return s != Boundary })
}

func (w Word) morphemes() (parts []Word) {
	for _, bounds := range Morphemes(w.Segments) {
		parts = append(parts, Word{w.Language, w.Concept, w.Segments[bounds[0]:bounds[1]]})
	}
	return parts
}

// SharesConcept reports whether two languages have a word for the same concept.
func SharesConcept(words []Word) bool {
	languages := map[string]string{} // one for each concept
	for _, w := range words {
		if !w.Comparable() {
			continue
		}
		if other, seen := languages[w.Concept]; seen && other != w.Language {
			return true
		}
		languages[w.Concept] = w.Language
	}
	return false
}

// Task is a word list with what is known of it. Only Words is required.
type Task struct {
	Words []Word
	// Known gives the sets that are to be kept, by word, and KnownParts by word
	// and morpheme. An empty name leaves a word to be judged.
	Known      []string
	KnownParts [][]string
	// Families names the family of some languages. The rest are estimated, but
	// those with the same Branch are surely related.
	Families, Branches map[string]string
	// Lenders lists for some languages those from which they are known to have taken
	// many words, and to have given few back.
	Lenders map[string][]string
	// Reconstructed holds the proto-languages, which exchange no words with their family.
	Reconstructed map[string]bool
	// Basic holds the concepts that are seldom borrowed; see [IsBasic].
	Basic map[string]bool
	// Threshold is the mean probability at which two sets join; 0 means [Threshold].
	Threshold float64
	Threads   int
}

// Threshold gave the best B-cubed F with each training family left out in turn.
const Threshold = 0.35

// Analysis is what was found in a list. Words are numbered as in the [Task], and
// one that is not [Word.Comparable] is a set of its own.
type Analysis struct {
	// Sets has the number of each word's cognate set, from 1 in order of
	// appearance. A set never crosses families that were given.
	Sets []int
	// Parts has the sets of each word's [Morphemes], or is nil if no word has two.
	Parts [][]int
	// Xenologs numbers the groups of sets that share a word across families, and
	// has 0 for a word in none.
	Xenologs []int
	Loans    []Loan
	// Families has the family of each language, and Estimated those for which
	// none was given.
	Families  map[string]string
	Estimated []string
	// FromBasic is set if the list has enough basic concepts for that estimate to
	// tell kinship from contact.
	FromBasic bool

	task      Task
	compared  *comparison
	place     []int // of each word in compared, or -1
	origin    []int // the reverse
	inherited table
	// For each word: the probability that its set came from outside the family; that its
	// family is its home among those that share it; and how many languages inherited it.
	foreign, home, reach []float64
}

// The work grows with the square of these, so a list past them is refused.
const (
	MaxLanguages          = 1000
	MaxWordsForConcept    = 3000
	MaxSegmentsForConcept = 20000
	MaxPairs              = 50_000_000
)

// CheckSize refuses a list that is past the limits.
func CheckSize(words []Word) error {
	type size struct{ words, segments int }
	languages, concepts, pairs := map[string]bool{}, map[string]size{}, 0
	for _, w := range words {
		languages[w.Language] = true
		if !w.Comparable() {
			continue
		}
		s := concepts[w.Concept]
		pairs += s.words
		concepts[w.Concept] = size{s.words + 1, s.segments + len(w.Segments)}
		if s.words >= MaxWordsForConcept || s.segments+len(w.Segments) > MaxSegmentsForConcept {
			return fmt.Errorf("the concept %q has more than the limit of %d words or %d segments", w.Concept, MaxWordsForConcept, MaxSegmentsForConcept)
		}
	}
	switch {
	case len(languages) > MaxLanguages:
		return fmt.Errorf("the list has %d languages; the limit is %d", len(languages), MaxLanguages)
	case pairs > MaxPairs:
		return fmt.Errorf("the list has %d pairs of words for the same concept; the limit is %d", pairs, MaxPairs)
	}
	return nil
}

// Analyse finds the cognate sets and the loans. The order of the words changes
// nothing but the numbers of the sets.
func (p *Prior) Analyse(ctx context.Context, t Task) (*Analysis, error) {
	a, m, err := p.linkWords(ctx, t)
	if err != nil {
		return nil, err
	}
	if err := a.findFamilies(ctx); err != nil {
		return nil, err
	}
	if err := p.relinkFamilies(ctx, a, m); err != nil {
		return nil, err
	}
	if m != nil {
		m.findSets()
		a.Parts = m.sets()
	}
	a.findSets()
	return a, a.findLoans(ctx)
}

// linkWords compares the words, and their morphemes if any word has two.
func (p *Prior) linkWords(ctx context.Context, t Task) (*Analysis, *morphology, error) {
	a, err := p.newAnalysis(ctx, t, false)
	if err != nil {
		return nil, nil, err
	}
	m, err := p.analyseMorphemes(ctx, t)
	if m != nil {
		m.relink(a)
	}
	return a, m, err
}

// relinkFamilies compares the words of each family again, by themselves. A pair is judged
// against what is usual in its list, so beside unrelated languages any likeness would stand out.
func (p *Prior) relinkFamilies(ctx context.Context, a *Analysis, m *morphology) error {
	families := map[string][]int{}
	for _, i := range a.origin {
		families[a.family(i)] = append(families[a.family(i)], i)
	}
	const nearlyAll = 0.9 // of the words, beside which a few outliers are not worth twice the work
	for _, words := range families {
		t := a.task.only(words)
		if float64(len(words)) > nearlyAll*float64(len(a.origin)) || !SharesConcept(t.Words) {
			continue
		}
		alone, itsMorphemes, err := p.linkWords(ctx, t)
		if err != nil {
			return err
		}
		a.adoptLinks(alone, words)
		if itsMorphemes != nil {
			m.adoptLinks(itsMorphemes.Analysis, slices.Concat(pick(m.of, words)...))
		}
	}
	return nil
}

// only returns the task for some of its words.
func (t Task) only(words []int) Task {
	t.Words, t.Known, t.KnownParts = pick(t.Words, words), pick(t.Known, words), pick(t.KnownParts, words)
	return t
}

// pick returns some items, or nil if there are none to pick from.
func pick[T any](all []T, which []int) (picked []T) {
	for k := 0; all != nil && k < len(which); k++ {
		picked = append(picked, all[which[k]])
	}
	return picked
}

// adoptLinks takes the links from an analysis of some of the words.
func (a *Analysis) adoptLinks(some *Analysis, words []int) {
	for concept, links := range some.compared.links {
		members := pick(words, some.wordsOf(concept))
		for i, x := range members {
			for j, y := range members[:i] {
				p, _ := a.pair(x, y)
				a.compared.links.set(p, links.at(i, j))
			}
		}
	}
}

// newAnalysis computes the probability that each pair is cognate, but makes no sets yet.
func (p *Prior) newAnalysis(ctx context.Context, t Task, morphemes bool) (*Analysis, error) {
	if err := CheckSize(t.Words); err != nil {
		return nil, err
	}
	t.Threshold = cmp.Or(t.Threshold, Threshold)
	if t.Known == nil {
		t.Known = make([]string, len(t.Words))
	}
	a := &Analysis{task: t, place: slices.Repeat([]int{-1}, len(t.Words))}
	var words []Word
	var known []string
	for i, w := range t.Words {
		if w.Comparable() {
			a.place[i], a.origin = len(words), append(a.origin, i)
			words, known = append(words, w), append(known, t.Known[i])
		}
	}
	l := newList(words, t.Threads)
	l.morphemes = morphemes
	var err error
	a.compared, err = p.link(ctx, l, known, t.Families)
	return a, err
}

func (a *Analysis) findSets() {
	t := a.task
	a.Sets = a.cluster(t.Threshold, func(links square, words []int) {
		part(links, func(i int) string { return a.givenFamily(words[i]) })
		links.constrain(func(i int) string { return t.Known[words[i]] })
	})
}

func (a *Analysis) family(word int) string { return a.Families[a.task.Words[word].Language] }

// word returns one of the task that was compared.
func (a *Analysis) word(i int) *word { return &a.compared.words[a.place[i]] }

func (a *Analysis) givenFamily(word int) string { return a.task.Families[a.task.Words[word].Language] }

// pair returns two words of the task, if they were compared.
func (a *Analysis) pair(first, second int) (pair, bool) {
	if a.place[first] < 0 || a.place[second] < 0 {
		return pair{}, false
	}
	p := pair{a.word(first), a.word(second)}
	return p, p.a.concept == p.b.concept && first != second
}

// Link returns the probability that two words of the task have one origin, by themselves
// and whatever their sets.
func (a *Analysis) Link(first, second int) float32 {
	if p, ok := a.pair(first, second); ok {
		return a.compared.links.at(p)
	}
	return 0
}

// part keeps items whose names differ from joining one cluster.
func part(s square, name func(item int) string) {
	for i := range s.Rows {
		for j := 0; j < i && name(i) != ""; j++ {
			if other := name(j); other != "" && other != name(i) {
				s.set(i, j, apart)
			}
		}
	}
}

// wordsOf returns the task's words for a concept, in the order of its squares.
func (a *Analysis) wordsOf(concept int) (words []int) {
	for _, i := range a.compared.concepts[concept] {
		words = append(words, a.origin[i])
	}
	return words
}

// cluster numbers the clusters of each concept's words, once adjust has had a
// copy of their links.
func (a *Analysis) cluster(threshold float64, adjust func(links square, words []int)) []int {
	first := make([]int, len(a.place))
	for i := range first {
		first[i] = i
	}
	for concept, links := range a.compared.links {
		links, words := links.clone(), a.wordsOf(concept)
		adjust(links, words)
		for i, j := range cut(averageLinkage(links), len(words), float32(threshold)) {
			first[words[i]] = words[j]
		}
	}
	return renumber(first, func(int) bool { return true })
}

// renumber counts the names from 1 in order of appearance, and gives 0 to those not kept.
func renumber(names []int, kept func(name int) bool) []int {
	numbers, all := map[int]int{}, make([]int, len(names))
	for i, name := range names {
		if numbers[name] == 0 && kept(name) {
			numbers[name] = len(numbers) + 1
		}
		all[i] = numbers[name]
	}
	return all
}

// Members lists the words of each number, from 1. Those numbered 0 are left out.
func Members(numbers []int) (members [][]int) {
	for i, n := range numbers {
		for len(members) < n {
			members = append(members, nil)
		}
		if n > 0 {
			members[n-1] = append(members[n-1], i)
		}
	}
	return members
}
