package slurm

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"time"
)

// commandTimeout ends a call to a controller that does not answer.
const commandTimeout = time.Minute

// namedCluster is where sbatch sends a job, if not to the local cluster. Only
// sbatch reads the second variable.
func namedCluster() string {
	return cmp.Or(os.Getenv("SLURM_CLUSTERS"), os.Getenv("SBATCH_CLUSTERS"))
}

// Installed returns an error unless Slurm's commands are at hand, for one cluster.
func Installed() error {
	// Each cluster numbers its own jobs, so scancel could end the wrong one.
	if name := namedCluster(); strings.Contains(name, ",") || strings.EqualFold(name, "all") {
		return fmt.Errorf("etymon follows jobs on one cluster, but SLURM_CLUSTERS or SBATCH_CLUSTERS is %q; name just one", name)
	}
	for _, name := range []string{"sbatch", "squeue", "scancel"} {
		if _, err := exec.LookPath(name); err != nil {
			return fmt.Errorf("there is no %s in PATH; run etymon on a login node of the cluster, with Slurm's module loaded", name)
		}
	}
	return nil
}

// call runs one of Slurm's commands, without the variables that begin with any of withheld.
func call(withheld []string, name string, args ...string) (string, error) {
	ctx, cancel := context.WithTimeout(context.Background(), commandTimeout)
	defer cancel()
	cmd := exec.CommandContext(ctx, name, args...)
	cmd.Env = slices.DeleteFunc(os.Environ(), func(variable string) bool {
		return slices.ContainsFunc(withheld, func(prefix string) bool { return strings.HasPrefix(variable, prefix) })
	})
	if cluster := namedCluster(); cluster != "" {
		cmd.Env = append(cmd.Env, "SLURM_CLUSTERS="+cluster)
	}
	var stderr bytes.Buffer
	cmd.Stderr, cmd.WaitDelay = &stderr, time.Second
	out, err := cmd.Output()
	switch {
	case err == nil:
		return string(out), nil
	case ctx.Err() != nil:
		return "", fmt.Errorf("%s timed out", name)
	case cmd.ProcessState != nil && !cmd.ProcessState.Exited(): // as by the Ctrl-C that was meant for us
		return "", fmt.Errorf("%s was interrupted", name)
	case stderr.Len() > 0:
		return "", errors.New(strings.Join(strings.Fields(stderr.String()), " "))
	}
	return "", fmt.Errorf("%s: %w", name, err)
}

// sbatch submits a job that runs its program with args in dir. No shell reads them.
func sbatch(s shape, dir, name string, args ...string) (id string, err error) {
	script := filepath.Join(dir, "run.sh")
	if err := os.WriteFile(script, []byte("#!/bin/sh\nexec \"$@\"\n"), 0o600); err != nil {
		return "", err
	}
	output := strings.ReplaceAll(filepath.Join(dir, outputName), "%", "%%") // or Slurm expands it
	withheld := []string{"SBATCH_WAIT=", "SBATCH_ARRAY_INX="}               // the call returns at once, with one job
	if !s.Keys {
		withheld = append(withheld, keysPrefix)
	}
	out, err := call(withheld, "sbatch", slices.Concat([]string{"--export=ALL"}, s.Request.flags(), []string{
		"--parsable", "--nodes=1", "--ntasks=1", "--job-name=" + name, "--chdir=" + dir,
		"--output=" + output, "--error=" + output, "--open-mode=truncate", script, s.Program,
	}, args)...)
	if fields := strings.Fields(out); len(fields) > 0 {
		id, _, _ = strings.Cut(fields[len(fields)-1], ";") // a cluster's name may follow
	}
	return id, err
}

// squeue lists all of this user's jobs that Slurm remembers, by the last name of
// their working directory. That finds a job whose id was never written down.
func squeue() (map[string]entry, error) {
	// A user's own filters would hide our jobs. In a federation, a job is REVOKED
	// on every cluster but the one that runs it.
	out, err := call([]string{"SQUEUE_"}, "squeue", "--all", "--federation", "--noheader", "--states=all",
		"--user="+strconv.Itoa(os.Getuid()), "--format=%i|%T|%r|%Z")
	entries := map[string]entry{}
	for line := range strings.Lines(out) {
		if fields := strings.SplitN(strings.TrimSpace(line), "|", 4); len(fields) == 4 {
			// The user's other jobs may share a directory.
			name := filepath.Base(fields[3])
			if entries[name].phase() == ended {
				entries[name] = entry{id: fields[0], state: fields[1], reason: fields[2]}
			}
		}
	}
	return entries, err
}

// queueEmpty reports whether the user is known to have no job.
func queueEmpty() bool {
	queue, err := squeue()
	return err == nil && !slices.ContainsFunc(slices.Collect(maps.Values(queue)), func(e entry) bool { return e.phase() != ended })
}

func scancel(ids ...string) (err error) {
	if len(ids) > 0 {
		_, err = call([]string{"SCANCEL_"}, "scancel", append([]string{"--quiet"}, ids...)...)
	}
	return err
}
