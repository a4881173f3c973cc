package cache

import (
	"errors"
	"testing"
	"time"

	"github.com/gofrs/flock"
)

// hold takes the database's lock, as a suspended process would have it.
func hold(t *testing.T, c *Cache) *flock.Flock {
	other := flock.New(c.path("db.lock"))
	check(t, other.Lock())
	t.Cleanup(func() { _ = other.Close() })
	return other
}

func TestInterruptEndsOpening(t *testing.T) {
	c, interrupt := open(t), make(chan struct{})
	hold(t, c)
	close(interrupt)
	if _, err := Open(c.Dir, Waiting{Interrupt: interrupt}); !errors.Is(err, errInterrupted) {
		t.Errorf("got %v", err)
	}
}

func TestLongWaitIsToldAndGoesOn(t *testing.T) {
	c := open(t)
	other := hold(t, c)
	c.db.waiting.Say = func(string) { _ = other.Unlock() }
	check(t, c.PutResult(Sum(nil), resultWith("1"), "project"))
}

func TestInterruptEndsLongWait(t *testing.T) {
	c, interrupt, said := open(t), make(chan struct{}), 0
	c.db.waiting = Waiting{Say: func(string) { said++ }, Interrupt: interrupt}
	close(interrupt)
	check(t, c.PutResult(Sum(nil), resultWith("1"), "project")) // nobody is in the way
	check(t, c.db.release())
	other := hold(t, c)
	for range 2 {
		if _, _, err := c.Result(Sum(nil)); !errors.Is(err, errInterrupted) || said != 1 {
			t.Fatalf("got %v after %d waits", err, said)
		}
	}
	// The abandoned wait must not keep the lock when its turn comes.
	check(t, other.Unlock())
	for deadline := time.Now().Add(time.Minute); c.db.lock.Locked(); time.Sleep(time.Millisecond) {
		if time.Now().After(deadline) {
			t.Fatal("the lock was kept")
		}
	}
}

func TestAwaitTellsOfALongWaitAndCanBeInterrupted(t *testing.T) {
	c, interrupt := open(t), make(chan struct{})
	c.db.waiting = Waiting{Say: func(string) { close(interrupt) }, Interrupt: interrupt}
	unlock, err := c.Await(Sum(nil), "results")
	check(t, err)
	defer unlock()
	if _, err := c.Await(Sum(nil), "results"); !errors.Is(err, errInterrupted) {
		t.Errorf("got %v", err)
	}
}
