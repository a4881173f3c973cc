package spantag

import (
	"iter"
	"maps"
	"math"
	"slices"
	"strings"
	"sync"
	"unicode"
	"unicode/utf8"

	"github.com/etymon-nlp/etymon/plugins/lib/ngram"
)

// Source says whose words a lexicon has.
type Source struct {
	Language string `json:"language"` // its code, if that is known
	// Donor is set if a type of span names that language.
	Donor bool `json:"donor"`
}

// Lexicon is a word list of a donor or of the recipient, compared with the
// text by spelling.
type Lexicon struct {
	Source
	common, names map[string]bool // both in lower case
	sorted        []string        // the common words
	given         []string
	// counts has how often each word occurs, in lower case, if the list says.
	counts map[string]int
}

// NewLexicon indexes words. Those with capitals are taken for names. Counts,
// which may be nil, are by the word in lower case.
func NewLexicon(source Source, words []string, counts map[string]int) *Lexicon {
	l := &Lexicon{Source: source, given: words, counts: counts, common: make(map[string]bool, len(words)), names: map[string]bool{}}
	for _, word := range words {
		if small := strings.ToLower(word); small != word {
			l.names[small] = true
		} else if !l.common[word] {
			l.common[word], l.sorted = true, append(l.sorted, word)
		}
	}
	if len(l.sorted) == 0 { // The list is all in capitals.
		l.common, l.names = l.names, l.common
		for word := range l.common {
			l.sorted = append(l.sorted, word)
		}
	}
	slices.Sort(l.sorted)
	return l
}

// SharesScript reports whether a list can be compared with words by spelling:
// whether one in ten of its entries starts with a letter that the words use,
// other than in a stray word.
func SharesScript(list []string, words []Word) bool {
	uses := map[rune]int{}
	for _, w := range words {
		for _, letter := range w.Form {
			uses[unicode.ToLower(letter)]++
		}
	}
	shared := 0
	for _, entry := range list {
		if uses[unicode.ToLower(firstRune(entry))]*1000 > len(words) {
			shared++
		}
	}
	return shared*10 >= len(list)
}

// Has reports whether a word in any case is an entry other than a name.
func (l *Lexicon) Has(word string) bool { return l.common[strings.ToLower(word)] }

// A fit says how well a word fits a lexicon.
type fit struct {
	entry, name    bool
	inflection     inflection
	compound, tail float64 // see [Lexicon.parts]
	unmatched      int
	// The log probability for each letter under two character models, and under
	// the longer for the square root of their number.
	short, long, whole float64
}

func (f fit) values() []float64 {
	in := f.inflection
	return []float64{
		indicator(f.entry), indicator(f.name), in.words, in.share, in.stem * in.share, f.compound, f.tail,
		float64(min(f.unmatched, 6)), f.short, f.long, f.whole,
	}
}

// A lexiconModel measures words against a lexicon. Its words are all in lower case.
type lexiconModel struct {
	*Lexicon
	short, long *ngram.Model
	// endings has those that follow each start of an entry.
	endings map[string][]string
	usage   usage
	rarest  int // the least of the counts
}

// model learns from the entries, and from some words of the language which endings are regular.
func (l *Lexicon) model(words []string) *lexiconModel {
	spellings := make([][]int32, len(l.sorted))
	for i, entry := range l.sorted {
		spellings[i] = []rune(entry)
	}
	f := &lexiconModel{Lexicon: l, endings: make(map[string][]string, 2*len(l.sorted))}
	var training sync.WaitGroup
	training.Go(func() { f.short = ngram.Train(spellings, ngram.Options{Order: 3}) })
	training.Go(func() { f.long = ngram.Train(spellings, ngram.Options{Order: 5}) })
	for _, entry := range l.sorted {
		for cut := range cuts(entry, shortestStem, entryEnding) {
			f.endings[entry[:cut]] = append(f.endings[entry[:cut]], entry[cut:])
		}
	}
	f.usage = f.count(words)
	if len(l.counts) > 0 {
		f.rarest = slices.Min(slices.Collect(maps.Values(l.counts)))
	}
	training.Wait()
	return f
}

