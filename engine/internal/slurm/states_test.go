//go:build unix

package slurm

import (
	"strings"
	"testing"
	"time"
)

// Each state of squeue's manual, and one that it lacks, befalls a job that has a stage.
func TestEveryState(t *testing.T) {
	for want, lines := range map[string][]string{
		"silence": {"RUNNING|None", "PENDING|Priority", "PENDING|Cleaning"},
		"told late": {
			"COMPLETING|None", "CONFIGURING|None", "REQUEUED|None", "REQUEUE_FED|None", "RESIZING|None", "SIGNALING|None", "STAGE_OUT|None",
		},
		"told": {
			"SUSPENDED|None", "STOPPED|None", "REQUEUE_HOLD|JobHeldAdmin", "NEW_STATE|None", "PENDING|JobHeldUser", "PENDING|PartitionNodeLimit",
			"PENDING|Nodes required for job are DOWN, DRAINED or reserved for jobs in higher priority partitions",
		},
		"retried": {"BOOT_FAIL|None", "NODE_FAIL|NodeDown", "PREEMPTED|None", "REVOKED|None"},
		"failed":  {"CANCELLED|None", "COMPLETED|None", "DEADLINE|DeadLine", "FAILED|NonZeroExitCode", "OUT_OF_MEMORY|OutOfMemory", "TIMEOUT|TimeLimit"},
		"cancelled and failed": {
			"REQUEUE_HOLD|JobHoldMaxRequeue", "SPECIAL_EXIT|JobHeldUser", "RESV_DEL_HOLD|ReservationDeleted", "PENDING|launch failed requeued held",
		},
	} {
		for _, line := range lines {
			c := newCluster(t, 1)
			a := c.ask("a", 1)
			c.step(nil)
			j := c.job(1)
			c.take(j, a)
			c.report(j, status{Tasks: 1})
			c.step(all(line))
			got := "silence"
			switch {
			case len(a.ended) > 0 && c.noted("cancelled") == "1\n":
				got = "cancelled and failed"
			case len(a.ended) > 0:
				got = "failed"
			case c.told("retrying a") == 1 && a.ticket.state == waiting:
				got = "retried"
			case c.told("Slurm says "+j.says()) == 1:
				got = "told"
			default:
				j.entered = j.entered.Add(-patience)
				c.step(all(line))
				if c.told("Slurm says") == 1 {
					got = "told late"
				}
			}
			if got != want {
				t.Errorf("%s: %s, want %s; said %q", line, got, want, c.said)
			}
		}
	}
}

func TestPartitionConfigIsUnsatisfiableOnlyIfItLasts(t *testing.T) {
	c := newCluster(t, 1)
	a := c.ask("a", 1)
	c.step(nil)
	c.step(all("PENDING|PartitionConfig"))
	c.waits(a)
	c.job(1).entered = time.Now().Add(-2 * schedulerTime)
	c.step(all("PENDING|PartitionConfig"))
	c.failed(a, "can never be met")
}

func TestJobThatAnotherClusterRunsHasNotEnded(t *testing.T) {
	c := newCluster(t, 1)
	c.command("squeue", `echo '7|REVOKED|None|/jobs/x'
case "$*" in *--federation*) echo '7|RUNNING|None|/jobs/x'; echo '7|REVOKED|None|/jobs/x' ;; esac`)
	if queue, err := squeue(); err != nil || queue["x"].state != "RUNNING" {
		t.Errorf("got %v, %v", queue, err)
	}
}

func TestErrorsOfSbatch(t *testing.T) {
	const failed = "sbatch: error: Batch job submission failed: "
	for want, messages := range map[string][]string{
		"": { // the stage goes on waiting
			failed + "Unexpected message received",
			failed + "Rate limit exceeded, please retry momentarily",
			failed + "Required partition not available (inactive or drain)",
			failed + "Required node not available (down, drained or reserved)",
			failed + "System submissions disabled",
			failed + "MaxJobCount limit reached",
		},
		"can never be met": {
			failed + "Invalid account or account/partition combination specified",
			failed + "Requested time limit is invalid (missing or exceeds some limit)",
			"sbatch: error: QOSMaxCpuPerJobLimit " + failed + "Job violates accounting/QOS policy",
		},
		"keeps failing for the request --cpus-per-task=1: sbatch: error: Name a project.": {"sbatch: error: Name a project. " + failed + "Unspecified error"},
	} {
		for _, message := range messages {
			c := newCluster(t, 5)
			c.command("sbatch", "echo '"+message+"' >&2; exit 1")
			a := c.ask("a", 1)
			for range maxFailedStarts + 1 {
				c.record(a.shape.name()).closedAt = time.Time{}
				c.step(all("not listed"))
			}
			if want != "" {
				c.failed(a, want)
				continue
			}
			c.waits(a)
			if c.told(message) != 1 {
				t.Errorf("after %q, said %q", message, c.said)
			}
		}
	}
}

func TestUnfamiliarErrorIsTriedAgain(t *testing.T) {
	c := newCluster(t, 5)
	c.command("sbatch", `[ -e once ] && exec echo 1; touch once; echo 'Protocol authentication error' >&2; exit 1`)
	a := c.ask("a", 1)
	c.step(nil)
	c.step(all("not listed"))
	c.waits(a)
	if c.told("queued   a (job 1)") != 1 {
		t.Errorf("said %q", c.said)
	}
}

func TestDrainedPartitionHoldsUpNoOther(t *testing.T) {
	c := newCluster(t, 5)
	c.command("sbatch", `case "$*" in *--cpus-per-task=2*) exec echo 1 ;; esac
echo >> submitted; echo 'Required partition not available (inactive or drain)' >&2; exit 1`)
	c.ask("drained", 1)
	c.submit()
	c.ask("open", 2)
	c.submit()
	if c.told("queued   open") != 1 || c.submitted() != 1 {
		t.Errorf("said %q, after %d refusals", c.said, c.submitted())
	}
}

func TestAllCommandsAskOneCluster(t *testing.T) {
	c := newCluster(t, 5)
	t.Setenv("SLURM_CLUSTERS", "")
	t.Setenv("SBATCH_CLUSTERS", "far")
	c.command("sbatch", `echo "7;${SLURM_CLUSTERS:-$SBATCH_CLUSTERS}"; basename "$(ls -d '`+c.folder.path("jobs")+`'/*)" > name`)
	c.command("squeue", `[ "$SLURM_CLUSTERS" = far ] && [ ! -e cancelled ] || exit 0; echo 'CLUSTER: far'; echo "7|PENDING|Priority|$(cat name)"`)
	c.command("scancel", `echo "$SLURM_CLUSTERS $2" > cancelled`)
	c.ask("a", 1)
	c.submit()
	c.must(c.close())
	if c.noted("cancelled") != "far 7\n" {
		t.Errorf("cancelled %q", c.noted("cancelled"))
	}

	t.Setenv("SBATCH_CLUSTERS", "far,near")
	if err := Installed(); err == nil || !strings.Contains(err.Error(), "name just one") {
		t.Errorf("two clusters gave %v", err)
	}
}
