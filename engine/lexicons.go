package engine

import (
	"context"
	"fmt"
	"os"
	"path/filepath"

	"github.com/zclconf/go-cty/cty"

	"github.com/etymon-nlp/etymon/engine/internal/cache"
	"github.com/etymon-nlp/etymon/engine/internal/graph"
	"github.com/etymon-nlp/etymon/engine/internal/supply"
	"github.com/etymon-nlp/etymon/sdk/lang"
)

// lexiconSource makes a language's i-th lexicon a download, such as a data block with a url declares.
func lexiconSource(code string, i int, lexicon lang.Lexicon) *graph.Source {
	return &graph.Source{
		Site: fmt.Sprintf("lexicons[%q][%d]", code, i),
		URL:  lexicon.URL, SHA256: lexicon.SHA256, Bytes: lexicon.Bytes, Licence: lexicon.Licence,
	}
}

// lexiconFiles is the workflow's function lexicons.
func (l *loaded) lexiconFiles(code string) (files []cty.Value, err error) {
	lexicons, err := l.catalog.Lexicons(code)
	for i, lexicon := range lexicons {
		files = append(files, graph.FileValue(lexiconSource(code, i, lexicon)))
	}
	return files, err
}

// CatalogueEntry is a language with the lexicons that are published for it.
type CatalogueEntry struct {
	Code     string         `json:"code"`
	Name     string         `json:"name"`
	Lexicons []lang.Lexicon `json:"lexicons"`
	// Fetched is set if the cache has them all, so that a run needs no network.
	Fetched bool `json:"fetched"`
}

// Catalogue returns the entries of the languages with some names or codes, or else of all.
func (r *Reference) Catalogue(names ...string) (entries []CatalogueEntry, err error) {
	c, err := r.engine.cache()
	if err != nil {
		return nil, err
	}
	known := r.loaded.catalog
	if len(names) == 0 {
		names, err = known.WithLexicons()
	}
	if err != nil {
		return nil, err
	}
	for _, name := range names {
		code, err := known.Code(name)
		if err != nil {
			return nil, err
		}
		entry := CatalogueEntry{Code: code, Name: known.Name(code), Fetched: true}
		entry.Lexicons, err = known.Lexicons(code)
		if err != nil {
			return nil, err
		}
		if len(entry.Lexicons) == 0 {
			return nil, fmt.Errorf("the catalogue has no lexicon of %s; give a workflow your own, as in --var lexicons.%s=FILE", entry.Name, code)
		}
		for _, lexicon := range entry.Lexicons {
			_, err := c.Path(cache.FromHex(lexicon.SHA256))
			entry.Fetched = entry.Fetched && err == nil
		}
		entries = append(entries, entry)
	}
	return entries, nil
}

// FetchLexicons puts an entry's lexicons in the cache. Of req it takes Mirror and Observer. If Out
// is set, it also copies them to a folder there, which can then serve as a mirror.
func (e *Engine) FetchLexicons(ctx context.Context, entry CatalogueEntry, req Request) error {
	c, err := e.cache()
	if err != nil {
		return err
	}
	if req.Observer == nil {
		req.Observer = silent{}
	}
	options, err := e.supplyOptions(req)
	if err != nil {
		return err
	}
	files := supply.New(c, options)
	for i, lexicon := range entry.Lexicons {
		origin := lexiconSource(entry.Code, i, lexicon)
		source, err := files.File(origin, false)
		if err != nil {
			return err
		}
		path, err := files.Path(ctx, source, origin)
		if err == nil && req.Out != "" {
			err = copyUnlessThere(c, path, filepath.Join(req.Out, entry.Code, source.Name), source.Digest)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// copyUnlessThere copies a file with a digest, and never writes over another.
func copyUnlessThere(c *cache.Cache, from, to string, digest cache.Digest) error {
	there, err := cache.Look(to)
	if err == nil {
		found, err := c.Hash(there)
		if err == nil && found != digest {
			err = fmt.Errorf("%s is there already, and is another file; move it, or name another folder", to)
		}
		return err
	}
	content, err := os.ReadFile(from)
	if err != nil {
		return err
	}
	if err := os.MkdirAll(filepath.Dir(to), 0o777); err != nil {
		return err
	}
	return os.WriteFile(to, content, 0o666)
}
