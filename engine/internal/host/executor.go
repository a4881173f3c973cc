package host

import (
	"context"
	"runtime"
	"time"

	"golang.org/x/sys/cpu"

	"github.com/etymon-nlp/etymon/engine/internal/cache"
	"github.com/etymon-nlp/etymon/internal/wire"
)

// Executor runs the stages that the cache lacks. A [Pool] is the one for this machine.
type Executor interface {
	// Admit waits until there is room for a stage.
	Admit(context.Context, Need) (Allocation, error)
	// Close comes after every allocation has been released.
	Close() error
}

// Allocation is the room for one stage.
type Allocation interface {
	// Run leaves the task's outputs and log at the paths that it names. An error
	// about one of the stage's arguments is a [*wire.Fault].
	Run(context.Context, Work) (Ended, error)
	Release()
}

// Resources are what a stage asks for. Zero leaves the choice to the executor.
type Resources struct {
	Cores  int
	GPUs   int   `json:",omitempty"`
	Memory int64 // bytes
	Time   time.Duration
}

// Need is what is known of a stage before its inputs are fetched.
type Need struct {
	Resources
	// Block is the address that the stage shares with its fellow instances.
	Block string
	Type  *wire.Stage
}

// Work is a stage that is ready to run.
type Work struct {
	Address string
	Key     cache.Digest
	Plugin  *Plugin
	// Task lacks its threads, which the executor chooses.
	Task wire.Task
	// Executable is the plugin's digest. Files has an entry for each of the task's inputs.
	Executable cache.Digest
	Files      []File
	// Fresh asks for a process that has run nothing else.
	Fresh    bool
	Started  func()
	Progress func(wire.Progress)
}

// File is the content that an input stands for, if any.
type File struct {
	Digest cache.Digest
	// Option stands before the path, in a word of a command line.
	Option string
}

// Ended is what a stage that ran has to show, besides its files.
type Ended struct {
	wire.Outcome
	Seconds float64 `json:"seconds"`
	Machine string  `json:"machine"`
	// Differing has the paths of programs and files, used where they lie, that
	// were not those that the key describes.
	Differing []string `json:"differing,omitempty"`
	// Copied has the paths of those that were used as checked copies, whatever became of the originals.
	Copied []string `json:"-"`
}

// Machine names the family of processors on which results are the same bytes.
func Machine() string {
	if cpu.X86.HasAVX2 && cpu.X86.HasFMA {
		return runtime.GOARCH + "+avx2"
	}
	return runtime.GOARCH
}
