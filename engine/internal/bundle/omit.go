package bundle

import (
	"archive/zip"
	"fmt"
	"io"
	"maps"
	"path/filepath"
	"slices"
	"strings"

	"github.com/etymon-nlp/etymon/engine/internal/cache"
	"github.com/etymon-nlp/etymon/engine/internal/config"
	"github.com/etymon-nlp/etymon/engine/internal/graph"
	"github.com/etymon-nlp/etymon/engine/internal/history"
	"github.com/etymon-nlp/etymon/engine/internal/suggest"
)

// Why a file is left out.
const (
	asAsked     = "as asked"
	madeFrom    = "made from an input that is left out"
	repeats     = "it repeats lines of an input that is left out"
	holdsSecret = "it holds a credential"
)

// omit finds the inputs that were named, and all that would give them away.
func (e *exporter) omit(names []string) error {
	for _, name := range names {
		if err := e.omitNamed(name); err != nil {
			return err
		}
	}
	if len(names) == 0 {
		return nil
	}
	var named, others []history.Source
	for _, source := range e.inputs() {
		if e.omitted[source.Digest] != "" {
			named = append(named, source)
		} else {
			others = append(others, source)
		}
	}
	for _, source := range e.repeating(named, others) {
		e.omitted[source.Digest] = repeats
	}
	e.omitDerived(named)
	return nil
}

// inputs lists the user's files, once each.
func (e *exporter) inputs() []history.Source {
	byDigest := map[cache.Digest]history.Source{}
	for _, source := range e.Record.Sources {
		if !source.Program {
			byDigest[source.Digest] = source
		}
	}
	return slices.Collect(maps.Values(byDigest))
}

func (e *exporter) omitNamed(name string) error {
	inside := func(path, dir string) bool { return strings.HasPrefix(path, dir+string(filepath.Separator)) }
	var known []string
	found := false
	for site, source := range e.Record.Sources {
		known = append(known, source.Name)
		path, wanted := config.Resolve(e.run.Project, source.Name), config.Resolve("", name)
		ofBlock := graph.Plain(site) == graph.Plain(name) || strings.HasPrefix(site, name+"[")
		switch {
		case ofBlock || inside(path, wanted) || path == wanted || source.Name == name || filepath.Base(source.Name) == name:
			e.omitted[source.Digest], found = asAsked, true
		case source.Folder && inside(wanted, path):
			e.omitted[source.Digest], found = "it holds "+filepath.Base(name), true
		}
	}
	if !found {
		slices.Sort(known)
		return fmt.Errorf("--omit %s: %w.%s", name, ErrUnknownInput, suggest.Hint(name, slices.Compact(known)))
	}
	return nil
}

// omitDerived leaves out what was made from the omitted inputs, since a tokenised corpus or a
// model of it is still the corpus. Scores stay, and so do short results that quote nothing.
func (e *exporter) omitDerived(named []history.Source) {
	derived, texts := maps.Clone(e.omitted), map[cache.Digest]string{}
	var values []string
	for _, s := range e.Record.Stages { // each comes after those that it needs
		manifest, known := e.manifests[s.Key]
		tainted := !known || s.Private // it may have read anything
		for _, in := range manifest.Inputs {
			tainted = tainted || derived[in.Digest] != ""
		}
		if !tainted {
			continue
		}
		e.silenced[s.Address] = true
		values = append(values, stringsIn(s.Values)...)
		for _, digest := range s.Files {
			derived[digest] = madeFrom
		}
	}
	for _, out := range e.Record.Outputs {
		for _, file := range out.Files {
			switch {
			case derived[file.Digest] == "":
			case file.IsScores():
				delete(derived, file.Digest)
			case file.Kind == "":
				if text, ok := e.shortText(file.Digest); ok {
					texts[file.Digest] = text
				}
			}
		}
	}
	quotes := e.quotes(named, slices.AppendSeq(values, maps.Values(texts)))
	for digest, text := range texts {
		if quotes(text) == no {
			delete(derived, digest)
		}
	}
	for _, value := range values {
		// A value of a word or two, such as a language's code, is kept unless it is known to be quoted.
		if answer := quotes(value); answer == yes && len(value) > len("ISO") || answer == perhaps && len(words(value)) >= phrase {
			e.secrets.Withhold(value)
		}
	}
	maps.Copy(derived, e.omitted)
	e.omitted = derived
}

// omitPrivate leaves out the files that hold a credential, and the folders
// with hidden files, which are in an input only if a program was given it.
func (e *exporter) omitPrivate() error {
	for _, source := range e.inputs() {
		if source.Folder && e.omitted[source.Digest] == "" {
			if name := e.hiddenFile(source.Digest); name != "" {
				e.omitted[source.Digest] = "it holds hidden files, such as " + name
			}
		}
	}
	for i, item := range e.Items {
		if item.LeftOut == "" {
			e.Items[i].LeftOut = e.omitted[item.Digest]
		}
		if e.Items[i].LeftOut != "" || item.Role == "workflow" || item.Role == "manifest" {
			continue // those two have been seen to
		}
		found, err := history.HoldsSecret(e.cache, e.secrets, item.Digest)
		if err != nil && !cache.IsMissing(err) {
			return err
		}
		if found {
			e.Items[i].LeftOut = holdsSecret
		}
	}
	return nil
}

func (e *exporter) hiddenFile(folder cache.Digest) string {
	path, err := e.cache.Path(folder)
	if err != nil {
		return "" // then it is left out as missing
	}
	archive, err := zip.OpenReader(path)
	if err != nil {
		return ""
	}
	defer archive.Close()
	for _, entry := range archive.File {
		if strings.Contains("/"+entry.Name, "/.") {
			return entry.Name
		}
	}
	return ""
}

// dropOutputs takes the files that are left out off the record's outputs, so that a replay can do without them.
func (e *exporter) dropOutputs() {
	leftOut := map[cache.Digest]bool{}
	for _, item := range e.Items {
		leftOut[item.Digest] = item.LeftOut != ""
	}
	r := e.Record
	for i, out := range r.Outputs {
		r.Outputs[i].Files = slices.DeleteFunc(out.Files, func(file history.File) bool {
			if leftOut[file.Digest] {
				r.LeftOut = append(r.LeftOut, file.Digest)
			}
			return leftOut[file.Digest]
		})
	}
	r.Outputs = slices.DeleteFunc(r.Outputs, func(out history.Output) bool { return len(out.Files) == 0 && out.Value == nil })
}

// maxSummary is the size, in bytes, of the longest result that may be a summary of its input, and not a form of it.
const maxSummary = 2 << 10

func (e *exporter) shortText(digest cache.Digest) (string, bool) {
	file, err := e.cache.Open(digest)
	if err != nil {
		return "", false
	}
	defer file.Close()
	content, err := io.ReadAll(io.LimitReader(file, maxSummary+1))
	return string(content), err == nil && len(content) <= maxSummary && isText(content)
}
