package slurm

import (
	"crypto/rand"
	"errors"
	"fmt"
	"maps"
	"os"
	"slices"
	"strings"
	"time"
)

const (
	// Jobs are submitted one every submitInterval, after a first burst.
	submitInterval = 500 * time.Millisecond
	submitBurst    = 4
	// No job is added for stages that the present ones would finish within drainTime.
	drainTime = 5 * time.Second
)

// submit adds a job for each shape whose stages have too few.
func (d *dispatcher) submit() {
	byShape := map[string][]*task{}
	for _, t := range d.tasks {
		if t.ticket.state == waiting {
			byShape[t.ticket.by] = append(byShape[t.ticket.by], t)
		}
	}
	// Shapes with the fewest jobs go first, so that none starves at max_jobs.
	counts := map[string]int{}
	for _, j := range d.jobs {
		counts[j.shape]++
	}
	for _, shape := range slices.SortedFunc(maps.Keys(byShape), func(a, b string) int { return counts[a] - counts[b] }) {
		if time.Now().Before(d.submitAt) {
			return
		}
		t := d.unserved(shape, byShape[shape])
		if t == nil {
			continue
		}
		// Not at once: the stages that an earlier run's jobs wait for may be on their way.
		late := time.Since(t.posted) > usualPoll
		if late && (d.crowded || len(d.jobs) >= d.MaxJobs) {
			d.makeRoom(byShape)
		}
		if len(d.jobs) < d.MaxJobs {
			d.submitFor(t)
		} else if ids := d.ids(d.foreign); late && len(ids) >= d.MaxJobs {
			d.tell("an earlier run's jobs, which fill max_jobs. If their stages are no longer needed: scancel " + strings.Join(ids, " "))
		}
	}
}

// makeRoom cancels a pending job of a shape that no stage waits for.
func (d *dispatcher) makeRoom(byShape map[string][]*task) {
	d.crowded = false
	for _, j := range d.jobs {
		if j.phase() != queued || j.begun || byShape[j.shape] != nil {
			continue
		}
		if scancel(j.id) == nil {
			d.forget(j)
		} else {
			d.submitAt = time.Now().Add(usualPoll)
		}
		return
	}
}

// foreign reports whether a job is busy with an earlier run's stage that this run has not asked for.
func (d *dispatcher) foreign(j *job) bool {
	for _, t := range d.inherited {
		if t.state == running && t.by == j.name {
			return true
		}
	}
	return false
}

// unserved returns a waiting task that deserves a new job, if there is one.
func (d *dispatcher) unserved(shape string, tasks []*task) *task {
	r := d.record(shape)
	if time.Since(r.closedAt) < r.closedFor {
		return nil
	}
	r.finishes = slices.DeleteFunc(r.finishes, func(at time.Time) bool { return time.Since(at) > drainTime })
	coming, working := 0, 0
	promised := map[string]bool{}
	for _, j := range d.jobs {
		switch {
		case j.shape != shape:
		case !j.begun || j.requeued():
			coming, promised[j.For] = coming+1, true
		case !j.status.Leaving:
			working++
		}
	}
	if coming >= len(tasks) || working > 0 && time.Since(r.pausedAt) < slowPoll || working > 0 && len(r.finishes) >= len(tasks) {
		return nil
	}
	var oldest *task
	for _, t := range tasks {
		if !promised[t.key] && (oldest == nil || t.posted.Before(oldest.posted)) {
			oldest = t
		}
	}
	if oldest != nil && working > 0 && time.Since(oldest.posted) < 2*submitInterval {
		return nil // an idle job gets a moment to take it
	}
	return oldest
}

func (d *dispatcher) submitFor(t *task) {
	j := &job{jobSpec: jobSpec{Shape: t.shape, For: t.key}, name: strings.ToLower(rand.Text()), shape: t.shape.name(), folder: d.Folder}
	if earliest := time.Now().Add(-submitBurst * submitInterval); d.submitAt.Before(earliest) {
		d.submitAt = earliest
	}
	d.submitAt = d.submitAt.Add(submitInterval)
	dir := d.folder.path("jobs", j.name)
	if err := errors.Join(os.Mkdir(dir, 0o700), writeJSON(d.folder.path("jobs", j.name, specName), j.jobSpec)); err != nil {
		d.forget(j)
		d.fail(t, d.unwritable(err))
		return
	}
	var err error
	j.id, err = sbatch(t.shape, dir, "etymon "+t.work.Address, d.JobCommand, dir)
	j.transition = time.Now()
	if err != nil {
		d.rejected(j, err)
		return
	}
	d.jobs[j.name], d.changed = j, time.Now()
	d.Say(fmt.Sprintf("queued   %s (job %s)", t.work.Address, j.id))
}

// rejected acts on an error of sbatch.
func (d *dispatcher) rejected(j *job, err error) {
	kind := rejectionOf(err)
	if kind == unfamiliar {
		j.complaint = err
	}
	if kind == unfamiliar || kind == unanswered {
		// It may have been submitted all the same, which squeue will show.
		d.jobs[j.name], d.submitAt = j, time.Now().Add(usualPoll)
		d.tell("Slurm: " + err.Error())
		return
	}
	d.forget(j)
	switch {
	case kind == impossible:
		d.giveUp(j.shape, refused(j.Shape.Request, err.Error()))
	case kind == closed:
		// Only this shape waits, since others may ask for another partition.
		r := d.record(j.shape)
		r.closedAt, r.closedFor = time.Now(), min(r.closedFor+usualPoll, slowPoll)
		d.tell("Slurm to take jobs again: " + err.Error())
	case ownLimit(err) && queueEmpty():
		// A limit of no jobs at all, unless the last one has just ended.
		d.failedStart(j.shape, refused(j.Shape.Request, err.Error()))
	default:
		d.crowded, d.submitAt = true, time.Now().Add(slowPoll)
		d.tell("room in the queue: " + err.Error())
	}
}
