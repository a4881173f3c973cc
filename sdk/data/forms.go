package data

import (
	"cmp"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"
)

// Forms returns the distinct forms in a cell, without what is said about them:
// "mtu (rare), pl. watu; mja" has mtu and mja. A cell with no form is its own.
//
// Commas, semicolons, line breaks and numbering part forms, and so do the signs in also. Otherwise a slash
// or a tilde does only between spaces, since it may be a letter, as in Iraqw. Optional
// sounds are kept, but not an ending: (n)dugu is ndugu, and book(s) is book.
func Forms(cell string, also ...rune) []string {
	if forms := formsAmong(cellParts(withoutNumbers(cell), also)); forms != nil {
		return forms
	}
	return []string{cell}
}

// formsAmong leaves out repeats, placeholders, and what is about the first part, as are "pl. watu" and "-es".
func formsAmong(parts []string) (forms []string) {
	seen := map[string]bool{}
	for _, part := range parts {
		about := forms != nil && (isAbbreviated(part) || part[0] == '-' && forms[0][0] != '-')
		if forms != nil && !strings.HasSuffix(forms[0], ".") { // The full stop ends the list.
			part = strings.TrimSuffix(part, ".")
		}
		if class, form, cut := strings.Cut(part, " "); cut && slices.Contains(wordClasses[:], class) { // "sg. mtu"
			part = form
		}
		if !about && !seen[part] && !IsPlaceholder(part) {
			forms, seen[part] = append(forms, part), true
		}
	}
	return forms
}

// isAbbreviated tells "pl. watu", "D.C." and "obs." from the end of "go, went.".
func isAbbreviated(part string) bool {
	word, stopped := strings.CutSuffix(part, ".")
	if strings.Contains(word, ". ") {
		return true
	}
	const mostInitials = 2
	part = strings.ToLower(part)
	return stopped && (countLetters(word) <= mostInitials || strings.Contains(word, ".") ||
		slices.Contains(wordClasses[:], part) || slices.Contains(usageLabels[:], part))
}

// cellParts cuts a cell at its separators, and drops remarks and word classes. No part is empty.
func cellParts(cell string, also []rune) []string {
	var bare, bracketed []string
	for _, part := range cutOutsideBrackets(cell, also) {
		rest, first := cutRemarks(part)
		if rest != "" {
			bare = append(bare, withoutWordClass(rest))
		}
		if first != "" {
			bracketed = append(bracketed, first)
		}
	}
	if bare == nil { // The brackets are those of a transcription: [hant], [hent].
		return bracketed
	}
	return bare
}

func cutOutsideBrackets(cell string, also []rune) (parts []string) {
	depth, start := 0, 0
	for at, r := range cell {
		separates := r == '\n' || partsSenses(r) || slices.Contains(also, r)
		if (r == '/' || r == '~') && !slices.Contains(also, r) {
			separates = strings.HasSuffix(cell[:at], " ") && strings.HasPrefix(cell[at+1:], " ")
		}
		switch {
		case strings.ContainsRune(opening, r):
			depth++
		case strings.ContainsRune(closing, r):
			depth = max(0, depth-1)
		case separates && depth == 0:
			parts, start = append(parts, cell[start:at]), at+utf8.RuneLen(r)
		}
	}
	return append(parts, cell[start:])
}

// cutRemarks returns a part without its remarks, and the first of them. Brackets hold one unless
// they have only letters and the word goes on: at its end, as in bank(n), sounds cannot be told from a remark.
func cutRemarks(part string) (rest, first string) {
	var kept strings.Builder
	for {
		from := strings.IndexAny(part, opening)
		if from < 0 {
			return oneSpace(kept.String() + part), first
		}
		to := from + bracketLength(part[from:])
		group, spelt := part[from:to], ""
		switch sounds := strings.Trim(group, "()[]"); {
		case !strings.ContainsAny(group, closing+" ") && from > 0 && part[from-1] != ' ': // a letter of a legacy font
			spelt = group
		case strings.TrimFunc(sounds, isSpelling) == "" && strings.IndexFunc(strings.TrimPrefix(part[to:], "-"), isSpelling) == 0:
			spelt = sounds
		default:
			first = cmp.Or(first, group)
		}
		kept.WriteString(part[:from] + spelt)
		part = part[to:]
	}
}

func isSpelling(r rune) bool { return unicode.IsLetter(r) || unicode.IsMark(r) }

// bracketLength measures the brackets that start a text. If they are never closed, they run to its end.
func bracketLength(text string) int {
	depth := 0
	for at, r := range text {
		if strings.ContainsRune(opening, r) {
			depth++
		} else if strings.ContainsRune(closing, r) {
			depth--
		}
		if depth == 0 {
			return at + utf8.RuneLen(r)
		}
	}
	return len(text)
}

// wordClasses are the abbreviations that dictionaries print beside a headword.
var wordClasses = [...]string{"n.", "v.", "vt.", "vi.", "v.t.", "v.i.", "adj.", "adv.", "prep.", "conj.", "pron.", "num.", "interj.", "m.", "f.", "sg.", "pl."}

// usageLabels are others that may follow it after a comma.
var usageLabels = [...]string{"arch.", "coll.", "colloq.", "dial.", "dim.", "etc.", "fem.", "fig.", "intr.", "lit.", "masc.", "neut.", "obs.", "plur.", "poet.", "sing.", "trans.", "vulg."}

// withoutWordClass reads "school n." as school.
func withoutWordClass(form string) string {
	if i := strings.LastIndexByte(form, ' '); i > 0 && slices.Contains(wordClasses[:], form[i+1:]) {
		return form[:i]
	}
	return form
}
