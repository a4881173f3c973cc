package schedule

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/etymon-nlp/etymon/engine/internal/cache"
	"github.com/etymon-nlp/etymon/engine/internal/graph"
	"github.com/etymon-nlp/etymon/engine/internal/history"
	"github.com/etymon-nlp/etymon/engine/internal/host"
	"github.com/etymon-nlp/etymon/internal/wire"
	"github.com/etymon-nlp/etymon/sdk/data"
)

const (
	// Whether another process has finished a key is looked up ever less often.
	quickRetry, slowRetry = 25 * time.Millisecond, time.Second

	// maxAdopting is how many of a stage's files are hashed and synced at once.
	maxAdopting  = 4
	logTailLines = 15
	logTailBytes = 64 << 10
)

// make gets a key's result, from the cache or by running the stage.
func (r *Runner) make(s *graph.Stage, rec *recipe, key cache.Digest) outcome {
	if r.Mode != Verify {
		if o, found := r.lookUp(rec.manifest, key); found {
			return o
		}
	}
	if r.Mode == CachedOnly {
		return outcome{err: ErrNotCached}
	}
	seat, unlock, err := r.acquire(s, key)
	if err != nil {
		return outcome{err: err}
	}
	defer seat.Release()
	defer unlock()

	earlier, found := r.lookUp(rec.manifest, key) // another process may have made it meanwhile
	if found && (r.Mode != Verify || earlier.err != nil) {
		return earlier
	}
	dir, err := r.workDir()
	if err != nil {
		return outcome{err: cache.Explain(err)}
	}
	o, drafts := r.execute(s, seat, rec, key, dir)
	defer r.leave(dir, o.err == nil && rec.plugin.Name == "")
	if o.err == nil && found {
		if o.compared = earlier.result.Machine == o.result.Machine; o.compared {
			o.err = compare(earlier.result, o.result)
		}
	}
	if o.err != nil || found || o.keyless {
		// A failed stage keeps its log, and the first result wins.
		if err := r.Cache.Put(drafts...); o.err == nil {
			o.err = err
		}
		return o
	}
	manifest, err := r.Cache.Draft(bytes.NewReader(rec.manifest.Encode()))
	if o.err = err; err == nil {
		o.err = r.Cache.PutResult(key, o.result, r.Project, append(drafts, manifest)...)
	}
	if o.err == nil {
		_ = cache.RemoveAll(r.Cache.CheckpointDir(key))
	}
	return o
}

// acquire takes a seat and the key's lock. While another process has the key,
// the seat is left to other stages.
func (r *Runner) acquire(s *graph.Stage, key cache.Digest) (seat host.Seat, unlock func(), err error) {
	need := host.Need{Block: s.Block(), Type: s.Type, Resources: host.Resources{Cores: s.Call.Cores, Memory: s.Call.Memory, Time: s.Call.Time}}
	var overdue <-chan time.Time
	for began := time.Now(); ; {
		if seat, err = r.Executor.Admit(r.ctx, need); err != nil {
			return nil, nil, err
		}
		if unlock, err = r.Cache.TryLock(key); unlock != nil {
			return seat, unlock, nil
		}
		seat.Release()
		if err != nil {
			return nil, nil, cache.Explain(err)
		}
		if overdue == nil {
			overdue = time.After(cache.Patience)
		}
		select {
		case <-r.ctx.Done():
			return nil, nil, r.ctx.Err()
		case <-overdue:
			r.Say("waiting  for another etymon, which is running " + s.Address + " or is suspended")
		case <-time.After(min(max(time.Since(began)/16, quickRetry), slowRetry)):
		}
	}
}

func (r *Runner) task(s *graph.Stage, rec *recipe, key cache.Digest, dir string) (wire.Task, error) {
	task := wire.Task{Stage: s.Type.Name, Settings: s.Call.Settings, Seed: s.Call.Seed, Dir: dir, Checkpoints: r.Cache.CheckpointDir(key)}
	if r.Mode == Verify {
		task.Checkpoints = filepath.Join(dir, "checkpoints")
	}
	for _, b := range rec.binders {
		binding, err := b.bind(r.ctx)
		if err != nil {
			return task, inputError{b.slot[0], err}
		}
		binding.Slot = b.slot
		task.Inputs = append(task.Inputs, binding)
	}
	slots, err := s.Type.OutputSlots(task.Settings)
	for i, slot := range slots {
		task.Outputs = append(task.Outputs, wire.Binding{Slot: slot, File: &data.File{Path: filepath.Join(dir, "out"+strconv.Itoa(i)), Name: slot.String()}})
	}
	return task, err
}

