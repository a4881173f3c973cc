//go:build linux

// Soak kills engines and plugins at random moments while four runs share a
// cache, and fails on a wrong result, a lost stage, an orphan process, or a
// cache that needs repair.
//
//	go build -o etymon ./cmd/etymon && go run ./bench/soak -kills 500 ./etymon
package main

import (
	"context"
	"flag"
	"fmt"
	"log"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"sync"
	"syscall"
	"time"

	"golang.org/x/sync/errgroup"
)

const workers = 4

// soak is the state that the workers and the killer share.
type soak struct {
	etymon, dir string

	mu sync.Mutex
	// round picks the work. It moves on when a run finishes, so that there is always some to lose.
	round    int
	engines  map[int]bool
	finished map[string]bool // the stages that some run has reported as stored
	runs     int
}

func main() {
	kills := flag.Int("kills", 500, "how many processes to kill")
	seed := flag.Uint64("seed", 1, "for the moments and the victims")
	flag.Parse()
	if flag.NArg() != 1 {
		log.Fatal("usage: soak [-kills N] [-seed N] ETYMON")
	}
	if err := run(flag.Arg(0), *kills, *seed); err != nil {
		log.Fatal(err)
	}
}

func run(etymon string, kills int, seed uint64) (err error) {
	s := &soak{engines: map[int]bool{}, finished: map[string]bool{}}
	s.etymon, err = filepath.Abs(etymon)
	if err != nil {
		return err
	}
	s.dir, err = os.MkdirTemp("", "soak")
	if err != nil {
		return err
	}
	if err := os.WriteFile(filepath.Join(s.dir, "main.hcl"), []byte(workflow), 0o666); err != nil {
		return err
	}

	started := time.Now()
	ctx, stop := context.WithCancel(context.Background())
	defer stop()
	group, ctx := errgroup.WithContext(ctx)
	for worker := range workers {
		group.Go(func() error {
			for ctx.Err() == nil {
				if err := s.attempt(worker, s.currentRound(), true); err != nil {
					return err
				}
			}
			return nil
		})
	}
	engines, plugins := s.kill(ctx, kills, rand.New(rand.NewPCG(seed, 0)))
	stop()
	if err = group.Wait(); err == nil {
		err = s.audit()
	}
	if err != nil {
		return fmt.Errorf("%w; the cache is kept in %s", err, s.dir)
	}
	fmt.Printf("%d engines and %d plugins killed in %s; %d runs over %d rounds; %d stages stored. No wrong result, lost stage, orphan or repair.\n",
		engines, plugins, time.Since(started).Round(time.Second), s.runs, s.round+1, len(s.finished))
	return os.RemoveAll(s.dir)
}

func (s *soak) currentRound() int {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.round
}

func (s *soak) command(args ...string) *exec.Cmd {
	cmd := exec.Command(s.etymon, args...)
	cmd.Dir, cmd.Env = s.dir, append(os.Environ(), "ETYMON_CACHE="+filepath.Join(s.dir, "cache"), "ETYMON_REMOTE=")
	return cmd
}

// kill signals only processes that this soak started.
func (s *soak) kill(ctx context.Context, kills int, random *rand.Rand) (engines, plugins int) {
	for engines+plugins < kills && ctx.Err() == nil {
		time.Sleep(time.Duration(random.ExpFloat64() * float64(150*time.Millisecond)))
		wantEngine := random.IntN(2) == 0
		var victims []int
		for _, p := range s.processes() {
			s.mu.Lock()
			if p.executable == s.etymon && s.engines[p.pid] == wantEngine {
				victims = append(victims, p.pid)
			}
			s.mu.Unlock()
		}
		if len(victims) == 0 || syscall.Kill(victims[random.IntN(len(victims))], syscall.SIGKILL) != nil {
			continue
		}
		if wantEngine {
			engines++
		} else {
			plugins++
		}
	}
	return engines, plugins
}
