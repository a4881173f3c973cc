package slurm

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"slices"
	"time"

	"github.com/etymon-nlp/etymon/engine/internal/host"
)

const (
	// The folder is scanned every quickScan while things happen, and every slowScan when they do not.
	quickScan, slowScan = 20 * time.Millisecond, time.Second
	// maxAttempts bounds the jobs that one stage may lose through no fault of its own.
	maxAttempts = 5
)

// task is a stage that the run waits for.
type task struct {
	key   string
	work  host.Work
	order order
	shape shape
	ended chan ending

	// The rest is the dispatcher's.
	ticket   ticket
	posted   time.Time
	started  bool
	attempts int
}

// ending is a task's error, or else the job that left its receipt.
type ending struct {
	job string
	err error
}

// dispatcher follows the tasks and jobs of one folder, in one goroutine.
type dispatcher struct {
	Config
	folder   folder
	arriving chan *task
	leaving  chan chan error

	tasks map[string]*task // by key
	jobs  map[string]*job  // by name
	// inherited has the stages that an earlier run's jobs took, and that this run has not asked for.
	inherited map[string]ticket
	records   map[string]*record // by shape

	told map[string]time.Time

	silent, unreadable outage // of the controller, and of the folder

	changed time.Time // when a task or a job last did
	polled  time.Time // when squeue was last asked
	// submitAt is the earliest time of the next sbatch.
	submitAt time.Time
	// crowded is set if the last one found the queue full.
	crowded bool
}

// newDispatcher takes over the jobs that an earlier run left.
func newDispatcher(c Config, dir folder) (*dispatcher, error) {
	d := &dispatcher{
		Config: c, folder: dir, arriving: make(chan *task, ticketsPerJob*c.MaxJobs), leaving: make(chan chan error),
		tasks: map[string]*task{}, jobs: map[string]*job{}, inherited: map[string]ticket{}, records: map[string]*record{},
		told: map[string]time.Time{},
	}
	earlier, err := os.ReadDir(dir.path("jobs"))
	if err != nil {
		return nil, err
	}
	for _, entry := range earlier {
		b, _ := readJSON[jobSpec](dir.path("jobs", entry.Name(), specName)) // without one, a job leaves at once
		d.jobs[entry.Name()] = &job{jobSpec: b, name: entry.Name(), shape: b.Shape.name(), folder: c.Folder}
	}
	var queue map[string]entry
	if len(d.jobs) > 0 {
		queue, err = squeue()
		if err != nil {
			return nil, err
		}
	}
	// The workflow may have changed. What it still needs is offered again.
	tickets, err := dir.withdraw()
	if err != nil {
		return nil, err
	}
	for _, t := range tickets {
		d.inherited[t.key] = t
	}
	d.reconcile(queue)
	return d, nil
}

func (d *dispatcher) work() {
	timer := time.NewTimer(0)
	due := time.Now()
	for {
		select {
		case t := <-d.arriving:
			d.accept(t)
			if time.Until(due) < quickScan {
				continue
			}
		case reply := <-d.leaving:
			reply <- d.close()
			return
		case <-timer.C:
			d.round()
		}
		wait := min(max(time.Since(d.changed)/8, quickScan), slowScan)
		due = time.Now().Add(wait)
		timer.Reset(wait)
	}
}

func (d *dispatcher) round() {
	var queue map[string]entry
	if d.pollDue() {
		queue = d.poll()
	}
	// After squeue, so that all that an ended job did is seen.
	err := d.scan()
	if d.unreadable.lasts(err) || errors.Is(err, fs.ErrNotExist) {
		d.failAll(func(*task) bool { return true }, fmt.Errorf("cannot read the jobs' folder: %w", err))
	}
	if err != nil {
		return
	}
	if queue != nil {
		d.reconcile(queue)
	}
	d.submit()
}

