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

// markup matches a tag, a comment or an entity of HTML, or a subtitle's {\an8}, \N or <v Name>.
var markup = sync.OnceValue(func() *regexp.Regexp {
	const (
		valued = `[\w:-]+ *= *(?:"[^"\t<>]*"|'[^'\t<>]*'|[^\s"'<>]+)`
		// Not any word is an attribute, since transcripts put speech in angle brackets.
		bare = `data-[\w-]+|(?i:allowfullscreen|async|autofocus|autoplay|checked|compact|contenteditable|controls|crossorigin|default|defer|` +
			`disabled|download|(?:form)?novalidate|hidden|inert|ismap|itemscope|loop|multiple|muted|nomodule|noshade|nowrap|open|` +
			`playsinline|readonly|required|reversed|selected)`
		// After one with a value there is no doubt.
		attributes = `(?: +(?:` + bare + `))*(?: +` + valued + `(?: +(?:` + valued + `|[\w:-]+))*)?`
		tag        = `</?[a-zA-Z][\w:.-]*` + attributes + ` */?>`
		aside      = `<!--[^\t]*?-->|<(?:!(?i:doctype)|\?xml|v(?:\.[\w.-]+)?|lang) [^\t<>]*>`
	)
	return regexp.MustCompile(`^(?:` + tag + `|` + aside + `|&(?:[a-zA-Z]{2,8}\d{0,2}|#\w{2,7});|\{\\[^{}\t]*\}|\\[Nnh])`)
})

func markupLength(text string) int {
	const longest = 1000 // bytes, so that a line of open comments is not searched to its end for each
	text = text[:min(len(text), longest)]
	found := markup().FindString(text)
	rest := text[len(found):]
	if (found == `\n` || found == `\h`) && rest != "" && 'a' <= rest[0] && rest[0] <= 'z' { // a slash, as in da\net
		return 0
	}
	// Closing guillemets come in twos, so an odd bracket more makes <Ivan> the inside of <<Ivan>>.
	more := len(rest) - len(strings.TrimLeft(rest, ">"))
	if more%2 == 1 && strings.HasSuffix(found, ">") && !strings.ContainsAny(found, "/=!") {
		return 0
	}
	return len(found)
}

// AddressLength measures the address or the piece of markup that starts a text, and is 0 if none does.
func AddressLength(text string) int {
	if text != "" && strings.IndexByte(`<&{\`, text[0]) >= 0 {
		return markupLength(text)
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
