//go:build unix

package slurm

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/etymon-nlp/etymon/engine/internal/host"
	"github.com/etymon-nlp/etymon/internal/wire"
)

// cluster plays the mishaps that a real one does not have on demand. Its
// commands are scripts, and the test does what the jobs would.
type cluster struct {
	*testing.T
	*dispatcher
	bin  string
	said []string
}

func newCluster(t *testing.T, maxJobs int) *cluster {
	c := &cluster{T: t, bin: t.TempDir()}
	t.Setenv("PATH", c.bin+":"+os.Getenv("PATH"))
	c.command("sbatch", `echo >> submitted; wc -l < submitted`)
	c.command("squeue", `echo >> polled`)
	c.command("scancel", `shift; echo "$@" >> cancelled`)
	dir := folder(t.TempDir())
	for _, section := range sections {
		c.must(os.Mkdir(dir.path(section), 0o700))
	}
	c.start(Config{Profile: Profile{MaxJobs: maxJobs}, Say: func(line string) { c.said = append(c.said, line) }}, dir)
	return c
}

func (c *cluster) must(err error) {
	c.Helper()
	if err != nil {
		c.Fatal(err)
	}
}

func (c *cluster) start(config Config, dir folder) {
	var err error
	c.dispatcher, err = newDispatcher(config, dir)
	c.must(err)
}

func (c *cluster) command(name, script string) {
	c.must(os.WriteFile(filepath.Join(c.bin, name), []byte("#!/bin/sh\ncd \"${0%/*}\"\n"+script+"\n"), 0o700))
}

func (c *cluster) noted(name string) string {
	content, _ := os.ReadFile(filepath.Join(c.bin, name))
	return string(content)
}

func (c *cluster) submitted() int { return len(c.noted("submitted")) }

// ask hands in a stage that has waited a while.
func (c *cluster) ask(key string, cores int) *task {
	t := &task{key: key, ended: make(chan ending, 1), work: host.Work{Address: key, Started: func() {}, Progress: func(wire.Progress) {}}}
	t.shape.Request.Cores = cores
	c.accept(t)
	t.posted = t.posted.Add(-time.Minute)
	return t
}

// step is a round in which squeue gives every job the "STATE|REASON" of its id, or else of "".
func (c *cluster) step(states map[string]string) {
	script := "echo >> polled\n"
	for _, j := range c.jobs {
		state, own := states[j.id]
		if !own {
			state = states[""]
		}
		script += fmt.Sprintf("echo '%s|%s|%s'\n", j.id, state, j.name)
		j.read = time.Time{}
	}
	c.command("squeue", script)
	c.polled, c.submitAt = time.Time{}, time.Time{}
	c.round()
}

func all(state string) map[string]string { return map[string]string{"": state} }

func (c *cluster) job(id int) *job {
	c.Helper()
	for _, j := range c.jobs {
		if j.id == strconv.Itoa(id) {
			return j
		}
	}
	c.Fatalf("there is no job %d", id)
	return nil
}

func (c *cluster) take(j *job, t *task) {
	c.must(os.Rename(c.folder.ticketPath(t.ticket), c.folder.ticketPath(ticket{t.key, running, j.name})))
}

func (c *cluster) report(j *job, s status) {
	c.must(writeJSON(c.folder.path("jobs", j.name, statusName), s))
}

func (c *cluster) failed(t *task, want string) {
	c.Helper()
	if len(t.ended) == 0 {
		c.Fatalf("%s is still waiting, after %d jobs", t.key, c.submitted())
	}
	if err := (<-t.ended).err; err == nil || !strings.Contains(err.Error(), want) {
		c.Errorf("%s ended with %v, want %q", t.key, err, want)
	}
}

func (c *cluster) waits(t *task) {
	c.Helper()
	if len(t.ended) > 0 {
		c.Fatalf("%s ended with %v", t.key, (<-t.ended).err)
	}
}

func (c *cluster) told(want string) int { return strings.Count(strings.Join(c.said, "\n"), want) }

