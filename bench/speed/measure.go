//go:build linux

package main

import (
	"cmp"
	"fmt"
	"log"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"syscall"
	"time"

	"golang.org/x/sys/unix"
)

// A shell runs commands in a group's folder, on its cores.
type shell struct {
	dir      string
	cores    int
	env      []string
	overhead float64 // the seconds that an empty command takes
}

// A turn is one run of a command.
type turn struct {
	seconds, cpu float64
	megabytes    int64 // of its largest process
	output       string
}

func (s *shell) run(command string) (turn, error) {
	var allowed unix.CPUSet
	if err := unix.SchedGetaffinity(0, &allowed); err != nil {
		return turn{}, err
	}
	var cores []string
	for core := 0; len(cores) < s.cores; core++ {
		if allowed.IsSet(core) {
			cores = append(cores, strconv.Itoa(core))
		}
	}
	var stdout, stderr strings.Builder
	cmd := exec.Command("taskset", "--cpu-list", strings.Join(cores, ","), "bash", "-ec", command)
	cmd.Dir, cmd.Env, cmd.Stdout, cmd.Stderr = s.dir, append(os.Environ(), s.env...), &stdout, &stderr
	start := time.Now()
	if err := cmd.Run(); err != nil {
		return turn{}, fmt.Errorf("%s: %w\n%s", command, err, stdout.String()[max(0, stdout.Len()-500):]+stderr.String()[max(0, stderr.Len()-2000):])
	}
	state := cmd.ProcessState
	return turn{
		seconds: time.Since(start).Seconds() - s.overhead, cpu: (state.UserTime() + state.SystemTime()).Seconds(),
		megabytes: state.SysUsage().(*syscall.Rusage).Maxrss * 1024 / 1e6, output: strings.TrimSpace(stdout.String()),
	}, nil
}

// calibrate finds the least time that taskset and bash take to start, which is neither side's.
func (s *shell) calibrate() error {
	var empty []turn
	for range 10 {
		t, err := s.run(":")
		if err != nil {
			return err
		}
		empty = append(empty, t)
	}
	s.overhead = slices.Min(times(empty))
	return nil
}

// A result is what the rounds of a row gave.
type result struct {
	row
	peer         string // with its version
	cores        int
	startUp      float64
	ours, theirs []turn
	calls        []float64 // the seconds that the peer spent in its library, if it tells
	quality      string
}

func (r result) shortfall() error {
	if found := median(ratios(times(r.theirs), times(r.ours))); found < r.goal {
		return fmt.Errorf("%s: %.2f times %s, and the goal is %v", r.work, found, r.peer, r.goal)
	}
	return nil
}

func (b *bench) measure(g group) (results []result, err error) {
	s, err := b.open(g)
	if err != nil {
		return nil, err
	}
	if _, err := s.run(g.prepare); err != nil {
		return nil, err
	}
	if err := s.calibrate(); err != nil {
		return nil, err
	}
	var version turn
	for range 2 { // the first reads the peer from the disk
		version, err = s.run(g.version)
		if err != nil {
			return nil, err
		}
	}
	for _, r := range g.rows {
		measured := result{row: r, peer: strings.TrimSpace(g.peer + " " + version.output), cores: s.cores, startUp: version.seconds}
		for range cmp.Or(r.rounds, b.rounds) {
			if err := measured.playRound(s); err != nil {
				return results, err
			}
		}
		score, err := s.run(r.score)
		if err != nil {
			return results, err
		}
		measured.quality = score.output
		log.Printf("%s: %s", r.work, score.output)
		results = append(results, measured)
	}
	return results, nil
}

func (r *result) playRound(s *shell) error {
	reset := r.reset
	if !r.warm {
		reset += "\nrm -rf cache out"
	}
	if _, err := s.run(reset + "\nrm -f call.seconds; sync --file-system ."); err != nil {
		return err
	}
	ours, err := s.run(r.etymon)
	if err != nil {
		return err
	}
	theirs, err := s.run(r.rival)
	if err != nil {
		return err
	}
	log.Printf("%s: %.2f s (%.2f CPU) against %.2f s (%.2f CPU)", r.work, ours.seconds, ours.cpu, theirs.seconds, theirs.cpu)
	r.ours, r.theirs = append(r.ours, ours), append(r.theirs, theirs)
	told, err := os.ReadFile(filepath.Join(s.dir, "call.seconds"))
	if os.IsNotExist(err) {
		return nil
	}
	seconds, parseErr := strconv.ParseFloat(string(told), 64)
	r.calls = append(r.calls, seconds)
	return cmp.Or(err, parseErr)
}
