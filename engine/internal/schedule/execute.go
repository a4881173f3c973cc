package schedule

import (
	"bytes"
	"cmp"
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
func (r *Runner) make(s *graph.Stage, rec *recipe, key cache.Digest, forced bool) outcome {
	anew := forced || r.Mode == Verify
	outdated := "--force names it"
	if !anew {
		o, found := r.lookUp(rec, key)
		if found && o.outdated == "" {
			return o
		}
		outdated = o.outdated
	}
	if r.Mode == CachedOnly {
		return outcome{err: ErrNotCached, outdated: outdated}
	}
	allocation, unlock, err := r.acquire(s, key)
	if err != nil {
		return outcome{err: err}
	}
	defer allocation.Release()
	defer unlock()

	earlier, found := r.lookUp(rec, key) // another process may have made it meanwhile
	stands := found && earlier.outdated == "" && !forced
	if earlier.err != nil || stands && !anew {
		return earlier
	}
	dir, err := r.workDir()
	if err != nil {
		return outcome{err: cache.Explain(err)}
	}
	o, drafts := r.execute(s, allocation, rec, key, dir)
	defer r.leave(dir, o.err == nil && rec.plugin.Name == "")
	var differs error
	o.compared = o.err == nil && found && r.Mode == Verify && !forced && earlier.result.Machine == o.result.Machine
	if o.compared {
		stands = stands && history.SameResult(earlier.result, o.result)
		if then := r.Recorded[s.Address]; then.Key == key && then.HasResult() {
			earlier.result = then.Result("") // a replay answers to its record, whatever has replaced that since
		}
		differs = compare(earlier, o.result)
	}
	if o.err != nil || o.keyless || stands {
		o.err = cmp.Or(o.err, differs, r.Cache.Put(drafts...)) // a failed stage keeps its log
		return o
	}
	o.err = cmp.Or(r.store(rec, key, o.result, drafts), differs)
	return o
}

func (r *Runner) store(rec *recipe, key cache.Digest, result cache.Result, drafts []cache.Draft) error {
	manifest, err := r.Cache.Draft(bytes.NewReader(rec.manifest.Encode()))
	if err != nil {
		return err
	}
	if err := r.Cache.PutResult(key, result, r.Project, append(drafts, manifest)...); err != nil {
		return err
	}
	_ = cache.RemoveAll(r.Cache.CheckpointDir(key))
	return nil
}

// acquire takes an allocation and the key's lock. While another process has the key,
// the allocation is left to other stages.
func (r *Runner) acquire(s *graph.Stage, key cache.Digest) (allocation host.Allocation, unlock func(), err error) {
	need := host.Need{Block: s.Block(), Type: s.Type, Resources: host.Resources{Cores: s.Call.Cores, GPUs: s.Call.GPUs, Memory: s.Call.Memory, Time: s.Call.Time}}
	var overdue <-chan time.Time
	for began := time.Now(); ; {
		allocation, err = r.Executor.Admit(r.ctx, need)
		if err != nil {
			return nil, nil, err
		}
		unlock, err = r.Cache.TryLock(key)
		if unlock != nil {
			return allocation, unlock, nil
		}
		allocation.Release()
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
func (r *Runner) execute(s *graph.Stage, allocation host.Allocation, rec *recipe, key cache.Digest, dir string) (o outcome, drafts []cache.Draft) {
	task, err := r.task(s, rec, key, dir)
	if err != nil {
		return outcome{err: err}, nil
	}
	executable, err := r.Supply.Plugin(rec.plugin)
	if err != nil {
		return outcome{err: err}, nil
	}
	work := host.Work{
		Address: s.Address, Key: key, Plugin: rec.plugin, Executable: executable, Task: task, Files: rec.files(task), Fresh: r.Mode == Verify,
		Started:  func() { r.Observer.Started(s.Address) },
		Progress: func(p wire.Progress) { r.Observer.Progress(s.Address, p.Done, p.Total) },
	}
	ended, err := allocation.Run(r.ctx, work)
	if err := r.redactLog(task.LogPath()); err != nil {
		return outcome{err: cache.Explain(err)}, nil
	}
	for i, note := range ended.Notes {
		ended.Notes[i].Text = r.Secrets.Text(note.Text)
	}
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
		o.err = r.blameDisk(o.err, o.logTail)
	}
	if log, err := r.Cache.Adopt(task.LogPath()); err == nil {
		o.result.Log, drafts = log.Digest, append(drafts, log)
	}
	if o.err != nil {
		return o, drafts
	}
	if f, private, changed := rec.footprint(ended.Reads); f.Dependencies != nil {
		for _, path := range changed {
			disown(filepath.Base(path) + " changed while the stage ran")
		}
		reads, err := f.draft(r.Cache)
		if err != nil {
			return outcome{err: err}, drafts
		}
		o.result.Footprint, drafts = cache.Footprint{Reads: reads.Digest, Private: private}, append(drafts, reads)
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
	o.err = adopting.Wait()
	if o.err != nil {
		return o, drafts
	}
	for i, out := range task.Outputs {
		o.result.Files[out.Slot.String()] = made[i].Digest
	}
	return o, append(drafts, made...)
}

// compare says how a recomputed result differs from the cached one.
func compare(earlier outcome, fresh cache.Result) error {
	cached := earlier.result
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
	cause := cmp.Or(earlier.outdated, "it depends on more than its inputs, settings and seed, perhaps on the time or the network")
	return fmt.Errorf("its result differs from the cached one (%s), and replaces it: %s", strings.Join(differences, "; "), cause)
}

// blameDisk says so if a stage failed on a full disk. Its program may have left the
// disk too full to log that, or have logged it and then cleared up.
func (r *Runner) blameDisk(err error, log string) error {
	log = strings.ToLower(log)
	switch {
	case errors.Is(err, cache.ErrFull):
		return err
	case r.Cache.CheckRoom(0) != nil:
		return errors.Join(err, cache.ErrFull)
	case strings.Contains(log, "no space left on device") || strings.Contains(log, "disk quota exceeded"):
		return errors.Join(err, errors.New("its log says that a disk was full. It works in the cache, so free some space there, run `etymon cache gc`, or name another disk with --cache"))
	}
	return err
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
