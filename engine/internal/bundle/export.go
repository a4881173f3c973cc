package bundle

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"maps"
	"os"
	"slices"
	"strings"

	"github.com/klauspost/compress/zip"

	"github.com/etymon-nlp/etymon/engine/internal/cache"
	"github.com/etymon-nlp/etymon/engine/internal/config"
	"github.com/etymon-nlp/etymon/engine/internal/history"
	"github.com/etymon-nlp/etymon/engine/internal/redact"
)

// ErrUnknownInput is wrapped by the error for something to omit that the run did not read.
var ErrUnknownInput = errors.New("the run has no such input")

type exporter struct {
	cache *cache.Cache
	run   cache.Run
	body
	manifests map[cache.Digest]cache.Manifest
	// omitted says, for each file to leave out, why.
	omitted map[cache.Digest]string
	listed  map[cache.Digest]bool
	// silenced has the stages that read an omitted input, whose notes may quote it.
	silenced map[string]bool
	secrets  *redact.Set
}

// describe lists a run's files, without their sizes, and takes what is private out of its record.
func describe(c *cache.Cache, run cache.Run, record *history.Record, omit []string) (e *exporter, err error) {
	record = withFoldersPacked(record)
	e = &exporter{cache: c, run: run, body: body{Record: record, Results: map[cache.Digest]cache.Result{}}, secrets: history.Withheld(record),
		manifests: map[cache.Digest]cache.Manifest{}, omitted: map[cache.Digest]string{}, listed: map[cache.Digest]bool{}, silenced: map[string]bool{}}
	if err := errors.Join(e.gatherManifests(), e.omit(omit)); err != nil {
		return nil, err
	}
	for _, source := range e.inputs() {
		if path := config.Resolve(run.Project, source.Name); e.secrets.Text(path) == redact.Removed {
			e.omitted[source.Digest] = "a sensitive variable names it"
		}
	}
	e.Record, err = anonymise(c, run, record, e.manifests, e.secrets)
	if err != nil {
		return nil, err
	}
	for i := range e.Record.Stages {
		s := &e.Record.Stages[i]
		if e.silenced[record.Stages[i].Address] {
			s.Notes = nil
		}
		if s.Key == "" || !s.HasResult() {
			continue
		}
		// A result that lost a secret from its values is no longer what its key describes.
		s.Private = s.Private || history.CompareValues("", s.Values, record.Stages[i].Values) != nil
		e.Results[s.Key] = s.Result(record.Machine)
	}
	e.list()
	if err := e.omitPrivate(); err != nil {
		return nil, err
	}
	e.dropOutputs()
	return e, nil
}

// Export writes a run. The inputs that omit names, by file or by data block,
// stand only as digests, and so does all that would give them away.
func Export(c *cache.Cache, run cache.Run, record *history.Record, omit []string, to io.Writer) (*Contents, error) {
	e, err := describe(c, run, record, omit)
	if err != nil {
		return nil, err
	}
	for i := range e.Items {
		if err := e.Items[i].Measure(e.size); err != nil {
			return nil, err
		}
	}
	return e.contents(), e.write(to)
}

// withFoldersPacked puts each output folder's archive in the place of its files, so that
// the folder is carried once, or left out whole.
func withFoldersPacked(record *history.Record) *history.Record {
	packed := *record
	packed.Outputs = slices.Clone(record.Outputs)
	for i := range packed.Outputs {
		out := &packed.Outputs[i]
		out.Files = slices.Clone(out.Files)
		for _, folder := range out.Folders {
			out.Files = slices.DeleteFunc(out.Files, func(f history.File) bool { return strings.HasPrefix(f.Name, folder.Name+"/") })
			out.Files = append(out.Files, history.File{Name: folder.Name + ".zip", Digest: folder.Digest})
		}
		out.Folders = nil
	}
	return &packed
}

