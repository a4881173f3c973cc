package cache

import (
	"errors"
	"path/filepath"
	"time"
)

// Patience is how long a wait for another process goes unremarked. One that is
// running gives up the database sooner.
const Patience = 2 * holdTime

var errInterrupted = errors.New("interrupted while waiting for another etymon")

// Waiting says what to do while another process has the database. The zero
// value waits in silence, for as long as it takes.
type Waiting struct {
	// Say is told of a wait that outlasts [Patience].
	Say func(string)
	// Interrupt, once closed, ends such a wait, and with it all use of the cache.
	Interrupt <-chan struct{}
}

// announce tells of a long wait, and returns what may end it from now on.
func (w Waiting) announce(what string) <-chan struct{} {
	if w.Say != nil {
		w.Say("waiting  for another etymon to release " + what + "; if it is suspended, resume it or end it")
	}
	return w.Interrupt
}

// acquire takes the file lock. The caller holds d.mu.
func (d *database) acquire() error {
	if d.abandoned {
		return errInterrupted
	}
	if ok, err := d.lock.TryLock(); ok || err != nil {
		return err
	}
	// Polling would miss the moment for which a busy holder lets go.
	taken := make(chan error, 1)
	go func() { taken <- d.lock.Lock() }()
	interrupt, overdue := d.waiting.Interrupt, time.After(Patience)
	if d.begun {
		interrupt = nil // an interrupted run still records itself, if its turn comes soon
	}
	for {
		select {
		case err := <-taken:
			return err
		case <-overdue:
			interrupt = d.waiting.announce("the cache at " + filepath.Dir(d.dir))
		case <-interrupt:
			d.abandoned = true
			go func() { // the system call cannot be cancelled
				<-taken
				_ = d.lock.Unlock()
			}()
			return errInterrupted
		}
	}
}

// Await takes the lock of a key, which others hold only briefly. what names what it guards.
func (c *Cache) Await(key Digest, what string) (unlock func(), err error) {
	var interrupt <-chan struct{}
	for overdue := time.After(Patience); ; {
		unlock, err = c.TryLock(key)
		if unlock != nil || err != nil {
			return unlock, err
		}
		select {
		case <-overdue:
			interrupt = c.db.waiting.announce(what)
		case <-interrupt:
			return nil, errInterrupted
		case <-time.After(5 * time.Millisecond):
		}
	}
}
