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

// AddressLength measures the address that starts a text, and is 0 if none does.
func AddressLength(text string) int {
	// Every token but the plainest comes here, so a cheap test spares most of them the pattern.
	const longestName = 64 // before the @ of an e-mail address
	start, _, _ := strings.Cut(text[:min(len(text), longestName+1)], " ")
	if !strings.Contains(start, "@") && !strings.Contains(start, "://") && !strings.EqualFold(start[:min(len(start), 4)], "www.") {
		return 0
	}
	return len(address().FindString(text))
}

// IsAddress reports whether a token is a web address, an e-mail address or a handle such as @name.
func IsAddress(token string) bool { return token != "" && AddressLength(token) == len(token) }
