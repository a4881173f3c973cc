package slurm

import (
	"fmt"
	"maps"
	"os"
	"slices"
	"strings"
	"time"

	"github.com/etymon-nlp/etymon/engine/internal/cache"
)

const (
	// leaveTime bounds the wait for jobs to leave the queue at the end of a run.
	leaveTime = 10 * time.Second
	// keepTime is how long checkpoints and results wait for a run that wants them.
	keepTime = 30 * 24 * time.Hour
)

// stop ends the dispatcher's work. A task that arrives later never ends.
func (d *dispatcher) stop() error {
	reply := make(chan error)
	d.leaving <- reply
	return <-reply
}

// close ends every job, except those that are busy with an earlier run's stage
// that this run did not ask for: days of work must not end for a --target.
func (d *dispatcher) close() error {
	for len(d.arriving) > 0 {
		t := <-d.arriving
		delete(d.inherited, t.key)
	}
	if len(d.jobs) == 0 {
		return nil
	}
	tickets, _ := d.folder.withdraw() // without them, every job is cancelled
	busy := map[string]bool{}
	for _, t := range tickets {
		if _, known := d.inherited[t.key]; known {
			d.inherited[t.key] = t
		}
		if t.state == running {
			busy[t.by] = true
		}
	}
	spared := d.ids(d.foreign)
	maps.DeleteFunc(d.jobs, func(_ string, j *job) bool { return d.foreign(j) })
	if spared != nil {
		d.Say("An earlier run's stages are still running, and a run that needs them will adopt them. To stop them: scancel " + strings.Join(spared, " "))
	}
	// An idle job leaves by itself, and so counts as completed.
	for _, j := range d.jobs {
		_ = os.Remove(d.folder.path("jobs", j.name, specName))
	}
	if err := d.drain(busy); err != nil {
		return fmt.Errorf("cannot cancel the run's jobs (%w); see `squeue --me`", err)
	}
	for _, j := range d.jobs {
		d.forget(j)
	}
	return nil
}

// drain cancels the jobs that are busy or have not begun, and waits for all to leave the queue.
func (d *dispatcher) drain(busy map[string]bool) error {
	cancelled := map[string]bool{}
	for began, wait := time.Now(), 250*time.Millisecond; ; wait *= 2 {
		queue, err := squeue()
		if err != nil {
			return scancel(d.ids(func(*job) bool { return true })...)
		}
		left, late := 0, time.Since(began) > leaveTime
		var toCancel []string
		for name := range d.jobs {
			if now := queue[name]; now.phase() != ended {
				left++
				if !cancelled[name] && (busy[name] || now.state != "RUNNING" && now.state != "COMPLETING" || late) {
					toCancel, cancelled[name] = append(toCancel, now.id), true
				}
			}
		}
		if err := scancel(toCancel...); err != nil || left == 0 || late {
			return err
		}
		time.Sleep(min(wait, 2*time.Second))
	}
}

// tidy removes all but what a later run can use: running jobs, finished stages and checkpoints.
func (f folder) tidy() {
	expired := func(path string) bool {
		info, err := os.Stat(path)
		return err == nil && time.Since(info.ModTime()) > keepTime
	}
	sweep := func(section string, stale func(name string) bool) {
		entries, _ := os.ReadDir(f.path(section)) // what cannot be removed is left
		for _, entry := range entries {
			if stale(entry.Name()) {
				_ = cache.RemoveAll(f.path(section, entry.Name()))
			}
		}
	}
	if jobs, _ := os.ReadDir(f.path("jobs")); len(jobs) > 0 {
		return
	}
	tickets, _ := f.tickets()
	tickets = slices.DeleteFunc(tickets, func(t ticket) bool { return t.state != done || expired(f.ticketPath(t)) })
	unwanted := func(name string) bool {
		return !slices.ContainsFunc(tickets, func(t ticket) bool { return strings.HasPrefix(name, t.key) })
	}
	sweep("tickets", unwanted)
	sweep("tasks", unwanted)
	sweep("checkpoints", func(name string) bool { return expired(f.path("checkpoints", name)) })
	sweep("files", func(string) bool { return true })
	for _, section := range sections {
		_ = os.Remove(f.path(section)) // only if it is empty
	}
}
