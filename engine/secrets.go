package engine

import (
	"strings"

	"github.com/etymon-nlp/etymon/engine/internal/config"
	"github.com/etymon-nlp/etymon/engine/internal/funcs"
	"github.com/etymon-nlp/etymon/engine/internal/redact"
)

// findSecrets begins the run's secrets with those that are written in the user's own files.
func (l *loaded) findSecrets() {
	if l.workflow == nil {
		return
	}
	for name, file := range l.workflow.Parsed {
		if !strings.HasPrefix(name, config.BuiltinPrefix) {
			l.secrets.Find(string(file.Bytes))
		}
	}
}

// followSecrets has what functions make of a secret withheld too, if the workflow declares any.
func (l *loaded) followSecrets() {
	declared := false
	l.workflow.Root.Walk(func(m *config.Module) {
		for _, block := range m.Blocks {
			declared = declared || block.Sensitive
		}
	})
	if declared {
		l.env.Functions = funcs.Following(l.env.Functions, l.secrets.Derive)
	}
}

// redacting keeps the secrets from an Observer.
type redacting struct {
	Observer
	secrets *redact.Set
}

func (r redacting) Started(address string)    { r.Observer.Started(r.secrets.Text(address)) }
func (r redacting) Downloaded(address string) { r.Observer.Downloaded(r.secrets.Text(address)) }

func (r redacting) Progress(address string, done, total int) {
	r.Observer.Progress(r.secrets.Text(address), done, total)
}

func (r redacting) Finished(s StageRecord) {
	if shown, err := redact.Copy(r.secrets, s); err == nil {
		r.Observer.Finished(shown)
	}
}
