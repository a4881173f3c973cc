package cognate

import (
	"cmp"
	"context"
	"slices"
	"sync/atomic"

	"golang.org/x/sync/errgroup"

	"github.com/etymon-nlp/etymon/plugins/lib/intern"
)

// A list is a word list that is ready to be compared.
type list struct {
	inventory *inventory
	words     []word
	languages []language
	names     []string // of the languages
	concepts  [][]int  // the words of each
	morphemes bool     // its words are the morphemes of another list's
	threads   int
}

type word struct {
	weighed
	language, concept int32
	place             int // among the words for its concept
	synonyms          int // its language's words for the concept, itself included
	// symbols numbers each site within the language, at each grain.
	symbols [grains][]uint8
	profile wordProfile
}

type language struct {
	words    []int // in order of concept
	alphabet [grains]alphabet
}

// newList numbers languages and concepts by name, and orders words by their
// content, so that the order of the rows changes no answer.
func newList(words []Word, threads int) *list {
	l := &list{inventory: newInventory(), words: make([]word, len(words)), threads: max(threads, 1)}
	order := make([]int, len(words))
	var names []string
	for i, w := range words {
		order[i], names = i, append(names, w.Language)
	}
	slices.SortStableFunc(order, func(i, j int) int {
		a, b := words[i], words[j]
		return cmp.Or(cmp.Compare(a.Concept, b.Concept), cmp.Compare(a.Language, b.Language), slices.Compare(a.Segments, b.Segments))
	})
	slices.Sort(names)
	var languages, concepts intern.Table
	languages.AddAll(names)
	l.languages, l.names = make([]language, len(languages.Names)), languages.Names
	for _, i := range order {
		w := &l.words[i]
		w.form = l.inventory.form(words[i].Segments, false)
		w.language, w.concept = languages.Add(words[i].Language), concepts.Add(words[i].Concept)
		if int(w.concept) == len(l.concepts) {
			l.concepts = append(l.concepts, nil)
		}
		w.place = len(l.concepts[w.concept])
		l.concepts[w.concept] = append(l.concepts[w.concept], i)
		l.languages[w.language].words = append(l.languages[w.language].words, i)
	}
	for k := range l.languages {
		l.prepare(&l.languages[k])
	}
	return l
}

func (l *list) prepare(lang *language) {
	var forms []form
	var concepts []int32
	for rest := lang.words; len(rest) > 0; {
		synonyms := l.leading(rest)
		for _, i := range synonyms {
			l.words[i].synonyms = len(synonyms)
			forms, concepts = append(forms, l.words[i].form), append(concepts, l.words[i].concept)
		}
		rest = rest[len(synonyms):]
	}
	markAffixes(forms, concepts)
	for g := range grain(grains) {
		var symbols [][]uint8
		lang.alphabet[g], symbols = newAlphabet(forms, g)
		for k, i := range lang.words {
			l.words[i].symbols[g] = symbols[k]
		}
	}
}

// leading returns those of a language's words that share the concept of the first.
func (l *list) leading(words []int) []int {
	n := 1
	for n < len(words) && l.words[words[n]].concept == l.words[words[0]].concept {
		n++
	}
	return words[:n]
}

// A pair is two words for one concept.
type pair struct{ a, b *word }

// pairs appends those of two languages, or the synonyms of one, in order of concept.
func (l *list) pairs(all []pair, first, second int) []pair {
	x, y := l.languages[first].words, l.languages[second].words
	for len(x) > 0 && len(y) > 0 {
		these, those := l.leading(x), l.leading(y)
		order := cmp.Compare(l.words[x[0]].concept, l.words[y[0]].concept)
		if order <= 0 {
			x = x[len(these):]
		}
		if order >= 0 {
			y = y[len(those):]
		}
		if order != 0 {
			continue
		}
		for k, i := range these {
			if first == second {
				those = these[:k]
			}
			for _, j := range those {
				all = append(all, pair{&l.words[i], &l.words[j]})
			}
		}
	}
	return all
}

// A table has a number for each pair, in a square for each concept.
type table []square

func (l *list) newTable() table {
	t := make(table, len(l.concepts))
	for c, words := range l.concepts {
		t[c] = newSquare(len(words))
	}
	return t
}

func (t table) at(p pair) float32 { return t[p.a.concept].at(p.a.place, p.b.place) }

func (t table) set(p pair, x float32) { t[p.a.concept].set(p.a.place, p.b.place, x) }

// each does jobs 0 to n-1 side by side. Each thread calls start for a function
// that may keep its own scratch space.
func each(ctx context.Context, threads, n int, start func() func(job int)) error {
	var group errgroup.Group
	var next atomic.Int64
	for range min(max(threads, 1), n) {
		group.Go(func() error {
			do := start()
			for job := int(next.Add(1)) - 1; job < n && ctx.Err() == nil; job = int(next.Add(1)) - 1 {
				do(job)
			}
			return ctx.Err()
		})
	}
	return group.Wait()
}

// eachLanguagePair visits the pairs of every two languages, and of each with itself.
func (l *list) eachLanguagePair(ctx context.Context, start func() func(first, second int, pairs []pair)) error {
	n := len(l.languages)
	return each(ctx, l.threads, n, func() func(int) {
		var pairs []pair
		visit := start()
		return func(job int) {
			first := n - 1 - job // The long rows go first.
			for second := range first + 1 {
				pairs = l.pairs(pairs[:0], first, second)
				if len(pairs) > 0 {
					visit(first, second, pairs)
				}
			}
		}
	})
}
