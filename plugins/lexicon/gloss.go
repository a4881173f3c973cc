package lexicon

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"
)

// glossLetters is the length past which a word's further senses are left out.
const glossLetters = 300

// A sense is one meaning of a word, or a reference to the word that has its meaning.
type sense struct {
	text   string // of a reference, what stands if the lexicon lacks its target; it may be empty
	refers string // the X of "plural of X"
	target *word
	common bool // it comes from an entry that is no name
}

// parseGloss returns the senses in the gloss of a headword. They are parted by semicolons or
// lines. Dictionaries put examples, quotations and synonyms after a sense, and those are left out.
func parseGloss(gloss, headword string) (senses []sense) {
	later := false
	gloss = strings.ReplaceAll(gloss, "\u00A0", " ")
	for line := range strings.Lines(gloss) {
		line = strings.TrimSpace(line)
		if later && (isExample(line, headword) || !couldBeSense(line, gloss)) {
			break
		}
		later = true
		for line != "" {
			var text string
			text, line = cutOutsideBrackets(line, ';')
			text = withoutExamples(strings.TrimSpace(text), headword)
			senses = appendSenses(senses, text)
		}
	}
	return senses
}

// couldBeSense reports whether a further line of a gloss is written as the first is, and is no sentence.
func couldBeSense(line, gloss string) bool {
	initial := first(withoutLabel(line))
	return unicode.IsLetter(initial) && !unicode.IsUpper(initial) && !strings.ContainsAny(line, ".!?") &&
		isLatin(initial) == isLatin(first(withoutLabel(gloss)))
}

func isLatin(r rune) bool { return r < utf8.RuneSelf || unicode.Is(unicode.Latin, r) }

// withoutExamples cuts a sense before the first of its clauses that is no longer a definition.
func withoutExamples(text, headword string) string {
	opening, rest := cutOutsideBrackets(text, ',')
	if isNote(opening) {
		return ""
	}
	latin := isLatin(first(withoutLabel(opening)))
	for rest != "" {
		clause, after := cutOutsideBrackets(rest, ',')
		clause = strings.TrimSpace(clause)
		if isExample(clause, headword) || latin && !isLatin(first(clause)) {
			text = text[:len(text)-len(rest)]
			break
		}
		rest = after
	}
	// Some lists cut their glosses short, in the middle of a remark.
	if open := strings.LastIndexByte(text, '('); open > strings.LastIndexByte(text, ')') {
		text = text[:open]
	}
	text = strings.TrimRight(text, " ,.:\u200e")
	if withoutLabel(text) == "" && strings.Count(text, " ") < 2 {
		return "" // Only a label is left.
	}
	return text
}

// isNote knows the lines such as "Synonyms: …", CC-CEDICT's measure words, and Wiktionary's stand-ins for a definition.
func isNote(clause string) bool {
	heading, _, headed := strings.Cut(clause, ":")
	heading = strings.TrimSuffix(heading, "s")
	return headed && (heading == "CL" || strings.HasSuffix(heading, "nym") || strings.HasSuffix(heading, " term")) ||
		strings.Contains(clause, "This term needs a") || strings.Contains(clause, "Used other than figuratively") || strings.HasPrefix(clause, "For non-idiomatic")
}

// isExample reports whether a clause is a note, a dated quotation, or a phrase that uses the headword.
func isExample(clause, headword string) bool {
	const (
		yearDigits  = 3 // at least
		phraseWords = 3 // at least; "grand piano" is a sense of piano
	)
	date := strings.TrimPrefix(clause, "c. ")
	if isNote(clause) || strings.Contains(clause, "―") || len(date)-len(strings.TrimLeft(date, "0123456789")) >= yearDigits {
		return true
	}
	if strings.Count(clause, " ")+1 < phraseWords {
		return false
	}
	_, last := utf8.DecodeLastRuneInString(headword)
	stem := headword
	if utf8.RuneCountInString(headword) > 4 { // A longer word may be inflected.
		stem = headword[:len(headword)-last]
	}
	clause = withoutBrackets(clause)
	return strings.HasPrefix(clause, stem) || strings.Contains(clause, " "+stem) && (len(stem) > 3 || unicode.IsUpper(first(clause)))
}

// cutOutsideBrackets is [strings.Cut] for a separator that counts only outside brackets.
func cutOutsideBrackets(text string, separator byte) (before, after string) {
	depth := 0
	for i := range len(text) {
		switch text[i] {
		case '(', '[':
			depth++
		case ')', ']':
			depth = max(0, depth-1)
		case separator:
			if depth == 0 {
				return text[:i], text[i+1:]
			}
		}
	}
	return text, ""
}

func withoutBrackets(text string) string {
	for {
		before, rest, _ := strings.Cut(text, "(")
		_, after, closed := strings.Cut(rest, ")")
		if !closed {
			return text
		}
		text = before + after
	}
}

// withoutLabel drops a leading label such as "(archaic)".
func withoutLabel(text string) string {
	if strings.HasPrefix(text, "(") {
		_, text, _ = strings.Cut(text, ")")
	}
	return strings.TrimSpace(text)
}

// gloss joins the word's senses.
func (w *word) gloss() string {
	if len(w.senses) == 0 {
		return ""
	}
	const longestChain = 3 // as from a variant of a plural to its singular
	var kept []string
	letters := 0
	for _, text := range w.meanings(nil, longestChain) {
		if slices.Contains(kept, text) {
			continue
		}
		letters += utf8.RuneCountInString(text) + len("; ")
		if letters > glossLetters && kept != nil {
			break
		}
		kept = append(kept, shortened(text))
	}
	return strings.Join(kept, "; ")
}

// meanings appends the word's own senses, and then those that it refers to, up to depth references away.
func (w *word) meanings(texts []string, depth int) []string {
	for _, s := range slices.SortedStableFunc(slices.Values(w.senses), func(a, b sense) int { return a.rank() - b.rank() }) {
		if s.target == nil && s.text != "" {
			texts = append(texts, s.text)
		}
	}
	for _, s := range w.senses {
		// A gloss has no room for more senses than letters.
		if s.target != nil && depth > 0 && len(texts) < glossLetters {
			texts = s.target.meanings(texts, depth-1)
		}
	}
	return texts
}

// rank puts a name's senses last, and a verb's after the others. Later senses count for less, and
// nouns are borrowed twice as often as verbs (Tadmor 2009), which Arabic dictionaries list first.
func (s sense) rank() int {
	switch {
	case !s.common:
		return 2
	case strings.HasPrefix(withoutLabel(s.text), "to "):
		return 1
	}
	return 0
}

// shortened cuts, between words, a sense that is too long by itself.
func shortened(text string) string {
	if utf8.RuneCountInString(text) <= glossLetters {
		return text
	}
	text = string([]rune(text)[:glossLetters])
	if space := strings.LastIndexByte(text, ' '); space > 0 {
		return text[:space]
	}
	return text
}