// accept posts a task, unless an earlier run's job has it in hand or has done it well.
func (d *dispatcher) accept(t *task) {
	d.tasks[t.key], d.changed = t, time.Now()
	old, found := d.inherited[t.key]
	delete(d.inherited, t.key)
	switch {
	case found && old.state == running && d.jobs[old.by] != nil:
		d.Say(fmt.Sprintf("adopted  %s (job %s)", t.work.Address, d.jobs[old.by].id))
		t.ticket = old
	case found && old.state == done && d.succeeded(old):
		d.Say(fmt.Sprintf("adopted  %s (finished)", t.work.Address))
		t.ticket = old
	default:
		t.ticket = old
		d.post(t)
	}
}

func (d *dispatcher) succeeded(t ticket) bool {
	r, err := readJSON[receipt](d.folder.path("tasks", t.key, t.by, receiptName))
	return err == nil && r.Error == "" && r.Ended.Differing == nil
}

// post offers a task to the jobs of its shape.
func (d *dispatcher) post(t *task) {
	_ = os.Remove(d.folder.ticketPath(t.ticket))
	t.ticket, t.posted = ticket{t.key, waiting, t.shape.name()}, time.Now()
	if refusal := d.record(t.ticket.by).refusal; refusal != nil {
		d.fail(t, refusal)
	} else if err := writeJSON(d.folder.ticketPath(t.ticket), t.order); err != nil {
		d.fail(t, d.unwritable(err))
	}
}

func (d *dispatcher) unwritable(err error) error {
	return fmt.Errorf("cannot write to %s: %w", d.Folder, explainFolder(err))
}

// tell says why the run is waiting, unless it has said so within the hour.
func (d *dispatcher) tell(why string) {
	if line := "waiting for " + why; time.Since(d.told[line]) > time.Hour {
		d.told[line] = time.Now()
		d.Say(line)
	}
}

// scan reads the tickets, and how the jobs are getting on.
func (d *dispatcher) scan() error {
	tickets, err := d.folder.tickets()
	if err != nil {
		return err
	}
	for _, now := range tickets {
		t := d.tasks[now.key]
		if t == nil {
			// Not a ticket whose task has ended and is being collected.
			if _, known := d.inherited[now.key]; known {
				d.inherited[now.key] = now
			}
			continue
		}
		if now != t.ticket {
			t.ticket, d.changed = now, time.Now()
		}
		if now.state != waiting && !t.started {
			t.started, d.record(t.shape.name()).failedStarts = true, 0
			t.work.Started()
		}
		if now.state == done {
			r := d.record(t.shape.name())
			r.finishes = append(r.finishes, time.Now())
			d.end(t, ending{job: now.by})
		}
	}
	for _, j := range d.jobs {
		if time.Since(j.read) < statusInterval {
			continue
		}
		j.read = time.Now()
		if s, err := readJSON[status](d.folder.path("jobs", j.name, statusName)); err == nil {
			if s.Leaving && !j.status.Leaving {
				j.transition = time.Now()
			}
			j.status, j.begun = s, true
		}
		if t := d.tasks[j.status.Key]; t != nil && t.ticket.by == j.name {
			t.work.Progress(j.status.Progress)
		}
	}
	return nil
}

func (d *dispatcher) end(t *task, e ending) {
	delete(d.tasks, t.key)
	d.changed = time.Now()
	t.ended <- e
}

// fail ends a task, unless it was waiting and a job has just taken it.
func (d *dispatcher) fail(t *task, err error) {
	if os.Remove(d.folder.ticketPath(t.ticket)) != nil && t.ticket.state == waiting {
		tickets, _ := d.folder.tickets()
		if slices.ContainsFunc(tickets, func(now ticket) bool { return now.key == t.key && now.state != waiting }) {
			return
		}
	}
	d.end(t, ending{job: t.ticket.by, err: err})
}

func (d *dispatcher) failAll(which func(*task) bool, err error) {
	for _, t := range d.tasks {
		if which(t) {
			d.fail(t, err)
		}
	}
}

// output returns the end of what a job printed.
func (d *dispatcher) output(j *job) string {
	content, _ := os.ReadFile(d.folder.path("jobs", j.name, outputName)) // a job that never began has none
	return string(content[max(0, len(content)-maxOutput):])
}
