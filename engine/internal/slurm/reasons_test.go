package slurm

import "testing"

// These are ends that the lab's cluster, which has no control groups, cannot all show.
func TestCauseOf(t *testing.T) {
	const stamp = "slurmstepd: error: *** JOB 7 ON n01 CANCELLED AT 2026-05-01T10:00:00"
	for _, c := range []struct {
		state, output string
		want          cause
	}{
		{"OUT_OF_MEMORY", "", outOfMemory},
		{"FAILED", "slurmstepd: error: Detected 1 oom-kill event(s) in StepId=7.batch.", outOfMemory},
		{"", "slurmstepd: error: Detected 1 oom_kill event in StepId=7.batch.", outOfMemory},
		{"NODE_FAIL", "", displaced},
		{"", stamp + " DUE TO PREEMPTION ***", displaced},
		{"", stamp + " DUE TO TIME LIMIT ***", outOfTime},
		{"", stamp + " ***", cancelled},
		{"FAILED", "Error: stage.a was killed", unexplained},
		{"", "", unexplained},
	} {
		if got := causeOf(c.state, c.output); got != c.want {
			t.Errorf("causeOf(%q, %q) = %d, want %d", c.state, c.output, got, c.want)
		}
	}
}

func TestOnlyLimitsOnOneJobAreUnsatisfiable(t *testing.T) {
	for reason, want := range map[string]bool{
		"QOSMaxWallDurationPerJobLimit": true, "AssocMaxCpuPerJobLimit": true, "QOSMaxMemoryPerNode": true, "QOSMinGRES": true, "InvalidAccount": true,
		"QOSMaxJobsPerUserLimit": false, "AssocGrpCpuLimit": false, "QOSMaxCpuPerUserLimit": false, "Priority": false, "Resources": false,
		"PartitionNodeLimit": false, "PartitionDown": false, "ReqNodeNotAvail, Reserved for maintenance": false, "None": false,
	} {
		if unsatisfiable(reason) != want {
			t.Errorf("unsatisfiable(%q) is not %t", reason, want)
		}
	}
}