// On a full disk a job can rename a ticket, but write nothing.
func TestJobThatDiesWithoutAStatusFailsItsStage(t *testing.T) {
	c := newCluster(t, 5)
	a := c.ask("a", 1)
	c.step(nil)
	c.take(c.job(1), a)
	c.step(all("FAILED|NonZeroExitCode"))
	c.failed(a, "have room to write")
}

func TestJobsThatTakeNothingAreNotSubmittedForEver(t *testing.T) {
	for state, want := range map[string]string{
		"COMPLETED|None":                      "ended as COMPLETED",
		"OUT_OF_MEMORY|None":                  "raise memory",
		"PENDING|launch failed requeued held": "would never have started",
	} {
		t.Run(state, func(t *testing.T) {
			c := newCluster(t, 5)
			a := c.ask("a", 1)
			for range maxFailedStarts + 1 {
				for _, j := range c.jobs {
					c.report(j, status{})
				}
				c.step(all(state))
			}
			c.failed(a, want)
		})
	}
}

func TestBrokenNodeIsNotFedJobs(t *testing.T) {
	c := newCluster(t, 5)
	a, b := c.ask("a", 1), c.ask("b", 1)
	c.step(nil)
	c.take(c.job(1), a)
	c.report(c.job(1), status{Tasks: 1})
	for range 6 {
		c.step(map[string]string{"1": "RUNNING|None", "": "FAILED|JobLaunchFailure"})
	}
	c.waits(b)
	if c.submitted() != 2 {
		t.Errorf("%d jobs, want 2", c.submitted())
	}
}

func TestRequestThatAJobMeetsIsNotUnsatisfiable(t *testing.T) {
	c := newCluster(t, 5)
	a, b := c.ask("a", 1), c.ask("b", 1)
	c.step(nil)
	c.take(c.job(1), a)
	c.report(c.job(1), status{Tasks: 1})
	for range 3 {
		c.step(map[string]string{"1": "RUNNING|None", "": "PENDING|BadConstraints"})
	}
	c.waits(b)
	if c.told("Slurm says BadConstraints") != 1 {
		t.Errorf("said %q", c.said)
	}
	// A requeued job keeps its stage.
	c.step(all("PENDING|PartitionTimeLimit"))
	c.failed(a, "PartitionTimeLimit")
	c.failed(b, "can never be met")
}

func TestNextRunDropsWhatAnEditMadeNeedless(t *testing.T) {
	c := newCluster(t, 2)
	c.ask("old1", 1)
	c.ask("old2", 1)
	for range 3 {
		c.step(all("PENDING|Priority"))
	}
	c.start(c.Config, c.folder)
	if tickets, _ := c.folder.tickets(); tickets != nil {
		t.Errorf("jobs are still offered %v", tickets)
	}
	c.ask("new", 2)
	c.submit()
	if len(strings.Fields(c.noted("cancelled"))) != 1 || c.submitted() != 3 {
		t.Errorf("cancelled %q and submitted %d", c.noted("cancelled"), c.submitted())
	}
}

func TestWaitForAnEarlierRunsJobsIsExplained(t *testing.T) {
	c := newCluster(t, 1)
	old := c.ask("old", 1)
	c.step(nil)
	c.take(c.job(1), old)
	c.report(c.job(1), status{Tasks: 1})
	c.step(all("RUNNING|None"))
	c.start(c.Config, c.folder)
	c.ask("new", 1)
	c.step(all("RUNNING|None"))
	if c.told("no longer needed: scancel 1") != 1 || c.noted("cancelled") != "" {
		t.Errorf("said %q and cancelled %q", c.said, c.noted("cancelled"))
	}
}

func TestStageTakenByACancelledJobIsOfferedAgain(t *testing.T) {
	c := newCluster(t, 5)
	a := c.ask("a", 1)
	c.step(nil)
	c.take(&job{name: "gone"}, a)
	c.step(all("PENDING|Priority"))
	if a.ticket.state != waiting {
		t.Errorf("its ticket is %v", a.ticket)
	}
}

