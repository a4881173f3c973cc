package slurm

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/etymon-nlp/etymon/engine/internal/cache"
)

const (
	// One squeue serves all jobs. It is asked every quickPoll when a job says that it is
	// leaving or has just been submitted, and otherwise from usualPoll to slowPoll.
	quickPoll, usualPoll, slowPoll = time.Second, 5 * time.Second, 30 * time.Second
	// patience is how long a controller or a file server may fail, as it does while it restarts.
	patience = 5 * time.Minute
	// schedulerTime is Slurm's default sched_interval, within which it looks at every job.
	schedulerTime   = time.Minute
	statusInterval  = 250 * time.Millisecond
	maxOutput       = 2 << 10
	maxFailedStarts = 3
)

// job is a job in the queue, as last heard of.
type job struct {
	jobSpec
	entry
	// name is that of its folder, shape that of its shape, and folder the profile's.
	name, shape, folder string
	status              status
	begun               bool
	// complaint is sbatch's unfamiliar error, after which there is probably no such job.
	complaint error
	// read is when its status was last read; transition is when it was submitted, or began to leave.
	read, transition time.Time
	// entered is when squeue first gave its present state.
	entered time.Time
}

// requeued reports whether Slurm has put the job back in the queue, to begin again.
func (j *job) requeued() bool {
	return j.status.Leaving && (j.phase() == queued || j.phase() == paused)
}

// reasonStands is false while a job may still have the reason that Slurm gives at
// submission for any limit of its partition, until the scheduler names the limit.
func (j *job) reasonStands() bool {
	return j.reason != "PartitionConfig" || time.Since(j.entered) > schedulerTime
}

// record is how the jobs of one shape have fared.
type record struct {
	// finishes has when its stages lately ended.
	finishes []time.Time
	// failedStarts counts the jobs in a row that came to nothing.
	failedStarts int
	// pausedAt is when one last did while others worked.
	pausedAt time.Time
	// closedAt is when sbatch last took no such job for now, and closedFor how long it is then left alone.
	closedAt  time.Time
	closedFor time.Duration
	// refusal is set once it is clear that no such job will run.
	refusal error
}

func (d *dispatcher) record(shape string) *record {
	if d.records[shape] == nil {
		d.records[shape] = &record{}
	}
	return d.records[shape]
}

// giveUp fails the stages that wait for a shape, now and later, rather than submit a job for each.
func (d *dispatcher) giveUp(shape string, err error) {
	r := d.record(shape)
	r.refusal = cmp.Or(r.refusal, err)
	d.failAll(waitsFor(shape), r.refusal)
}

// failedStart notes a job that came to nothing. While others of its shape work,
// the fault is likely one node's, which would swallow jobs as fast as they came.
func (d *dispatcher) failedStart(shape string, err error) {
	r := d.record(shape)
	if d.atWork(shape) {
		r.pausedAt = time.Now()
		return
	}
	r.failedStarts++
	if r.failedStarts >= maxFailedStarts {
		d.giveUp(shape, err)
	}
}

// outage is when a series of failures began.
type outage struct{ since time.Time }

// lasts takes the latest result, and reports whether patience has run out.
func (o *outage) lasts(err error) bool {
	if err == nil {
		o.since = time.Time{}
		return false
	}
	o.since = cmp.Or(o.since, time.Now())
	return time.Since(o.since) > patience
}

func (d *dispatcher) pollDue() bool {
	if len(d.jobs) == 0 {
		return false
	}
	interval := min(max(time.Since(d.changed)/4, usualPoll), slowPoll)
	for _, j := range d.jobs {
		if j.status.Leaving && !j.requeued() || j.state == "" {
			interval = min(interval, max(time.Since(j.transition)/4, quickPoll))
		}
	}
	return time.Since(d.polled) >= interval
}

// poll returns the queue, or nil if Slurm does not answer.
func (d *dispatcher) poll() map[string]entry {
	queue, err := squeue()
	d.polled = time.Now()
	if d.silent.lasts(err) {
		// Stages that are running need no controller.
		d.failAll(func(t *task) bool { return t.ticket.state == waiting }, fmt.Errorf("no answer from Slurm for %s: %w", patience, err))
	}
	if err != nil {
		d.tell("Slurm: " + err.Error())
		return nil
	}
	return queue
}

