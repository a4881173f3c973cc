package engine

import (
	"cmp"
	"context"
	"errors"
	"fmt"

	"github.com/etymon-nlp/etymon/engine/internal/bundle"
	"github.com/etymon-nlp/etymon/engine/internal/cache"
	"github.com/etymon-nlp/etymon/engine/internal/graph"
	"github.com/etymon-nlp/etymon/engine/internal/history"
	"github.com/etymon-nlp/etymon/engine/internal/remote"
)

// What came from a remote and went to it, and one of the two.
type (
	Traffic = remote.Traffic
	Amount  = remote.Amount
)

var (
	// ErrRemoteName is wrapped by the error for an [Options.Remote] that names no remote.
	ErrRemoteName = remote.ErrLocation
	// ErrNoRemote is the error for a push or pull without [Options.Remote].
	ErrNoRemote = errors.New("there is no remote; name one with --remote or ETYMON_REMOTE")
	// ErrNoRemoteRun is wrapped by the error for a name that picks none of the remote's runs.
	ErrNoRemoteRun = remote.ErrNoRun
)

// connect opens the cache, and the remote if there is one.
func (e *Engine) connect(ctx context.Context) (*cache.Cache, *remote.Remote, error) {
	c, err := e.cache()
	if err != nil || e.options.Remote == "" {
		return c, nil, err
	}
	return c, remote.Open(ctx, e.remote, c, e.project), nil
}

// runRedacted is runShared, with the run's secrets kept from the caller.
func (e *Engine) runRedacted(ctx context.Context, l *loaded, req Request) (*Result, error) {
	req.Observer = redacting{cmp.Or[Observer](req.Observer, silent{}), l.secrets}
	result, err := e.runShared(ctx, l, req)
	if result == nil {
		return nil, err
	}
	shown, failed := result.Without(l.secrets)
	if failed != nil {
		return nil, failed
	}
	result.Record = shown
	return result, err
}

// runShared is run, with the remote behind the cache.
func (e *Engine) runShared(ctx context.Context, l *loaded, req Request) (*Result, error) {
	if e.options.Remote == "" && req.Push {
		return nil, ErrNoRemote
	}
	if e.options.Remote == "" {
		return e.run(ctx, l, req)
	}
	c, shared, err := e.connect(ctx)
	if err != nil {
		return nil, err
	}
	var pusher *remote.Pusher
	l.remote = shared
	if req.Push {
		pusher = shared.Pusher()
		pusher.Secrets = l.secrets
		defer pusher.Wait()
		req.Observer = pushing{req.Observer, pusher, req.Force}
	}
	result, err := e.run(ctx, l, req)
	if result == nil {
		return nil, err
	}
	if req.Push && result.Status != Interrupted {
		if failed := pushResult(c, pusher, cache.Run{Project: e.project, Location: l.location}, result); failed != nil {
			problems, ok := errors.AsType[*Problems](err)
			if !ok {
				problems = &Problems{}
			}
			problems.List = append([]Problem{{
				Summary: "Cannot push to " + e.remote.String(),
				Detail:  fmt.Sprintf("%s\nThe results are kept here, and `etymon cache push %s` tries again.", graph.Sentence(failed), ShortID(result.ID)),
			}}, problems.List...)
			err = problems
		}
	}
	result.Traffic = shared.Traffic()
	return result, err
}

// pushing uploads each new result as soon as it is there.
type pushing struct {
	Observer
	pusher *remote.Pusher
	forced []string
}

func (p pushing) Finished(s StageRecord) {
	if s.Status == Ran {
		if graph.Names(p.forced, s.Address) {
			p.pusher.Replace(s.Key)
		}
		p.pusher.Begin(s)
	}
	p.Observer.Finished(s)
}

// pushResult uploads a run. If its record would give something private away, only the results go.
func pushResult(c *cache.Cache, pusher *remote.Pusher, run cache.Run, result *Result) error {
	index, refused := bundle.Pack(c, run, result.Record, nil, false)
	if refused != nil {
		warnings, err := pusher.PushResults(result.Stages)
		if err == nil {
			warnings = append(warnings, fmt.Sprintf("The results were pushed, but not the run's record, which is made as for an export: %v.", refused))
		}
		result.Warnings = append(result.Warnings, warnings...)
		return err
	}
	contents, err := pusher.PushRun(index)
	if err == nil {
		result.Warnings = append(result.Warnings, contents.Warnings...)
	}
	return err
}

// prefetchOutputs gets together the files that would otherwise come one by one.
func (p *pass) prefetchOutputs(outputs []Output) {
	var digests []cache.Digest
	for _, out := range outputs {
		for _, file := range out.Files {
			digests = append(digests, file.Digest)
		}
	}
	p.remote.Prefetch(digests)
}

// PushOptions say how much of a run to upload.
type PushOptions struct {
	// Inputs also uploads the files that the run read.
	Inputs bool
	// Omit is as for [Engine.Export].
	Omit []string
}

// Transfer is a run that was pushed or pulled.
type Transfer struct {
	*Contents
	Remote string `json:"remote"`
	Traffic
}

// Push uploads a recorded run, with no more in its record than an export has.
// It reads back the files that the remote has already, and replaces any that are damaged.
func (e *Engine) Push(ctx context.Context, name string, o PushOptions) (*Transfer, error) {
	if e.options.Remote == "" {
		return nil, ErrNoRemote
	}
	c, run, record, err := e.recorded(name)
	if err != nil {
		return nil, err
	}
	index, err := bundle.Pack(c, run, record, o.Omit, o.Inputs)
	if err != nil {
		return nil, err
	}
	return e.transfer(ctx, "push to", func(r *remote.Remote) (*Contents, error) {
		pusher := r.Pusher()
		pusher.Thorough, pusher.Secrets = true, history.Withheld(record)
		return pusher.PushRun(index)
	})
}

// Pull adds one of the remote's runs to the cache, as [Engine.Import] does an export.
func (e *Engine) Pull(ctx context.Context, name string) (*Transfer, error) {
	if e.options.Remote == "" {
		return nil, ErrNoRemote
	}
	return e.transfer(ctx, "pull from", func(r *remote.Remote) (*Contents, error) { return r.Pull(name) })
}

func (e *Engine) transfer(ctx context.Context, verb string, move func(*remote.Remote) (*Contents, error)) (*Transfer, error) {
	_, shared, err := e.connect(ctx)
	if err != nil {
		return nil, err
	}
	contents, err := move(shared)
	if err != nil {
		return nil, fmt.Errorf("cannot %s %s: %w", verb, e.remote, err)
	}
	return &Transfer{contents, e.remote.String(), shared.Traffic()}, nil
}
