package text

import (
	"maps"
	"slices"
	"strings"
	"unicode"

	"github.com/etymon-nlp/etymon/sdk/data"
	"github.com/etymon-nlp/etymon/sdk/lang"
)

// WordList counts the words by which text without spaces is cut. It passes over those of other scripts.
type WordList map[string]int

// Add counts a word at least once.
func (l WordList) Add(word string, count int) {
	if lang.HasUnspacedScript(word) && IsWord(word) {
		l[word] += max(count, 1)
	}
}

// AddLexicons adds each entry with its count.
func (l WordList) AddLexicons(lexicons []data.Lexicon) error {
	for _, lexicon := range lexicons {
		for entry, err := range lexicon.All() {
			if err != nil {
				return err
			}
			l.Add(entry.Word, entry.Count)
		}
	}
	return nil
}

// Write sorts the words. The file serves [NewTokeniser] as a lexicon; see [Lexicons].
func (l WordList) Write(to data.Words) error {
	words := make([]data.Word, 0, len(l))
	for _, word := range slices.Sorted(maps.Keys(l)) {
		words = append(words, data.Word{Word: word, Count: l[word]})
	}
	return to.Write(words)
}

// Lexicons returns a written [WordList] for [NewTokeniser], or nothing if it has no words.
func Lexicons(list data.Words, hasWords bool) []data.Lexicon {
	if !hasWords {
		return nil
	}
	return []data.Lexicon{{File: list.File}}
}

// UncutAdvice says what to do about a text that is [Tokeniser.Uncut].
const UncutAdvice = "much of the text has no spaces between its words, and no list of words to cut it by or too short a one, so phrases pass for words; " +
	"name its own language among the donors too, if `etymon lexicons` lists it, or give your own list, as in --var lexicons.CODE=FILE"

// Uncut reports whether much of the text so far needs a word list that the tokeniser lacks.
// A text whose writer has parted its words, as with zero-width spaces, needs none.
func (t *Tokeniser) Uncut() bool {
	const oneIn = 4 // letters; long words and names make up fewer
	letters, uncut := 0, 0
	for _, word := range t.Words {
		n := countLetters(word.Normal) * word.Count
		letters += n
		switch {
		case t.known != nil:
			if t.known.Counts[word.Normal] == 0 && IsLongRun(word.Normal) {
				uncut += n
			}
		case n > word.Count && hasHan(word.Normal): // Only the writer can have joined those, and so has parted the rest.
			uncut -= n
		case MayBePhrase(word.Normal):
			uncut += n
		}
	}
	return oneIn*uncut > letters
}

// MayBePhrase reports whether a token that was cut with no list shows the need for one:
// it is a long run, or a Chinese character, since those then all stand alone.
func MayBePhrase(token string) bool { return IsLongRun(token) || hasHan(token) }

func hasHan(token string) bool {
	return strings.ContainsFunc(token, func(r rune) bool { return unicode.Is(unicode.Han, r) })
}

// IsLongRun reports whether a token without spaces is longer than most words are.
func IsLongRun(token string) bool {
	const longWord = 8 // letters, without vowel signs and tone marks
	return lang.HasUnspacedScript(token) && countLetters(token) > longWord
}

func countLetters(word string) (n int) {
	for _, r := range word {
		if unicode.IsLetter(r) {
			n++
		}
	}
	return n
}
