package data

import (
	"strings"
	"unicode"
	"unicode/utf8"
)

// homographNumbers takes the numbers from bank1 and computer¹, in a file that
// does not spell tones or sounds with digits.
type homographNumbers struct {
	file    File
	columns []Column

	surveyed, used bool
	seen           map[numberedWord]bool
}

type numberedWord struct {
	stem   string
	number int
}

// The digits from 0 to 9: plain, raised and lowered.
var digitSets = [...]string{"0123456789", "⁰¹²³⁴⁵⁶⁷⁸⁹", "₀₁₂₃₄₅₆₇₈₉"}

// cutNumber parts a word from one digit at its end, or a raised one at its
// start. The number is 0 if the word has none, or has other digits too.
func cutNumber(word string) numberedWord {
	digit, size := utf8.DecodeLastRuneInString(word)
	stem := word[:len(word)-size]
	if first, size := utf8.DecodeRuneInString(word); strings.ContainsRune(digitSets[1], first) {
		digit, stem = first, word[size:]
	}
	if !unicode.IsNumber(digit) {
		return numberedWord{stem: word}
	}
	for _, digits := range digitSets {
		if before, _, found := strings.Cut(digits, string(digit)); found && stem != "" && stem == trim(stem) && !strings.ContainsFunc(stem, unicode.IsNumber) {
			return numberedWord{stem, utf8.RuneCountInString(before)}
		}
	}
	return numberedWord{stem: word}
}

// counts reports whether a number is one of a series. A list may well have the
// second of two homographs alone.
func (h *homographNumbers) counts(w numberedWord) bool {
	return w.number == 1 || w.number == 2 || w.number > 2 && h.seen[numberedWord{w.stem, w.number - 1}]
}

func (h *homographNumbers) strip(word string) string {
	w := cutNumber(word)
	if w.number == 0 || h.file.verbatim {
		return word
	}
	if !h.surveyed {
		h.survey()
	}
	if h.used && h.counts(w) {
		return w.stem
	}
	return word
}

// survey reads the words again. Tones are on nearly every word, and digits that
// spell sounds stand anywhere in a word and form no series.
func (h *homographNumbers) survey() {
	const (
		maxWords = 100_000
		fewWords = 20 // a list may be this short and hold only homographs
		most     = 0.8
	)
	h.surveyed, h.seen = true, map[numberedWord]bool{}
	var marked []numberedWord // the words that have a digit
	words := 0
	for row, err := range h.file.OnWarning(nil).Rows(h.columns...) {
		if err != nil || words >= maxWords { // The first reading reports any error.
			break
		}
		for _, form := range appendForms(nil, row.Get("word")) {
			if words++; strings.ContainsFunc(form, unicode.IsNumber) && strings.ContainsFunc(form, unicode.IsLetter) && !strings.Contains(form, " ") {
				w := cutNumber(strings.Clone(form))
				marked, h.seen[w] = append(marked, w), true
			}
		}
	}
	serial, highest := 0, 0
	for _, w := range marked {
		if highest = max(highest, w.number); h.counts(w) {
			serial++
		}
	}
	tonal := float64(len(marked)) > most*float64(words) && (words > fewWords || highest > 2)
	h.used = !tonal && float64(serial) >= most*float64(len(marked))
}
