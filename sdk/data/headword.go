package data

import (
	"fmt"
	"iter"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"
)

// IsPlaceholder reports whether a cell stands for no value: it is empty, a dash,
// a question mark, N/A, or a spreadsheet's error.
func IsPlaceholder(cell string) bool {
	return isSpreadsheetError(cell) || strings.EqualFold(cell, "N/A") || isSigns(cell)
}

// isSigns reports whether a cell has nothing but dashes, question marks and spaces.
func isSigns(cell string) bool {
	return !strings.ContainsFunc(cell, func(r rune) bool {
		return r != '?' && r != ' ' && (r < utf8.RuneSelf && r != '-' || !unicode.Is(unicode.Dash, r))
	})
}

// isSpreadsheetError knows #N/A, #NAME? and #DIV/0! in any language of the program,
// and LibreOffice's Err:502.
func isSpreadsheetError(cell string) bool {
	if number, marked := strings.CutPrefix(cell, "Err:"); marked {
		return isDigits(number)
	}
	name, marked := strings.CutPrefix(cell, "#")
	return marked && name == strings.ToUpper(name) && (strings.ContainsAny(name, "/?!") || name == "NV")
}

func unlessPlaceholder(cell string) string {
	if IsPlaceholder(cell) {
		return ""
	}
	return cell
}

// Verbatim returns the file with its words to be read just as they are written,
// and not as a dictionary's headwords. The SDK asks this for a stage's output.
func (f File) Verbatim() File {
	f.verbatim = true
	return f
}

// leftOut counts the rows that have a placeholder where they need a word.
type leftOut struct {
	rows, line int
	cell       string // of the first
}

// takes reports whether one of a row's cells is a placeholder, other than a blank.
func (l *leftOut) takes(row Row, names ...string) bool {
	for _, name := range names {
		if cell := row.Get(name); cell != "" && IsPlaceholder(cell) {
			l.rows++
			if l.rows == 1 {
				l.line, l.cell = row.Line, cell
			}
			return true
		}
	}
	return false
}

func (l *leftOut) warn(f File) {
	if l.rows > 0 {
		f.warn(fmt.Sprintf("has a placeholder for a word, such as %.20q on line %d; rows left out: %d", l.cell, l.line, l.rows))
	}
}

// parseHeadwords is [parseRows] for a table of words. It calls parse for each
// form in a row's word, and says whether that is the first.
func parseHeadwords[T any](f File, columns []Column, parse func(row Row, word string, first bool) (T, error)) iter.Seq2[T, error] {
	return sequence(func(yield func(T) bool) error {
		var left leftOut
		var forms []string
		for row, err := range f.Rows(columns...) {
			if err != nil {
				return err
			}
			word, err := row.Word("word")
			switch {
			case err != nil:
				return err
			case f.verbatim && !isSpreadsheetError(word):
				forms = append(forms[:0], word)
			case f.signs && isSigns(word), left.takes(row, "word"):
				continue
			default:
				forms = appendForms(forms[:0], word)
			}
			for i, form := range forms {
				form = row.table.numbers.strip(form)
				if v, err := parse(row, form, i == 0); err != nil || !yield(v) {
					return err
				}
			}
		}
		left.warn(f)
		return nil
	})
}

// Headword returns the first form in a cell that is written as a dictionary
// prints it, such as "bank (n.)", or "" for a placeholder. In a file's column
// "word", the number of a homograph is dropped too.
func (r Row) Headword(name string) string {
	form := r.table.file.firstForm(r.Get(name))
	if name == wordColumn.Name && r.table.file.Given() {
		return r.table.numbers.strip(form)
	}
	return form
}

// firstForm returns the first form in a headword, or "" for a placeholder.
func (f File) firstForm(headword string) string {
	headword = unlessPlaceholder(headword)
	if f.verbatim || headword == "" {
		return headword
	}
	return appendForms(nil, headword)[0]
}

// appendForms adds the forms in a headword as a dictionary prints it: school
// for "school (n.)" or "school/SM", and two for "doctor, physician".
func appendForms(forms []string, headword string) []string {
	if !strings.ContainsFunc(headword, func(r rune) bool { return !unicode.IsLetter(r) }) {
		return append(forms, headword)
	}
	bare, _ := cutRemarks(headword)
	if !strings.ContainsFunc(bare, unicode.IsLetter) {
		bare = headword
	}
	if word, flags, cut := strings.Cut(bare, "/"); cut && areAffixFlags(flags) && strings.ToUpper(word) != word {
		bare = word
	}
	parts := cellParts(bare, nil)
	found := formsAmong(parts)
	if found == nil || len(parts) > 1 && !areAlternatives(parts) {
		return append(forms, bare)
	}
	return append(forms, found...)
}

// areAlternatives tells a list of forms from a name such as "Smith, John", a
// proverb, or "well, well".
func areAlternatives(parts []string) bool {
	const maxWords, maxHan = 2, 2 // in a form, and not in a clause
	for _, part := range parts {
		first, _ := utf8.DecodeRuneInString(part)
		clause := strings.Count(part, " ") >= maxWords || unicode.Is(unicode.Han, first) && countLetters(part) > maxHan
		if clause || first != '-' && !strings.ContainsFunc(part, unicode.IsLetter) {
			return false
		}
	}
	return parts[0] != parts[1] && slices.ContainsFunc(parts, func(part string) bool { return !isCapitalised(part) })
}

func isCapitalised(word string) bool {
	first, _ := utf8.DecodeRuneInString(word)
	return unicode.IsUpper(first)
}

// areAffixFlags tells hunspell's flags from a second form, outside a file that is known to be hunspell's.
func areAffixFlags(text string) bool {
	first, size := utf8.DecodeRuneInString(text)
	name := unicode.IsUpper(first) && len(text) > 3 && text[size:] == strings.ToLower(text[size:])
	return !name && !strings.Contains(text, " ") && strings.ContainsFunc(text, func(r rune) bool { return unicode.IsUpper(r) || unicode.IsDigit(r) })
}
