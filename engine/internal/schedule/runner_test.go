package schedule_test

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"testing"

	"github.com/etymon-nlp/etymon/engine/internal/cache"
	"github.com/etymon-nlp/etymon/engine/internal/catalog"
	"github.com/etymon-nlp/etymon/engine/internal/config"
	"github.com/etymon-nlp/etymon/engine/internal/graph"
	"github.com/etymon-nlp/etymon/engine/internal/history"
	"github.com/etymon-nlp/etymon/engine/internal/host"
	"github.com/etymon-nlp/etymon/engine/internal/redact"
	"github.com/etymon-nlp/etymon/engine/internal/schedule"
	"github.com/etymon-nlp/etymon/engine/internal/supply"
	"github.com/etymon-nlp/etymon/internal/wire"
)

var step = wire.Stage{
	Name: "step", Seeded: true,
	Settings: []wire.Field{{Name: "text", Type: wire.Type{Shape: wire.String}, Default: json.RawMessage(`""`)}},
	Inputs:   []wire.Field{{Name: "from", Type: wire.Type{Shape: wire.Artefact}}},
	Outputs:  []wire.Field{{Name: "file", Type: wire.Type{Shape: wire.Artefact}}},
}

// project is a folder with a cache. It is its own executor, so no process is started.
type project struct {
	*testing.T
	dir   string
	cache *cache.Cache
	mode  schedule.Mode
	force []string
	// output is what every stage writes, and during is called before it does.
	output string
	during func(wire.Task, *host.Ended) error
	// queued is called while a stage waits for its cores.
	queued func()

	mu           sync.Mutex
	ran          []string
	reportedRuns atomic.Int32
}

func newProject(t *testing.T, main string) *project {
	c, err := cache.Open(t.TempDir(), cache.Waiting{})
	p := &project{T: t, dir: t.TempDir(), cache: c, output: "first"}
	p.check(err)
	t.Cleanup(func() { p.check(c.Close()) })
	p.write("main.hcl", main)
	p.write("plugin", "one build")
	return p
}

func (p *project) check(err error) {
	p.Helper()
	if err != nil {
		p.Fatal(err)
	}
}

func (p *project) path(name string) string { return filepath.Join(p.dir, name) }

func (p *project) write(name, content string) {
	p.check(os.MkdirAll(filepath.Dir(p.path(name)), 0o777))
	p.check(os.WriteFile(p.path(name), []byte(content), 0o666))
}

func (p *project) Admit(context.Context, host.Need) (host.Allocation, error) {
	if p.queued != nil {
		p.queued()
	}
	return p, nil
}

func (p *project) Release()                  {}
func (p *project) Close() error              { return nil }
func (p *project) Started(string)            {}
func (p *project) Progress(string, int, int) {}

func (p *project) Finished(s history.Stage) {
	if s.Status == history.Ran {
		p.reportedRuns.Add(1)
	}
}

func (p *project) Run(_ context.Context, w host.Work) (ended host.Ended, err error) {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.ran = append(p.ran, strings.TrimPrefix(w.Address, "stage."))
	if p.during != nil {
		err = p.during(w.Task, &ended)
	}
	return ended, errors.Join(err, os.WriteFile(w.Task.Outputs[0].File.Path, []byte(p.output), 0o666))
}

// run walks the workflow, and returns the report of its last stage.
func (p *project) run() *schedule.Report {
	p.Helper()
	plugins := catalog.New(nil)
	p.check(plugins.AddPlugin(&host.Plugin{
		Schema: wire.Schema{Stages: []wire.Stage{step}},
		Locate: func() (cache.Input, error) { return cache.Look(p.path("plugin")) },
		Digest: func() (cache.Digest, error) {
			content, err := os.ReadFile(p.path("plugin"))
			return cache.Sum(content), err
		},
	}))
	secrets := &redact.Set{}
	workflow, diags := config.Load(p.dir, config.Disk(nil, nil))
	g, more := graph.Build(workflow.Root, graph.Env{Stages: plugins.Stages, Secrets: secrets})
	if diags.HasErrors() || more.HasErrors() {
		p.Fatal(diags, more)
	}
	runner := schedule.New(p.Context(), schedule.Config{
		Cache: p.cache, Catalog: plugins, Supply: supply.New(p.cache, supply.Options{}), Secrets: secrets, Observer: p, Executor: p,
		Mode: p.mode, Project: p.dir, Forced: func(address string) bool { return graph.Names(p.force, address) },
	})
	p.ran = nil
	p.reportedRuns.Store(0)
	g.Walk(nil, runner.Visit)
	stages := g.Stages()
	return runner.Report(stages[len(stages)-1])
}

// expect runs the workflow, in which just the named stages must be executed.
func (p *project) expect(stages ...string) *schedule.Report {
	p.Helper()
	report := p.run()
	if !slices.Equal(p.ran, stages) {
		p.Fatalf("%q ran, want %q; the last stage has the error %v", p.ran, stages, report.Err)
	}
	return report
}

