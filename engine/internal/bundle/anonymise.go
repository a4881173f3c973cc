package bundle

import (
	"cmp"
	"encoding/json"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/etymon-nlp/etymon/engine/internal/cache"
	"github.com/etymon-nlp/etymon/engine/internal/config"
	"github.com/etymon-nlp/etymon/engine/internal/history"
	"github.com/etymon-nlp/etymon/engine/internal/publish"
	"github.com/etymon-nlp/etymon/engine/internal/redact"
)

// scrubber replaces private text with the same stand-in wherever it occurs: in
// the HCL, the variables and the addresses. A replay finds files by site, so it
// still works. What is part of a key cannot be changed, so it stops the export.
type scrubber struct {
	standIns map[string]string
	folders  map[string]string
	secrets  redact.Set
	// keyed is the text of each stage's manifest, by address.
	keyed map[string]string
	// arguments has the texts among its settings and inputs.
	arguments map[string][]string

	quotedPaths *regexp.Regexp
}

// anonymise returns a copy of a record, with copies of its HCL files, that
// holds no absolute path, user name or credential.
func anonymise(c *cache.Cache, run cache.Run, record *history.Record, manifests map[cache.Digest]cache.Manifest, secrets *redact.Set) (*history.Record, error) {
	s := &scrubber{
		standIns: map[string]string{}, folders: map[string]string{}, keyed: map[string]string{}, arguments: map[string][]string{},
		quotedPaths: regexp.MustCompile(`(?:"|\w=)((?:/|[A-Za-z]:\\\\)[^"$\n]+)`),
	}
	for _, stage := range record.Stages {
		s.keyed[stage.Address] = readable(manifests[stage.Key])
		s.arguments[stage.Address] = argumentsOf(manifests[stage.Key])
	}
	workflow := map[cache.Digest]string{}
	texts := []string{readable(record.Variables), readable(slices.Sorted(maps.Values(record.Paths)))}
	for _, site := range slices.Sorted(maps.Keys(record.Modules)) {
		for _, file := range record.Modules[site] {
			content, err := c.Read(file.Digest)
			if err != nil {
				return nil, err
			}
			parsed, _ := config.Parse(file.Name, content)
			workflow[file.Digest], texts = string(parsed.Bytes), append(texts, string(parsed.Bytes))
		}
	}
	for _, text := range texts {
		secrets.Find(text)
	}
	for _, arguments := range s.arguments {
		secrets.FindInCommand(arguments)
	}
	if err := s.adopt(secrets); err != nil {
		return nil, err
	}
	home, _ := os.UserHomeDir()
	if err := s.findPaths(texts, record, run.Project, run.Location, c.Dir, home); err != nil {
		return nil, err
	}
	return s.rewrite(c, record, workflow, run.Location == home)
}

// readable encodes a value as JSON that spells text as HCL does.
func readable[T any](value T) string {
	var b strings.Builder
	encoder := json.NewEncoder(&b)
	encoder.SetEscapeHTML(false)
	_ = encoder.Encode(value) // it was decoded from JSON
	return b.String()
}

// keyWith returns a stage whose key depends on text.
func (s *scrubber) keyWith(text string) (string, bool) {
	for _, address := range slices.Sorted(maps.Keys(s.keyed)) {
		if strings.Contains(s.keyed[address], text) {
			return address, true
		}
	}
	return "", false
}

// argumentsOf lists the texts of a manifest, with the words of a command line in order.
func argumentsOf(m cache.Manifest) []string {
	texts := stringsIn(m.Settings)
	inOrder := func(a, b string) int { return cmp.Or(len(a)-len(b), strings.Compare(a, b)) }
	for _, slot := range slices.SortedFunc(maps.Keys(m.Inputs), inOrder) {
		if text := m.Inputs[slot].Text; text != "" {
			texts = append(texts, text)
		}
	}
	return texts
}

// adopt takes the secrets to be replaced. One that is part of a key cannot be.
func (s *scrubber) adopt(secrets *redact.Set) error {
	addresses := slices.Sorted(maps.Keys(s.arguments))
	for _, secret := range secrets.All() {
		at := slices.IndexFunc(addresses, func(address string) bool { return slices.ContainsFunc(s.arguments[address], secret.In) })
		switch {
		case at < 0:
			s.secrets.Add(secret)
		case !secret.Query: // a replay goes by the digest and needs no query, but one in a key must stay
			return fmt.Errorf("the arguments of %s hold what looks like a credential or other withheld text, and an export would carry it; pass it through the environment with pass_env, and run again", secrets.Text(addresses[at]))
		}
	}
	return nil
}

