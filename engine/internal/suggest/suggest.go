// Package suggest words the end of an error about a name that does not exist.
package suggest

import (
	"fmt"
	"slices"
	"strings"

	"github.com/agext/levenshtein"
)

// maxListed is how many names are worth reading through.
const maxListed = 12

// Closest returns the name that given is most likely a slip for.
func Closest(given string, names []string) (string, bool) {
	given = strings.ToLower(given)
	closest, least := "", min(4, 3+len(given)/8)
	for _, name := range slices.Sorted(slices.Values(names)) {
		if d := levenshtein.Distance(given, strings.ToLower(name), nil); d < least && d < len(name) {
			closest, least = name, d
		}
	}
	return closest, closest != ""
}

// Hint returns a sentence, with a space before it, that suggests the closest
// name or else lists them. It is empty when there is nothing to offer.
func Hint(given string, names []string) string {
	if closest, ok := Closest(given, names); ok {
		return fmt.Sprintf(" Did you mean %s?", quote(closest))
	}
	if len(names) == 0 {
		return ""
	}
	names = slices.Sorted(slices.Values(names))
	if len(names) > maxListed {
		names = append(names[:maxListed], "...")
	}
	return " The choices are " + strings.Join(names, ", ") + "."
}

// quote leaves the quotes inside an address as the user must type them.
func quote(name string) string {
	if strings.Contains(name, `"`) {
		return name
	}
	return `"` + name + `"`
}
