package slurm

import (
	"slices"
	"strings"
)

// entry is a line of squeue. The zero entry is a job that squeue does not list.
type entry struct{ id, state, reason string }

// phase is what a job's state means for the stages that depend on the job.
type phase int

const (
	// paused lasts until someone or something else lets the job go on.
	paused phase = iota
	queued
	active
	// passing is on the way from one of the other phases to the next.
	passing
	ended
)

// phase sorts the "job state codes" of squeue's manual.
func (e entry) phase() phase {
	switch e.state {
	case "PENDING":
		return queued
	case "RUNNING":
		return active
	case "COMPLETING", "CONFIGURING", "REQUEUED", "REQUEUE_FED", "RESIZING", "SIGNALING", "STAGE_OUT":
		return passing
	case "", "BOOT_FAIL", "CANCELLED", "COMPLETED", "DEADLINE", "FAILED", "NODE_FAIL", "OUT_OF_MEMORY", "PREEMPTED", "REVOKED", "TIMEOUT":
		return ended
	}
	// REQUEUE_HOLD, RESV_DEL_HOLD, SPECIAL_EXIT, STOPPED and SUSPENDED. A state
	// that a later Slurm adds belongs here too, since the user is then told of it.
	return paused
}

// says gives Slurm's own words for why a job is not running.
func (e entry) says() string {
	switch {
	case e.phase() == queued:
		return e.reason
	case e.reason == "None":
		return e.state
	}
	return e.state + ", " + e.reason
}

// awaitsTurn reports whether a job is pending for no more than the usual reasons.
func (e entry) awaitsTurn() bool {
	return e.phase() == queued && slices.Contains([]string{"None", "Priority", "Resources", "Prolog", "Cleaning", "WaitingForScheduling"}, e.reason)
}

// stranded reports whether Slurm holds a job after a failure, so that nobody is
// about to release it. A hold that a person has set is theirs to end.
func (e entry) stranded() bool {
	return e.state == "SPECIAL_EXIT" || e.state == "RESV_DEL_HOLD" ||
		(e.phase() == queued || e.phase() == paused) && containsAny(e.reason, "requeued held", "jobholdmaxrequeue")
}

// unsatisfiable reports whether a job that is pending for a reason will never start.
// Limits on what a user runs at once pass; those on a single job do not.
// PartitionNodeLimit may pass too, since it is also given while nodes are down.
func unsatisfiable(reason string) bool {
	limited := strings.HasPrefix(reason, "QOS") || strings.HasPrefix(reason, "Assoc")
	return limited && (strings.Contains(reason, "PerJob") || strings.Contains(reason, "PerNode") || strings.HasPrefix(reason, "QOSMin")) ||
		slices.Contains([]string{
			"PartitionConfig", "PartitionTimeLimit", "BadConstraints", "MaxMemPerLimit",
			"InvalidAccount", "InvalidQOS", "AccountNotAllowed", "QOSNotAllowed", "DependencyNeverSatisfied",
		}, reason)
}
