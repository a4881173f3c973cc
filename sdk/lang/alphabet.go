package lang

import (
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"

	"github.com/etymon-nlp/etymon/sdk/data"
	"github.com/etymon-nlp/etymon/sdk/lang/rewrite"
)

// letter is a row of the letter table: a character, or several read together.
type letter struct {
	spelling string
	sounds   []string
	roman    string
}

type alphabet struct {
	file string
	// byFirst holds the letters that start with a character, the longest first.
	byFirst map[rune][]letter
	// guess, if set, reads a character that the table lacks.
	guess func(r rune) *letter
}

func (a *alphabet) add(l letter) bool {
	first, _ := utf8.DecodeRuneInString(l.spelling)
	letters := a.byFirst[first]
	if slices.ContainsFunc(letters, func(o letter) bool { return o.spelling == l.spelling }) {
		return false
	}
	letters = append(letters, l)
	slices.SortStableFunc(letters, func(a, b letter) int { return len(b.spelling) - len(a.spelling) })
	a.byFirst[first] = letters
	return true
}

// replace adds a letter in place of any of the same spelling.
func (a *alphabet) replace(l letter) {
	first, _ := utf8.DecodeRuneInString(l.spelling)
	a.byFirst[first] = slices.DeleteFunc(a.byFirst[first], func(old letter) bool { return old.spelling == l.spelling })
	a.add(l)
}

// next returns the longest letter that starts text, or nil.
func (a *alphabet) next(text string) *letter {
	first, _ := utf8.DecodeRuneInString(text)
	letters := a.byFirst[first]
	for i := range letters {
		if strings.HasPrefix(text, letters[i].spelling) {
			return &letters[i]
		}
	}
	if a.guess != nil {
		return a.guess(first)
	}
	return nil
}

// spell looks up the letters of a word, and appends their sounds to sounds.
// Unknown characters have no sound, and stay as they are in the romanisation.
func (a *alphabet) spell(word string, sounds []string) (_ []string, roman string, unknown []rune) {
	latin := make([]byte, 0, 64)
	word = a.splitSyllables(word)
	for rest := word; rest != ""; {
		r, size := utf8.DecodeRuneInString(rest)
		strayMark := len(rest) == len(word) && unicode.IsMark(r)
		if l := a.next(rest); l != nil && !strayMark {
			sounds, latin, size = append(sounds, l.sounds...), append(latin, l.roman...), len(l.spelling)
		} else {
			unknown, latin = append(unknown, r), append(latin, rest[:size]...)
		}
		rest = rest[size:]
	}
	return sounds, string(latin), unknown
}

// splitSyllables takes Hangul apart into its letters, if the table lists those.
func (a *alphabet) splitSyllables(word string) string {
	const jamoA = '\u1161'
	isSyllable := func(r rune) bool { return '가' <= r && r <= '힣' }
	if !strings.ContainsFunc(word, isSyllable) || a.byFirst[jamoA] == nil {
		return word
	}
	return norm.NFD.String(word)
}

// sounded reports whether r is a letter by itself, with a sound.
func (p *Pack) sounded(r rune) bool {
	return slices.ContainsFunc(p.alphabet.byFirst[r], func(l letter) bool {
		return l.spelling == string(r) && slices.ContainsFunc(l.sounds, p.notation.isSounded)
	})
}

func (l *loader) loadLetters() (err error) {
	l.alphabet.byFirst = map[rune][]letter{}
	l.alphabet.file, err = l.table("letters", []string{"letter", "sound", "roman"}, l.addLetter)
	if err != nil {
		return err
	}
	if len(l.alphabet.byFirst) == 0 {
		return errors.New("letters.tsv is missing or empty; a pack needs a table of each letter and its sound")
	}
	if len(l.scripts) == 0 {
		l.addScript(l.alphabet.mainScript())
	}
	l.alphabet.add(letter{" ", []string{wordBreak}, " "})
	l.alphabet.add(letter{"-", []string{wordBreak}, "-"})
	l.alphabet.add(letter{"'", nil, "'"})
	return nil
}

func (l *loader) addLetter(row data.Row) error {
	cell, err := rewrite.Unescape(row.Get("letter"))
	if err != nil {
		return err
	}
	if row.Get("sound") == "" {
		return fmt.Errorf("%s has no sound; write 0 if it is silent", cell)
	}
	sounds, err := l.notation.cell(row.Get("sound"))
	if err != nil {
		return err
	}
	// A table copied from a grammar has "А а" in one cell.
	for _, spelling := range slices.Compact(strings.Fields(l.lower(compose(strings.Map(plainPunctuation, cell))))) {
		roman := row.Get("roman")
		first, _ := utf8.DecodeRuneInString(spelling)
		switch {
		case roman == nothing:
			roman = ""
		case roman != "":
		case unicode.Is(unicode.Latin, first):
			roman = spelling
		default:
			for _, likeliest := range slices.Concat(l.notation.expand(sounds), [][]string{nil})[0] {
				roman += likeliest
			}
		}
		if !l.alphabet.add(letter{spelling, sounds, roman}) {
			return fmt.Errorf("%s is listed twice; a letter with two sounds takes a choice such as k|q, or a rule in sounds.rules", spelling)
		}
	}
	return nil
}

// mainScript names the script that most of the letters belong to.
func (a *alphabet) mainScript() string {
	best, most := "Common", 0
	for _, name := range slices.Sorted(maps.Keys(unicode.Scripts)) {
		table, n := unicode.Scripts[name], 0
		for r := range a.byFirst {
			if unicode.Is(table, r) {
				n++
			}
		}
		if n > most {
			best, most = name, n
		}
	}
	return best
}