// execute runs a stage in dir. It returns the drafts of its log and, if it
// succeeded, of its files.
func (r *Runner) execute(s *graph.Stage, seat host.Seat, rec *recipe, key cache.Digest, dir string) (o outcome, drafts []cache.Draft) {
	task, err := r.task(s, rec, key, dir)
	if err != nil {
		return outcome{err: err}, nil
	}
	work := host.Work{
		Address: s.Address, Key: key, Plugin: rec.plugin, Executable: rec.manifest.Plugin, Task: task, Fresh: r.Mode == Verify,
		Started:  func() { r.Observer.Started(s.Address) },
		Progress: func(p wire.Progress) { r.Observer.Progress(s.Address, p.Done, p.Total) },
	}
	for _, b := range rec.binders {
		work.Files = append(work.Files, b.file)
	}
	ended, err := seat.Run(r.ctx, work)
	o = outcome{ran: true, err: err, result: cache.Result{
		Version: cache.FormatVersion, Files: map[string]cache.Digest{}, Values: ended.Values, Notes: ended.Notes,
		Seconds: ended.Seconds, Machine: ended.Machine,
	}}
	disown := func(why string) {
		o.keyless = true
		o.result.Notes = append(o.result.Notes, wire.Note{Warning: true, Text: why + ", so its result is not cached"})
	}
	for _, path := range ended.Differing {
		disown(filepath.Base(path) + " was another file where the stage ran")
	}
	for _, in := range rec.inPlace {
		if !slices.Contains(ended.Copied, in.Path) && !r.Cache.Holds(in.Input, in.digest) {
			disown(filepath.Base(in.Path) + " changed while the stage ran")
		}
	}
	if o.err != nil {
		o.logTail = logTail(task.LogPath())
	}
	if log, err := r.Cache.Adopt(task.LogPath()); err == nil {
		o.result.Log, drafts = log.Digest, append(drafts, log)
	}
	if o.err != nil {
		return o, drafts
	}
	made := make([]cache.Draft, len(task.Outputs))
	var adopting errgroup.Group
	adopting.SetLimit(maxAdopting)
	for i, out := range task.Outputs {
		adopting.Go(func() (err error) {
			made[i], err = r.Cache.Adopt(out.File.Path)
			return err
		})
	}
	if o.err = adopting.Wait(); o.err != nil {
		return o, drafts
	}
	for i, out := range task.Outputs {
		o.result.Files[out.Slot.String()] = made[i].Digest
	}
	return o, append(drafts, made...)
}

// compare says how a recomputed result differs from the cached one.
func compare(cached, fresh cache.Result) error {
	var differences []string
	for _, slot := range slices.Sorted(maps.Keys(fresh.Files)) {
		if was, is := cached.Files[slot], fresh.Files[slot]; was != is {
			differences = append(differences, fmt.Sprintf("output %s changed: %s -> %s", slot, was.Short(), is.Short()))
		}
	}
	for _, change := range history.CompareValues("output", cached.Values, fresh.Values) {
		differences = append(differences, change.String())
	}
	if differences == nil {
		return nil
	}
	return errors.New("its result differs from the cached one (" + strings.Join(differences, "; ") +
		"), so it depends on more than its inputs, settings and seed: perhaps on the time, or on a file that it does not declare")
}

// logTail returns the last lines of a log, or the first lines of a crash.
func logTail(path string) string {
	file, err := os.Open(path)
	if err != nil {
		return ""
	}
	defer file.Close()
	_, _ = file.Seek(-logTailBytes, io.SeekEnd) // fails, and stays at the start, if the log is shorter
	tail, _ := io.ReadAll(file)
	lines := strings.Split(strings.TrimRight(strings.ToValidUTF8(string(tail), "\uFFFD"), "\n"), "\n")
	start := slices.IndexFunc(lines, func(line string) bool {
		return strings.HasPrefix(line, "panic: ") || strings.HasPrefix(line, "fatal error: ")
	})
	if start < 0 {
		start = max(0, len(lines)-logTailLines)
	}
	return strings.Join(lines[start:min(len(lines), start+logTailLines)], "\n")
}
