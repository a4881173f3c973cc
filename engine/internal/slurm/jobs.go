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
	schedulerTime  = time.Minute
	statusInterval = 250 * time.Millisecond
	maxOutput      = 2 << 10
	maxFalseStarts = 3
)

// job is a job in the queue, as last heard of.
type job struct {
	brief
	entry
	// name is that of its folder, shape that of its shape, and folder the profile's.
	name, shape, folder string
	status              status
	begun               bool
	// complaint is sbatch's unfamiliar error, after which there is probably no such job.
	complaint error
	// read is when its status last was; stirred is when it was submitted, or began to leave.
	read, stirred time.Time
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
	// falseStarts counts the jobs in a row that came to nothing.
	falseStarts int
	// pausedAt is when one last did while others worked.
	pausedAt time.Time
	// closedAt is when sbatch last took no such job for now, and closedFor how long it is then left alone.
	closedAt  time.Time
	closedFor time.Duration
	// refusal is set once it is clear that no such job will run.
	refusal error
}

func (f *foreman) record(shape string) *record {
	if f.records[shape] == nil {
		f.records[shape] = &record{}
	}
	return f.records[shape]
}

// giveUp fails the stages that wait for a shape, now and later, rather than submit a job for each.
func (f *foreman) giveUp(shape string, err error) {
	r := f.record(shape)
	r.refusal = cmp.Or(r.refusal, err)
	f.failAll(waitsFor(shape), r.refusal)
}

// falseStart notes a job that came to nothing. While others of its shape work,
// the fault is likely one node's, which would swallow jobs as fast as they came.
func (f *foreman) falseStart(shape string, err error) {
	if r := f.record(shape); f.atWork(shape) {
		r.pausedAt = time.Now()
	} else if r.falseStarts++; r.falseStarts >= maxFalseStarts {
		f.giveUp(shape, err)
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

func (f *foreman) pollDue() bool {
	if len(f.jobs) == 0 {
		return false
	}
	interval := min(max(time.Since(f.changed)/4, usualPoll), slowPoll)
	for _, j := range f.jobs {
		if j.status.Leaving && !j.requeued() || j.state == "" {
			interval = min(interval, max(time.Since(j.stirred)/4, quickPoll))
		}
	}
	return time.Since(f.polled) >= interval
}

// poll returns the queue, or nil if Slurm does not answer.
func (f *foreman) poll() map[string]entry {
	queue, err := squeue()
	if f.polled = time.Now(); f.silent.lasts(err) {
		// Stages that are running need no controller.
		f.failAll(func(t *task) bool { return t.ticket.state == waiting }, fmt.Errorf("no answer from Slurm for %s: %w", patience, err))
	}
	if err != nil {
		f.tell("Slurm: " + err.Error())
		return nil
	}
	return queue
}

// reconcile acts on the jobs that have ended, or that will never start.
func (f *foreman) reconcile(queue map[string]entry) {
	for name, j := range f.jobs {
		now := queue[name]
		if now.state != j.state {
			f.changed, j.entered = time.Now(), time.Now()
		}
		j.entry, j.id = now, cmp.Or(now.id, j.id)
	}
	for _, j := range f.jobs {
		f.follow(j)
	}
	for _, t := range f.tasks {
		// A job that is cancelled as it starts may still take a stage.
		if t.ticket.state == running && f.jobs[t.ticket.by] == nil {
			f.post(t)
		}
	}
}

// follow leaves no job to be waited for in silence, unless it is running or in line.
func (f *foreman) follow(j *job) {
	switch phase := j.phase(); {
	case phase == ended:
		f.bury(j)
	case phase == active, j.awaitsTurn(), phase == passing && time.Since(j.entered) < patience:
	case phase == queued && hopeless(j.reason) && j.reasonStands() && !f.atWork(j.shape) && scancel(j.id) == nil:
		f.giveUp(j.shape, refused(j.Shape.Request, j.reason))
		f.bury(j)
	case j.stranded() && scancel(j.id) == nil:
		f.bury(j)
	case phase == queued:
		f.tell("a job to start: Slurm says " + j.says())
	default:
		f.tell(fmt.Sprintf("job %s to go on: Slurm says %s", j.id, j.says()))
	}
}

func waitsFor(shape string) func(*task) bool {
	return func(t *task) bool { return t.ticket.state == waiting && t.ticket.by == shape }
}

// bury fails or retries the stage that an ended job had, or was submitted for.
func (f *foreman) bury(j *job) {
	defer f.forget(j)
	var absent error
	j.status, absent = readJSON[status](f.folder.path("jobs", j.name, statusName))
	j.begun = absent == nil
	output := f.output(j)
	why := causeOf(j.state, output)
	var had *task
	for _, t := range f.tasks {
		if t.ticket.state == running && t.ticket.by == j.name {
			had = t
		}
	}
	t := f.tasks[j.For]
	awaited := t != nil && waitsFor(j.shape)(t) && j.status.Tasks == 0
	switch {
	case had != nil:
		f.retryOrFail(had, j, why, output)
	case awaited && why != unexplained:
		f.retryOrFail(t, j, why, output)
	case j.id != "" && why == unexplained && (awaited || !j.begun): // without an id, sbatch did nothing
		f.falseStart(j.shape, j.explain(why, output))
	case j.id == "" && j.complaint != nil:
		f.falseStart(j.shape, fmt.Errorf("sbatch keeps failing for the request %s: %w", strings.Join(j.Shape.Request.flags(), " "), j.complaint))
	}
}

func (f *foreman) retryOrFail(t *task, j *job, why cause, output string) {
	switch t.attempts++; {
	case why == displaced && t.attempts < maxAttempts:
		f.Say(fmt.Sprintf("retrying %s: job %s was preempted or lost its node", t.work.Address, j.id))
		f.post(t)
	case why == outOfTime && j.status.Tasks > 1:
		f.Say(fmt.Sprintf("retrying %s: it shared job %s, whose time ran out", t.work.Address, j.id))
		t.shape.Alone = true
		f.post(t)
	default:
		f.fail(t, j.explain(why, output))
	}
}

// atWork reports whether a job of a shape is running and has taken a stage.
func (f *foreman) atWork(shape string) bool {
	return f.ids(func(j *job) bool { return j.shape == shape && j.phase() == active && j.status.Tasks > 0 }) != nil
}

// ids lists the ids of some jobs, as far as they are known.
func (f *foreman) ids(which func(*job) bool) (ids []string) {
	for _, j := range f.jobs {
		if j.id != "" && which(j) {
			ids = append(ids, j.id)
		}
	}
	slices.Sort(ids)
	return ids
}

func (f *foreman) forget(j *job) {
	delete(f.jobs, j.name)
	_ = cache.RemoveAll(f.folder.path("jobs", j.name))
}