// measure fits a word. Counted is whether it is among the words that the model was made with.
func (f *lexiconModel) measure(word string, counted bool) fit {
	letters := []rune(word)
	length, logProbability := float64(len(letters)+1), f.long.LogProb(letters)
	compound, tail := f.parts(word)
	return fit{
		entry: f.common[word], name: f.names[word], inflection: f.inflection(word, counted),
		compound: compound, tail: tail, unmatched: f.unmatched(word),
		short: f.short.LogProb(letters) / length, long: logProbability / length, whole: logProbability / math.Sqrt(length),
	}
}

// frequency is ln(1 + count / least count). Beside that in another lexicon, it
// tells whose word it is when both list it, as English and Spanish do "post".
func (f *lexiconModel) frequency(word string) float64 {
	return math.Log1p(float64(f.counts[word]) / float64(max(f.rarest, 1)))
}

// An inflection says how regularly a word is an entry with another ending.
type inflection struct {
	words float64 // the log of how many words that swap of endings explains
	share float64 // the same, as a part of the words with that ending
	stem  float64 // the length of what the word and the entry share
}

// The lengths, in letters, within which a word may be an entry with another ending.
const shortestStem, entryEnding, wordEnding = 3, 2, 6

// usage counts the words that each swap of endings explains, and those that have each ending.
type usage struct {
	explained map[[2]string]float64
	ending    map[string]float64
}

// swaps visits each ending of a word with the ending that would make an entry of it.
func (f *lexiconModel) swaps(word string, visit func(swap [2]string)) {
	for cut := range cuts(word, shortestStem, wordEnding) {
		for _, ending := range f.endings[word[:cut]] {
			// A swap that starts alike on both sides is a shorter one again.
			if cut < len(word) && (ending == "" || firstRune(ending) != firstRune(word[cut:])) {
				visit([2]string{word[cut:], ending})
			}
		}
	}
}

func (f *lexiconModel) count(words []string) usage {
	u := usage{map[[2]string]float64{}, map[string]float64{}}
	for _, word := range words {
		if !f.common[word] {
			f.swaps(word, func(swap [2]string) { u.explained[swap]++ })
			for cut := range cuts(word, shortestStem, wordEnding) {
				u.ending[word[cut:]]++
			}
		}
	}
	return u
}

// inflection needs no grammar: the words themselves show which swaps are regular.
// A word counts itself, as those of training did, but no other new word.
func (f *lexiconModel) inflection(word string, counted bool) (best inflection) {
	itself := indicator(!counted && !f.common[word])
	f.swaps(word, func(swap [2]string) {
		count := f.usage.explained[swap] + itself
		best.words = max(best.words, count)
		if share := count / (f.usage.ending[swap[0]] + itself + 10); share > best.share {
			best.share, best.stem = share, float64(min(utf8.RuneCountInString(word[:len(word)-len(swap[0])]), 7))
		}
	})
	best.words = math.Log1p(best.words)
	return best
}

// cuts yields the offsets that leave at least stem letters before them, and at
// most ending after.
func cuts(word string, stem, ending int) iter.Seq[int] {
	return func(yield func(int) bool) {
		length := utf8.RuneCountInString(word)
		for cut, n := len(word), 0; n <= ending && length-n >= stem && yield(cut); n++ {
			_, size := utf8.DecodeLastRuneInString(word[:cut])
			cut -= size
		}
	}
}

// parts returns the length of the shorter half if the word is two entries, and
// the share of it that the longest entry at its end covers.
func (l *Lexicon) parts(word string) (compound, tail float64) {
	length, before := utf8.RuneCountInString(word), 0
	for cut := range word {
		if after := length - before; before > 0 && after >= 3 && l.common[word[cut:]] {
			tail = max(tail, float64(after)/float64(length))
			if before >= 3 && l.common[word[:cut]] {
				compound = max(compound, float64(min(before, after, 5)))
			}
		}
		before++
	}
	return compound, tail
}

// unmatched returns how many letters follow the longest start that the word
// shares with an entry.
func (l *Lexicon) unmatched(word string) int {
	place, _ := slices.BinarySearch(l.sorted, word)
	shared := 0
	for _, entry := range l.sorted[max(place-1, 0):min(place+1, len(l.sorted))] {
		for shared < len(word) && strings.HasPrefix(entry, word[:shared+1]) {
			shared++
		}
	}
	return utf8.RuneCountInString(word[shared:])
}

func firstRune(s string) rune {
	r, _ := utf8.DecodeRuneInString(s)
	return r
}
