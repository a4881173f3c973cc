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
func (f *foreman) submit() {
	byShape := map[string][]*task{}
	for _, t := range f.tasks {
		if t.ticket.state == waiting {
			byShape[t.ticket.by] = append(byShape[t.ticket.by], t)
		}
	}
	// Shapes with the fewest jobs go first, so that none starves at max_jobs.
	counts := map[string]int{}
	for _, j := range f.jobs {
		counts[j.shape]++
	}
	for _, shape := range slices.SortedFunc(maps.Keys(byShape), func(a, b string) int { return counts[a] - counts[b] }) {
		if time.Now().Before(f.submitAt) {
			return
		}
		t := f.unserved(shape, byShape[shape])
		if t == nil {
			continue
		}
		// Not at once: the stages that an earlier run's jobs wait for may be on their way.
		late := time.Since(t.posted) > usualPoll
		if late && (f.crowded || len(f.jobs) >= f.MaxJobs) {
			f.makeRoom(byShape)
		}
		if len(f.jobs) < f.MaxJobs {
			f.submitFor(t)
		} else if ids := f.ids(f.foreign); late && len(ids) >= f.MaxJobs {
			f.tell("an earlier run's jobs, which fill max_jobs. If their stages are no longer needed: scancel " + strings.Join(ids, " "))
		}
	}
}

// makeRoom cancels a pending job of a shape that no stage waits for.
func (f *foreman) makeRoom(byShape map[string][]*task) {
	f.crowded = false
	for _, j := range f.jobs {
		if j.phase() != queued || j.begun || byShape[j.shape] != nil {
			continue
		}
		if scancel(j.id) == nil {
			f.forget(j)
		} else {
			f.submitAt = time.Now().Add(usualPoll)
		}
		return
	}
}

// foreign reports whether a job is busy with an earlier run's stage that this run has not asked for.
func (f *foreman) foreign(j *job) bool {
	for _, t := range f.inherited {
		if t.state == running && t.by == j.name {
			return true
		}
	}
	return false
}

// unserved returns a waiting task that deserves a new job, if there is one.
func (f *foreman) unserved(shape string, tasks []*task) *task {
	r := f.record(shape)
	if time.Since(r.closedAt) < r.closedFor {
		return nil
	}
	r.finishes = slices.DeleteFunc(r.finishes, func(at time.Time) bool { return time.Since(at) > drainTime })
	coming, working := 0, 0
	promised := map[string]bool{}
	for _, j := range f.jobs {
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

func (f *foreman) submitFor(t *task) {
	j := &job{brief: brief{Shape: t.shape, For: t.key}, name: strings.ToLower(rand.Text()), shape: t.shape.name(), folder: f.Folder}
	if earliest := time.Now().Add(-submitBurst * submitInterval); f.submitAt.Before(earliest) {
		f.submitAt = earliest
	}
	f.submitAt = f.submitAt.Add(submitInterval)
	dir := f.folder.path("jobs", j.name)
	if err := errors.Join(os.Mkdir(dir, 0o700), writeJSON(f.folder.path("jobs", j.name, briefName), j.brief)); err != nil {
		f.forget(j)
		f.fail(t, f.unwritable(err))
		return
	}
	var err error
	j.id, err = sbatch(t.shape, dir, "etymon "+t.work.Address, f.JobCommand, dir)
	j.stirred = time.Now()
	if err != nil {
		f.rejected(j, err)
		return
	}
	f.jobs[j.name], f.changed = j, time.Now()
	f.Say(fmt.Sprintf("queued   %s (job %s)", t.work.Address, j.id))
}

// rejected acts on an error of sbatch.
func (f *foreman) rejected(j *job, err error) {
	kind := rejectionOf(err)
	if kind == unfamiliar {
		j.complaint = err
	}
	if kind == unfamiliar || kind == unanswered {
		// It may have been submitted all the same, which squeue will show.
		f.jobs[j.name], f.submitAt = j, time.Now().Add(usualPoll)
		f.tell("Slurm: " + err.Error())
		return
	}
	f.forget(j)
	switch {
	case kind == impossible:
		f.giveUp(j.shape, refused(j.Shape.Request, err.Error()))
	case kind == closed:
		// Only this shape waits, since others may ask for another partition.
		r := f.record(j.shape)
		r.closedAt, r.closedFor = time.Now(), min(r.closedFor+usualPoll, slowPoll)
		f.tell("Slurm to take jobs again: " + err.Error())
	case ownLimit(err) && queueEmpty():
		// A limit of no jobs at all, unless the last one has just ended.
		f.falseStart(j.shape, refused(j.Shape.Request, err.Error()))
	default:
		f.crowded, f.submitAt = true, time.Now().Add(slowPoll)
		f.tell("room in the queue: " + err.Error())
	}
}
