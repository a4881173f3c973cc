package engine

import (
	"context"
	"os"
	"path/filepath"
	"runtime"

	"github.com/hashicorp/hcl/v2"

	"github.com/etymon-nlp/etymon/engine/internal/config"
	"github.com/etymon-nlp/etymon/engine/internal/host"
	"github.com/etymon-nlp/etymon/engine/internal/slurm"
)

// Slurm says how to run stages on a cluster.
type Slurm struct {
	// Profile is a file that gives the partition, the account and what stages
	// ask for by default. Without one, the cluster chooses.
	Profile string
	// Say, if set, is given a line for each job that is queued, adopted or retried.
	Say func(string)
}

// JobCommand is the first argument with which a Slurm job starts the built-in
// plugin's executable. Its main function must then call [RunJob] with the second.
const JobCommand = "slurm-job"

// RunJob is the work of a Slurm job, on a compute node. It needs no cache.
func RunJob(ctx context.Context, dir string) error { return slurm.Work(ctx, dir) }

func (e *Engine) executor(l *loaded, req Request) (host.Executor, error) {
	if req.Slurm != nil {
		return e.slurmExecutor(l, *req.Slurm)
	}
	var memory int64
	if req.Memory != "" {
		var diags hcl.Diagnostics
		memory, diags = config.ParseMemory(req.Memory, hcl.Range{})
		if diags.HasErrors() {
			return nil, l.invalid(diags)
		}
	}
	if req.Jobs <= 0 {
		req.Jobs = runtime.GOMAXPROCS(0)
	}
	return host.NewPool(req.Jobs, host.SystemGauge(memory), e.options.Say), nil
}

func (e *Engine) slurmExecutor(l *loaded, s Slurm) (host.Executor, error) {
	c := slurm.Config{Profile: slurm.DefaultProfile(), Workflow: l.location, Program: e.options.Executable, JobCommand: JobCommand, Say: s.Say}
	if c.Say == nil {
		c.Say = func(string) {}
	}
	if s.Profile != "" {
		path := config.Resolve("", s.Profile)
		source, err := os.ReadFile(path)
		if err != nil {
			return nil, l.invalid(config.Errorf(hcl.Range{}, "Cannot read the profile", "%v.", err))
		}
		file, diags := config.Parse(config.Display(path), source)
		if !diags.HasErrors() {
			c.Profile, diags = slurm.DecodeProfile(file.Body, filepath.Dir(path), l.catalog.Stages)
		}
		if diags.HasErrors() {
			return nil, newProblems(diags, map[string]*hcl.File{config.Display(path): file}, nil, true)
		}
	}
	if err := slurm.Installed(); err != nil {
		return nil, err
	}
	opened, err := e.cache()
	if err != nil {
		return nil, err
	}
	c.CacheDir = opened.Dir
	return slurm.New(c), nil
}