func (e *exporter) gatherManifests() error {
	for _, s := range e.Record.Stages {
		if s.Key == "" || !s.HasResult() {
			continue
		}
		manifest, err := e.cache.Manifest(s.Key)
		if err != nil {
			return fmt.Errorf("%s: %w", s.Address, err)
		}
		e.manifests[s.Key] = manifest
	}
	return nil
}

func (e *exporter) list() {
	add := func(role, name string, digest cache.Digest) {
		item := Item{Role: role, Name: name, Digest: digest, LeftOut: e.omitted[digest]}
		if role == "plugin" || role == "program" {
			item.LeftOut = "an executable, which holds the paths that it was built at"
		}
		if !e.listed[digest] {
			e.listed[digest], e.Items = true, append(e.Items, item)
		}
	}
	r := e.Record
	for _, site := range slices.Sorted(maps.Keys(r.Modules)) {
		for _, file := range r.Modules[site] {
			add("workflow", file.Name, file.Digest)
		}
	}
	for _, code := range slices.Sorted(maps.Keys(r.Packs)) {
		add("pack", r.Packs[code].Name, r.Packs[code].Digest)
	}
	for _, name := range slices.Sorted(maps.Keys(r.Plugins)) {
		if name != "" {
			add("plugin", name, r.Plugins[name].Digest)
		}
	}
	for _, site := range slices.Sorted(maps.Keys(r.Sources)) {
		if source := r.Sources[site]; source.Program {
			add("program", source.Name, source.Digest)
		} else {
			add("input", source.Name, source.Digest)
		}
	}
	for _, out := range r.Outputs {
		for _, file := range out.Files {
			add("output", file.Name, file.Digest)
		}
	}
	for _, s := range r.Stages {
		for _, slot := range slices.Sorted(maps.Keys(s.Files)) {
			add("artefact", s.Address+"."+slot, s.Files[slot])
		}
		if _, ok := e.Results[s.Key]; ok {
			add("manifest", s.Address, s.Key)
		}
	}
}

// Measure sets the size of an item that is not left out. An input or artefact
// that size finds missing is left out, since a run can be replayed without it.
func (item *Item) Measure(size func(cache.Digest) (int64, error)) (err error) {
	if item.LeftOut != "" {
		return nil
	}
	item.Bytes, err = size(item.Digest)
	switch {
	case !cache.IsMissing(err):
		return err
	case item.Role == "input" || item.Role == "artefact":
		item.LeftOut = "not in this cache"
		return nil
	}
	return fmt.Errorf("%s: %w; run the workflow again first", item.Name, err)
}

func (e *exporter) size(digest cache.Digest) (int64, error) {
	path, err := e.cache.Path(digest)
	if err != nil {
		return 0, err
	}
	info, err := os.Stat(path)
	if err != nil {
		return 0, err
	}
	return info.Size(), nil
}

func (e *exporter) write(to io.Writer) error {
	archive := zip.NewWriter(to)
	add := func(name string, content io.Reader) error {
		entry, err := archive.Create(name)
		if err == nil {
			_, err = io.Copy(entry, content)
		}
		return err
	}
	encoded, err := json.Marshal(e.body)
	if err != nil {
		return err
	}
	head, err := json.Marshal(index{formatVersion, cache.Sum(encoded)})
	if err != nil {
		return err
	}
	if err := errors.Join(add(IndexName, bytes.NewReader(head)), add(entryName(cache.Sum(encoded)), bytes.NewReader(encoded))); err != nil {
		return err
	}
	for _, item := range e.Items {
		if item.LeftOut != "" {
			continue
		}
		content, err := e.cache.Open(item.Digest)
		if err != nil {
			return err
		}
		if err := errors.Join(add(entryName(item.Digest), content), content.Close()); err != nil {
			return err
		}
	}
	return archive.Close()
}

func entryName(digest cache.Digest) string {
	return filesPrefix + strings.Replace(string(digest), ":", "-", 1)
}
