package redact

import (
	"cmp"
	"encoding/json"
	"maps"
	"net/url"
	"os"
	"slices"
	"strings"
)

const pathName = `(?:\.*[^\s/\\"'.,;:)\]][^\s/\\"']*|\.\.)`

var (
	// A path in running text needs two names, which leaves /fonemz/ alone.
	pathInText = lazily(`(^|[\s"'\x60=,;(\[>]|\s-\w|file://)(?:~|\.\.|[A-Za-z]:|[/\\]+` + pathName + `)(?:[/\\]+(` + pathName + `))+`)
	pathAlone  = lazily(`^(?:~|\.\.|[A-Za-z]:|[/\\]+[^/\\\n]+)(?:[/\\]+([^/\\\s][^/\\\n]*))+[/\\]*$`)
	quoted     = lazily(`"(?:[^"\\]|\\.)*"`)
)

func mayHoldPath(text string) bool { return containsAny(text, "/", `\`) }

// Text takes out the [Secrets], and keeps only the last name of each path.
func Text(text string) string {
	text = without(Secrets(text), text)
	if !mayHoldPath(text) {
		return text
	}
	// The home folder's name is the user's, and may have spaces in it.
	if home, err := os.UserHomeDir(); err == nil && len(home) > 1 {
		text = strings.ReplaceAll(text, home, "~")
	}
	return pathInText().ReplaceAllString(text, "$1…/$2")
}

// Path is [Text] for a text that may be one path, spaces and all.
func Path(text string) string {
	if !mayHoldPath(text) {
		return text
	}
	if home, _ := os.UserHomeDir(); text == home {
		return "~"
	}
	return Text(pathAlone().ReplaceAllString(text, "…/$1"))
}

// JSON takes the [Secrets] out of a named value, and applies [Path] to each of its strings.
func JSON(name, value string) string {
	if mayHoldPath(value) {
		value = quoted().ReplaceAllStringFunc(value, func(encoded string) string {
			var text string
			_ = json.Unmarshal([]byte(encoded), &text) // it comes from valid JSON
			return `"` + strings.ReplaceAll(Path(text), `"`, `\"`) + `"`
		})
	}
	return without(Secrets(name+"="+value), value)
}

// FileName shows an output file, whose name may hold a path as an escaped key.
func FileName(name string) string {
	parts := strings.Split(name, "/")
	for i, part := range parts {
		if key, err := url.PathUnescape(part); err == nil && Path(key) != key {
			parts[i] = Path(key)
		}
	}
	return strings.Join(parts, "/")
}

// Folders gives each folder its stand-in, in the strings of a JSON document. The longest go first.
func Folders(document []byte, standIns map[string]string) []byte {
	dirs := slices.SortedFunc(maps.Keys(standIns), func(a, b string) int { return cmp.Or(len(b)-len(a), cmp.Compare(a, b)) })
	return EditStrings(document, func(text string) string {
		for i := 0; i < len(dirs) && mayHoldPath(text); i++ {
			text = replaceApart(text, dirs[i], standIns[dirs[i]])
		}
		return text
	})
}