func TestLimitOnSubmitting(t *testing.T) {
	c := newCluster(t, 5)
	c.command("sbatch", "echo 'sbatch: error: AssocMaxSubmitJobLimit' >&2; exit 1")
	c.command("squeue", "echo '8|RUNNING|None|/home/me'; echo '9|COMPLETED|None|/home/me'")
	a := c.ask("a", 1)
	try := func() {
		for range maxFailedStarts {
			c.submitAt = time.Time{}
			c.submit()
		}
	}
	try()
	c.waits(a)
	if c.told("waiting for room") != 1 {
		t.Errorf("said %q", c.said)
	}
	c.command("squeue", "")
	try()
	c.failed(a, "can never be met")
}

func TestOnlyALongOutageFailsStages(t *testing.T) {
	c := newCluster(t, 5)
	a := c.ask("a", 1)
	c.step(nil)
	c.command("squeue", "echo 'Unable to contact slurm controller' >&2; exit 1")
	c.poll()
	c.waits(a)
	c.silent.since = time.Now().Add(-patience - time.Second)
	c.poll()
	c.failed(a, "no answer from Slurm")

	b, tickets := c.ask("b", 1), c.folder.path("tickets")
	c.must(errors.Join(os.Rename(tickets, tickets+"-away"), os.WriteFile(tickets, nil, 0o600)))
	c.step(all("PENDING|Priority"))
	c.waits(b)
	c.unreadable.since = time.Now().Add(-patience - time.Second)
	c.step(all("PENDING|Priority"))
	c.failed(b, "cannot read the jobs' folder")
}

func TestJobThatIsSlowToLeaveIsNotPolledEverySecond(t *testing.T) {
	c := newCluster(t, 5)
	a := c.ask("a", 1)
	c.step(nil)
	j := c.job(1)
	c.take(j, a)
	c.report(j, status{Leaving: true})
	c.step(all("COMPLETING|None"))
	c.polled = time.Now().Add(-2 * quickPoll)
	if !c.pollDue() {
		t.Error("a job that has just left is not asked after")
	}
	j.transition = time.Now().Add(-time.Minute)
	if c.pollDue() {
		t.Error("it still is a minute later")
	}
}

func TestInterruptionLeavesNoJob(t *testing.T) {
	c := newCluster(t, 5)
	c.command("sbatch", "kill -KILL $$")
	a := c.ask("a", 1)
	c.submit()
	c.waits(a)
	if len(c.jobs) != 1 {
		t.Error("a job whose sbatch was killed is forgotten")
	}

	c = newCluster(t, 5)
	c.ask("a", 1)
	c.submit()
	c.command("squeue", "exit 1")
	c.must(c.close())
	if c.noted("cancelled") != "1\n" {
		t.Errorf("without squeue, cancelled %q", c.noted("cancelled"))
	}
}

func TestFolderWithJobsIsTakenFirst(t *testing.T) {
	config := Config{Profile: Profile{Folder: filepath.Join(t.TempDir(), "a [b]")}}
	first, second, next := New(config), New(config), New(config)
	if err := errors.Join(first.lock(), second.lock(), os.MkdirAll(second.folder.path("jobs", "left"), 0o700)); err != nil {
		t.Fatal(err)
	}
	first.unlock()
	second.unlock()
	if err := next.lock(); err != nil || next.folder != second.folder || first.folder == second.folder {
		t.Errorf("took %s, %s and then %s: %v", first.folder, second.folder, next.folder, err)
	}
}

func TestInterruptionEndsACopy(t *testing.T) {
	ctx, cancel := context.WithTimeout(t.Context(), 10*time.Millisecond)
	defer cancel()
	if _, err := digest(ctx, "/dev/zero", io.Discard); !errors.Is(err, context.DeadlineExceeded) {
		t.Errorf("ended with %v", err)
	}
}
