package lang

import (
	"regexp"
	"strings"
	"sync"
)

var address = sync.OnceValue(func() *regexp.Regexp {
	// Letters without case end an address, since Chinese and Thai put no space after it.
	const letter = `\w\p{Lu}\p{Ll}\p{M}`
	return regexp.MustCompile(strings.ReplaceAll(`^(?:(?i:https?://|www\.)[L./?&=#%~:+-]*[L/]|[L][L.+-]{0,63}@[L-]+(?:\.[L-]+)+|@[L]{2,})`, "L", letter))
})

// markup matches a tag or an entity of HTML, or an override of a subtitle such as {\an8}.
var markup = sync.OnceValue(func() *regexp.Regexp {
	const attribute = ` +[\w:-]+=(?:"[^"\t<>]*"|'[^'\t<>]*'|[^\s"'<>]+)`
	return regexp.MustCompile(`^(?:</?[a-zA-Z][\w:.-]*(?:` + attribute + `)* */?>|&(?:[a-zA-Z]{2,8}|#\w{2,7});|\{\\[^{}\t]*\})`)
})

// AddressLength measures the address or the piece of markup that starts a text, and is 0 if none does.
func AddressLength(text string) int {
	if text != "" && strings.IndexByte("<&{", text[0]) >= 0 {
		const longestMarkup = 200 // bytes, so that a line of open brackets is not searched to its end for each
		return len(markup().FindString(text[:min(len(text), longestMarkup)]))
	}
	// Every token but the plainest comes here, so a cheap test spares most of them the pattern.
	const longestName = 64 // before the @ of an e-mail address
	start, _, _ := strings.Cut(text[:min(len(text), longestName+1)], " ")
	if !strings.Contains(start, "@") && !strings.Contains(start, "://") && !strings.EqualFold(start[:min(len(start), 4)], "www.") {
		return 0
	}
	return len(address().FindString(text))
}

// IsAddress reports whether a token is a web address, an e-mail address, a handle such as @name,
// or markup such as <i>. None of these is a word of the language.
func IsAddress(token string) bool { return token != "" && AddressLength(token) == len(token) }