func (p *project) expectFile(report *schedule.Report, want string) {
	p.Helper()
	if got, err := p.cache.Read(report.Files["file"]); string(got) != want {
		p.Errorf("the result is %q (%v), want %q", got, err, want)
	}
}

const (
	single = `stage "step" "a" {}`
	chain  = `
stage "step" "a" { from = "words.txt" }
stage "step" "b" { from = stage.a.file }`
)

func TestStageRerunsWhenItsKeyChanges(t *testing.T) {
	p := newProject(t, single)
	p.expect("a")
	p.expect()
	for _, main := range []string{`stage "step" "a" { text = "x" }`, `stage "step" "a" { seed = 2 }`} {
		p.write("main.hcl", main)
		p.expect("a")
	}
	p.write("main.hcl", `stage "step" "renamed" { text = "" }`)
	p.expect()
	p.write("plugin", "another build")
	p.expect("renamed")
}

func TestDependantRerunsOnlyForOtherBytes(t *testing.T) {
	p := newProject(t, chain)
	p.write("words.txt", "1")
	p.expect("a", "b")
	p.write("words.txt", "2")
	p.expect("a")
	p.write("words.txt", "3")
	p.output = "second"
	p.expect("a", "b")
}

func TestEqualWorkRunsOnce(t *testing.T) {
	p := newProject(t, `stage "step" "a" { for_each = ["x", "y", "z"] }`)
	for _, force := range [][]string{nil, {"stage.a"}} {
		p.force = force
		p.expectFile(p.run(), "first")
		if len(p.ran) != 1 || p.reportedRuns.Load() != 1 {
			t.Errorf("%q ran, and %d said that they did", p.ran, p.reportedRuns.Load())
		}
	}
}

func TestFailureIsNotCached(t *testing.T) {
	p := newProject(t, chain)
	p.write("words.txt", "1")
	p.during = func(wire.Task, *host.Ended) error { return errors.New("it broke") }
	if report := p.expect("a"); report.Status != history.Skipped {
		t.Errorf("its dependant is %s", report.Status)
	}
	p.during = nil
	p.expect("a", "b")
}

func TestCachedOnlyRunsNothing(t *testing.T) {
	p := newProject(t, single)
	p.mode = schedule.CachedOnly
	if err := p.expect().Err; !errors.Is(err, schedule.ErrNotCached) {
		t.Errorf("got %v", err)
	}
}

func TestForceReplacesTheResult(t *testing.T) {
	p := newProject(t, single)
	p.expect("a")
	p.force, p.output = []string{"stage.a"}, "second"
	p.expectFile(p.expect("a"), "second")
	p.force = nil
	p.expectFile(p.expect(), "second")
}

func TestVerifyReplacesAResultThatDiffers(t *testing.T) {
	p := newProject(t, single)
	p.expect("a")
	p.mode = schedule.Verify
	if report := p.expect("a"); report.Err != nil || !report.Compared {
		t.Errorf("got %v, compared: %t", report.Err, report.Compared)
	}
	p.output = "second"
	if report := p.expect("a"); !strings.Contains(report.Error, "output file changed") {
		t.Errorf("got %q", report.Error)
	}
	p.mode = schedule.Run
	p.expectFile(p.expect(), "second")
}

func TestResultStandsWhileWhatItReadIsUnchanged(t *testing.T) {
	for _, test := range []struct {
		use                    wire.Use
		path, harmless, edited string
	}{
		{wire.Opened, "lib/helper.py", "lib/other.py", "lib/helper.py"},
		{wire.Examined, "lib/absent.py", "lib/other.py", "lib/absent.py"},
		{wire.Listed, "lib", "lib/helper.py", "lib/other.py"},
		{wire.Listed, "lib", "lib/__pycache__/helper.pyc", "lib/other.py"},
	} {
		p := newProject(t, single)
		p.write("lib/helper.py", "1")
		p.during = func(_ wire.Task, ended *host.Ended) error {
			ended.Reads = []wire.Read{{Path: wire.RawPath(p.path(test.path)), Use: test.use}}
			return nil
		}
		if private := p.expect("a").Private; private != (test.use != wire.Examined) {
			t.Errorf("with %s %s, private is %t", test.path, test.use, private)
		}
		p.write(test.harmless, "2")
		p.expect()
		p.write(test.edited, "2")
		p.expect("a")
		p.expect()
	}
}

func TestSecretsStayOutOfLogsNotesAndErrors(t *testing.T) {
	p := newProject(t, `
variable "word" {
  default   = "hunter2hunter2"
  sensitive = true
}
stage "step" "a" { text = var.word }`)
	for _, failure := range []error{errors.New("refused hunter2hunter2"), nil} {
		p.during = func(task wire.Task, ended *host.Ended) error {
			ended.Notes = []wire.Note{{Text: "used hunter2hunter2"}}
			return errors.Join(failure, os.WriteFile(task.LogPath(), []byte("sent hunter2hunter2\n"), 0o666))
		}
		report := p.expect("a")
		log, err := p.cache.Read(report.Log)
		p.check(err)
		if shown := fmt.Sprint(string(log), report.LogTail, report.Notes, report.Error); strings.Contains(shown, "hunter2") || !strings.Contains(shown, "sent") {
			t.Errorf("it shows %q", shown)
		}
	}
}

