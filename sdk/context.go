package sdk

import (
	"context"
	"fmt"
	"io"
	"os"

	"github.com/etymon-nlp/etymon/internal/wire"
	"github.com/etymon-nlp/etymon/sdk/internal/serve"
)

// Context is a running stage's link to the engine. It is safe for concurrent use.
type Context struct {
	context.Context
	job *serve.Job
}

// Progress moves the stage's bar. It is cheap enough to call for every word.
func (c *Context) Progress(done, total int) { c.job.Report(wire.Progress{Done: done, Total: total}) }

// Log returns the stage's log, which also receives what the plugin prints.
func (c *Context) Log() io.Writer { return c.job.Log }

// Logf adds a line to the stage's log.
func (c *Context) Logf(format string, args ...any) { fmt.Fprintf(c.job.Log, format+"\n", args...) }

// Notef shows the user a line when the stage ends, and again whenever its
// result comes from the cache.
func (c *Context) Notef(format string, args ...any) {
	c.job.Note(wire.Note{Text: fmt.Sprintf(format, args...)})
}

// Warnf is [Context.Notef] for something that the user may need to act on.
func (c *Context) Warnf(format string, args ...any) {
	c.job.Note(wire.Note{Text: fmt.Sprintf(format, args...), Warning: true})
}

// Threads is how many goroutines the stage should keep busy. They take turns while
// other stages need the cores. Results must not depend on it.
func (c *Context) Threads() int { return max(1, c.job.Task.Threads) }

// GPUs names the devices that the stage's resources block has reserved, as CUDA_VISIBLE_DEVICES does.
func (c *Context) GPUs() []string { return c.job.Task.GPUs }

// TempDir returns a directory that starts empty and is deleted after the stage.
func (c *Context) TempDir() string { return ensure(c.job.Task.TempDir()) }

// CheckpointDir returns a directory that is kept until the stage succeeds, so
// that after a crash the stage can resume from what it saved there.
func (c *Context) CheckpointDir() string { return ensure(c.job.Task.Checkpoints) }

func ensure(dir string) string {
	_ = os.MkdirAll(dir, 0o777) // a failure shows when the stage first writes there
	return dir
}
