package remote

import (
	"bytes"
	"errors"
	"os"
	"slices"
	"sync"

	"golang.org/x/sync/semaphore"
	"golang.org/x/sync/singleflight"

	"github.com/etymon-nlp/etymon/engine/internal/bundle"
	"github.com/etymon-nlp/etymon/engine/internal/cache"
	"github.com/etymon-nlp/etymon/engine/internal/history"
	"github.com/etymon-nlp/etymon/engine/internal/redact"
)

// Pusher writes to a remote what it lacks or has damaged. It has a line of its
// own, so that someone who may only read can go on reading.
type Pusher struct {
	// Thorough reads back each file that the remote has already. Otherwise one of
	// the right size counts as sound, unless a reader of this cache found it damaged.
	Thorough bool
	// Secrets are kept out of the remote, and so is any result that holds one.
	Secrets *redact.Set

	remote *Remote
	line   *line

	background sync.WaitGroup
	workers    *semaphore.Weighted
	uploads    singleflight.Group
	sizes      sync.Map // digest → int64: the files that the remote is known to have
	agreed     sync.Map // key → bool: whether the result that the remote has is ours
	replacing  sync.Map // key → true
}

// Pusher makes the remote's folder if need be. A failure shows in the push.
func (r *Remote) Pusher() *Pusher {
	p := &Pusher{remote: r, line: newLine(r.ctx, r.location), workers: semaphore.NewWeighted(maxTransfers)}
	_ = p.line.prepare()
	return p
}

// Begin starts to upload a stage's result, so that colleagues have it while the
// run goes on. If that fails, the push at the end tries again.
func (p *Pusher) Begin(s history.Stage) {
	p.background.Go(func() {
		if p.workers.Acquire(p.line.ctx, 1) == nil {
			defer p.workers.Release(1)
			_ = p.share(s, nil)
		}
	})
}

// Replace has our result for a key take the place of any that the remote has.
func (p *Pusher) Replace(key cache.Digest) { p.replacing.Store(key, true) }

// Wait returns when the uploads that were begun have ended.
func (p *Pusher) Wait() { p.background.Wait() }

// resume gives the last push a new line, as the old one may have failed hours ago.
func (p *Pusher) resume() error {
	p.Wait()
	p.line = newLine(p.remote.ctx, p.remote.location)
	return p.line.prepare()
}

// PushResults uploads the results of stages, with their files, and returns warnings.
func (p *Pusher) PushResults(stages []history.Stage) ([]string, error) {
	if err := p.resume(); err != nil {
		return nil, err
	}
	return p.shareAll(stages, nil)
}

// PushRun uploads a run's files, then its results, then its record.
func (p *Pusher) PushRun(index *bundle.Index) (*bundle.Contents, error) {
	if err := p.resume(); err != nil {
		return nil, err
	}
	if err := inParallel(index.Items, func(item *bundle.Item) error { return item.Measure(p.send) }); err != nil {
		return nil, err
	}
	included := map[cache.Digest]bool{}
	for _, item := range index.Items {
		included[item.Digest] = item.LeftOut == ""
	}
	contents, err := index.Contents(), error(nil)
	contents.Warnings, err = p.shareAll(index.Record.Stages, func(d cache.Digest) bool { return !included[d] })
	if err != nil {
		return nil, err
	}
	return contents, putRecord(p.line, runsFolder+index.Record.ID, index, true)
}

func putRecord[T any](l *line, name string, record T, replace bool) error {
	encoded, err := seal(record)
	if err != nil {
		return err
	}
	return l.put(name, bytes.NewReader(encoded), int64(len(encoded)), replace)
}

func (p *Pusher) shareAll(stages []history.Stage, withheld func(cache.Digest) bool) (warnings []string, err error) {
	err = inParallel(stages, func(s *history.Stage) error { return p.share(*s, withheld) })
	for _, s := range stages {
		if agreed, known := p.agreed.LoadAndDelete(s.Key); known && !agreed.(bool) {
			warnings = append(warnings, "The remote has another result for "+s.Address+", and keeps it.")
		}
	}
	return warnings, err
}

