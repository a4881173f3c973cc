package translit

import (
	"cmp"
	"context"
	"math"
	"slices"
	"strings"
	"sync/atomic"
	"unicode"
	"unicode/utf8"

	"golang.org/x/sync/errgroup"
	"golang.org/x/text/unicode/norm"

	"github.com/etymon-nlp/etymon/plugins/lib/align"
	"github.com/etymon-nlp/etymon/plugins/lib/loglinear"
)

// Candidate is one conversion of a word.
type Candidate struct {
	Target string
	// Probability is among the candidates that the search found.
	Probability float64
}

// Result is what became of a word.
type Result struct {
	// Candidates is never empty, and has the best first.
	Candidates []Candidate
	// Unseen holds the word's symbols that the model does not know. Each was read
	// as its plain letter or one of like sound, or else kept.
	Unseen []string
	// Kept is set when the model could convert nothing of the word.
	Kept bool
}

// Convert returns up to n candidates for each word. progress may be nil.
func (m *Model) Convert(ctx context.Context, words []string, n, threads int, progress func(done int)) ([]Result, error) {
	results := make([]Result, len(words))
	var group errgroup.Group
	var next atomic.Int64
	newConverter := m.converters()
	for range max(1, threads) {
		group.Go(func() error {
			convert := newConverter()
			for i := int(next.Add(1)); i <= len(words) && ctx.Err() == nil; i = int(next.Add(1)) {
				results[i-1] = m.convert(convert, words[i-1], n)
				if progress != nil {
					progress(i)
				}
			}
			return ctx.Err()
		})
	}
	return results, group.Wait()
}

// Converter returns a function that gives up to n candidates for one word. It is for one goroutine.
func (m *Model) Converter() func(word string, n int) Result {
	convert := m.converters()()
	return func(word string, n int) Result { return m.convert(convert, word, n) }
}

// partial is the conversion of the start of a word.
type partial struct {
	symbols []string
	score   float64
}

// convert cuts the word at the symbols that must be kept, and converts each stretch.
func (m *Model) convert(convert converter, given string, n int) Result {
	spelling := m.stored.Spelling
	clean := Clean(given)
	_, pattern := spelling.Fold(spelling.Source, clean)
	result, partials := Result{Kept: true}, []partial{{}}
	var stretch []int32
	flush := func() {
		for piece := range slices.Chunk(stretch, align.MaxMonotone) {
			endings := m.convertWholly(convert, piece, n)
			switch {
			case len(endings) > 0:
				result.Kept = false
			case m.stored.StandIns != nil: // The letters would be out of place in a target.
				continue
			default:
				endings = []partial{{symbols: m.alphabet.Spell(piece)}}
			}
			partials = extend(partials, endings, n)
		}
		stretch = stretch[:0]
	}
	for _, symbol := range spelling.split(spelling.Source, clean) {
		read, ok := m.known(symbol)
		if !ok {
			result.Unseen = append(result.Unseen, symbol)
			read, ok = m.approximate(symbol)
		}
		stretch = append(stretch, read...)
		if !ok {
			flush()
			partials = extend(partials, []partial{{symbols: []string{symbol}}}, n)
		}
	}
	flush()
	if result.Kept {
		result.Candidates = []Candidate{{given, 1}}
		return result
	}
	for _, p := range partials {
		target := spelling.recase(spelling.Target.Join(p.symbols), clean, pattern)
		if spelling.Syllables {
			target = carryVowels(target)
		}
		if m.stored.Mends && !strings.HasPrefix(clean, "-") { // A suffix may start with a sign.
			target = cmp.Or(mend(target), target)
		}
		if !slices.ContainsFunc(result.Candidates, func(c Candidate) bool { return c.Target == target }) {
			result.Candidates = append(result.Candidates, Candidate{target, math.Exp(p.score)})
		}
	}
	return result
}

// known returns the numbers of symbols, if the model can convert them all.
func (m *Model) known(symbols ...string) ([]int32, bool) {
	ids := m.alphabet.FindAll(symbols)
	if ids == nil || slices.ContainsFunc(ids, func(id int32) bool { return !m.stored.Known[id] }) {
		return nil, false
	}
	return ids, true
}

