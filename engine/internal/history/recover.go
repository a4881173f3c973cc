package history

import (
	"cmp"
	"slices"

	"github.com/etymon-nlp/etymon/engine/internal/cache"
)

// recordStart begins every stored record.
const recordStart = `{"version":1,"id":"`

// Recover brings back the runs and results that a salvaged database has lost, from the runs'
// records, which are files. It returns how many runs the history then has. Those that it
// brings back belong to no project.
func Recover(c *cache.Cache) (runs int, err error) {
	listed, err := c.Runs()
	if err != nil {
		return 0, err
	}
	files, err := c.FilesStarting(recordStart)
	if err != nil {
		return 0, err
	}
	var records []*Record
	for _, digest := range files {
		if r, err := Load(c, cache.Run{Record: digest}); err == nil {
			records = append(records, r)
		}
	}
	slices.SortFunc(records, func(a, b *Record) int { return cmp.Compare(b.ID, a.ID) }) // an id begins with the time
	decided := map[cache.Digest]bool{"": true}
	for _, r := range records {
		if err := r.recoverResults(c, decided); err != nil {
			return 0, err
		}
		if slices.ContainsFunc(listed, func(run cache.Run) bool { return run.ID == r.ID }) {
			continue
		}
		if err := NewSaver(c).Save(r, "", ""); err != nil {
			return 0, err
		}
		listed = append(listed, cache.Run{ID: r.ID})
	}
	return len(listed), nil
}

// recoverResults lets the newest run that had a key decide its result. An older
// one may have been replaced since, by --force or by a --verify that failed.
func (r *Record) recoverResults(c *cache.Cache, decided map[cache.Digest]bool) error {
	for _, s := range r.Stages {
		ran := s.Status == Ran || s.Status == Failed && s.Log != ""
		if decided[s.Key] || !ran && (s.Status != Cached || r.ReplayOf != "") {
			continue
		}
		decided[s.Key] = true
		if !s.HasResult() {
			continue
		}
		if err := c.PutResult(s.Key, s.Result(r.Machine), ""); err != nil {
			return err
		}
	}
	return nil
}