// share uploads a stage's result, unless one of its files is withheld or gone, or it
// depends on files that a colleague cannot compare. Withheld may be nil.
func (p *Pusher) share(s history.Stage, withheld func(cache.Digest) bool) error {
	if _, done := p.agreed.Load(s.Key); done || !s.HasResult() {
		return nil
	}
	result, found, err := p.remote.cache.Result(s.Key)
	if !found || result.Private || (withheld != nil && slices.ContainsFunc(result.Digests(), withheld)) {
		return err
	}
	if secret, err := p.holdsSecret(result); secret || err != nil {
		return err
	}
	// Logs and notes are where paths and names turn up.
	result.Log, result.Reads = "", ""
	for i, note := range result.Notes {
		result.Notes[i].Text = redact.Text(p.Secrets.Text(note.Text))
	}
	// If another writer came first, its result is there to be read.
	for range maxAttempts {
		if err = p.offer(s.Key, result); !errors.Is(err, errTaken) {
			break
		}
	}
	if cache.IsMissing(err) {
		return nil
	}
	return err
}

func (p *Pusher) holdsSecret(result cache.Result) (bool, error) {
	for _, value := range result.Values {
		if !bytes.Equal(p.Secrets.JSON(value), value) {
			return true, nil
		}
	}
	for _, digest := range result.Files {
		if found, err := history.HoldsSecret(p.remote.cache, p.Secrets, digest); found || err != nil && !cache.IsMissing(err) {
			return found, err
		}
	}
	return false, nil
}

// offer stores a result unless the remote has a usable one: the first wins.
func (p *Pusher) offer(key cache.Digest, result cache.Result) error {
	first, unread := readResult(p.line, key)
	if unread != nil && !errors.Is(unread, errAbsent) && !errors.Is(unread, errDamaged) {
		return unread
	}
	_, replaces := p.replacing.Load(key)
	if unread == nil && !replaces && !history.SameResult(first, result) {
		usable := true
		for _, digest := range first.Files {
			if _, err := p.check(digest); errors.Is(err, errAbsent) || errors.Is(err, errDamaged) {
				usable = false
			} else if err != nil {
				return err
			}
		}
		if usable {
			p.agreed.Store(key, false)
			return nil
		}
	}
	for _, digest := range result.Digests() {
		if _, err := p.send(digest); err != nil {
			return err
		}
	}
	if unread != nil || !history.SameResult(first, result) {
		if err := putRecord(p.line, objectName(resultsFolder, key), resultRecord{key, result}, !errors.Is(unread, errAbsent)); err != nil {
			return err
		}
		p.remote.count(&p.remote.traffic.Pushed, Amount{Results: 1})
	}
	p.agreed.Store(key, true)
	return nil
}

// send makes sure that the remote has a file, and returns its size. If the
// cache lacks it too, the error is a [*cache.MissingError].
func (p *Pusher) send(digest cache.Digest) (int64, error) {
	size, err, _ := p.uploads.Do(string(digest), func() (any, error) {
		if size, known := p.sizes.Load(digest); known {
			return size, nil
		}
		size, err := p.check(digest)
		if errors.Is(err, errAbsent) || errors.Is(err, errDamaged) {
			size, err = p.upload(digest)
		}
		if err == nil {
			p.sizes.Store(digest, size)
			err = p.remote.cache.ClearSuspect(digest, p.remote.location.String())
		}
		return size, err
	})
	return size.(int64), err
}

// check returns the size of the remote's copy of a file, errAbsent or errDamaged.
func (p *Pusher) check(digest cache.Digest) (int64, error) {
	name, c := objectName(filesFolder, digest), p.remote.cache
	size, err := p.line.size(name)
	if err != nil {
		return 0, err
	}
	suspect, err := c.Suspected(digest, p.remote.location.String())
	if err != nil {
		return 0, err
	}
	// Where the sizes differ, it may be our copy that is damaged.
	if own, has := c.Size(digest); !p.Thorough && !suspect && (!has || own == size) {
		return size, nil
	}
	content := p.line.open(name)
	defer content.Close()
	found, err := cache.SumStream(content)
	if err == nil && found != digest {
		err = errDamaged
	}
	return size, err
}

func (p *Pusher) upload(digest cache.Digest) (int64, error) {
	path, err := p.remote.cache.Path(digest)
	if err != nil {
		return 0, err
	}
	file, err := os.Open(path)
	if err != nil {
		return 0, err
	}
	defer file.Close()
	info, err := file.Stat()
	if err != nil {
		return 0, err
	}
	if err := p.line.put(objectName(filesFolder, digest), file, info.Size(), true); err != nil {
		return 0, err
	}
	p.remote.count(&p.remote.traffic.Pushed, Amount{Files: 1, Bytes: info.Size()})
	return info.Size(), nil
}
