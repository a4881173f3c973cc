package nn

import (
	"sync"
	"sync/atomic"
	"time"
)

// Work is counted in the multiply-adds of a matrix product.
const (
	threadWork = 1 << 19 // the least that pays for another thread
	vectorWork = 16      // a value in another vector kernel
	scalarWork = 64      // a value in plain Go

	// A step of training has many short parallel parts, and waking a thread takes
	// as long as one of them. So threads spin this long before they rest.
	patience = 200 * time.Microsecond
)

// split shares the range from 0 to n among threads, cutting at multiples of
// unit. work is the cost of the whole.
func (t *Tape) split(n, unit, work int, do func(from, to int)) {
	units := (n + unit - 1) / unit
	parts := min(t.threads, units, 1+work/threadWork)
	if parts <= 1 {
		do(0, n)
		return
	}
	t.workers.run(parts, func(part int) { do(part*units/parts*unit, min((part+1)*units/parts*unit, n)) })
}

// eachRow calls do for every row, in any order. work is the cost of one.
func (t *Tape) eachRow(rows, work int, do func(i int)) {
	t.split(rows, 1, rows*work, func(from, to int) {
		for i := from; i < to; i++ {
			do(i)
		}
	})
}

// workerPool is the goroutines that help a tape. Each takes the part with its own
// number first, whose data its core is likely to hold, and ends when idle.
type workerPool struct {
	job     atomic.Pointer[job]
	present []atomic.Bool
}

type job struct {
	do       func(part int)
	taken    []atomic.Bool
	left     atomic.Int32
	finished sync.WaitGroup
}

func (p *workerPool) run(parts int, do func(part int)) {
	j := &job{do: do, taken: make([]atomic.Bool, parts)}
	j.left.Store(int32(parts))
	j.finished.Add(1)
	p.job.Store(j)
	for worker := 1; worker < parts; worker++ {
		if !p.present[worker].Swap(true) {
			go p.help(worker)
		}
	}
	j.work(0)
	spinUntil(func() bool { return j.left.Load() == 0 })
	j.finished.Wait()
}

func (p *workerPool) help(worker int) {
	var last *job
	posted := func() bool { return p.job.Load() != last }
	for {
		for spinUntil(posted) {
			last = p.job.Load()
			if worker < len(last.taken) {
				last.work(worker)
			}
		}
		// A job posted just now found this worker present, and started no other.
		p.present[worker].Store(false)
		if !posted() || p.present[worker].Swap(true) {
			return
		}
	}
}

// work does every part that nobody has taken, so no thread waits for a late one.
func (j *job) work(first int) {
	for i := range j.taken {
		if part := (first + i) % len(j.taken); !j.taken[part].Swap(true) {
			j.do(part)
			if j.left.Add(-1) == 0 {
				j.finished.Done()
			}
		}
	}
}

func spinUntil(ready func() bool) bool {
	for start := time.Now(); !ready(); {
		if time.Since(start) > patience {
			return false
		}
	}
	return true
}
