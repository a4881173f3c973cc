package host

import (
	"cmp"
	"container/list"
	"context"
	"errors"
	"os"
	"slices"
	"sync"
	"time"

	"github.com/etymon-nlp/etymon/engine/internal/cache"
	"github.com/etymon-nlp/etymon/internal/wire"
)

// watchInterval is how often running stages are measured and cores are dealt again.
const watchInterval = 50 * time.Millisecond

// errEvicted stops a stage whose memory the other stages need.
var errEvicted = errors.New("it was stopped to free memory")

// Pool shares this machine's cores, GPUs and memory among stages, in order of arrival.
//
// Each stage holds the cores that it asks for, or one. Those left over are lent
// to the stages that can use them, and taken back when another stage comes.
//
// Each stage is expected to need the memory that it asks for, or the most that
// an instance of its block has used. If the stages outgrow the memory all the
// same, the youngest that holds more than it asked for is stopped and waits for room.
type Pool struct {
	cores int
	gpus  func() []string
	gauge Gauge
	say   func(string)

	mu       sync.Mutex
	waiting  list.List     // of *allocation
	running  []*allocation // oldest first
	peaks    map[string]int64
	budget   int64 // 0 until it is measured
	watching bool
}

// NewPool returns a Pool of so many cores, and of the memory that gauge allows.
// It calls say for each stage that it stops to run again.
func NewPool(cores int, gauge Gauge, say func(string)) *Pool {
	return &Pool{cores: cores, gpus: sync.OnceValue(GPUs), gauge: gauge, say: say, peaks: map[string]int64{}}
}

type allocation struct {
	Need
	pool     *Pool
	admitted chan struct{}

	// Guarded by the pool.
	threads, share int
	devices        []string  // its GPUs
	told           time.Time // of its share
	used           int64
	expected       int64 // the memory that it will need, once it has been stopped
	process        *wire.Process
	evict          func() // nil unless the stage runs and can be stopped
}

func (a *allocation) cores() int { return min(max(1, a.Cores), a.pool.cores) }

func (a *allocation) memory() int64 {
	return max(a.used, cmp.Or(a.expected, a.Memory, a.pool.peaks[a.Block]))
}

// Admit implements [Executor].
func (p *Pool) Admit(ctx context.Context, need Need) (Allocation, error) {
	if err := p.checkGPUs(need.GPUs); err != nil {
		return nil, err
	}
	a := &allocation{Need: need, pool: p}
	return a, a.wait(ctx)
}

// Close implements [Executor].
func (*Pool) Close() error { return nil }

func (a *allocation) wait(ctx context.Context) error {
	p := a.pool
	p.mu.Lock()
	a.admitted = make(chan struct{})
	place := p.waiting.PushBack(a)
	p.admit()
	p.mu.Unlock()
	select {
	case <-a.admitted:
		return nil
	case <-ctx.Done():
		p.mu.Lock()
		p.waiting.Remove(place)
		p.mu.Unlock()
		a.Release()
		return ctx.Err()
	}
}

// admit starts the waiting stages that fit. One that fits nowhere runs alone.
// One that waits for a GPU lets those pass that need none.
func (p *Pool) admit() {
	queued := false // for a GPU
	for place := p.waiting.Front(); place != nil && len(p.running) < p.cores; {
		here, next := place, place.Value.(*allocation)
		place = place.Next()
		if next.GPUs > 0 && (queued || len(p.freeGPUs(next.GPUs)) < next.GPUs) {
			queued = true
			continue
		}
		if len(p.running) > 0 && !p.fits(next) {
			return
		}
		p.waiting.Remove(here)
		next.devices = p.freeGPUs(next.GPUs)
		p.running = append(p.running, next)
		close(next.admitted)
		if !p.watching {
			p.watching = true
			go p.watch()
		}
	}
}

func (p *Pool) fits(next *allocation) bool {
	cores, memory := next.cores(), next.memory()
	for _, a := range p.running {
		cores, memory = cores+a.cores(), memory+a.memory()
	}
	if cores > p.cores {
		return false
	}
	if p.budget == 0 {
		_, p.budget = p.gauge(nil)
	}
	return memory <= p.budget
}

func (a *allocation) Release() {
	p := a.pool
	p.mu.Lock()
	defer p.mu.Unlock()
	p.running = slices.DeleteFunc(p.running, func(other *allocation) bool { return other == a })
	a.used, a.threads, a.process, a.evict = 0, 0, nil, nil
	p.admit()
}

