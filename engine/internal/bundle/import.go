package bundle

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"maps"
	"path/filepath"
	"slices"

	"github.com/google/uuid"
	"github.com/klauspost/compress/zip"

	"github.com/etymon-nlp/etymon/engine/internal/cache"
	"github.com/etymon-nlp/etymon/engine/internal/history"
)

// maxBody is far above the record of the largest workflow.
const maxBody = 512 << 20

type importer struct {
	cache   *cache.Cache
	entries map[string]*zip.File
	body
}

// Import adds an exported run to the cache, as a run of project. It stores
// nothing unless every digest is right, and writes only inside the cache.
func Import(c *cache.Cache, path, project string) (*Contents, error) {
	archive, err := zip.OpenReader(path)
	if errors.Is(err, zip.ErrFormat) {
		return nil, errors.New("it is not an etymon export, or it was cut short")
	}
	if err != nil {
		return nil, err
	}
	defer archive.Close()
	in := &importer{cache: c, entries: map[string]*zip.File{}}
	for _, entry := range archive.File {
		in.entries[entry.Name] = entry
	}
	if err := in.readBody(); err != nil {
		return nil, err
	}
	drafts, err := in.readFiles()
	if err != nil {
		return nil, err
	}
	if len(in.entries) > 0 {
		return nil, fmt.Errorf("it holds an entry %q that is no part of the run", slices.Sorted(maps.Keys(in.entries))[0])
	}
	if err := in.checkResults(); err != nil {
		return nil, err
	}
	if err := c.Put(slices.Collect(maps.Values(drafts))...); err != nil {
		return nil, err
	}
	return in.store(project)
}

func damaged(what string) error {
	return fmt.Errorf("%s does not match its digest; the file is damaged or was altered, so get a new copy", what)
}

// take opens an entry and strikes it off the list.
func (in *importer) take(name string, maxBytes int64) (io.ReadCloser, error) {
	entry := in.entries[name]
	if entry == nil || entry.UncompressedSize64 > uint64(max(0, maxBytes)) {
		return nil, fmt.Errorf("it is not a whole etymon export: its entry %s is missing or too large", name)
	}
	delete(in.entries, name)
	return entry.Open()
}

func (in *importer) read(name string) ([]byte, error) {
	content, err := in.take(name, maxBody)
	if err != nil {
		return nil, err
	}
	defer content.Close()
	encoded, err := io.ReadAll(content)
	if err != nil {
		return nil, damaged("its index")
	}
	return encoded, nil
}

func (in *importer) readBody() error {
	encoded, err := in.read(IndexName)
	if err != nil {
		return err
	}
	var head index
	if json.Unmarshal(encoded, &head) != nil {
		return damaged("its index")
	}
	if head.Version != formatVersion {
		return errors.New("a later release of etymon wrote it; upgrade to import it")
	}
	encoded, err = in.read(entryName(head.Digest))
	if err != nil {
		return err
	}
	if cache.Sum(encoded) != head.Digest || json.Unmarshal(encoded, &in.body) != nil {
		return damaged("its record")
	}
	return in.checkRecord()
}

func (b *body) checkRecord() error {
	// The workflow's name becomes that of an output folder.
	if r := b.Record; r == nil || r.Version != history.FormatVersion || uuid.Validate(r.ID) != nil || !filepath.IsLocal(r.Workflow) || filepath.Base(r.Workflow) != r.Workflow {
		return errors.New("its record is not one that etymon writes")
	}
	return nil
}

func (in *importer) readFiles() (map[cache.Digest]cache.Draft, error) {
	drafts := map[cache.Digest]cache.Draft{}
	for _, item := range in.Items {
		if item.LeftOut != "" {
			continue
		}
		if err := in.cache.CheckRoom(item.Bytes); err != nil {
			return nil, err
		}
		content, err := in.take(entryName(item.Digest), item.Bytes)
		if err != nil {
			return nil, err
		}
		draft, err := in.cache.Draft(content)
		_ = content.Close()
		if errors.Is(err, cache.ErrFull) {
			return nil, err
		}
		if err != nil || draft.Digest != item.Digest {
			return nil, damaged(fmt.Sprintf("the %s %q", item.Role, item.Name))
		}
		drafts[item.Digest] = draft
	}
	return drafts, nil
}

// checkResults admits only results of the run's own stages, each with its manifest.
func (b *body) checkResults() error {
	own, included := map[cache.Digest]history.Stage{}, map[cache.Digest]bool{}
	for _, s := range b.Record.Stages {
		own[s.Key] = s
	}
	for _, item := range b.Items {
		included[item.Digest] = item.LeftOut == ""
	}
	for key, result := range b.Results {
		s, isOwn := own[key]
		invalid := slices.ContainsFunc(result.Digests(), func(d cache.Digest) bool { return !d.Valid() })
		if !isOwn || !included[key] || invalid || result.Version != cache.FormatVersion || !maps.Equal(s.Files, result.Files) {
			return fmt.Errorf("it holds a result, %s, that is no part of the run", key.Short())
		}
	}
	return nil
}

func (in *importer) store(project string) (*Contents, error) {
	contents := in.contents()
	for _, s := range in.Record.Stages {
		result, ok := in.Results[s.Key]
		if !ok {
			continue
		}
		first, err := in.cache.OfferResult(s.Key, result, project)
		if err != nil {
			return nil, err
		}
		if !history.SameResult(first, result) {
			contents.Warnings = append(contents.Warnings, "This cache has another result for "+s.Address+", and keeps it for new runs. A rerun gives the export's.")
		}
	}
	runs, err := in.cache.Runs()
	if err != nil || slices.ContainsFunc(runs, func(r cache.Run) bool { return r.ID == in.Record.ID }) {
		return contents, err
	}
	return contents, history.NewSaver(in.cache).Save(in.Record, project, "")
}
