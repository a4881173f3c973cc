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

// discreet keeps the secrets from an Observer.
type discreet struct {
	Observer
	secrets *redact.Set
}

func (d discreet) Started(address string)    { d.Observer.Started(d.secrets.Text(address)) }
func (d discreet) Downloaded(address string) { d.Observer.Downloaded(d.secrets.Text(address)) }

func (d discreet) Progress(address string, done, total int) {
	d.Observer.Progress(d.secrets.Text(address), done, total)
}

func (d discreet) Finished(s StageRecord) {
	if shown, err := redact.Copy(d.secrets, s); err == nil {
		d.Observer.Finished(shown)
	}
}
