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
	waiting  list.List // of *seat
	running  []*seat   // oldest first
	peaks    map[string]int64
	budget   int64 // 0 until it is measured
	watching bool
}

// NewPool returns a Pool of so many cores, and of the memory that gauge allows.
// It calls say for each stage that it stops to run again.
func NewPool(cores int, gauge Gauge, say func(string)) *Pool {
	return &Pool{cores: cores, gpus: sync.OnceValue(GPUs), gauge: gauge, say: say, peaks: map[string]int64{}}
}

type seat struct {
	Need
	pool     *Pool
	admitted chan struct{}

	// Guarded by the pool.
	threads, share int
	devices        []string  // its GPUs
	told           time.Time // of its share
	used           int64
	feared         int64 // what it is expected to need, once it has been stopped
	process        *wire.Process
	evict          func() // nil unless the stage runs and can be stopped
}

func (s *seat) cores() int { return min(max(1, s.Cores), s.pool.cores) }

func (s *seat) memory() int64 { return max(s.used, cmp.Or(s.feared, s.Memory, s.pool.peaks[s.Block])) }

// Admit implements [Executor].
func (p *Pool) Admit(ctx context.Context, need Need) (Seat, error) {
	if err := p.checkGPUs(need.GPUs); err != nil {
		return nil, err
	}
	s := &seat{Need: need, pool: p}
	return s, s.wait(ctx)
}

// Close implements [Executor].
func (*Pool) Close() error { return nil }

func (s *seat) wait(ctx context.Context) error {
	p := s.pool
	p.mu.Lock()
	s.admitted = make(chan struct{})
	place := p.waiting.PushBack(s)
	p.admit()
	p.mu.Unlock()
	select {
	case <-s.admitted:
		return nil
	case <-ctx.Done():
		p.mu.Lock()
		p.waiting.Remove(place)
		p.mu.Unlock()
		s.Release()
		return ctx.Err()
	}
}

