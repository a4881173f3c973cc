package meaning

import (
	"regexp"
	"strings"
	"sync"
)

// A sense of a field dictionary may open with the abbreviation of a word class, and then with an
// article. German die and Portuguese o are not among those, since an English sense may start so.
var opening = sync.OnceValue(func() *regexp.Regexp {
	const (
		class   = `\pL|adj|adv|conj|interj|intr|n[fm]|num|pl|prep|pron|s[fgm]|su?b?st|tr|v[bit]|vtr|сущ|гл|прил|нар`
		article = `(?:le|la|les|une?|el|los|las|una|uma?|il|lo|der|das|eine?)\s+|l['’]`
	)
	return regexp.MustCompile(`(?i)(^|[;,]|\d[.)])\s*(?:(?:` + class + `)\.\s*)*(?:` + article + `)?([\pL(])`)
})

// stress is the accent that Russian dictionaries print. A Latin letter's accent is composed with it.
var stress = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile("(\\p{Cyrillic})[\u0300\u0301]") })

// Plain returns a gloss without word classes, articles and stress marks. A word class
// would be a sense that every noun has.
func Plain(gloss string) string {
	return strings.TrimSpace(opening().ReplaceAllString(stress().ReplaceAllString(gloss, "$1"), "$1 $2"))
}
