package data

import (
	"regexp"
	"slices"
	"strings"
	"sync"

	"golang.org/x/text/unicode/norm"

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
	if slices.Contains(notLoans[:], strings.ToLower(strings.TrimSuffix(text, "."))) {
		return route{origin: Native}
	}
	var steps []string // the latest first
	for _, part := range slices.Backward(laterStep().Split(text, -1)) {
		for _, step := range earlierStep().Split(part, -1) {
			step = withoutHedges(step)
			if step != "" {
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
func Donor(origin string) string { return parseRoute(norm.NFKC.String(origin), nil).origin }

func (r route) String() string { return strings.Join(append([]string{r.origin}, r.via...), " < ") }

// notLoans are the ways to say that a word is native with the words of [hedges].
var notLoans = [...]string{"not borrowed", "unborrowed", "not a loan", "not a loanword", "not loan", "no loan", "non-loan", "not a borrowing"}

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
	isOwn := func(o string) bool {
		if code == "" { // Of several languages that are called Tonga, the recipient is meant.
			return strings.EqualFold(o, name) || iso.Means(name, o)
		}
		return strings.EqualFold(o, name) || tellLanguage(o) == code
	}
	if slices.ContainsFunc(own, isOwn) {
		return Native
	}
	return code
}