// shares deals the cores: to each running stage its own, then the rest by turns
// to those with threads to spare, and then to any, for their garbage collectors.
func (p *Pool) shares() []int {
	shares, spare := make([]int, len(p.running)), p.cores
	for i, a := range p.running {
		shares[i] = a.cores()
		spare -= shares[i]
	}
	for _, extra := range []int{0, 1} {
		for dealt := true; dealt; {
			dealt = false
			for i, a := range p.running {
				if spare > 0 && shares[i] < a.threads+extra {
					shares[i], spare, dealt = shares[i]+1, spare-1, true
				}
			}
		}
	}
	// A plugin that runs a program mostly waits in system calls. With only one processor, Go
	// would hand that to another thread and back at each, which costs more than the call.
	for i, a := range p.running {
		if slices.ContainsFunc(a.Type.Inputs, isCommandLine) {
			shares[i] = max(shares[i], 2)
		}
	}
	return shares
}

func isCommandLine(input wire.Field) bool { return input.Type.Shape == wire.Program }

// begin chooses the stage's threads and its first share of the cores.
func (a *allocation) begin(evict func()) (threads, share int) {
	p := a.pool
	p.mu.Lock()
	defer p.mu.Unlock()
	a.threads, a.evict, a.told = a.cores(), evict, time.Now()
	if a.Type.Parallel && a.Cores == 0 {
		// Twice its part, since the stages beside it will mostly end first.
		a.threads = min(p.cores, max(2, 2*p.cores/(len(p.running)+p.waiting.Len())))
	}
	a.share = p.shares()[slices.Index(p.running, a)]
	return a.threads, a.share
}

// Run frees the allocation as the stage ends, so that the next runs while this one is stored.
func (a *allocation) Run(ctx context.Context, w Work) (Ended, error) {
	defer a.Release()
	w.Started()
	for {
		ended, err := a.attempt(ctx, w)
		if !errors.Is(err, errEvicted) {
			return ended, err
		}
		a.Release()
		a.pool.say("stopped  " + w.Address + " to free memory, and will run it again; to reserve what it needs, set memory in its resources block")
		if err := errors.Join(cache.RemoveAll(w.Task.Dir), os.Mkdir(w.Task.Dir, 0o700), a.wait(ctx)); err != nil {
			return Ended{}, err
		}
	}
}

func (a *allocation) attempt(ctx context.Context, w Work) (Ended, error) {
	ctx, cancel := context.WithCancelCause(ctx)
	defer cancel(nil)
	w.Task.Threads, w.Task.Cores = a.begin(func() { cancel(errEvicted) })
	w.Task.GPUs = a.devices
	track := func(process *wire.Process) {
		a.pool.mu.Lock()
		defer a.pool.mu.Unlock()
		a.process = process
	}
	return w.Plugin.Run(ctx, w.Task, Options{Fresh: w.Fresh, Limit: a.Time, Progress: w.Progress, Track: track})
}

// watch measures the stages and deals the cores again, for as long as any runs.
func (p *Pool) watch() {
	var measured time.Time
	var cost time.Duration
	for {
		time.Sleep(watchInterval)
		allocations, pids, busy := p.announceShares()
		if !busy {
			return
		}
		// Measuring walks all the machine's processes, so it gets a fiftieth of a core.
		if len(allocations) > 0 && time.Since(measured) > 50*cost {
			measured = time.Now()
			used, budget := p.gauge(pids)
			cost = min(time.Since(measured), 20*time.Millisecond)
			p.account(allocations, used, budget)
		}
	}
}

// announceShares tells each process of a change in its share, and returns the processes.
func (p *Pool) announceShares() (allocations []*allocation, pids []int, busy bool) {
	p.mu.Lock()
	defer p.mu.Unlock()
	for i, share := range p.shares() {
		a := p.running[i]
		if a.process == nil {
			continue
		}
		allocations, pids = append(allocations, a), append(pids, a.process.Pid())
		// And now and then again, as a share that overtakes its task is overwritten by the task's.
		if share != a.share || time.Since(a.told) > time.Second {
			a.share, a.told = share, time.Now()
			go a.process.Share(share)
		}
	}
	p.watching = len(p.running) > 0
	return allocations, pids, p.watching
}

// account takes in a measurement, and stops a stage if memory is short.
func (p *Pool) account(allocations []*allocation, used []int64, budget int64) {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.budget = budget
	var total int64
	for i, a := range allocations {
		if a.process != nil {
			a.used, total = used[i], total+used[i]
			p.peaks[a.Block] = max(p.peaks[a.Block], a.used)
		}
	}
	if total > budget && len(p.running) > 1 {
		if a := p.victim(); a != nil && a.evict != nil {
			// It was still growing, and must not come back at once to be stopped again.
			a.expected = max(a.expected, a.Memory, 2*a.used, p.peaks[a.Block])
			a.evict()
		}
	}
	p.admit()
}

// victim returns the youngest stage that is not within a reservation, or nil.
func (p *Pool) victim() *allocation {
	for i, a := range slices.Backward(p.running) {
		reserved := a.Memory > 0 && a.used <= a.Memory
		// The oldest has the most work to lose, and in vain if it would not fit even alone.
		if !reserved && (i > 0 || a.used <= p.budget) {
			return a
		}
	}
	return nil
}
