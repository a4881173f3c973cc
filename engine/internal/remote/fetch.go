package remote

import (
	"bytes"
	"errors"
	"fmt"
	"slices"

	"github.com/google/uuid"
	"golang.org/x/sync/errgroup"

	"github.com/etymon-nlp/etymon/engine/internal/bundle"
	"github.com/etymon-nlp/etymon/engine/internal/cache"
	"github.com/etymon-nlp/etymon/engine/internal/history"
)

// Result looks for the result of a manifest, and stores it in the cache without
// its files, which [Remote.Fetch] gets if they are used. An error is the cache's.
func (r *Remote) Result(manifest cache.Manifest) (result cache.Result, found bool, err error) {
	if r == nil || r.reads.failure() != nil {
		return result, false, nil
	}
	key := manifest.Key()
	shared, unread := r.results.Get(key, func() (cache.Result, error) {
		result, err := readResult(r.reads, key)
		if err == nil {
			r.count(&r.traffic.Fetched, Amount{Results: 1})
		} else if errors.Is(err, errDamaged) {
			r.locked(func() { r.lost[key] = true })
		}
		return result, err
	})
	if unread != nil {
		return result, false, nil
	}
	if lost := r.among(r.lost, shared.Digests()); lost != nil {
		if remade, err := r.cache.Has(lost...); !remade {
			return result, false, err
		}
	}
	draft, err := r.cache.Draft(bytes.NewReader(manifest.Encode()))
	if err != nil {
		return result, false, err
	}
	result, err = r.cache.OfferResult(key, shared, r.project, draft)
	if err != nil || !history.SameResult(result, shared) {
		return result, false, err
	}
	r.locked(func() {
		for _, digest := range result.Files {
			r.promised[digest] = true
		}
	})
	return result, true, nil
}

// among returns those of digests that are in one of the Remote's sets.
func (r *Remote) among(set map[cache.Digest]bool, digests []cache.Digest) (in []cache.Digest) {
	r.mu.Lock()
	defer r.mu.Unlock()
	for _, digest := range digests {
		if set[digest] {
			in = append(in, digest)
		}
	}
	return in
}

// Behind returns a view of the cache that fetches a missing file when it is read.
func (r *Remote) Behind(c *cache.Cache) *cache.Cache {
	if r == nil {
		return c
	}
	return c.Backed(r.Fetch)
}

// Fetch brings a file into the cache, unless it is there. If the remote cannot
// give it, the error is a [*cache.MissingError].
func (r *Remote) Fetch(digest cache.Digest) error {
	_, err, _ := r.fetches.Do(string(digest), func() (any, error) { return nil, r.fetch(digest) })
	return err
}

func (r *Remote) fetch(digest cache.Digest) error {
	if has, err := r.cache.Has(digest); has || err != nil {
		return err
	}
	if r.among(r.lost, []cache.Digest{digest}) != nil {
		return &cache.MissingError{Digest: digest}
	}
	content := r.reads.open(objectName(filesFolder, digest))
	defer content.Close()
	draft, err := r.cache.Draft(content)
	switch {
	case r.ctx.Err() != nil:
		return r.ctx.Err()
	case err == nil && draft.Digest == digest:
		r.count(&r.traffic.Fetched, Amount{Files: 1, Bytes: draft.Size})
		return r.cache.Put(draft)
	case err == nil:
		r.locked(func() { r.lost[digest] = true })
		if err := r.cache.Suspect(digest, r.location.String()); err != nil {
			return err
		}
		err = errDamaged
	case errors.Is(err, errAbsent):
		r.locked(func() {
			if r.promised[digest] {
				r.lost[digest] = true
			}
		})
	case errors.Is(err, r.reads.failure()):
		err = fmt.Errorf("the remote cannot be read: %w", err)
	default:
		return err
	}
	return fmt.Errorf("%w, and %w", &cache.MissingError{Digest: digest}, err)
}

// Prefetch gets, all at once, those of the files that came with the remote's
// results. A failure shows when a file is used.
func (r *Remote) Prefetch(digests []cache.Digest) {
	if r != nil {
		_ = inParallel(r.among(r.promised, digests), func(digest *cache.Digest) error { return r.Fetch(*digest) })
	}
}

// inParallel works on every item, and returns the first error.
func inParallel[T any](items []T, work func(*T) error) error {
	var group errgroup.Group
	group.SetLimit(maxTransfers)
	for i := range items {
		group.Go(func() error { return work(&items[i]) })
	}
	return group.Wait()
}

// Pull adds one of the remote's runs to the cache, with all its files. The name
// is as for [history.Find].
func (r *Remote) Pull(name string) (*bundle.Contents, error) {
	id, err := r.findRun(name)
	if err != nil {
		return nil, err
	}
	index, err := readRecord[bundle.Index](r.reads, runsFolder+id)
	if err == nil {
		err = index.Check()
	}
	if err == nil {
		err = inParallel(index.Items, func(item *bundle.Item) error {
			if item.LeftOut != "" {
				return nil
			}
			if err := r.Fetch(item.Digest); err != nil {
				return fmt.Errorf("the %s %s: %w", item.Role, item.Name, err)
			}
			return nil
		})
	}
	if errors.Is(err, errDamaged) || errors.Is(err, errAbsent) {
		return nil, fmt.Errorf("%w; pushing run %s again repairs it", err, history.ShortID(id))
	}
	if err != nil {
		return nil, err
	}
	r.count(&r.traffic.Fetched, Amount{Results: len(index.Results)})
	return index.Unpack(r.cache, r.project)
}

func (r *Remote) findRun(name string) (id string, err error) {
	names, err := r.reads.list(runsFolder)
	if err != nil {
		return "", err
	}
	slices.Sort(names) // an id begins with the time
	var runs []cache.Run
	for _, id := range slices.Backward(names) {
		if uuid.Validate(id) == nil {
			runs = append(runs, cache.Run{ID: id})
		}
	}
	total := len(runs)
	run, err := history.Pick(runs, name, r.project)
	if err != nil {
		return "", fmt.Errorf("%w: %q picks no single run among its %d", ErrNoRun, name, total)
	}
	return run.ID, nil
}

// ErrNoRun is wrapped by the error for a name that picks none of the remote's runs.
var ErrNoRun = errors.New("unknown run")
