package schedule

import (
	"bufio"
	"errors"
	"io"
	"os"

	"github.com/etymon-nlp/etymon/engine/internal/graph"
	"github.com/etymon-nlp/etymon/internal/platform"
)

// findSecrets adds those in a stage's arguments to the run's.
func (r *Runner) findSecrets(s *graph.Stage) {
	r.Secrets.FindIn(s.Call.Settings)
	var words []string
	for _, in := range s.Call.Inputs {
		if in.Word != nil {
			words = append(words, in.Word.Option+in.Word.Text)
		}
	}
	r.Secrets.FindInCommand(words)
}

// redactLog takes the secrets out of a log, before anything else reads it.
func (r *Runner) redactLog(path string) error {
	if len(r.Secrets.All()) == 0 {
		return nil
	}
	log, err := os.Open(path)
	if err != nil {
		return nil // the stage never started
	}
	clean, err := os.Create(path + ".redacted")
	if err != nil {
		return errors.Join(err, log.Close())
	}
	w := bufio.NewWriter(clean)
	_, err = io.Copy(w, r.Secrets.Reader(log))
	if err := errors.Join(err, w.Flush(), clean.Close(), log.Close()); err != nil {
		return err
	}
	return platform.Rename(clean.Name(), path)
}
