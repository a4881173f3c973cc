// Package redact finds what a report or an export must not carry: credentials,
// and paths, which say who ran a workflow and where.
package redact

import (
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"sync"
)

// Secret is a credential within a text.
type Secret struct {
	Text, StandIn string
	// Query marks the query of a URL, which may be a signature or harmless.
	Query bool
}

var (
	urls = lazily(`\w(://(?:[^/@"\s]+@)?)[^?"\s\\]*(\?[^"\s]+)?`)
	// A name such as api_key and then its value: as an argument, a JSON entry or a variable's default.
	namedSecrets = sync.OnceValue(func() *regexp.Regexp {
		var names []string
		for _, name := range secretNames {
			names = append(names, name.before+name.core+name.after)
		}
		return regexp.MustCompile(`(?i)(?:` + strings.Join(names, "|") + `)"?\s*(?:[=:]|\{[^}]*?default\s*=)\s*"((?:[^"\\$]|\\.|\$[^{]){6,})"`)
	})
)

// A secretName is a plain word, with the patterns that stand around it.
type secretName struct{ before, core, after string }

var secretNames = []secretName{
	{"", "secret", `\w*`}, {"", "passw", `(?:or)?d`}, {"", "credential", `s?`},
	{`(?:api|access|private)_?`, "key", `\w*`}, {`(?:\b|_)`, "token", ""},
}

func lazily(pattern string) func() *regexp.Regexp {
	return sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(pattern) })
}

// Secrets finds the user names, passwords and queries of URLs, and quoted values
// that are named as credentials are.
func Secrets(text string) (found []Secret) {
	if strings.Contains(text, "://") {
		for _, match := range urls().FindAllStringSubmatch(text, -1) {
			if match[1] != "://" {
				found = append(found, Secret{Text: match[1], StandIn: "://"})
			}
			if match[2] != "" {
				found = append(found, Secret{Text: match[2], Query: true})
			}
		}
	}
	if strings.Contains(text, `"`) && mayNameSecret(text) {
		for _, match := range namedSecrets().FindAllStringSubmatch(text, -1) {
			// A tokeniser's "<unk>" or "[MASK]" is no secret.
			if !filepath.IsAbs(match[1]) && !strings.ContainsAny(match[1][:1], "<[") {
				found = append(found, Secret{Text: match[1], StandIn: "removed"})
			}
		}
	}
	return found
}

// mayNameSecret spares most texts the pattern, which is slow.
func mayNameSecret(text string) bool {
	text = strings.ToLower(text)
	return slices.ContainsFunc(secretNames, func(name secretName) bool { return strings.Contains(text, name.core) })
}

// without replaces the longest secrets first, as one may start with another.
func without(secrets []Secret, text string) string {
	slices.SortStableFunc(secrets, func(a, b Secret) int { return len(b.Text) - len(a.Text) })
	for _, secret := range secrets {
		text = strings.ReplaceAll(text, secret.Text, secret.StandIn)
	}
	return text
}
