package data

import (
	"strings"
	"unicode"
	"unicode/utf8"
)

// homographNumbers takes the numbers from bank1 and computer¹, in a file that
// does not spell tones or sounds with them. Each set of digits is judged alone,
// since a language that writes a sound as 7 may number its homographs as ¹ and ².
type homographNumbers struct {
	file    File
	columns []Column

	used [len(digitSets)]bool
	seen map[numberedWord]bool // nil until the file has been surveyed
}

type numberedWord struct {
	stem        string
	number, set int
}

// The digits from 0 to 9: plain, raised and lowered.
var digitSets = [...]string{"0123456789", "⁰¹²³⁴⁵⁶⁷⁸⁹", "₀₁₂₃₄₅₆₇₈₉"}

const plainDigits, raisedDigits = 0, 1

// cutNumber parts a word from one digit at its end, or a raised one at its start.
// The number is 0 if the word has none, has others of that set, or is a name
// such as Apollo 1.
func cutNumber(word string) numberedWord {
	digit, size := utf8.DecodeLastRuneInString(word)
	stem := word[:len(word)-size]
	if first, size := utf8.DecodeRuneInString(word); strings.ContainsRune(digitSets[raisedDigits], first) {
		digit, stem = first, word[size:]
	}
	if !unicode.IsNumber(digit) {
		return numberedWord{stem: word}
	}
	if !isCapitalised(stem) {
		stem = strings.TrimRight(stem, " _")
	}
	for set, digits := range digitSets {
		before, _, found := strings.Cut(digits, string(digit))
		if found && stem == trim(stem) && strings.ContainsFunc(stem, unicode.IsLetter) && !strings.ContainsAny(stem, digits) {
			return numberedWord{stem, utf8.RuneCountInString(before), set}
		}
	}
	return numberedWord{stem: word}
}

// counts reports whether a number is one of a series. A list may well have the
// second of two homographs alone.
func (h *homographNumbers) counts(w numberedWord) bool {
	return w.number == 1 || w.number == 2 || w.number > 2 && h.seen[numberedWord{w.stem, w.number - 1, w.set}]
}

func (h *homographNumbers) strip(word string) string {
	w := cutNumber(word)
	if w.number == 0 || h.file.verbatim {
		return word
	}
	if h.seen == nil {
		h.survey()
	}
	if h.used[w.set] && h.counts(w) {
		return w.stem
	}
	return word
}

// survey reads the words again, to see what each set of digits is used for.
func (h *homographNumbers) survey() {
	const maxWords = 100_000
	h.seen = map[numberedWord]bool{}
	var marked [len(digitSets)][]numberedWord // the words that have a digit of each set
	words := 0
	for row, err := range h.file.OnWarning(nil).Rows(h.columns...) {
		if err != nil || words >= maxWords { // The first reading reports any error.
			break
		}
		for _, form := range appendForms(nil, row.Get("word")) {
			words++
			if !strings.ContainsFunc(form, unicode.IsNumber) || !strings.ContainsFunc(form, unicode.IsLetter) {
				continue
			}
			w := cutNumber(strings.Clone(form))
			h.seen[w] = true
			for set, digits := range digitSets {
				switch {
				case w.number > 0 && w.set == set:
					marked[set] = append(marked[set], w)
				case strings.ContainsAny(form, digits) && !strings.Contains(form, " "):
					marked[set] = append(marked[set], numberedWord{})
				}
			}
		}
	}
	for set := range digitSets {
		h.used[set] = h.areHomographs(marked[set], words)
	}
}

// areHomographs judges the words that have a digit, of so many in all. Tones are
// on nearly every word. Digits that spell sounds stand anywhere in a word, form
// no series, and are commoner than the odd mp3 or H2O that any dictionary has.
func (h *homographNumbers) areHomographs(marked []numberedWord, words int) bool {
	const (
		fewWords = 20 // a list may be this short and hold only homographs
		most     = 0.8
		fewOdd   = 3
	)
	var serial, firsts, highest int
	for _, w := range marked {
		highest = max(highest, w.number)
		if h.counts(w) {
			serial++
		}
		if w.number == 1 {
			firsts++
		}
	}
	odd := len(marked) - serial
	if float64(len(marked)) > most*float64(words) && (words > fewWords || highest > 2 || odd > 0) {
		return false
	}
	return float64(serial) >= most*float64(len(marked)) || firsts > 0 && serial > 1 && odd <= min(serial+1, max(fewOdd, words/100))
}
