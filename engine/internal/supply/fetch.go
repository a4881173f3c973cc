package supply

import (
	"context"
	"fmt"
	"io/fs"
	"net/url"
	"path"
	"path/filepath"

	"github.com/etymon-nlp/etymon/engine/internal/cache"
	"github.com/etymon-nlp/etymon/engine/internal/graph"
	"github.com/etymon-nlp/etymon/engine/internal/history"
)

// fileName names a download without its address, which may hold a credential.
func fileName(link string) string {
	parsed, err := url.Parse(link)
	if err != nil {
		return "download"
	}
	return path.Base(parsed.Path)
}

// fetch puts a file that the cache lacks into it.
func (s *Supply) fetch(ctx context.Context, source history.Source, origin *graph.Source) error {
	if found, err := s.fromMirror(source); found || err != nil {
		return err
	}
	switch {
	case origin != nil && origin.URL != "":
		err := s.download(ctx, source, origin)
		if err != nil && s.options.Mirror != "" {
			return fmt.Errorf("%s (%s) is not in the mirror %s, and %w", source.Name, source.Digest, s.options.Mirror, err)
		}
		return err
	case s.options.Replay != nil:
		return fmt.Errorf("the cache has no copy of %s (%s); name a folder that holds it with --mirror", source.Name, source.Digest)
	}
	return &cache.MissingError{Digest: source.Digest} // another pass copies the original again
}

// fromMirror looks first at what has the same name, and then at every file.
func (s *Supply) fromMirror(source history.Source) (bool, error) {
	if s.options.Mirror == "" {
		return false, nil
	}
	var namesakes, others []string
	// The separator makes the walk follow a mirror that is itself a link.
	err := filepath.WalkDir(s.options.Mirror+string(filepath.Separator), func(at string, entry fs.DirEntry, err error) error {
		switch {
		case err != nil:
			return fs.SkipDir
		case entry.Name() == ".git" && entry.IsDir():
			return fs.SkipDir
		case entry.IsDir() != source.Folder || entry.Type()&^(fs.ModeDir|fs.ModeSymlink) != 0:
		case entry.Name() == filepath.Base(source.Name):
			namesakes = append(namesakes, at)
		default:
			others = append(others, at)
		}
		return nil
	})
	filters := []cache.Filter{{}}
	if source.Folder {
		filters = append(filters, cache.Filter{Hidden: true})
	}
	for _, candidate := range append(namesakes, others...) {
		for _, filter := range filters {
			in, err := filter.Look(candidate)
			if err != nil || in.Folder != source.Folder {
				continue
			}
			if digest, err := s.digest(in, false); err == nil && digest == source.Digest {
				digest, err = s.cache.Keep(in)
				return digest == source.Digest, err
			}
		}
	}
	return false, err
}
