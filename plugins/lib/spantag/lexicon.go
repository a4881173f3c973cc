package spantag

import (
	"iter"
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
// text by spelling. It is stored as it is searched, so that a tagger opens quickly.
type Lexicon struct {
	Source
	// Common and Names are sorted, and in lower case.
	Common []string `json:"common"`
	Names  []string `json:"names"`
	// Counts has how often each of Common and then of Names occurs, if the list says.
	Counts []int `json:"counts"`
	// Short and Long are character models of Common.
	Short *ngram.Model `json:"short"`
	Long  *ngram.Model `json:"long"`
}

// NewLexicon indexes words. Those with capitals are taken for names. Counts,
// which may be nil, are by the word in lower case.
func NewLexicon(source Source, words []string, counts map[string]int) *Lexicon {
	l := &Lexicon{Source: source}
	for _, word := range words {
		if small := strings.ToLower(word); small != word {
			l.Names = append(l.Names, small)
		} else {
			l.Common = append(l.Common, word)
		}
	}
	if len(l.Common) == 0 { // The list is all in capitals.
		l.Common, l.Names = l.Names, nil
	}
	slices.Sort(l.Common)
	slices.Sort(l.Names)
	l.Common, l.Names = slices.Compact(l.Common), slices.Compact(l.Names)
	if len(counts) > 0 {
		for _, word := range slices.Concat(l.Common, l.Names) {
			l.Counts = append(l.Counts, counts[word])
		}
	}
	spellings := make([][]int32, len(l.Common))
	for i, entry := range l.Common {
		spellings[i] = []rune(entry)
	}
	var training sync.WaitGroup
	training.Go(func() { l.Short = ngram.Train(spellings, ngram.Options{Order: 3}) })
	l.Long = ngram.Train(spellings, ngram.Options{Order: 5})
	training.Wait()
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
func (l *Lexicon) Has(word string) bool { return l.isCommon(strings.ToLower(word)) }

func (l *Lexicon) isCommon(word string) bool {
	_, found := slices.BinarySearch(l.Common, word)
	return found
}

// count returns 0 for a word that has none.
func (l *Lexicon) count(word string) int {
	if place, found := slices.BinarySearch(l.Common, word); found {
		return l.Counts[place]
	}
	if place, found := slices.BinarySearch(l.Names, word); found {
		return l.Counts[len(l.Common)+place]
	}
	return 0
}

// endings yields what follows a stem in each entry that adds few letters to it.
func (l *Lexicon) endings(stem string) iter.Seq[string] {
	return func(yield func(string) bool) {
		first, _ := slices.BinarySearch(l.Common, stem)
		for _, entry := range l.Common[first:] {
			ending, ok := strings.CutPrefix(entry, stem)
			if !ok || utf8.RuneCountInString(ending) <= entryEnding && !yield(ending) {
				return
			}
		}
	}
}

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
	Usage  usage `json:"usage"`
	Rarest int   `json:"rarest"` // the least of the counts
}

// model learns from some words of the language which endings are regular.
func (l *Lexicon) model(words []string) *lexiconModel {
	f := &lexiconModel{Lexicon: l, Usage: l.usage(words)}
	for _, count := range l.Counts {
		if count > 0 && (f.Rarest == 0 || count < f.Rarest) {
			f.Rarest = count
		}
	}
	return f
}

func (f *lexiconModel) isWhole() bool {
	return f != nil && f.Lexicon != nil && f.Short != nil && f.Long != nil && (len(f.Counts) == 0 || len(f.Counts) == len(f.Common)+len(f.Names))
}

// measure fits a word. Counted is whether it is among the words that the model was made with.
func (f *lexiconModel) measure(word string, counted bool) fit {
	letters := []rune(word)
	length, logProbability := float64(len(letters)+1), f.Long.LogProb(letters)
	compound, tail := f.parts(word)
	_, name := slices.BinarySearch(f.Names, word)
	return fit{
		entry: f.isCommon(word), name: name, inflection: f.inflection(word, counted),
		compound: compound, tail: tail, unmatched: f.unmatched(word),
		short: f.Short.LogProb(letters) / length, long: logProbability / length, whole: logProbability / math.Sqrt(length),
	}
}

// frequency is ln(1 + count / least count). Beside that in another lexicon, it
// tells whose word it is when both list it, as English and Spanish do "post".
func (f *lexiconModel) frequency(word string) float64 {
	return math.Log1p(float64(f.count(word)) / float64(max(f.Rarest, 1)))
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
	Explained map[[2]string]float64 `json:"explained"`
	Ending    map[string]float64    `json:"ending"`
}

// swaps visits each ending of a word with the ending that would make an entry of it.
func (l *Lexicon) swaps(word string, visit func(swap [2]string)) {
	for cut := range cuts(word, shortestStem, wordEnding) {
		for ending := range l.endings(word[:cut]) {
			// A swap that starts alike on both sides is a shorter one again.
			if cut < len(word) && (ending == "" || firstRune(ending) != firstRune(word[cut:])) {
				visit([2]string{word[cut:], ending})
			}
		}
	}
}

func (l *Lexicon) usage(words []string) usage {
	u := usage{map[[2]string]float64{}, map[string]float64{}}
	for _, word := range words {
		if !l.isCommon(word) {
			l.swaps(word, func(swap [2]string) { u.Explained[swap]++ })
			for cut := range cuts(word, shortestStem, wordEnding) {
				u.Ending[word[cut:]]++
			}
		}
	}
	return u
}

// inflection needs no grammar: the words themselves show which swaps are regular.
// A word counts itself, as those of training did, but no other new word.
func (f *lexiconModel) inflection(word string, counted bool) (best inflection) {
	itself := indicator(!counted && !f.isCommon(word))
	f.swaps(word, func(swap [2]string) {
		count := f.Usage.Explained[swap] + itself
		best.words = max(best.words, count)
		if share := count / (f.Usage.Ending[swap[0]] + itself + 10); share > best.share {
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
		if after := length - before; before > 0 && after >= 3 && l.isCommon(word[cut:]) {
			tail = max(tail, float64(after)/float64(length))
			if before >= 3 && l.isCommon(word[:cut]) {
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
	place, _ := slices.BinarySearch(l.Common, word)
	shared := 0
	for _, entry := range l.Common[max(place-1, 0):min(place+1, len(l.Common))] {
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
