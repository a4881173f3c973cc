// Package redact finds what a report, a log or an export must not carry: credentials,
// and paths, which say who ran a workflow and where.
package redact

import (
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"
)

// Removed stands in for a secret.
const Removed = "removed"

// Secret is a credential within a text.
type Secret struct {
	Text    string `json:"text"`
	StandIn string `json:"stand_in"`
	// Query marks the query of a URL, which may be a signature or harmless.
	Query bool `json:"query,omitempty"`
}

// shortest is the length of the shortest value that is taken for a credential by its name alone.
const shortest = 6

const (
	inQuotes = `\\?"((?:[^"\\$]|\\[^"]|\$[^{])+)\\?"|'([^'$\n]+)'`
	bare     = `([^\s"'\\$&;,|)}\]]+)`
)

var (
	urls = lazily(`\w(://(?:[^/@"\s:]*(?::([^/@"\s]*))?@)?)[^?"\s\\]*(\?[^"\s]+)?`)
	// What may follow a name: its value in HCL, JSON or a variable's default; after a flag; after a header.
	assigned    = lazily(`^(?:\\?"?\s*(?:[=:]|\{[^}]*?default\s*=)\s*\[?\s*(?:` + inQuotes + `)|=` + bare + `)`)
	afterFlag   = lazily(`^(?:(?:"\s*,\s*| +)(?:` + inQuotes + `)| +` + bare + `)`)
	afterHeader = lazily(`^: *(?:[A-Za-z-]+ +)?` + bare)
	// curl's --user, and the keys that say by their start whose they are.
	login   = lazily(`[\s"](?:-u|--user)(?:"\s*,\s*"|[ =]+'?)[^\s"':]*:` + bare)
	branded = lazily(`\b((?:sk-|hf_|ghp_|github_pat_|glpat-|AKIA|AIza)[\w-]{16,})`)

	sureNames = lazily(`(?i:secret|passw(?:or)?d|passphrase|credentials?$|authorization$|(?:api|access|auth|private|licen[cs]e|subscription)[_-]?key|(?:^|[_-])(?:api|auth|access)?token$)|_KEY$`)
	// A tokeniser's special tokens are no secrets.
	harmlessNames = lazily(`(?i)(?:unk|unknown|pad|[bse]os|sep|cls|mask|start|end|stop)[_-]token$|[_-](?:file|path|dir)$`)
)

// cores are the words that every name of a credential has one of.
var cores = []string{"secret", "passw", "passphrase", "credential", "authorization", "key", "token"}

func lazily(pattern string) func() *regexp.Regexp {
	return sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(pattern) })
}

func containsAny(text string, parts ...string) bool {
	return slices.ContainsFunc(parts, func(part string) bool { return strings.Contains(text, part) })
}

// MayName reports whether a text may hold the name of a credential. It spares most texts the patterns, which are slow.
func MayName(text string) bool { return containsAny(strings.ToLower(text), cores...) }

// IsCredential reports whether a value is one, going by its name. A name that only ends in
// "key" may be that of a column or a sort, so its value must look like a credential too.
func IsCredential(name, value string) bool {
	isReference := slices.ContainsFunc([]string{"var.", "local.", "each.", "sweep."}, func(start string) bool { return strings.HasPrefix(value, start) })
	if len(value) < shortest || value == Removed || filepath.IsAbs(value) || strings.ContainsAny(value[:1], "<[-") || isReference {
		return false
	}
	if !MayName(name) || harmlessNames().MatchString(name) {
		return false
	}
	name = strings.TrimLeft(name, "-")
	lower := strings.ToLower(name)
	if lower == "key" {
		return isOpaque(value) && len(value) >= shortestOpaque
	}
	return sureNames().MatchString(name) || strings.HasSuffix(lower, "key") && isOpaque(value)
}

// shortestOpaque is the length from which letters and digits in a mix look like a credential by themselves.
const shortestOpaque = 16

func isOpaque(value string) bool {
	return strings.ContainsAny(value, "0123456789") && strings.ToLower(value) != strings.ToUpper(value) && !strings.ContainsAny(value, " ,")
}

// Secrets finds the user names, passwords and queries of URLs, values that are
// named as credentials are, and the keys of well-known services.
func Secrets(text string) (found []Secret) {
	add := func(value string) { found = append(found, Secret{Text: value, StandIn: Removed}) }
	if strings.Contains(text, "://") {
		for _, match := range urls().FindAllStringSubmatch(text, -1) {
			if match[1] != "://" {
				found = append(found, Secret{Text: match[1], StandIn: "://"})
			}
			if IsCredential("password", match[2]) && !strings.Contains(match[2], "${") {
				add(match[2])
			}
			if match[3] != "" {
				found = append(found, Secret{Text: match[3], Query: true})
			}
		}
	}
	if strings.Contains(text, "-u") {
		for _, match := range login().FindAllStringSubmatch(text, -1) {
			if IsCredential("password", match[1]) {
				add(match[1])
			}
		}
	}
	if containsAny(text, "sk-", "hf_", "ghp_", "_pat_", "glpat-", "AKIA", "AIza") {
		for _, key := range branded().FindAllString(text, -1) {
			if isOpaque(key) {
				add(key)
			}
		}
	}
	for _, value := range namedValues(text) {
		add(value)
	}
	return found
}

func namedValues(text string) (values []string) {
	if !MayName(text) {
		return nil
	}
	for start, end := 0, 0; start < len(text); start = end + 1 {
		for end = start; end < len(text) && (isWordByte(text[end]) || text[end] == '-'); {
			end++
		}
		name := text[start:end]
		if !MayName(name) {
			continue
		}
		match := assigned().FindStringSubmatch(text[end:])
		switch isHeader := strings.Contains(name, "-") || strings.EqualFold(name, "authorization"); {
		case match == nil && name[0] == '-':
			match = afterFlag().FindStringSubmatch(text[end:])
		case match == nil && isHeader:
			match = afterHeader().FindStringSubmatch(text[end:])
		}
		if match == nil {
			continue
		}
		value := strings.Join(match[1:], "") // one of the groups has it
		if plain, err := strconv.Unquote(`"` + value + `"`); err == nil {
			value = plain
		}
		value = strings.TrimPrefix(value, "Bearer ")
		if IsCredential(name, value) {
			values = append(values, value)
		}
	}
	return values
}

func isWordByte(b byte) bool {
	return b == '_' || '0' <= b && b <= '9' || 'a' <= b|0x20 && b|0x20 <= 'z'
}

// without replaces the secrets that were found in a text.
func without(secrets []Secret, text string) string {
	var set Set
	set.Add(secrets...)
	return set.Text(text)
}
