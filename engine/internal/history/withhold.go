package history

import (
	"bytes"
	"encoding/json"
	"maps"
	"os"
	"path/filepath"

	"github.com/etymon-nlp/etymon/engine/internal/cache"
	"github.com/etymon-nlp/etymon/engine/internal/redact"
)

// Withheld returns the secrets of some runs. A record of an earlier release
// lists none, so they are looked for as well.
func Withheld(records ...*Record) *redact.Set {
	secrets := &redact.Set{}
	for _, r := range records {
		secrets.Add(r.Secrets...)
		secrets.FindIn(r.Variables)
		for _, s := range r.Stages {
			secrets.FindIn(s.Settings)
		}
	}
	return secrets
}

// Without returns a copy of the record that is fit to be shown. Only the cache's own has
// the secrets, which a replay needs.
func (r *Record) Without(secrets *redact.Set) (*Record, error) {
	shown := *r
	shown.Secrets = nil
	return redact.Copy(secrets, &shown)
}

// HoldsSecret reports whether a cached file holds one of the secrets.
func HoldsSecret(c *cache.Cache, secrets *redact.Set, digest cache.Digest) (bool, error) {
	if secrets.Credentials() == nil {
		return false, nil
	}
	content, err := c.Open(digest)
	if err != nil {
		return false, err
	}
	defer content.Close()
	return secrets.InFile(content)
}

// Published returns a record as run.json holds it: without the secrets, and without its folders.
func (s *Saver) Published(r *Record, secrets *redact.Set, project string) ([]byte, error) {
	if len(r.Secrets) == 0 && len(secrets.All()) == 0 { // it is then the one that is being saved
		s.Begin(r)
		return r.withoutFolders(s.encoded, project)
	}
	shown, err := r.Without(secrets)
	if err != nil {
		return nil, err
	}
	return shown.withoutFolders(shown.encode, project)
}

// withoutFolders indents the record's encoding. Paths within the project become
// relative, those in the home folder start with ~, and others keep their last name.
func (r *Record) withoutFolders(encode func() ([]byte, error), project string) ([]byte, error) {
	compact, err := encode()
	if err != nil {
		return nil, err
	}
	standIns := map[string]string{}
	add := func(path string) string {
		if dir := filepath.Dir(path); filepath.IsAbs(path) && !isWithin(dir, project) {
			standIns[dir] = "…"
		}
		return path
	}
	for _, source := range r.AllSources() {
		if !source.Program {
			add(source.Name)
		}
	}
	for _, path := range r.Paths {
		add(path)
	}
	for _, value := range r.Variables {
		redact.EditStrings(value, add)
	}
	if home, err := os.UserHomeDir(); err == nil {
		standIns[home] = "~"
	}
	standIns[project] = "."
	maps.DeleteFunc(standIns, func(dir, _ string) bool {
		_, err := os.Stat(dir) // what is not there may be no path, but a transcription such as /ki/tab/
		return err != nil || filepath.Dir(dir) == dir
	})
	var indented bytes.Buffer
	err = json.Indent(&indented, redact.Folders(compact, standIns), "", "  ")
	return indented.Bytes(), err
}

func isWithin(path, dir string) bool {
	rest, err := filepath.Rel(dir, path)
	return err == nil && filepath.IsLocal(rest)
}
