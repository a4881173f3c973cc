// Package match finds the words of one donor that may be the etymons of a list's
// words, and learns from them how that donor's sounds are taken over. It needs no labels.
package match

import (
	"cmp"
	"slices"
	"strings"
	"sync"
	"unicode"

	"github.com/cespare/xxhash/v2"

	"github.com/etymon-nlp/etymon/plugins/lib/loan/channel"
	"github.com/etymon-nlp/etymon/plugins/lib/loan/crossfit"
	"github.com/etymon-nlp/etymon/plugins/lib/loan/meaning"
)

// Words are compared in two media, since loans come by ear or from print. The
// second serves only where both languages use the same letters.
const (
	Speech = iota
	Print
	Media
)

// A Word is a word of the recipient. Homographs are words with different glosses.
type Word struct {
	// Spelling is normalised, so that one word has one.
	Spelling string
	// Sounds holds its IPA segments, of which there must be some.
	Sounds []string
	// Gloss is all that is known of its meaning, and Sense the part that the list itself gives.
	Gloss, Sense string
	// Count is its frequency in a corpus, or 0.
	Count int
	// Name is set if it always has a capital there.
	Name bool
	// Traits are whatever else is known of it, such as the endings that it takes.
	// Only labels can show what they are worth.
	Traits []string
}

// isLogographic reports whether the spelling shows the meaning, so that a donor's word with that spelling has it too.
func (w Word) isLogographic() bool {
	return strings.ContainsFunc(w.Spelling, func(r rune) bool { return unicode.Is(unicode.Han, r) })
}

// A Recipient is what is usual in the borrowing language, in each medium.
type Recipient [Media]*channel.Recipient

// A List is words of the recipient, ready to be judged.
type List struct {
	Words []Word
	// Background holds further words of the language, which are not judged.
	Background []Word
	Recipient  Recipient
	// Alone is set when a saved model judges the words, so that none may bear on another.
	Alone bool

	Forms    [Media][]channel.Word
	Meanings []meaning.Meaning

	shuffle  sync.Once
	shuffled []int
}

// maxUsual is the most words that the language at large is learned from. The
// rarest of a large corpus are mostly names and slips.
const maxUsual = 30_000

// NewList learns what is usual from the words, and from the background: further
// words of the language, the commonest first.
func NewList(words, background []Word) *List {
	var segments [Media][][]string
	var folds []int
	seen, broadener := map[string]bool{}, new(channel.Broadener)
	for _, w := range slices.Concat(background[:min(len(background), maxUsual)], words) {
		if seen[w.Spelling] {
			continue
		}
		seen[w.Spelling], folds = true, append(folds, crossfit.Fold(w.Spelling))
		for medium, form := range w.segments(broadener) {
			segments[medium] = append(segments[medium], form)
		}
	}
	l := &List{Words: words, Background: background}
	for medium := range Media {
		l.Recipient[medium] = channel.NewRecipient(segments[medium], folds)
	}
	l.read()
	return l
}

// List returns new words as a saved model sees them.
func (r Recipient) List(words []Word) *List {
	l := &List{Words: words, Recipient: r, Alone: true}
	l.read()
	return l
}

func (w Word) segments(b *channel.Broadener) [Media][]string {
	return [Media][]string{Speech: b.Broad(nil, w.Sounds), Print: channel.Letters(nil, w.Spelling)}
}

func (l *List) read() {
	form := l.former()
	l.Meanings = make([]meaning.Meaning, len(l.Words))
	for i, w := range l.Words {
		for medium, f := range form(w) {
			l.Forms[medium] = append(l.Forms[medium], f)
		}
		if w.Gloss != "" {
			l.Meanings[i] = meaning.English().Meaning(w.Gloss)
		}
	}
}

// former returns a function that gives a word's form in each medium.
func (l *List) former() func(Word) [Media]channel.Word {
	broadener := new(channel.Broadener)
	code := [Media]func([]string) channel.Coded{l.Recipient[Speech].Alphabet.Coder(), l.Recipient[Print].Alphabet.Coder()}
	return func(w Word) (forms [Media]channel.Word) {
		fold := crossfit.All
		if !l.Alone {
			fold = crossfit.Fold(w.Spelling)
		}
		for medium, segments := range w.segments(broadener) {
			forms[medium] = l.Recipient[medium].Word(code[medium](segments), fold)
		}
		return forms
	}
}

// Fold returns that of a word.
func (l *List) Fold(word int) int { return l.Forms[Speech][word].Fold }

// All returns the place of every word.
func (l *List) All() []int {
	words := make([]int, len(l.Words))
	for i := range words {
		words[i] = i
	}
	return words
}

// Shuffled returns the place of every word, in an order that is random but does not depend on theirs.
func (l *List) Shuffled() []int {
	l.shuffle.Do(func() {
		keys := make([]uint64, len(l.Words))
		for i, w := range l.Words {
			keys[i] = xxhash.Sum64String(w.Spelling + "\t" + w.Gloss)
		}
		l.shuffled = l.All()
		slices.SortStableFunc(l.shuffled, func(a, b int) int { return cmp.Compare(keys[a], keys[b]) })
	})
	return slices.Clone(l.shuffled)
}

// Sample returns the places of at most n words: the commonest, and of equals a random choice.
func (l *List) Sample(n int) []int {
	places := l.Shuffled()
	slices.SortStableFunc(places, func(a, b int) int { return cmp.Compare(l.Words[b].Count, l.Words[a].Count) })
	return places[:min(len(places), n)]
}
