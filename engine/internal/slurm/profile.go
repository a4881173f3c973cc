package slurm

import (
	"cmp"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strconv"
	"time"

	"github.com/docker/go-units"
	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/gohcl"

	"github.com/etymon-nlp/etymon/engine/internal/config"
	"github.com/etymon-nlp/etymon/engine/internal/host"
	"github.com/etymon-nlp/etymon/engine/internal/suggest"
	"github.com/etymon-nlp/etymon/internal/wire"
)

const (
	defaultFolder  = ".etymon-jobs"
	defaultMaxJobs = 50
	// defaultCores is for a stage that can use several. Every node has this many.
	defaultCores = 2
)

// Profile says how to use one cluster. It never enters a key.
type Profile struct {
	// Folder is on the file system that the compute nodes share.
	Folder  string
	MaxJobs int

	all    request
	byType map[string]request
}

// request is what a job asks Slurm for. Zero leaves the choice to the cluster.
type request struct {
	host.Resources
	Partition, Account string
	Options            []string
}

type profileSyntax struct {
	Folder  string `hcl:"folder,optional"`
	MaxJobs *int   `hcl:"max_jobs,optional"`
	Stages  []struct {
		Type    string    `hcl:"type,label"`
		At      hcl.Range `hcl:"type,label_range"`
		Request hcl.Body  `hcl:",remain"`
	} `hcl:"stage,block"`
	Request   hcl.Body  `hcl:",remain"`
	MaxJobsAt hcl.Range `hcl:"max_jobs,attr_value_range"`
}

type requestSyntax struct {
	Partition string    `hcl:"partition,optional"`
	Account   string    `hcl:"account,optional"`
	Options   []string  `hcl:"options,optional"`
	Cores     *int      `hcl:"cores,optional"`
	Memory    *string   `hcl:"memory,optional"`
	Time      *string   `hcl:"time,optional"`
	OptionsAt hcl.Range `hcl:"options,attr_value_range"`
	CoresAt   hcl.Range `hcl:"cores,attr_value_range"`
	MemoryAt  hcl.Range `hcl:"memory,attr_value_range"`
	TimeAt    hcl.Range `hcl:"time,attr_value_range"`
}

// DefaultProfile leaves all that it can to the cluster.
func DefaultProfile() Profile {
	return Profile{Folder: config.Resolve("", defaultFolder), MaxJobs: defaultMaxJobs}
}

// DecodeProfile reads a profile that lies in dir. It may name any of the stage types.
func DecodeProfile(body hcl.Body, dir string, types map[string]*wire.Stage) (Profile, hcl.Diagnostics) {
	p, syntax := DefaultProfile(), profileSyntax{}
	diags := gohcl.DecodeBody(body, nil, &syntax)
	if diags.HasErrors() {
		return p, diags
	}
	if syntax.Folder != "" {
		p.Folder = config.Resolve(dir, syntax.Folder)
	}
	p.MaxJobs = cmp.Or(positive(syntax.MaxJobs, syntax.MaxJobsAt, &diags), p.MaxJobs)
	p.all, p.byType = decodeRequest(syntax.Request, &diags), map[string]request{}
	for _, block := range syntax.Stages {
		names := slices.Sorted(maps.Keys(types))
		if _, repeated := p.byType[block.Type]; repeated {
			diags = diags.Extend(config.Errorf(block.At, "Repeated block", "A profile has one block for each stage type."))
		} else if _, near := suggest.Closest(block.Type, names); near && types[block.Type] == nil {
			// Any other name may be that of another workflow's plugin.
			diags = diags.Extend(config.Errorf(block.At, "Unknown stage type", "There is no stage type %q.%s", block.Type, suggest.Hint(block.Type, names)))
		}
		p.byType[block.Type] = decodeRequest(block.Request, &diags)
	}
	return p, diags
}

func decodeRequest(body hcl.Body, diags *hcl.Diagnostics) request {
	var syntax requestSyntax
	var more hcl.Diagnostics
	more = gohcl.DecodeBody(body, nil, &syntax)
	if more.HasErrors() {
		*diags = diags.Extend(more)
		return request{}
	}
	r := request{Partition: syntax.Partition, Account: syntax.Account, Options: syntax.Options}
	if i := slices.IndexFunc(r.Options, regexp.MustCompile(`^(--(array|clusters?|wait|wrap|test-only)(=|$)|-[aMW])`).MatchString); i >= 0 {
		*diags = diags.Extend(config.Errorf(syntax.OptionsAt, "Unsuitable option",
			"Etymon could not follow a job that is submitted with %s. Take it out; another cluster is named in SLURM_CLUSTERS.", r.Options[i]))
	}
	r.Cores = positive(syntax.Cores, syntax.CoresAt, diags)
	if syntax.Memory != nil {
		r.Memory, more = config.ParseMemory(*syntax.Memory, syntax.MemoryAt)
		*diags = diags.Extend(more)
	}
	if syntax.Time != nil {
		r.Time, more = config.ParseDuration(*syntax.Time, syntax.TimeAt)
		*diags = diags.Extend(more)
	}
	return r
}

func positive(n *int, at hcl.Range, diags *hcl.Diagnostics) int {
	if n == nil {
		return 0
	}
	if *n < 1 {
		*diags = diags.Extend(config.Errorf(at, "Invalid number", "This must be at least 1."))
	}
	return *n
}

// request takes each figure from the stage's resources block, or else the
// profile's block for its type, or else the profile.
func (p Profile) request(need host.Need) request {
	typed, cores := p.byType[need.Type.Name], 1
	if need.Type.Parallel {
		cores = cmp.Or(p.all.Cores, defaultCores)
	}
	return request{
		Resources: host.Resources{
			Cores:  cmp.Or(need.Cores, typed.Cores, cores),
			GPUs:   need.GPUs,
			Memory: cmp.Or(need.Memory, typed.Memory, p.all.Memory),
			Time:   cmp.Or(need.Time, typed.Time, p.all.Time),
		},
		Partition: cmp.Or(typed.Partition, p.all.Partition),
		Account:   cmp.Or(typed.Account, p.all.Account),
		Options:   slices.Concat(p.all.Options, typed.Options),
	}
}

// flags gives the request as sbatch takes it. Of repeated flags the last wins.
func (r request) flags() []string {
	flags := append(slices.Clone(r.Options), "--cpus-per-task="+strconv.Itoa(r.Cores))
	if r.GPUs > 0 {
		flags = append(flags, "--gres=gpu:"+strconv.Itoa(r.GPUs))
	}
	if r.Memory > 0 {
		flags = append(flags, fmt.Sprintf("--mem=%dM", (r.Memory+units.MiB-1)/units.MiB))
	}
	if r.Time > 0 {
		flags = append(flags, fmt.Sprintf("--time=%d", (r.Time+time.Minute-1)/time.Minute))
	}
	if r.Partition != "" {
		flags = append(flags, "--partition="+r.Partition)
	}
	if r.Account != "" {
		flags = append(flags, "--account="+r.Account)
	}
	return flags
}
