package translit

import (
	"slices"
	"strings"
	"unicode"
)

// A punctuation is the marks that some scripts have of their own, each with its plain form.
type punctuation struct {
	scripts []string
	plain   map[rune]string
}

var arabicPunctuation = punctuation{
	[]string{"Arabic", "Syriac", "Thaana"},
	map[rune]string{'،': ",", '؛': ";", '؟': "?", '۔': ".", '٪': "%", '٫': ".", '٬': ",", '\u200F': "", '\u061C': ""},
}

// A full-width mark includes the space beside it, so its plain form has one.
var punctuations = []punctuation{
	arabicPunctuation,
	{[]string{"Devanagari", "Bengali", "Gurmukhi", "Oriya"}, map[rune]string{'।': ".", '॥': ".", '॰': "."}},
	{[]string{"Han", "Hiragana", "Katakana", "Bopomofo"}, map[rune]string{
		'。': ". ", '．': ". ", '，': ", ", '、': ", ", '；': "; ", '：': ": ", '？': "? ", '！': "! ", '・': " ", '　': " ", '％': "% ",
		'（': " (", '）': ") ", '【': " [", '】': "] ", '「': " “", '」': "” ", '『': " ‘", '』': "’ ", '《': " “", '》': "” ",
		'０': "0", '１': "1", '２': "2", '３': "3", '４': "4", '５': "5", '６': "6", '７': "7", '８': "8", '９': "9",
	}},
	{[]string{"Armenian"}, map[rune]string{'։': ".", '՝': ",", '՞': "?", '՜': "!", '՛': "", '֊': "-"}},
	{[]string{"Ethiopic"}, map[rune]string{'።': ".", '፣': ",", '፤': ";", '፥': ":", '፦': ":", '፧': "?", '፡': " "}},
	{[]string{"Greek"}, map[rune]string{';': "?", '\u037E': "?", '·': ";", '\u0387': ";"}},
	{[]string{"Hebrew"}, map[rune]string{'־': "-", '׃': ".", '׳': "'", '״': `"`, '\u200F': ""}},
	{[]string{"Khmer"}, map[rune]string{'។': ".", '៕': ".", '៖': ":"}},
	{[]string{"Myanmar"}, map[rune]string{'။': ".", '၊': ","}},
	{[]string{"Tibetan"}, map[rune]string{'།': ".", '༎': ".", '་': " "}},
}

// Punctuate rewrites the text between two words for the targets' script. Digits and marks
// that only the sources' script has become plain ones. The rest stays, and so does all
// within one script. first and last tell that the text starts or ends its line.
// An ASCII semicolon is the Greek question mark only after a converted word.
func (w Writing) Punctuate(between string, first, last, afterConverted bool) string {
	var result []rune
	runes := []rune(between)
	for i, r := range runes {
		plain, own := w.plainMark(r)
		if r == ';' && !afterConverted {
			plain = ";"
		}
		if own && plain != " " {
			// A space is wanted only where the mark would touch a word or a number.
			if i == 0 && first || i > 0 && !unicode.IsDigit(runes[i-1]) && !strings.ContainsRune("。，、；：？！", runes[i-1]) {
				plain = strings.TrimPrefix(plain, " ")
			}
			if i+1 == len(runes) && last || i+1 < len(runes) && !unicode.IsDigit(runes[i+1]) {
				plain = strings.TrimSuffix(plain, " ")
			}
		}
		result = append(result, []rune(plain)...)
	}
	if overlap(w.Targets, arabicPunctuation.scripts) && !overlap(w.Sources, arabicPunctuation.scripts) {
		mirror(result)
	}
	return string(result)
}

// plainMark also reports whether the mark is one that the targets lack.
func (w Writing) plainMark(r rune) (plain string, own bool) {
	if unicode.IsDigit(r) && w.leaves(runeScript(r)) {
		// Unicode keeps each set of digits in order from 0.
		zero := r
		for unicode.IsDigit(zero - 1) {
			zero--
		}
		return string('0' + (r-zero)%10), true
	}
	for _, p := range punctuations {
		if plain, ok := p.plain[r]; ok && w.leaves(p.scripts...) {
			return plain, true
		}
	}
	return string(r), false
}

// mirror gives marks the forms that face right to left, except within a number.
func mirror(text []rune) {
	for i, r := range text {
		inNumber := i > 0 && i+1 < len(text) && unicode.IsDigit(text[i-1]) && unicode.IsDigit(text[i+1])
		if k := slices.Index([]rune(",;?"), r); k >= 0 && !inNumber {
			text[i] = []rune("،؛؟")[k]
		}
	}
}
