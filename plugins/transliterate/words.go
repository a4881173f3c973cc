package transliterate

import (
	"fmt"
	"regexp"
	"strings"
	"sync"
	"unicode"
	"unicode/utf8"

	"github.com/etymon-nlp/etymon/plugins/lib/translit"
	"github.com/etymon-nlp/etymon/sdk/lang"
)

// wordPattern matches letters with their marks, across apostrophes and invisible joiners.
var wordPattern = sync.OnceValue(func() *regexp.Regexp { return wordsWith("") })

// innerMarks stand after the stressed vowel of a word, where other scripts put ? or ! after it.
const innerMarks = "՞՜՛"

// wordsWith extends [wordPattern] to signs that serve as letters. Punctuation does so
// only inside a word, since at its edge it may end a sentence.
func wordsWith(signs string) *regexp.Regexp {
	inner, anywhere := `'’`, ""
	for _, r := range signs {
		if unicode.IsPunct(r) {
			inner += fmt.Sprintf(`\x{%x}`, r)
		} else {
			anywhere += fmt.Sprintf(`\x{%x}`, r)
		}
	}
	letters, start := `[\pL\pM`+anywhere+`]`, `\pL`
	if anywhere != "" {
		start = `[` + anywhere + `]*\pL`
	}
	return regexp.MustCompile(start + letters + `*(?:(?:[` + inner + `]|\p{Cf}+)` + letters + `+)*`)
}

// sitePattern matches a web address without its www. A country's two letters need more
// evidence, since late.so is only a full stop that lacks its space.
var sitePattern = sync.OnceValue(func() *regexp.Regexp {
	const (
		name = `(?:\w[\w-]{1,62}\.)`
		path = `(?:/[\w./?&=#%~+-]*[\w/])`
		kind = `com|org|net|edu|gov`
	)
	return regexp.MustCompile(`^(?:` + name + `{1,4}[a-z]{2}` + path +
		`|(?:` + name + `{0,3}(?:` + kind + `|co|ac)\.[a-z]{2}\b|` + name + `{1,4}(?:` + kind + `|info))` + path + `?)`)
})

// A wordFinder finds the words of running text, and its addresses, which are to be kept.
type wordFinder struct {
	translit.Writing
	pattern *regexp.Regexp
	moved   string // the [innerMarks], if the targets lack them
	// apostrophe is set if that is a letter, as in scholarly Russian mat'.
	apostrophe bool
}

func newWordFinder(writing translit.Writing, apostrophe bool) wordFinder {
	f := wordFinder{Writing: writing, apostrophe: apostrophe}
	if writing.Punctuate(innerMarks, false, false, false) != innerMarks {
		f.moved = innerMarks
	}
	f.pattern = wordsWith(writing.Signs + f.moved)
	return f
}

// bare takes out of a word the marks that are to follow it.
func (f wordFinder) bare(word string) (letters, marks string) {
	for _, mark := range f.moved {
		if strings.ContainsRune(word, mark) {
			word, marks = strings.ReplaceAll(word, string(mark), ""), marks+string(mark)
		}
	}
	return word, marks
}

// addressLength measures the address that starts a text, and is 0 if none does.
func (f wordFinder) addressLength(text string) int {
	if length := lang.AddressLength(text); length > 0 || strings.Contains(f.Signs, ".") {
		return length
	}
	length := len(sitePattern().FindString(text))
	if next, _ := utf8.DecodeRuneInString(text[length:]); unicode.IsLower(next) {
		return 0 // a full stop that lacks its space
	}
	return length
}

// keeps reports whether a word that it found is an address, or in another script.
func (f wordFinder) keeps(word string) bool {
	return f.addressLength(word) == len(word) || f.Foreign(word)
}

// opener returns where a handle or markup starts in the signs before a word, or else where the word does.
func opener(line string, signs, word int) int {
	for at := signs; at < word; at++ {
		if strings.IndexByte(`@<&{\`, line[at]) >= 0 && lang.AddressLength(line[at:]) > 0 {
			return at
		}
	}
	return word
}

// find returns the bounds of each, in bytes.
func (f wordFinder) find(line string) (bounds [][2]int) {
	quoted := false // a single quote has opened
	for done := 0; ; {
		match := f.pattern.FindStringIndex(line[done:])
		if match == nil {
			return bounds
		}
		from, to := done+match[0], done+match[1]
		between := line[done:from]
		quoted = quoted && !strings.ContainsAny(between, "'’") || strings.HasSuffix(between, "'") || strings.HasSuffix(between, "‘")
		start := opener(line, done, from)
		if length := f.addressLength(line[start:]); length > 0 {
			bounds, done = append(bounds, [2]int{start, start + length}), start+length
			continue
		}
		if f.apostrophe && !quoted {
			to = len(line) - len(strings.TrimPrefix(strings.TrimPrefix(line[to:], "'"), "’"))
		}
		for _, piece := range f.Cut(line[from:to]) {
			bounds, from = append(bounds, [2]int{from, from + len(piece)}), from+len(piece)
		}
		done = to
	}
}

func (f wordFinder) words(line string) (words []string) {
	for _, at := range f.find(line) {
		words = append(words, line[at[0]:at[1]])
	}
	return words
}

// rewrite returns a line with each word as convert gives it, and its punctuation and digits
// as the targets have them. It shows visit the text between words, in its turn.
func (f wordFinder) rewrite(line string, convert func(word string) string, visit func(between string, afterConverted bool)) string {
	var result strings.Builder
	converted := false
	punctuate := func(from, to int) {
		result.WriteString(f.Punctuate(line[from:to], from == 0, to == len(line), converted))
		visit(line[from:to], converted)
	}
	done := 0
	for _, at := range f.find(line) {
		punctuate(done, at[0])
		word := line[at[0]:at[1]]
		_, marks := f.bare(word)
		target := convert(word)
		result.WriteString(target + f.Punctuate(marks, false, false, false))
		done, converted = at[1], target != word
	}
	punctuate(done, len(line))
	return result.String()
}