// admit starts the waiting stages that fit. One that fits nowhere runs alone.
// One that waits for a GPU lets those pass that need none.
func (p *Pool) admit() {
	queued := false // for a GPU
	for place := p.waiting.Front(); place != nil && len(p.running) < p.cores; {
		here, next := place, place.Value.(*seat)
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

func (p *Pool) fits(next *seat) bool {
	cores, memory := next.cores(), next.memory()
	for _, s := range p.running {
		cores, memory = cores+s.cores(), memory+s.memory()
	}
	if cores > p.cores {
		return false
	}
	if p.budget == 0 {
		_, p.budget = p.gauge(nil)
	}
	return memory <= p.budget
}

func (s *seat) Release() {
	p := s.pool
	p.mu.Lock()
	defer p.mu.Unlock()
	p.running = slices.DeleteFunc(p.running, func(other *seat) bool { return other == s })
	s.used, s.threads, s.process, s.evict = 0, 0, nil, nil
	p.admit()
}

// shares deals the cores: to each running stage its own, then the rest by turns
// to those with threads to spare, and then to any, for their garbage collectors.
func (p *Pool) shares() []int {
	shares, spare := make([]int, len(p.running)), p.cores
	for i, s := range p.running {
		shares[i] = s.cores()
		spare -= shares[i]
	}
	for _, extra := range []int{0, 1} {
		for dealt := true; dealt; {
			dealt = false
			for i, s := range p.running {
				if spare > 0 && shares[i] < s.threads+extra {
					shares[i], spare, dealt = shares[i]+1, spare-1, true
				}
			}
		}
	}
	return shares
}

// begin chooses the stage's threads and its first share of the cores.
func (s *seat) begin(evict func()) (threads, share int) {
	p := s.pool
	p.mu.Lock()
	defer p.mu.Unlock()
	s.threads, s.evict, s.told = s.cores(), evict, time.Now()
	if s.Type.Parallel && s.Cores == 0 {
		// Twice its part, since the stages beside it will mostly end first.
		s.threads = min(p.cores, max(2, 2*p.cores/(len(p.running)+p.waiting.Len())))
	}
	s.share = p.shares()[slices.Index(p.running, s)]
	return s.threads, s.share
}

// Run frees the seat as the stage ends, so that the next runs while this one is stored.
func (s *seat) Run(ctx context.Context, w Work) (Ended, error) {
	defer s.Release()
	w.Started()
	for {
		ended, err := s.attempt(ctx, w)
		if !errors.Is(err, errEvicted) {
			return ended, err
		}
		s.Release()
		s.pool.say("stopped  " + w.Address + " to free memory, and will run it again; to reserve what it needs, set memory in its resources block")
		if err := errors.Join(cache.RemoveAll(w.Task.Dir), os.Mkdir(w.Task.Dir, 0o700), s.wait(ctx)); err != nil {
			return Ended{}, err
		}
	}
}

func (s *seat) attempt(ctx context.Context, w Work) (Ended, error) {
	ctx, cancel := context.WithCancelCause(ctx)
	defer cancel(nil)
	w.Task.Threads, w.Task.Cores = s.begin(func() { cancel(errEvicted) })
	w.Task.GPUs = s.devices
	track := func(process *wire.Process) {
		s.pool.mu.Lock()
		defer s.pool.mu.Unlock()
		s.process = process
	}
	return w.Plugin.Run(ctx, w.Task, Options{Fresh: w.Fresh, Limit: s.Time, Progress: w.Progress, Track: track})
}

// watch measures the stages and deals the cores again, for as long as any runs.
func (p *Pool) watch() {
	var measured time.Time
	var cost time.Duration
	for {
		time.Sleep(watchInterval)
		seats, pids, busy := p.deal()
		if !busy {
			return
		}
		// Measuring walks all the machine's processes, so it gets a fiftieth of a core.
		if len(seats) > 0 && time.Since(measured) > 50*cost {
			measured = time.Now()
			used, budget := p.gauge(pids)
			cost = min(time.Since(measured), 20*time.Millisecond)
			p.account(seats, used, budget)
		}
	}
}

// deal tells each process of a change in its share, and returns the processes.
func (p *Pool) deal() (seats []*seat, pids []int, busy bool) {
	p.mu.Lock()
	defer p.mu.Unlock()
	for i, share := range p.shares() {
		s := p.running[i]
		if s.process == nil {
			continue
		}
		seats, pids = append(seats, s), append(pids, s.process.Pid())
		// And now and then again, as a share that overtakes its task is overwritten by the task's.
		if share != s.share || time.Since(s.told) > time.Second {
			s.share, s.told = share, time.Now()
			go s.process.Share(share)
		}
	}
	p.watching = len(p.running) > 0
	return seats, pids, p.watching
}

// account takes in a measurement, and stops a stage if memory is short.
func (p *Pool) account(seats []*seat, used []int64, budget int64) {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.budget = budget
	var total int64
	for i, s := range seats {
		if s.process != nil {
			s.used, total = used[i], total+used[i]
			p.peaks[s.Block] = max(p.peaks[s.Block], s.used)
		}
	}
	if total > budget && len(p.running) > 1 {
		if s := p.victim(); s != nil && s.evict != nil {
			// It was still growing, and must not come back at once to be stopped again.
			s.feared = max(s.feared, s.Memory, 2*s.used, p.peaks[s.Block])
			s.evict()
		}
	}
	p.admit()
}

// victim returns the youngest stage that is not within a reservation, or nil.
func (p *Pool) victim() *seat {
	for i, s := range slices.Backward(p.running) {
		reserved := s.Memory > 0 && s.used <= s.Memory
		// The oldest has the most work to lose, and in vain if it would not fit even alone.
		if !reserved && (i > 0 || s.used <= p.budget) {
			return s
		}
	}
	return nil
}