// isSystem reports whether a path is the same on every machine, and so says nothing.
func isSystem(path string) bool {
	return slices.ContainsFunc([]string{"/bin/", "/usr/bin/", "/usr/share/", "/dev/"}, func(dir string) bool { return strings.HasPrefix(path, dir) })
}

func (s *scrubber) findPaths(texts []string, record *history.Record, project string, private ...string) error {
	private = slices.DeleteFunc(append(private, project), func(dir string) bool { return !filepath.IsAbs(dir) || filepath.Dir(dir) == dir })
	for _, dir := range private {
		for _, ending := range []string{"/", `"`, `\"`} {
			if address, ok := s.keyWith(dir + ending); ok {
				return keyedPathError(address, dir)
			}
			s.standIns[dir+ending] = s.folder(dir) + ending
		}
	}
	read := slices.Clone(private)
	for _, source := range record.AllSources() {
		read = append(read, config.Resolve(project, source.Name))
	}
	for _, text := range texts {
		for _, match := range s.quotedPaths.FindAllStringSubmatch(text, -1) {
			path := match[1]
			dir, name := filepath.Split(path)
			_, err := os.Stat(dir)
			wasRead := slices.ContainsFunc(read, func(file string) bool { return strings.HasPrefix(file, path) })
			// What is neither there nor was read is not a path: a pattern such as "/a+/", say.
			if isSystem(path) || (!wasRead && (err != nil || len(dir) <= 1)) {
				continue
			}
			if address, ok := s.keyWith(path); ok {
				return keyedPathError(address, path)
			}
			if !slices.Contains(private, path) { // the last name stays, since a program's is part of its key
				s.standIns[path] = s.folder(dir) + "/" + name
			}
		}
	}
	return nil
}

func keyedPathError(address, path string) error {
	return fmt.Errorf("the arguments of %s hold the path %s, and an export would carry it; give the stage that file as an input, and run again", address, path)
}

func (s *scrubber) folder(dir string) string {
	dir = filepath.Clean(dir)
	if s.folders[dir] == "" {
		s.folders[dir] = fmt.Sprintf("folder%d", len(s.folders)+1)
	}
	return s.folders[dir]
}

func (s *scrubber) rewrite(c *cache.Cache, record *history.Record, workflow map[cache.Digest]string, namedAfterUser bool) (*history.Record, error) {
	var pairs []string
	longestFirst := func(a, b string) int { return cmp.Or(len(b)-len(a), strings.Compare(a, b)) }
	for _, text := range slices.SortedFunc(maps.Keys(s.standIns), longestFirst) {
		pairs = append(pairs, text, s.standIns[text])
		if filepath.IsAbs(text) { // as a key, it is also in the name of an output file
			pairs = append(pairs, publish.SafeName(strings.TrimRight(text, `\"`)), publish.SafeName(strings.TrimRight(s.standIns[text], `\"`)))
		}
	}
	replacer := strings.NewReplacer(pairs...)
	shown, err := record.Without(&s.secrets)
	if err != nil {
		return nil, err
	}
	r, err := history.Decode([]byte(replacer.Replace(readable(shown))))
	if err != nil {
		return nil, err
	}
	r.Warnings, r.Errors = nil, nil
	if namedAfterUser {
		r.Workflow = "workflow"
	}
	for i := range r.Stages {
		if stage := &r.Stages[i]; stage.Status == history.Failed {
			stage.Error, stage.Settings = "failed", nil
		} else if stage.Status == history.Skipped {
			stage.Settings = nil // no key vouches for them
		}
		r.Stages[i].Log, r.Stages[i].Reads = "", "" // they are where paths and names turn up
	}
	for _, sources := range []map[string]history.Source{r.Sources, r.Packs} {
		for site, source := range sources {
			source.Name = localName(source.Name)
			sources[site] = source
		}
	}
	for _, files := range r.Modules {
		for i, file := range files {
			files[i].Digest, err = c.PutBytes([]byte(replacer.Replace(s.secrets.Text(workflow[file.Digest]))))
			if err != nil {
				return nil, err
			}
			files[i].Name = localName(file.Name)
		}
	}
	return r, nil
}

// localName keeps a name within the project, and only the end of any other.
func localName(name string) string {
	if filepath.IsLocal(name) || isSystem(name) {
		return name
	}
	return filepath.Base(name)
}
