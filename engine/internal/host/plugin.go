// Package host runs stages in plugin processes on this machine, and shares its
// cores and memory among them.
package host

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"sync"
	"time"

	"github.com/etymon-nlp/etymon/engine/internal/cache"
	"github.com/etymon-nlp/etymon/internal/identity"
	"github.com/etymon-nlp/etymon/internal/wire"
)

const (
	// After a longer stage, a fresh process costs nothing in proportion and frees its memory.
	reuseWithin     = time.Second
	describeTimeout = 30 * time.Second
)

// Plugin is an executable that offers stages and languages.
type Plugin struct {
	// Name is that of its block; empty for the built-in plugin.
	Name   string
	Schema wire.Schema
	// Timeout, unless zero, limits each stage that sets no time of its own.
	Timeout time.Duration
	// Locate finds the executable when it is first needed.
	Locate func() (cache.Input, error)
	// Digest hashes the built-in plugin, once.
	Digest func() (cache.Digest, error)
	// Source, if it is known, is what the built-in plugin was built from.
	Source *identity.Tree

	mu   sync.Mutex
	idle []*wire.Process
	// holds compares the executable with the digest in the keys, once there is one.
	holds func(cache.Input) bool
}

func (p *Plugin) String() string {
	if p.Name == "" {
		return "etymon's built-in plugin"
	}
	return fmt.Sprintf("the plugin %q", p.Name)
}

func (p *Plugin) take(fresh bool) (*wire.Process, error) {
	p.mu.Lock()
	for !fresh && len(p.idle) > 0 {
		process := p.idle[len(p.idle)-1]
		p.idle = p.idle[:len(p.idle)-1]
		if process.Alive() {
			p.mu.Unlock()
			return process, nil
		}
		process.Kill()
	}
	p.mu.Unlock()
	executable, err := p.Locate()
	if err != nil {
		return nil, err
	}
	process, err := wire.Start(executable.Path)
	if err != nil {
		return nil, fmt.Errorf("%s does not start: %w", p, err)
	}
	if err := p.check(executable); err != nil {
		process.Kill()
		return nil, err
	}
	return process, nil
}

// Pin ties the plugin to the digest that its executable has just been hashed to.
// It comes before any stage runs.
func (p *Plugin) Pin(c *cache.Cache, executable cache.Input, digest cache.Digest) error {
	p.mu.Lock()
	p.holds = func(in cache.Input) bool { return c.Holds(in, digest) }
	p.mu.Unlock()
	if executable.Touched() {
		p.Close() // what started before the hashing may be another program
	}
	return p.check(executable)
}

// check keeps a new program's results from being stored under the old one's digest.
func (p *Plugin) check(executable cache.Input) error {
	p.mu.Lock()
	holds := p.holds
	p.mu.Unlock()
	if executable.Rewritten() || (holds != nil && executable.Touched() && !holds(executable)) {
		return fmt.Errorf("%s was rebuilt during this run; run again", p)
	}
	return nil
}

func (p *Plugin) put(process *wire.Process) {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.idle = append(p.idle, process)
}

// StartIdle starts processes for the stages to come.
func (p *Plugin) StartIdle(processes int) {
	for range processes {
		if process, err := p.take(true); err == nil {
			p.put(process)
		}
	}
}

// Describe fills in the plugin's Schema.
func (p *Plugin) Describe(ctx context.Context) error {
	process, err := p.take(false)
	if err != nil {
		return err
	}
	ctx, cancel := context.WithTimeout(ctx, describeTimeout)
	defer cancel()
	p.Schema, err = process.Describe(ctx)
	if err != nil {
		process.Kill()
		return fmt.Errorf("%s cannot describe itself: %w; fix its definition and rebuild it", p, err)
	}
	p.put(process)
	return nil
}

// Options say how to run one task.
type Options struct {
	// Fresh asks for a process that has run nothing else.
	Fresh bool
	// Limit, unless zero, replaces the plugin's Timeout.
	Limit    time.Duration
	Progress func(wire.Progress)
	// Track is given the process when the task starts and nil when it ends.
	Track func(*wire.Process)
}

// ErrKilled is in the error of a plugin that something else killed.
var ErrKilled = errors.New("was killed, perhaps for want of memory")

// Run runs a task. An error about one of the stage's arguments is a [*wire.Fault].
func (p *Plugin) Run(ctx context.Context, task wire.Task, o Options) (Ended, error) {
	started := time.Now()
	outcome, err := p.run(ctx, task, o)
	return Ended{Outcome: outcome, Seconds: time.Since(started).Round(time.Millisecond).Seconds(), Machine: Machine()}, err
}

func (p *Plugin) run(ctx context.Context, task wire.Task, o Options) (wire.Outcome, error) {
	process, err := p.take(o.Fresh)
	if err != nil {
		return wire.Outcome{}, err
	}
	limit, remedy := o.Limit, "time in the stage's resources block"
	if limit == 0 {
		limit, remedy = p.Timeout, "timeout in its plugin block"
	}
	if limit > 0 {
		var cancel context.CancelFunc
		ctx, cancel = context.WithTimeoutCause(ctx, limit, fmt.Errorf("%s was stopped at its timeout of %s; if it needs longer and has not hung, raise %s", p, limit, remedy))
		defer cancel()
	}
	started := time.Now()
	o.Track(process)
	outcome, err := process.Run(ctx, task, o.Progress)
	o.Track(nil)
	if err == nil && outcome.Fault == nil && !o.Fresh && time.Since(started) < reuseWithin {
		p.put(process)
		return outcome, nil
	}
	process.Kill()
	switch {
	case err != nil && ctx.Err() != nil:
		return outcome, context.Cause(ctx)
	case err != nil && strings.Contains(process.Ended(), "killed"):
		return outcome, fmt.Errorf("%s %w; run again, with a lower -j if so", p, ErrKilled)
	case err != nil:
		return outcome, fmt.Errorf("%s crashed (%s); %s", p, process.Ended(), p.remedy())
	case outcome.Fault == nil:
		return outcome, nil
	case outcome.Fault.Bug:
		return outcome, fmt.Errorf("%s failed: %s; %s", p, outcome.Fault.Message, p.remedy())
	case strings.Contains(outcome.Fault.Message, "no space left on device"):
		return outcome, errors.Join(outcome.Fault, cache.ErrFull)
	}
	return outcome, outcome.Fault
}

func (p *Plugin) remedy() string {
	if p.Name == "" {
		return "this is a bug in etymon, so please report it with the stage's log"
	}
	return "this is a bug in the plugin, so fix and rebuild it, or send its author the stage's log"
}

// Close stops the plugin's idle processes.
func (p *Plugin) Close() {
	p.mu.Lock()
	defer p.mu.Unlock()
	var stopping sync.WaitGroup
	for _, process := range p.idle {
		stopping.Go(process.Kill)
	}
	stopping.Wait()
	p.idle = nil
}