func TestResultOfAProgramThatChangedIsNotCached(t *testing.T) {
	p := newProject(t, single)
	p.during = func(_ wire.Task, ended *host.Ended) error {
		ended.Differing = []string{"/usr/bin/program"}
		return nil
	}
	p.expectFile(p.expect("a"), "first")
	p.expect("a")
}

func TestVerifyComparesOnlyWithinAProcessorFamily(t *testing.T) {
	p := newProject(t, single)
	p.expect("a")
	p.mode, p.output = schedule.Verify, "rounded otherwise"
	p.during = func(_ wire.Task, ended *host.Ended) error {
		ended.Machine = "another"
		return nil
	}
	if report := p.expect("a"); report.Err != nil || report.Compared {
		t.Errorf("got %v, compared: %t", report.Err, report.Compared)
	}
}

func TestCheckpointServesTheNextAttemptAlone(t *testing.T) {
	p := newProject(t, single)
	var resumed []bool
	failure := errors.New("it was preempted")
	p.during = func(task wire.Task, _ *host.Ended) error {
		_, absent := os.Stat(task.Checkpoints)
		resumed = append(resumed, absent == nil)
		return errors.Join(failure, os.MkdirAll(task.Checkpoints, 0o777))
	}
	p.expect("a")
	p.mode = schedule.Verify
	p.expect("a")
	p.mode, failure = schedule.Run, nil
	p.expect("a")
	p.force = []string{"stage.a"}
	p.expect("a")
	if want := []bool{false, false, true, false}; !slices.Equal(resumed, want) {
		t.Errorf("the attempts found a checkpoint: %v, want %v", resumed, want)
	}
}

func TestResultWhoseFileIsLostIsMadeAgain(t *testing.T) {
	p := newProject(t, single)
	p.output = strings.Repeat("too large for the database ", 1000)
	path, err := p.cache.Path(p.expect("a").Files["file"])
	p.check(err)
	p.check(os.Remove(path))
	p.expectFile(p.expect("a"), p.output)
}

func TestStageFindsNothingThatAnotherLeft(t *testing.T) {
	p := newProject(t, chain)
	p.write("words.txt", "1")
	p.during = func(task wire.Task, _ *host.Ended) error { return os.Mkdir(filepath.Join(task.Dir, "scratch"), 0o777) }
	p.check(p.expect("a", "b").Err)
}

func TestProgramFoundInThePathLeavesAResultShareable(t *testing.T) {
	p := newProject(t, single)
	p.during = func(_ wire.Task, ended *host.Ended) error {
		ended.Reads = []wire.Read{{Path: wire.RawPath(p.path("plugin")), Use: wire.Ran}}
		return nil
	}
	if p.expect("a").Private {
		t.Error("the result is private")
	}
}

func TestVariableNamedAsACredentialIsASecret(t *testing.T) {
	p := newProject(t, `
variable "api_key" { default = "hunter2hunter2" }
stage "step" "a" { text = var.api_key }`)
	p.during = func(wire.Task, *host.Ended) error { return errors.New("refused hunter2hunter2") }
	if got := p.expect("a").Error; got != "refused removed" {
		t.Errorf("the error is %q", got)
	}
}

func TestResultThatCameWhileTheStageWaitedIsTaken(t *testing.T) {
	p := newProject(t, single)
	other := &project{T: t, dir: p.dir, cache: p.cache, output: "the other's"}
	p.queued = func() { other.expect("a") }
	p.expectFile(p.expect(), "the other's")
}

func TestHowAFileIsReadIsInTheKey(t *testing.T) {
	p := newProject(t, "")
	p.write("words.xlsx", "1")
	for _, sheet := range []string{"Draft", "Checked"} {
		p.write("main.hcl", fmt.Sprintf(`
data "words" {
  path  = "words.xlsx"
  sheet = %q
}
stage "step" "a" { from = data.words }`, sheet))
		p.expect("a")
	}
}

func TestVerifyComparesValuesToo(t *testing.T) {
	p := newProject(t, single)
	score := "0.5"
	p.during = func(_ wire.Task, ended *host.Ended) error {
		ended.Values = map[string]json.RawMessage{"f1": json.RawMessage(score)}
		return nil
	}
	p.expect("a")
	p.mode, score = schedule.Verify, "0.6"
	if got := p.expect("a").Error; !strings.Contains(got, "0.5 -> 0.6") {
		t.Errorf("got %q", got)
	}
}

func TestDiskThatTheProgramFilledIsBlamed(t *testing.T) {
	p := newProject(t, single)
	p.during = func(task wire.Task, _ *host.Ended) error {
		return errors.Join(errors.New("exit status 1"), os.WriteFile(task.LogPath(), []byte("OSError: No space left on device\n"), 0o666))
	}
	if got := p.expect("a").Error; !strings.Contains(got, "a disk was full") {
		t.Errorf("got %q", got)
	}
}
