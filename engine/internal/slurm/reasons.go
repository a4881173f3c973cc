package slurm

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"
)

// cause is why a job ended while it had a stage.
type cause int

const (
	unexplained cause = iota
	cancelled
	outOfMemory
	outOfTime
	// displaced is no fault of the stage's: preemption, or a node that failed.
	displaced
)

// causeOf reads a job's last state and what Slurm wrote to its output. The
// output tells what the state does not: a job that is killed for memory without
// control groups just fails, and squeue forgets a job after minutes.
func causeOf(state, output string) cause {
	said := func(phrases ...string) bool { return containsAny(output, phrases...) }
	switch {
	case state == "OUT_OF_MEMORY" || said("exceeded memory limit", "exceeded job memory limit", "oom-kill", "oom_kill"):
		return outOfMemory
	case state == "TIMEOUT" || state == "DEADLINE" || said("due to time limit"):
		return outOfTime
	case state == "PREEMPTED" || state == "NODE_FAIL" || state == "BOOT_FAIL" || state == "REVOKED" ||
		said("due to preemption", "due to node failure", "due to job requeue"):
		return displaced
	case state == "CANCELLED" || said("cancelled at"):
		return cancelled
	}
	return unexplained
}

func containsAny(text string, phrases ...string) bool {
	text = strings.ToLower(text)
	return slices.ContainsFunc(phrases, func(phrase string) bool { return strings.Contains(text, phrase) })
}

const whereToAsk = "in the stage's resources block or in the profile"

// explain says why a job's end fails its stage.
func (j *job) explain(why cause, output string) error {
	name := "Slurm job " + j.id
	switch why {
	case cancelled:
		return errors.New(name + " was cancelled; run again to go on")
	case outOfMemory:
		return fmt.Errorf("%s was killed for using more memory than it had; raise memory %s", name, whereToAsk)
	case outOfTime:
		return fmt.Errorf("%s was stopped at its time limit; raise time %s", name, whereToAsk)
	case displaced:
		return fmt.Errorf("%s was preempted or lost its node, as were %d before it; run again, perhaps in another partition", name, maxAttempts-1)
	}
	if j.phase() != ended {
		return fmt.Errorf("%s would never have started: Slurm says %q; run again, and tell the cluster's staff if it recurs", name, j.says())
	}
	ending := fmt.Sprintf("%s ended as %s", name, cmp.Or(j.state, "squeue no longer says"))
	output = strings.TrimSpace(output)
	if output != "" {
		return fmt.Errorf("%s, and printed:\n%s", ending, output)
	}
	if !j.begun {
		return fmt.Errorf("%s without a word; the compute nodes must see the folder %s and have room to write there, so if they do not, set folder in the profile", ending, j.folder)
	}
	return errors.New(ending + "; run again")
}

// rejection is the kind of an error of sbatch.
type rejection int

const (
	// unfamiliar is any other, such as one that a site's own rules give.
	unfamiliar rejection = iota
	// unanswered is a failure to talk to the controller, which may have taken the job.
	unanswered
	// queueFull is a limit on the number of jobs.
	queueFull
	// closed is a partition, node or cluster that takes no jobs for now.
	closed
	impossible
)

// rejectionOf reads an error of sbatch, whose words are those of Slurm's slurm_errno.c.
func rejectionOf(err error) rejection {
	said := func(phrases ...string) bool { return containsAny(err.Error(), phrases...) }
	switch {
	case said("timed out", "interrupted", "unable to contact", "temporarily", "try again", "please retry", "zero bytes", "standby mode",
		"unexpected message", "communication connection", "message send failure", "message receive failure", "connection re", "shutting down"):
		return unanswered
	case said("maxsubmit", "grpsubmit", "maxjobcount"):
		return queueFull
	case said("inactive or drain", "down, drained or reserved", "not available now", "not usable now", "in down state",
		"submissions disabled", "maintenance reservation", "nodes are busy"):
		return closed
	case said("invalid partition", "invalid account", "invalid qos", "invalid feature", "invalid generic resource", "specification invalid", "is invalid",
		"no partition specified", "not permitted to use", "than permitted", "configuration is not available", "can not be satisfied", "unrecognized option"),
		slices.ContainsFunc(strings.Fields(err.Error()), unsatisfiable):
		return impossible
	}
	return unfamiliar
}

// ownLimit reports whether only the user's own jobs count towards a full queue.
func ownLimit(err error) bool {
	return containsAny(err.Error(), "assocmaxsubmitjob", "maxsubmitjobperuser")
}

func refused(r request, why string) error {
	return fmt.Errorf("the request %s can never be met: Slurm says %q; change it %s", strings.Join(r.flags(), " "), why, whereToAsk)
}
