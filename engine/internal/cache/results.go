package cache

import (
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"strings"
	"time"

	"github.com/dgraph-io/badger/v4"

	"github.com/etymon-nlp/etymon/internal/wire"
	"github.com/etymon-nlp/etymon/sdk/data"
)

// FormatVersion is the version of manifests and results.
const FormatVersion = 1

// Manifest is all that decides a stage's result. Its digest is the stage's key.
// It holds no name, path, time or thread count.
type Manifest struct {
	Version  int                        `json:"version"`
	Plugin   Digest                     `json:"plugin"`
	Stage    string                     `json:"stage"`
	Settings map[string]json.RawMessage `json:"settings"`
	Inputs   map[string]Ingredient      `json:"inputs"` // by slot
	Seed     *uint64                    `json:"seed,omitempty"`
}

// Ingredient is one input as a manifest sees it.
type Ingredient struct {
	// Digest is that of a file, or of the pack or plugin that has a language.
	Digest   Digest       `json:"digest,omitempty"`
	Folder   bool         `json:"folder,omitempty"`
	Options  data.Options `json:"options,omitzero"`
	Language string       `json:"language,omitempty"`
	Text     string       `json:"text,omitempty"`
}

// Encode returns the canonical form: fields in order, keys sorted, no spaces.
func (m Manifest) Encode() []byte { return jsonEntry("", m).value }

// Key returns the key of the stage that the manifest describes.
func (m Manifest) Key() Digest { return Sum(m.Encode()) }

// Manifest returns the manifest behind a key.
func (c *Cache) Manifest(key Digest) (m Manifest, err error) {
	encoded, err := c.Read(key)
	if err == nil {
		err = json.Unmarshal(encoded, &m)
	}
	return m, err
}

// Result is what a stage made.
type Result struct {
	Version int                        `json:"version"`
	Files   map[string]Digest          `json:"files,omitempty"` // by slot
	Values  map[string]json.RawMessage `json:"values,omitempty"`
	Notes   []wire.Note                `json:"notes,omitempty"`
	Log     Digest                     `json:"log,omitempty"`
	Seconds float64                    `json:"seconds"`
	// Machine is the processor family, across which the last bits may differ.
	Machine string `json:"machine"`
	Footprint
}

// Footprint is what a result depends on besides its key.
type Footprint struct {
	// Reads lists the paths that the stage used besides its inputs, and how each was.
	// It says where the user keeps things, so it never leaves this cache.
	Reads Digest `json:"reads,omitempty"`
	// Private is set if some are the user's own files, and not installed software.
	// Without its list, such a result serves only a replay.
	Private bool `json:"private,omitempty"`
}

// Digests lists the result's files, without its log.
func (r Result) Digests() []Digest { return slices.Sorted(maps.Values(r.Files)) }

// owner says which project made a result and when, for garbage collection to
// go by if its run was killed before it could be recorded.
type owner struct {
	Project string    `json:"project"`
	Made    time.Time `json:"made"`
}

// Result returns the result under a key, whether or not its files are present.
func (c *Cache) Result(key Digest) (result Result, found bool, err error) {
	var encoded []byte
	err = c.db.with(func(db *badger.DB) (err error) {
		encoded, found, err = read(db, resultPrefix+string(key))
		if !found {
			return err
		}
		return Explain(c.pin(key)) // and with it the result's files
	})
	result, found = decode[Result](encoded) // while others use the database
	return result, found && result.Version == FormatVersion, err
}

// PutResult stores drafts and then a result, in place of any other under its key.
func (c *Cache) PutResult(key Digest, result Result, project string, drafts ...Draft) error {
	return c.db.with(func(db *badger.DB) error { return c.putResult(db, key, result, project, drafts) })
}

// OfferResult stores a result from elsewhere unless the key has one, and
// returns the one that stands. It stores the drafts in any case.
func (c *Cache) OfferResult(key Digest, result Result, project string, drafts ...Draft) (Result, error) {
	err := c.db.with(func(db *badger.DB) error {
		first, found, err := readJSON[Result](db, resultPrefix+string(key))
		if err != nil {
			return err
		}
		if found {
			result = first
			return c.put(db, drafts)
		}
		return c.putResult(db, key, result, project, drafts)
	})
	return result, err
}

func (c *Cache) putResult(db *badger.DB, key Digest, result Result, project string, drafts []Draft) error {
	if err := c.pin(key); err != nil {
		return Explain(err)
	}
	stored := jsonEntry(resultPrefix+string(key), result).summed()
	if len(stored.value) > maxEntry {
		return fmt.Errorf("the stage's values and notes take more than %d MiB; have it write so large an output as a file", maxEntry>>20)
	}
	return c.put(db, drafts, jsonEntry(ownerPrefix+string(key), owner{project, time.Now()}), stored)
}

// Run is an entry of the run history.
type Run struct {
	Version  int       `json:"version"`
	ID       string    `json:"id"`
	Workflow string    `json:"workflow"`
	Status   string    `json:"status"`
	Started  time.Time `json:"started"`
	Seconds  float64   `json:"seconds"`
	Ran      int       `json:"ran"`
	Cached   int       `json:"cached"`
	// Project is the folder that it was run from, and Location the workflow's.
	Project  string `json:"project"`
	Location string `json:"location"`
	// Record is the run's full record. Holds lists, a digest a line, the files
	// and keys that must be kept for as long as the run is.
	Record Digest `json:"record"`
	Holds  Digest `json:"holds"`
}

// PutRun stores drafts and then a run.
func (c *Cache) PutRun(run Run, drafts ...Draft) error {
	// Badger merges new tables together only if they overlap, which this key sees to.
	shared := entry{strings.TrimSuffix(runPrefix, "/"), nil}
	return c.db.with(func(db *badger.DB) error { return c.put(db, drafts, shared, jsonEntry(runPrefix+run.ID, run)) })
}

// Runs lists the history, newest first.
func (c *Cache) Runs() (runs []Run, err error) {
	err = c.db.with(func(db *badger.DB) (err error) {
		runs, err = listRuns(db)
		return err
	})
	return runs, err
}

func listRuns(db *badger.DB) (runs []Run, err error) {
	err = scan(db, runPrefix, func(_ string, value []byte) error {
		runs = append(runs, Run{})
		return json.Unmarshal(value, &runs[len(runs)-1])
	})
	slices.SortStableFunc(runs, func(a, b Run) int { return b.Started.Compare(a.Started) })
	return runs, err
}
