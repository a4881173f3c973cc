// Package supply gets the files that a workflow names into the cache: from the
// disk, a mirror, the network or a recorded run. It notes what it supplied, so
// that the run can be replayed.
package supply

import (
	"context"
	"fmt"
	"maps"
	"os"
	"runtime"
	"strconv"
	"sync"

	"github.com/etymon-nlp/etymon/engine/internal/cache"
	"github.com/etymon-nlp/etymon/engine/internal/config"
	"github.com/etymon-nlp/etymon/engine/internal/graph"
	"github.com/etymon-nlp/etymon/engine/internal/history"
	"github.com/etymon-nlp/etymon/engine/internal/host"
	"github.com/etymon-nlp/etymon/engine/internal/memo"
	"github.com/etymon-nlp/etymon/internal/identity"
)

// Options say where files may come from.
type Options struct {
	// Mirror is a folder to search, by digest, for downloads and for what a recorded run lacks.
	Mirror string
	// Replay, if set, stands in for the disk.
	Replay *history.Snapshot
	// Out is the run's output folder, which is no part of an input folder that it lies in.
	Out string
	// Pipes may be nil in a replay.
	Pipes *Pipes
	// DryRun hashes files without copying them.
	DryRun bool
	// Fetching is told of a download's progress; total is 0 if unknown. It may be nil.
	Fetching func(label string, done, total int, finished bool)
	// Say is told when a download has to wait. It may be nil.
	Say func(string)
	// Version is etymon's release, which servers are told.
	Version string
}

// Supply is safe for concurrent use. It reads each file once.
type Supply struct {
	cache   *cache.Cache
	options Options
	reading chan struct{} // bounds how many files are open

	files   memo.Map[string, history.Source]
	parts   memo.Map[identity.Part, history.Code]
	fetches memo.Tasks[cache.Digest]

	mu   sync.Mutex
	used history.Snapshot
}

// New returns a Supply.
func New(c *cache.Cache, o Options) *Supply {
	return &Supply{cache: c, options: o, reading: make(chan struct{}, runtime.NumCPU()), used: history.Snapshot{
		Sources: map[string]history.Source{}, Packs: map[string]history.Source{}, Plugins: map[string]history.Plugin{}, Parts: map[string]history.Code{},
	}}
}

// Replay returns the recorded run that is being replayed, or nil.
func (s *Supply) Replay() *history.Snapshot { return s.options.Replay }

// Used returns what has been supplied so far.
func (s *Supply) Used() history.Snapshot {
	s.mu.Lock()
	defer s.mu.Unlock()
	return history.Snapshot{Sources: maps.Clone(s.used.Sources), Packs: maps.Clone(s.used.Packs), Plugins: maps.Clone(s.used.Plugins), Parts: maps.Clone(s.used.Parts)}
}

func note[V any](s *Supply, in map[string]V, key string, value V) {
	s.mu.Lock()
	defer s.mu.Unlock()
	in[key] = value
}

// digest hashes what was looked at, and keeps a copy if asked to.
func (s *Supply) digest(in cache.Input, keep bool) (cache.Digest, error) {
	s.reading <- struct{}{}
	defer func() { <-s.reading }()
	if keep && !s.options.DryRun {
		return s.cache.Keep(in)
	}
	return s.cache.Hash(in)
}

func (s *Supply) read(path string, hidden bool) (history.Source, error) {
	name := path
	if hidden {
		name += history.WithHidden
	}
	return s.files.Get(name, func() (source history.Source, err error) {
		in, err := cache.Filter{Hidden: hidden, Without: s.options.Out}.Look(path)
		if err != nil {
			return source, err
		}
		source = history.Source{Name: config.Display(path), Folder: in.Folder}
		source.Digest, err = s.digest(in, true)
		return source, err
	})
}

func (s *Supply) readNamed(from *graph.Source, hidden bool) (history.Source, error) {
	if from.Pipe {
		return s.options.Pipes.read(s.cache, from.Path)
	}
	return s.read(from.Path, hidden)
}

