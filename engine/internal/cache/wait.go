package cache

import (
	"errors"
	"fmt"
	"path/filepath"
	"time"
)

// Patience is how long a wait for another process goes unremarked. One that is
// running gives up the database sooner.
const Patience = 2 * holdTime

var errInterrupted = errors.New("interrupted while waiting for another etymon to release the cache")

// Waiting says what to do while another process has the database. The zero
// value waits in silence, for as long as it takes.
type Waiting struct {
	// Say is told of a wait that outlasts [Patience].
	Say func(string)
	// Interrupt, once closed, ends such a wait, and with it all use of the cache.
	Interrupt <-chan struct{}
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
			if interrupt = d.waiting.Interrupt; d.waiting.Say != nil {
				d.waiting.Say(fmt.Sprintf("waiting  for another etymon to release the cache at %s; if it is suspended, resume it or end it", filepath.Dir(d.dir)))
			}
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