// apostrophes are typed for one another.
var apostrophes = []string{"'", "’", "ʼ", "ʻ", "ʹ", "׳"}

// apostrophe returns the first of those that the model can convert.
func (m *Model) apostrophe() ([]int32, bool) {
	for _, symbol := range apostrophes {
		if ids, ok := m.known(symbol); ok {
			return ids, true
		}
	}
	return nil, false
}

// ReadsApostrophe reports whether the sources that the model learned from have one.
func (m *Model) ReadsApostrophe() bool {
	_, ok := m.apostrophe()
	return ok
}

// approximate reads an unseen letter as the plain one or else by its sound, an apostrophe
// as the kind that it knows, and a silent mark as nothing.
func (m *Model) approximate(symbol string) ([]int32, bool) {
	if slices.Contains(apostrophes, symbol) {
		return m.apostrophe()
	}
	if m.stored.Copies || !strings.ContainsFunc(symbol, func(r rune) bool { return unicode.IsLetter(r) || unicode.IsMark(r) }) {
		return nil, false
	}
	source := m.stored.Spelling.Source
	// A presentation form keeps its marks if it can: ﺋ is ئ, not ي.
	if ids, ok := m.known(source.Split(norm.NFKC.String(symbol))...); ok {
		return ids, true
	}
	ids, ok := m.known(source.Split(strings.ReplaceAll(plain(symbol), "ς", "σ"))...)
	if standIn := m.stored.StandIns[symbol]; len(ids) == 0 && standIn != "" {
		return m.known(source.Split(standIn)...)
	}
	return ids, ok
}

// endings returns the distinct targets that are not empty, with log probabilities.
func (m *Model) endings(candidates []scored) []partial {
	sortByScore(candidates, func(c scored) float64 { return c.score })
	if slices.ContainsFunc(candidates, m.wellFormed) {
		candidates = slices.DeleteFunc(candidates, func(c scored) bool { return !m.wellFormed(c) })
	}
	var distinct []scored
	var scores []float64
	for _, c := range candidates {
		if !m.isBlank(c.target) && !slices.ContainsFunc(distinct, func(d scored) bool { return slices.Equal(d.target, c.target) }) {
			distinct, scores = append(distinct, c), append(scores, c.score)
		}
	}
	if len(distinct) == 0 {
		return nil
	}
	logSum := loglinear.Softmax(scores)
	endings := make([]partial, len(distinct))
	for i, c := range distinct {
		endings[i] = partial{m.alphabet.Spell(c.target), c.score - logSum}
	}
	return endings
}

// isBlank reports whether a target has nothing that could be written by itself.
func (m *Model) isBlank(target []int32) bool {
	return len(target) == 0 || len(target) == 1 && m.stored.Mends && mend(m.alphabet.Names[target[0]]) == ""
}

// wellFormed reports whether a target is not empty, starts with no mark, and leaves no
// letter of Hangul outside a syllable.
func (m *Model) wellFormed(c scored) bool {
	if len(c.target) == 0 {
		return false
	}
	if first, _ := utf8.DecodeRuneInString(m.alphabet.Names[c.target[0]]); unicode.IsMark(first) && !isVowelMark(first) {
		return false
	}
	isJamo := func(r rune) bool { return r >= '\u1100' && r <= '\u11FF' }
	return !m.stored.Spelling.Decomposed || !strings.ContainsFunc(m.stored.Spelling.Target.Join(m.alphabet.Spell(c.target)), isJamo)
}

// extend returns the n best ways to follow a start by an ending. Both are sorted.
func extend(starts, endings []partial, n int) []partial {
	var joined []partial
	for i, start := range starts {
		for _, ending := range endings[:min(len(endings), n/(i+1))] {
			joined = append(joined, partial{slices.Concat(start.symbols, ending.symbols), start.score + ending.score})
		}
	}
	sortByScore(joined, func(p partial) float64 { return p.score })
	return joined[:min(len(joined), n)]
}

// sortByScore puts the highest first, and keeps the order of equals.
func sortByScore[T any](items []T, score func(T) float64) {
	slices.SortStableFunc(items, func(a, b T) int { return cmp.Compare(score(b), score(a)) })
}
