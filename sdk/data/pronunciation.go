package data

import (
	"strings"
	"unicode/utf8"
)

// isTranscription knows IPA by its brackets, or by being cut into segments.
func isTranscription(cell string) bool {
	spaces := strings.Count(cell, " ")
	return strings.IndexAny(cell, "[/") == 0 || spaces > 0 && utf8.RuneCountInString(cell) < 3*(spaces+1)
}

// pronunciations returns the transcriptions in a word's cell, which may be written
// "/a/, /b/", "[a] ~ [b]", "/a ~ b/" or "a; b". What stands outside brackets is a label, as in
// "(UK) /a/". A narrow transcription after a broad one, as in "/a/ [ä]", is one more.
func pronunciations(cell, word string) (all []string) {
	separators := "~;,/\n"
	if strings.ContainsAny(word, ",、，،") {
		separators = "~;/\n" // The comma is the phrase's own.
	}
	for _, group := range bracketed(cell) {
		for one := range strings.FieldsFuncSeq(group, func(r rune) bool { return strings.ContainsRune(separators, r) }) {
			one = trim(one)
			if one != "" {
				all = append(all, one)
			}
		}
	}
	return all
}

// bracketed returns what stands between each pair of slashes or square brackets,
// or else the whole cell. A slash that follows a letter opens nothing, as in "a/b".
func bracketed(cell string) (groups []string) {
	for rest := cell; ; {
		at := strings.IndexAny(rest, "[/")
		if at < 0 || at > 0 && !strings.ContainsRune(" ,;~:)\n", rune(rest[at-1])) {
			break
		}
		closing := "/"
		if rest[at] == '[' {
			closing = "]"
		}
		inside, after, closed := strings.Cut(rest[at+1:], closing)
		if at > 0 && (!closed || strings.HasPrefix(inside, " ")) {
			break // as in "a / b"
		}
		groups, rest = append(groups, inside), after
	}
	if groups == nil && cell != "" {
		return []string{cell}
	}
	return groups
}
