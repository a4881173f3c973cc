// Package review serves the page of answers with editing switched on. It stores each
// decision in a table of labels, and has the workflow run again in the background.
package review

import (
	"context"
	"io"
	"path/filepath"
	"sync"
	"time"

	"github.com/etymon-nlp/etymon/plugins/answers"
	"github.com/etymon-nlp/etymon/sdk/lang/iso"
)

// An Edition is the result of one run.
type Edition struct {
	answers.Content
	// Dictionary opens the dictionary as "xlsx", "tsv" or "lift".
	Dictionary func(format string) (io.ReadCloser, error)
}

// Session is a review in progress.
type Session struct {
	// learn runs the workflow with the table as it then is.
	learn func(context.Context) (Edition, error)
	wake  chan struct{}

	mu    sync.Mutex
	table *Table
	// version grows with every change to the state, and number with every edition.
	version, number int
	edition         Edition
	// made counts the changes to the table. Tried is how many the last run knew, and
	// fault says why it failed, if it did.
	made, tried int
	fault       string
	// ran is closed when the next run ends.
	ran chan struct{}
}

// NewSession begins with the edition that the table has given.
func NewSession(table *Table, first Edition, learn func(context.Context) (Edition, error)) *Session {
	return &Session{learn: learn, wake: make(chan struct{}, 1), table: table, edition: first, ran: make(chan struct{})}
}

// state is what the page knows of a session.
type state struct {
	Version   int        `json:"version"`
	Edition   int        `json:"edition"`
	Learning  bool       `json:"learning"`
	Fault     string     `json:"fault"`
	File      string     `json:"file"`
	Decisions []decision `json:"decisions"`
	Accuracy  accuracy   `json:"accuracy"`
	// Names has those of the languages that the decisions give, which an edition may not know yet.
	Names map[string]string `json:"names"`
}

// current returns the state, and the edition that it names.
func (s *Session) current() (state, Edition) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.noticeEdits()
	decisions, names := make([]decision, len(s.table.rows)), map[string]string{}
	for i, r := range s.table.rows {
		decisions[i] = r.decision
		if name := iso.Name(r.Origin); name != "" {
			names[r.Origin] = name
		}
	}
	return state{s.version, s.number, s.tried < s.made, s.fault, filepath.Base(s.table.path), decisions, s.table.accuracy(), names}, s.edition
}

// Behind reports whether the last run lacks some of the decisions.
func (s *Session) Behind() bool {
	now, _ := s.current()
	return now.Learning || now.Fault != ""
}

// noticeEdits takes up what the user has changed in the file by hand. A file that has
// become unreadable is reported by the next decision, which it then stops.
func (s *Session) noticeEdits() {
	if changed, _ := s.table.refresh(); changed {
		s.changed()
	}
}

func (s *Session) changed() {
	s.version++
	s.made++
	select {
	case s.wake <- struct{}{}:
	default:
	}
}

func (s *Session) decide(changes []change) error {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.noticeEdits()
	if err := s.table.apply(changes); err != nil {
		return err
	}
	s.changed()
	return nil
}

// pause lets a burst of decisions share a run.
const pause = time.Second

// relearn runs the workflow after each change, one run at a time, until the context ends.
func (s *Session) relearn(ctx context.Context) {
	for {
		select {
		case <-ctx.Done():
			return
		case <-s.wake:
		}
		select {
		case <-ctx.Done():
			return
		case <-time.After(pause):
		}
		s.mu.Lock()
		made, needed := s.made, s.tried < s.made
		s.mu.Unlock()
		if needed {
			edition, err := s.learn(ctx)
			s.finish(made, edition, err)
		}
	}
}

func (s *Session) finish(made int, edition Edition, err error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.version++
	s.tried, s.fault = made, ""
	if err != nil {
		s.fault = err.Error()
	} else {
		s.edition = edition
		s.number++
	}
	close(s.ran)
	s.ran = make(chan struct{})
}

// settled waits for an edition that has every decision so far. It returns a fault in
// place of an older one.
func (s *Session) settled(ctx context.Context) (_ Edition, fault string) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.noticeEdits()
	for wanted := s.made; s.tried < wanted; {
		ran := s.ran
		s.mu.Unlock()
		select {
		case <-ran:
		case <-ctx.Done():
		}
		s.mu.Lock()
		if ctx.Err() != nil {
			return Edition{}, ctx.Err().Error()
		}
	}
	return s.edition, s.fault
}
