package data

import (
	"errors"
	"regexp"
	"slices"
	"strings"
	"sync"
	"unicode"
	"unicode/utf8"

	"github.com/etymon-nlp/etymon/sdk/lang/iso"
)

// route is what an origin cell says: the immediate donor, then earlier languages.
type route struct {
	origin string
	via    []string
	// unresolved is the text that stood for the donor, if no language could be told from it.
	unresolved string
}

// The words and signs between the steps of a route. After one of the first
// kind comes a later language, and after one of the second an earlier.
var (
	laterStep   = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`(?i)\b(?:via|through)\b|-?>|→`) })
	earlierStep = sync.OnceValue(func() *regexp.Regexp {
		return regexp.MustCompile(`(?i)\b(?:(?:ultimately|originally|itself)(?: from)?|from)\b|<-?|←`)
	})
)

// parseRoute reads an origin as lexicographers write it: "por", "Port.",
// "probably Persian", "Arabic via Persian", "Persian < Arabic". The recipient's
// own code or name, in own, stands for a native word.
func parseRoute(text string, own []string) route {
	var steps []string // the latest first
	for _, part := range slices.Backward(laterStep().Split(text, -1)) {
		for _, step := range earlierStep().Split(part, -1) {
			if step = withoutHedges(step); step != "" {
				steps = append(steps, step)
			}
		}
	}
	if steps == nil { // It says only that the word is a loan, or may be.
		return route{origin: Other}
	}
	r := route{origin: tellOrigin(steps[0], own)}
	switch r.origin {
	case "":
		r.origin, r.unresolved = Other, steps[0]
	case Native, Unknown:
		return r
	}
	for _, step := range steps[1:] {
		if code := tellLanguage(step); code != "" {
			r.via = append(r.via, code)
		}
	}
	return r
}

// Donor returns the code of the immediate donor that an origin names, as in
// "Spanish (Mexican)" or "Arabic via Persian", or else [Native], [Other] or [Unknown].
func Donor(origin string) string { return parseRoute(origin, nil).origin }

func (r route) String() string { return strings.Join(append([]string{r.origin}, r.via...), " < ") }

// hedges say nothing of which language is meant.
var hedges = [...]string{"probably", "prob.", "possibly", "poss.", "perhaps", "maybe", "likely", "borrowed", "borrowing", "loan", "loanword"}

// withoutHedges also drops the punctuation around a name. A step that only
// calls the word a loan, as in "borrowed from Arabic", is left empty.
func withoutHedges(step string) string {
	words := slices.DeleteFunc(strings.Fields(strings.ReplaceAll(step, "?", " ")), func(word string) bool {
		return slices.Contains(hedges[:], strings.ToLower(strings.Trim(word, "(),")))
	})
	step = strings.TrimRight(strings.TrimLeft(strings.Join(words, " "), " ,;:)"), " ,;:(")
	if strings.Count(step, "(") != strings.Count(step, ")") || strings.HasPrefix(step, "(") {
		step = strings.Trim(step, "()")
	}
	return step
}

// tellOrigin returns a code or one of the origins that are not languages, or "".
func tellOrigin(name string, own []string) string {
	// Some of the short forms are ISO's codes too, but of languages that are far less likely to be meant.
	switch strings.ToLower(strings.TrimSuffix(name, ".")) {
	case Native, "nat", "inherited", "indigenous", "native word":
		return Native
	case Other, "oth", "foreign":
		return Other
	case Unknown, "unk", "und", "uncertain", "unclear":
		return Unknown
	}
	code := tellLanguage(name)
	if slices.ContainsFunc(own, func(o string) bool { return strings.EqualFold(o, name) || code != "" && tellLanguage(o) == code }) {
		return Native
	}
	return code
}

// tellLanguage returns the code of the one language that the text names, or "".
func tellLanguage(text string) string {
	if short, abbreviated := strings.CutSuffix(text, "."); abbreviated {
		if code, customary := expandAbbreviation(short); customary {
			return code
		}
		text = short
	}
	if code, err := iso.Resolve(text); !errors.Is(err, iso.ErrUnknown) {
		return code // An ambiguous name is no abbreviation, and has none.
	}
	if code, _ := expandAbbreviation(text); code != "" {
		return code
	}
	return languageWithin(text)
}

// abbreviable has the donors whose names dictionaries cut short, with the
// contractions that are not a beginning of the name.
const abbreviable = "Afrikaans Amharic Arabic Aramaic Bengali Chinese Danish Dutch English French German Greek Gk=Greek Hausa Hebrew " +
	"Hindi Hungarian Indonesian Italian Japanese Javanese Korean Latin Malay Mongolian Norwegian Persian Polish Portuguese " +
	"Pg=Portuguese Russian Sanskrit Skt=Sanskrit Skr=Sanskrit Spanish Swahili Swedish Tamil Tibetan Turkish Urdu Vietnamese"

// expandAbbreviation reads "Port" or "Skt". One such as "Sw", which fits two
// names, is customary but has no code.
func expandAbbreviation(short string) (code string, customary bool) {
	var names []string
	for item := range strings.FieldsSeq(abbreviable) {
		contraction, name, contracted := strings.Cut(item, "=")
		if contracted && strings.EqualFold(contraction, short) {
			names = append(names, name)
		}
		if !contracted && len(short) > 1 && len(short) < len(item) && strings.EqualFold(item[:len(short)], short) {
			names = append(names, item)
		}
	}
	if strings.EqualFold(short, "ar") { // In dictionaries Aramaic is "Aram."
		names = []string{"Arabic"}
	}
	if len(names) == 1 {
		code, _ = iso.Code(names[0])
	}
	return code, names != nil
}

// languageWithin finds a name among other words, as in "English C" or "Arabic
// (Omani)". It gives "" for two languages, a denial, or a whole sentence.
func languageWithin(text string) (found string) {
	const maxWords = 6
	words := strings.FieldsFunc(text, func(r rune) bool { return !unicode.In(r, unicode.L, unicode.M) && r != '-' })
	if len(words) > maxWords || slices.ContainsFunc(words, func(w string) bool { return slices.Contains([]string{"not", "or", "cf"}, strings.ToLower(w)) }) {
		return ""
	}
	for len(words) > 0 {
		code, length := longestName(words)
		if code != "" && found != "" && code != found {
			return ""
		}
		if code != "" {
			found = code
		}
		words = words[length:]
	}
	return found
}

// longestName returns the language that the first words name, and how many
// they are. Only a name with a capital counts, since so many short words are codes.
func longestName(words []string) (code string, length int) {
	const codeLetters = 3
	first, _ := utf8.DecodeRuneInString(words[0])
	for n := len(words); n > 0 && unicode.IsUpper(first); n-- {
		name := strings.Join(words[:n], " ")
		if code, known := iso.Code(name); known && len(name) > codeLetters {
			return code, n
		}
	}
	return "", 1
}
