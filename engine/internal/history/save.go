package history

import (
	"bytes"
	"encoding/json"
	"errors"
	"slices"
	"sync"

	"github.com/etymon-nlp/etymon/engine/internal/cache"
)

// A Saver adds a run to the history. A large record takes as long to encode and sync
// as its report does to make, so that work begins early. It is done again only if the
// record's status or warnings change, as nothing else in it may.
type Saver struct {
	cache   *cache.Cache
	begun   Record
	encoded func() ([]byte, error)
	drafts  func() ([]cache.Draft, error) // the record, and what it holds
}

// NewSaver returns a Saver into a cache.
func NewSaver(c *cache.Cache) *Saver { return &Saver{cache: c} }

// Begin starts on a record in the background, unless it is as it was.
func (s *Saver) Begin(r *Record) {
	if s.drafts != nil && r.Status == s.begun.Status && slices.Equal(r.Warnings, s.begun.Warnings) {
		return
	}
	s.Wait()
	record := *r
	encode := sync.OnceValues(record.encode)
	drafts := sync.OnceValues(func() ([]cache.Draft, error) {
		encoded, err := encode()
		if err != nil {
			return nil, err
		}
		whole, err := s.cache.Draft(bytes.NewReader(encoded))
		holds, holdsErr := s.cache.Draft(bytes.NewReader(record.holds()))
		return []cache.Draft{whole, holds}, errors.Join(err, holdsErr)
	})
	s.begun, s.encoded, s.drafts = record, encode, drafts
	go drafts() //nolint:errcheck // Save gets it
}

// Wait returns once nothing goes on in the background.
func (s *Saver) Wait() {
	if s.drafts != nil {
		_, _ = s.drafts()
	}
}

// Save adds the run. Project is the folder that it was run from.
func (s *Saver) Save(r *Record, project, location string) error {
	s.Begin(r)
	drafts, err := s.drafts()
	if err != nil {
		return err
	}
	return s.cache.PutRun(cache.Run{
		Version: FormatVersion, ID: r.ID, Workflow: r.Workflow, Status: string(r.Status), Started: r.Started, Seconds: r.Seconds,
		Ran: r.Count(Ran), Cached: r.Count(Cached), Project: project, Location: location, Record: drafts[0].Digest, Holds: drafts[1].Digest,
	}, drafts...)
}

func (r *Record) encode() ([]byte, error) {
	var compact bytes.Buffer
	encoder := json.NewEncoder(&compact)
	encoder.SetEscapeHTML(false)
	err := encoder.Encode(r)
	return compact.Bytes(), err
}

// holds lists the keys and files that make up the run, one to a line.
func (r *Record) holds() (list []byte) {
	var all []cache.Digest
	for _, s := range r.Stages {
		all = append(all, s.Key, s.Log, s.Reads)
		for _, digest := range s.Files {
			all = append(all, digest)
		}
	}
	for _, out := range r.Outputs {
		for _, file := range out.Files {
			all = append(all, file.Digest)
		}
	}
	for _, source := range r.AllSources() {
		all = append(all, source.Digest)
	}
	for _, plugin := range r.Plugins {
		all = append(all, plugin.Digest)
	}
	slices.Sort(all)
	for _, digest := range slices.Compact(all) {
		if digest != "" {
			list = append(append(list, digest...), '\n')
		}
	}
	return list
}