// File identifies a file or folder. Only a program gets a folder's hidden files: no stage
// reads them, and they are where credentials lie. A download is not fetched until [Supply.Path] needs it.
func (s *Supply) File(from *graph.Source, hidden bool) (source history.Source, err error) {
	site := from.Site
	switch replay := s.options.Replay; {
	case from.Content != "": // a replay makes it again, so it is not noted
		source.Name = "a table"
		source.Digest, err = s.cache.PutBytes([]byte(from.Content))
		return source, err
	case replay != nil:
		if _, apart := replay.Sources[site+history.WithHidden]; hidden && apart {
			site += history.WithHidden
		}
		var ok bool
		source, ok = replay.Sources[site]
		if !ok {
			return source, fmt.Errorf("the recorded run ended before it read %s, so there is no copy to replay", from.Site)
		}
	case from.URL != "":
		source = history.Source{Name: fileName(from.URL), Digest: cache.FromHex(from.SHA256)}
	default:
		if hidden {
			info, err := os.Stat(from.Path)
			hidden = err == nil && info.IsDir()
		}
		source, err = s.readNamed(from, hidden)
		if err != nil {
			return source, err
		}
		if hidden {
			site += history.WithHidden // a data block may serve both kinds of stage
		}
		if want := cache.FromHex(from.SHA256); from.SHA256 != "" && source.Digest != want {
			return source, fmt.Errorf("%s has the digest %s, but %s asks for %s", source.Name, source.Digest, from.Site, want)
		}
	}
	note(s, s.used.Sources, site, source)
	return source, nil
}

// InPlace identifies a file that a program will use where it lies. The caller
// must see that it is unchanged afterwards.
func (s *Supply) InPlace(site, path string, program bool) (history.Source, cache.Input, error) {
	in, err := cache.Look(path)
	if err != nil {
		return history.Source{}, in, err
	}
	source, err := s.files.Get(strconv.FormatBool(program)+in.Identity(), func() (source history.Source, err error) {
		source = history.Source{Name: config.Display(path), Program: program}
		source.Digest, err = s.digest(in, !program)
		return source, err
	})
	if err == nil {
		note(s, s.used.Sources, site, source)
	}
	return source, in, err
}

// Pack identifies the language pack in a folder.
func (s *Supply) Pack(code, dir string) (source history.Source, err error) {
	if s.options.Replay != nil {
		source = s.options.Replay.Packs[code]
	} else {
		source, err = s.read(dir, false)
		if err != nil {
			return source, err
		}
	}
	note(s, s.used.Packs, code, source)
	return source, nil
}

// Plugin identifies a plugin, and keeps a copy of an outside one.
func (s *Supply) Plugin(p *host.Plugin) (cache.Digest, error) {
	source, err := s.files.Get("plugin "+p.Name, func() (source history.Source, err error) {
		if s.options.Replay != nil && p.Name != "" {
			source.Digest = s.options.Replay.Plugins[p.Name].Digest
		} else {
			executable, err := p.Locate()
			if err != nil {
				return source, err
			}
			if p.Name == "" {
				source.Digest, err = p.Digest()
			} else {
				source.Digest, err = s.digest(executable, true)
			}
			if err != nil {
				return source, err
			}
			if err := p.Pin(s.cache, executable, source.Digest); err != nil {
				return source, err
			}
		}
		used := history.Plugin{Digest: source.Digest}
		if p.Name != "" {
			used.Schema = &p.Schema
		}
		note(s, s.used.Plugins, p.Name, used)
		return source, nil
	})
	return source.Digest, err
}

// Path returns where a supplied file can be read, fetching it if need be. The
// origin may be nil.
func (s *Supply) Path(ctx context.Context, source history.Source, origin *graph.Source) (string, error) {
	path, err := s.cache.Path(source.Digest)
	if !cache.IsMissing(err) {
		return path, err
	}
	if err := s.fetches.Do(source.Digest, func() error { return s.fetch(ctx, source, origin) }); err != nil {
		return "", err
	}
	return s.cache.Path(source.Digest)
}
