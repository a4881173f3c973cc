package redact

import (
	"bufio"
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"io"
	"os"
	"slices"
	"strings"
	"sync"
)

// A Set is the secrets of a run. A value that is found to be one in any place, such as by
// the name of a variable, is then withheld wherever else it turns up. The zero Set is
// empty, and it is safe for concurrent use.
type Set struct {
	mu      sync.Mutex
	secrets []Secret // the longest first, as one may hold another
	// passed has those that came from the environment, and are never recorded.
	passed map[string]bool
}

// Add adds secrets.
func (s *Set) Add(secrets ...Secret) {
	if len(secrets) == 0 {
		return
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	for _, secret := range secrets {
		at, known := slices.BinarySearchFunc(s.secrets, secret, func(a, b Secret) int {
			return cmp.Or(len(b.Text)-len(a.Text), strings.Compare(a.Text, b.Text))
		})
		if !known && secret.Text != "" && secret.Text != Removed {
			s.secrets = slices.Insert(slices.Clip(s.secrets), at, secret) // a copy, as readers hold no lock
		}
	}
}

// Withhold adds a value, and each line of one such as a private key, since logs are read by line.
func (s *Set) Withhold(value string) {
	s.Add(Secret{Text: value, StandIn: Removed})
	for line := range strings.Lines(value) {
		line = strings.TrimSpace(line)
		if len(line) >= shortest {
			s.Add(Secret{Text: line, StandIn: Removed})
		}
	}
}

// Derive is told that one text was made of another, as by encoding it. If that
// held a secret which this one does not show as it is, this one is a secret too.
func (s *Set) Derive(from, to string) {
	hidden := func(secret Secret) bool { return !secret.Query && secret.In(from) && !secret.In(to) }
	if len(to) >= shortest && slices.ContainsFunc(s.All(), hidden) {
		s.Withhold(to)
	}
}

// FindInCommand adds the secrets in a command line.
func (s *Set) FindInCommand(words []string) {
	for i, word := range words {
		s.Find(word)
		if i > 0 && strings.HasPrefix(words[i-1], "-") {
			s.Find(`"` + escaped(words[i-1]) + `", "` + escaped(word) + `"`)
		}
	}
}

// Find adds the [Secrets] in a text.
func (s *Set) Find(text string) { s.Add(Secrets(text)...) }

// FindIn adds the secrets in variables or settings. Those of a command also name, in
// pass_env, the variables that it takes from the environment.
func (s *Set) FindIn(values map[string]json.RawMessage) {
	for name, value := range values {
		if bytes.IndexByte(value, '"') >= 0 {
			s.Find(name + "=" + string(value))
		}
	}
	var names []string
	if passed := values["pass_env"]; bytes.IndexByte(passed, '"') >= 0 {
		_ = json.Unmarshal(passed, &names) // another stage's setting of that name may be anything
	}
	for _, name := range names {
		value := os.Getenv(name)
		found := Secrets(value)
		if IsCredential(name, value) || IsCredential("key", value) {
			found = append(found, Secret{Text: value, StandIn: Removed})
		}
		s.pass(found)
	}
}

func (s *Set) pass(secrets []Secret) {
	s.mu.Lock()
	if s.passed == nil {
		s.passed = map[string]bool{}
	}
	for _, secret := range secrets {
		s.passed[secret.Text] = true
	}
	s.mu.Unlock()
	s.Add(secrets...)
}

// All returns the secrets. The caller must not change them. A nil Set has none.
func (s *Set) All() []Secret {
	if s == nil {
		return nil
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.secrets
}

// Recordable returns those that did not come from the environment.
func (s *Set) Recordable() []Secret {
	s.mu.Lock()
	defer s.mu.Unlock()
	return slices.DeleteFunc(slices.Clone(s.secrets), func(secret Secret) bool { return s.passed[secret.Text] })
}

// Text replaces the secrets in a text, also where they are escaped as in JSON or HCL.
func (s *Set) Text(text string) string {
	for _, secret := range s.All() {
		text = secret.replace(text)
	}
	return text
}

// Reader returns a stream with [Set.Text] applied to each line.
func (s *Set) Reader(from io.Reader) io.Reader {
	return &lineReader{set: s, from: bufio.NewReader(from)}
}

type lineReader struct {
	set  *Set
	from *bufio.Reader
	rest string
	err  error
}

func (r *lineReader) Read(p []byte) (int, error) {
	for r.rest == "" {
		if r.err != nil {
			return 0, r.err
		}
		r.rest, r.err = r.from.ReadString('\n')
		r.rest = r.set.Text(r.rest)
	}
	n := copy(p, r.rest)
	r.rest = r.rest[n:]
	return n, nil
}

// In reports whether a text holds the secret.
func (secret Secret) In(text string) bool { return secret.replace(text) != text }

// forms returns the ways in which the secret may be written.
func (secret Secret) forms() []string {
	if !strings.ContainsAny(secret.Text, "\"\\<>&\n\r\t") {
		return []string{secret.Text}
	}
	forHTML, _ := json.Marshal(secret.Text) // a string always encodes
	return []string{secret.Text, escaped(secret.Text), string(forHTML[1 : len(forHTML)-1])}
}

func (secret Secret) replace(text string) string {
	for _, form := range secret.forms() {
		if len(form) >= shortest || secret.StandIn != Removed {
			text = strings.ReplaceAll(text, form, secret.StandIn)
		} else { // so short a one is part of many other words
			text = replaceApart(text, form, secret.StandIn)
		}
	}
	return text
}

// replaceApart replaces old where no letter or digit runs on into it.
func replaceApart(text, old, replacement string) string {
	var b strings.Builder
	for {
		before, after, found := strings.Cut(text, old)
		if !found {
			return b.String() + text
		}
		joined := before != "" && isWordByte(before[len(before)-1]) || after != "" && isWordByte(after[0]) && isWordByte(old[len(old)-1])
		b.WriteString(before)
		if joined {
			b.WriteString(old)
		} else {
			b.WriteString(replacement)
		}
		text = after
	}
}

// escaped writes a text as between the quotes of JSON.
func escaped(text string) string {
	var b strings.Builder
	encoder := json.NewEncoder(&b)
	encoder.SetEscapeHTML(false)
	_ = encoder.Encode(text) // a string always encodes
	return b.String()[1 : b.Len()-len("\"\n")]
}

// JSON replaces the secrets in the strings of a JSON document.
func (s *Set) JSON(document []byte) []byte {
	if len(s.All()) == 0 {
		return document
	}
	return EditStrings(document, s.Text)
}

// EditStrings passes the strings of a valid JSON document through edit, digests aside.
func EditStrings(document []byte, edit func(string) string) []byte {
	edited := make([]byte, 0, len(document))
	for rest := string(document); ; {
		start := strings.IndexByte(rest, '"') + 1
		if start == 0 {
			return append(edited, rest...)
		}
		end := start
		for ; rest[end] != '"'; end++ {
			if rest[end] == '\\' {
				end++
			}
		}
		written, text := rest[start:end], unquoted(rest[start-1:end+1])
		if now := edit(text); now != text && !strings.HasPrefix(text, "sha256:") {
			written = escaped(now)
		}
		edited = append(append(append(edited, rest[:start]...), written...), '"')
		rest = rest[end+1:]
	}
}

// unquoted reads a valid JSON string. Most have no escapes but those of an address's quotes.
func unquoted(quoted string) string {
	if plain := strings.ReplaceAll(quoted[1:len(quoted)-1], `\"`, `"`); !strings.Contains(plain, `\`) {
		return plain
	}
	var text string
	_ = json.Unmarshal([]byte(quoted), &text)
	return text
}

// Copy returns a value without the secrets. It must survive JSON.
func Copy[T any](s *Set, value T) (copied T, err error) {
	if len(s.All()) == 0 {
		return value, nil
	}
	var encoded bytes.Buffer
	encoder := json.NewEncoder(&encoded)
	encoder.SetEscapeHTML(false)
	if err := encoder.Encode(value); err != nil {
		return copied, err
	}
	err = json.Unmarshal(s.JSON(encoded.Bytes()), &copied)
	return copied, err
}

// Credentials returns the secrets that are worth a search of a whole file. A query
// may be harmless, and a short value turns up by chance.
func (s *Set) Credentials() (forms [][]byte) {
	for _, secret := range s.All() {
		if !secret.Query && len(secret.Text) >= shortest {
			for _, form := range secret.forms() {
				forms = append(forms, []byte(form))
			}
		}
	}
	return forms
}

// InFile reports whether a stream holds one of the [Set.Credentials].
func (s *Set) InFile(content io.Reader) (bool, error) {
	forms, overlap := s.Credentials(), 0
	for _, form := range forms {
		overlap = max(overlap, len(form))
	}
	buffer, kept := make([]byte, overlap+64<<10), 0
	for {
		n, err := io.ReadFull(content, buffer[kept:])
		if slices.ContainsFunc(forms, func(form []byte) bool { return bytes.Contains(buffer[:kept+n], form) }) {
			return true, nil
		}
		if errors.Is(err, io.EOF) || errors.Is(err, io.ErrUnexpectedEOF) {
			return false, nil
		}
		if err != nil {
			return false, err
		}
		kept = copy(buffer, buffer[len(buffer)-overlap:])
	}
}
