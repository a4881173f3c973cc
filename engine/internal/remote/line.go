package remote

import (
	"context"
	"errors"
	"fmt"
	"io"
	"sync"
	"sync/atomic"
	"time"

	"golang.org/x/sync/semaphore"
)

const (
	// maxTransfers is how many requests a line has under way.
	maxTransfers = 32
	// maxAttempts bounds how often a download goes on from where it broke off.
	maxAttempts = 4
	// slowestSync is how many bytes a second a store must at least make durable.
	slowestSync = 20 << 20
)

// line is a connection to a store that fails as a whole. The first error, or a
// long silence, ends all that is under way and all that follows, so a store
// that is out of order is waited for only once.
type line struct {
	ctx      context.Context
	cut      context.CancelCauseFunc
	store    func() (store, error)
	slots    *semaphore.Weighted
	patience time.Duration
	throttle throttle
	// beats counts signs of life. Any transfer's will do, as they share a link.
	beats atomic.Int64
}

func newLine(ctx context.Context, at Location) *line {
	l := &line{slots: semaphore.NewWeighted(maxTransfers), patience: at.patience, throttle: throttle{limit: 3 * at.patience}}
	l.ctx, l.cut = context.WithCancelCause(ctx)
	l.store = sync.OnceValues(func() (store, error) { return at.connect(l.ctx, &l.throttle) })
	return l
}

// failure returns what cut the line, if anything has.
func (l *line) failure() error { return context.Cause(l.ctx) }

// call does a request, and again for as long as the throttle lets a busy store be asked.
// If the line is cut it leaves the request behind, since nothing
// interrupts a system call on a dead NFS mount.
func (l *line) call(patience time.Duration, request func(store) error) error {
	if l.slots.Acquire(l.ctx, 1) != nil {
		return l.failure()
	}
	defer l.slots.Release(1)
	s, err := l.store() // a login has its own time limit
	if err != nil {
		l.cut(err)
		return l.failure()
	}
	done := make(chan error, 1)
	go func() {
		err := request(s)
		for errors.Is(err, errBusy) {
			err = request(s)
		}
		done <- err
	}()
	// Counting ticks, rather than reading the clock, forgives a process that was suspended.
	const ticks = 10
	ticker := time.NewTicker(patience / ticks)
	defer ticker.Stop()
	for heard, silent := l.beats.Load(), 0; ; {
		select {
		case err := <-done:
			l.beats.Add(1)
			if err == nil || errors.Is(err, errAbsent) || errors.Is(err, errTaken) || errors.Is(err, io.ErrClosedPipe) {
				return err
			}
			l.cut(err)
		case <-l.ctx.Done():
			return l.failure()
		case <-ticker.C:
			now := l.beats.Load()
			if pause, _ := l.throttle.pause(); now != heard || pause > 0 {
				heard, silent = now, 0
				continue
			}
			silent++
			if silent == ticks {
				l.cut(fmt.Errorf("it did not answer for %s", patience.Round(time.Second)))
			}
		}
	}
}

func (l *line) prepare() error { return l.call(l.patience, store.prepare) }

func (l *line) size(name string) (int64, error) {
	var size atomic.Int64
	err := l.call(l.patience, func(s store) error {
		n, err := s.size(l.ctx, name)
		size.Store(n)
		return err
	})
	return size.Load(), err
}

func (l *line) list(folder string) ([]string, error) {
	var names []string
	err := l.call(l.patience, func(s store) error {
		names = nil
		return s.list(l.ctx, folder, func(name string) {
			l.beats.Add(1)
			names = append(names, name)
		})
	})
	if err != nil {
		return nil, err
	}
	return names, nil
}

// open returns an object's content. Reading it gives any error.
func (l *line) open(name string) io.ReadCloser {
	r, w := io.Pipe()
	go func() {
		var offset int64
		w.CloseWithError(l.call(l.patience, func(s store) error { return l.download(s, name, &offset, w) }))
	}()
	return r
}

// download advances offset, so that it can be called again.
func (l *line) download(s store, name string, offset *int64, to io.Writer) error {
	for attempt := 1; ; attempt++ {
		content, err := s.get(l.ctx, name, *offset)
		if err != nil {
			return err
		}
		n, err := io.Copy(to, heartbeatReader{content, l})
		_ = content.Close()
		*offset += n
		if err == nil || errors.Is(err, io.ErrClosedPipe) {
			return err
		}
		if attempt == maxAttempts {
			return fmt.Errorf("a download kept breaking off: %w", err)
		}
	}
}

// put is more patient than a read, since the store is silent while it syncs.
func (l *line) put(name string, content io.ReaderAt, size int64, replace bool) error {
	return l.call(3*l.patience+time.Duration(size/slowestSync)*time.Second, func(s store) error {
		return s.put(l.ctx, name, io.NewSectionReader(heartbeatReaderAt{content, l}, 0, size), replace)
	})
}

type heartbeatReader struct {
	from io.Reader
	line *line
}

func (b heartbeatReader) Read(p []byte) (int, error) {
	defer b.line.beats.Add(1)
	return b.from.Read(p)
}

type heartbeatReaderAt struct {
	from io.ReaderAt
	line *line
}

func (b heartbeatReaderAt) ReadAt(p []byte, offset int64) (int, error) {
	if err := b.line.failure(); err != nil {
		return 0, err
	}
	b.line.beats.Add(1)
	return b.from.ReadAt(p, offset)
}