// reconcile acts on the jobs that have ended, or that will never start.
func (d *dispatcher) reconcile(queue map[string]entry) {
	for name, j := range d.jobs {
		now := queue[name]
		if now.state != j.state {
			d.changed, j.entered = time.Now(), time.Now()
		}
		j.entry, j.id = now, cmp.Or(now.id, j.id)
	}
	for _, j := range d.jobs {
		d.follow(j)
	}
	for _, t := range d.tasks {
		// A job that is cancelled as it starts may still take a stage.
		if t.ticket.state == running && d.jobs[t.ticket.by] == nil {
			d.post(t)
		}
	}
}

// follow leaves no job to be waited for in silence, unless it is running or in line.
func (d *dispatcher) follow(j *job) {
	switch phase := j.phase(); {
	case phase == ended:
		d.handleEnded(j)
	case phase == active, j.awaitsTurn(), phase == passing && time.Since(j.entered) < patience:
	case phase == queued && unsatisfiable(j.reason) && j.reasonStands() && !d.atWork(j.shape) && scancel(j.id) == nil:
		d.giveUp(j.shape, refused(j.Shape.Request, j.reason))
		d.handleEnded(j)
	case j.stranded() && scancel(j.id) == nil:
		d.handleEnded(j)
	case phase == queued:
		d.tell("a job to start: Slurm says " + j.says())
	default:
		d.tell(fmt.Sprintf("job %s to go on: Slurm says %s", j.id, j.says()))
	}
}

func waitsFor(shape string) func(*task) bool {
	return func(t *task) bool { return t.ticket.state == waiting && t.ticket.by == shape }
}

// handleEnded fails or retries the stage that an ended job had, or was submitted for.
func (d *dispatcher) handleEnded(j *job) {
	defer d.forget(j)
	var absent error
	j.status, absent = readJSON[status](d.folder.path("jobs", j.name, statusName))
	j.begun = absent == nil
	output := d.output(j)
	why := causeOf(j.state, output)
	var had *task
	for _, t := range d.tasks {
		if t.ticket.state == running && t.ticket.by == j.name {
			had = t
		}
	}
	t := d.tasks[j.For]
	awaited := t != nil && waitsFor(j.shape)(t) && j.status.Tasks == 0
	switch {
	case had != nil:
		d.retryOrFail(had, j, why, output)
	case awaited && why != unexplained:
		d.retryOrFail(t, j, why, output)
	case j.id != "" && why == unexplained && (awaited || !j.begun): // without an id, sbatch did nothing
		d.failedStart(j.shape, j.explain(why, output))
	case j.id == "" && j.complaint != nil:
		d.failedStart(j.shape, fmt.Errorf("sbatch keeps failing for the request %s: %w", strings.Join(j.Shape.Request.flags(), " "), j.complaint))
	}
}

func (d *dispatcher) retryOrFail(t *task, j *job, why cause, output string) {
	t.attempts++
	switch {
	case why == displaced && t.attempts < maxAttempts:
		d.Say(fmt.Sprintf("retrying %s: job %s was preempted or lost its node", t.work.Address, j.id))
		d.post(t)
	case why == outOfTime && j.status.Tasks > 1:
		d.Say(fmt.Sprintf("retrying %s: it shared job %s, whose time ran out", t.work.Address, j.id))
		t.shape.Alone = true
		d.post(t)
	default:
		d.fail(t, j.explain(why, output))
	}
}

// atWork reports whether a job of a shape is running and has taken a stage.
func (d *dispatcher) atWork(shape string) bool {
	return d.ids(func(j *job) bool { return j.shape == shape && j.phase() == active && j.status.Tasks > 0 }) != nil
}

// ids lists the ids of some jobs, as far as they are known.
func (d *dispatcher) ids(which func(*job) bool) (ids []string) {
	for _, j := range d.jobs {
		if j.id != "" && which(j) {
			ids = append(ids, j.id)
		}
	}
	slices.Sort(ids)
	return ids
}

func (d *dispatcher) forget(j *job) {
	delete(d.jobs, j.name)
	_ = cache.RemoveAll(d.folder.path("jobs", j.name))
}
