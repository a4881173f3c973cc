//go:build linux

package main

import (
	"bytes"
	"crypto/sha256"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"
)

// workflow has small and large artefacts, stages whose programs have children,
// and a stage that takes all the others.
const workflow = `
variable "round" { type = number }
stage "command" "numbers" {
  for_each = [10, 3000, 50000]
  argv     = ["sh", "-c", "sleep 0.02 & seq ${var.round} ${var.round + each.value} > out; wait"]
  outputs  = ["out"]
}
stage "command" "digest" {
  for_each = [10, 3000, 50000]
  argv     = ["sha256sum", "in"]
  inputs   = { in = stage.numbers[each.key].files["out"] }
  stdout   = "out"
  outputs  = ["out"]
}
stage "command" "all" {
  argv    = ["cat", "10", "3000", "50000"]
  inputs  = { for size, s in stage.digest : size => s.files["out"] }
  stdout  = "out"
  outputs = ["out"]
}
output "all" { value = stage.all.files["out"] }
`

// want works out a round's output without etymon.
func want(round int) string {
	var all strings.Builder
	for _, size := range []int{10, 3000, 50000} {
		var numbers []byte
		for n := round; n <= round+size; n++ {
			numbers = append(strconv.AppendInt(numbers, int64(n), 10), '\n')
		}
		fmt.Fprintf(&all, "%x  in\n", sha256.Sum256(numbers))
	}
	return all.String()
}

var (
	ranLine = regexp.MustCompile(`(?m)^ran +(\S+)`)
	// An error's detail follows its headline and any quoted source.
	errorText = regexp.MustCompile(`(?m)^Error: .*(\n  .*)*`)
	// killedPlugin is what a run may say when we have killed its plugin.
	killedPlugin = regexp.MustCompile(`built-in plugin (was killed|does not start|cannot describe itself)`)
)

// attempt runs a round once. Under fire it may die, or fail for a killed plugin, but in no other way.
func (s *soak) attempt(worker, round int, underFire bool, flags ...string) error {
	out := fmt.Sprint("out", worker)
	cmd := s.command(append([]string{"run", "--var", fmt.Sprint("round=", round), "--out", out}, flags...)...)
	var stderr bytes.Buffer
	cmd.Stderr = &stderr
	s.mu.Lock()
	err := cmd.Start()
	if err == nil {
		s.engines[cmd.Process.Pid] = true
	}
	s.mu.Unlock()
	if err != nil {
		return err
	}
	_ = cmd.Wait() // the exit code says it all
	code, said := cmd.ProcessState.ExitCode(), stderr.String()

	s.mu.Lock()
	defer s.mu.Unlock()
	delete(s.engines, cmd.Process.Pid)
	s.runs++
	for _, match := range ranLine.FindAllStringSubmatch(said, -1) {
		stage := fmt.Sprint(round, " ", match[1])
		if s.finished[stage] {
			return fmt.Errorf("round %s ran twice, so its result was lost", stage)
		}
		s.finished[stage] = true
	}
	errors := errorText.FindAllString(said, -1)
	killed := cmd.ProcessState.String() == "signal: killed" || (code == 1 && len(errors) > 0)
	if strings.Contains(said, "was edited") || (code != 0 && (!underFire || !killed)) || slices.ContainsFunc(errors, func(e string) bool { return !killedPlugin.MatchString(e) }) {
		return fmt.Errorf("round %d ended with %s:\n%s", round, cmd.ProcessState, said)
	}
	if code != 0 {
		return nil
	}
	if got, err := os.ReadFile(filepath.Join(s.dir, out, "all")); err != nil || string(got) != want(round) {
		return fmt.Errorf("round %d gave the wrong result %q (%v)", round, got, err) //nolint:errorlint // err may be nil
	}
	if underFire && round == s.round {
		s.round++
	}
	return nil
}

// audit looks at what the kills left behind.
func (s *soak) audit() error {
	deadline := time.Now().Add(5 * time.Second)
	for len(s.processes()) > 0 {
		time.Sleep(20 * time.Millisecond)
		if time.Now().After(deadline) {
			return fmt.Errorf("orphans are left: %v", s.processes())
		}
	}
	for round := range s.round {
		if err := s.attempt(round%workers, round, false, "--cached"); err != nil {
			return err
		}
	}
	for worker := range workers {
		if err := s.attempt(worker, s.round, false); err != nil {
			return err
		}
	}
	if said, err := s.command("cache", "verify").CombinedOutput(); err != nil || bytes.Contains(said, []byte("missing")) {
		return fmt.Errorf("the cache is not whole: %s", said)
	}
	if left, _ := filepath.Glob(filepath.Join(s.dir, "cache", "leases", "*")); len(left) > 0 {
		return fmt.Errorf("work directories are left: %v", left)
	}
	return nil
}

type process struct {
	pid        int
	executable string // empty if it has yet to start its own
}

// processes lists the living processes that work in this soak's folder.
func (s *soak) processes() (ours []process) {
	entries, _ := os.ReadDir("/proc")
	for _, entry := range entries {
		pid, err := strconv.Atoi(entry.Name())
		if err != nil {
			continue
		}
		dir := filepath.Join("/proc", entry.Name())
		if cwd, _ := os.Readlink(filepath.Join(dir, "cwd")); cwd == s.dir || strings.HasPrefix(cwd, s.dir+"/") {
			p := process{pid: pid}
			if hasExecuted(dir) {
				p.executable, _ = os.Readlink(filepath.Join(dir, "exe"))
			}
			ours = append(ours, p)
		}
	}
	return ours
}

// hasExecuted is false between fork and exec, when a stage's program would pass for its plugin.
func hasExecuted(dir string) bool {
	const flagsField, forkNoExec = 6, 0x40 // after the name, in proc_pid_stat(5)
	stat, _ := os.ReadFile(filepath.Join(dir, "stat"))
	fields := strings.Fields(string(stat[bytes.LastIndexByte(stat, ')')+1:]))
	if len(fields) <= flagsField {
		return false
	}
	flags, err := strconv.ParseUint(fields[flagsField], 10, 64)
	return err == nil && flags&forkNoExec == 0
}
